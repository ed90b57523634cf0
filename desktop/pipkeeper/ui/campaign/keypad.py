"""Shows the keypad for typing in real dice, as a figure for each side or as faces."""

from collections.abc import Callable
from functools import partial

from PySide6.QtCore import Qt, Signal
from PySide6.QtGui import QHideEvent, QKeyEvent
from PySide6.QtWidgets import QFrame

from pipkeeper.i18n import _, pgettext
from pipkeeper.play.drafts import TYPED
from pipkeeper.play.read_out import ReadOut, sides_of
from pipkeeper.play.real_dice import Entered, RealDice, dice_being_typed, switch_entry
from pipkeeper.play.stage import AnyStage
from pipkeeper.rules.dice import SIDES
from pipkeeper.ui.campaign.figure_pad import FigurePad
from pipkeeper.ui.controller import AnyController
from pipkeeper.ui.widgets.buttons import Button, ElidedButton
from pipkeeper.ui.widgets.key_names import native_keys
from pipkeeper.ui.widgets.labels import label
from pipkeeper.ui.widgets.layouts import STRETCH, column, in_frame, row
from pipkeeper.ui.widgets.pickers import CheckBox
from pipkeeper.ui.widgets.properties import set_tooltip, with_accessible_name, with_role


class Keypad(QFrame):
    """Takes real dice: one figure for each side, or one keystroke or click for each die."""

    # Every die has been entered. It carries the throw, and what was entered for it.
    completed = Signal(object, object)
    last_face_given = Signal()
    cancelled = Signal()

    def __init__(self, controller: AnyController, stage: Callable[[], AnyStage]) -> None:
        super().__init__()
        self._controller = controller
        self._stage = stage
        with_role(with_accessible_name(self, _("Real dice")), "card")
        self.setFocusPolicy(Qt.FocusPolicy.ClickFocus)
        self.keys = [Button(str(face), partial(self._add_face, face), "second") for face in SIDES]
        for key in self.keys:
            key.accepts_double_click = True
        hint = label(
            _("Press 1 to 6 for each die. The last one makes the roll."), "muted", wrap=True
        )
        self._faces = in_frame(column(hint, row(*self.keys, gap=5)))
        self._figures = FigurePad()
        self._figures.given.connect(self._add_figure)
        self._back = Button(_("Take one back"), self._erase)
        self._back.accepts_double_click = True
        self.each_face = CheckBox(_("Type each die"), self._switch)
        set_tooltip(self.each_face, _("Give every face, in place of one figure for each side."))
        self._skips = [ElidedButton("", partial(self._leave_to_app, index), "") for index in (0, 1)]
        for button, keys in zip(self._skips, ("Space", "Shift+Space"), strict=True):
            set_tooltip(
                button, _("For dice that nobody has to hand. {keys}").format(keys=native_keys(keys))
            )
        # Translators: it closes the keypad without a roll. It must not be the word for Undo.
        cancel = Button(pgettext("typing real dice", "Cancel"), self.cancelled.emit)
        bottom_row = row(self.each_face, self._back, STRETCH, cancel)
        self.setLayout(
            column(self._figures, self._faces, row(*self._skips, gap=5), bottom_row, margin=12)
        )

    def show_dice(self, dice: RealDice | ReadOut) -> None:
        """Show the keys for the next figure or face, and the ways to let the app throw dice."""
        takes_faces = isinstance(dice, RealDice)
        sides = sides_of(dice.throw)
        if isinstance(dice, RealDice):
            self._figures.show_side(None)
            labels = [choice.label for choice in dice.leave_to_app_choices()]
        else:
            self._figures.show_side(dice.next_side)
            offer = _("The app throws: {dice}").format(dice=dice.next_side.label)
            labels = [offer] if len(sides) > 1 else []
        had_focus = self.hasFocus()
        self._figures.setVisible(not takes_faces)
        self._faces.setVisible(takes_faces)
        self.setFocusProxy(None if takes_faces else self._figures.field)  # type: ignore[arg-type]
        if had_focus:
            self.setFocus()
        self._back.setVisible(takes_faces or len(sides) > 1)
        self.each_face.setVisible(bool(sides))
        self.each_face.setChecked(takes_faces)
        for index, button in enumerate(self._skips):
            button.setVisible(index < len(labels))
            button.set_label(labels[index] if index < len(labels) else "")

    def hideEvent(self, event: QHideEvent) -> None:
        # Digits that were never entered must not become part of the next roll's figure.
        self._figures.field.clear()

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if event.text().isdecimal() and not self._figures.isHidden():
            self._figures.field.insert(event.text())
        elif event.text() in map(str, SIDES):
            if not event.isAutoRepeat():
                self._add_face(int(event.text()))
        elif event.key() == Qt.Key.Key_Space:
            if not event.isAutoRepeat():
                with_shift = event.modifiers() & Qt.KeyboardModifier.ShiftModifier
                self._leave_to_app(-1 if with_shift else 0)
        elif event.key() == Qt.Key.Key_Backspace:
            if not (event.isAutoRepeat() and self._faces.isHidden()):
                self._erase()
        elif event.key() == Qt.Key.Key_Escape:
            self.cancelled.emit()
        else:
            super().keyPressEvent(event)

    def _add_face(self, face: int) -> None:
        self._edit(lambda dice: (*dice.entered, face))

    def _add_figure(self, figure: int | None) -> None:
        """Give the next side its figure, and report them all once every side has one."""
        dice = dice_being_typed(self._stage())
        if isinstance(dice, ReadOut):
            dice = dice.with_figure(figure)
            if dice.is_complete:
                self.completed.emit(dice.throw, dice)
            else:
                self._controller.change_drafts(*dice.updates())
                self.setFocus()

    def _switch(self, each_face: bool) -> None:
        """Start again, taking every face or a figure for each side."""
        self._controller.change_drafts(*switch_entry(each_face))
        self.setFocus()

    def _leave_to_app(self, index: int) -> None:
        """Let the app throw some dice, in the way at this index. -1 is the last way."""
        dice = dice_being_typed(self._stage())
        if not isinstance(dice, ReadOut):
            self._edit(lambda dice: dice.leave_to_app_choices()[index].entered)
        elif len(sides_of(dice.throw)) > 1:
            self._add_figure(None)

    def _erase(self) -> None:
        dice = dice_being_typed(self._stage())
        if isinstance(dice, ReadOut):
            self._controller.change_drafts(*dice.without_last_figure().updates())
            self.setFocus()
        else:
            self._edit(RealDice.without_last_face)

    def _edit(self, edit: Callable[[RealDice], Entered]) -> None:
        """Change the typed faces by `edit`, and report them once every die has one."""
        dice = dice_being_typed(self._stage())
        if isinstance(dice, RealDice):
            entered = edit(dice)
            if len(entered) == len(dice.throw.tray_contents.dice):
                self.last_face_given.emit()
                self.completed.emit(dice.throw, entered)
            else:
                self._controller.change_drafts(TYPED.to(entered))
