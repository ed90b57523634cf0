"""Exports the journal as Markdown for the players, and the notebook as Markdown for the GM."""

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
    """Return the journal as Markdown, session by session, as the players may see it."""
    paragraphs = [_heading(1, snapshot.campaign.name)]
    for session in sessions(snapshot):
        title = ": ".join(filter(None, (f"Session {session.number}", session.title)))
        paragraphs += [_heading(2, title), escaped(session.summary)]
        paragraphs.append(_bullets(session.mattered))
        for told_entry in session.told:
            paragraphs += _entry_paragraphs(told_entry, snapshot.campaign)
    return _join_paragraphs(paragraphs)


def notebook_markdown(snapshot: Snapshot) -> str:
    """Return every page of the GM's notebook as Markdown, secrets included."""
    paragraphs = [_heading(1, f"The notebook of {snapshot.campaign.name}"), f"**{GM_ONLY}**"]
    for page in snapshot.campaign.notebook:
        paragraphs += [
            _heading(2, page.called),
            f"*{escaped(particulars(snapshot.rules, page))}*",
            escaped(page.text.strip()),
            _bullets(page.aspects),
            field("Secret", page.secret),
        ]
    return _join_paragraphs(paragraphs)


def _entry_paragraphs(told_entry: Told, campaign: AnyCampaign) -> Iterator[str]:
    """Yield the Markdown paragraphs of one journal entry."""
    passage = told_entry.passage
    if told_entry.heading:
        yield _heading(3, told_entry.heading)
    for role, words in told_entry.parts:
        if role == "mechanics" and passage.dice:
            thrown = "; ".join(
                f"{dice_label(handful, passage, campaign)} {' '.join(map(str, handful.faces))}"
                for handful in passage.dice
            )
            typed_note = "; typed in" if passage.typed else ""
            words += f" ({thrown}{typed_note})"
        if role in _EMPHASES:
            yield _EMPHASES[role].format(escaped(one_line(words)))
        elif role == "quote":
            yield "> " + escaped(words).replace("\n", "\n> ")
        else:
            yield escaped(words)


def _heading(level: int, title: str) -> str:
    """Return a Markdown heading."""
    return f"{'#' * level} {escaped(one_line(title))}"


def _bullets(points: Iterable[str]) -> str:
    """Return a Markdown bulleted list."""
    return "\n".join(f"- {escaped(one_line(point))}" for point in points)


def _join_paragraphs(paragraphs: Iterable[str]) -> str:
    return "\n\n".join(filter(None, paragraphs)) + "\n"
