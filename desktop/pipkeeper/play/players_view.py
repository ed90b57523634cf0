"""Works out what the players' screen shows, without reading any note or secret."""

from typing import NamedTuple

from pipkeeper.i18n import _
from pipkeeper.labels.game_labels import Brief
from pipkeeper.play import dice_tray
from pipkeeper.play.drafts import TYPED
from pipkeeper.play.handout import SHOWN_PAGE, SHOWN_PICTURE, SHOWN_RECAP, Handout, current_handout
from pipkeeper.play.offers import Prompt, RollDisplay
from pipkeeper.play.read_out import FIGURES
from pipkeeper.play.real_dice import dice_being_typed
from pipkeeper.play.situation import AnySituation
from pipkeeper.play.stage import CharacterStatus, CharacterSummary, GamePlay
from pipkeeper.play.teaching import SHOW_RULES
from pipkeeper.rules.campaign import AnyCharacter, Character
from pipkeeper.rules.prose import join_sentences


class PartyMember(NamedTuple):
    """Holds what the players' screen shows of one character in the party."""

    # With only the name and the portrait.
    character: AnyCharacter
    status: CharacterStatus
    summary: CharacterSummary
    # Whether the roll is theirs or, between rolls, the GM has selected them.
    is_active: bool


class PlayersView(NamedTuple):
    """Holds everything on the players' screen: the party, the roll, prompts and a handout."""

    party: list[PartyMember]
    # None between rolls.
    display: RollDisplay | None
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
        PartyMember(
            Character(
                id=character.id, name=character.name, portrait=character.portrait, sheet=None
            ),
            play.character_status(campaign, character),
            play.character_summary(character),
            character.id == stage.actor,
        )
        for character in campaign.characters
        if not character.retired
    ]
    if just_shown and (page := current_handout(situation)):
        return PlayersView(party, None, [], page)
    if stage.is_idle and not (
        just_thrown or dice_being_typed(stage) or dice_tray.plain_faces(stage)
    ):
        return PlayersView(party, None, [], current_handout(situation))
    display = dice_tray.current_display(stage)
    if display.pending:
        display = display._replace(
            # Translators: {result} is a roll's headline, which coins may still change.
            headline=_("So far: {result}").format(result=display.headline),
            reason=join_sentences(display.reason, _("This is not settled yet.")),
        )
    is_over = stage.is_idle and not dice_being_typed(stage)
    return PlayersView(party, display, [] if is_over else stage.prompts(), None)


def handout_and_roll_state(play: GamePlay, situation: AnySituation) -> tuple[object, object]:
    """Return values that identify the handout and the roll, to detect which one changed."""
    drafts = situation.drafts
    stage = play.stage(situation)
    typed = drafts[TYPED], drafts[FIGURES]
    roll = dice_tray.roll_checksum(stage), typed, dice_tray.plain_faces(stage)
    return (drafts[SHOWN_PAGE], drafts[SHOWN_PICTURE], drafts[SHOWN_RECAP]), roll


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
