"""Applies a GM's corrections to the whole party and the table in one action (G4).

This is also how an evening played on paper is entered.
"""

from collections.abc import Iterator, Mapping
from typing import NamedTuple

from pipkeeper.i18n import _
from pipkeeper.i18n.lists import with_label
from pipkeeper.rules import gm
from pipkeeper.rules.action import Action, LineContent, LineKind
from pipkeeper.rules.campaign import AnyCampaign
from pipkeeper.rules.prose import one_line
from pipkeeper.rules.refusal import Refusal, require, why_not
from pipkeeper.rules.ruleset import AnyRuleset, FollowUpCorrection, Setting, SettingValue

# New values, by character id (None for the table) and then by the key of each figure.
Figures = Mapping[int | None, Mapping[str, SettingValue]]


class RefusedFigure(NamedTuple):
    """Says which corrected figure is refused, whose it is, and why."""

    who: int | None
    key: str
    reason: str


def subject_name(campaign: AnyCampaign, who: int | None) -> str:
    """Return the character's name or, if `who` is None, "The table"."""
    # Translators: the whole group, as the owner of what belongs to no character.
    return _("The table") if who is None else one_line(campaign.character(who).display_name)


def describe_figure_change(setting: Setting, new_value: SettingValue) -> str:
    """Describe a change to a figure, such as "Primal: 2 → 3"."""
    old, new = setting.format_value(setting.value), setting.format_value(new_value)
    return with_label(setting.label, f"{old} → {new}")


def first_refused_figure(
    campaign: AnyCampaign, rules: AnyRuleset, values: Figures
) -> RefusedFigure | None:
    """Return the first correction that the rules refuse, or None if all are allowed."""
    for who, new_values in _changed_figures(campaign, rules, values).items():
        if reason := why_not(gm.correct_figures, campaign, rules, who, new_values):
            # A figure is to blame if leaving it out changes the refusal.
            blamed = (
                key
                for key in new_values
                if why_not(gm.correct_figures, campaign, rules, who, _without_key(new_values, key))
                != reason
            )
            key = next(blamed, next(iter(new_values)))
            return RefusedFigure(who, key, with_label(subject_name(campaign, who), reason))
    return None


def follow_up_corrections(
    campaign: AnyCampaign, rules: AnyRuleset, values: Figures
) -> dict[int, FollowUpCorrection]:
    """Return, by character, the further corrections that the GM may accept or decline."""
    follow_ups = {}
    for who, new_values in _changed_figures(campaign, rules, values).items():
        if who is None:
            continue
        if follow_up := rules.follow_up(campaign.character(who), new_values):
            follow_ups[who] = follow_up
    return follow_ups


def correct_all(
    campaign: AnyCampaign,
    rules: AnyRuleset,
    values: Figures,
    reason: str = "",
    on_paper: bool = False,
) -> Action[AnyCampaign]:
    """Apply the corrections to all characters and the table, with one journal line."""
    if fault := first_refused_figure(campaign, rules, values):
        raise Refusal(fault.reason)
    changed = _changed_figures(campaign, rules, values)
    require(changed or on_paper, _("Nothing has been changed."))
    after = campaign
    single_texts = []
    summary = [_("An evening is played on paper.") if on_paper else _("GM correction.")]
    for who, new_values in changed.items():
        after, line = gm.correct_figures(after, rules, who, new_values)
        single_texts.append(line.text)
        moves = (
            describe_figure_change(setting, new_values[setting.key])
            for setting in gm.correctable_figures(campaign, rules, who)
            if setting.key in new_values
        )
        summary.append(f"{subject_name(campaign, who)}. {'; '.join(moves)}.")
    if rules.roll_is_open(campaign) and not rules.roll_is_open(after):
        summary.append(_("The open roll is abandoned."))
    line = LineContent(
        LineKind.PAPER if on_paper else LineKind.CORRECTION,
        single_texts[0] if len(single_texts) == 1 and not on_paper else "\n".join(summary),
        tuple(who for who in changed if who is not None),
        quotes=gm.clean_quotes(reason),
        turning_points=tuple(_new_fates(campaign, after, rules)) if on_paper else (),
    )
    return Action(after, line)


def _new_fates(before: AnyCampaign, after: AnyCampaign, rules: AnyRuleset) -> Iterator[str]:
    """Yield a sentence for each character whom the change has put out of play."""
    for old, new in zip(before.characters, after.characters, strict=True):
        if rules.fate(new.sheet) and not rules.fate(old.sheet):
            yield rules.describe_fate(new.display_name)


def _changed_figures(campaign: AnyCampaign, rules: AnyRuleset, values: Figures) -> Figures:
    """Return only those of the values that differ from the campaign's present figures."""
    changed = {}
    for who, new_values in values.items():
        present = {
            setting.key: setting.value for setting in gm.correctable_figures(campaign, rules, who)
        }
        differing = {key: value for key, value in new_values.items() if value != present.get(key)}
        if differing:
            changed[who] = differing
    return changed


def _without_key(new_values: Mapping[str, SettingValue], key: str) -> dict[str, SettingValue]:
    return {other: value for other, value in new_values.items() if other != key}
