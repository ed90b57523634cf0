"""Shows the keypad for typing in the faces of real dice."""

from collections.abc import Callable
from functools import partial

from PySide6.QtCore import Qt, Signal
from PySide6.QtGui import QKeyEvent
from PySide6.QtWidgets import QFrame

from pipkeeper.play.drafts import TYPED
from pipkeeper.play.real_dice import Entered, RealDice, dice_being_typed
from pipkeeper.play.stage import AnyStage
from pipkeeper.rules.dice import SIDES
from pipkeeper.ui.controller import AnyController
from pipkeeper.ui.widgets.buttons import Button, ElidedButton
from pipkeeper.ui.widgets.labels import label
from pipkeeper.ui.widgets.layouts import STRETCH, column, row
from pipkeeper.ui.widgets.properties import set_tooltip, with_accessible_name, with_role


class Keypad(QFrame):
    """Takes the faces of real dice, with one keystroke or click for each."""

    # Every die has been entered. It carries the throw, and what was entered for it.
    completed = Signal(object, object)
    cancelled = Signal()

    def __init__(self, controller: AnyController, stage: Callable[[], AnyStage]) -> None:
        super().__init__()
        self._controller = controller
        self._stage = stage
        with_role(with_accessible_name(self, "Real dice"), "card")
        self.setFocusPolicy(Qt.FocusPolicy.ClickFocus)
        self.keys = [Button(str(face), partial(self._add_face, face), "second") for face in SIDES]
        for key in self.keys:
            key.accepts_double_click = True
        hint = label("Press 1 to 6 for each die. The last one makes the roll.", "muted", wrap=True)
        back = Button("Take one back", self._erase)
        back.accepts_double_click = True
        bottom_row = row(
            back,
            STRETCH,
            Button("Cancel", self.cancelled.emit),
        )
        self._skips = [ElidedButton("", partial(self._leave_to_app, index), "") for index in (0, 1)]
        for button, keys in zip(self._skips, ("Space", "Shift+Space"), strict=True):
            set_tooltip(button, f"For dice that nobody has to hand. {keys}")
        self.setLayout(
            column(hint, row(*self.keys, gap=5), row(*self._skips, gap=5), bottom_row, margin=12)
        )

    def show_dice(self, dice: RealDice) -> None:
        """Show a button for each way of letting the app throw some of these dice."""
        labels = [choice.label for choice in dice.leave_to_app_choices()]
        for index, button in enumerate(self._skips):
            button.setVisible(index < len(labels))
            button.set_label(labels[index] if index < len(labels) else "")

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if event.text() in map(str, SIDES):
            if not event.isAutoRepeat():
                self._add_face(int(event.text()))
        elif event.key() == Qt.Key.Key_Space:
            if not event.isAutoRepeat():
                with_shift = event.modifiers() & Qt.KeyboardModifier.ShiftModifier
                self._leave_to_app(-1 if with_shift else 0)
        elif event.key() == Qt.Key.Key_Backspace:
            self._erase()
        elif event.key() == Qt.Key.Key_Escape:
            self.cancelled.emit()
        else:
            super().keyPressEvent(event)

    def _add_face(self, face: int) -> None:
        self._edit(lambda dice: (*dice.entered, face))

    def _leave_to_app(self, index: int) -> None:
        """Let the app throw some dice, in the way at this index. -1 is the last way."""
        self._edit(lambda dice: dice.leave_to_app_choices()[index].entered)

    def _erase(self) -> None:
        self._edit(RealDice.without_last_face)

    def _edit(self, edit: Callable[[RealDice], Entered]) -> None:
        """Change the typed faces by `edit`, and report them once every die has one."""
        if dice := dice_being_typed(self._stage()):
            entered = edit(dice)
            if len(entered) == len(dice.throw.tray_contents.dice):
                self.completed.emit(dice.throw, entered)
            else:
                self._controller.change_drafts(TYPED.to(entered))
