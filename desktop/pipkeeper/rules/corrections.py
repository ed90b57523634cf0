"""Correcting the whole party and the table in one action (G4), as after an evening on paper."""

from collections.abc import Iterator, Mapping
from typing import NamedTuple

from pipkeeper.rules import gm
from pipkeeper.rules.action import Action, Entry, Kind
from pipkeeper.rules.campaign import AnyCampaign
from pipkeeper.rules.prose import one_line
from pipkeeper.rules.refusal import Refusal, require, why_not
from pipkeeper.rules.ruleset import AnyRuleset, Sequel, Setting, Value

# By character, or None for the table, and then by the key of each figure.
Figures = Mapping[int | None, Mapping[str, Value]]


class Fault(NamedTuple):
    who: int | None
    key: str
    reason: str


def subject(campaign: AnyCampaign, who: int | None) -> str:
    return "The table" if who is None else one_line(campaign.character(who).called)


def moved(setting: Setting, to: Value) -> str:
    return f"{setting.label}: {setting.worded(setting.value)} → {setting.worded(to)}"


def first_fault(campaign: AnyCampaign, rules: AnyRuleset, values: Figures) -> Fault | None:
    """Whose figures are refused, and the one of them that is to blame."""
    for who, own in _differing(campaign, rules, values).items():
        if reason := why_not(gm.correct, campaign, rules, who, own):
            blamed = (
                key
                for key in own
                if why_not(gm.correct, campaign, rules, who, _without(own, key)) != reason
            )
            return Fault(who, next(blamed, next(iter(own))), f"{subject(campaign, who)}: {reason}")
    return None


def sequels(campaign: AnyCampaign, rules: AnyRuleset, values: Figures) -> dict[int, Sequel]:
    """What the rules would do next, for the GM to take or leave."""
    return {
        who: sequel
        for who, own in _differing(campaign, rules, values).items()
        if who is not None and (sequel := rules.sequel(campaign.character(who), own))
    }


def correct_all(
    campaign: AnyCampaign,
    rules: AnyRuleset,
    values: Figures,
    reason: str = "",
    on_paper: bool = False,
) -> Action[AnyCampaign]:
    if fault := first_fault(campaign, rules, values):
        raise Refusal(fault.reason)
    changed = _differing(campaign, rules, values)
    require(changed or on_paper, "Nothing has been changed.")
    after, told = campaign, []
    lines = ["An evening is played on paper." if on_paper else "GM correction."]
    for who, own in changed.items():
        after, entry = gm.correct(after, rules, who, own)
        told.append(entry.text)
        moves = (moved(s, own[s.key]) for s in gm.figures(campaign, rules, who) if s.key in own)
        lines.append(f"{subject(campaign, who)}. {'; '.join(moves)}.")
    if rules.roll_is_open(campaign) and not rules.roll_is_open(after):
        lines.append("The open roll is abandoned.")
    entry = Entry(
        Kind.PAPER if on_paper else Kind.CORRECTION,
        told[0] if len(told) == 1 and not on_paper else "\n".join(lines),
        tuple(who for who in changed if who is not None),
        quotes=gm.quoted(reason),
        turning_points=tuple(_fates(campaign, after, rules)) if on_paper else (),
    )
    return Action(after, entry)


def _fates(before: AnyCampaign, after: AnyCampaign, rules: AnyRuleset) -> Iterator[str]:
    for was, now in zip(before.characters, after.characters, strict=True):
        if (fate := rules.fate(now.sheet)) and not rules.fate(was.sheet):
            yield f"{now.called} is {fate}."


def _differing(campaign: AnyCampaign, rules: AnyRuleset, values: Figures) -> Figures:
    found = {}
    for who, own in values.items():
        present = {setting.key: setting.value for setting in gm.figures(campaign, rules, who)}
        if differing := {key: value for key, value in own.items() if value != present.get(key)}:
            found[who] = differing
    return found


def _without(own: Mapping[str, Value], key: str) -> dict[str, Value]:
    return {other: value for other, value in own.items() if other != key}
