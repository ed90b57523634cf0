"""What the players' screen shows. Nothing here reads a note or a secret."""

from typing import NamedTuple

from pipkeeper.play import table
from pipkeeper.play.handout import SHOWN_PAGE, SHOWN_RECAP, Handout, handout
from pipkeeper.play.offers import Display, Prompt
from pipkeeper.play.real_dice import being_typed
from pipkeeper.play.situation import AnySituation
from pipkeeper.play.stage import GamePlay, Glance, Standing
from pipkeeper.play.teaching import SHOW_RULES
from pipkeeper.rules.campaign import AnyCharacter, Character
from pipkeeper.rules.prose import sentences
from pipkeeper.rules.ruleset import Brief


class Member(NamedTuple):
    # With only the name and the portrait.
    character: AnyCharacter
    standing: Standing
    glance: Glance
    # The roll is theirs or, between rolls, the GM has turned to them.
    is_up: bool


class PlayersView(NamedTuple):
    party: list[Member]
    # None between rolls.
    display: Display | None
    prompts: list[Prompt]
    handout: Handout | None


def players_view(
    play: GamePlay, situation: AnySituation, just_thrown: bool = False, just_shown: bool = False
) -> PlayersView:
    """A roll that left no choice to make is over at once, so it shows only while `just_thrown`.

    A handout waits for a time between rolls, unless the GM has `just_shown` it.
    """
    stage, campaign = play.stage(situation), situation.campaign
    party = [
        Member(
            Character(id=c.id, name=c.name, portrait=c.portrait, sheet=None),
            play.standing(campaign, c),
            play.glance(c),
            c.id == stage.actor,
        )
        for c in campaign.characters
        if not c.retired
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
    """Which handout is chosen, and how the roll stands: to tell which of them moved last."""
    drafts, display = situation.drafts, table.shown(play.stage(situation))
    roll = situation.campaign.table, display.headline, display.reason, display.spread.dice
    return (drafts[SHOWN_PAGE], drafts[SHOWN_RECAP]), roll


def rules_view(brief: Brief, situation: AnySituation) -> tuple[list[Prompt], list[Prompt]]:
    """Two columns, which take the whole screen while the GM has the rules open."""
    prompts = [Prompt(head, text=words) for head, words in brief if situation.drafts[SHOW_RULES]]
    # A heading takes about as much room as this many letters.
    lengths = [len(prompt.text) + 90 for prompt in prompts]
    half = min(range(len(prompts) + 1), key=lambda at: abs(sum(lengths[:at]) - sum(lengths[at:])))
    return prompts[:half], prompts[half:]
