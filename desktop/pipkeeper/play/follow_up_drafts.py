"""Works out the draft updates that follow by themselves from a change, such as a lesson's step.

The controller applies them after every change and before the views redraw, so that drawing
never has to change anything.
"""

from typing import NamedTuple

from pipkeeper.i18n import N_, _
from pipkeeper.play import dice_tray, lesson, real_dice
from pipkeeper.play.drafts import TYPED, Draft, DraftUpdate, DraftUpdates
from pipkeeper.play.handout import SHOWN_PAGE, SHOWN_RECAP
from pipkeeper.play.notebook import (
    COVERED_SHEET,
    OPEN_PAGE,
    OPEN_SUMMARY,
    is_notebook_in_front,
    updates_to_open_notebook,
)
from pipkeeper.play.pending_settlement import PendingSettlement, pending_settlement_of
from pipkeeper.play.situation import AnySituation
from pipkeeper.play.stage import AnyStage, GamePlay
from pipkeeper.play.teaching import Teaching

# The number of the session that is being ended, once its summary has been offered.
_SUMMARY_OFFERED: Draft[int] = Draft("summary_offered", int, 0, is_work=False)

_TYPE_AGAIN = N_("The roll has changed, so its dice must be typed again.")


class FollowUpDrafts(NamedTuple):
    """Holds the draft updates that follow from a change, and a notice about them for the user."""

    # To be applied in this order. Some may leave their draft as it is.
    updates: DraftUpdates
    # Empty if there is nothing to say.
    notice: str
    # To be made when play next moves on. None unless an open roll leaves nothing to decide.
    pending_settlement: PendingSettlement | None


def follow_up_drafts(play: GamePlay, teaching: Teaching, situation: AnySituation) -> FollowUpDrafts:
    """Return the updates that advance the lesson, clear stale drafts and offer the summary."""
    updates: list[DraftUpdate] = []

    def stage_so_far() -> AnyStage:
        return play.stage(situation.after(*updates))

    # The lesson comes first, because a new step may turn to another character or page.
    while next_step := lesson.advance(teaching, stage_so_far()):
        updates += next_step

    stage = stage_so_far()
    loses_typed_dice = stage.drafts[TYPED] and not real_dice.dice_being_typed(stage)
    updates += dice_tray.clear_stale_drafts(stage)
    updates += _offer_or_close_summary(stage_so_far())

    # Otherwise the notebook would cover a sheet again when its character is next selected.
    if not is_notebook_in_front(situation.after(*updates)):
        updates.append(COVERED_SHEET.cleared)
    notice = _(_TYPE_AGAIN) if loses_typed_dice else ""
    return FollowUpDrafts(tuple(updates), notice, pending_settlement_of(stage))


def _offer_or_close_summary(stage: AnyStage) -> DraftUpdates:
    """Return the updates that open the summary as a session's end begins, and close it after."""
    session = stage.campaign.session
    offered_session = stage.drafts[_SUMMARY_OFFERED]
    if stage.ends_session:
        if offered_session == session:
            return ()
        open_summary = updates_to_open_notebook(stage.situation, stage.drafts[OPEN_PAGE], session)
        return _SUMMARY_OFFERED.to(session), *open_summary
    if not offered_session:
        return ()
    if offered_session == session:
        # The GM chose not to end the session after all.
        return _SUMMARY_OFFERED.cleared, COVERED_SHEET.cleared, OPEN_SUMMARY.cleared
    # The session has ended, and its recap takes the place of whatever the players were shown.
    return _SUMMARY_OFFERED.cleared, COVERED_SHEET.cleared, SHOWN_PAGE.cleared, SHOWN_RECAP.cleared
