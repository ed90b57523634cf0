"""The sample campaigns: a ready party for each game."""

import msgspec

from pipkeeper.bundled import bundled
from pipkeeper.rules.campaign import AnyCampaign
from pipkeeper.rules.ruleset import AnyRuleset
from pipkeeper.store.snapshot import Snapshot, portrait_key


def sample_campaign(rules: AnyRuleset) -> AnyCampaign:
    text = bundled("samples", f"{rules.key}.json").read_bytes()
    campaign: AnyCampaign = msgspec.json.decode(text, type=rules.campaign_type)
    return campaign


def sample(rules: AnyRuleset) -> Snapshot:
    campaign = sample_campaign(rules)
    portraits = {}
    for character in campaign.characters:
        image = bundled("samples", f"{character.portrait}.png").read_bytes()
        portraits[portrait_key(image)] = image
        campaign = campaign.with_character(character.id, portrait=portrait_key(image))
    return Snapshot(rules, campaign, portraits)
