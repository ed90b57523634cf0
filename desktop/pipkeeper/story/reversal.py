"""Reverses one old change in the present campaign, or refuses if later changes are in the way.

Figures that have moved since are left as they are, for Take back to adjust by their difference.
The roll on the table is left alone too.
"""

from collections.abc import Sequence
from typing import Any

from msgspec import Struct
from msgspec.structs import replace

from pipkeeper.i18n import N_, _
from pipkeeper.rules.campaign import AnyCampaign, Character
from pipkeeper.rules.refusal import Refusal
from pipkeeper.rules.ruleset import AnyRuleset

CHANGED_SINCE = N_(
    "What that entry made or changed has been changed again since, so it cannot be taken back "
    "alone. Change it directly instead."
)
# The campaign's fields whose rows come and go.
_TABLES = ("characters", "notebook", "summaries")


def reverse_change(
    rules: AnyRuleset, present: AnyCampaign, after: AnyCampaign, before: AnyCampaign
) -> AnyCampaign:
    """Return `present` without the change that turned `before` into `after`."""
    states = (present, after, before)
    restored: dict[str, Any] = {
        name: _reverse_value(rules, *_field_of(states, name))
        for name in ("name", "house_rules", "session")
    }
    restored |= {name: _reverse_rows(rules, *_field_of(states, name)) for name in _TABLES}
    table = _reverse_fields(*_field_of(states, "table"), leaving=("roll",))
    campaign = replace(present, table=table, **restored)
    # The journal still names whatever is removed here, so its id must never be used again.
    return replace(
        campaign,
        highest_deleted_character=max(
            [present.highest_deleted_character, *_removed(present.characters, campaign.characters)]
        ),
        highest_deleted_page=max(
            [present.highest_deleted_page, *_removed(present.notebook, campaign.notebook)]
        ),
    )


def _field_of(states: Sequence[Any], name: str) -> tuple[Any, Any, Any]:
    """Return one field from each of the present, after and before states."""
    present, after, before = (getattr(state, name) for state in states)
    return present, after, before


def _removed(rows: Sequence[Any], remaining: Sequence[Any]) -> set[int]:
    """Return the ids of the rows that are not among the remaining ones."""
    return {row.id for row in rows} - {row.id for row in remaining}


def _reverse_value(rules: AnyRuleset, present: Any, after: Any, before: Any) -> Any:
    """Return a value with the change reversed, field by field if it is a struct."""
    if after == before or present == before:
        return present
    if present == after:
        return before
    if not (isinstance(present, Struct) and type(present) is type(after) is type(before)):
        raise Refusal(_(CHANGED_SINCE))
    restored = {}
    for name in present.__struct_fields__:
        is_sheet = isinstance(present, Character) and name == "sheet"
        reverse = _reverse_sheet if is_sheet else _reverse_value
        restored[name] = reverse(rules, *_field_of((present, after, before), name))
    return replace(present, **restored)


def _reverse_sheet(rules: AnyRuleset, present: Any, after: Any, before: Any) -> Any:
    """Return a sheet with the change reversed. Its linked fields go back together or not at all."""
    linked = rules.linked_fields
    sheet = _reverse_fields(present, after, before, leaving=linked)
    if all(getattr(present, name) == getattr(after, name) for name in linked):
        return replace(sheet, **{name: getattr(before, name) for name in linked})
    if rules.linked_words(before) != rules.linked_words(after):
        raise Refusal(_(CHANGED_SINCE))
    return sheet


def _reverse_fields(present: Any, after: Any, before: Any, leaving: Sequence[str]) -> Any:
    """Return a sheet or the table with the change reversed, but for figures that moved since."""
    restored = {}
    for name in present.__struct_fields__:
        value, changed, original = _field_of((present, after, before), name)
        if name in leaving or changed == original:
            continue
        if value == changed:
            restored[name] = original
        elif not isinstance(value, int):
            raise Refusal(_(CHANGED_SINCE))
    return replace(present, **restored)


def _reverse_rows(rules: AnyRuleset, *states: Sequence[Any]) -> tuple[Any, ...]:
    """Return the characters, pages or summaries with the change reversed, each in its place."""
    present, after, before = ({row.id: row for row in rows} for rows in states)
    rows = {
        key: _reverse_value(rules, present.get(key), after.get(key), before.get(key))
        for key in present | before
    }
    if list(present) == list(after):
        order = list(before)
    elif before.keys() == after.keys() and list(before) != list(after):
        raise Refusal(_(CHANGED_SINCE))
    else:
        order = list(present)
        for index, key in enumerate(before):
            if key not in present:
                order.insert(index, key)
    return tuple(rows[key] for key in order if rows[key] is not None)
