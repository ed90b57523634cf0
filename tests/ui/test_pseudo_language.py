"""Tours the app in a pseudo-language, and finds no untranslated or clipped words at 1280×720."""

import ast
import pkgutil
import re
import sys
import traceback
from importlib import import_module
from pathlib import Path

import pytest
from PySide6.QtCore import QRectF
from PySide6.QtGui import QPainter
from PySide6.QtWidgets import QApplication, QComboBox, QDialog, QLineEdit, QWidget

import pipkeeper.play
import pipkeeper.ui
from pipkeeper.exchange import samples
from pipkeeper.pages.blocks import columns
from pipkeeper.pages.book import Book, Chapter
from pipkeeper.pages.text import app_text
from pipkeeper.play.stage import Stage
from pipkeeper.store.snapshot import Snapshot
from pipkeeper.ui.widgets.buttons import Button
from pipkeeper.ui.widgets.dialogs import Dialog
from pipkeeper.ui.widgets.labels import ElidedLabel, label
from pipkeeper.ui.widgets.paragraph import Paragraph
from support.made_up_language import speaking
from support.proofreader import Proofreader
from support.pseudo_language import (
    PseudoLanguage,
    QtPseudoLanguage,
    in_english,
    pseudo_translation,
    with_accented_texts,
)
from support.pseudo_tours import TOURS
from support.tourist import Tourist, name_of


@pytest.fixture
def proofreader(qapp, monkeypatch, tmp_path):
    """Put the app and its samples into the pseudo-language, and yield a `Proofreader`."""
    load_sample = samples._snapshot_of

    def accented_sample(folder, rules):
        sample = load_sample(folder, rules)
        return Snapshot(rules, with_accented_texts(sample.campaign), sample.portraits)

    monkeypatch.setattr(samples, "_snapshot_of", accented_sample)
    reader = Proofreader(monkeypatch)
    reader.foreign.append(re.escape(str(tmp_path)) + r"\S*")
    translator = QtPseudoLanguage()
    QApplication.installTranslator(translator)
    with speaking(PseudoLanguage()):
        yield reader
    QApplication.removeTranslator(translator)


@pytest.fixture
def tourist(proofreader, qtbot, home, monkeypatch):
    """Yield a `Tourist`, for whom each dialog notes the function that made it."""
    make = Dialog.__init__

    def make_and_note(dialog, *arguments):
        make(dialog, *arguments)
        frames = (frame for frame, _line in traceback.walk_stack(sys._getframe(1)))
        names = (frame.f_code.co_name for frame in frames)
        dialog.maker = next(name for name in names if name != "__init__")

    monkeypatch.setattr(Dialog, "__init__", make_and_note)
    someone = Tourist(qtbot, home, proofreader)
    yield someone
    someone.leave()


@pytest.mark.parametrize("tour", TOURS, ids=lambda tour: tour.name)
def test_no_word_is_untranslated_or_clipped(tourist, proofreader, tour):
    tour.walk(tourist)
    assert not proofreader.faults, "\n".join(sorted(proofreader.faults))
    assert set(tour.sights) - tourist.seen == set()


def subclasses(base, package):
    """Return the package's kinds of `base`."""
    for module in pkgutil.walk_packages(package.__path__, f"{package.__name__}."):
        import_module(module.name)
    found = [base]
    for kind in found:
        found += [sub for sub in kind.__subclasses__() if sub.__module__.startswith("pipkeeper.")]
    return found[1:]


def functions_that_make(kinds):
    """Yield the name of each function of the window that makes one of these classes."""
    names = {kind.__name__ for kind in kinds}
    for path in Path(pipkeeper.ui.__file__).parent.rglob("*.py"):
        for function in ast.walk(ast.parse(path.read_text("utf-8"))):
            if isinstance(function, ast.FunctionDef):
                calls = (node for node in ast.walk(function) if isinstance(node, ast.Call))
                if any(getattr(call.func, "id", "") in names for call in calls):
                    yield function.name


def test_every_dialog_and_every_stage_is_on_a_tour():
    dialogs, stages = subclasses(QDialog, pipkeeper.ui), subclasses(Stage, pipkeeper.play)
    sights = {name_of(kind) for kind in dialogs + stages if not kind.__subclasses__()}
    # A dialog with no class of its own is known by the function that makes it.
    sights |= set(functions_that_make(kind for kind in dialogs if kind.__subclasses__()))
    assert {"PrintDialog", "pool.GiftStep", "show_message_box"} <= sights
    assert sights - {sight for tour in TOURS for sight in tour.sights} == set()


def test_the_pseudo_language_is_forty_percent_longer_and_keeps_its_slots():
    assert len(pseudo_translation("Begin the next scene")) == 28
    assert pseudo_translation("&Roll {count} dice") == "&Ŕóḷḷēē {count} ḍíçéēē"
    assert in_english(pseudo_translation("Roll the dice").upper()) == "ROLL THE DICE"
    assert PseudoLanguage().gettext("No source has this.") == "No source has this."


def test_a_dialog_grows_to_hold_a_long_heading_and_an_error(tourist, proofreader):
    dialog = Dialog(tourist.window, pseudo_translation("A new campaign of Houses of the Blooded"))
    dialog.lay_out(QLineEdit())
    dialog.open()
    tourist.look()
    dialog.show_error(pseudo_translation("That file cannot be written. " * 8))
    tourist.look()
    assert not proofreader.faults


LONG = pseudo_translation("Far too many words")


class Painted(QWidget):
    def __init__(self, paint):
        super().__init__()
        self._paint = paint

    def paintEvent(self, event):
        with QPainter(self) as painter:
            self._paint(painter, QRectF(self.rect()))


def with_text(widget, setter, text):
    getattr(widget, setter)(text)
    return widget


def pushed_aside(widget):
    holder = QWidget()
    widget.setParent(holder)
    widget.move(30, 0)
    return holder


@pytest.mark.parametrize(
    ("make", "fault"),
    [
        (lambda: label("Roll"), "Untranslated"),
        (lambda: with_text(label(), "setToolTip", "Roll"), "Untranslated"),
        (lambda: Painted(lambda painter, box: painter.drawText(box, "Roll")), "Untranslated"),
        (lambda: label(LONG), "Clipped"),
        (lambda: label(LONG, wrap=True), "Clipped"),
        (lambda: Button(LONG), "Clipped"),
        (lambda: QLineEdit(placeholderText=LONG), "Clipped"),
        (lambda: with_text(QComboBox(), "addItem", LONG), "Clipped"),
        (lambda: pushed_aside(label(LONG)), "Partly outside"),
        (lambda: with_text(ElidedLabel(), "setText", LONG), "Cut short"),
        (lambda: Painted(lambda painter, box: painter.drawText(box, 0, LONG)), "Painted beyond"),
        (
            lambda: Painted(
                lambda painter, _box: Paragraph(LONG, painter.font(), 0, 0, 20).paint(painter)
            ),
            "Broken across lines",
        ),
    ],
)
def test_each_kind_of_fault_is_found(proofreader, qtbot, make, fault):
    widget = make()
    qtbot.addWidget(widget)
    widget.setFixedSize(60, 24)
    widget.show()
    proofreader.read_window(widget)
    (found,) = {found[: len(fault)] for found in proofreader.faults}
    assert found == fault


def test_faults_are_found_on_paper(proofreader):
    narrow = columns(app_text(LONG), app_text("Roll"), widths=(20, 1))
    proofreader.read_book(Book("", [Chapter("", narrow)], "a4"))
    assert {fault.split()[0] for fault in proofreader.faults} == {"Broken", "Untranslated"}
