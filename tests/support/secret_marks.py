"""Lists the ways in which a page's text can hold something that players must not get."""

from PySide6.QtCore import QBuffer
from PySide6.QtGui import QImage

# Each is a secret as a whole, up to the next heading of the second level.
SECRETS = [
    "%%HUSH%%",
    "%%\nHUSH\n\n# HUSH\n%%",
    "<!-- HUSH -->",
    "> [!secret]\n> HUSH",
    "> [!SECRET]- GM only\n> HUSH\n>\n> - HUSH",
    ">[!secret]+ HUSH\nHUSH",
    "> [!gm]\n> HUSH",
    "- > [!secret]\n  > HUSH",
    "> > [!secret]\n> > HUSH",
    "    > [!secret]\n    > HUSH",
    "[!secret] HUSH\nHUSH",
    "## Secret\nHUSH\n### HUSH\nHUSH",
    "## 🔒 **Secrets:**\n\nHUSH\n\n> # HUSH\n\nHUSH",
    "## GM-only\nHUSH",
    "GM only\n-------\nHUSH",
    "**Secret:** HUSH\nHUSH",
    "Secrets:\n\n- HUSH\n- HUSH",
    "> [!spoiler]- HUSH\n> HUSH",
    "> [!dm-info|wide]\n> HUSH",
    "> [!warning]- GM only\n> HUSH",
    "> [!note] Secret: HUSH\n> HUSH",
    "> [!secret]\n- HUSH\n- HUSH",
    "> [!secret]\r> HUSH\r\n> HUSH",
    "> **Secret**\n>\n> HUSH",
    "```ad-secret\nHUSH\n\n# HUSH\n```",
    "```ad-note\ntitle: DM notes\nHUSH\n```",
    "## Secrets and Clues\n- HUSH",
    "## Secret: HUSH\nHUSH",
    "## HUSH (GM only)\nHUSH",
    "## Her secret\nHUSH",
    "## 3. Game Master’s notes\nHUSH",
    "## Spoilers\nHUSH",
    "## Hidden Information\nHUSH",
    "## Clues not yet revealed\n- [ ] HUSH",
    "## Secret\nHUSH\n---\nHUSH",
    "## Secret\n```\n# HUSH\n```\nHUSH",
    "**Secrets**\n\nHUSH\n\nHUSH",
    "**Secret** - HUSH",
    "Secret 2: HUSH\n- HUSH",
    "Secret: HUSH\n---",
    "secret:: HUSH",
    "GM: HUSH",
    "(GM only) HUSH",
    "1. **Secret:** HUSH\n   - HUSH\n\n   HUSH",
    "- [x] Secret: HUSH",
    "- Secrets:\n  - HUSH",
    "HUSH\nHUSH #secret",
    "#gm-only\n\nHUSH",
    "| Who | Secret |\n|---|---|\n| HUSH | HUSH |",
]
# Each has words for the players too.
PARTLY_SECRET = [
    "Open. **Secret:** HUSH\nHUSH",
    "Open (GM note: HUSH)",
    "- Secret: HUSH\n- Open",
    "| Age | 60 |\n|---|---|\n| **Secret** | HUSH |\n| Door | Open |",
    "[[HUSH|Open]] [[HUSH/HUSH#HUSH|door]]",
    "[[HUSH/Open]]",
    "`[[HUSH|Open]]`",
    "| a | b |\n|---|---|\n| [[HUSH|Open]] | c |",
    '[Open](HUSH.md "HUSH") [door](HUSH up.md) [way](https://example.org/HUSH)',
    "[Open][1]\n\n[1]: HUSH.md",
    "Open ![[HUSH.png|HUSH]] ![HUSH](HUSH.png) ![HUSH](HUSH map.png) [[HUSH.png]]",
    "Open ![[HUSH]] ![[HUSH.mp3]] [[HUSH.pdf]]",
    "#HUSH #npc/HUSH\nOpen",
]
FRONT_MATTER = "---\naliases: [HUSH]\n---\n"


def note_with(marker, ways, public="told"):
    """Return a pasted note that has the marker in each of these ways, between public headings."""
    sections = "".join(f"{way}\n\n## {public}\n" for way in ways)
    return f"{FRONT_MATTER}{sections}".replace("HUSH", marker)


def plain_picture(colour, width=60, height=40):
    """Return a PNG of one colour."""
    image = QImage(width, height, QImage.Format.Format_ARGB32)
    image.fill(colour)
    buffer = QBuffer()
    image.save(buffer, "png")
    return bytes(buffer.data().data())
