"""Shows a character's sheet as it was in an earlier session, for reading only."""

from html import escape

from PySide6.QtCore import QRectF, QSize, Qt
from PySide6.QtGui import QPainter, QPaintEvent
from PySide6.QtWidgets import QWidget

from pipkeeper.i18n import _
from pipkeeper.labels.sheet_history import HistoryText
from pipkeeper.play.history import HistoryStep, styled_runs
from pipkeeper.rules import party
from pipkeeper.rules.campaign import AnyCharacter
from pipkeeper.rules.prose import is_right_to_left
from pipkeeper.ui import theme
from pipkeeper.ui.controller import AnyController
from pipkeeper.ui.portraits import paint_portrait
from pipkeeper.ui.widgets.containers import WidgetList
from pipkeeper.ui.widgets.flow_layout import FlowLayout
from pipkeeper.ui.widgets.labels import ElidedLabel, label, show_or_hide_text
from pipkeeper.ui.widgets.layouts import (
    STRETCH,
    column,
    in_frame,
    row,
    separator_line,
    with_stretch,
)
from pipkeeper.ui.widgets.properties import with_accessible_name


class _OldPortrait(QWidget):
    """Paints the portrait that a character had in an earlier session."""

    def __init__(self, controller: AnyController) -> None:
        super().__init__()
        self._controller = controller
        self.character: AnyCharacter | None = None
        self.setFixedSize(QSize(1, 1) * theme.scaled(56))

    def paintEvent(self, event: QPaintEvent) -> None:
        if self.character:
            with QPainter(self) as painter:
                circle = QRectF(self.rect()).adjusted(2, 2, -2, -2)
                paint_portrait(painter, self._controller, self.character, circle)


class _LabelledNumber(QWidget):
    """Shows one of an old sheet's numbers above its name."""

    def __init__(self) -> None:
        super().__init__()
        self.value = label(role="title")
        self.name = label(role="muted")
        for text in (self.value, self.name):
            text.setAlignment(Qt.AlignmentFlag.AlignHCenter)
        self.setLayout(column(self.value, self.name, gap=0, margin=(0, 0, 14, 0)))


class OldSheet(QWidget):
    """Shows a character's name, numbers and writing as they were when a session ended."""

    def __init__(self, controller: AnyController) -> None:
        super().__init__()
        self._rules = controller.rules
        self._portrait = _OldPortrait(controller)
        self._name = ElidedLabel("title")
        self._about = ElidedLabel("muted")
        self._numbers = WidgetList(_LabelledNumber, FlowLayout())
        self.text = with_accessible_name(label(role="story", wrap=True), _("The sheet as it was"))
        # All of the user's text in it is escaped.
        self.text.setTextFormat(Qt.TextFormat.RichText)
        self.text.setTextInteractionFlags(Qt.TextInteractionFlag.TextSelectableByMouse)
        self.text.setFocusPolicy(Qt.FocusPolicy.NoFocus)
        names = in_frame(column(STRETCH, self._name, self._about, STRETCH, gap=0))
        head = with_stretch(row(self._portrait, names, gap=12), names)
        self._sheet_box = in_frame(column(head, separator_line(), self._numbers, self.text))
        self._remark = label(role="story", wrap=True)
        self.setLayout(column(self._sheet_box, self._remark, STRETCH, margin=(16, 12, 12, 12)))

    def show_step(self, step: HistoryStep) -> None:
        """Show the sheet at one session of its history, or a remark if there was none yet."""
        character, sheet_history = step.character, step.sheet_history
        self._sheet_box.setVisible(character is not None)
        show_or_hide_text(self._remark, "" if character else step.remark)
        if not character or not sheet_history:
            return
        self._portrait.character = character
        self._portrait.update()
        self._name.setText(character.display_name)
        player = (
            _("Played by {player}").format(player=character.player)
            if character.player.strip()
            else ""
        )
        show_or_hide_text(
            self._about,
            " · ".join(filter(None, (party.why_out_of_play(self._rules, character), player))),
        )
        widgets = self._numbers.show_widgets(len(sheet_history.numbers))
        for widget, (name, value) in zip(widgets, sheet_history.numbers, strict=True):
            widget.name.setText(name)
            widget.value.setText(value)
        self.text.setText(
            "".join(
                _writing_html(writing) for writing in sheet_history.texts if writing.text.strip()
            )
        )


def _writing_html(writing: HistoryText) -> str:
    """Return a titled text from a sheet as HTML, with its new words highlighted."""
    sans = f"font-family:'{theme.font(13).family()}';font-size:{theme.scaled(13)}px"
    parts = []
    for text, underlined, new, after in styled_runs(writing):
        words = f"<u>{escape(text)}</u>" if underlined else escape(text)
        tint = theme.colour("new_tint").name()
        # Bold as well, so that the tint is not the only sign.
        parts.append(f'<b style="background:{tint};font-weight:600">{words}</b>' if new else words)
        if after:
            parts.append(f'<span style="{sans};font-weight:600">&nbsp;{escape(after)}</span>')
    direction = "rtl" if is_right_to_left(writing.text) else "ltr"
    muted = theme.colour("muted").name()
    return (
        f'<p style="margin:8px 0 0 0;color:{muted};{sans}">{escape(writing.title)}</p>'
        f'<p dir="{direction}" style="margin:0;line-height:115%">{"".join(parts)}</p>'
    ).replace("\n", "<br>")
