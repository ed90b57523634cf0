"""Declares the keys and defaults under which half-done choices in Houses are stored."""

from pipkeeper.play.declaring_stage import SharedRollDraft
from pipkeeper.play.drafts import Draft
from pipkeeper.rules.blooded.risk_declaration import Declaration

DECLARED: Draft[Declaration | None] = Draft("declared", Declaration, None)
SHARED_ROLL: Draft[SharedRollDraft[Declaration] | None] = Draft(
    "company", SharedRollDraft[Declaration], None
)
# The facts typed so far, in the order of their inputs.
FACTS: Draft[tuple[str, ...]] = Draft("facts", tuple[str, ...], ())
