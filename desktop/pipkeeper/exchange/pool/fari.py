"""Imports characters for The Pool from the Fari app's JSON: one character, or a whole backup."""

import re
from collections.abc import Iterator

from pipkeeper.exchange.decoding import Unreadable, check_character_count, json_children
from pipkeeper.exchange.documents.html import from_html
from pipkeeper.exchange.documents.plain_text import from_plain
from pipkeeper.exchange.formats import ExternalFormat
from pipkeeper.exchange.imported_character import (
    ImportedCharacter,
    build_imported_character,
    quote_list,
)
from pipkeeper.exchange.json_fields import JsonFields, has_markup, json_as_text, whole_number
from pipkeeper.exchange.pool.imported_sheet import build_sheet, given_bonus_keys
from pipkeeper.exchange.pool.pool_line import field_named
from pipkeeper.exchange.pool.trait_list import TraitListItem, add_list_items, parse_list_items
from pipkeeper.exchange.pool.underlines import find_traits
from pipkeeper.exchange.written.lines import normalise
from pipkeeper.exchange.written.vocabulary import STORY, part_named
from pipkeeper.i18n import _, pgettext
from pipkeeper.rules.pool.sheet import MOST_DICE, HouseRules
from pipkeeper.rules.prose import one_line

_UNUSED_SLOT = re.compile(r"trait ?#?\d*", re.IGNORECASE)
_MOST_NUMBERS = 3


def _find_blocks(value: object) -> Iterator[JsonFields]:
    """Yield every block (one field of a Fari sheet) that is nested anywhere in a JSON value."""
    if isinstance(value, dict) and isinstance(JsonFields(value).values.get("type"), str):
        yield JsonFields(value)
    else:
        for child in json_children(value):
            yield from _find_blocks(child)


def _block_label(block: JsonFields) -> str:
    """Return the label of a Fari block, as plain text on one line."""
    return one_line(block.prose("label"))


def _block_dice(block: JsonFields) -> list[str]:
    """Return the dice that a Fari block rolls, such as "1d6"."""
    return [json_as_text(die).lower() for die in block.inner("meta").items("commands")]


class _FariSheet:
    """Finds the story, the pool and the traits among the blocks of one Fari character."""

    def __init__(self, document: JsonFields) -> None:
        self.name = document.prose("name")
        self.blocks = list(_find_blocks(document.take("pages")))
        texts = self._blocks_of_type("text")
        self.numbers = self._blocks_of_type("numeric")
        self.traits = self._blocks_of_type("dicepool")
        stories = [block for block in texts if part_named(normalise(_block_label(block))) == STORY]
        pools = [
            block for block in self.numbers if field_named(normalise(_block_label(block))) == "pool"
        ]
        self.story = max(
            stories or texts, key=lambda block: len(block.text("value")), default=JsonFields(None)
        )
        self.pool = next(iter(pools or self.numbers), JsonFields(None))
        story = normalise(self.story.prose("value"))
        labels = [normalise(_block_label(block)) for block in self.traits]
        self._signs = (
            bool(pools),
            any("story" in _block_label(block).lower().split() for block in stories),
            any(
                _UNUSED_SLOT.fullmatch(label) or (" " in label and label in story)
                for label in labels
            ),
            "pool" in document.text("template").lower(),
        )
        self.has_a_pool_label = bool(pools)

    def _blocks_of_type(self, block_type: str) -> list[JsonFields]:
        return [block for block in self.blocks if block.text("type").lower() == block_type]

    @property
    def is_for_the_pool(self) -> bool:
        """Return whether the sheet is for The Pool, by two signs for it and none against.

        One sign is too few, because many games have a story, or six-sided dice.
        """
        labels = [_block_label(block) for block in self.traits]
        against = (
            len(self.numbers) > _MOST_NUMBERS,
            any(
                re.search("d(?!6)[0-9f]", die)
                for block in self.traits
                for die in _block_dice(block)
            ),
            labels and all(re.fullmatch(r"(?i)\d*d\d*|roll|dice", label) for label in labels),
        )
        return sum(self._signs) >= 2 and not any(against)


def _read_fari(document: JsonFields, house_rules: HouseRules) -> list[ImportedCharacter]:
    """Return the characters for The Pool in a Fari export, with a remark on any others."""
    kind = document.text("faritype").lower()
    if kind not in ("character", "full"):
        raise Unreadable(_("It is from Fari, but is not a character."))
    if kind == "full":
        sheets = [_FariSheet(JsonFields(character)) for character in document.items("characters")]
    else:
        sheets = [_FariSheet(document)]
    wanted = [sheet for sheet in sheets if sheet.is_for_the_pool]
    if not wanted:
        raise Unreadable(
            _("It is a backup from Fari, but has no character for The Pool.")
            if kind == "full"
            else _("It is a Fari character, but not for The Pool.")
        )
    check_character_count(len(wanted))
    first, *rest = (_import_sheet(sheet, house_rules) for sheet in wanted)
    other_names = (
        sheet.name or pgettext("character", "Unnamed")
        for sheet in sheets
        if not sheet.is_for_the_pool
    )
    if others := quote_list(other_names):
        first = first._replace(
            remarks=(
                *first.remarks,
                _("Not for The Pool, so left out: {names}.").format(names=others),
            )
        )
    return [first, *rest]


def _import_sheet(sheet: _FariSheet, house_rules: HouseRules) -> ImportedCharacter:
    """Build an imported character for The Pool from one Fari sheet."""
    remarks: list[str] = []
    written = sheet.story.text("value")
    parsed_story = find_traits(
        from_html(written, "\n") if has_markup(written) else from_plain(written)
    )
    items = []
    for block in sheet.traits:
        if not _UNUSED_SLOT.fullmatch(_block_label(block)):
            dice = len(_block_dice(block))
            items += [
                TraitListItem(item.wording, dice or item.bonus or 0)
                for item in parse_list_items(_block_label(block))
            ]
        elif len(_block_dice(block)) > 1:
            remarks.append(
                _("“{label}” has dice but no words of its own, and was left out.").format(
                    label=_block_label(block)
                )
            )
    parsed_story = add_list_items(parsed_story, items, remarks)

    pool_text = sheet.pool.prose("value")
    pool = whole_number(pool_text, _("The pool"), MOST_DICE) if pool_text else None
    if pool_text and not sheet.has_a_pool_label:
        remarks.append(
            _("“{label}: {number}” was taken to be the pool.").format(
                label=_block_label(sheet.pool), number=pool_text
            )
        )
    pool_sheet, objection = build_sheet(sheet.name, parsed_story, pool, house_rules)
    placed = {sheet.story, sheet.pool, *sheet.traits}
    others = [block for block in sheet.blocks if block not in placed]
    if quoted := quote_list(_block_label(block) for block in others if _block_dice(block)):
        remarks.append(
            _("Not a dice pool in Fari, so its dice give no bonus: {labels}.").format(labels=quoted)
        )
    unplaced = [
        (_block_label(block), block.prose("value"))
        for block in others
        if isinstance(block.values.get("value"), str | int)
    ]
    given = given_bonus_keys(parsed_story) | ({"pool"} if pool_text else set())
    return build_imported_character(sheet.name, pool_sheet, given, unplaced, *remarks)._replace(
        objection=objection
    )


FARI = ExternalFormat(lambda document: "faritype" in document, _read_fari)
