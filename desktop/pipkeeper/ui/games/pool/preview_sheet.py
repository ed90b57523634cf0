"""Shows a Pool sheet in an import's preview, where the pool and bonuses can be corrected."""

from collections.abc import Callable

from pipkeeper.i18n import _
from pipkeeper.play.pool.sheet import ShownSheet, preview_sheet
from pipkeeper.rules.pool.state import PoolCampaign, PoolCharacter
from pipkeeper.ui.campaign.sheet_fields import SheetStepper
from pipkeeper.ui.controller import Controller
from pipkeeper.ui.games.pool.sheet import PoolSheet
from pipkeeper.ui.widgets.labels import caption
from pipkeeper.ui.widgets.layouts import STRETCH, column, in_frame, row


class PoolPreviewSheet(PoolSheet):
    """Shows an imported Pool character, with a number field in place of the heap of dice."""

    warns_of_lost_bonuses = False

    def __init__(
        self,
        controller: Controller[PoolCampaign],
        updated_character: Callable[[], PoolCharacter | None],
    ) -> None:
        super().__init__(controller)
        self._updated_character = updated_character
        self._dice = SheetStepper(controller, _("Dice in the pool"))
        self._dice.min_digits = 4
        self._dice.number.digit_replaces_value = False
        # Kept, or Qt would delete the labels that PoolSheet still fills in.
        self._unused_corner = self.corner
        title = row(STRETCH, caption(_("Pool")), STRETCH)
        self.corner = in_frame(column(STRETCH, self._dice, title, STRETCH, gap=2))

    def redraw(self) -> None:
        super().redraw()
        self._dice.show_field(self.shown.pool)
        self.corner.setVisible(self._updated_character() is None)

    def read_sheet(self) -> ShownSheet:
        """Return the selected character's sheet as the import's preview shows it."""
        return preview_sheet(self._controller.situation, self._updated_character())
