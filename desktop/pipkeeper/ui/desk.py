"""The open campaign as the views see it, and the one way that they change it."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from contextlib import suppress
from functools import partial
from typing import Any, Generic, TypeVar, cast

from PySide6.QtCore import QObject, QTimer, Signal

from pipkeeper.play.drafts import SELECTED, Drafts, Update, by_name
from pipkeeper.play.follow_up_drafts import FollowUpDrafts
from pipkeeper.play.situation import AnySituation, Situation
from pipkeeper.rules.action import Action, Entry, Kind
from pipkeeper.rules.campaign import AnyCampaign
from pipkeeper.rules.prose import shortened
from pipkeeper.rules.refusal import Refusal, why_not
from pipkeeper.store.campaign_file import CampaignFile
from pipkeeper.store.errors import FileProblem
from pipkeeper.store.lines import Line
from pipkeeper.store.past import Past
from pipkeeper.store.snapshot import Snapshot
from pipkeeper.store.story_reader import StoryReader
from pipkeeper.ui.preferences import Preferences

CampaignT = TypeVar("CampaignT", bound=AnyCampaign)
Rule = Callable[[CampaignT], Action[Any]]

_SAVE_TYPING_AFTER_MS = 600
_ACTIONS_RECALLED = 50


class Desk(QObject, Generic[CampaignT]):
    changed = Signal()
    notice = Signal(str)
    # The kind of an action that has just been saved.
    acted = Signal(object)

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
        self._typing: dict[str, Rule[CampaignT]] = {}
        self.drafts = Drafts(file.drafts())
        self._unsaved_drafts: dict[str, Update] = {}
        # By journal line: the drafts that it used up or, while it is undone, that it left.
        self._recalled: dict[int, list[Update]] = {}
        self._failed: Callable[[], object] | None = None
        self._timer = QTimer(self, singleShot=True, interval=_SAVE_TYPING_AFTER_MS)
        self._timer.timeout.connect(self.save)
        # What is on disk, plus any typing that is about to be.
        self.campaign: CampaignT = self._with_typing()

    @property
    def is_typing(self) -> bool:
        return bool(self._typing)

    @property
    def has_unsaved_work(self) -> bool:
        return self.is_typing or any(u.draft.is_work for u in self._unsaved_drafts.values())

    @property
    def action_failed(self) -> bool:
        return self._failed is not None

    @property
    def situation(self) -> Situation[CampaignT]:
        return Situation(self.campaign, self.drafts, self.preferences.show_odds, self.story)

    @property
    def selected(self) -> int | None:
        return self.situation.selected

    def select(self, who: int) -> None:
        self.change(SELECTED.to(who))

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

    def next_undo_and_redo(self) -> tuple[Line | None, Line | None]:
        """Return the journal lines that Undo and Redo would act on."""
        return self._file.journal.to_undo(), self._file.journal.to_redo()

    def portrait(self, key: str) -> bytes:
        """Empty if it cannot be read: painting is no place to report that."""
        with suppress(FileProblem):
            return self._file.portrait(key) or b""
        return b""

    def snapshot(self) -> Snapshot:
        """What is on screen, for a copy, an export or a page, whether or not it can be saved."""
        self.save()
        entry = Entry(Kind.EDIT, "Typing that could not be saved is kept.")
        return self._file.snapshot().after(Action(self.campaign, entry))

    def do(
        self,
        rule: Rule[CampaignT],
        *,
        updates: Sequence[Update] = (),
        portraits: Mapping[str, bytes] | None = None,
        throw: Callable[[], object] | None = None,
        tell: bool = False,
    ) -> bool:
        """Apply a rule and save it, together with `updates`. Nothing is shown until it is saved.

        With `throw`, that is called instead, and no view is redrawn until `reveal`.
        """

        def write() -> None:
            saved: Any = self._file.campaign
            action = rule(saved)
            if line := self._file.commit(action, by_name(updates), portraits):
                self._recall_on_undo(line, updates)
            self.drafts = self.drafts.after(updates)
            self.acted.emit(action.entry.kind)
            if tell:
                self.notice.emit(action.entry.text)

        return self._attempt(write, throw)

    def undo(self) -> None:
        self._attempt(partial(self._replay, self._file.undo, "Undone"))

    def redo(self) -> None:
        self._attempt(partial(self._replay, self._file.redo, "Redone"))

    def retry(self) -> None:
        (self._failed or self.save)()
        self.refresh()

    def reveal(self) -> None:
        if self.dice_in_the_air:
            self.dice_in_the_air = False
            self.refresh()

    def refresh(self) -> None:
        """Finish a change: apply the drafts that follow from it, then tell the views to redraw.

        Both wait while dice are in the air, because either could give the result away.
        """
        self.campaign = self._with_typing()
        if not self.dice_in_the_air:
            self.apply_follow_up_drafts()
            self.changed.emit()

    def apply_follow_up_drafts(self) -> None:
        """Update the drafts that follow from the campaign as it now is, without a redraw."""
        if self._follow_up_drafts is None:
            return
        updates, notice = self._follow_up_drafts(self.situation)
        self.change(*updates, redraw=False)
        if notice:
            self.notice.emit(notice)

    def type(self, field: str, rule: Rule[CampaignT]) -> None:
        """Show an edit now and save it shortly. A later edit of the same field replaces it."""
        # Tried first: a rule that crashes must not stay in the queue and block all later saving.
        why_not(rule, self.campaign)
        self._typing[field] = rule
        self._save_soon()
        self.refresh()

    def change(self, *updates: Update, redraw: bool = True) -> None:
        """Alter drafts, and save them shortly."""
        for update in updates:
            if update != self.drafts.present(update.draft):
                self.drafts = self.drafts.after([update])
                self._unsaved_drafts[update.draft.name] = update
                self._save_soon()
        if redraw:
            self.refresh()

    def save(self) -> bool:
        """Write the typing and drafts that are waiting. False if the file would not take them."""
        if not self._typing and not self._unsaved_drafts:
            return True
        visible = self.is_typing or self.problem
        try:
            self._write_waiting()
        except FileProblem as problem:
            self.problem = problem
            self.refresh()
            return False
        if not self._failed:
            self.problem = None
        if visible:
            self.refresh()
        return True

    def discard(self) -> None:
        self._timer.stop()
        self._typing.clear()
        self._unsaved_drafts.clear()

    def close(self) -> None:
        self.discard()
        self.blockSignals(True)
        self._file.close()

    def _attempt(
        self, write: Callable[[], None], throw: Callable[[], object] | None = None
    ) -> bool:
        self.reveal()
        try:
            self._write_waiting()
            write()
        except Refusal as refusal:
            self.problem = self._failed = None
            self.notice.emit(str(refusal))
        except FileProblem as problem:
            self.problem, self._failed = problem, partial(self._attempt, write, throw)
        else:
            self.problem = self._failed = None
            self.dice_in_the_air = throw is not None
            self.refresh()
            if throw:
                throw()
            return True
        self.refresh()
        return False

    def _replay(self, step: Callable[[], Line], verb: str) -> None:
        line = step()
        if recalled := self._recalled.get(line.id):
            self._recalled[line.id] = [self.drafts.present(update.draft) for update in recalled]
            self.change(*recalled, redraw=False)
        if line.who and self._file.campaign.find(line.who[0]):
            self.change(SELECTED.to(line.who[0]), redraw=False)
        self.notice.emit(f"{verb}: {shortened(line.text, 130)}")

    def _recall_on_undo(self, line: int, updates: Iterable[Update]) -> None:
        """So that a mistaken roll can be put right without being declared all over again."""
        used = (update.draft for update in updates)
        self._recalled[line] = [self.drafts.present(d) for d in used if d.is_work and d.comes_back]
        if len(self._recalled) > _ACTIONS_RECALLED:
            del self._recalled[min(self._recalled)]

    def _write_waiting(self) -> None:
        self._timer.stop()
        for field, rule in list(self._typing.items()):
            saved: Any = self._file.campaign
            try:
                self._file.commit(rule(saved))
            except Refusal as refusal:
                self.notice.emit(str(refusal))
            del self._typing[field]
        if self._unsaved_drafts:
            self._file.save_drafts(by_name(self._unsaved_drafts.values()))
            self._unsaved_drafts = {}

    def _save_soon(self) -> None:
        # Not restarted by each key, so that steady typing is saved too.
        if not self._timer.isActive():
            self._timer.start()

    def _with_typing(self) -> Any:
        campaign: Any = self._file.campaign
        for rule in self._typing.values():
            with suppress(Refusal):
                campaign = rule(campaign).campaign
        return campaign


AnyDesk = Desk[Any]
