"""Plans an import: which characters join, which are updated, and what the rules refuse."""

import re
import unicodedata
from collections.abc import Sequence
from typing import NamedTuple

from msgspec.structs import replace

from pipkeeper.exchange.formats import GameFormats
from pipkeeper.exchange.imported_character import ImportedCharacter
from pipkeeper.exchange.paragraph_writer import ParagraphWriter
from pipkeeper.exchange.revision import Revision
from pipkeeper.i18n import _
from pipkeeper.rules import gm, party
from pipkeeper.rules.action import Action, LineContent, LineKind
from pipkeeper.rules.campaign import AnyCampaign, AnyCharacter
from pipkeeper.rules.prose import join_sentences, one_line
from pipkeeper.rules.refusal import Refusal, require
from pipkeeper.rules.ruleset import AnyRuleset, SettingValue


class ImportChoice(NamedTuple):
    """Holds the user's choice for one imported character: add them, or update someone."""

    imported: ImportedCharacter
    # The id of the character to update, or None to add a new one.
    who: int | None = None
    # Whether the GM accepts what the rules refuse, as a correction.
    overruled: bool = False
    # The keys of the tracked numbers that are taken from the file.
    taken: frozenset[str] = frozenset()


class FigureDifference(NamedTuple):
    """Holds a number tracked in play whose value in the file differs from the campaign's."""

    key: str
    label: str
    value: SettingValue
    in_file: str
    in_campaign: str

    @property
    def remark(self) -> str:
        """Return a sentence saying that the campaign's value is kept."""
        # Translators: {label} names a number on a sheet, and the other slots are its values.
        return _("{label}: {kept} stays, though the file says {written}.").format(
            label=self.label, kept=self.in_campaign, written=self.in_file
        )


class ImportOutcome(NamedTuple):
    """Holds what an import would do to one character: changes, remarks and refusals."""

    who: int
    name: str
    is_new: bool
    changes: Sequence[str] = ()
    remarks: Sequence[str] = ()
    # What the rules refuse, whether or not the GM has accepted it.
    refusals: Sequence[str] = ()
    differences: Sequence[FigureDifference] = ()
    # Why the import cannot go ahead as it is chosen.
    obstacle: str = ""
    is_correction: bool = False
    # The changes, with no quotation of a text that may be one player's secret.
    public_changes: Sequence[str] = ()
    # Those of the changes that take something away: a trait, an aspect or part of a bonus.
    losses: Sequence[str] = ()

    @property
    def other_changes(self) -> list[str]:
        """Return the changes that take nothing away."""
        losses = set(self.losses)
        return [change for change in self.changes if change not in losses]

    @property
    def why_not(self) -> str:
        """Return sentences saying that the update cannot go ahead, or nothing if it can."""
        if not self.obstacle:
            return ""
        return join_sentences(_("{name} cannot be updated.").format(name=self.name), self.obstacle)


class ImportPlan(NamedTuple):
    """Holds the campaign as an import would leave it, and the outcome for each character."""

    campaign: AnyCampaign
    outcomes: Sequence[ImportOutcome]

    @property
    def changes_anything(self) -> bool:
        """Return whether the import would add or change any character."""
        return any(outcome.is_new or outcome.changes for outcome in self.outcomes)

    def action(self) -> Action[AnyCampaign]:
        """Return the whole import as one action, or raise Refusal if it cannot go ahead."""
        for outcome in self.outcomes:
            require(not outcome.obstacle, outcome.why_not)
        require(self.changes_anything, _("The campaign already has all that the file says."))
        new = [outcome.name for outcome in self.outcomes if outcome.is_new]
        updated = [outcome for outcome in self.outcomes if outcome.changes]
        text = join_sentences(
            *map(_journal_text, updated), party.describe_joining(*new) if new else ""
        )
        kind = (
            LineKind.CORRECTION
            if any(outcome.is_correction for outcome in updated)
            else LineKind.PARTY
        )
        who = tuple(outcome.who for outcome in self.outcomes if outcome.is_new or outcome.changes)
        return Action(self.campaign, LineContent(kind, text, who))


def _journal_text(outcome: ImportOutcome) -> str:
    """Return what the journal says about one character's update from a file."""
    if outcome.is_correction:
        lead = _("{name} is updated from a file, as a GM correction.").format(name=outcome.name)
    else:
        lead = _("{name} is updated from a file.").format(name=outcome.name)
    return join_sentences(lead, *outcome.public_changes)


def characters_with_same_name(
    campaign: AnyCampaign, imported: ImportedCharacter
) -> list[AnyCharacter]:
    """Return the party's characters with the imported one's name, preferring those not retired."""
    same_name = [
        character
        for character in campaign.characters
        if _is_called(character, imported.character.display_name)
    ]
    return [character for character in same_name if not character.retired] or same_name


def find_similar_character(
    campaign: AnyCampaign, formats: GameFormats, imported: ImportedCharacter
) -> AnyCharacter | None:
    """Return a character whose sheet has mostly the imported one's words, as after a rename."""

    def words_on_sheet(character: AnyCharacter) -> set[str]:
        written = formats.write(character, ParagraphWriter())
        return {word for rich in written for word in re.findall(r"\w{3,}", rich.text)}

    blank = replace(imported.character, sheet=formats.rules.new_sheet(campaign.house_rules))
    labels = words_on_sheet(blank)
    imported_words = words_on_sheet(imported.character)
    for character in campaign.characters:
        sheet_words = words_on_sheet(character) - labels
        if len(sheet_words) >= 6 and len(sheet_words & imported_words) >= 0.7 * len(sheet_words):
            return character
    return None


def default_choices(
    campaign: AnyCampaign, imported_characters: Sequence[ImportedCharacter], update: bool
) -> list[ImportChoice]:
    """Return the default choice for each imported character: add them, or update someone.

    With `update`, the first sheet with the name of someone in the party updates them.
    """
    choices: list[ImportChoice] = []
    for imported in imported_characters:
        candidates = characters_with_same_name(campaign, imported) if update else []
        free_ids = {character.id for character in candidates} - {choice.who for choice in choices}
        choices.append(ImportChoice(imported, min(free_ids, default=None)))
    return choices


def new_portraits(choices: Sequence[ImportChoice]) -> dict[str, bytes]:
    """Return the portraits of the characters who join the party, by portrait key."""
    joining = (choice.imported for choice in choices if choice.who is None)
    return {
        imported.character.portrait: imported.portrait for imported in joining if imported.portrait
    }


def plan_import(
    campaign: AnyCampaign, formats: GameFormats, choices: Sequence[ImportChoice]
) -> ImportPlan:
    """Work out what importing with these choices would do, without saving anything."""
    outcomes = []
    updated = set()
    for choice in choices:
        if choice.who is None:
            campaign, outcome = _add_character(campaign, formats, choice.imported)
        elif choice.who in updated:
            name = campaign.character(choice.who).display_name
            outcome = ImportOutcome(
                choice.who, name, False, obstacle=_("Two of the sheets are for this character.")
            )
        else:
            campaign, outcome = _update_character(campaign, formats, choice, choice.who)
            updated.add(choice.who)
        outcomes.append(outcome)
    return ImportPlan(campaign, outcomes)


def _is_called(character: AnyCharacter, name: str) -> bool:
    """Return whether the character has this name, ignoring case and the kind of apostrophe."""

    def normalise_name(text: str) -> str:
        return unicodedata.normalize("NFKC", one_line(text)).replace("’", "'").casefold()

    return normalise_name(character.display_name) == normalise_name(name)


def _add_character(
    campaign: AnyCampaign, formats: GameFormats, imported: ImportedCharacter
) -> tuple[AnyCampaign, ImportOutcome]:
    """Return the campaign with the imported character added, and the outcome to report."""
    after = party.add_characters(campaign, [imported.character]).campaign
    new = after.characters[-1]
    name = imported.character.name
    remarks = [*imported.remarks, *formats.review(new, campaign.house_rules)]
    if new.name != name:
        remarks.append(
            _("The name {name} is taken, so this is {new_name}.").format(
                name=name, new_name=new.name
            )
        )
    return after, ImportOutcome(new.id, new.display_name, True, remarks=remarks)


def _update_character(
    campaign: AnyCampaign, formats: GameFormats, choice: ImportChoice, who: int
) -> tuple[AnyCampaign, ImportOutcome]:
    """Return the campaign with one character updated from a file, and the outcome to report."""
    revision = Revision(campaign, who)
    imported = choice.imported
    _update_details(revision, imported)
    formats.revise(revision, imported)
    differences = _find_differences(campaign, formats.rules, revision, imported)
    obstacle = "" if choice.overruled else " ".join(revision.refusals)
    taken = [difference for difference in differences if difference.key in choice.taken]
    if taken:
        try:
            values = {difference.key: difference.value for difference in taken}
            revision.campaign = gm.correct_figures(
                revision.campaign, formats.rules, who, values
            ).campaign
        except Refusal as refusal:
            obstacle = str(refusal)
        revision.changes += [
            # Translators: {label} names a number on a sheet, and the other slots are its values.
            _("{label}: {new} (was {old}).").format(
                label=difference.label, new=difference.in_file, old=difference.in_campaign
            )
            for difference in taken
        ]
    return revision.campaign, ImportOutcome(
        who,
        revision.before.display_name,
        is_new=False,
        changes=revision.changes,
        remarks=[*imported.remarks, *revision.remarks],
        refusals=revision.refusals,
        differences=differences,
        obstacle=obstacle,
        is_correction=bool(taken or revision.refusals),
        public_changes=[revision.public_wording.get(change, change) for change in revision.changes],
        losses=revision.losses,
    )


def _update_details(revision: Revision, imported: ImportedCharacter) -> None:
    """Update the character's name, player and notes from the imported character."""
    old, new = revision.before, imported.character
    notes = new.notes.strip()
    if not imported.gives("notes"):
        # The file has no notes, only text with no place on the sheet. Append it, but once only.
        fresh = [line for line in notes.split("\n") if line.strip() and line not in old.notes]
        notes = "\n".join([old.notes.strip(), *fresh]).strip()
    elif notes and one_line(old.notes).startswith(f"{one_line(notes)} "):
        revision.remarks.append(
            _("The campaign's notes go on further than the file's, so they stay.")
        )
        notes = ""
    texts: dict[party.Detail, tuple[str, str]] = {
        "name": (old.name, "" if _is_called(old, new.display_name) else new.name),
        "player": (one_line(old.player), one_line(new.player)),
        "notes": (old.notes.strip(), notes),
    }
    labels = {"name": _("Name"), "player": _("Player"), "notes": _("Notes")}
    for detail, (was, text) in texts.items():
        if text and text != was:
            revision.apply(party.set_detail, detail, text)
            revision.record_text_change(labels[detail], was, text)


def _find_differences(
    campaign: AnyCampaign, rules: AnyRuleset, revision: Revision, imported: ImportedCharacter
) -> list[FigureDifference]:
    """Return the numbers tracked in play that the file gives differently from the campaign."""
    imported_party = replace(campaign, characters=(imported.character,))
    in_file = {
        figure.key: figure.value for figure in rules.figures(imported_party, imported.character.id)
    }
    before = {figure.key: figure.value for figure in rules.figures(campaign, revision.who)}
    differences = []
    for figure in rules.figures(revision.campaign, revision.who):
        if figure.key in revision.handled_keys or not imported.gives(figure.key):
            continue
        value = in_file.get(figure.key, figure.value)
        if value not in (figure.value, before.get(figure.key)):
            differences.append(
                FigureDifference(
                    figure.key,
                    figure.label,
                    value,
                    in_file=figure.format_value(value),
                    in_campaign=figure.format_value(figure.value),
                )
            )
    return differences
