"""Checks that exported sheets can be edited in a real LibreOffice and imported again.

libreoffice.sh runs this in an empty folder.
"""

import json
import os
import shutil
import subprocess
import sys
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import Any

import uno

FILTERS = {"docx": "MS Word 2007 XML", "odt": "writer8", "html": "HTML (StarWriter)"}
ORLA = (
    "# Orla Venn\n\nA <u>marsh pilot</u> (+2) who <u>owes a fortune</u> (+1) to the queen.\n\n"
    "- Afraid of bells\n\nPool: 9\n"
)
PARAGRAPH_BREAK = 0


def run_pipkeeper(*arguments: str) -> str:
    """Run the Pipkeeper command under trial with these arguments, and return its output."""
    return subprocess.check_output([*sys.argv[1:], *arguments], text=True)


def exported_characters(campaign: str) -> Any:
    """Return the characters of a campaign file, as its JSON export gives them."""
    return json.loads(run_pipkeeper("export", campaign))["campaign"]["characters"]


def expect_equal(actual: object, expected: object, description: str) -> None:
    """Print that the check passed, or exit with both values if they differ."""
    if actual != expected:
        raise SystemExit(f"{description}\n  found:  {actual}\n  wanted: {expected}")
    print(f"ok: {description}")


def uno_properties(**values: object) -> tuple[Any, ...]:
    """Return the keyword arguments as a tuple of LibreOffice property values."""
    kind = "com.sun.star.beans.PropertyValue"
    return tuple(uno.createUnoStruct(kind, Name=key, Value=value) for key, value in values.items())


@contextmanager
def running_libreoffice() -> Iterator[Any]:
    """Start LibreOffice without a window, yield its desktop object, and close it afterwards."""
    address = f"pipe,name=pipkeeper-trial-{os.getpid()};urp;"
    profile = f"-env:UserInstallation={Path('profile').absolute().as_uri()}"
    with subprocess.Popen(["soffice", "--headless", profile, f"--accept={address}"]) as process:
        local = uno.getComponentContext()
        resolver = local.ServiceManager.createInstance("com.sun.star.bridge.UnoUrlResolver")
        for _ in range(120):
            with suppress(uno.getClass("com.sun.star.connection.NoConnectException")):
                manager = resolver.resolve(f"uno:{address}StarOffice.ServiceManager")
                break
            time.sleep(0.5)
        else:
            process.terminate()
            raise SystemExit("LibreOffice did not start.")
        desktop = manager.createInstance("com.sun.star.frame.Desktop")
        try:
            yield desktop
        finally:
            desktop.terminate()


def type_after(document: Any, words: str, *pieces: str) -> None:
    """Type pieces of text into the document after the first place that has these words.

    A piece that begins with _ is underlined, and a newline is the Return key.
    """
    search = document.createSearchDescriptor()
    search.SearchString = words
    search.SearchCaseSensitive = True
    cursor = document.Text.createTextCursorByRange(document.findFirst(search).End)
    for piece in pieces:
        if piece == "\n":
            document.Text.insertControlCharacter(cursor, PARAGRAPH_BREAK, False)
        else:
            cursor.setString(piece.removeprefix("_"))
            cursor.CharUnderline = int(piece.startswith("_"))
        cursor.collapseToEnd()


def edit_pool_sheet(document: Any) -> None:
    type_after(document, "marsh", "_-born")
    type_after(document, "queen.", " She ", "_reads the tides", " (+2) at the café.")
    type_after(document, "Afraid of bells", " (+1)", "\n", "Sleeps by day")


def edit_ashes_sheet(document: Any) -> None:
    type_after(document, "Edge:", " Speaks to ovens")
    type_after(document, "What lies beneath?", " She set the fire.", "\n", "Twice.")


def edit_blooded_sheet(document: Any) -> None:
    type_after(document, "House:", " Wolf")
    type_after(document, "Prowess 0", "\n", "Last of the Pass", "\n", "Invoke: When outnumbered.")


def pool_result(sheet: Any) -> object:
    """Return the story, traits and pool of an exported sheet of The Pool, for comparing."""
    story = sheet["description"]
    traits = [
        (trait["wording"] or story[trait["start"] : trait["end"]], trait["bonus"])
        for trait in sheet["traits"]
    ]
    return story, traits, sheet["pool"]


# For each game: the starting sheet, the edit, what to read from the result, and what to expect.
TRIALS: dict[str, tuple[str, Callable[[Any], None], Callable[[Any], object], object]] = {
    "pool": (
        ORLA,
        edit_pool_sheet,
        pool_result,
        (
            "A marsh-born pilot who owes a fortune to the queen. She reads the tides at the café.",
            [
                *(("marsh-born pilot", 2), ("owes a fortune", 1), ("reads the tides", 2)),
                *(("Afraid of bells", 1), ("Sleeps by day", 0)),
            ],
            4,
        ),
    ),
    "ashes": (
        "Name: Edda\nConcept: A baker\nPrimal: 2\n",
        edit_ashes_sheet,
        lambda sheet: [sheet[key] for key in ("concept", "edge", "beneath", "primal")],
        ["A baker", "Speaks to ovens", "She set the fire.\n\nTwice.", 2],
    ),
    "blooded": (
        "Name: Maelis\nStyle: 2\n",
        edit_blooded_sheet,
        lambda sheet: (
            sheet["house"],
            [(aspect["phrase"], aspect["invoke"]) for aspect in sheet["aspects"]],
        ),
        ("Wolf", [("Last of the Pass", "When outnumbered.")]),
    ),
}


def round_trip(
    desktop: Any, campaign: str, edit: Callable[[Any], None], tracked: bool = False
) -> Iterator[tuple[str, Any]]:
    """Export the party, edit it in LibreOffice, and import it again from each file format.

    Yield a description of each format, with the characters of the campaign copy that imported it.
    """
    run_pipkeeper("export", campaign, "--format", "docx", "-o", "home.docx")
    exported_url = Path("home.docx").absolute().as_uri()
    document = desktop.loadComponentFromURL(exported_url, "_blank", 0, uno_properties(Hidden=True))
    document.RecordChanges = tracked
    edit(document)
    extensions = [extension for extension in FILTERS if not (tracked and extension == "html")]
    for extension in extensions:
        saved_url = Path(f"back.{extension}").absolute().as_uri()
        document.storeToURL(saved_url, uno_properties(FilterName=FILTERS[extension]))
    document.close(True)
    for extension in extensions:
        copy = shutil.copy(campaign, f"{extension} {tracked} {campaign}")
        run_pipkeeper("import", copy, f"back.{extension}", "--update")
        tracking = " with tracked changes" if tracked else ""
        yield f".{extension}{tracking}", exported_characters(copy)


def main() -> None:
    """Run the round trips for every game, with and without edits."""
    with running_libreoffice() as desktop:
        for game, (sheet_text, edit, read_result, expected) in TRIALS.items():
            sample, campaign = f"{game} sample.pipkeeper", f"{game}.pipkeeper"
            run_pipkeeper("new", sample, "--game", game, "--sample")
            for file_format, party in round_trip(desktop, sample, lambda document: None):
                expect_equal(
                    party,
                    exported_characters(sample),
                    f"{game}: the sample, only saved as {file_format}",
                )

            Path("new.md").write_text(sheet_text, "utf-8")
            run_pipkeeper("new", campaign, "--game", game)
            run_pipkeeper("import", campaign, "new.md")
            for tracked in (False, True):
                for file_format, party in round_trip(desktop, campaign, edit, tracked):
                    actual = [
                        (read_result(character["sheet"]), character["notes"]) for character in party
                    ]
                    expect_equal(actual, [(expected, "")], f"{game}: homework as {file_format}")


if __name__ == "__main__":
    main()
