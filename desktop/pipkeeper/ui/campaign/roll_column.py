"""The right-hand column: the tray, the verdict, the game's choices, and throwing or typing dice."""

import random
from functools import partial

from PySide6.QtCore import Qt, Signal
from PySide6.QtGui import QKeyEvent, QResizeEvent
from PySide6.QtWidgets import QAbstractSpinBox, QApplication, QWidget

from pipkeeper.rules.dice import SIDES, Faces
from pipkeeper.ui import theme
from pipkeeper.ui.campaign.keypad import Keypad
from pipkeeper.ui.campaign.panels import Play, Scene, Stages, Throw
from pipkeeper.ui.desk import TYPED, AnyDesk
from pipkeeper.ui.tray.skipping import SkipOnInput
from pipkeeper.ui.tray.tray import PACES, Tray
from pipkeeper.ui.widgets.basics import (
    Button,
    OnDemand,
    ShortLabel,
    allow,
    boxed,
    column,
    label,
    restyle,
    row,
    say,
    scrolled,
    wide,
)
from pipkeeper.ui.widgets.buttons import ShortButton
from pipkeeper.ui.widgets.notices import ResultAnnouncer
from pipkeeper.ui.widgets.panel import Panel


def random_faces(count: int) -> tuple[int, ...]:
    return tuple(random.SystemRandom().choice(SIDES) for _ in range(count))


class RollColumn(Panel):
    # The scene, and whether its dice are being thrown.
    scene_shown = Signal(object, bool)

    def __init__(self, desk: AnyDesk, play: Stages) -> None:
        super().__init__()
        self._desk = desk
        self.play = play
        self._stage: Play | None = None
        self.tray = Tray()
        self.headline = ShortLabel("title")
        self.reason = label(wrap=True)
        self.keypad = OnDemand(self._make_keypad)
        self.why_not = label(role="muted", wrap=True)
        self.roll_button = ShortButton("Roll", self.roll, "primary")
        self.type_button = Button("Type real dice", self.type_dice, "second")
        self._buttons = boxed(wide(row(self.roll_button, self.type_button), self.roll_button))
        self.confirm_button = ShortButton("", partial(self._confirm, 0), "primary")
        self._other_button = Button("", partial(self._confirm, 1), "second")
        self._endings = boxed(row(self.confirm_button, self._other_button))
        self._announcer = ResultAnnouncer(self)
        self._controls = scrolled(play)
        self._skipper = SkipOnInput(self.tray)

        verdict = column(self.headline, self.reason, gap=0, margin=(4, 0, 4, 0))
        layout = column(
            self.tray,
            verdict,
            self.keypad,
            self._controls,
            self.why_not,
            self._buttons,
            self._endings,
            gap=6,
        )
        self.setLayout(wide(layout, self._controls))

        play.answered.connect(self._move_on)
        desk.thrown.connect(self._tumble)
        self.tray.landed.connect(self._land)

    @property
    def typing(self) -> bool:
        return not self.keypad.isHidden()

    def redraw(self) -> None:
        self._skipper.watch(False)
        self._announcer.withdraw()
        if self.tray.tumbling:
            self.tray.skip()
        self.tray.pace = PACES[self._desk.preferences.animation]
        focused, last, self._stage = QApplication.focusWidget(), self._stage, self.play.stage
        self.play.redraw()
        throw, typed = self.play.stage.throw(), self._typed()
        if typed is not None and not _can_type(throw, len(typed)):
            self._desk.set_draft(TYPED, None, redraw=False)
            if typed:
                self._desk.notice.emit("The roll has changed, so its dice must be typed again.")
            typed = None
        self.keypad.shown_if(typed is not None)
        self.play.setVisible(typed is None)
        bar = Qt.ScrollBarPolicy
        self._controls.setVerticalScrollBarPolicy(
            bar.ScrollBarAsNeeded if typed is None else bar.ScrollBarAlwaysOff
        )
        self._buttons.setVisible(throw is not None and typed is None)
        endings = self.play.stage.endings()
        self._endings.setVisible(bool(endings))
        self._other_button.setVisible(len(endings) > 1)
        say(self.why_not, throw.why_not if throw else endings[0].why_not if endings else "")
        for button, ending in zip((self.confirm_button, self._other_button), endings, strict=False):
            button.set_label(ending.label)
            allow(button, ending.why_not)
        if throw:
            self.tray.expect(throw.spread.dice)
            self.roll_button.set_label(throw.label)
            allow(self.roll_button, throw.why_not, "Ctrl+R")
            allow(
                self.type_button,
                throw.why_not or ("" if throw.spread.dice else "No dice are thrown."),
                "Ctrl+T",
            )
        if throw and typed is not None:
            count = f"Die {len(typed) + 1} of {len(throw.spread.dice)}"
            sources = [(g.label, die.owner) for g in throw.spread.groups for die in g.dice]
            group = ", from ".join(filter(None, sources[len(typed)]))
            self._show(
                Scene(throw.spread.with_faces(typed), "Type your real dice", f"{count}: {group}.")
            )
        else:
            self._show(self.play.stage.scene())
        if last is not self._stage:
            self._controls.verticalScrollBar().setValue(0)
        # The keyboard follows the play from stage to stage.
        if last is not self._stage and focused and self.isAncestorOf(focused):
            self.take_focus()

    def resizeEvent(self, event: QResizeEvent) -> None:
        # The tray keeps its size whatever the controls under it need, so that it never jumps.
        controls = theme.scaled(450)
        self.tray.setFixedHeight(max(self.height() - controls, self.height() // 3, 150))

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if event.key() == Qt.Key.Key_Escape:
            self.play.stage.back_out()
        else:
            super().keyPressEvent(event)

    def roll(self) -> None:
        if throw := self._ready():
            self._make(throw, Faces(random_faces(len(throw.spread.dice))))

    def type_dice(self) -> None:
        if _can_type(self._ready(), 0):
            self._desk.set_draft(TYPED, ())
            self.keypad.content.setFocus()

    def take_digit(self, event: QKeyEvent) -> None:
        if self.typing:
            self.keypad.content.setFocus()
            self.keypad.content.keyPressEvent(event)
        else:
            self.play.stage.take_digit(event)

    def end_session(self) -> None:
        if self._typed():
            self._desk.notice.emit("Finish typing the dice first, or cancel them.")
            return
        self._desk.set_draft(TYPED, None, redraw=False)
        self.play.end_session()
        self.take_focus()

    def take_focus(self) -> None:
        self._next_control().setFocus()

    def _next_control(self) -> QWidget:
        if self.typing:
            return self.keypad.content
        return self.play.stage.first_choice() or self._main_button()

    def _main_button(self) -> Button:
        return self.roll_button if self._endings.isHidden() else self.confirm_button

    def _move_on(self) -> None:
        (self.play.stage.next_choice() or self._main_button()).setFocus()

    def _make_keypad(self) -> Keypad:
        keypad = Keypad()
        keypad.face.connect(self._type_face)
        keypad.erased.connect(lambda: self._desk.set_draft(TYPED, (self._typed() or ())[:-1]))
        keypad.cancelled.connect(self._stop_typing)
        return keypad

    def _confirm(self, which: int) -> None:
        for ending in self.play.stage.endings()[which : which + 1]:
            self._desk.do(ending.rule, drafts=ending.drafts)

    def _ready(self) -> Throw | None:
        # A number that is still being typed counts for this roll.
        if isinstance(focused := QApplication.focusWidget(), QAbstractSpinBox):
            focused.interpretText()
        throw = self.play.stage.throw()
        if throw is None or throw.why_not:
            is_open = self._desk.file.rules.roll_is_open(self._desk.campaign)
            idle = "Finish the open roll first." if is_open else "There is nothing to roll now."
            self._desk.notice.emit(throw.why_not if throw else idle)
            return None
        return throw

    def _make(self, throw: Throw, faces: Faces) -> None:
        drafts = {**throw.drafts, TYPED: None}
        made = self._desk.do(
            lambda now: throw.rule(now, faces), drafts=drafts, throw=not faces.typed
        )
        if made and faces.typed:
            self._land()

    def _typed(self) -> tuple[int, ...] | None:
        faces = self._desk.draft(TYPED, tuple[int, ...] | None, None)
        return None if faces is None else tuple(face for face in faces if face in SIDES)

    def _type_face(self, face: int) -> None:
        throw, faces = self.play.stage.throw(), (*(self._typed() or ()), face)
        if throw and len(faces) == len(throw.spread.dice):
            self._make(throw, Faces(faces, typed=True))
        else:
            self._desk.set_draft(TYPED, faces)

    def _stop_typing(self) -> None:
        self._desk.set_draft(TYPED, None)
        self.type_button.setFocus()

    def _show(self, scene: Scene) -> None:
        self.tray.show_spread(scene.spread)
        self.headline.setText(scene.headline)
        self.headline.setVisible(bool(scene.headline))
        restyle(self.headline, "tone", scene.tone)
        say(self.reason, scene.reason)
        self.scene_shown.emit(scene, False)

    def _tumble(self) -> None:
        scene = self.play.stage.scene()
        # The labels keep their room, so that the controls hold still.
        self.reason.setMinimumHeight(self.reason.height())
        self.reason.setText(" ")
        self.headline.setText("Rolling…")
        restyle(self.headline, "tone", "")
        self._skipper.watch(True)
        self.scene_shown.emit(scene, True)
        self.tray.throw(scene.spread)

    def _land(self) -> None:
        self.reason.setMinimumHeight(0)
        self._desk.reveal()
        self._controls.verticalScrollBar().setValue(0)
        self._announcer.tell(self._next_control(), f"{self.headline.text()}. {self.reason.text()}")


def _can_type(throw: Throw | None, typed: int) -> bool:
    return throw is not None and not throw.why_not and typed < len(throw.spread.dice)
