"""Builds the paragraphs of an exported sheet, before they are saved as Markdown or Word."""

from typing import NamedTuple

from pipkeeper.exchange.rich_text import BOLD, PLAIN, RichText, guarded


class ParagraphWriter(NamedTuple):
    """Builds the headings, labelled fields and text of an exported sheet.

    A method returns empty text for a paragraph that is to be left out.
    """

    # Whether users' text gets guard marks (see GUARD), so that it is not misread on import.
    guards: bool = False
    # Whether empty fields are written too, for someone to fill in.
    blanks: bool = False

    def text(self, words: str, look: str = PLAIN) -> RichText:
        """Return a user's words as rich text, with guard marks if they are turned on."""
        return RichText.of(guarded(words) if self.guards else words, look)

    def prose(self, words: str) -> RichText:
        """Return a user's words as a paragraph, without the white space around them."""
        return self.text(words.strip()) if words.strip() else RichText()

    def heading(self, words: str, level: int) -> RichText:
        """Return a heading paragraph of the given level."""
        return RichText.of(words, str(level))

    def field(self, label: str, words: str) -> RichText:
        """Return a label and a user's words. An empty field is written only with `blanks`."""
        return _labelled(label, self.prose(words)) if words.strip() or self.blanks else RichText()

    def figure(self, label: str, value: object) -> RichText:
        """Return a label and a value that the app supplies, such as a number, with no guards."""
        return _labelled(label, RichText.of(str(value))) if str(value) else RichText()


def _labelled(label: str, value: RichText) -> RichText:
    """Return a bold label followed by its value. A question gets no colon."""
    lead = label if label.endswith("?") else f"{label}:"
    return RichText.joined([RichText.of(lead, BOLD), value], " ")
