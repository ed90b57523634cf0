"""Gives the views the open campaign, and applies and saves every change that they ask for."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from contextlib import suppress
from dataclasses import replace
from functools import partial
from typing import Any, Generic, TypeVar, cast

from PySide6.QtCore import QObject, QTimer, Signal

from pipkeeper.i18n import _
from pipkeeper.play.drafts import SELECTED, Drafts, DraftUpdate, updates_by_name
from pipkeeper.play.follow_up_drafts import FollowUpDrafts
from pipkeeper.play.pending_settlement import PendingSettlement
from pipkeeper.play.situation import AnySituation, Situation
from pipkeeper.rules.action import Action, LineContent, LineKind
from pipkeeper.rules.campaign import AnyCampaign
from pipkeeper.rules.prose import shortened
from pipkeeper.rules.refusal import Refusal, why_not
from pipkeeper.store.campaign_file import CampaignFile, DraftValues
from pipkeeper.store.errors import FileProblem
from pipkeeper.store.journal_line import JournalLine
from pipkeeper.store.past import Past
from pipkeeper.store.snapshot import Snapshot
from pipkeeper.story.reader import StoryReader
from pipkeeper.ui.preferences import Preferences

CampaignT = TypeVar("CampaignT", bound=AnyCampaign)
Rule = Callable[[CampaignT], Action[Any]]

_SAVE_TYPING_AFTER_MS = 600
_MOST_ACTIONS_REMEMBERED = 50


class Controller(QObject, Generic[CampaignT]):
    """Holds the open campaign and its drafts, saves changes, and tells the views when to redraw."""

    changed = Signal()
    notice = Signal(str)
    # The kind of an action that has just been saved.
    action_saved = Signal(object)

    def __init__(
        self,
        file: CampaignFile,
        preferences: Preferences,
        follow_up_drafts: Callable[[AnySituation], FollowUpDrafts] | None = None,
    ) -> None:
        """Leave out `follow_up_drafts` for a campaign that is not played, such as a preview."""
        super().__init__()
        self._file = file
        self._follow_up_drafts = follow_up_drafts
        self.rules = file.rules
        self.path = file.path
        self.story = StoryReader(file)
        self.preferences = preferences
        self.problem: FileProblem | None = None
        self.dice_in_the_air = False
        self._unsaved_typing: dict[str, Rule[CampaignT]] = {}
        self.drafts = Drafts(file.drafts())
        self._unsaved_drafts: dict[str, DraftUpdate] = {}
        # By the id of a journal line: the updates that undoing it, or then redoing it, applies.
        self._drafts_to_restore: dict[int, list[DraftUpdate]] = {}
        self._failed_action: Callable[[], object] | None = None
        self._pending_settlement: PendingSettlement | None = None
        self._timer = QTimer(self, singleShot=True, interval=_SAVE_TYPING_AFTER_MS)
        self._timer.timeout.connect(self.save)
        # What is on disk, plus any typing that is about to be.
        self.campaign: CampaignT = self._campaign_with_typing()

    @property
    def is_typing(self) -> bool:
        """Return whether any typed text is waiting to be saved."""
        return bool(self._unsaved_typing)

    @property
    def has_unsaved_work(self) -> bool:
        """Return whether closing now would lose typing, or a draft that counts as work."""
        return self.is_typing or any(
            update.draft.is_work for update in self._unsaved_drafts.values()
        )

    @property
    def action_failed(self) -> bool:
        """Return whether the last action was not made because it could not be saved."""
        return self._failed_action is not None

    @property
    def situation(self) -> Situation[CampaignT]:
        """Return the campaign with its drafts, from which the stage of play is worked out."""
        return Situation(self.campaign, self.drafts, self.preferences.show_odds, self.story)

    @property
    def situation_once_settled(self) -> Situation[CampaignT]:
        """Return the situation without any open roll that is settled when play moves on.

        Ask it whether something that an open roll forbids is allowed.
        """
        pending = self._pending_settlement
        if pending is None or why_not(pending.offer.rule, self.campaign):
            return self.situation
        return replace(self.situation, campaign=pending.offer.rule(self.campaign).campaign)

    @property
    def selected(self) -> int | None:
        """Return the id of the selected character, or None if the party is empty."""
        return self.situation.selected

    def select(self, who: int) -> None:
        """Select the character with this id."""
        self.change_drafts(SELECTED.to(who))

    @property
    def saved_campaign(self) -> CampaignT:
        """Return the campaign as it is on disk, without the typing that waits to be saved."""
        return cast(CampaignT, self._file.campaign)

    @property
    def revision(self) -> int:
        """Return a number that changes whenever the journal does."""
        return self._file.revision

    def past(self) -> Past:
        """Read how the campaign stood as each session ended."""
        return self._file.past()

    def next_undo_and_redo(self) -> tuple[JournalLine | None, JournalLine | None]:
        """Return the journal lines that Undo and Redo would act on."""
        return self._file.journal.line_to_undo(), self._file.journal.line_to_redo()

    def portrait(self, key: str) -> bytes:
        """Return the stored picture with this key, or no bytes if it cannot be read.

        No error is raised, because this is called while painting.
        """
        with suppress(FileProblem):
            return self._file.portrait(key) or b""
        return b""

    def snapshot(self) -> Snapshot:
        """Return the campaign as it is on screen, saved or not, for a copy, export or printout."""
        self.save()
        line_content = LineContent(LineKind.EDIT, _("Typing that could not be saved is kept."))
        return self._file.snapshot().after(Action(self.campaign, line_content))

    def apply_rule(
        self,
        rule: Rule[CampaignT],
        *,
        updates: Sequence[DraftUpdate] = (),
        portraits: Mapping[str, bytes] | None = None,
        start_tumble: Callable[[], object] | None = None,
        show_notice: bool = False,
    ) -> bool:
        """Apply a rule and save the result with the draft `updates`. Return whether it worked.

        Nothing is shown until it is saved. For a throw of dice, `start_tumble` starts the
        animation, and no view is redrawn until `reveal_result`. With `show_notice`, the action's
        journal text is shown as a notice. An open roll that leaves nothing to decide is settled
        first, if it stands in the rule's way.
        """

        def write() -> None:
            """Apply the rule to the saved campaign, and commit the result to the file."""
            pending = self._pending_settlement
            if pending and pending.is_due_before_rule(rule, self._file.campaign):
                self._commit(pending.offer.rule, pending.offer.updates)
                self._pending_settlement = None
            action = self._commit(rule, updates, portraits)
            if show_notice:
                self.notice.emit(action.line.text)

        return self._try_to_write(write, start_tumble)

    def undo(self) -> None:
        self._try_to_write(partial(self._undo_or_redo, self._file.undo, _("Undone: {line}")))

    def redo(self) -> None:
        self._try_to_write(partial(self._undo_or_redo, self._file.redo, _("Redone: {line}")))

    def retry(self) -> None:
        """Try again the action that could not be saved or, if there is none, the typing."""
        if self._failed_action:
            self._failed_action()
        else:
            self.save()
        self.refresh()

    def reveal_result(self) -> None:
        """Let the views show the result of a throw, if its dice were still in the air."""
        if self.dice_in_the_air:
            self.dice_in_the_air = False
            self.refresh()

    def refresh(self) -> None:
        """Finish a change: apply the drafts that follow from it, then tell the views to redraw.

        Both wait while dice are in the air, because either could give the result away.
        """
        self.campaign = self._campaign_with_typing()
        if not self.dice_in_the_air:
            self.apply_follow_up_drafts()
            self.changed.emit()

    def apply_follow_up_drafts(self) -> None:
        """Update the drafts that follow from the campaign as it now is, without a redraw."""
        if self._follow_up_drafts is None:
            return
        updates, notice, self._pending_settlement = self._follow_up_drafts(self.situation)
        self._update_drafts(*updates)
        if notice:
            self.notice.emit(notice)

    def apply_typing(self, field: str, rule: Rule[CampaignT]) -> None:
        """Show a typed edit now and save it shortly. A later edit of the same field replaces it."""
        # Tried first: a rule that crashes must not stay in the queue and block all later saving.
        why_not(rule, self.campaign)
        self._unsaved_typing[field] = rule
        self._save_soon()
        self.refresh()

    def change_drafts(self, *updates: DraftUpdate, redraw: bool = True) -> None:
        """Apply the user's updates to the drafts, and save them shortly.

        If they move play on from an open roll that leaves nothing to decide, that roll is settled.
        """
        self._update_drafts(*updates)
        pending = self._pending_settlement
        if pending and pending.is_due_before_updates(updates):
            self.apply_rule(pending.offer.rule, updates=pending.offer.updates)
        elif redraw:
            self.refresh()

    def save(self) -> bool:
        """Write the typing and drafts that are waiting. Return False if that fails."""
        if not self._unsaved_typing and not self._unsaved_drafts:
            return True
        needs_redraw = self.is_typing or self.problem
        try:
            self._write_unsaved()
        except FileProblem as problem:
            self.problem = problem
            self.refresh()
            return False
        if not self._failed_action:
            self.problem = None
        if needs_redraw:
            self.refresh()
        return True

    def discard_unsaved(self) -> None:
        """Drop the typing and drafts that are waiting to be saved."""
        self._timer.stop()
        self._unsaved_typing.clear()
        self._unsaved_drafts.clear()

    def close(self) -> None:
        """Close the campaign file, dropping whatever is not saved."""
        self.discard_unsaved()
        self.blockSignals(True)
        self._file.close()

    def _update_drafts(self, *updates: DraftUpdate) -> None:
        """Apply updates to the drafts and save them shortly, with no redraw and nothing settled."""
        for update in updates:
            if update != self.drafts.restoring_update(update.draft):
                self.drafts = self.drafts.after([update])
                self._unsaved_drafts[update.draft.name] = update
                self._save_soon()

    def _commit(
        self,
        rule: Rule[CampaignT],
        updates: Sequence[DraftUpdate],
        portraits: Mapping[str, bytes] | None = None,
    ) -> Action[Any]:
        """Apply a rule to the saved campaign, write the result as one line, and return it."""
        action = rule(self.saved_campaign)
        drafts = updates_by_name([*self._unsaved_drafts.values(), *updates])
        if line := self._file.commit(action, drafts, portraits):
            self._unsaved_drafts = {}
            self._remember_drafts_for_undo(line, updates)
        self.drafts = self.drafts.after(updates)
        self.action_saved.emit(action.line.kind)
        return action

    def _try_to_write(
        self, write: Callable[[], None], throw: Callable[[], object] | None = None
    ) -> bool:
        """Save what is waiting, run `write`, and report any failure. Return whether it worked."""
        self.reveal_result()
        try:
            # Waiting drafts go in the same transaction as `write`, to wait for the disk only once.
            # After a failure they go first, because a refusal would not show that saving works.
            if self.problem:
                self._write_unsaved()
            else:
                self._write_typing()
            write()
        except Refusal as refusal:
            self._clear_problem()
            self.notice.emit(str(refusal))
        except FileProblem as problem:
            self.problem = problem
            self._failed_action = partial(self._try_to_write, write, throw)
        else:
            self._clear_problem()
            self.dice_in_the_air = throw is not None
            self.refresh()
            if throw:
                throw()
            return True
        self.refresh()
        return False

    def _clear_problem(self) -> None:
        """Forget the last failure to save, and the action that failed."""
        self.problem = None
        self._failed_action = None

    def _undo_or_redo(self, step: Callable[[DraftValues], JournalLine], notice: str) -> None:
        """Undo or redo one journal line, restore its drafts, and select its character."""
        line = step(updates_by_name(self._unsaved_drafts.values()))
        self._unsaved_drafts = {}
        if updates := self._drafts_to_restore.get(line.id):
            self._drafts_to_restore[line.id] = [
                self.drafts.restoring_update(update.draft) for update in updates
            ]
            self._update_drafts(*updates)
        if line.who and self._file.campaign.find_character(line.who[0]):
            self._update_drafts(SELECTED.to(line.who[0]))
        self.notice.emit(notice.format(line=shortened(line.gist, 130)))

    def _remember_drafts_for_undo(self, line_id: int, updates: Iterable[DraftUpdate]) -> None:
        """Remember the drafts that an action uses up, so that Undo can bring them back.

        A mistaken roll can then be put right without being declared all over again.
        """
        used_drafts = (update.draft for update in updates)
        self._drafts_to_restore[line_id] = [
            self.drafts.restoring_update(draft)
            for draft in used_drafts
            if draft.is_work and draft.restored_by_undo
        ]
        if len(self._drafts_to_restore) > _MOST_ACTIONS_REMEMBERED:
            del self._drafts_to_restore[min(self._drafts_to_restore)]

    def _write_unsaved(self) -> None:
        """Write the waiting typing and drafts to the file, or raise FileProblem."""
        self._timer.stop()
        self._write_typing()
        if self._unsaved_drafts:
            self._file.save_drafts(updates_by_name(self._unsaved_drafts.values()))
            self._unsaved_drafts = {}

    def _write_typing(self) -> None:
        """Write the waiting typing to the file, or raise FileProblem."""
        for field, rule in list(self._unsaved_typing.items()):
            saved: Any = self._file.campaign
            try:
                self._file.commit(rule(saved))
            except Refusal as refusal:
                self.notice.emit(str(refusal))
            del self._unsaved_typing[field]

    def _save_soon(self) -> None:
        """Start the timer that saves typing and drafts, unless it is running."""
        # Not restarted by each key, so that steady typing is saved too.
        if not self._timer.isActive():
            self._timer.start()

    def _campaign_with_typing(self) -> Any:
        """Return the saved campaign with the unsaved typing applied to it."""
        campaign: Any = self._file.campaign
        for rule in self._unsaved_typing.values():
            with suppress(Refusal):
                campaign = rule(campaign).campaign
        return campaign


AnyController = Controller[Any]
