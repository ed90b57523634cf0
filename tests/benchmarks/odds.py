"""The joint odds of 3/3/3 against 8, by Pipkeeper and by icepool, each with cold caches."""

import importlib
import sys
import time
from pathlib import Path
from statistics import median

sys.path.insert(0, str(Path(__file__).parents[1]))

from icepool_odds import as_joint, joint_odds
from pipkeeper.rules.ashes import dominance_count, odds

SIZES = (3, 3, 3, 8)
TARGET = 500


def timed(work, *arguments):
    start = time.perf_counter()
    return work(*arguments), time.perf_counter() - start


def cold(question):
    importlib.reload(dominance_count)
    return timed(importlib.reload(odds).odds, question)


def longest_step(question):
    steps = odds.odds_in_steps(question)
    times = []
    while (step := timed(next, steps, "done"))[0] != "done":
        times.append(step[1])
    return max(times), sum(times)


def main():
    runs = [cold(odds.Question(SIZES)) for _ in range(5)]
    ours = median(seconds for _, seconds in runs)
    expected, theirs = timed(joint_odds, *SIZES)
    assert as_joint(runs[0][0]) == expected
    print(
        f"Pipkeeper {ours * 1000:.1f} ms, icepool {theirs:.2f} s: {theirs / ours:.0f} times "
        f"faster (target {TARGET})"
    )
    for sizes in ((3, 36, 6, 15), (3, 18, 24, 15), (1, 6, 38, 15)):
        step, whole = longest_step(odds.Question(sizes, "minor", 6))
        print(
            f"Five helpers, {sizes}: {whole * 1000:.0f} ms in all, longest step {step * 1000:.1f} "
            "ms"
        )
    return theirs / ours < TARGET


if __name__ == "__main__":
    sys.exit(main())
