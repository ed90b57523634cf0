"""Measures how the time to import a file grows with its size, up to the stated limits.

Run it with `.venv/bin/python tests/benchmarks/readers.py`. Each file is read at a quarter of its
size and then whole, so a ratio near 4 is time in step with size.
"""

import sys
import time
from contextlib import suppress
from pathlib import Path
from tempfile import TemporaryDirectory

sys.path.insert(0, str(Path(__file__).parents[1]))

from pipkeeper.exchange.import_plan import ImportChoice, plan_import
from pipkeeper.store.errors import FileProblem
from support.character_files import FORMATS, campaign_with, read_characters
from support.office_documents import UNDERLINE, docx_file, odt_file, word_paragraph, word_run

LETTERS = 280_000
# The game, the start of the file, and what is then repeated.
TEXTS = {
    "prose": ("pool", "# Al\n\n", "She rows across the marsh at night.\n\n"),
    "one word": ("pool", "", "a"),
    "spaces": ("pool", "a", " "),
    "empty lines": ("pool", "Al", "\n"),
    "short lines": ("pool", "", "Al\n\n"),
    "traits": ("pool", "Pool: 1\n", "a <u>bb cc dd ee ff</u> +1 gg hh ii jj kk ll mm nn oo. "),
    "bold bonuses": ("pool", "Pool: 1\n", "a **bb cc dd ee ff** +1 gg hh ii jj kk ll mm nn oo. "),
    "stray bonuses": ("pool", "", "+1 "),
    "listed": ("pool", "Al rows.\n\n", "- " + "rows " * 70 + "\n"),
    "underscores": ("pool", "", "__a "),
    "stars": ("pool", "", "**a *b "),
    "headings": ("pool", "# Al\n", "## Bo Bo\n"),
    "titles": ("pool", "", "# The Party\n## The Party\n### Cast\n"),
    "labels": ("pool", "", "Player: a  "),
    "pools": ("pool", "", "Pool: 3\n"),
    "advice": ("pool", "", "[From Pipkeeper: "),
    "answers": ("ashes", "", "What lies beneath? Much.\nmore\n\n"),
    "numbers": ("ashes", "", "Fight 1, Flight 2\n"),
    "aspects": ("blooded", "Name: Al\n", "Proud\nInvoke: " + "when " * 20 + "\n\n"),
}
DOCUMENTS = {
    "runs.docx": lambda size: docx_file(
        word_paragraph((word_run("a ") + word_run("b ")) * (size // 20))
    ),
    "traits.docx": lambda size: docx_file(
        word_paragraph(word_run("a ") + word_run("b", UNDERLINE)) * (size // 40)
    ),
    "spans.odt": lambda size: odt_file(
        "<text:p>a <text:span>b</text:span></text:p>" * (size // 30)
    ),
}


def time_import(game, path, content):
    """Return the time taken to read a file, add its characters, and plan an update from it."""
    path.write_bytes(content)
    start = time.process_time()
    with suppress(FileProblem):
        imported_characters = read_characters(game, path)
        plan_import(
            campaign_with(game, imported_characters),
            FORMATS[game],
            [ImportChoice(imported_characters[0], 1)],
        )
    return time.process_time() - start


def main():
    """Print the time to import each kind of file, or only the kinds named as arguments."""
    files = {name: ("pool", make) for name, make in DOCUMENTS.items()}
    for name, (game, start, unit) in TEXTS.items():
        for suffix in ("txt", "md"):
            files[f"{name}.{suffix}"] = (
                game,
                lambda size, start=start, unit=unit: (
                    f"{start}{unit * (size // len(unit))}z".encode()
                ),
            )
    with TemporaryDirectory() as folder:
        for name, (game, make) in files.items():
            if sys.argv[1:] and name not in sys.argv[1:]:
                continue
            sizes = (100, LETTERS // 4, LETTERS)
            _, part, whole = (time_import(game, Path(folder, name), make(size)) for size in sizes)
            print(f"{name:20} {whole:6.2f} s  {whole / part:5.1f} times a quarter", flush=True)


if __name__ == "__main__":
    main()
