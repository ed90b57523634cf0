"""Defines the GM's actions: rename the campaign, add notes, set house rules (G5), correct (G4)."""

from collections.abc import Mapping, Sequence
from typing import Any

from msgspec.structs import replace

from pipkeeper.i18n import _
from pipkeeper.rules.action import Action, LineContent, LineKind
from pipkeeper.rules.campaign import AnyCampaign
from pipkeeper.rules.prose import join_sentences, one_line, storable_text
from pipkeeper.rules.refusal import require
from pipkeeper.rules.ruleset import AnyRuleset, Setting, SettingValue


def rename_campaign(campaign: AnyCampaign, name: str) -> Action[AnyCampaign]:
    """Give the campaign a new name."""
    name = one_line(name)
    require(name, _("A campaign needs a name."))
    return Action(
        replace(campaign, name=name),
        LineContent(LineKind.EDIT, _("The campaign is now called {name}.").format(name=name)),
    )


def add_note(campaign: AnyCampaign, words: str, private: bool = False) -> Action[AnyCampaign]:
    """Add a note to the journal, changing nothing else."""
    require(clean_quotes(words), _("Write the note first."))
    return Action(
        campaign,
        LineContent(LineKind.NOTE, _("A note:"), quotes=clean_quotes(words), private=private),
    )


def set_house_rules(
    campaign: AnyCampaign, rules: AnyRuleset, values: Mapping[str, SettingValue]
) -> Action[AnyCampaign]:
    """Change the given house rules from now on, and list the changes in the journal."""
    changed, wording = _checked_changes(rules.house_rule_settings(campaign.house_rules), values)
    return Action(
        replace(campaign, house_rules=replace(campaign.house_rules, **changed)),
        LineContent(LineKind.HOUSE, join_sentences(_("House rules, from now on."), wording)),
    )


def correctable_figures(campaign: AnyCampaign, rules: AnyRuleset, who: int | None) -> list[Setting]:
    """Return what a GM can correct on a character or, if `who` is None, on the table."""
    game_figures = rules.figures(campaign, who)
    if who is not None:
        return game_figures
    return [Setting("session", _("Session"), campaign.session, 1, 9999, grows=True), *game_figures]


def with_figures(
    campaign: AnyCampaign, rules: AnyRuleset, who: int | None, values: Mapping[str, Any]
) -> AnyCampaign:
    """Return the campaign with these figures set on a character or on the table."""
    game_values = dict(values)
    after = replace(campaign, session=game_values.pop("session", campaign.session))
    return rules.with_figures(after, who, game_values)


def correct_figures(
    campaign: AnyCampaign,
    rules: AnyRuleset,
    who: int | None,
    values: Mapping[str, SettingValue],
) -> Action[AnyCampaign]:
    """Apply a GM's correction to the figures of one character, or of the table."""
    changed, wording = _checked_changes(correctable_figures(campaign, rules, who), values)
    after = with_figures(campaign, rules, who, changed)
    if rules.roll_is_open(campaign) and not rules.roll_is_open(after):
        wording = join_sentences(wording, _("The open roll is abandoned."))
    opening = (
        _("GM correction for the table.")
        if who is None
        else _("GM correction for {name}.").format(name=campaign.character(who).display_name)
    )
    line = LineContent(
        LineKind.CORRECTION,
        join_sentences(opening, wording),
        () if who is None else (who,),
    )
    return Action(after, line)


def abandon_roll(campaign: AnyCampaign, rules: AnyRuleset) -> Action[AnyCampaign]:
    """Clear the open roll from the table without settling it."""
    require(rules.roll_is_open(campaign), _("No roll is open."))
    return Action(
        rules.without_roll(campaign),
        LineContent(LineKind.CORRECTION, _("GM correction: the open roll is abandoned.")),
    )


def clean_quotes(*texts: str) -> tuple[str, ...]:
    """Return the texts that are not blank, cleaned and trimmed for a journal line's quotes."""
    cleaned = (storable_text(text).strip() for text in texts)
    return tuple(text for text in cleaned if text)


def _checked_changes(
    settings: Sequence[Setting], values: Mapping[str, SettingValue]
) -> tuple[dict[str, Any], str]:
    """Check new values, and return those that differ, with sentences that describe them."""
    settings_by_key = {setting.key: setting for setting in settings}
    changed: dict[str, SettingValue] = {}
    wording = []
    for key, value in values.items():
        require(
            key in settings_by_key, _("There is nothing called {key} to set.").format(key=repr(key))
        )
        setting = settings_by_key[key]
        if value != setting.value:
            setting.check(value)
            changed[key] = value
            old_value = setting.format_value(setting.value)
            wording.append(
                _("{label}: {new} (was {old}).").format(
                    label=setting.label, new=setting.format_value(value), old=old_value
                )
            )
    require(changed, _("Nothing has been changed."))
    return changed, " ".join(wording)
