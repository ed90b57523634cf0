"""Updates one existing character from an imported sheet, step by step through the rules."""

import re
from collections.abc import Callable
from difflib import get_close_matches
from typing import Any

from pipkeeper.i18n import _
from pipkeeper.rules import party
from pipkeeper.rules.action import Action
from pipkeeper.rules.campaign import AnyCampaign, AnyCharacter
from pipkeeper.rules.prose import one_line, quoted, shortened
from pipkeeper.rules.refusal import Refusal

_MOST_QUOTED = 120


def quote(text: str) -> str:
    """Return the text in quotation marks for a message, shortened and without a final full stop."""
    return quoted(shortened(text.rstrip().removesuffix("."), _MOST_QUOTED))


class Revision:
    """Applies an imported sheet's changes to one character, and records each as a sentence."""

    def __init__(self, campaign: AnyCampaign, who: int) -> None:
        # The campaign after every step so far, including those that need a GM correction.
        self.campaign = campaign
        self.who = who
        self.before = campaign.character(who)
        # A sentence for each change.
        self.changes: list[str] = []
        # Those of the changes that take something away: a trait, an aspect or part of a bonus.
        self.losses: list[str] = []
        # The journal's wording of each change that quotes a free text, as other players read it.
        self.public_wording: dict[str, str] = {}
        self.refusals: list[str] = []
        self.remarks: list[str] = []
        # The keys of the figures that the game has handled. The others are tracked in play.
        self.handled_keys: set[str] = set()

    @property
    def character(self) -> AnyCharacter:
        """Return the character with the changes made so far."""
        return self.campaign.character(self.who)

    def apply(self, rule: Callable[..., Action[Any]], *arguments: object, **named: object) -> None:
        """Apply a rule whose first two arguments are the campaign and the character's id."""
        self.campaign = rule(self.campaign, self.who, *arguments, **named).campaign

    def try_apply(self, rule: Callable[..., Action[Any]], *arguments: object) -> str:
        """Apply a rule if it is allowed. Return its refusal, or an empty string on success."""
        try:
            self.apply(rule, *arguments)
        except Refusal as refusal:
            return str(refusal)
        return ""

    def record_loss(self, sentence: str) -> None:
        """Record a change that takes something from the character, to be said before the rest."""
        self.changes.append(sentence)
        self.losses.append(sentence)

    def write_text(self, field: str, label: str, text: str) -> None:
        """Replace a text field of the sheet and record the change. Blank text changes nothing."""
        old = getattr(self.character.sheet, field)
        if text.strip() and text.strip() != old.strip():
            self.apply(party.write_on_sheet, field, text)
            self.record_text_change(label, old, text)

    def record_text_change(self, label: str, old: str, new: str) -> None:
        """Record a sentence saying that a text was added to or replaced."""
        old, new = one_line(old), one_line(new)
        if old and new.startswith(old) and new != old:
            change = _("{words} is added.").format(words=quote(new[len(old) :]))
        elif old:
            # Translators: a field's new words, and those that it had.
            change = _("{new} (was {old}).").format(new=quote(new), old=quote(old))
        else:
            change = f"{quote(new)}."
        if label.endswith("?"):
            self.changes.append(f"{label} {change}")
        else:
            # Translators: {label} names a field of a sheet, and {change} tells what it now holds.
            self.changes.append(_("{label}: {change}").format(label=label, change=change))
        # Translators: {label} is the name of a field of a sheet, in quotation marks.
        rewritten = _("{label} is rewritten.").format(label=quote(label))
        self.public_wording[self.changes[-1]] = rewritten
        self.warn_if_last_sentence_missing(old, new)

    def warn_if_last_sentence_missing(self, old: str, new: str) -> None:
        """Add a remark if the imported text lacks the last sentence of the current text.

        The file cannot show whether the player cut those words, or never had them.
        """
        last = re.split(r"(?<=[.!?])\s+", old)[-1]
        earlier = old.removesuffix(last).strip()
        if not earlier or earlier not in new:
            return
        new_ending = new.rpartition(earlier)[2].strip()
        if not get_close_matches(last[:300], [new_ending[:300]], n=1, cutoff=0.5):
            self.remarks.append(
                _(
                    "The file lacks {sentence}. If that was written after the sheet went home, "
                    "add it to the file's text, or it will be lost."
                ).format(sentence=quote(last))
            )
