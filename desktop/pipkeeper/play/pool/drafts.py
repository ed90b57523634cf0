"""Declares the keys and defaults under which The Pool's half-done choices are stored."""

from typing import Literal

from pipkeeper.play.declaring_stage import SharedRollDraft
from pipkeeper.play.drafts import Draft
from pipkeeper.rules.pool.roll_actions import Declaration

SessionEndStepName = Literal["refresh", "gifts", "words"]

DECLARED: Draft[Declaration | None] = Draft("declared", Declaration, None)
SHARED_ROLL: Draft[SharedRollDraft[Declaration] | None] = Draft(
    "company", SharedRollDraft[Declaration], None
)
# It carries over from roll to roll, unless a page of the notebook set it.
GM_DICE: Draft[int] = Draft("gm_dice", int, 2)
MONOLOGUE: Draft[str] = Draft("monologue", str, "")
# How many dice each character puts into a rage against death, by id.
RAGE: Draft[dict[int, int]] = Draft("rage", dict[int, int], {})
SESSION_END_STEP: Draft[SessionEndStepName | None] = Draft("session_step", SessionEndStepName, None)
# The giver's id, the receiver's id, and the number of dice.
GIFT: Draft[tuple[int, int, int]] = Draft("gift", tuple[int, int, int], (0, 0, 1))
