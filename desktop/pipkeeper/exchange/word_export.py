"""Exports character sheets as Word documents, which players can edit at home and send back."""

from collections.abc import Iterable, Sequence
from io import BytesIO
from pathlib import Path

import docx
from docx.document import Document
from docx.enum.style import WD_STYLE_TYPE
from docx.oxml.ns import qn
from docx.shared import Pt, RGBColor

from pipkeeper.exchange.formats import GameFormats
from pipkeeper.exchange.rich_text import BOLD, BULLET, UNDERLINED, RichText
from pipkeeper.exchange.sheet_export import sheet_paragraphs
from pipkeeper.exchange.written.character_text import ADVICE_TEMPLATE
from pipkeeper.i18n import N_, _
from pipkeeper.rules.campaign import AnyCampaign, AnyCharacter
from pipkeeper.store.home import file_name

DOCX_SUFFIX = ".docx"

_ADVICE_STYLE = "Advice"
_SEND_BACK = N_("Send the file back to your GM. Nothing inside these brackets is read.")
# Size, colour, and the space above and below.
_STYLES = {
    "Normal": (12, "2A241D", 0, 9),
    "Heading 1": (26, "2A241D", 0, 6),
    "Heading 2": (14, "665B4B", 16, 4),
    _ADVICE_STYLE: (10, "665B4B", 0, 16),
}


def characters_docx(
    formats: GameFormats, campaign: AnyCampaign, characters: Sequence[AnyCharacter]
) -> bytes:
    """Return a Word document with the characters' sheets, each beginning a new page."""
    file = _blank_document()
    title = characters[0].display_name if len(characters) == 1 else campaign.name
    file.core_properties.title = title[:100]
    for character in characters:
        name, *rest = sheet_paragraphs(formats, character, blanks=True)
        heading = file.add_heading(name.text, 1)
        heading.paragraph_format.page_break_before = character is not characters[0]
        advice = f"{formats.advice(campaign, character)}\n{_(_SEND_BACK)}"
        file.add_paragraph(_(ADVICE_TEMPLATE).format(advice=advice), _ADVICE_STYLE)
        for rich in rest:
            _add_paragraph(file, rich)
    content = BytesIO()
    file.save(content)
    return content.getvalue()


def docx_path_for_each(
    folder: Path, characters: Iterable[AnyCharacter]
) -> dict[Path, AnyCharacter]:
    """Choose a Word file path in the folder for each character.

    Characters with the same name are numbered, so that no file replaces another.
    """
    files: dict[str, tuple[Path, AnyCharacter]] = {}
    for character in characters:
        name = file_name(character.display_name, DOCX_SUFFIX)
        number = 1
        while name.casefold() in files:
            number += 1
            name = file_name(character.display_name, f" {number}{DOCX_SUFFIX}")
        files[name.casefold()] = (folder / name, character)
    return dict(files.values())


def _add_paragraph(file: Document, rich: RichText) -> None:
    """Append rich text to the Word document as a heading, a list item or paragraphs."""
    if rich.level is not None:
        file.add_heading(rich.text, rich.level)
    elif rich.text.startswith(BULLET):
        file.add_paragraph(rich.text.removeprefix(BULLET), "List Bullet")
    else:
        for part in rich.split("\n\n"):
            paragraph = file.add_paragraph()
            for words, look in part.runs():
                run = paragraph.add_run(words)
                # None leaves the choice to the paragraph's style.
                run.underline = True if look == UNDERLINED else None
                run.bold = True if look == BOLD else None


def _blank_document() -> Document:
    """Return an empty Word document with Pipkeeper's styles and no author."""
    file = docx.Document()
    properties = file.core_properties
    properties.author = properties.comments = properties.last_modified_by = ""
    advice = file.styles.add_style(_ADVICE_STYLE, WD_STYLE_TYPE.PARAGRAPH)
    advice.base_style = file.styles["Normal"]
    advice.next_paragraph_style = file.styles["Normal"]
    advice.font.italic = True
    for name, (size, colour, above, below) in _STYLES.items():
        style = file.styles[name]
        # The template's theme fonts would win over a named one.
        for fonts in style.element.findall(f".//{qn('w:rFonts')}"):
            fonts.getparent().remove(fonts)
        style.font.name = "Georgia"
        style.font.size = Pt(size)
        style.font.color.rgb = RGBColor.from_string(colour)
        style.paragraph_format.space_before = Pt(above)
        style.paragraph_format.space_after = Pt(below)
    return file
