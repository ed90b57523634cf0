"""What may be half done in Houses of the Blooded."""

from pipkeeper.play.declaring import Company
from pipkeeper.play.drafts import Draft
from pipkeeper.rules.blooded.declaring import Declaration

DECLARED: Draft[Declaration | None] = Draft("declared", Declaration, None)
COMPANY: Draft[Company[Declaration] | None] = Draft("company", Company[Declaration], None)
# In the order that they are offered.
FACTS: Draft[tuple[str, ...]] = Draft("facts", tuple[str, ...], ())
