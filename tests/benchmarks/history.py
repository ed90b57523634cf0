"""Times steps through a sheet's history with 20,000 lines in the journal, against 2,000."""

import json
import subprocess
import sys
import tempfile
from functools import partial
from pathlib import Path
from statistics import mean, median

sys.path.insert(0, str(Path(__file__).parents[1]))

from probes import idle, opened, timed
from speed import RUNS, Bench

from pipkeeper.games import RULESETS
from support import x11
from support.command_line import environment_without_display

# Three charts' worth, so that the steps which fill a new chart count too.
STEPS = 36


def time_history(campaign):
    """Open the History dialog on a campaign file, and return how long each move in it takes."""
    from PySide6.QtGui import QAction
    from PySide6.QtWidgets import QApplication

    window = opened(campaign)
    (action,) = [action for action in window.findChildren(QAction) if action.text() == "Hi&story…"]
    idle(1000)
    figures = {"opening": timed(action.trigger)}
    dialog = QApplication.activeModalWidget()
    moments = window.view.controller.past().moments
    assert len(moments) > STEPS + 1

    def mean_step_time(targets):
        times = [timed(partial(dialog.go_to, moment)) for moment in targets]
        assert dialog.sheet.text.isVisible(), "the past could not be read"
        return mean(times)

    figures["a step back"] = mean_step_time(moments[-3::-1][:STEPS])
    dialog.accept()
    action.trigger()
    dialog = QApplication.activeModalWidget()
    figures["a leap to the first"] = mean_step_time(moments[:1])
    figures["a step forward"] = mean_step_time(moments[1 : STEPS + 1])
    window.close()
    return figures


def main():
    """Print each timing against its target, and return whether any target was missed."""
    with tempfile.TemporaryDirectory() as folder, x11.display("2560x1440x24") as display:
        bench = Bench(Path(folder), display)

        def measure_in_new_process(campaign):
            env = environment_without_display(
                DISPLAY=display, PIPKEEPER_HOME=tempfile.mkdtemp(dir=folder)
            )
            command = [sys.executable, __file__, campaign]
            return json.loads(subprocess.check_output(command, env=env, timeout=600))

        for game in RULESETS:
            large, small = (bench.played(game, 5, lines) for lines in (20_000, 2_000))
            pairs = [
                (measure_in_new_process(large), measure_in_new_process(small)) for _ in range(RUNS)
            ]
            for key in pairs[0][0]:
                ours, baseline = (
                    median(run[key] for run in side) * 1000 for side in zip(*pairs, strict=True)
                )
                # The others read the whole journal, and may take time in step with it.
                most = 1.5 if "step" in key else 12
                bench.report(f"History: {key}, {game}", ours, baseline, "ms", most)
    return bench.missed


if __name__ == "__main__":
    if sys.argv[1:]:
        print(json.dumps(time_history(sys.argv[1])))
    else:
        sys.exit(main())
