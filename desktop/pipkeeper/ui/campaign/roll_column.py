"""Shows the right-hand column: the dice tray, the verdict, the choices and the Roll button."""

import random
from functools import partial

from PySide6.QtCore import Qt, QTimer, Signal
from PySide6.QtGui import QKeyEvent, QResizeEvent
from PySide6.QtWidgets import QAbstractSpinBox, QApplication, QWidget

from pipkeeper.i18n import N_, _, pgettext
from pipkeeper.play import dice_tray, real_dice
from pipkeeper.play.declaring_stage import DeclaringStage
from pipkeeper.play.drafts import TYPED
from pipkeeper.play.offers import RollDisplay, Throw
from pipkeeper.play.read_out import ReadOut
from pipkeeper.play.real_dice import Entered
from pipkeeper.play.stage import AnyStage
from pipkeeper.rules.dice import SIDES
from pipkeeper.rules.notebook_page import Page
from pipkeeper.ui import theme
from pipkeeper.ui.campaign.chance_line import ChanceLine
from pipkeeper.ui.campaign.controls import apply_choice
from pipkeeper.ui.campaign.game import GameView
from pipkeeper.ui.campaign.keypad import Keypad
from pipkeeper.ui.campaign.panels import AnyStagePanel, StagePanel
from pipkeeper.ui.campaign.stage_stack import StageStack
from pipkeeper.ui.campaign.tray_rail import RAIL_HEIGHT, TrayRail
from pipkeeper.ui.controller import AnyController
from pipkeeper.ui.tray.skip_on_input import SkipOnInput
from pipkeeper.ui.tray.tray import PACES, Tray
from pipkeeper.ui.widgets.buttons import Button, ElidedButton
from pipkeeper.ui.widgets.containers import LazyWidget
from pipkeeper.ui.widgets.key_names import native_keys
from pipkeeper.ui.widgets.labels import ElidedLabel, label
from pipkeeper.ui.widgets.layouts import (
    STRETCH,
    column,
    in_frame,
    row,
    with_stretch,
)
from pipkeeper.ui.widgets.notices import ResultAnnouncer
from pipkeeper.ui.widgets.panel import Panel
from pipkeeper.ui.widgets.properties import enable_unless, set_style_property
from pipkeeper.ui.widgets.steady_scroll_area import SteadyScrollArea

_REASON_LINES = 2
_TYPING_PAUSE_MS = 1000
_STILL_TYPING = N_("Finish typing the dice first, or cancel them.")


def random_faces(count: int) -> tuple[int, ...]:
    """Return this many random die faces, from the operating system's randomness."""
    return tuple(random.SystemRandom().choice(SIDES) for _die in range(count))


class RollColumn(Panel):
    """Shows the tray, the verdict and the stage's controls, and throws or takes in dice."""

    redrawn = Signal()
    # The dice that are being thrown, and the keys of those among them that were typed in.
    tumbling = Signal(object, object)
    landed = Signal()

    def __init__(self, controller: AnyController, game: GameView) -> None:
        super().__init__()
        self._controller = controller
        self._play = game.play
        self.stack = StageStack(controller, game)
        self.panel: AnyStagePanel = StagePanel(controller, self.stage)
        self.tray = Tray(rail=RAIL_HEIGHT)
        self.rail = TrayRail(controller, self.tray, lambda: self.stage, self.throw_plain)
        self.headline = ElidedLabel("title", min_scale=0.7)
        self.reason = label(wrap=True)
        self.keypad = LazyWidget(self._make_keypad)
        self.chance_line = ChanceLine(controller)
        self.roll_button = ElidedButton(pgettext("button", "Roll"), self.roll, "primary")
        self.type_button = Button(_("Type real dice"), self.type_dice, "second")
        self._buttons = in_frame(
            with_stretch(row(self.roll_button, self.type_button), self.roll_button)
        )
        self.confirm_button = ElidedButton("", partial(self._finish_roll, 0), "primary")
        self._other_button = Button("", partial(self._finish_roll, 1), "second")
        self._endings = in_frame(row(self.confirm_button, self._other_button))
        self._announcer = ResultAnnouncer(self)
        self._controls = SteadyScrollArea(self.stack)
        self._skipper = SkipOnInput(self.tray)
        self.after_last_face = QTimer(self, singleShot=True, interval=_TYPING_PAUSE_MS)

        reason = in_frame(column(self.reason, STRETCH, gap=0, margin=(0, 0, 10, 0)))
        self._reason_room = SteadyScrollArea(reason)
        verdict = column(self.headline, self._reason_room, gap=0, margin=(4, 0, 0, 0))
        below = (self.keypad, self._controls, self.chance_line, self._buttons, self._endings)
        self.setLayout(with_stretch(column(self.tray, verdict, *below, gap=5), self._controls))

        self.stack.answered.connect(self._focus_next_choice)
        self.tray.landed.connect(self._reveal_result)

    @property
    def stage(self) -> AnyStage:
        """Return the present stage of play, worked out afresh."""
        return self._play.stage(self._controller.situation)

    @property
    def is_typing_dice(self) -> bool:
        """Return whether the keypad for real dice is showing."""
        return not self.keypad.isHidden()

    def redraw(self) -> None:
        self._skipper.set_active(False)
        self._announcer.restore_description()
        # If an action came during a tumble, the controller has revealed the result already.
        self.skip_tumble()
        self.tray.pace = PACES[self._controller.preferences.animation]
        stage = self.stage
        focused = QApplication.focusWidget()
        previous_panel = self.panel
        typed_dice = real_dice.dice_being_typed(stage)
        self.panel = self.stack.show_stage(stage)
        keypad = self.keypad.show_if(typed_dice is not None)
        if keypad and typed_dice:
            keypad.show_dice(typed_dice)
        self.stack.setVisible(typed_dice is None)
        self._show_buttons(stage)
        self.rail.redraw(stage)
        self._size_fixed_parts()
        self._show_display(dice_tray.current_display(stage))
        if previous_panel is not self.panel:
            self._controls.verticalScrollBar().setValue(0)
            # The keyboard follows the play from stage to stage.
            if focused and self.isAncestorOf(focused):
                self.take_focus()
        self.redrawn.emit()

    def resizeEvent(self, event: QResizeEvent) -> None:
        self._size_fixed_parts()

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if event.key() == Qt.Key.Key_Escape:
            stage = self.stage
            if self.is_typing_dice:
                self.stop_typing()
            elif dice_tray.plain_faces(stage):
                self._controller.change_drafts(dice_tray.PLAIN.cleared)
            else:
                self._controller.change_drafts(*stage.back_out())
        else:
            super().keyPressEvent(event)

    def skip_tumble(self) -> None:
        """Land at once any dice that are in the air, which reveals their result."""
        if self.tray.tumbling:
            self.tray.skip_animation()

    def roll(self) -> None:
        """Throw the dice of the declared roll, or say why that is not possible."""
        if throw := self._throw_if_allowed():
            self._make_roll(throw, real_dice.all_left_to_app(throw))

    def throw_plain(self, count: int) -> None:
        """Throw this many plain dice, which belong to no roll."""
        if self.is_typing_dice:
            self._controller.notice.emit(_(_STILL_TYPING))
            return
        plain = dice_tray.plain_dice_offer(self.stage, random_faces(count))
        self._controller.apply_rule(
            plain.rule, updates=plain.updates, start_tumble=partial(self._start_tumble, set())
        )

    def type_dice(self) -> None:
        """Open the keypad, so that the faces of real dice can be typed in."""
        throw = self._throw_if_allowed()
        if throw and not real_dice.why_not_type(throw):
            self._controller.change_drafts(*real_dice.begin_typing())
            self.keypad.content.setFocus()

    def stop_typing(self) -> None:
        """Close the keypad without a roll."""
        self._controller.change_drafts(TYPED.cleared)
        self.type_button.setFocus()

    def handle_digit(self, event: QKeyEvent) -> None:
        """Pass a digit key to the keypad if it is open, or else to the stage's panel."""
        if self.is_typing_dice:
            self.keypad.content.setFocus()
            self.keypad.content.keyPressEvent(event)
        elif self.after_last_face.isActive():
            # One face too many must not start the next roll, and so settle this one.
            self.after_last_face.start()
            self._controller.notice.emit(_("Every die already has its face."))
        else:
            self.panel.handle_digit(event)

    def end_session(self) -> None:
        """Begin the steps that end the session, unless real dice are being typed."""
        if self._controller.drafts[TYPED]:
            self._controller.notice.emit(_(_STILL_TYPING))
            return
        self._controller.change_drafts(
            TYPED.cleared, *self._play.end_session(self._controller.situation)
        )
        self.take_focus()

    def bring_in(self, page: Page) -> None:
        """Put a person or a threat from the notebook into the roll that is being declared."""
        stage = self.stage
        if isinstance(stage, DeclaringStage) and not dice_tray.why_not_bring_in(stage):
            self._controller.change_drafts(*stage.bring_in(page))
            self.take_focus()

    def take_focus(self) -> None:
        """Move the keyboard focus to the control that is needed next."""
        self._next_control().setFocus()

    def _size_fixed_parts(self) -> None:
        """Give the tray and the verdict a room that does not depend on what is in or under them."""
        room = min(self.height() - theme.scaled(462), int(self.width() * 0.62))
        self.tray.setFixedHeight(max(room, min(self.height() // 3, 218), 150))
        for text in (self.headline, self.reason):
            text.ensurePolished()
        self.headline.setFixedHeight(self.headline.fontMetrics().height())
        self._reason_room.setFixedHeight(_REASON_LINES * (self.reason.fontMetrics().height() + 1))

    def _show_buttons(self, stage: AnyStage) -> None:
        """Show the buttons that throw the dice or finish the roll, as the stage offers."""
        throw = stage.throw()
        endings = stage.finishing_offers()
        self._buttons.setVisible(throw is not None and not self.is_typing_dice)
        self._endings.setVisible(bool(endings))
        self._other_button.setVisible(len(endings) > 1)
        if throw:
            why_not = throw.why_not
        elif endings:
            why_not = endings[0].why_not
        else:
            why_not = ""
        self.chance_line.show_stage(None if self.is_typing_dice else stage, why_not)
        for button, ending in zip((self.confirm_button, self._other_button), endings, strict=False):
            button.set_label(ending.label)
            enable_unless(button, ending.why_not)
        if throw:
            self.tray.prepare_for_throw(throw.tray_contents.dice)
            self.roll_button.set_label(throw.label)
            enable_unless(self.roll_button, throw.why_not, native_keys("Ctrl+R"))
            enable_unless(self.type_button, real_dice.why_not_type(throw), native_keys("Ctrl+T"))

    def _next_control(self) -> QWidget:
        """Return the control that should have the keyboard focus at this stage."""
        if self.is_typing_dice:
            return self.keypad.content
        return self.panel.initial_focus() or self._main_button()

    def _main_button(self) -> Button:
        """Return the button that finishes the roll if it is showing, or else Roll."""
        return self.roll_button if self._endings.isHidden() else self.confirm_button

    def _focus_next_choice(self) -> None:
        """Move the keyboard focus on, after a choice has been made in the panel."""
        (self.panel.focus_after_answer() or self._main_button()).setFocus()

    def _make_keypad(self) -> Keypad:
        keypad = Keypad(self._controller, lambda: self.stage)
        keypad.completed.connect(self._make_roll)
        keypad.last_face_given.connect(self.after_last_face.start)
        keypad.cancelled.connect(self.stop_typing)
        return keypad

    def _finish_roll(self, index: int) -> None:
        """Finish the roll with the stage's ending at this index, if it has one."""
        endings = self.stage.finishing_offers()
        if index < len(endings):
            apply_choice(self._controller, endings[index])

    def _throw_if_allowed(self) -> Throw | None:
        """Return the throw that can be made now, or show why not and return None."""
        # A number that is still being typed counts for this roll.
        focused = QApplication.focusWidget()
        if isinstance(focused, QAbstractSpinBox):
            focused.interpretText()
        stage = self.stage
        if refusal := dice_tray.why_not_throw(stage):
            self._controller.notice.emit(refusal)
            return None
        return stage.throw()

    def _make_roll(self, throw: Throw, entered: Entered | ReadOut) -> None:
        """Make and save a roll from the typed faces, throwing any dice left to the app."""
        rule, updates = real_dice.complete_throw(throw, entered, random_faces)
        typed_keys = real_dice.typed_keys(throw, entered)
        self._controller.apply_rule(
            rule, updates=updates, start_tumble=partial(self._start_tumble, typed_keys)
        )

    def _show_display(self, display: RollDisplay) -> None:
        """Show these dice in the tray, and their headline and reason under it."""
        self.tray.show_contents(display.tray_contents)
        self.headline.setText(display.headline)
        set_style_property(self.headline, "tone", display.tone)
        self.reason.setText(display.reason)

    def _start_tumble(self, typed_keys: set[str]) -> None:
        """Start the animation of a saved throw, hiding its verdict until the dice land."""
        tray_contents = dice_tray.current_display(self.stage).tray_contents
        self.reason.setText("")
        self.headline.setText(_("Rolling…"))
        set_style_property(self.headline, "tone", "")
        self._skipper.set_active(True)
        self.tumbling.emit(tray_contents, typed_keys)
        self.tray.throw(tray_contents, typed_keys)

    def _reveal_result(self) -> None:
        """Reveal the result once the dice have landed, and announce it to screen readers."""
        self.landed.emit()
        self._controller.reveal_result()
        self._controls.verticalScrollBar().setValue(0)
        self._announcer.focus_and_announce(
            self._next_control(), f"{self.headline.text()}. {self.reason.text()}"
        )
