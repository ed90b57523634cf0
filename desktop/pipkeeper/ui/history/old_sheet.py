"""A sheet as it once was. Nothing on it can be changed."""

from html import escape

from PySide6.QtCore import QRectF, QSize, Qt
from PySide6.QtGui import QPainter, QPaintEvent
from PySide6.QtWidgets import QWidget

from pipkeeper.play.history import Step, stretches
from pipkeeper.rules import party
from pipkeeper.rules.campaign import AnyCharacter
from pipkeeper.rules.likeness import Writing
from pipkeeper.rules.prose import is_right_to_left
from pipkeeper.ui import theme
from pipkeeper.ui.desk import AnyDesk
from pipkeeper.ui.portraits import paint_portrait
from pipkeeper.ui.widgets.basics import (
    STRETCH,
    Rows,
    ShortLabel,
    boxed,
    column,
    label,
    named,
    row,
    rule_line,
    say,
    wide,
)
from pipkeeper.ui.widgets.flow import Flow


class _Portrait(QWidget):
    def __init__(self, desk: AnyDesk) -> None:
        super().__init__()
        self._desk = desk
        self.character: AnyCharacter | None = None
        self.setFixedSize(QSize(1, 1) * theme.scaled(56))

    def paintEvent(self, event: QPaintEvent) -> None:
        if self.character:
            with QPainter(self) as painter:
                circle = QRectF(self.rect()).adjusted(2, 2, -2, -2)
                paint_portrait(painter, self._desk, self.character, circle)


class _Number(QWidget):
    def __init__(self) -> None:
        super().__init__()
        self.value, self.name = label(role="title"), label(role="muted")
        for text in (self.value, self.name):
            text.setAlignment(Qt.AlignmentFlag.AlignHCenter)
        self.setLayout(column(self.value, self.name, gap=0, margin=(0, 0, 14, 0)))


class OldSheet(QWidget):
    def __init__(self, desk: AnyDesk) -> None:
        super().__init__()
        self._rules = desk.rules
        self._portrait = _Portrait(desk)
        self._name, self._about = ShortLabel("title"), ShortLabel("muted")
        self._numbers = Rows(_Number, Flow())
        self.text = named(label(role="story", wrap=True), "The sheet as it was")
        # All of the user's text in it is escaped.
        self.text.setTextFormat(Qt.TextFormat.RichText)
        self.text.setTextInteractionFlags(Qt.TextInteractionFlag.TextSelectableByMouse)
        self.text.setFocusPolicy(Qt.FocusPolicy.NoFocus)
        names = boxed(column(STRETCH, self._name, self._about, STRETCH, gap=0))
        head = wide(row(self._portrait, names, gap=12), names)
        self._filled = boxed(column(head, rule_line(), self._numbers, self.text))
        self._remark = label(role="story", wrap=True)
        self.setLayout(column(self._filled, self._remark, STRETCH, margin=(16, 12, 12, 12)))

    def show_step(self, step: Step) -> None:
        character, likeness = step.character, step.likeness
        self._filled.setVisible(character is not None)
        say(self._remark, "" if character else step.remark)
        if not character or not likeness:
            return
        self._portrait.character = character
        self._portrait.update()
        self._name.setText(character.called)
        player = character.player.strip() and f"Played by {character.player}"
        say(self._about, " · ".join(filter(None, (party.why_out(self._rules, character), player))))
        places = self._numbers.take(len(likeness.numbers))
        for place, (name, value) in zip(places, likeness.numbers, strict=True):
            place.name.setText(name)
            place.value.setText(value)
        self.text.setText("".join(_markup(own) for own in likeness.writings if own.text.strip()))


def _markup(own: Writing) -> str:
    sans = f"font-family:'{theme.font(13).family()}';font-size:{theme.scaled(13)}px"
    parts = []
    for text, underlined, new, after in stretches(own):
        words = f"<u>{escape(text)}</u>" if underlined else escape(text)
        tint = theme.colour("new_tint").name()
        # Bold as well, so that the tint is not the only sign.
        parts.append(f'<b style="background:{tint};font-weight:600">{words}</b>' if new else words)
        parts.append(after and f'<span style="{sans};font-weight:600">&nbsp;{escape(after)}</span>')
    way = "rtl" if is_right_to_left(own.text) else "ltr"
    muted = theme.colour("muted").name()
    return (
        f'<p style="margin:8px 0 0 0;color:{muted};{sans}">{escape(own.title)}</p>'
        f'<p dir="{way}" style="margin:0;line-height:115%">{"".join(parts)}</p>'
    ).replace("\n", "<br>")
