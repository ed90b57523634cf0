"""Declares the drafts that hold unfinished input in Houses of the Blooded."""

from pipkeeper.play.declaring import Company
from pipkeeper.play.drafts import Draft
from pipkeeper.rules.blooded.declaring import Declaration

DECLARED: Draft[Declaration | None] = Draft("declared", Declaration, None)
COMPANY: Draft[Company[Declaration] | None] = Draft("company", Company[Declaration], None)
# The facts typed so far, in the order of their inputs.
FACTS: Draft[tuple[str, ...]] = Draft("facts", tuple[str, ...], ())
