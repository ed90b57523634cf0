"""Exports the journal as Markdown for the players, and the notebook as Markdown for the GM."""

from collections.abc import Iterable, Iterator

from pipkeeper.exchange.markdown import escaped, field
from pipkeeper.labels.notebook import GM_ONLY_WARNING, page_summary_line
from pipkeeper.rules.campaign import AnyCampaign
from pipkeeper.rules.prose import one_line
from pipkeeper.store.snapshot import Snapshot
from pipkeeper.story.chronicle import ChronicleEntry, chronicle_sessions, dice_label
from pipkeeper.story.entries import Role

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
    for session in chronicle_sessions(snapshot):
        title = ": ".join(filter(None, (f"Session {session.number}", session.title)))
        paragraphs += [_heading(2, title), escaped(session.summary)]
        paragraphs.append(_bullets(session.highlights))
        for told_entry in session.entries:
            paragraphs += _entry_paragraphs(told_entry, snapshot.campaign)
    return _join_paragraphs(paragraphs)


def notebook_markdown(snapshot: Snapshot) -> str:
    """Return every page of the GM's notebook as Markdown, secrets included."""
    paragraphs = [
        _heading(1, f"The notebook of {snapshot.campaign.name}"),
        f"**{GM_ONLY_WARNING}**",
    ]
    for page in snapshot.campaign.notebook:
        paragraphs += [
            _heading(2, page.display_title),
            f"*{escaped(page_summary_line(snapshot.rules, page))}*",
            escaped(page.text.strip()),
            _bullets(page.aspects),
            field("Secret", page.secret),
        ]
    return _join_paragraphs(paragraphs)


def _entry_paragraphs(told_entry: ChronicleEntry, campaign: AnyCampaign) -> Iterator[str]:
    """Yield the Markdown paragraphs of one journal entry."""
    entry = told_entry.entry
    if told_entry.heading:
        yield _heading(3, told_entry.heading)
    for role, words in told_entry.parts:
        if role == "mechanics" and entry.dice:
            thrown = "; ".join(
                f"{dice_label(handful, entry, campaign)} {' '.join(map(str, handful.faces))}"
                for handful in entry.dice
            )
            typed_note = "; typed in" if entry.typed else ""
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
