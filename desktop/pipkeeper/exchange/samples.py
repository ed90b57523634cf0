"""Loads the bundled sample campaigns, which have a ready party for each game."""

import msgspec

from pipkeeper.bundled import resource_path
from pipkeeper.rules.campaign import AnyCampaign
from pipkeeper.rules.ruleset import AnyRuleset
from pipkeeper.store.snapshot import Snapshot, portrait_key


def sample_campaign(rules: AnyRuleset) -> AnyCampaign:
    """Return the game's sample campaign, without loading its portraits."""
    text = resource_path("samples", f"{rules.key}.json").read_bytes()
    campaign: AnyCampaign = msgspec.json.decode(text, type=rules.campaign_type)
    return campaign


def sample_snapshot(rules: AnyRuleset) -> Snapshot:
    """Return a snapshot of the game's sample campaign, with its portraits."""
    campaign = sample_campaign(rules)
    portraits = {}
    for character in campaign.characters:
        image = resource_path("samples", f"{character.portrait}.png").read_bytes()
        portraits[portrait_key(image)] = image
        campaign = campaign.with_character(character.id, portrait=portrait_key(image))
    return Snapshot(rules, campaign, portraits)
