"""The sample campaigns: a ready party for each game."""

from pathlib import Path

import msgspec

from pipkeeper.bundled import bundled
from pipkeeper.rules.campaign import AnyCampaign
from pipkeeper.rules.ruleset import AnyRuleset
from pipkeeper.store.campaign_file import create_campaign
from pipkeeper.store.snapshot import Snapshot, portrait_key


def sample_campaign(rules: AnyRuleset) -> AnyCampaign:
    text = bundled("samples", f"{rules.key}.json").read_bytes()
    campaign: AnyCampaign = msgspec.json.decode(text, type=rules.campaign_type)
    return campaign


def create_sample(path: Path, rules: AnyRuleset) -> None:
    campaign = sample_campaign(rules)
    portraits = {}
    for character in campaign.characters:
        image = bundled("samples", f"{character.portrait}.png").read_bytes()
        portraits[portrait_key(image)] = image
        campaign = campaign.with_character(character.id, portrait=portrait_key(image))
    create_campaign(path, Snapshot(rules, campaign, portraits))
