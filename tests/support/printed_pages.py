"""Builds empty, ordinary and overfull campaigns, and every kind of printed page for them."""

from msgspec.structs import asdict
from PySide6.QtCore import Qt
from PySide6.QtGui import QImage, QPainter

from pipkeeper.games import GAMES, RULESETS
from pipkeeper.pages.chronicle import chronicle_chapter
from pipkeeper.pages.sheets import gm_chapter, notebook_chapter, sheet_chapter
from pipkeeper.rules import party
from pipkeeper.rules.action import Action, LineContent
from pipkeeper.store.campaign_file import CampaignFile, create_campaign
from pipkeeper.store.snapshot import Snapshot
from support.campaign_files import create_sample
from support.random_play import random_action

AWKWARD = "<b>Zoë</b> &amp; *Ψυχή* %s Жанна"


def numbered_words(mark, count):
    """Return this many distinct words, such as "note0x note1x", to look for on a page."""
    return " ".join(f"{mark}{index}x" for index in range(count))


def open_filled_campaign(folder, game, fill, chance):
    """Create and open a campaign that is "empty", "ordinary" or "overfull"."""
    path, rules = folder / f"{game}-{fill}.pipkeeper", RULESETS[game]
    if fill == "empty":
        new = party.create(rules.new_campaign("New"), rules).campaign
        create_campaign(path, Snapshot(rules, new))
        return CampaignFile(path, RULESETS)
    create_sample(path, rules)
    file = CampaignFile(path, RULESETS)
    start = file.campaign
    for _ in range(14 if fill == "ordinary" else 90):
        file.commit(random_action(chance, file.campaign, rules, shared=0))
    if fill == "overfull":
        sheet = start.characters[0].sheet
        texts = {
            key: f"{old} {numbered_words(key[:3], 260)}"
            for key, old in asdict(sheet).items()
            if isinstance(old, str)
        }
        start = start.with_sheet(1, **texts).with_character(
            1, name=f"{AWKWARD} " * 3, notes=numbered_words("note", 900) + "w" * 300
        )
    file.commit(Action(start, LineContent("edit", "Reset.")))
    return file


def chapters_by_kind(file):
    """Return one printable chapter of each kind for a campaign, by kind."""
    pages, snapshot = GAMES[file.rules.key].pages(), file.snapshot()
    return {
        "sheet": sheet_chapter(snapshot, pages, file.campaign.characters[0]),
        "blank": sheet_chapter(snapshot, pages, None),
        "gm": gm_chapter(snapshot, pages),
        "chronicle": chronicle_chapter(snapshot),
        "notebook": notebook_chapter(snapshot),
    }


def inked_rows(book, page_index):
    """Paint one page in grey, and return its rows of pixels."""
    image = QImage(book.size.toSize(), QImage.Format.Format_Grayscale8)
    image.fill(Qt.GlobalColor.white)
    with QPainter(image) as painter:
        book.paint_page(painter, page_index)
    return [bytes(image.constScanLine(y))[: image.width()] for y in range(image.height())]
