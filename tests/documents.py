"""Word and OpenDocument files, made from their XML as word processors write it."""

import zipfile
from io import BytesIO

import docx
import odfdo

_W = "http://schemas.openxmlformats.org/wordprocessingml/2006/main"
_MC = "http://schemas.openxmlformats.org/markup-compatibility/2006"


def unpacked(content):
    with zipfile.ZipFile(BytesIO(content)) as archive:
        return {name: archive.read(name) for name in archive.namelist()}


def zipped(parts):
    content = BytesIO()
    with zipfile.ZipFile(content, "w", zipfile.ZIP_DEFLATED) as archive:
        for name, part in parts.items():
            archive.writestr(zipfile.ZipInfo(name), part, zipfile.ZIP_DEFLATED)
    return content.getvalue()


def saved(document):
    content = BytesIO()
    document.save(content)
    return content.getvalue()


def run(text, properties=""):
    return f'<w:r><w:rPr>{properties}</w:rPr><w:t xml:space="preserve">{text}</w:t></w:r>'


def paragraph(runs, style="", properties=""):
    return f'<w:p><w:pPr><w:pStyle w:val="{style}"/>{properties}</w:pPr>{runs}</w:p>'


def word(body, styles="", prolog="", **others):
    parts = unpacked(saved(docx.Document()))
    spaces = f'xmlns:w="{_W}" xmlns:mc="{_MC}"'
    parts["word/document.xml"] = (
        f"{prolog}<w:document {spaces}><w:body>{body}</w:body></w:document>"
    )
    parts["word/styles.xml"] = f"<w:styles {spaces}>{styles}</w:styles>"
    parts["word/stylesWithEffects.xml"] = "<a/>"
    parts |= {f"word/{name}.xml": f"<w:hdr {spaces}>{own}</w:hdr>" for name, own in others.items()}
    return zipped(parts)


def open_document(body, styles=""):
    parts = unpacked(saved(odfdo.Document("text")))
    head = parts["content.xml"].decode().partition("<office:scripts")[0]
    parts["content.xml"] = (
        f"{head}<office:automatic-styles>{styles}</office:automatic-styles><office:body>"
        f"<office:text>{body}</office:text></office:body></office:document-content>"
    )
    return zipped(parts)


def word_style(key, name, inside):
    return f'<w:style w:styleId="{key}"><w:name w:val="{name}"/>{inside}</w:style>'


def odt_style(name, family, parent="", properties=""):
    return (
        f'<style:style style:name="{name}" style:family="{family}" '
        f'style:parent-style-name="{parent}"><style:text-properties {properties}/></style:style>'
    )


U, NO_U = '<w:u w:val="single"/>', '<w:u w:val="none"/>'
# The same character in each format, with all that makes the text hard to reach.
ORLA_DOCX = word(
    paragraph(run("Orla Venn"), "Titel")
    + paragraph(run("Story"), "berschrift1")
    + paragraph(
        run("A ")
        + run("marsh", '<w:rStyle w:val="Dearer"/>')
        + run(" pi", U)
        + run("lot", f"<w:b/>{U}")
        + run(" (+2) who ", f'<w:rStyle w:val="Trait"/>{NO_U}')
        + f"<w:del>{run('rarely ')}</w:del><w:ins>{run('never refuses', U)}</w:ins>"
        + f"<w:sdt><w:sdtContent>{run(' a fare', U)}</w:sdtContent></w:sdt>"
        + run("hidden", "<w:vanish/>")
        + run(" (+1) at ")
        + f"<w:hyperlink>{run('night', U)}</w:hyperlink>{run('.')}"
    )
    + paragraph(run("Afraid of bells +1"), "", '<w:numPr><w:numId w:val="3"/></w:numPr>')
    + f"<w:tbl><w:tr><w:tc>{paragraph(run('Pool'))}</w:tc><w:tc>{paragraph(run('7'))}</w:tc></w:tr>"
    + "</w:tbl>"
    + paragraph(
        "<w:r><mc:AlternateContent>"
        + "".join(
            f"<mc:{copy}><w:txbxContent>{paragraph(run('Player: Sam'))}</w:txbxContent></mc:{copy}>"
            for copy in ("Choice", "Fallback")
        )
        + "</mc:AlternateContent></w:r>"
    ),
    word_style("Titel", "Title", "")
    + word_style("berschrift1", "heading 1", "")
    + word_style("Trait", "Trait", f"<w:rPr>{U}</w:rPr>")
    + word_style("Dearer", "Dearer", '<w:basedOn w:val="Trait"/>'),
    comments=paragraph(run("Is this allowed?")),
    footer1=paragraph(run("Page 1")),
)
ORLA_ODT = open_document(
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
