"""Updates a sheet for The Pool from an imported one: its story, traits and paid-for bonuses."""

from itertools import count

from msgspec.structs import replace

from pipkeeper.exchange.imported_character import ImportedCharacter
from pipkeeper.exchange.pool.imported_sheet import remarks_on_length
from pipkeeper.exchange.revision import Revision, quote
from pipkeeper.exchange.written.character_text import quote_list
from pipkeeper.rules.pool import traits
from pipkeeper.rules.pool.ruleset import RULES
from pipkeeper.rules.pool.sheet import Sheet, Trait
from pipkeeper.rules.pool.state import require_in_play
from pipkeeper.rules.pool.trait_matching import match_traits
from pipkeeper.rules.pool.word_count import count_new_words, new_word_spans
from pipkeeper.rules.prose import count_with_noun, format_dice_count
from pipkeeper.rules.refusal import why_not


def revise(revision: Revision, imported: ImportedCharacter) -> None:
    """Update the character's story, traits and bonuses from the imported sheet."""
    before = revision.before
    who = revision.who
    written = imported.character.sheet
    revision.handled_keys |= {"open", *(f"bonus:{trait.id}" for trait in before.sheet.traits)}
    if not written.description.strip() and not written.traits:
        return
    not_in_play = why_not(require_in_play, revision.campaign, who)
    earlier_changes = len(revision.changes)
    # A GM correction may change a retired or dead character, so put them in play for now.
    revision.campaign = revision.campaign.with_character(who, retired=False)
    revision.campaign = revision.campaign.with_sheet(who, dead=False)

    # Both are keyed by a trait's id in the file: the trait that it was, and its id on the sheet.
    old_traits = match_traits(before.sheet, written)
    new_ids = count(before.sheet.next_trait_id())
    sheet_ids = {
        trait.id: old_traits[trait.id].id if trait.id in old_traits else next(new_ids)
        for trait in written.traits
    }
    revision.handled_keys |= {f"bonus:{trait_id}" for trait_id in sheet_ids.values()}
    _record_word_changes(revision, before.sheet.description.strip(), written.description.strip())
    _record_trait_changes(revision, written, old_traits)
    if len(revision.changes) > earlier_changes or len(old_traits) < len(sheet_ids):
        _write_story_and_traits(revision, written, sheet_ids)
    with_bonus = [
        trait
        for trait in written.traits
        if trait.bonus or trait.id not in old_traits or imported.gives(f"bonus:{trait.id}")
    ]

    def may_cost_dice(trait: Trait) -> bool:
        return trait.id not in old_traits or trait.bonus > old_traits[trait.id].bonus

    # Refunds come first, so that the order of the words cannot decide what is affordable.
    for trait in sorted(with_bonus, key=may_cost_dice):
        _set_bonus(revision, sheet_ids[trait.id], trait.bonus, is_new=trait.id not in old_traits)

    pool = revision.character.sheet.pool
    if pool != before.sheet.pool:
        revision.changes.append(f"The pool goes from {before.sheet.pool} to {pool}.")
    revision.campaign = revision.campaign.with_character(who, retired=before.retired)
    revision.campaign = revision.campaign.with_sheet(who, dead=before.sheet.dead)
    if not_in_play and len(revision.changes) > earlier_changes:
        revision.refusals.append(not_in_play)
    revision.remarks += remarks_on_length(revision.character, revision.campaign.house_rules)


def _write_story_and_traits(revision: Revision, written: Sheet, sheet_ids: dict[int, int]) -> None:
    """Replace the sheet's story and traits with the imported ones, leaving bonuses as they are.

    A trait that moves between the story and the list is still the same trait.
    """
    wanted = {sheet_ids[trait.id]: trait for trait in written.traits}
    for trait in revision.character.sheet.listed:
        if trait.id not in wanted:
            revision.apply(traits.remove_listed_trait, trait.id)
    current = {trait.id: trait for trait in revision.character.sheet.traits}
    listed = [
        replace(current.get(trait_id, Trait(trait_id, 0, 0)), start=0, end=0, wording=trait.wording)
        for trait_id, trait in wanted.items()
        if trait.is_listed
    ]
    in_list = {trait.id for trait in listed}
    others = [
        replace(trait, wording="") for trait_id, trait in current.items() if trait_id not in in_list
    ]
    revision.campaign = revision.campaign.with_sheet(revision.who, traits=(*others, *listed))
    underlines = [replace(trait, id=sheet_ids[trait.id]) for trait in written.underlined]
    revision.apply(traits.write_story, written.description, underlines)


def _set_bonus(revision: Revision, trait_id: int, bonus: int, is_new: bool) -> None:
    """Give a trait its imported bonus and pay for it or, if the rules refuse, correct it."""
    sheet = revision.character.sheet
    trait = sheet.trait(trait_id)
    wording = quote(sheet.wording(trait))
    if is_new:
        step = f"{wording} is a new trait at +{bonus}"
    else:
        step = f"{wording} goes from +{trait.bonus} to +{bonus}"
    if trait.bonus == bonus:
        if is_new:
            revision.changes.append(f"{step}.")
    elif refusal := revision.try_apply(traits.set_bonus, trait_id, bonus):
        revision.refusals.append(f"{wording} cannot be given that bonus. {refusal}")
        values = {f"bonus:{trait_id}": bonus}
        revision.campaign = RULES.with_figures(revision.campaign, revision.who, values)
        revision.changes.append(f"{step} by correction, and no dice are paid.")
    else:
        cost = sheet.pool - revision.character.sheet.pool
        price = (
            f"costs {format_dice_count(cost)}"
            if cost >= 0
            else f"gives back {format_dice_count(-cost)}"
        )
        revision.changes.append(f"{step}, which {price}.")


def _record_word_changes(revision: Revision, old: str, new: str) -> None:
    """Record which words were added to the story, and which were cut."""
    revision.warn_if_last_sentence_missing(old, new)
    added = count_new_words(new, old)
    if added:
        revision.changes.append(
            f"{count_with_noun(added, 'new word')}: {_quote_new_words(new, old)}."
        )
    cut = count_new_words(old, new)
    if cut:
        verb = "is" if cut == 1 else "are"
        revision.changes.append(
            f"{count_with_noun(cut, 'word')} {verb} cut: {_quote_new_words(old, new)}."
        )
    if old != new and not added and not cut:
        revision.changes.append("The story's punctuation, capitals or spacing have changed.")


def _quote_new_words(text: str, other: str) -> str:
    """Return the phrases that are in `text` but not in `other`, quoted for a message."""
    return quote_list((text[start:end] for start, end in new_word_spans(text, other)), longest=120)


def _record_trait_changes(revision: Revision, written: Sheet, old_traits: dict[int, Trait]) -> None:
    """Record which traits were reworded, moved or lost, and refuse a file that lost them all."""
    sheet: Sheet = revision.before.sheet
    for trait in written.traits:
        if trait.id not in old_traits:
            continue
        wording = written.wording(trait)
        old = old_traits[trait.id]
        if sheet.wording(old) != wording:
            revision.changes.append(f"{quote(sheet.wording(old))} is reworded as {quote(wording)}.")
        elif old.is_listed != trait.is_listed:
            place = "list" if trait.is_listed else "story"
            revision.changes.append(f"{quote(wording)} moves into the {place}.")
    kept = {trait.id for trait in old_traits.values()}
    lost = [trait for trait in sheet.traits if trait.id not in kept]
    for trait in lost:
        cost = f", and the dice for its +{trait.fixed} do not come back" if trait.fixed else ""
        revision.changes.append(f"{quote(sheet.wording(trait))} is no longer a trait{cost}.")
    if not written.traits and len(lost) > 1 and any(trait.fixed for trait in lost):
        revision.refusals.append(
            "The file has no traits at all, so every bonus would be lost. Saving a document as "
            "plain text drops its underlines."
        )
