"""Shows an imported file beside its sheet, with the menu that sends its words to any field."""

from collections.abc import Callable, Sequence
from functools import partial
from itertools import groupby

from PySide6.QtCore import QPoint, Qt
from PySide6.QtWidgets import QMenu, QWidget

from pipkeeper.exchange.formats import GameFormats
from pipkeeper.exchange.preview.corrections import Reading
from pipkeeper.exchange.written.targets import Shape, Target, field_names
from pipkeeper.i18n import _
from pipkeeper.ui.transfer.file_text_view import FileTextView
from pipkeeper.ui.transfer.preview_campaign import PreviewCampaign
from pipkeeper.ui.widgets.labels import label
from pipkeeper.ui.widgets.layouts import column
from pipkeeper.ui.widgets.properties import escape_ampersands, with_role


class FilePane(QWidget):
    """Shows the file of the selected character, and passes corrections to the preview."""

    def __init__(self, preview: PreviewCampaign, formats: GameFormats) -> None:
        super().__init__()
        self._preview = preview
        self._targets = formats.all_targets()
        self.text = FileTextView(field_names(self._targets, formats.labels()))
        self.text.menu_wanted.connect(self._open_menu)
        self.text.cursorPositionChanged.connect(self._follow_cursor)
        hint = _("To send words elsewhere, select them, click in the margin, or press Enter.")
        # The dialog finds a place for it.
        self.hint = label(hint, "muted", wrap=True)
        self.setLayout(column(self.text))

    def redraw(self) -> None:
        """Show the selected character's file with the cursor in their text. JSON is not shown."""
        shown = self._preview.selected
        self.setVisible(shown.text is not None)
        self.hint.setVisible(shown.text is not None)
        if shown.text:
            self.text.show_source(self._preview.reading.sources[shown.source])
            # A selection may be dragged over several characters.
            if not shown.text.start <= self.text.line_start < shown.text.end:
                self.text.go_to(shown.text.start + 1)

    def _follow_cursor(self) -> None:
        """Show the sheet of the character in whose text the cursor is."""
        self._preview.select_at(self._preview.selected.source, self.text.line_start)

    def _open_menu(self, point: QPoint) -> None:
        """Offer every field for the chosen words, and a split or a join at their line."""
        reading, source = self._preview.reading, self._preview.selected.source
        start, end = self.text.chosen_range
        line = self.text.line_start
        groups: list[list[tuple[str, Callable[[], Reading]]]] = [
            [(one.label, partial(reading.send, source, start, end, one)) for one in group]
            for _kind, group in groupby(self._targets, _kind_of)
        ]
        character = reading.text_at(source, line)
        if character.document.text[character.start : line].strip():
            groups.append(
                [(_("Begin another character here"), partial(reading.split, source, line))]
            )
        elif character.start:
            groups.append([(_("Join to the character above"), partial(reading.join, source, line))])
        menu = with_role(QMenu(self), "compact")
        menu.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
        names = iter(with_mnemonics([name for group in groups for name, _correct in group]))
        for group in groups:
            menu.addSeparator()
            for _name, correct in group:
                menu.addAction(next(names), partial(self._preview.correct, correct, source, line))
        menu.popup(point)


def _kind_of(target: Target) -> tuple[bool, bool]:
    """Return what the fields in one part of the menu have in common."""
    return target.shape is Shape.NUMBER and not target.owners, target.shape is Shape.ASIDE


def with_mnemonics(names: Sequence[str]) -> list[str]:
    """Return a menu's texts, each with a key of its own: if possible, a word's first letter."""
    keys: dict[int, int] = {}
    taken: set[str] = set()
    for rank in range(3):
        for index, name in enumerate(names):
            for place, letter in enumerate(name):
                fits = (place == 0, name[place - 1] == " ", True)[rank]
                is_free = letter.isascii() and letter.isalpha() and letter.lower() not in taken
                if fits and is_free and index not in keys:
                    keys[index] = place
                    taken.add(letter.lower())
    digits = iter("1234567890")
    return [
        "&".join(map(escape_ampersands, (name[: keys[index]], name[keys[index] :])))
        if index in keys
        else f"{escape_ampersands(name)} (&{next(digits, ' ')})"
        for index, name in enumerate(names)
    ]
