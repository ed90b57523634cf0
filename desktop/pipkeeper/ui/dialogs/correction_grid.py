"""Shows the correction dialog's grid: a row of figures for each character and for the table."""

from collections.abc import Callable, Sequence

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QGridLayout, QWidget

from pipkeeper.i18n import _
from pipkeeper.labels.lookup import LabelledSetting
from pipkeeper.play.offers import MOST_LISTED
from pipkeeper.rules.ruleset import SettingValue
from pipkeeper.ui import theme
from pipkeeper.ui.widgets.flow_layout import FlowLayout
from pipkeeper.ui.widgets.labels import ElidedLabel, label
from pipkeeper.ui.widgets.layouts import column, in_frame, row, separator_line, set_common_width
from pipkeeper.ui.widgets.pickers import CheckBox, NumberBox
from pipkeeper.ui.widgets.properties import set_style_property, set_tooltip, with_accessible_name

_CENTRE = Qt.AlignmentFlag.AlignHCenter
_TOP = Qt.AlignmentFlag.AlignTop
_FIELD_HEIGHT = 28


class FigureCell(QWidget):
    """Edits one figure in the correction grid, and shows its old value once it is changed."""

    def __init__(self, owner: str, setting: LabelledSetting, changed: Callable[[], object]) -> None:
        super().__init__()
        self.setting = setting
        self.control: NumberBox | CheckBox
        if isinstance(setting.value, bool):
            self.control = CheckBox("")
            self.control.setChecked(setting.value)
            self.control.toggled.connect(self._show_change)
        else:
            self.control = self._make_number_field(int(setting.value))
            self.control.valueChanged.connect(self._show_change)
        with_accessible_name(self.control, f"{owner}: {setting.label}")
        set_tooltip(self.control, f"{setting.label}. {setting.hint}".strip())
        self.control.setFixedHeight(theme.scaled(_FIELD_HEIGHT))
        self._changed = changed
        self._old_value = label(role="was")
        self._old_value.setAlignment(_CENTRE)
        self._old_value.setMinimumWidth(theme.scaled(44))
        parts = column(self.control, self._old_value, gap=0)
        parts.setAlignment(self.control, _CENTRE)
        self.setLayout(parts)

    def value(self) -> SettingValue:
        """Return the number or the switch as it is now set."""
        if isinstance(self.control, CheckBox):
            return self.control.isChecked()
        self.control.interpretText()
        return self.control.value()

    def _make_number_field(self, value: int) -> NumberBox:
        """Return a number field whose range includes the figure's present value."""
        field = NumberBox()
        field.digit_replaces_value = False
        field.setRange(min(self.setting.low, value), max(self.setting.high, value))
        field.setValue(value)
        field.setFixedWidth(theme.scaled(8) * max(len(str(value)) + 1, 4) + 14)
        return field

    def _show_change(self, value: SettingValue) -> None:
        """Mark the figure as changed and show its old value, or clear the mark."""
        old_text = (
            self.setting.format_value(self.setting.value) if value != self.setting.value else ""
        )
        # Translators: under a changed figure, its old value. Keep it short.
        was = _("was {value}").format(value=old_text)
        self._old_value.setText(was if old_text else "")
        set_style_property(self.control, "tone", "changed" if old_text else "")
        self._changed()


class CorrectionGrid(QWidget):
    """Shows a row of editable figures for each character, and one for the table.

    Numbers that everyone has are columns. Then come a sheet's own figures, and then the switches.
    """

    def __init__(
        self,
        rows: Sequence[tuple[int | None, str, str, Sequence[LabelledSetting]]],
        changed: Callable[[], object],
    ) -> None:
        """Build the grid from rows of a character's id (or None), a name, a remark and figures."""
        super().__init__()
        self.cells: dict[int | None, dict[str, FigureCell]] = {}
        self._rare_widgets: list[QWidget] = []
        grid = QGridLayout(self)
        self._grid = grid
        grid.setContentsMargins(0, 0, 4, 0)
        grid.setHorizontalSpacing(theme.scaled(6) + 10)
        grid.setVerticalSpacing(0)
        shared = {
            setting.key: setting
            for *_head, figures in rows
            for setting in figures
            if setting.column
        }
        numbers = [setting for setting in shared.values() if not isinstance(setting.value, bool)]
        switches = [setting for setting in shared.values() if isinstance(setting.value, bool)]
        # By column, after the names. None is the place for a sheet's own figures.
        self._columns = [*numbers, None, *switches]
        grid.setColumnStretch(len(numbers) + 1, 1)
        for column_index, setting in enumerate(self._columns, 1):
            if setting:
                head = label(setting.column, "muted")
                head.setAlignment(_CENTRE | Qt.AlignmentFlag.AlignBottom)
                self._add_widget(head, setting, 0, column_index)
        for who, name, remark, figures in rows:
            own_figures = [setting for setting in figures if not setting.column]
            unlisted = {setting.key for setting in own_figures[MOST_LISTED:]}
            self.cells[who] = {
                setting.key: FigureCell(name, setting, changed)
                for setting in figures
                if setting.key not in unlisted
            }
            self._add_row(name, remark, self.cells[who])
        grid.setRowStretch(grid.rowCount(), 1)

    @property
    def has_rare(self) -> bool:
        """Return whether any figure is one that is seldom corrected, and so hidden at first."""
        return bool(self._rare_widgets)

    def show_rare(self, shown: bool) -> None:
        """Show or hide the figures that are seldom corrected."""
        for widget in self._rare_widgets:
            widget.setVisible(shown)

    def _add_row(self, name: str, remark: str, cells: dict[str, FigureCell]) -> None:
        """Add one character's row, or the table's, under a dividing line."""
        grid = self._grid
        row_index = grid.rowCount() + 1
        grid.addLayout(
            column(2, separator_line(), 7, gap=0), row_index - 1, 0, 1, len(self._columns) + 1
        )
        title = _label_beside_field(name, "strong", 124)
        grid.addWidget(in_frame(column(title, label(remark, "was"), gap=0)), row_index, 0, _TOP)
        own_cells = [cell for cell in cells.values() if not cell.setting.column]
        for column_index, setting in enumerate(self._columns, 1):
            if setting and setting.key in cells:
                self._add_widget(cells[setting.key], setting, row_index, column_index, _TOP)
            elif not setting and own_cells:
                # A row with no figure in any column, such as the table's, spreads across them all.
                has_columns = len(own_cells) < len(cells)
                first_column = column_index if has_columns else 1
                span = 1 if has_columns else len(self._columns)
                flow = FlowLayout(*map(self._with_label, own_cells), gap=0)
                grid.addWidget(in_frame(flow), row_index, first_column, 1, span)

    def _with_label(self, cell: FigureCell) -> QWidget:
        """Return a cell with its label beside it, at a fixed width so that the rows line up."""
        words = _label_beside_field(cell.setting.item or cell.setting.label, "muted", 132)
        if not cell.setting.item:
            # Only a player's own words may be cut short.
            set_common_width(words, least=words.minimumWidth())
        parts = row(cell, words, gap=6, margin=(0, 0, 8, 0))
        parts.setAlignment(words, _TOP)
        box = in_frame(parts)
        if cell.setting.rare:
            self._rare_widgets.append(box)
        return box

    def _add_widget(
        self,
        widget: QWidget,
        setting: LabelledSetting,
        row_index: int,
        column_index: int,
        *align: Qt.AlignmentFlag,
    ) -> None:
        """Put a widget in the grid, and note it if its figure is seldom corrected."""
        self._grid.addWidget(widget, row_index, column_index, *align)
        if setting.rare:
            self._rare_widgets.append(widget)


def _label_beside_field(words: str, role: str, width: int) -> ElidedLabel:
    """Return a label as tall as a field, so that the two are level."""
    short_label = ElidedLabel(role)
    short_label.setText(words)
    short_label.setFixedSize(theme.scaled(width), theme.scaled(_FIELD_HEIGHT))
    set_tooltip(short_label, words)
    return short_label
