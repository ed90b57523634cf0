"""Measures the app's speed and memory against baselines, in real windows under Xvfb.

Name parts to run only those: launch, language, frames, redraws, scale, rolls, exports, edits,
sheets.
"""

import compileall
import json
import random
import shutil
import subprocess
import sys
import tempfile
from pathlib import Path
from statistics import median

sys.path.insert(0, str(Path(__file__).parents[1]))

from msgspec.structs import replace

import pipkeeper
from pipkeeper.games import RULESETS
from pipkeeper.rules import party
from pipkeeper.rules.action import Action, LineContent
from pipkeeper.store.campaign_file import CampaignFile
from support import x11
from support.campaign_files import create_sample
from support.command_line import environment_without_display
from support.random_play import random_action

PROBES = Path(__file__).with_name("probes.py")
RUNS = 5
LAUNCHES = 15
# Lines of the journal to an evening.
LINES_PER_SESSION = 50


class Bench:
    """Runs the measurements, prints each against its target, and remembers any miss."""

    def __init__(self, folder, display):
        self.folder = folder
        self.display = display
        self.missed = False

    def probe(self, name, campaign=None, *arguments, **variables):
        """Take one measurement from probes.py in a new process, and return its figures.

        Each gets a new data folder and its own copy of the campaign, so each opening makes a
        backup.
        """
        with tempfile.TemporaryDirectory(dir=self.folder) as home:
            copy = [shutil.copy(campaign, home)] if campaign else []
            env = environment_without_display(
                DISPLAY=self.display, PIPKEEPER_HOME=home, **variables
            )
            output = subprocess.check_output(
                [sys.executable, PROBES, name, *copy, *arguments], env=env, timeout=600
            )
        return json.loads(output)

    def report(self, what, ours, baseline, unit, most=None, least=None):
        """Print a figure's ratio to its baseline, and record whether it missed its target."""
        ratio = ours / baseline
        met = ratio <= most if most else ratio >= least
        self.missed |= not met
        target = f"at most {most}" if most else f"at least {least}"
        print(
            f"{what:42} {ratio:5.2f}  ({ours:.1f} / {baseline:.1f} {unit}; "
            f"{target}){'' if met else '  MISSED'}",
            flush=True,
        )

    def sample(self, game):
        """Return the path of a game's sample campaign, creating it on first use."""
        path = self.folder / f"{game}.pipkeeper"
        if not path.exists():
            create_sample(path, RULESETS[game])
        return path

    def played(self, game, characters, lines):
        """Return a campaign file that random play has filled with this many journal lines."""
        path = self.folder / f"{game}-{characters}-{lines}.pipkeeper"
        if path.exists():
            return path
        shutil.copy(self.sample(game), path)
        chance = random.Random(lines)
        with CampaignFile(path, RULESETS) as file:
            file._database.execute("PRAGMA synchronous = OFF")
            while len(file.campaign.characters) < characters:
                file.commit(party.duplicate(file.campaign, 1))
            start = file.campaign
            while (line := file.journal.newest_lines(1)[0].id + 1) < lines:
                action = random_action(chance, file.campaign, file.rules, shared=0)
                # Left to chance, a session would last six lines, and soon nobody would be alive.
                if (
                    action.line.kind == "session"
                    and line < file.campaign.session * LINES_PER_SESSION
                ):
                    fresh = chance.choice(start.characters)
                    campaign = file.campaign.with_character(fresh.id, sheet=fresh.sheet)
                    action = Action(
                        campaign, LineContent("correction", f"{fresh.display_name} starts afresh.")
                    )
                file.commit(action)
            ready = replace(start, session=file.campaign.session)
            file.commit(Action(ready, LineContent("correction", "Everyone starts afresh.")))
        return path

    def launch(self):
        """Measure the time and memory of starting the app, against a bare Qt window."""
        for game in RULESETS:
            pairs = [
                (self.probe("launch", self.sample(game)), self.probe("launch"))
                for _ in range(LAUNCHES)
            ]
            for key, scale, unit, most in (("time", 1000, "ms", 3.5), ("memory", 1, "MB", 2.2)):
                ours, bare = (
                    median(run[key] for run in side) * scale for side in zip(*pairs, strict=True)
                )
                self.report(f"Launch {key}, {game}", ours, bare, unit, most)

    def language(self):
        """Measure a launch on a German system, against one on an English system."""
        for game in RULESETS:
            pairs = [
                [self.probe("launch", self.sample(game), LANGUAGE=code) for code in ("de", "en")]
                for _ in range(LAUNCHES)
            ]
            german, english = (
                median(run["time"] for run in side) * 1000 for side in zip(*pairs, strict=True)
            )
            assert pairs[0][0]["first_menu"] != pairs[0][1]["first_menu"]
            self.report(f"Launch in German, {game}", german, english, "ms", 1.05)

    def frames(self):
        """Measure how many frames a throw paints, against an empty widget."""
        for dice, ratio in (("30", "1"), ("15", "2")):
            runs = [
                self.probe("frames", self.sample("ashes"), dice, QT_SCALE_FACTOR=ratio)
                for _ in range(RUNS)
            ]
            ours, empty = (sum(run[key] for run in runs) / RUNS for key in ("ours", "empty"))
            self.report(
                f"Frames, {dice} dice at pixel ratio {ratio}", ours, empty, "frames", least=0.95
            )

    def redraws(self):
        """Measure an undo and selecting a character, against one full repaint of the window."""
        for game in RULESETS:
            runs = [self.probe("redraws", self.played(game, 5, 200)) for _ in range(RUNS)]
            repaint = median(run["repaint"] for run in runs) * 1000
            for key in ("undo", "selecting"):
                ours = median(run[key] for run in runs) * 1000
                self.report(f"Redraw: {key}, {game}", ours, repaint, "ms", 1.5)

    def scale(self):
        """Measure everyday actions in a large campaign, against a small one."""
        for game in RULESETS:
            large, small = self.played(game, 50, 20_000), self.played(game, 5, 2_000)
            pairs = [(self.probe("scale", large), self.probe("scale", small)) for _ in range(RUNS)]
            for key in pairs[0][0]:
                scale, unit, most = (1, "MB", 1.3) if key == "memory" else (1000, "ms", 1.5)
                ours, baseline = (
                    median(run[key] for run in side) * scale for side in zip(*pairs, strict=True)
                )
                self.report(f"Large campaign: {key}, {game}", ours, baseline, unit, most)

    def rolls(self):
        """Measure the memory used after 1,000 rolls, against 100."""
        memory = self.probe("rolls", self.sample("ashes"))
        self.report("Memory after 1,000 rolls", memory["1000"], memory["100"], "MB", 1.1)

    def exports(self):
        """Measure exporting and reopening a large campaign, against a small one."""
        for game in RULESETS:
            large, small = self.played(game, 50, 20_000), self.played(game, 50, 2_000)
            pairs = [(self.probe("export", large), self.probe("export", small)) for _ in range(3)]
            ours, baseline = (
                median(run["time"] for run in side) * 1000 for side in zip(*pairs, strict=True)
            )
            self.report(f"Export and reopen: time, {game}", ours, baseline, "ms", 12)
            run = pairs[0][0]
            self.report(f"Export and reopen: memory, {game}", run["memory"], run["size"], "MB", 3)

    def sheets(self):
        """Measure a very long character sheet, against one a tenth of its length."""
        large, small = (
            self.probe("long_sheet", self.sample("pool"), size) for size in ("1000", "100")
        )
        for key in large:
            self.report(f"Ten times: {key}", large[key] * 1000, small[key] * 1000, "ms", 12)

    def edits(self):
        """Measure how much the file grows over 500 small edits of a long text."""
        path = Path(shutil.copy(self.sample("pool"), self.folder / "edits.pipkeeper"))
        chance = random.Random(1)
        text = " ".join(f"{chance.random():.5f}" for _ in range(2500))
        with CampaignFile(path, RULESETS) as file:
            file.commit(party.set_detail(file.campaign, 1, "notes", text))
            size = path.stat().st_size
            for _ in range(500):
                index = chance.randrange(len(text))
                text = f"{text[:index]} new words {text[index + 11 :]}"
                edited, line = party.set_detail(file.campaign, 1, "notes", text)
                # With no topic, each is a line of its own, as it would be between two rolls.
                file.commit(Action(edited, replace(line, topic="")))
        self.report("500 edits of 20 KB: growth", (path.stat().st_size - size) / 1e6, 1, "MB", 1)


def main():
    """Run the measurements, and return whether any target was missed."""
    compileall.compile_dir(Path(pipkeeper.__file__).parent, quiet=1)
    with tempfile.TemporaryDirectory() as folder, x11.display("2560x1440x24") as display:
        bench = Bench(Path(folder), display)
        for part in sys.argv[1:] or [
            "launch",
            "language",
            "frames",
            "redraws",
            "scale",
            "rolls",
            "exports",
            "edits",
            "sheets",
        ]:
            getattr(bench, part)()
    return bench.missed


if __name__ == "__main__":
    sys.exit(main())
