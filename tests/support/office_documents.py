"""Builds Word and OpenDocument files from their XML, as word processors write it."""

import zipfile
from io import BytesIO

import docx
import odfdo

_W = "http://schemas.openxmlformats.org/wordprocessingml/2006/main"
_MC = "http://schemas.openxmlformats.org/markup-compatibility/2006"


def unpacked(content):
    """Return the files inside a zip archive, by name."""
    with zipfile.ZipFile(BytesIO(content)) as archive:
        return {name: archive.read(name) for name in archive.namelist()}


def zipped(parts):
    """Return a zip archive that holds these files."""
    content = BytesIO()
    with zipfile.ZipFile(content, "w", zipfile.ZIP_DEFLATED) as archive:
        for name, part in parts.items():
            archive.writestr(zipfile.ZipInfo(name), part, zipfile.ZIP_DEFLATED)
    return content.getvalue()


def document_bytes(document):
    """Return the bytes of a Word or OpenDocument document."""
    content = BytesIO()
    document.save(content)
    return content.getvalue()


def word_run(text, properties=""):
    """Return the XML of a Word run, which is a piece of text with one formatting."""
    return f'<w:r><w:rPr>{properties}</w:rPr><w:t xml:space="preserve">{text}</w:t></w:r>'


def word_paragraph(runs, style="", properties=""):
    """Return the XML of a Word paragraph that holds these runs."""
    return f'<w:p><w:pPr><w:pStyle w:val="{style}"/>{properties}</w:pPr>{runs}</w:p>'


def docx_file(body, styles="", prolog="", **others):
    """Return a .docx file with this XML as its body."""
    parts = unpacked(document_bytes(docx.Document()))
    spaces = f'xmlns:w="{_W}" xmlns:mc="{_MC}"'
    parts["word/document.xml"] = (
        f"{prolog}<w:document {spaces}><w:body>{body}</w:body></w:document>"
    )
    parts["word/styles.xml"] = f"<w:styles {spaces}>{styles}</w:styles>"
    parts["word/stylesWithEffects.xml"] = "<a/>"
    parts |= {f"word/{name}.xml": f"<w:hdr {spaces}>{xml}</w:hdr>" for name, xml in others.items()}
    return zipped(parts)


def odt_file(body, styles=""):
    """Return an .odt file with this XML as its body."""
    parts = unpacked(document_bytes(odfdo.Document("text")))
    head = parts["content.xml"].decode().partition("<office:scripts")[0]
    parts["content.xml"] = (
        f"{head}<office:automatic-styles>{styles}</office:automatic-styles><office:body>"
        f"<office:text>{body}</office:text></office:body></office:document-content>"
    )
    return zipped(parts)


def word_style(key, name, inside):
    """Return the XML that defines a Word style."""
    return f'<w:style w:styleId="{key}"><w:name w:val="{name}"/>{inside}</w:style>'


def odt_style(name, family, parent="", properties=""):
    """Return the XML that defines an OpenDocument style."""
    return (
        f'<style:style style:name="{name}" style:family="{family}" '
        f'style:parent-style-name="{parent}"><style:text-properties {properties}/></style:style>'
    )


UNDERLINE = '<w:u w:val="single"/>'
NO_UNDERLINE = '<w:u w:val="none"/>'
# The same character in each format, with all that makes the text hard to reach.
ORLA_DOCX = docx_file(
    word_paragraph(word_run("Orla Venn"), "Titel")
    + word_paragraph(word_run("Story"), "berschrift1")
    + word_paragraph(
        word_run("A ")
        + word_run("marsh", '<w:rStyle w:val="Dearer"/>')
        + word_run(" pi", UNDERLINE)
        + word_run("lot", f"<w:b/>{UNDERLINE}")
        + word_run(" (+2) who ", f'<w:rStyle w:val="Trait"/>{NO_UNDERLINE}')
        + f"<w:del>{word_run('rarely ')}</w:del>"
        + f"<w:ins>{word_run('never refuses', UNDERLINE)}</w:ins>"
        + f"<w:sdt><w:sdtContent>{word_run(' a fare', UNDERLINE)}</w:sdtContent></w:sdt>"
        + word_run("hidden", "<w:vanish/>")
        + word_run(" (+1) at ")
        + f"<w:hyperlink>{word_run('night', UNDERLINE)}</w:hyperlink>{word_run('.')}"
    )
    + word_paragraph(word_run("Afraid of bells +1"), "", '<w:numPr><w:numId w:val="3"/></w:numPr>')
    + f"<w:tbl><w:tr><w:tc>{word_paragraph(word_run('Pool'))}</w:tc>"
    + f"<w:tc>{word_paragraph(word_run('7'))}</w:tc></w:tr>"
    + "</w:tbl>"
    + word_paragraph(
        "<w:r><mc:AlternateContent>"
        + "".join(
            f"<mc:{copy}><w:txbxContent>{word_paragraph(word_run('Player: Sam'))}"
            f"</w:txbxContent></mc:{copy}>"
            for copy in ("Choice", "Fallback")
        )
        + "</mc:AlternateContent></w:r>"
    ),
    word_style("Titel", "Title", "")
    + word_style("berschrift1", "heading 1", "")
    + word_style("Trait", "Trait", f"<w:rPr>{UNDERLINE}</w:rPr>")
    + word_style("Dearer", "Dearer", '<w:basedOn w:val="Trait"/>'),
    comments=word_paragraph(word_run("Is this allowed?")),
    footer1=word_paragraph(word_run("Page 1")),
)
ORLA_ODT = odt_file(
    "<text:tracked-changes><text:changed-region><text:deletion><text:p>rarely</text:p>"
    "</text:deletion></text:changed-region></text:tracked-changes>"
    '<text:p text:style-name="P1">Orla Venn</text:p>'
    '<text:h text:outline-level="1">Story</text:h>'
    '<text:p>A<text:s/><text:span text:style-name="T2">marsh</text:span>'
    '<text:span text:style-name="T1"> pi<text:span text:style-name="T3">lot</text:span></text:span>'
    ' (+2) who <text:span text:style-name="T1">never refuses<office:annotation>'
    "<dc:creator>Sam</dc:creator><text:p>Is this allowed?</text:p></office:annotation> a fare"
    '</text:span> (+1) at <text:a><text:span text:style-name="T1">night</text:span></text:a>.'
    "</text:p><text:list><text:list-item><text:p>Afraid of bells +1</text:p></text:list-item>"
    "</text:list><table:table><table:table-row><table:table-cell><text:p>Pool</text:p>"
    "</table:table-cell><table:table-cell><text:p>7</text:p></table:table-cell></table:table-row>"
    "</table:table><text:p><draw:frame><draw:text-box><text:p>Player: Sam</text:p></draw:text-box>"
    "</draw:frame></text:p>",
    odt_style("Title", "paragraph")
    + odt_style("P1", "paragraph", "Title")
    + odt_style("T1", "text", "", 'style:text-underline-style="solid"')
    + odt_style("T2", "text", "T1")
    + odt_style("T3", "text", "", 'fo:font-weight="bold"'),
)
