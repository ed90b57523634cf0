"""The campaign's story as Markdown, for the players, and the GM's notebook, for the GM."""

from collections.abc import Iterable, Iterator

from pipkeeper.exchange.markdown import escaped, field
from pipkeeper.rules.campaign import AnyCampaign
from pipkeeper.rules.notebook import GM_ONLY, particulars
from pipkeeper.rules.prose import one_line
from pipkeeper.store.passages import Role
from pipkeeper.store.snapshot import Snapshot
from pipkeeper.store.telling import Told, dice_label, sessions

# These are set in one line, because emphasis ends with its paragraph.
_EMPHASES: dict[Role, str] = {
    "stakes": "**{}**",
    "turn": "**◆ {}**",
    "fact": "**Fact:** {}",
    "mechanics": "*{}*",
}


def journal_markdown(snapshot: Snapshot) -> str:
    paragraphs = [_heading(1, snapshot.campaign.name)]
    for session in sessions(snapshot):
        title = ": ".join(filter(None, (f"Session {session.number}", session.title)))
        paragraphs += [_heading(2, title), escaped(session.summary)]
        paragraphs.append(_bullets(session.mattered))
        for told in session.told:
            paragraphs += _passage(told, snapshot.campaign)
    return _document(paragraphs)


def notebook_markdown(snapshot: Snapshot) -> str:
    paragraphs = [_heading(1, f"The notebook of {snapshot.campaign.name}"), f"**{GM_ONLY}**"]
    for page in snapshot.campaign.notebook:
        paragraphs += [
            _heading(2, page.called),
            f"*{escaped(particulars(snapshot.rules, page))}*",
            escaped(page.text.strip()),
            _bullets(page.aspects),
            field("Secret", page.secret),
        ]
    return _document(paragraphs)


def _passage(told: Told, campaign: AnyCampaign) -> Iterator[str]:
    passage = told.passage
    if told.heading:
        yield _heading(3, told.heading)
    for role, words in told.parts:
        if role == "mechanics" and passage.dice:
            thrown = "; ".join(
                f"{dice_label(own, passage, campaign)} {' '.join(map(str, own.faces))}"
                for own in passage.dice
            )
            words += f" ({thrown}{'; typed in' * passage.typed})"
        if role in _EMPHASES:
            yield _EMPHASES[role].format(escaped(one_line(words)))
        elif role == "quote":
            yield "> " + escaped(words).replace("\n", "\n> ")
        else:
            yield escaped(words)


def _heading(level: int, title: str) -> str:
    return f"{'#' * level} {escaped(one_line(title))}"


def _bullets(points: Iterable[str]) -> str:
    return "\n".join(f"- {escaped(one_line(point))}" for point in points)


def _document(paragraphs: Iterable[str]) -> str:
    return "\n\n".join(filter(None, paragraphs)) + "\n"
