"""A Pool sheet that comes back from home: its words and traits are typed in, and paid for."""

from itertools import count

from msgspec.structs import replace

from pipkeeper.exchange.arrival import Arrival
from pipkeeper.exchange.pool.arriving import remarks_on_length
from pipkeeper.exchange.revision import Revision, quote
from pipkeeper.exchange.written.passage import some_quoted
from pipkeeper.rules.pool import traits
from pipkeeper.rules.pool.matching import same_traits
from pipkeeper.rules.pool.ruleset import RULES
from pipkeeper.rules.pool.sheet import Sheet, Trait
from pipkeeper.rules.pool.state import in_play
from pipkeeper.rules.pool.words import count_new_words, new_words
from pipkeeper.rules.prose import counted, dice
from pipkeeper.rules.refusal import why_not


def revise(revision: Revision, arrival: Arrival) -> None:
    before, who, written = revision.before, revision.who, arrival.character.sheet
    revision.typed |= {"open", *(f"bonus:{trait.id}" for trait in before.sheet.traits)}
    if not written.description.strip() and not written.traits:
        return
    out, told = why_not(in_play, revision.campaign, who), len(revision.changes)
    # As a correction, even the dead may be written about.
    revision.campaign = revision.campaign.with_character(who, retired=False)
    revision.campaign = revision.campaign.with_sheet(who, dead=False)

    same = same_traits(before.sheet, written)
    new_ids = count(before.sheet.next_trait_id())
    ids = {own.id: same[own.id].id if own.id in same else next(new_ids) for own in written.traits}
    revision.typed |= {f"bonus:{own}" for own in ids.values()}
    _tell_words(revision, before.sheet.description.strip(), written.description.strip())
    _tell_traits(revision, written, same)
    if len(revision.changes) > told or len(same) < len(ids):
        _write(revision, written, ids)
    priced = [
        own
        for own in written.traits
        if own.bonus or own.id not in same or arrival.gives(f"bonus:{own.id}")
    ]
    # Refunds come first, so that the order of the words cannot decide what is affordable.
    for own in sorted(priced, key=lambda own: own.id not in same or own.bonus > same[own.id].bonus):
        _set_bonus(revision, ids[own.id], own.bonus, is_new=own.id not in same)

    if (pool := revision.character.sheet.pool) != before.sheet.pool:
        revision.changes.append(f"The pool goes from {before.sheet.pool} to {pool}.")
    revision.campaign = revision.campaign.with_character(who, retired=before.retired)
    revision.campaign = revision.campaign.with_sheet(who, dead=before.sheet.dead)
    revision.refusals += [out] if out and len(revision.changes) > told else []
    revision.remarks += remarks_on_length(revision.character, revision.campaign.house_rules)


def _write(revision: Revision, written: Sheet, ids: dict[int, int]) -> None:
    """A trait that moves between the story and the list is still the same trait."""
    wanted = {ids[own.id]: own for own in written.traits}
    for trait in revision.character.sheet.listed:
        if trait.id not in wanted:
            revision.do(traits.remove_listed, trait.id)
    held = {trait.id: trait for trait in revision.character.sheet.traits}
    listed = [
        replace(held.get(key, Trait(key, 0, 0)), start=0, end=0, wording=own.wording)
        for key, own in wanted.items()
        if own.is_listed
    ]
    in_list = {trait.id for trait in listed}
    others = [replace(own, wording="") for key, own in held.items() if key not in in_list]
    revision.campaign = revision.campaign.with_sheet(revision.who, traits=(*others, *listed))
    underlines = [replace(own, id=ids[own.id]) for own in written.underlined]
    revision.do(traits.write, written.description, underlines)


def _set_bonus(revision: Revision, trait_id: int, to: int, is_new: bool) -> None:
    sheet = revision.character.sheet
    trait = sheet.trait(trait_id)
    wording = quote(sheet.wording(trait))
    step = f"{wording} {'is a new trait at' if is_new else f'goes from +{trait.bonus} to'} +{to}"
    if trait.bonus == to:
        revision.changes += [f"{step}."] if is_new else []
    elif refusal := revision.why_not(traits.set_bonus, trait_id, to):
        revision.refusals.append(f"{wording} cannot be given that bonus. {refusal}")
        values = {f"bonus:{trait_id}": to}
        revision.campaign = RULES.with_figures(revision.campaign, revision.who, values)
        revision.changes.append(f"{step} by correction, and no dice are paid.")
    else:
        cost = sheet.pool - revision.character.sheet.pool
        price = f"costs {dice(cost)}" if cost >= 0 else f"gives back {dice(-cost)}"
        revision.changes.append(f"{step}, which {price}.")


def _tell_words(revision: Revision, old: str, new: str) -> None:
    told = len(revision.changes)
    revision.mind_the_end(old, new)
    for text, other, noun in ((new, old, "new word"), (old, new, "word")):
        if number := count_new_words(text, other):
            quoted = some_quoted((text[a:b] for a, b in new_words(text, other)), longest=120)
            verb = "" if text is new else " is cut" if number == 1 else " are cut"
            revision.changes.append(f"{counted(number, noun)}{verb}: {quoted}.")
    if old != new and len(revision.changes) == told:
        revision.changes.append("The story's punctuation, capitals or spacing have changed.")


def _tell_traits(revision: Revision, written: Sheet, same: dict[int, Trait]) -> None:
    sheet: Sheet = revision.before.sheet
    for own in (own for own in written.traits if own.id in same):
        wording, old = written.wording(own), same[own.id]
        if sheet.wording(old) != wording:
            revision.changes.append(f"{quote(sheet.wording(old))} is reworded as {quote(wording)}.")
        elif old.is_listed != own.is_listed:
            place = "list" if own.is_listed else "story"
            revision.changes.append(f"{quote(wording)} moves into the {place}.")
    kept = {trait.id for trait in same.values()}
    lost = [trait for trait in sheet.traits if trait.id not in kept]
    for trait in lost:
        cost = f", and the dice for its +{trait.fixed} do not come back" if trait.fixed else ""
        revision.changes.append(f"{quote(sheet.wording(trait))} is no longer a trait{cost}.")
    if not written.traits and len(lost) > 1 and any(trait.fixed for trait in lost):
        revision.refusals.append(
            "The file has no traits at all, so every bonus would be lost. Saving a document as "
            "plain text drops its underlines."
        )
