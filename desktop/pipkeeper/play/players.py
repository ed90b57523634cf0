"""Works out what the players' screen shows, without reading any note or secret."""

from typing import NamedTuple

from pipkeeper.play import table
from pipkeeper.play.handout import SHOWN_PAGE, SHOWN_RECAP, Handout, handout
from pipkeeper.play.offers import Display, Prompt
from pipkeeper.play.real_dice import being_typed
from pipkeeper.play.situation import AnySituation
from pipkeeper.play.stage import CharacterSummary, GamePlay, Standing
from pipkeeper.play.teaching import SHOW_RULES
from pipkeeper.rules.campaign import AnyCharacter, Character
from pipkeeper.rules.prose import sentences
from pipkeeper.rules.ruleset import Brief


class Member(NamedTuple):
    """Holds what the players' screen shows of one character in the party."""

    # With only the name and the portrait.
    character: AnyCharacter
    standing: Standing
    glance: CharacterSummary
    # Whether the roll is theirs or, between rolls, the GM has selected them.
    is_up: bool


class PlayersView(NamedTuple):
    """Holds everything on the players' screen: the party, the roll, prompts and a handout."""

    party: list[Member]
    # None between rolls.
    display: Display | None
    prompts: list[Prompt]
    handout: Handout | None


def players_view(
    play: GamePlay, situation: AnySituation, just_thrown: bool = False, just_shown: bool = False
) -> PlayersView:
    """Return what the players' screen should show now.

    A roll that left no choice to make is over at once, so it shows only while `just_thrown`. A
    handout waits for a time between rolls, unless the GM has `just_shown` it.
    """
    stage = play.stage(situation)
    campaign = situation.campaign
    party = [
        Member(
            Character(
                id=character.id, name=character.name, portrait=character.portrait, sheet=None
            ),
            play.standing(campaign, character),
            play.glance(character),
            character.id == stage.actor,
        )
        for character in campaign.characters
        if not character.retired
    ]
    if just_shown and (page := handout(situation)):
        return PlayersView(party, None, [], page)
    if stage.is_at_rest and not (just_thrown or being_typed(stage) or table.plain_faces(stage)):
        return PlayersView(party, None, [], handout(situation))
    display = table.shown(stage)
    if display.pending:
        display = display._replace(
            headline=f"So far: {display.headline}",
            reason=sentences(display.reason, "This is not settled yet."),
        )
    is_over = stage.is_at_rest and not being_typed(stage)
    return PlayersView(party, display, [] if is_over else stage.prompts(), None)


def showing_now(play: GamePlay, situation: AnySituation) -> tuple[object, object]:
    """Return values that identify the handout and the roll, to detect which one changed."""
    drafts = situation.drafts
    display = table.shown(play.stage(situation))
    roll = situation.campaign.table, display.headline, display.reason, display.spread.dice
    return (drafts[SHOWN_PAGE], drafts[SHOWN_RECAP]), roll


def rules_view(brief: Brief, situation: AnySituation) -> tuple[list[Prompt], list[Prompt]]:
    """Return the rules in brief as two even columns, which are empty unless the GM shows them."""
    if not situation.drafts[SHOW_RULES]:
        return [], []
    prompts = [Prompt(heading, text=text) for heading, text in brief]
    # A heading takes about as much room as this many letters.
    lengths = [len(prompt.text) + 90 for prompt in prompts]
    half = min(
        range(len(prompts) + 1), key=lambda split: abs(sum(lengths[:split]) - sum(lengths[split:]))
    )
    return prompts[:half], prompts[half:]
