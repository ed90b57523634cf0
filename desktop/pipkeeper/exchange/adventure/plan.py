"""Plans what an adventure would do to a campaign, as one action, or starts a campaign from it."""

from collections.abc import Collection, Mapping, Sequence
from typing import Literal, NamedTuple

from msgspec.structs import replace

from pipkeeper.exchange.adventure.contents import Adventure, Note
from pipkeeper.exchange.adventure.matching import digest_of, match_pages
from pipkeeper.exchange.imported_character import ImportedCharacter
from pipkeeper.i18n import _, ngettext
from pipkeeper.i18n.numbers import format_number
from pipkeeper.notes.links import title_key
from pipkeeper.rules import party
from pipkeeper.rules.action import Action, LineContent, LineKind
from pipkeeper.rules.campaign import AnyCampaign
from pipkeeper.rules.notebook import next_page_id
from pipkeeper.rules.notebook_page import Page, PageKind
from pipkeeper.rules.prose import join_sentences, shortened
from pipkeeper.rules.refusal import require
from pipkeeper.rules.ruleset import AnyRuleset
from pipkeeper.store.snapshot import Snapshot

Status = Literal["new", "unchanged", "update", "replaces_edits"]


class NoteOutcome(NamedTuple):
    """Holds what importing one note does or, if it is left out, would do."""

    note: Note
    status: Status
    # As the import would leave it.
    page: Page
    is_left_out: bool
    # The note's own, and those on how it fits this campaign.
    remarks: tuple[str, ...]

    @property
    def changes_page(self) -> bool:
        return not self.is_left_out and self.status != "unchanged"


class AdventurePlan(NamedTuple):
    """Holds the campaign as an import would leave it, and the outcome for each note."""

    name: str
    campaign: AnyCampaign
    outcomes: Sequence[NoteOutcome]
    # The ready-made characters who join the party.
    joining: Sequence[ImportedCharacter]
    # To be committed with the action, by key.
    pictures: Mapping[str, bytes]
    # The adventure's own, and those on how it fits this campaign.
    remarks: tuple[str, ...]

    @property
    def changes_anything(self) -> bool:
        return bool(self.joining) or any(outcome.changes_page for outcome in self.outcomes)

    def action(self) -> Action[AnyCampaign]:
        """Return the whole import as one action with a private line, or raise Refusal."""
        require(self.changes_anything, _("The campaign already has all that these notes say."))
        changed = [outcome for outcome in self.outcomes if outcome.changes_page]
        new = sum(outcome.status == "new" for outcome in changed)
        sentences = [_("“{name}” is imported.").format(name=shortened(self.name, 60))]
        if new:
            sentences.append(
                ngettext(
                    "The notebook gains {count} page.", "The notebook gains {count} pages.", new
                ).format(count=format_number(new))
            )
        if updated := len(changed) - new:
            sentences.append(
                ngettext(
                    "The import updates {count} page.", "The import updates {count} pages.", updated
                ).format(count=format_number(updated))
            )
        if self.joining:
            joined = self.campaign.characters[-len(self.joining) :]
            sentences.append(party.describe_joining(*(one.display_name for one in joined)))
        return Action(
            self.campaign, LineContent(LineKind.EDIT, join_sentences(*sentences), private=True)
        )


def plan_adventure(
    campaign: AnyCampaign,
    rules: AnyRuleset,
    adventure: Adventure,
    left_out: Collection[str] = (),
    kinds: Mapping[str, PageKind] | None = None,
    with_characters: bool = True,
) -> AdventurePlan:
    """Work out what importing would do, without saving anything.

    `left_out` and `kinds` name notes by their sources.
    """
    left_out = set(left_out)
    matches = match_pages(campaign, adventure)
    pages = {page.id: page for page in campaign.notebook}
    titles = {title_key(page.title) for page in campaign.notebook}
    next_id = next_page_id(campaign)
    pictures: dict[str, bytes] = {}
    outcomes = []
    for note in adventure.notes:
        page, remarks = _fitted(note, rules)
        old = matches.get(note.source)
        kind = (kinds or {}).get(note.source)
        status: Status = "new"
        if old:
            status, page = _updated(old, page, kind)
        else:
            page = replace(page, id=next_id, kind=kind or page.kind)
            if title_key(page.title) in titles:
                remarks += (_("Another page has this title, and links will lead to that one."),)
        outcome = NoteOutcome(note, status, page, note.source in left_out, remarks)
        outcomes.append(outcome)
        if outcome.changes_page:
            pages[page.id] = page
            pictures.update(note.pictures)
            next_id += status == "new"
    after = replace(campaign, notebook=tuple(pages.values()))
    general = list(adventure.remarks)
    joining = _joining(campaign, rules, adventure, general) if with_characters else []
    if joining:
        after = party.add_characters(after, [imported.character for imported in joining]).campaign
        # Two who share a name in the adventure keep it, and would else join again next time.
        for new, imported in zip(after.characters[-len(joining) :], joining, strict=True):
            after = after.with_character(new.id, name=imported.character.name)
        pictures |= {one.character.portrait: one.portrait for one in joining if one.portrait}
    return AdventurePlan(adventure.name, after, outcomes, joining, pictures, tuple(general))


def adventure_snapshot(adventure: Adventure, rules: AnyRuleset) -> Snapshot:
    """Return a new campaign of a game, with the adventure's name, pages and characters."""
    campaign = rules.new_campaign(adventure.name)
    if adventure.game == rules.key and adventure.house_rules is not None:
        campaign = replace(campaign, house_rules=adventure.house_rules)
    plan = plan_adventure(campaign, rules, adventure)
    return Snapshot(rules, plan.campaign, plan.pictures)


def _fitted(note: Note, rules: AnyRuleset) -> tuple[Page, tuple[str, ...]]:
    """Return a note's page with its source and numbers that this game allows, and the remarks."""
    page, remarks = note.page, note.remarks
    for figure in rules.page_figures(page):
        if figure.key == "dice" and page.dice > figure.high:
            # Translators: {label} names a page's number, such as "Pain" or "GM dice".
            remark = _("{label} can be {most} at most here, not {given}.").format(
                label=figure.label, most=figure.high, given=page.dice
            )
            remarks += (remark,)
            page = replace(page, dice=figure.high)
    page = replace(page, source=note.source, source_kind=page.kind, source_digest=digest_of(page))
    return page, remarks


def _updated(old: Page, new: Page, kind: PageKind | None) -> tuple[Status, Page]:
    """Return what a note does to the page that it matches, and the page that results."""
    if kind is None:
        # A note that is chosen without its folder, such as "NPCs", has not become a plain note.
        lost_its_folder = new.kind == "note" and new.source != old.source
        is_kind_new = not old.source or (new.kind != old.source_kind and not lost_its_folder)
        kind = new.kind if is_kind_new else old.kind
    if new.source_digest in (old.source_digest, digest_of(old)):
        # The note has nothing new to say, so any edits made here stay.
        if kind == old.kind:
            return "unchanged", old
        return "update", replace(old, kind=kind, source_kind=new.kind)
    page = replace(new, id=old.id, kind=kind, revealed=old.revealed, pinned=old.pinned)
    return ("update" if digest_of(old) == old.source_digest else "replaces_edits"), page


def _joining(
    campaign: AnyCampaign, rules: AnyRuleset, adventure: Adventure, remarks: list[str]
) -> list[ImportedCharacter]:
    """Return the ready-made characters who can join, adding remarks on those who cannot."""
    if adventure.characters and adventure.game != rules.key:
        remarks.append(_("The ready-made characters are for another game, so they are left out."))
        return []
    present = {title_key(character.display_name) for character in campaign.characters}
    joining = []
    for imported in adventure.characters:
        name = imported.character.display_name
        if title_key(name) in present:
            remarks.append(
                _("{name} is in the party already, and does not change.").format(name=name)
            )
        else:
            joining.append(imported)
    return joining
