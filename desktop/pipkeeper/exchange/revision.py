"""One character's update, as it is typed into their sheet step by step through the rules."""

import re
from collections.abc import Callable
from difflib import get_close_matches
from typing import Any

from pipkeeper.rules import party
from pipkeeper.rules.action import Action
from pipkeeper.rules.campaign import AnyCampaign, AnyCharacter
from pipkeeper.rules.prose import one_line, shortened
from pipkeeper.rules.refusal import Refusal

_MOST_QUOTED = 120


def quote(text: str) -> str:
    return f"“{shortened(text.rstrip().removesuffix('.'), _MOST_QUOTED)}”"


class Revision:
    def __init__(self, campaign: AnyCampaign, who: int) -> None:
        # With every step, those that only a correction can make included.
        self.campaign = campaign
        self.who = who
        self.before = campaign.character(who)
        # Each of these is a sentence.
        self.changes: list[str] = []
        # For those that quote a free text, what the journal says: other players read it.
        self.in_public: dict[str, str] = {}
        self.refusals: list[str] = []
        self.remarks: list[str] = []
        # The keys of the figures that the game has dealt with. The others are tracked in play.
        self.typed: set[str] = set()

    @property
    def character(self) -> AnyCharacter:
        return self.campaign.character(self.who)

    def do(self, rule: Callable[..., Action[Any]], *arguments: object, **named: object) -> None:
        """A rule that takes the campaign and the character first."""
        self.campaign = rule(self.campaign, self.who, *arguments, **named).campaign

    def why_not(self, rule: Callable[..., Action[Any]], *arguments: object) -> str:
        """Empty if the step was made."""
        try:
            self.do(rule, *arguments)
        except Refusal as refusal:
            return str(refusal)
        return ""

    def write(self, field: str, label: str, text: str) -> None:
        """A free text on the sheet. An empty one in the file wipes nothing."""
        old = getattr(self.character.sheet, field)
        if text.strip() and text.strip() != old.strip():
            self.do(party.write_on_sheet, field, text)
            self.tell(label, old, text)

    def tell(self, label: str, old: str, new: str) -> None:
        lead = label if label.endswith("?") else f"{label}:"
        old, new = one_line(old), one_line(new)
        if old and new.startswith(old) and new != old:
            self.changes.append(f"{lead} {quote(new[len(old) :])} is added.")
        else:
            self.changes.append(f"{lead} {quote(new)}{f' (was {quote(old)})' if old else ''}.")
        self.in_public[self.changes[-1]] = f"{quote(label)} is rewritten."
        self.mind_the_end(old, new)

    def mind_the_end(self, old: str, new: str) -> None:
        """The file cannot show whether the player cut those words, or never had them."""
        last = re.split(r"(?<=[.!?])\s+", old)[-1]
        kept = old.removesuffix(last).strip()
        if (
            kept
            and kept in new
            and not get_close_matches(last[:300], [new.rpartition(kept)[2].strip()[:300]], 1, 0.5)
        ):
            self.remarks.append(
                f"The file lacks {quote(last)}. If that was written after the sheet went home, "
                "add it to the file's text, or it will be lost."
            )
