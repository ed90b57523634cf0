"""Works out what the GM can do with a page of the notebook, and why not."""

from itertools import count

from pipkeeper.i18n import _, pgettext
from pipkeeper.notes.gm_view import with_picture
from pipkeeper.notes.renaming import Renaming
from pipkeeper.play import dice_tray
from pipkeeper.play.handout import SHOWN_PAGE, updates_to_show_players
from pipkeeper.play.notebook import NotebookEdit, scene_page_id, updates_to_open_notebook
from pipkeeper.play.offers import Offer, Option
from pipkeeper.play.situation import AnySituation
from pipkeeper.play.stage import AnyStage
from pipkeeper.rules import narration, notebook
from pipkeeper.rules.notebook_page import Page, PageKind
from pipkeeper.rules.prose import storable_text
from pipkeeper.rules.refusal import why_not
from pipkeeper.rules.ruleset import AnyRuleset, SettingValue

PagePart = notebook.PageField


def offer_new_page(situation: AnySituation, kind: PageKind, title: str, pinned: bool) -> Offer:
    """Return the offer to add a page to the notebook and open it."""
    return Offer(
        _("New page"),
        lambda campaign: notebook.create(campaign, kind, title, pinned),
        updates=tuple(
            updates_to_open_notebook(situation, notebook.next_page_id(situation.campaign))
        ),
    )


def offer_copy(situation: AnySituation, page: Page) -> Offer:
    """Return the offer to copy a page and open the copy."""
    return Offer(
        _("Make a copy"),
        lambda campaign: notebook.duplicate(campaign, page.id),
        updates=tuple(
            updates_to_open_notebook(situation, notebook.next_page_id(situation.campaign))
        ),
    )


def offer_delete(page: Page) -> Offer:
    """Return the offer to delete a page. Its effect is the notice to show afterwards."""
    return Offer(
        _("Delete the page"),
        lambda campaign: notebook.delete(campaign, page.id),
        effect=_("“{title}” is deleted. Undo brings it back.").format(title=page.short_title),
    )


def offer_move(situation: AnySituation, page: Page, onto_page_id: int | None) -> Offer:
    """Return the offer to move a page to another page's place. None means past the list's end."""
    return Offer(
        _("Move the page"),
        lambda campaign: notebook.move(campaign, page.id, onto_page_id),
        why_not=why_not(notebook.move, situation.campaign, page.id, onto_page_id),
    )


def offer_pin(page: Page, pinned: bool) -> Offer:
    """Return the offer to pin a page, or to unpin it."""
    return Offer(
        pgettext("state of a page", "Pinned"),
        lambda campaign: notebook.pin(campaign, page.id, pinned),
    )


def offer_reveal(situation: AnySituation, page: Page, revealed: bool) -> Offer:
    """Return the offer to reveal a page or hide it, which also takes it off the players' screen."""
    was_chosen = situation.drafts[SHOWN_PAGE] == page.id
    return Offer(
        pgettext("state of a page", "Revealed"),
        lambda campaign: notebook.reveal(campaign, page.id, revealed),
        updates=(SHOWN_PAGE.cleared,) if was_chosen else (),
    )


def is_on_players_screen(situation: AnySituation, page: Page) -> bool:
    return page.revealed and situation.drafts[SHOWN_PAGE] == page.id


def offer_show(situation: AnySituation, page: Page) -> Offer | Option:
    """Return the choice that puts a page on the players' screen, or takes it off if it is there.

    A hidden page must be revealed first, which is an action. Otherwise only drafts change.
    """
    if is_on_players_screen(situation, page):
        return Option(
            _("Stop showing"), tuple(updates_to_show_players(situation.campaign)), chosen=True
        )
    updates = tuple(updates_to_show_players(situation.campaign, page.id))
    if page.revealed:
        return Option(_("Show to players"), updates)
    return Offer(
        _("Reveal and show"), lambda campaign: notebook.reveal(campaign, page.id), updates=updates
    )


def offer_start_scene(situation: AnySituation, page: Page) -> Offer:
    """Return the offer to play a page as a scene. The players see it only if it is revealed."""
    return Offer(
        _("Start this scene"),
        lambda campaign: narration.start_scene_from_page(campaign, page.id),
        updates=tuple(updates_to_show_players(situation.campaign, page.id if page.revealed else 0)),
        why_not=_("This scene is being played now.") if page.id == scene_page_id(situation) else "",
    )


def why_not_bring_into_roll(stage: AnyStage, page: Page) -> str:
    """Return why a page cannot be what the next roll is against, or "" if it can."""
    if not page.can_oppose:
        return _("Only a person or a threat can be brought into a roll.")
    return dice_tray.why_not_bring_in(stage)


def offer_kind(page: Page, kind: PageKind) -> Offer:
    """Return the offer to make a page another kind, such as a person or a place."""
    return Offer(_("Kind of page"), lambda campaign: notebook.set_kind(campaign, page.id, kind))


def offer_picture(page: Page, picture_key: str) -> Offer:
    """Return the offer to give a page a picture or, with an empty key, to remove its picture."""
    return Offer(
        _("Choose a picture") if picture_key else _("Remove the picture"),
        lambda campaign: notebook.set_picture(campaign, page.id, picture_key),
    )


def edit_page_text(page: Page, part: PagePart, text: str) -> NotebookEdit:
    """Return the edit that sets a page's title, text or secret."""
    return NotebookEdit(
        f"page {part}:{page.id}", lambda campaign: notebook.write(campaign, page.id, part, text)
    )


def edit_page_title(page: Page, renaming: Renaming, title: str) -> NotebookEdit:
    """Return the edit that sets a page's title, and keeps the links to it."""
    changes = renaming.changes(storable_text(title))
    return NotebookEdit(
        f"page title:{page.id}", lambda campaign: notebook.rename(campaign, page.id, changes)
    )


def edit_page_aliases(page: Page, text: str) -> NotebookEdit:
    """Return the edit that sets a page's other names, one from each line of the text."""
    return NotebookEdit(
        f"page aliases:{page.id}",
        lambda campaign: notebook.set_aliases(campaign, page.id, text.split("\n")),
    )


def offer_tick(page: Page, part: PagePart, text: str) -> Offer:
    """Return the offer to save a page's text or secret with a task box ticked or cleared."""
    return Offer(_("Tick this box"), lambda campaign: notebook.tick(campaign, page.id, part, text))


def offer_inline_picture(page: Page, part: PagePart, around: tuple[str, str], key: str) -> Offer:
    """Return the offer to put a picture between two halves of a text or secret."""
    taken = " ".join((page.text, page.secret, *dict(page.inline_pictures)))
    name = next(name for number in count(1) if (name := f"picture-{number}.png") not in taken)
    text = with_picture(*around, name)
    return Offer(
        _("Add a picture"),
        lambda campaign: notebook.add_inline_picture(campaign, page.id, part, text, name, key),
    )


def edit_page_aspects(page: Page, text: str) -> NotebookEdit:
    """Return the edit that sets a page's aspects, one from each line of the text."""
    return NotebookEdit(
        f"page aspects:{page.id}",
        lambda campaign: notebook.set_aspects(campaign, page.id, text.split("\n")),
    )


def edit_page_figure(rules: AnyRuleset, page: Page, key: str, value: SettingValue) -> NotebookEdit:
    """Return the edit that sets a number or a switch that a page brings to a roll."""
    return NotebookEdit(
        f"page {key}:{page.id}",
        lambda campaign: notebook.set_figure(campaign, rules, page.id, key, value),
    )
