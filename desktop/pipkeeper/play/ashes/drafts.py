"""Declares the keys and defaults under which half-done choices in Ashes of Gods are stored."""

from pipkeeper.play.declaring_stage import SharedRollDraft
from pipkeeper.play.drafts import Draft
from pipkeeper.rules.ashes.roll_declaration import Declaration
from pipkeeper.rules.ashes.settlement import SettleChoices

DECLARED: Draft[Declaration | None] = Draft("declared", Declaration, None)
SHARED_ROLL: Draft[SharedRollDraft[Declaration] | None] = Draft(
    "company", SharedRollDraft[Declaration], None
)
# It carries over from roll to roll, unless a page of the notebook set it.
PAIN: Draft[int] = Draft("pain", int, 3)
CHOICES: Draft[SettleChoices] = Draft("choices", SettleChoices, SettleChoices())
# Whether the open roll has stopped play to be settled. It then waits for Settle, whatever a coin
# does to it, because Roll would otherwise take that button's place.
HAS_STOPPED: Draft[bool] = Draft("has_stopped", bool, False)
