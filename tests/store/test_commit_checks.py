"""Tests that a commit refuses whatever would not load again, and that tables follow from types."""

import json
import random
from typing import Generic

import pytest
from msgspec import Struct
from msgspec.structs import replace

from pipkeeper.exchange.pipkeeper_json import read_campaign
from pipkeeper.games import RULESETS
from pipkeeper.rules import gm, party
from pipkeeper.rules.action import Action, LineContent
from pipkeeper.rules.campaign import Campaign, HouseRulesT, SheetT, TableT
from pipkeeper.rules.dice import Faces, Handful
from pipkeeper.rules.pool import roll_actions, traits
from pipkeeper.rules.refusal import Refusal
from pipkeeper.store.campaign_file import CampaignFile, create_campaign
from support.campaign_files import campaign_name_in, create_sample
from support.character_files import exported_json

EDIT = LineContent("edit", "Something is changed.")


def with_first(campaign, **changes):
    """Return the campaign with these changes to its first character, unchecked."""
    return replace(
        campaign, characters=(replace(campaign.characters[0], **changes), *campaign.characters[1:])
    )


def with_figure(campaign, **changes):
    """Return the campaign with these changes to its first character's sheet, unchecked."""
    return with_first(campaign, sheet=replace(campaign.characters[0].sheet, **changes))


@pytest.mark.parametrize(
    "spoil",
    [
        lambda campaign: Action(with_figure(campaign, discipline="three"), EDIT),
        lambda campaign: Action(with_figure(campaign, discipline="2"), EDIT),
        lambda campaign: Action(with_figure(campaign, primal=99), EDIT),
        lambda campaign: Action(with_figure(campaign, fight_checked=9), EDIT),
        lambda campaign: Action(with_first(campaign, name="half \ud83c"), EDIT),
        lambda campaign: Action(with_first(campaign, name=None), EDIT),
        lambda campaign: Action(with_first(campaign, id=2), EDIT),
        lambda campaign: Action(replace(campaign, session=0), EDIT),
        lambda campaign: Action(replace(campaign, characters=list(campaign.characters[1:])), EDIT),
        lambda campaign: Action(
            campaign, LineContent("roll", "A seven.", dice=(Handful("pain", (7,)),))
        ),
    ],
)
def test_a_state_that_would_not_load_again_is_refused(tmp_path, spoil):
    path = tmp_path / "a.pipkeeper"
    create_sample(path, RULESETS["ashes"])
    before = path.read_bytes()
    with CampaignFile(path, RULESETS) as file:
        start = file.campaign
        with pytest.raises(Refusal, match="cannot be saved"):
            file.commit(spoil(start))
        assert (file.campaign, path.read_bytes()) == (start, before)
        file.commit(gm.rename_campaign(start, "Still playing"))
    assert campaign_name_in(path) == "Still playing"


def remove_the_roller(campaign):
    """Remove the first character and their roll from an exported campaign."""
    del campaign["characters"][0]
    campaign["table"]["roll"] = None


def shorten_the_story(campaign):
    """Shorten the first character's story in an exported campaign."""
    campaign["characters"][0]["sheet"] |= {"description": "Short.", "traits": []}


@pytest.mark.parametrize("tamper", [remove_the_roller, shorten_the_story])
def test_an_undo_that_no_longer_fits_is_refused_and_the_file_stays_sound(path, tmp_path, tamper):
    with CampaignFile(path, RULESETS) as file:
        file.commit(
            traits.write_story(file.campaign, 1, "A bold poet.", [traits.Underline(9, 7, 11)])
        )
        file.commit(roll_actions.roll(file.campaign, roll_actions.Declaration(1, 1), Faces((2,))))
        file.commit(gm.correct_figures(file.campaign, file.rules, 1, {"pool": 2}))
        export = json.loads(exported_json(file))
    tamper(export["campaign"])
    (tmp_path / "a.json").write_text(json.dumps(export))
    create_campaign(tmp_path / "a.pipkeeper", read_campaign(tmp_path / "a.json", RULESETS))
    with CampaignFile(tmp_path / "a.pipkeeper", RULESETS) as file:
        with pytest.raises(Refusal, match="cannot be undone"):
            [file.undo() for _ in range(3)]
        left = file.campaign
    with CampaignFile(tmp_path / "a.pipkeeper", RULESETS) as file:
        assert file.campaign == left


class Rumour(Struct, frozen=True):
    """Stands for a new kind of row that a later version might store."""

    id: int
    words: str = ""
    heard_by: tuple[int, ...] = ()


class LaterCampaign(
    Campaign[SheetT, TableT, HouseRulesT], Generic[SheetT, TableT, HouseRulesT], kw_only=True
):
    """Stands for a later version's campaign, with a new field and a new kind of row."""

    weather: str = "fair"
    rumours: tuple[Rumour, ...] = ()


class LaterRules(type(RULESETS["pool"])):
    """Plays The Pool with the later version's campaign type."""

    @property
    def campaign_type(self):
        return LaterCampaign[self.sheet_type, self.table_type, self.house_rules_type]


def test_a_new_field_and_a_new_kind_of_row_need_only_be_declared(path, tmp_path):
    later = {"pool": LaterRules()}
    with CampaignFile(path, later) as file:
        start = file.campaign
        changed = replace(start, weather="rain", rumours=(Rumour(7, "Ψ", (1,)), Rumour(2)))
        file.commit(Action(changed, EDIT))
        (tmp_path / "a.json").write_bytes(exported_json(file))
    create_campaign(tmp_path / "a.pipkeeper", read_campaign(tmp_path / "a.json", later))
    for campaign_path in (path, tmp_path / "a.pipkeeper"):
        with CampaignFile(campaign_path, later) as file:
            assert file.campaign == changed
            file.undo()
            assert file.campaign == start
            file.redo()
            assert file.campaign == changed


def test_a_field_that_the_file_has_no_place_for_is_refused_and_not_dropped(path):
    with CampaignFile(path, {"pool": LaterRules()}) as file:
        changed = replace(file.campaign, weather="rain")
    with CampaignFile(path, RULESETS) as file, pytest.raises(Refusal, match="cannot be saved"):
        file.commit(Action(changed, EDIT))


def test_small_edits_of_a_long_text_cost_their_own_size_and_undo_exactly(path):
    chance = random.Random(1)
    texts = [" ".join(chance.choice(["tide", "Zoë", "🎲", "剑", "lamp"]) for _ in range(5000))]
    with CampaignFile(path, RULESETS) as file:
        file.commit(party.set_detail(file.campaign, 1, "notes", texts[0]))
        size = path.stat().st_size
        for _ in range(60):
            index = chance.randrange(len(texts[-1]))
            texts.append(f"{texts[-1][:index]} new {texts[-1][index + 3 :]}")
            file.commit(Action(with_first(file.campaign, notes=texts[-1]), EDIT))
        assert path.stat().st_size - size < 60 * 2000
        for text in texts[-2::-1]:
            file.undo()
            assert file.campaign.characters[0].notes == text


def test_whatever_play_reaches_is_exported_and_opens_again(path, tmp_path):
    with CampaignFile(path, RULESETS) as file:
        file.commit(gm.correct_figures(file.campaign, file.rules, 1, {"pool": 9999}))
        file.commit(roll_actions.roll(file.campaign, roll_actions.Declaration(1, 1), Faces((1,))))
        file.commit(roll_actions.take_die(file.campaign))
        export = json.loads(exported_json(file)) | {"aside": "x" * 21_000_000}
    (tmp_path / "a.json").write_text(json.dumps(export, sort_keys=True), "utf-8-sig")
    snapshot = read_campaign(tmp_path / "a.json", RULESETS)
    assert snapshot.campaign.characters[0].sheet.pool == 10_000
    assert len(list(snapshot.journal())) == 3
