"""The table's last word: the campaign's name, notes, house rules (G5) and corrections (G4)."""

from collections.abc import Mapping, Sequence
from typing import Any

from msgspec.structs import replace

from pipkeeper.rules.action import Action, Entry, Kind
from pipkeeper.rules.campaign import AnyCampaign
from pipkeeper.rules.prose import one_line, storable
from pipkeeper.rules.refusal import require
from pipkeeper.rules.ruleset import AnyRuleset, Setting, Value


def rename(campaign: AnyCampaign, name: str) -> Action[AnyCampaign]:
    name = one_line(name)
    require(name, "A campaign needs a name.")
    return Action(
        replace(campaign, name=name), Entry(Kind.EDIT, f"The campaign is now called {name}.")
    )


def note(campaign: AnyCampaign, words: str, private: bool = False) -> Action[AnyCampaign]:
    require(quoted(words), "Write the note first.")
    return Action(campaign, Entry(Kind.NOTE, "A note:", quotes=quoted(words), private=private))


def set_house_rules(
    campaign: AnyCampaign, rules: AnyRuleset, values: Mapping[str, Value]
) -> Action[AnyCampaign]:
    changed, wording = _changes(rules.house_rules(campaign.house_rules), values)
    return Action(
        replace(campaign, house_rules=replace(campaign.house_rules, **changed)),
        Entry(Kind.HOUSE, f"House rules, from now on. {wording}"),
    )


def figures(campaign: AnyCampaign, rules: AnyRuleset, who: int | None) -> list[Setting]:
    own = rules.figures(campaign, who)
    if who is not None:
        return own
    return [Setting("session", "Session", campaign.session, 1, 9999, grows=True), *own]


def with_figures(
    campaign: AnyCampaign, rules: AnyRuleset, who: int | None, values: Mapping[str, Any]
) -> AnyCampaign:
    rest = dict(values)
    after = replace(campaign, session=rest.pop("session", campaign.session))
    return rules.with_figures(after, who, rest)


def correct(
    campaign: AnyCampaign,
    rules: AnyRuleset,
    who: int | None,
    values: Mapping[str, Value],
) -> Action[AnyCampaign]:
    changed, wording = _changes(figures(campaign, rules, who), values)
    after = with_figures(campaign, rules, who, changed)
    if rules.roll_is_open(campaign) and not rules.roll_is_open(after):
        wording += " The open roll is abandoned."
    subject = "the table" if who is None else campaign.character(who).called
    entry = Entry(
        Kind.CORRECTION,
        f"GM correction for {subject}. {wording}",
        () if who is None else (who,),
    )
    return Action(after, entry)


def abandon_roll(campaign: AnyCampaign, rules: AnyRuleset) -> Action[AnyCampaign]:
    require(rules.roll_is_open(campaign), "No roll is open.")
    return Action(
        rules.without_roll(campaign),
        Entry(Kind.CORRECTION, "GM correction: the open roll is abandoned."),
    )


def quoted(*texts: str) -> tuple[str, ...]:
    """The texts that say something, ready for an entry."""
    return tuple(kept for text in texts if (kept := storable(text).strip()))


def _changes(
    settings: Sequence[Setting], values: Mapping[str, Value]
) -> tuple[dict[str, Any], str]:
    known = {setting.key: setting for setting in settings}
    changed: dict[str, Value] = {}
    wording = []
    for key, value in values.items():
        require(key in known, f"There is nothing called {key!r} to set.")
        setting = known[key]
        if value != setting.value:
            setting.check(value)
            changed[key] = value
            was = setting.worded(setting.value)
            wording.append(f"{setting.label}: {setting.worded(value)} (was {was}).")
    require(changed, "Nothing has been changed.")
    return changed, " ".join(wording)
