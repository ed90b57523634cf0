"""Exports the journal as Markdown for the players, and the notebook as Markdown for the GM."""

from collections.abc import Iterable, Iterator

from pipkeeper.exchange.markdown import escaped
from pipkeeper.exchange.page_markdown import page_markdown
from pipkeeper.i18n import _
from pipkeeper.labels.notebook import GM_ONLY_WARNING, page_summary_line
from pipkeeper.notes.document import Block
from pipkeeper.notes.gm_view import printed_parts
from pipkeeper.notes.shown import ShownPage
from pipkeeper.rules.campaign import AnyCharacter
from pipkeeper.rules.prose import join_sentences, one_line
from pipkeeper.store.snapshot import Snapshot
from pipkeeper.story.chronicle import ChronicleItem, SceneStart, tell_chronicle
from pipkeeper.story.passages import Passage


def journal_markdown(snapshot: Snapshot) -> str:
    """Return the story that the chronicle tells as Markdown, without its pictures."""
    cast, sessions = tell_chronicle(snapshot)
    paragraphs = [_heading(1, snapshot.campaign.name), _bullets(map(_cast_line, cast))]
    for session in sessions:
        paragraphs += [_heading(2, session.full_title), escaped(session.summary)]
        for item in session.items:
            paragraphs += _item_paragraphs(item)
    return _join_paragraphs(paragraphs)


def notebook_markdown(snapshot: Snapshot) -> str:
    """Return every page of the GM's notebook as Markdown, secrets included."""
    paragraphs = [
        _heading(1, _("The notebook of {campaign}").format(campaign=snapshot.campaign.name)),
        f"**{_(GM_ONLY_WARNING)}**",
    ]
    for page in snapshot.campaign.notebook:
        text, secret = printed_parts(page)
        paragraphs += [
            _heading(2, page.display_title),
            f"*{escaped(page_summary_line(snapshot.rules, page))}*",
            page_markdown(text, 2),
            _bullets(page.aspects),
            _secret(secret),
        ]
    return _join_paragraphs(paragraphs)


def _cast_line(character: AnyCharacter) -> str:
    name, player = character.display_name, character.player.strip()
    return _("{name}, played by {player}").format(name=name, player=player) if player else name


def _item_paragraphs(item: ChronicleItem) -> Iterator[str]:
    """Yield the Markdown paragraphs of a scene's start, a revealed page or a passage."""
    if isinstance(item, SceneStart):
        yield _heading(3, item.title) if item.title else "* * *"
        if item.page:
            yield _quoted(page_markdown(item.page.blocks, 3))
    elif isinstance(item, ShownPage):
        yield f"**{escaped(item.title)}**"
        yield _quoted(page_markdown(item.blocks, 3))
    elif isinstance(item, Passage):
        result = f"*{escaped(one_line(item.result))}*" if item.result else ""
        yield join_sentences(escaped(item.stakes), result)
        for role, words in item.parts:
            # These two are set in one line, because emphasis ends with its paragraph.
            if role == "turn":
                yield f"**◆ {escaped(one_line(words))}**"
            elif role == "fact":
                label = _("Fact:")
                yield f"**{label}** {escaped(one_line(words))}"
            else:
                yield _quoted(escaped(words)) if role == "quote" else escaped(words)


def _secret(blocks: tuple[Block, ...]) -> str:
    """Return a page's secret after its label, or nothing if it has none."""
    if not blocks:
        return ""
    first = blocks[0]
    runs_in = first.kind == "paragraph" and not (first.list_depth or first.quote_depth)
    label = _("Secret:")
    return f"**{label}**" + (" " if runs_in else "\n\n") + page_markdown(blocks, 2)


def _quoted(markdown: str) -> str:
    """Return some Markdown as a quotation, or nothing if it is empty."""
    return "> " + markdown.replace("\n", "\n> ") if markdown else ""


def _heading(level: int, title: str) -> str:
    """Return a Markdown heading."""
    return f"{'#' * level} {escaped(one_line(title))}"


def _bullets(points: Iterable[str]) -> str:
    """Return a Markdown bulleted list."""
    return "\n".join(f"- {escaped(one_line(point))}" for point in points)


def _join_paragraphs(paragraphs: Iterable[str]) -> str:
    return "\n\n".join(filter(None, paragraphs)) + "\n"
