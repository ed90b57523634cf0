"""Defines the fields that show a sheet's texts and numbers, and pass edits to the controller."""

from pipkeeper.play.sheet import SheetNumber, SheetText
from pipkeeper.ui.controller import AnyController
from pipkeeper.ui.widgets.fields import LineField, TextField
from pipkeeper.ui.widgets.pickers import Stepper


def store_text(controller: AnyController, field: SheetText, text: str) -> None:
    """Show new text for a field of a sheet at once, and have it saved shortly."""
    controller.apply_typing(field.field_key, lambda campaign: field.rule(campaign, text))


def store_number(
    controller: AnyController, field: SheetNumber, value: int, announce: bool = False
) -> None:
    """Set a number on a sheet. With `announce`, show the journal's line as a notice."""
    if field.field_key:
        controller.apply_typing(field.field_key, lambda campaign: field.rule(campaign, value))
    else:
        controller.apply_rule(lambda campaign: field.rule(campaign, value), show_notice=announce)


class SheetLineField(LineField):
    """Shows a one-line text of a sheet, and stores what is typed into it."""

    def __init__(
        self, controller: AnyController, name: str, hint: str = "", role: str = ""
    ) -> None:
        super().__init__(name, self.store, hint, role)
        self._controller = controller
        self._field: SheetText | None = None

    def show_field(self, field: SheetText) -> None:
        """Show a sheet's text, and send later typing to its rule."""
        self._field = field
        if field.name:
            self.setAccessibleName(field.name)
        self.show_text(field.text, field.field_key)

    def store(self, text: str) -> None:
        """Store this text in the sheet's field that is shown."""
        if self._field:
            store_text(self._controller, self._field, text)


class SheetTextField(TextField):
    """Shows a text of a sheet that may take several lines, and stores what is typed into it."""

    def __init__(
        self, controller: AnyController, name: str, hint: str = "", role: str = ""
    ) -> None:
        super().__init__(name, self._store, hint, role)
        self._controller = controller
        self._field: SheetText | None = None

    def show_field(self, field: SheetText) -> None:
        """Show a sheet's text, and send later typing to its rule."""
        self._field = field
        if field.name:
            self.setAccessibleName(field.name)
        self.show_text(field.text, field.field_key)

    def _store(self, text: str) -> None:
        """Store this text in the sheet's field that is shown."""
        if self._field:
            store_text(self._controller, self._field, text)


class SheetStepper(Stepper):
    """Shows a number of a sheet between − and + buttons, and stores each change."""

    def __init__(self, controller: AnyController, name: str) -> None:
        super().__init__(name, self._store)
        self._controller = controller
        self._field: SheetNumber | None = None

    def show_field(self, field: SheetNumber) -> None:
        """Show a sheet's number, and send later changes to its rule."""
        self._field = field
        if field.name:
            self.set_name(field.name)
        self.show_value(field.value, 0, field.highest)

    def _store(self, value: int) -> None:
        """Store this value in the sheet's number that is shown."""
        if self._field:
            store_number(self._controller, self._field, value)
