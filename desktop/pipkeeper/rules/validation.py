"""Checks that a campaign's state is valid, before it is saved or imported."""

from collections.abc import Iterable

from pipkeeper.i18n.lists import with_label
from pipkeeper.rules.campaign import AnyCampaign, AnyCharacter
from pipkeeper.rules.gm import correctable_figures
from pipkeeper.rules.notebook import check_notebook
from pipkeeper.rules.refusal import Refusal
from pipkeeper.rules.ruleset import AnyRuleset


def validate_campaign(
    campaign: AnyCampaign, rules: AnyRuleset, only: Iterable[AnyCharacter] | None = None
) -> None:
    """Refuse a campaign in a state that neither play nor a correction could reach.

    Given `only`, skip the notebook and the sheets of all other characters.
    """
    rules.check_table(campaign)
    for setting in (
        *rules.house_rule_settings(campaign.house_rules),
        *correctable_figures(campaign, rules, None),
    ):
        setting.check_stored_value()
    if only is None:
        check_notebook(campaign, rules)
    characters = campaign.characters if only is None else only
    for character in characters:
        try:
            rules.check_sheet(character.sheet)
            for setting in rules.figures(campaign, character.id):
                setting.check_stored_value()
        except Refusal as refusal:
            raise Refusal(with_label(character.display_name, str(refusal))) from refusal
