"""Loads a campaign from its SQLite rows, and writes the rows that an action changed."""

import sqlite3
from collections.abc import Iterator, Mapping
from contextlib import contextmanager

import msgspec
from sqlite_utils import Database

from pipkeeper.i18n import _
from pipkeeper.rules.campaign import AnyCampaign
from pipkeeper.rules.prose import join_sentences
from pipkeeper.rules.refusal import Refusal
from pipkeeper.rules.ruleset import AnyRuleset
from pipkeeper.rules.validation import validate_campaign
from pipkeeper.store.errors import Damaged
from pipkeeper.store.layout import CAMPAIGN, Row, layout_of

_UNSTORABLE = (
    Damaged,
    msgspec.MsgspecError,
    sqlite3.IntegrityError,
    TypeError,
    UnicodeError,
    OverflowError,
)


def game_of(database: Database) -> str:
    """Return the key of the game that a campaign file is for."""
    for row in list(database.table(CAMPAIGN).rows_where(select="game")):
        return str(row["game"])
    raise Damaged(_("The campaign's own row is missing."))


def load(database: Database, rules: AnyRuleset) -> AnyCampaign:
    """Read the campaign from its rows, and raise Damaged if it is not sound."""
    layout = layout_of(rules)
    rows = {
        (name, cells["id"]): table.from_cells(cells)
        for name, table in layout.tables.items()
        for cells in list(database.table(name).rows)
    }
    campaign = layout.assemble(None, rows)
    try:
        validate_campaign(campaign, rules)
    except Refusal as refusal:
        cause = join_sentences(_("What it holds cannot be shown."), str(refusal))
        raise Damaged(cause) from refusal
    return campaign


def store(
    database: Database, rules: AnyRuleset, before: AnyCampaign | None, after: AnyCampaign
) -> None:
    """Write the rows that differ, and raise Damaged unless `load` would now give `after`.

    `before` passed the same test, so only what was written needs to be read back.
    """
    layout = layout_of(rules)
    stored: dict[tuple[str, int], Row | None] = {}
    for declared, key, _old_values, values in layout.differences(before, after):
        table = database.table(declared.name)
        if values is None:
            table.delete(key)
            stored[declared.name, key] = None
        else:
            table.insert(declared.to_cells(values), replace=True)
            stored[declared.name, key] = declared.from_cells(table.get(key))
    if layout.assemble(before, stored) != after:
        raise Damaged(_("It would not be read back as it is."))
    try:
        written = [
            character for character in after.characters if ("characters", character.id) in stored
        ]
        validate_campaign(after, rules, written)
    except Refusal as refusal:
        raise Damaged(str(refusal)) from refusal


@contextmanager
def refusing_unstorable(sentence: str) -> Iterator[None]:
    """Turn a state that cannot be stored into a refusal: this sentence, and then the cause."""
    try:
        yield
    except _UNSTORABLE as error:
        cause = str(error) if isinstance(error, Damaged) else f"({error})"
        raise Refusal(join_sentences(sentence, cause, _("Nothing has been changed."))) from error


def add_portraits(database: Database, portraits: Mapping[str, bytes]) -> None:
    rows = ({"id": key, "image": image} for key, image in portraits.items())
    database.table("portraits").insert_all(rows, ignore=True, batch_size=1)


def write_drafts(database: Database, drafts: Mapping[str, str | None]) -> None:
    """Store drafts by name. A value of None removes that draft."""
    table = database.table("drafts")
    for key, value in drafts.items():
        if value is None:
            table.delete_where("id = ?", [key])
        else:
            table.insert({"id": key, "value": value}, replace=True)
