"""A player's homework, done in LibreOffice. libreoffice.sh runs this in an empty folder."""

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


def pipkeeper(*arguments: str) -> str:
    return subprocess.check_output([*sys.argv[1:], *arguments], text=True)


def characters(campaign: str) -> Any:
    return json.loads(pipkeeper("export", campaign))["campaign"]["characters"]


def expect(found: object, wanted: object, what: str) -> None:
    if found != wanted:
        raise SystemExit(f"{what}\n  found:  {found}\n  wanted: {wanted}")
    print(f"ok: {what}")


def options(**values: object) -> tuple[Any, ...]:
    kind = "com.sun.star.beans.PropertyValue"
    return tuple(uno.createUnoStruct(kind, Name=key, Value=own) for key, own in values.items())


@contextmanager
def office() -> Iterator[Any]:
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
    """A piece that begins with _ is underlined, and a line's end is the Return key."""
    search = document.createSearchDescriptor()
    search.SearchString, search.SearchCaseSensitive = words, True
    cursor = document.Text.createTextCursorByRange(document.findFirst(search).End)
    for piece in pieces:
        if piece == "\n":
            document.Text.insertControlCharacter(cursor, PARAGRAPH_BREAK, False)
        else:
            cursor.setString(piece.removeprefix("_"))
            cursor.CharUnderline = int(piece.startswith("_"))
        cursor.collapseToEnd()


def pool_homework(document: Any) -> None:
    type_after(document, "marsh", "_-born")
    type_after(document, "queen.", " She ", "_reads the tides", " (+2) at the café.")
    type_after(document, "Afraid of bells", " (+1)", "\n", "Sleeps by day")


def ashes_homework(document: Any) -> None:
    type_after(document, "Edge:", " Speaks to ovens")
    type_after(document, "What lies beneath?", " She set the fire.", "\n", "Twice.")


def blooded_homework(document: Any) -> None:
    type_after(document, "House:", " Wolf")
    type_after(document, "Prowess 0", "\n", "Last of the Pass", "\n", "Invoke: When outnumbered.")


def pool_result(sheet: Any) -> object:
    story = sheet["description"]
    traits = [(t["wording"] or story[t["start"] : t["end"]], t["bonus"]) for t in sheet["traits"]]
    return story, traits, sheet["pool"]


TRIALS: dict[str, tuple[str, Callable[[Any], None], Callable[[Any], object], object]] = {
    "pool": (
        ORLA,
        pool_homework,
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
        ashes_homework,
        lambda sheet: [sheet[key] for key in ("concept", "edge", "beneath", "primal")],
        ["A baker", "Speaks to ovens", "She set the fire.\n\nTwice.", 2],
    ),
    "blooded": (
        "Name: Maelis\nStyle: 2\n",
        blooded_homework,
        lambda sheet: (sheet["house"], [(a["phrase"], a["invoke"]) for a in sheet["aspects"]]),
        ("Wolf", [("Last of the Pass", "When outnumbered.")]),
    ),
}


def round_trip(
    desktop: Any, campaign: str, edit: Callable[[Any], None], tracked: bool = False
) -> Iterator[tuple[str, Any]]:
    """For each format, the party after it has come back to a copy of the campaign."""
    pipkeeper("export", campaign, "--format", "docx", "-o", "home.docx")
    home = Path("home.docx").absolute().as_uri()
    document = desktop.loadComponentFromURL(home, "_blank", 0, options(Hidden=True))
    document.RecordChanges = tracked
    edit(document)
    kinds = [kind for kind in FILTERS if not (tracked and kind == "html")]
    for kind in kinds:
        back = Path(f"back.{kind}").absolute().as_uri()
        document.storeToURL(back, options(FilterName=FILTERS[kind]))
    document.close(True)
    for kind in kinds:
        copy = shutil.copy(campaign, f"{kind} {tracked} {campaign}")
        pipkeeper("import", copy, f"back.{kind}", "--update")
        yield f".{kind}{' with tracked changes' * tracked}", characters(copy)


def main() -> None:
    with office() as desktop:
        for game, (written, homework, result, wanted) in TRIALS.items():
            sample, campaign = f"{game} sample.pipkeeper", f"{game}.pipkeeper"
            pipkeeper("new", sample, "--game", game, "--sample")
            for kind, party in round_trip(desktop, sample, lambda document: None):
                expect(party, characters(sample), f"{game}: the sample, only saved as {kind}")

            Path("new.md").write_text(written, "utf-8")
            pipkeeper("new", campaign, "--game", game)
            pipkeeper("import", campaign, "new.md")
            for tracked in (False, True):
                for kind, party in round_trip(desktop, campaign, homework, tracked):
                    found = [(result(own["sheet"]), own["notes"]) for own in party]
                    expect(found, [(wanted, "")], f"{game}: homework as {kind}")


if __name__ == "__main__":
    main()
