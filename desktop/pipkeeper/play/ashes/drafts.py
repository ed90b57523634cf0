"""Declares the drafts that hold unfinished input in Ashes of Gods."""

from pipkeeper.play.declaring import Company
from pipkeeper.play.drafts import Draft
from pipkeeper.rules.ashes.declaring import Declaration
from pipkeeper.rules.ashes.settling import Choices

DECLARED: Draft[Declaration | None] = Draft("declared", Declaration, None)
COMPANY: Draft[Company[Declaration] | None] = Draft("company", Company[Declaration], None)
# It carries over from roll to roll, unless a page of the notebook set it.
PAIN: Draft[int] = Draft("pain", int, 3)
CHOICES: Draft[Choices] = Draft("choices", Choices, Choices())
