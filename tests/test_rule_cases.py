"""Plays the worked cases in tests/cases, or in the folder that PIPKEEPER_RULE_CASES names."""

import json
import os
import re
from pathlib import Path

import pytest

from adapters.ashes import AshesAdapter
from adapters.blooded import BloodedAdapter
from adapters.pool import PoolAdapter
from pipkeeper import rules
from pipkeeper.rules.refusal import Refusal

ADAPTERS = {"pool": PoolAdapter, "ashes": AshesAdapter, "blooded": BloodedAdapter}
FOLDER = Path(os.environ.get("PIPKEEPER_RULE_CASES") or Path(__file__).parent / "cases")
CASES = [
    json.loads(line)
    for path in sorted(FOLDER.glob("*.jsonl"))
    for line in path.read_text(encoding="utf-8-sig").split("\n")
    if line.strip()
]


def test_the_folder_has_cases():
    assert CASES, f"no cases in {FOLDER}"


@pytest.mark.skipif("PIPKEEPER_RULE_CASES" in os.environ, reason="those are someone else's cases")
def test_every_rule_code_in_the_source_labels_a_case():
    source = "".join(p.read_text("utf-8") for p in Path(rules.__file__).parent.rglob("*.py"))
    codes = set(re.findall(r"\b[GPAH]\d\d?\b", source))
    assert len(codes) > 30
    assert codes <= {code for case in CASES for code in case["rules"]}


@pytest.mark.parametrize("case", CASES, ids=lambda case: f"{case['game']}: {case['name']}")
def test_case(case):
    game = ADAPTERS[case["game"]](case.get("given", {}), case.get("house_rules", {}))
    for number, step in enumerate(case["steps"], 1):
        play = getattr(game, step["do"])
        if step.get("refused"):
            with pytest.raises(Refusal, match=r"\w.*\.$"):
                play(step)
        else:
            game.campaign = play(step).campaign

        where = f"step {number}, {step['do']}"
        expected = dict(step.get("expect", {}))
        for name, values in expected.pop("characters", {}).items():
            seen = game.sheet_values(game.sheet(name))
            assert {key: seen[key] for key in values} == values, f"{where}, {name}"
        seen = game.table_values()
        for name, values in expected.pop("sides", {}).items():
            assert {key: seen["sides"][name][key] for key in values} == values, f"{where}, {name}"
        for name, number in expected.pop("kept", {}).items():
            assert seen["kept"][name] == number, f"{where}, {name}"
        assert {key: seen[key] for key in expected} == expected, where
