"""Tests the rules against the worked cases in tests/cases, or in $PIPKEEPER_RULE_CASES."""

import json
import os
import re
from pathlib import Path

import pytest

from pipkeeper import rules
from pipkeeper.rules.refusal import Refusal
from support.adapters.ashes import AshesAdapter
from support.adapters.blooded import BloodedAdapter
from support.adapters.pool import PoolAdapter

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
    source = "".join(path.read_text("utf-8") for path in Path(rules.__file__).parent.rglob("*.py"))
    codes = set(re.findall(r"\b[GPAH]\d\d?\b", source))
    assert len(codes) > 30
    assert codes <= {code for case in CASES for code in case["rules"]}


@pytest.mark.parametrize("case", CASES, ids=lambda case: f"{case['game']}: {case['name']}")
def test_a_worked_case_gives_its_expected_results(case):
    game = ADAPTERS[case["game"]](case.get("given", {}), case.get("house_rules", {}))
    for step_number, step in enumerate(case["steps"], 1):
        play = getattr(game, step["do"])
        if step.get("refused"):
            with pytest.raises(Refusal, match=r"\w.*\.$"):
                play(step)
        else:
            game.campaign = play(step).campaign

        where = f"step {step_number}, {step['do']}"
        expected = dict(step.get("expect", {}))
        for name, values in expected.pop("characters", {}).items():
            seen = game.sheet_values(game.sheet(name))
            assert {key: seen[key] for key in values} == values, f"{where}, {name}"
        seen = game.table_values()
        for name, values in expected.pop("sides", {}).items():
            assert {key: seen["sides"][name][key] for key in values} == values, f"{where}, {name}"
        for name, wagers_kept in expected.pop("kept", {}).items():
            assert seen["kept"][name] == wagers_kept, f"{where}, {name}"
        assert {key: seen[key] for key in expected} == expected, where
