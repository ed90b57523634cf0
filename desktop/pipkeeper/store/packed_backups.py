"""Writes and reads a packed backup: a zip of the campaign's database, without its pictures."""

import zlib
from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from pathlib import Path
from typing import Annotated
from zipfile import ZIP_DEFLATED, BadZipFile, ZipFile

import msgspec
from sqlite_utils import Database

from pipkeeper.i18n import N_, _
from pipkeeper.rules.ruleset import AnyRuleset
from pipkeeper.store import database as sqlite
from pipkeeper.store import migrations, rows
from pipkeeper.store.errors import Damaged, FileProblem, reporting_file_problems
from pipkeeper.store.header import FORMAT_VERSION, PACKED_DATABASE, PACKED_PICTURE_LIST
from pipkeeper.store.journal import Journal
from pipkeeper.store.layout import layout_of
from pipkeeper.store.shared_pictures import SharedPictures
from pipkeeper.store.snapshot import Snapshot

# Translators: the folder is called "pictures" in every language.
_READ_ME = N_(
    "This is a backup of a Pipkeeper campaign, and it is not whole by itself.\n"
    'Its pictures are in the folder called "pictures" beside it, which it shares with other '
    "backups.\n\n"
    "To get the campaign back, choose File > Restore a backup in Pipkeeper.\n"
    "To keep the backups somewhere else, copy the whole folder that this file is in.\n"
    "To make one file that holds everything, open the campaign and choose File > Save a copy.\n"
)
_PictureName = Annotated[str, msgspec.Meta(pattern="^[0-9a-f]+$")]


def share_pictures(copy: Path, shared: SharedPictures) -> dict[str, str]:
    """Put a campaign's pictures with the shared ones, and return each one's name there by key."""
    with reporting_file_problems(copy), sqlite.connect(copy) as database:
        return {
            row["id"]: shared.keep(row["image"])
            for row in database.table("portraits").rows
            if _is_text(row["id"]) and type(row["image"]) is bytes
        }


def pack(copy: Path, pictures: Mapping[str, str], target: Path) -> None:
    """Write a packed backup from a temporary copy of a campaign, which is of no use afterwards."""
    with sqlite.connect_temporary(copy) as database:
        # Otherwise SQLite would hold every dropped picture in memory, and write zeros over it.
        for pragma in ("journal_mode = OFF", "secure_delete = OFF", "temp_store = MEMORY"):
            database.execute(f"PRAGMA {pragma}")
        # Every release refuses a file that lacks this table, so it cannot pass for a whole one.
        database.table("portraits").drop()
        database.vacuum()
    with ZipFile(target, "w", ZIP_DEFLATED, strict_timestamps=False) as archive:
        archive.writestr("READ ME.txt", _(_READ_ME))
        archive.writestr(PACKED_PICTURE_LIST, msgspec.json.encode(pictures))
        archive.write(copy, PACKED_DATABASE)


def pictures_listed_in(path: Path) -> dict[str, str]:
    """Return the name of each shared picture that a packed backup needs, by its key."""
    with reporting_file_problems(path):
        return msgspec.json.decode(_unzip(path, PACKED_PICTURE_LIST), type=dict[str, _PictureName])


class PackedBackup:
    """Holds an unpacked backup. It is in memory, so that it can be read when the disk is full."""

    def __init__(self, path: Path, database: Database, rulesets: Mapping[str, AnyRuleset]) -> None:
        """Check the database, and bring it up to the present format."""
        self._path, self._database = path, database
        self._pictures = pictures_listed_in(path)
        sqlite.check_pages(database, path)
        (version,) = database.execute("PRAGMA user_version").fetchone()
        if version > FORMAT_VERSION or (game := rows.game_of(database)) not in rulesets:
            raise FileProblem(path, _("It was made by a newer Pipkeeper."))
        self._rules = rulesets[game]
        layout = layout_of(self._rules)
        with database.atomic():
            database.table("portraits").create({"id": str, "image": bytes}, pk="id")
            if migrations.is_older(database, layout):
                migrations.upgrade(database, layout)
        migrations.check_tables(database, layout)
        self.campaign = rows.load(database, self._rules)
        self.journal = Journal(database, path)

    def snapshot(self) -> Snapshot:
        """Return the campaign, with each of its shared pictures that is still whole."""
        shared = SharedPictures(self._path.parent)
        found = {key: shared.read(name) for key, name in self._pictures.items()}
        whole = {key: image for key, image in found.items() if image is not None}
        return Snapshot(self._rules, self.campaign, whole, self.journal.lines)

    def drafts(self) -> dict[str, str]:
        """Return the stored drafts, as JSON by name."""
        return {
            row["id"]: row["value"]
            for row in self._database.table("drafts").rows
            if _is_text(row["id"]) and _is_text(row["value"])
        }


@contextmanager
def unpack(path: Path, rulesets: Mapping[str, AnyRuleset]) -> Iterator[PackedBackup]:
    """Open a packed backup, or raise FileProblem if it fails any check."""
    with (
        reporting_file_problems(path),
        sqlite.from_bytes(_unzip(path, PACKED_DATABASE)) as database,
    ):
        yield PackedBackup(path, database, rulesets)


def _unzip(path: Path, member: str) -> bytes:
    """Return one file of a zip, once its checksum has been found right."""
    try:
        with ZipFile(path) as archive:
            content = archive.read(member)
    # Damage may also read as a missing member, a password or an unknown method of packing.
    except (BadZipFile, zlib.error, EOFError, KeyError, RuntimeError, ValueError) as error:
        raise Damaged(_("It cannot be unpacked.")) from error
    if not content:
        raise Damaged(_("The file “{name}” in it is empty.").format(name=member))
    return content


def _is_text(cell: object) -> bool:
    """Return whether a cell is valid text. Bytes that are not UTF-8 read as lone surrogates."""
    return isinstance(cell, str) and cell.encode(errors="replace").decode() == cell
