"""Loads the bundled sample campaigns, which are adventures with a ready party for each game."""

from functools import cache
from pathlib import Path

from msgspec.structs import replace

from pipkeeper.bundled import resource_path
from pipkeeper.i18n.languages import translated_resource
from pipkeeper.rules.campaign import AnyCampaign
from pipkeeper.rules.ruleset import AnyRuleset
from pipkeeper.store.snapshot import Snapshot


def sample_campaign(rules: AnyRuleset) -> AnyCampaign:
    """Return the game's sample campaign."""
    return sample_snapshot(rules).campaign


def sample_snapshot(rules: AnyRuleset) -> Snapshot:
    """Return a snapshot of the game's sample campaign in the present language, with portraits."""
    english = _snapshot_of(resource_path("samples", rules.key), rules)
    sample = _snapshot_of(translated_resource("samples", rules.key), rules)
    if sample is english:
        return english
    # A translation has no portraits of its own, so that each is shipped once.
    campaign = sample.campaign
    for character in english.campaign.characters:
        campaign = campaign.with_character(character.id, portrait=character.portrait)
    return Snapshot(rules, campaign, english.portraits)


@cache
def _snapshot_of(folder: Path, rules: AnyRuleset) -> Snapshot:
    # Loaded when first needed, to keep the app's start quick.
    from pipkeeper.exchange.adventure.plan import adventure_snapshot
    from pipkeeper.exchange.adventure.reading import read_adventure

    adventure = read_adventure([folder], {rules.key: rules})
    snapshot = adventure_snapshot(adventure, rules)
    # The GM never chose these notes, so no file of the same name may count as their new version.
    pages = tuple(
        replace(page, source="", source_kind="note", source_digest="")
        for page in snapshot.campaign.notebook
    )
    return Snapshot(rules, replace(snapshot.campaign, notebook=pages), snapshot.portraits)
