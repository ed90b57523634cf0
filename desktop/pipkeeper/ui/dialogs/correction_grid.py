"""A row of figures for each character, in the order of the printed sheet, and one for the table."""

from collections.abc import Callable, Sequence

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QGridLayout, QWidget

from pipkeeper.play.offers import MOST_LISTED
from pipkeeper.rules.ruleset import Setting, Value
from pipkeeper.ui import theme
from pipkeeper.ui.widgets.basics import (
    ShortLabel,
    boxed,
    column,
    label,
    named,
    restyle,
    row,
    rule_line,
    tip,
)
from pipkeeper.ui.widgets.flow import Flow
from pipkeeper.ui.widgets.pickers import Number, Switch

_CENTRE = Qt.AlignmentFlag.AlignHCenter
_TOP = Qt.AlignmentFlag.AlignTop
_FIELD_HEIGHT = 28


class Cell(QWidget):
    """One figure. Once it is changed, what it was stands under it."""

    def __init__(self, owner: str, setting: Setting, changed: Callable[[], object]) -> None:
        super().__init__()
        self.setting = setting
        self.control: Number | Switch
        if isinstance(setting.value, bool):
            self.control = Switch("")
            self.control.setChecked(setting.value)
            self.control.toggled.connect(self._show_change)
        else:
            self.control = self._number(int(setting.value))
            self.control.valueChanged.connect(self._show_change)
        named(self.control, f"{owner}: {setting.label}")
        tip(self.control, f"{setting.label}. {setting.hint}".strip())
        self.control.setFixedHeight(theme.scaled(_FIELD_HEIGHT))
        self._changed = changed
        self._was = label(role="was")
        self._was.setAlignment(_CENTRE)
        self._was.setMinimumWidth(theme.scaled(44))
        parts = column(self.control, self._was, gap=0)
        parts.setAlignment(self.control, _CENTRE)
        self.setLayout(parts)

    def value(self) -> Value:
        if isinstance(self.control, Switch):
            return self.control.isChecked()
        self.control.interpretText()
        return self.control.value()

    def _number(self, value: int) -> Number:
        number = Number()
        number.replaces = False
        number.setRange(min(self.setting.low, value), max(self.setting.high, value))
        number.setValue(value)
        number.setFixedWidth(theme.scaled(8) * max(len(str(value)) + 1, 4) + 14)
        return number

    def _show_change(self, value: Value) -> None:
        was = self.setting.worded(self.setting.value) if value != self.setting.value else ""
        self._was.setText(was and f"was {was}")
        restyle(self.control, "tone", was and "changed")
        self._changed()


class Grid(QWidget):
    """Numbers that everyone has are columns. Then come a sheet's own, and then the switches."""

    def __init__(
        self,
        rows: Sequence[tuple[int | None, str, str, Sequence[Setting]]],
        changed: Callable[[], object],
    ) -> None:
        """Each row is whose it is, their name, a word about them, and their figures."""
        super().__init__()
        self.cells: dict[int | None, dict[str, Cell]] = {}
        self._rare: list[QWidget] = []
        self._grid = grid = QGridLayout(self)
        grid.setContentsMargins(0, 0, 4, 0)
        grid.setHorizontalSpacing(theme.scaled(6) + 10)
        grid.setVerticalSpacing(0)
        shared = {s.key: s for *_, figures in rows for s in figures if s.column}
        numbers = [s for s in shared.values() if not isinstance(s.value, bool)]
        switches = [s for s in shared.values() if isinstance(s.value, bool)]
        # By column, after the names. None is the place for a sheet's own figures.
        self._columns = [*numbers, None, *switches]
        grid.setColumnStretch(len(numbers) + 1, 1)
        for place, setting in enumerate(self._columns, 1):
            if setting:
                head = label(setting.column, "muted")
                head.setAlignment(_CENTRE | Qt.AlignmentFlag.AlignBottom)
                self._add(head, setting, 0, place)
        for who, name, remark, figures in rows:
            unlisted = {s.key for s in [own for own in figures if not own.column][MOST_LISTED:]}
            self.cells[who] = {
                s.key: Cell(name, s, changed) for s in figures if s.key not in unlisted
            }
            self._add_row(name, remark, self.cells[who])
        grid.setRowStretch(grid.rowCount(), 1)

    @property
    def has_rare(self) -> bool:
        return bool(self._rare)

    def show_rare(self, shown: bool) -> None:
        for widget in self._rare:
            widget.setVisible(shown)

    def _add_row(self, name: str, remark: str, cells: dict[str, Cell]) -> None:
        grid, at = self._grid, self._grid.rowCount() + 1
        grid.addLayout(column(2, rule_line(), 7, gap=0), at - 1, 0, 1, len(self._columns) + 1)
        title = _beside(name, "strong", 124)
        grid.addWidget(boxed(column(title, label(remark, "was"), gap=0)), at, 0, _TOP)
        own = [cell for cell in cells.values() if not cell.setting.column]
        for place, setting in enumerate(self._columns, 1):
            if setting and setting.key in cells:
                self._add(cells[setting.key], setting, at, place, _TOP)
            elif not setting and own:
                # A row with no figure in any column, such as the table's, has their room.
                first = place if len(own) < len(cells) else 1
                span = 1 if len(own) < len(cells) else len(self._columns)
                flow = Flow(*map(self._labelled, own), gap=0)
                grid.addWidget(boxed(flow), at, first, 1, span)

    def _labelled(self, cell: Cell) -> QWidget:
        """All are as wide, so that they line up from row to row."""
        words = _beside(cell.setting.item or cell.setting.label, "muted", 132)
        parts = row(cell, words, gap=6, margin=(0, 0, 8, 0))
        parts.setAlignment(words, _TOP)
        box = boxed(parts)
        if cell.setting.rare:
            self._rare.append(box)
        return box

    def _add(
        self, widget: QWidget, setting: Setting, at: int, place: int, *align: Qt.AlignmentFlag
    ) -> None:
        self._grid.addWidget(widget, at, place, *align)
        if setting.rare:
            self._rare.append(widget)


def _beside(words: str, role: str, width: int) -> ShortLabel:
    """Level with a field."""
    made = ShortLabel(role)
    made.setText(words)
    made.setFixedSize(theme.scaled(width), theme.scaled(_FIELD_HEIGHT))
    tip(made, words)
    return made
