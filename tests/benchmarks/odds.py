"""Times the odds of one large Ashes roll by Pipkeeper and by icepool, with empty caches."""

import importlib
import sys
import time
from pathlib import Path
from statistics import median

sys.path.insert(0, str(Path(__file__).parents[1]))

from pipkeeper.rules.ashes import dominance_count, odds
from support.icepool_odds import as_joint, joint_odds

SIZES = (3, 3, 3, 8)
TARGET = 500


def timed(work, *arguments):
    """Call a function, and return its result and the seconds that it took."""
    start = time.perf_counter()
    return work(*arguments), time.perf_counter() - start


def time_without_caches(question):
    """Return the odds and the time taken to work them out with empty caches."""
    importlib.reload(dominance_count)
    return timed(importlib.reload(odds).exact_odds, question)


def longest_step(question):
    """Work out the odds in steps, and return the longest step's time and the total."""
    steps = odds.odds_in_steps(question)
    times = []
    while True:
        result, seconds = timed(next, steps, "done")
        if result == "done":
            break
        times.append(seconds)
    return max(times), sum(times)


def main():
    """Print the timings, and return whether the target was missed."""
    runs = [time_without_caches(odds.OddsQuestion(SIZES)) for _ in range(5)]
    ours = median(seconds for _, seconds in runs)
    expected, theirs = timed(joint_odds, *SIZES)
    assert as_joint(runs[0][0]) == expected
    print(
        f"Pipkeeper {ours * 1000:.1f} ms, icepool {theirs:.2f} s: {theirs / ours:.0f} times "
        f"faster (target {TARGET})"
    )
    for sizes in ((3, 36, 6, 15), (3, 18, 24, 15), (1, 6, 38, 15)):
        step, whole = longest_step(odds.OddsQuestion(sizes, "minor", 6))
        print(
            f"Five helpers, {sizes}: {whole * 1000:.0f} ms in all, longest step {step * 1000:.1f} "
            "ms"
        )
    return theirs / ours < TARGET


if __name__ == "__main__":
    sys.exit(main())
