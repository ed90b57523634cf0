"""How the time to read a file grows, on ordinary and on awkward files near the stated limits.

Run it with `.venv/bin/python tests/benchmarks/readers.py`. Each file is read at a quarter of its
size and then whole, so a ratio near 4 is time in step with size.
"""

import sys
import time
from contextlib import suppress
from pathlib import Path
from tempfile import TemporaryDirectory

sys.path.insert(0, str(Path(__file__).parents[1]))

from documents import U, open_document, paragraph, run, word
from importing import FORMATS, joined, read
from pipkeeper.exchange.updating import Choice, plan
from pipkeeper.store.errors import FileProblem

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
    "runs.docx": lambda n: word(paragraph((run("a ") + run("b ")) * (n // 20))),
    "traits.docx": lambda n: word(paragraph(run("a ") + run("b", U)) * (n // 40)),
    "spans.odt": lambda n: open_document("<text:p>a <text:span>b</text:span></text:p>" * (n // 30)),
}


def seconds(game, path, content):
    """To read it, add it, and then offer it as an update."""
    path.write_bytes(content)
    start = time.process_time()
    with suppress(FileProblem):
        arrivals = read(game, path)
        plan(joined(game, arrivals), FORMATS[game], [Choice(arrivals[0], 1)])
    return time.process_time() - start


def main():
    files = {name: ("pool", make) for name, make in DOCUMENTS.items()}
    for name, (game, start, unit) in TEXTS.items():
        for suffix in ("txt", "md"):
            files[f"{name}.{suffix}"] = (
                game,
                lambda n, start=start, unit=unit: f"{start}{unit * (n // len(unit))}z".encode(),
            )
    with TemporaryDirectory() as folder:
        for name, (game, make) in files.items():
            if sys.argv[1:] and name not in sys.argv[1:]:
                continue
            sizes = (100, LETTERS // 4, LETTERS)
            _, part, whole = (seconds(game, Path(folder, name), make(n)) for n in sizes)
            print(f"{name:20} {whole:6.2f} s  {whole / part:5.1f} times a quarter", flush=True)


if __name__ == "__main__":
    main()
