"""Collects what a document holds but does not show, so that remarks can say it was left out."""

from collections.abc import Iterable
from itertools import groupby

from pipkeeper.exchange.imported_character import quote_list
from pipkeeper.exchange.rich_text import HIDDEN, RichText
from pipkeeper.i18n import _, ngettext

_LONGEST_QUOTED = 200


class LeftOut:
    """Holds what a reader kept out of a document's text.

    Hidden words do not go into a character's notes, because those are printed and taken home.
    """

    def __init__(self) -> None:
        self.hidden: list[str] = []
        # The prompts of a form's fields that nobody filled in.
        self.prompts: list[str] = []
        # The names of the pictures and other files that the text shows inside itself.
        self.embedded: list[str] = []
        self.symbols = 0

    def without_hidden(self, runs: Iterable[RichText]) -> list[RichText]:
        """Return the runs of a paragraph that are shown, and keep the text of the others."""
        shown: list[RichText] = []
        filled = (run for run in runs if run.text)
        for is_hidden, group in groupby(filled, lambda run: run.looks[0] == HIDDEN):
            if is_hidden:
                self.hidden.append(RichText.joined(group).text)
            else:
                first, *rest = group
                # Hidden words between two others leave both of their spaces.
                if shown and shown[-1].text.endswith(" ") and first.text.startswith(" "):
                    first = first.part(1)
                shown += [first, *rest]
        return shown

    def add_remarks(self, remarks: list[str] | None) -> None:
        """Add a remark for each kind of thing that was left out."""
        if remarks is None:
            return
        if quoted := quote_list(self.hidden, _LONGEST_QUOTED):
            remarks.append(
                _("Hidden text was left out, so that no player sees it: {quotes}.").format(
                    quotes=quoted
                )
            )
        if quoted := quote_list(self.prompts):
            remarks.append(
                _("The prompts of unfilled fields were left out: {quotes}.").format(quotes=quoted)
            )
        if quoted := quote_list(self.embedded):
            remarks.append(
                _("Embedded pictures and files were left out: {quotes}.").format(quotes=quoted)
            )
        if self.symbols:
            remarks.append(
                ngettext(
                    "{count} symbol in a special font could not be read, and was left out.",
                    "{count} symbols in a special font could not be read, and were left out.",
                    self.symbols,
                ).format(count=self.symbols)
            )
