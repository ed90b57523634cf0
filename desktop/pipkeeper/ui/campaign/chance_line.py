"""Shows the line above the Roll button: the roll's one chance, or why it cannot be made."""

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QWidget

from pipkeeper.i18n import _, pgettext
from pipkeeper.play.declaring_stage import DeclaringStage
from pipkeeper.play.stage import AnyStage
from pipkeeper.ui.controller import AnyController
from pipkeeper.ui.widgets.buttons import Button
from pipkeeper.ui.widgets.labels import ElidedLabel, label, show_or_hide_text
from pipkeeper.ui.widgets.layouts import row, with_stretch
from pipkeeper.ui.widgets.properties import set_tooltip


class ChanceLine(QWidget):
    """Shows a roll's chance or its refusal, beside the button that unfolds the other odds."""

    def __init__(self, controller: AnyController) -> None:
        super().__init__()
        self._controller = controller
        self.chance = ElidedLabel("strong")
        self.why_not = label(role="muted", wrap=True)
        self._unfold = Button(pgettext("button", "Odds"), self._toggle_odds, "chip")
        self._unfold.setCheckable(True)
        # A click leaves the keyboard where it was, in the roll's choices.
        self._unfold.setFocusPolicy(Qt.FocusPolicy.TabFocus)
        set_tooltip(self._unfold, _("Show all the odds of each roll, or fold them away again."))
        line = row(self.chance, self.why_not, self._unfold, margin=(4, 0, 0, 0))
        # A long refusal grows upwards, and leaves the button where it is.
        line.setAlignment(self._unfold, Qt.AlignmentFlag.AlignBottom)
        self.setLayout(with_stretch(line, self.chance, self.why_not))

    def show_stage(self, stage: AnyStage | None, why_not: str) -> None:
        """Show the refusal if there is one, or else the chance of the roll being declared."""
        chance = ""
        if isinstance(stage, DeclaringStage):
            chance = stage.chance()
            why_not = "" if stage.is_refusal_obvious else why_not
        show_or_hide_text(self.chance, "" if why_not else chance)
        show_or_hide_text(self.why_not, why_not)
        self._unfold.setVisible(bool(chance))
        self._unfold.setChecked(self._controller.preferences.odds_unfolded)
        self.setVisible(bool(chance or why_not))

    def _toggle_odds(self) -> None:
        self._controller.preferences.odds_unfolded = self._unfold.isChecked()
        self._controller.refresh()
