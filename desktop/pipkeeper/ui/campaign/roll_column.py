"""The right-hand column: the tray, the verdict, the game's choices, and throwing or typing dice."""

import random
from collections.abc import Callable
from functools import partial

from PySide6.QtCore import Qt, Signal
from PySide6.QtGui import QKeyEvent, QResizeEvent
from PySide6.QtWidgets import QAbstractSpinBox, QApplication, QWidget

from pipkeeper.play import real_dice, table
from pipkeeper.play.declaring import Declaring
from pipkeeper.play.drafts import TYPED
from pipkeeper.play.offers import Display, Throw
from pipkeeper.play.real_dice import LEFT_TO_APP, Entered, RealDice
from pipkeeper.play.stage import AnyStage
from pipkeeper.rules.dice import SIDES
from pipkeeper.rules.page import Page
from pipkeeper.ui import theme
from pipkeeper.ui.campaign.controls import take
from pipkeeper.ui.campaign.game import GameView
from pipkeeper.ui.campaign.keypad import Keypad
from pipkeeper.ui.campaign.panels import AnyStagePanel, StagePanel
from pipkeeper.ui.campaign.stage_stack import StageStack
from pipkeeper.ui.campaign.tray_rail import RAIL, TrayRail
from pipkeeper.ui.desk import AnyDesk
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

_STILL_TYPING = "Finish typing the dice first, or cancel them."


def random_faces(count: int) -> tuple[int, ...]:
    return tuple(random.SystemRandom().choice(SIDES) for _ in range(count))


class RollColumn(Panel):
    redrawn = Signal()
    # The dice that are being thrown, and the keys of those among them that were typed in.
    tumbling = Signal(object, object)
    landed = Signal()

    def __init__(self, desk: AnyDesk, game: GameView) -> None:
        super().__init__()
        self._desk = desk
        self._play = game.play
        self.stack = StageStack(desk, game)
        self.panel: AnyStagePanel = StagePanel(desk, self.stage)
        self.tray = Tray(rail=RAIL)
        self.rail = TrayRail(desk, self.tray, lambda: self.stage, self.throw_plain)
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
        self._controls = scrolled(self.stack)
        self._skipper = SkipOnInput(self.tray)

        verdict = column(self.headline, self.reason, gap=0, margin=(4, 0, 4, 0))
        below = (self.keypad, self._controls, self.why_not, self._buttons, self._endings)
        self.setLayout(wide(column(self.tray, verdict, *below, gap=6), self._controls))

        self.stack.answered.connect(self._move_on)
        self.tray.landed.connect(self._land)

    @property
    def stage(self) -> AnyStage:
        return self._play.stage(self._desk.situation)

    @property
    def typing(self) -> bool:
        return not self.keypad.isHidden()

    def redraw(self) -> None:
        self._skipper.watch(False)
        self._announcer.withdraw()
        # The controller has revealed the result already, if an action came during the tumble.
        self.skip_tumble()
        self.tray.pace = PACES[self._desk.preferences.animation]
        stage, focused, last = self.stage, QApplication.focusWidget(), self.panel
        typing = real_dice.being_typed(stage)
        self.panel = self.stack.show_stage(stage)
        if keypad := self.keypad.shown_if(typing is not None):
            keypad.show_skips([skip.label for skip in typing.skips()] if typing else [])
        self.stack.setVisible(typing is None)
        bar = Qt.ScrollBarPolicy
        self._controls.setVerticalScrollBarPolicy(
            bar.ScrollBarAlwaysOff if typing else bar.ScrollBarAsNeeded
        )
        self._show_buttons(stage)
        self.rail.redraw(stage)
        self._show(table.shown(stage))
        if last is not self.panel:
            self._controls.verticalScrollBar().setValue(0)
            # The keyboard follows the play from stage to stage.
            if focused and self.isAncestorOf(focused):
                self.take_focus()
        self.redrawn.emit()

    def resizeEvent(self, event: QResizeEvent) -> None:
        # The tray keeps its size whatever the controls under it need, so that it never jumps.
        room = min(self.height() - theme.scaled(446), int(self.width() * 0.62))
        self.tray.setFixedHeight(max(room, min(self.height() // 3, 230), 150))

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if event.key() == Qt.Key.Key_Escape:
            stage = self.stage
            is_covered = table.plain_faces(stage)
            self._desk.change(*((table.PLAIN.cleared,) if is_covered else stage.back_out()))
        else:
            super().keyPressEvent(event)

    def skip_tumble(self) -> None:
        """Land at once any dice that are in the air, which reveals their result."""
        if self.tray.tumbling:
            self.tray.skip()

    def roll(self) -> None:
        if throw := self._ready():
            self._make(throw, (LEFT_TO_APP,) * len(throw.spread.dice))

    def throw_plain(self, number: int) -> None:
        if self.typing:
            self._desk.notice.emit(_STILL_TYPING)
            return
        plain = table.throw_plain(self.stage, random_faces(number))
        self._desk.do(plain.rule, updates=plain.updates, throw=partial(self._tumble, set()))

    def type_dice(self) -> None:
        if (throw := self._ready()) and not real_dice.why_not_type(throw):
            self._desk.change(TYPED.to(()))
            self.keypad.content.setFocus()

    def take_digit(self, event: QKeyEvent) -> None:
        if self.typing:
            self.keypad.content.setFocus()
            self.keypad.content.keyPressEvent(event)
        else:
            self.panel.take_digit(event)

    def end_session(self) -> None:
        if self._desk.drafts[TYPED]:
            self._desk.notice.emit(_STILL_TYPING)
            return
        self._desk.change(TYPED.cleared, *self._play.end_session(self._desk.situation))
        self.take_focus()

    def why_not_bring_in(self, page: Page) -> str:
        return table.why_not_bring_in(self.stage)

    def bring_in(self, page: Page) -> None:
        """Put a person or a threat from the notebook into the roll that is being declared."""
        if isinstance(stage := self.stage, Declaring) and not table.why_not_bring_in(stage):
            self._desk.change(*stage.bring_in(page))
            self.take_focus()

    def take_focus(self) -> None:
        self._next_control().setFocus()

    def _show_buttons(self, stage: AnyStage) -> None:
        throw, endings = stage.throw(), stage.endings()
        self._buttons.setVisible(throw is not None and not self.typing)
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
            allow(self.type_button, real_dice.why_not_type(throw), "Ctrl+T")

    def _next_control(self) -> QWidget:
        if self.typing:
            return self.keypad.content
        return self.panel.first_choice() or self._main_button()

    def _main_button(self) -> Button:
        return self.roll_button if self._endings.isHidden() else self.confirm_button

    def _move_on(self) -> None:
        (self.panel.next_choice() or self._main_button()).setFocus()

    def _make_keypad(self) -> Keypad:
        keypad = Keypad()
        keypad.face.connect(lambda face: self._enter(lambda dice: (*dice.entered, face)))
        keypad.skipped.connect(lambda which: self._enter(lambda dice: dice.skips()[which].entered))
        keypad.erased.connect(lambda: self._enter(RealDice.erased))
        keypad.cancelled.connect(self._stop_typing)
        return keypad

    def _confirm(self, which: int) -> None:
        for ending in self.stage.endings()[which : which + 1]:
            take(self._desk, ending)

    def _ready(self) -> Throw | None:
        # A number that is still being typed counts for this roll.
        if isinstance(focused := QApplication.focusWidget(), QAbstractSpinBox):
            focused.interpretText()
        stage = self.stage
        if refusal := table.why_not_throw(stage):
            self._desk.notice.emit(refusal)
            return None
        return stage.throw()

    def _enter(self, step: Callable[[RealDice], Entered]) -> None:
        if dice := real_dice.being_typed(self.stage):
            entered = step(dice)
            if len(entered) == len(dice.throw.spread.dice):
                self._make(dice.throw, entered)
            else:
                self._desk.change(TYPED.to(entered))

    def _stop_typing(self) -> None:
        self._desk.change(TYPED.cleared)
        self.type_button.setFocus()

    def _make(self, throw: Throw, entered: Entered) -> None:
        rule, updates = real_dice.making(throw, entered, random_faces)
        typed = {die.key for die, face in zip(throw.spread.dice, entered, strict=True) if face}
        self._desk.do(rule, updates=updates, throw=partial(self._tumble, typed))

    def _show(self, display: Display) -> None:
        self.tray.show_spread(display.spread)
        self.headline.setText(display.headline)
        self.headline.setVisible(bool(display.headline))
        restyle(self.headline, "tone", display.tone)
        say(self.reason, display.reason)

    def _tumble(self, typed: set[str]) -> None:
        spread = table.shown(self.stage).spread
        # The labels keep their room, so that the controls hold still.
        self.reason.setMinimumHeight(self.reason.height())
        self.reason.setText(" ")
        self.headline.setText("Rolling…")
        restyle(self.headline, "tone", "")
        self._skipper.watch(True)
        self.tumbling.emit(spread, typed)
        self.tray.throw(spread, typed)

    def _land(self) -> None:
        self.reason.setMinimumHeight(0)
        self.landed.emit()
        self._desk.reveal()
        self._controls.verticalScrollBar().setValue(0)
        self._announcer.tell(self._next_control(), f"{self.headline.text()}. {self.reason.text()}")
