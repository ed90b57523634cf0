"""The paragraphs of an exported sheet, before they are given a file's format."""

from typing import NamedTuple

from pipkeeper.exchange.rich_text import BOLD, PLAIN, RichText, guarded


class Pen(NamedTuple):
    """An empty paragraph is left out."""

    # Whether users' text is guarded, because it would be misread as it is.
    guards: bool = False
    # Whether empty fields are written too, for someone to fill in.
    blanks: bool = False

    def text(self, words: str, look: str = PLAIN) -> RichText:
        return RichText.of(guarded(words) if self.guards else words, look)

    def prose(self, words: str) -> RichText:
        return self.text(words.strip()) if words.strip() else RichText()

    def heading(self, words: str, level: int) -> RichText:
        return RichText.of(words, str(level))

    def field(self, label: str, words: str) -> RichText:
        """For users' own words."""
        return _labelled(label, self.prose(words)) if words.strip() or self.blanks else RichText()

    def figure(self, label: str, value: object) -> RichText:
        """For our words and numbers."""
        return _labelled(label, RichText.of(str(value))) if str(value) else RichText()


def _labelled(label: str, value: RichText) -> RichText:
    return RichText.joined([RichText.of(label + ":" * (label[-1] != "?"), BOLD), value], " ")
