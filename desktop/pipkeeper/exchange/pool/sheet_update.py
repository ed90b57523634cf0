"""Updates a sheet for The Pool from an imported one: its story, traits and paid-for bonuses."""

from itertools import count

from msgspec.structs import replace

from pipkeeper.exchange.imported_character import ImportedCharacter, quote_list
from pipkeeper.exchange.pool.imported_sheet import remarks_on_length
from pipkeeper.exchange.revision import Revision, quote
from pipkeeper.i18n import _, ngettext
from pipkeeper.rules.pool import traits
from pipkeeper.rules.pool.ruleset import RULES
from pipkeeper.rules.pool.sheet import Sheet, Trait
from pipkeeper.rules.pool.state import require_in_play
from pipkeeper.rules.pool.trait_matching import match_traits
from pipkeeper.rules.pool.word_count import count_new_words, new_word_spans
from pipkeeper.rules.prose import join_sentences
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
        revision.changes.append(
            _("The pool goes from {old} to {new}.").format(old=before.sheet.pool, new=pool)
        )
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
    slots = {"trait": wording, "old": trait.bonus, "new": bonus}
    if trait.bonus == bonus:
        if is_new:
            revision.changes.append(_("{trait} is a new trait at +{new}.").format(**slots))
        return
    if refusal := revision.try_apply(traits.set_bonus, trait_id, bonus):
        refused = _("{trait} cannot be given that bonus.").format(trait=wording)
        revision.refusals.append(join_sentences(refused, refusal))
        values = {f"bonus:{trait_id}": bonus}
        revision.campaign = RULES.with_figures(revision.campaign, revision.who, values)
        change = _correction_message(is_new).format(**slots)
    else:
        cost = sheet.pool - revision.character.sheet.pool
        change = _purchase_message(is_new, cost).format(**slots, count=abs(cost))
    if bonus < trait.bonus:
        revision.record_loss(change)
    else:
        revision.changes.append(change)


def _correction_message(is_new: bool) -> str:
    """Return the message for a bonus that the GM sets against the rules."""
    if is_new:
        return _("{trait} is a new trait at +{new} by correction, and no dice are paid.")
    return _("{trait} goes from +{old} to +{new} by correction, and the pool does not change.")


def _purchase_message(is_new: bool, cost: int) -> str:
    """Return the message for a bonus that is bought or, at a negative cost, given back."""
    if is_new:
        return ngettext(
            "{trait} is a new trait at +{new}, which costs {count} die.",
            "{trait} is a new trait at +{new}, which costs {count} dice.",
            cost,
        )
    if cost >= 0:
        return ngettext(
            "{trait} goes from +{old} to +{new}, which costs {count} die.",
            "{trait} goes from +{old} to +{new}, which costs {count} dice.",
            cost,
        )
    return ngettext(
        "{trait} goes from +{old} to +{new}, which gives back {count} die.",
        "{trait} goes from +{old} to +{new}, which gives back {count} dice.",
        -cost,
    )


def _record_word_changes(revision: Revision, old: str, new: str) -> None:
    """Record which words were added to the story, and which were cut."""
    revision.warn_if_last_sentence_missing(old, new)
    added = count_new_words(new, old)
    if added:
        revision.changes.append(
            ngettext("{count} new word: {words}.", "{count} new words: {words}.", added).format(
                count=added, words=_quote_new_words(new, old)
            )
        )
    cut = count_new_words(old, new)
    if cut:
        revision.changes.append(
            ngettext(
                "{count} word is cut: {words}.", "{count} words are cut: {words}.", cut
            ).format(count=cut, words=_quote_new_words(old, new))
        )
    if old != new and not added and not cut:
        revision.changes.append(_("The story's punctuation, capitals or spacing have changed."))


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
            revision.changes.append(
                _("{old} is reworded as {new}.").format(
                    old=quote(sheet.wording(old)), new=quote(wording)
                )
            )
        elif old.is_listed != trait.is_listed:
            moved = (
                _("{trait} moves into the list.")
                if trait.is_listed
                else _("{trait} moves into the story.")
            )
            revision.changes.append(moved.format(trait=quote(wording)))
    kept = {trait.id for trait in old_traits.values()}
    lost = [trait for trait in sheet.traits if trait.id not in kept]
    for trait in lost:
        revision.record_loss(_describe_lost_trait(quote(sheet.wording(trait)), trait))
    if not written.traits and len(lost) > 1 and any(trait.fixed for trait in lost):
        revision.refusals.append(
            _(
                "The file has no traits at all, so every bonus would be lost. Saving a document as "
                "plain text drops its underlines."
            )
        )


def _describe_lost_trait(wording: str, trait: Trait) -> str:
    """Return a sentence saying that a trait is gone, and what becomes of the dice paid for it."""
    if trait.fixed:
        return _(
            "{trait} is no longer a trait, and the dice for its +{bonus} do not come back."
        ).format(trait=wording, bonus=trait.fixed)
    if trait.bonus:
        return _("{trait} is no longer a trait, and the dice for its +{bonus} come back.").format(
            trait=wording, bonus=trait.bonus
        )
    return _("{trait} is no longer a trait.").format(trait=wording)
