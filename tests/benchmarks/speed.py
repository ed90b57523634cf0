"""Each figure as a ratio to its baseline in the same run, in real windows under Xvfb.

Name parts to run only those: launch, frames, scale, rolls, exports, edits, sheets.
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
import x11
from commands import environment
from pipkeeper.games import RULESETS
from pipkeeper.rules import party
from pipkeeper.rules.action import Action, Entry
from pipkeeper.store.campaign_file import CampaignFile
from random_play import random_action
from storing import create_sample

PROBES = Path(__file__).with_name("probes.py")
RUNS, LAUNCHES = 5, 15
# Lines of the journal to an evening.
SESSION = 50


class Bench:
    def __init__(self, folder, display):
        self.folder, self.display, self.missed = folder, display, False

    def probe(self, name, campaign=None, *arguments, **variables):
        """Each gets a new data folder and its own copy, so each opening makes a backup."""
        with tempfile.TemporaryDirectory(dir=self.folder) as home:
            copy = [shutil.copy(campaign, home)] if campaign else []
            env = environment(DISPLAY=self.display, PIPKEEPER_HOME=home, **variables)
            output = subprocess.check_output(
                [sys.executable, PROBES, name, *copy, *arguments], env=env, timeout=600
            )
        return json.loads(output)

    def report(self, what, ours, baseline, unit, most=None, least=None):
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
        path = self.folder / f"{game}.pipkeeper"
        if not path.exists():
            create_sample(path, RULESETS[game])
        return path

    def played(self, game, characters, lines):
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
            while (line := file.journal.page(1)[0].id + 1) < lines:
                action = random_action(chance, file.campaign, file.rules, shared=0)
                # Left to chance, a session would last six lines, and soon nobody would be alive.
                if action.entry.kind == "session" and line < file.campaign.session * SESSION:
                    fresh = chance.choice(start.characters)
                    campaign = file.campaign.with_character(fresh.id, sheet=fresh.sheet)
                    action = Action(campaign, Entry("correction", f"{fresh.called} starts afresh."))
                file.commit(action)
            ready = replace(start, session=file.campaign.session)
            file.commit(Action(ready, Entry("correction", "Everyone starts afresh.")))
        return path

    def launch(self):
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

    def frames(self):
        for dice, ratio in (("30", "1"), ("15", "2")):
            runs = [
                self.probe("frames", self.sample("ashes"), dice, QT_SCALE_FACTOR=ratio)
                for _ in range(RUNS)
            ]
            ours, empty = (sum(run[key] for run in runs) / RUNS for key in ("ours", "empty"))
            self.report(
                f"Frames, {dice} dice at pixel ratio {ratio}", ours, empty, "frames", least=0.95
            )

    def scale(self):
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
        memory = self.probe("rolls", self.sample("ashes"))
        self.report("Memory after 1,000 rolls", memory["1000"], memory["100"], "MB", 1.1)

    def exports(self):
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
        large, small = (self.probe("long_sheet", self.sample("pool"), n) for n in ("1000", "100"))
        for key in large:
            self.report(f"Ten times: {key}", large[key] * 1000, small[key] * 1000, "ms", 12)

    def edits(self):
        path = Path(shutil.copy(self.sample("pool"), self.folder / "edits.pipkeeper"))
        chance = random.Random(1)
        text = " ".join(f"{chance.random():.5f}" for _ in range(2500))
        with CampaignFile(path, RULESETS) as file:
            file.commit(party.describe(file.campaign, 1, "notes", text))
            size = path.stat().st_size
            for _ in range(500):
                at = chance.randrange(len(text))
                text = f"{text[:at]} new words {text[at + 11 :]}"
                edited, entry = party.describe(file.campaign, 1, "notes", text)
                # With no topic, each is a line of its own, as it would be between two rolls.
                file.commit(Action(edited, replace(entry, topic="")))
        self.report("500 edits of 20 KB: growth", (path.stat().st_size - size) / 1e6, 1, "MB", 1)


def main():
    compileall.compile_dir(Path(pipkeeper.__file__).parent, quiet=1)
    with tempfile.TemporaryDirectory() as folder, x11.display("2560x1440x24") as display:
        bench = Bench(Path(folder), display)
        for part in sys.argv[1:] or [
            "launch",
            "frames",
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
