"""The description editor: typing, the clipboard, its own undo, and warning of lost bonuses."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager

from msgspec.structs import replace
from PySide6.QtCore import QEvent, QMimeData, Signal
from PySide6.QtGui import (
    QContextMenuEvent,
    QDropEvent,
    QInputMethodEvent,
    QKeyEvent,
    QKeySequence,
    QMouseEvent,
)
from PySide6.QtWidgets import QMenu

from pipkeeper.rules.pool.sheet import Sheet, Trait
from pipkeeper.rules.pool.words import Span
from pipkeeper.rules.prose import listed
from pipkeeper.ui.games.pool.clipboard import from_clipboard, to_clipboard
from pipkeeper.ui.games.pool.marked import Marked, find_edit
from pipkeeper.ui.games.pool.story_look import StoryView
from pipkeeper.ui.widgets.dialogs import confirm
from pipkeeper.ui.widgets.fields import is_redo, passes_shortcut_on

_Keys = QKeySequence.StandardKey
_Snapshot = tuple[Marked, Span]


class StoryEditor(StoryView):
    # A pasted trait's id, and the bonus that was written beside it.
    bonus_pasted = Signal(int, int)

    def __init__(self, edited: Callable[[Marked], object], warns: bool) -> None:
        super().__init__()
        self._edited = edited
        # Whether to ask before a fixed bonus is lost.
        self._warns = warns
        # The words of each trait as last seen, by which one that was deleted is known again.
        self._wordings: dict[int, str] = {}
        # Whose description this is: a trait keeps its bonus only when pasted back to its owner.
        self._owner = ""
        self._marked = self._working = Marked()
        self._before: Span | None = None
        self._undo: list[_Snapshot] = []
        self._redo: list[_Snapshot] = []
        self._pasted_bonuses: dict[int, int] = {}
        self._last_id = 0
        self._depth = 0
        self._composing = False
        self.textChanged.connect(self._settle)

    def show_sheet(self, sheet: Sheet, owner: str, cursor: int = 0) -> None:
        self.sheet = sheet
        self._last_id = max([self._last_id, *(t.id for t in (*sheet.traits, *sheet.cut_traits))])
        known = self._wordings if owner == self._owner else {}
        self._wordings = {t.id: known[t.id] for t in sheet.cut_traits if t.id in known}
        self._wordings |= {t.id: sheet.wording(t) for t in sheet.underlined}
        stored = Marked.of(sheet.description, sheet.underlined)
        same = (stored.text, stored.underlines()) == (self._marked.text, self._marked.underlines())
        if owner != self._owner or not same:
            self._owner, self._undo, self._redo, self._composing = owner, [], [], False
            self._restore(stored, (cursor, cursor))
        if not self._composing:
            self.decorate()

    def toggle_trait(self) -> None:
        bonuses = {trait.id: trait.bonus for trait in self.sheet.traits}
        with self._editing():
            self._working = self._working.toggled(
                *self.selection(), self.new_id, lambda t: bonuses.get(t, 0)
            )
        self.setFocus()

    def remove_trait(self, trait: int) -> None:
        with self._editing():
            self._working = self._working.without(trait)

    def take_back(self) -> None:
        self._travel(self._undo, self._redo)

    def put_back(self) -> None:
        self._travel(self._redo, self._undo)

    def event(self, event: QEvent) -> bool:
        if event.type() == QEvent.Type.ShortcutOverride and passes_shortcut_on(
            event, bool(self._undo), bool(self._redo)
        ):
            return False
        if (
            event.type() == QEvent.Type.ShortcutOverride
            and self._redo
            and isinstance(event, QKeyEvent)
            and is_redo(event)
        ):
            event.accept()
            return True
        return super().event(event)

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if self.isReadOnly():
            super().keyPressEvent(event)
        elif event.matches(_Keys.Underline):
            self.toggle_trait()
        elif event.matches(_Keys.Undo):
            self.take_back()
        elif is_redo(event):
            self.put_back()
        else:
            with self._editing():
                super().keyPressEvent(event)
                if event.matches(_Keys.Cut):
                    self._catch_up()
                    self._working = self._working.pen_lifted()

    def inputMethodEvent(self, event: QInputMethodEvent) -> None:
        # Composing first deletes the selection, so the edit is judged only once it is committed.
        with self._editing():
            super().inputMethodEvent(event)
            self._composing = bool(event.preeditString()) and not event.commitString()

    def mousePressEvent(self, event: QMouseEvent) -> None:
        super().mousePressEvent(event)
        if not self._composing:
            self._marked = self._working = self._marked.pen_lifted()

    def dropEvent(self, event: QDropEvent) -> None:
        with self._editing():
            super().dropEvent(event)

    def contextMenuEvent(self, event: QContextMenuEvent) -> None:
        menu, writable, selected = (
            QMenu(self),
            not self.isReadOnly(),
            self.textCursor().hasSelection(),
        )
        for text, run, allowed in (
            ("Underline as a trait\tCtrl+U", self.toggle_trait, writable),
            ("Undo", self.take_back, writable and self._undo),
            ("Redo", self.put_back, writable and self._redo),
            ("Cut", self.cut, writable and selected),
            ("Copy", self.copy, selected),
            ("Paste", self.paste, self.canPaste()),
        ):
            menu.addAction(text, run).setEnabled(bool(allowed))
        menu.aboutToHide.connect(menu.deleteLater)
        menu.popup(event.globalPos())

    def createMimeDataFromSelection(self) -> QMimeData:
        start, end = self.selection()
        return to_clipboard(
            Marked(self._working.text[start:end], self._working.ids[start:end]), self._owner
        )

    def canInsertFromMimeData(self, source: QMimeData) -> bool:
        return super().canInsertFromMimeData(source) or (source.hasHtml() and not source.hasUrls())

    def insertFromMimeData(self, source: QMimeData) -> None:
        piece, bonuses = from_clipboard(source, self._owner, self.new_id, self._replaced())
        if self.isReadOnly() or not piece.text:
            return
        with self._editing():
            # When text is dragged, Qt has by now removed it from where it was.
            self._catch_up()
            self._working = self._working.pasted(*self.selection(), piece, self.new_id)
            self._pasted_bonuses = bonuses
            self.insertPlainText(piece.text)

    def _replaced(self) -> Sheet:
        """The traits that a paste would take the place of, and those that were just deleted."""
        start, end = self.selection()
        inside = [
            replace(trait, start=trait.start - start, end=trait.end - start)
            for trait in self.sheet.underlined
            if start <= trait.start and trait.end <= end
        ]
        gone = [
            replace(trait, wording=self._wordings[trait.id])
            for trait in self.sheet.cut_traits
            if trait.id in self._wordings
        ]
        return Sheet(description=self.sheet.description[start:end], traits=(*inside, *gone))

    def new_id(self) -> int:
        self._last_id += 1
        return self._last_id

    @contextmanager
    def _editing(self) -> Iterator[None]:
        if not self._depth and not self._composing:
            self._before = self.selection()
        self._depth += 1
        try:
            yield
        finally:
            self._depth -= 1
        self._settle()

    def _catch_up(self) -> None:
        text = self.written()
        if text != self._working.text:
            edit = find_edit(self._working.text, text, self._before, self.selection()[1])
            self._working = self._working.edited(*edit)

    def _settle(self) -> None:
        if self._depth or self._composing:
            return
        self._catch_up()
        proposed, selection = self._working, self.selection()
        before, self._before = self._before or selection, None
        if proposed[:2] == self._marked[:2]:
            self._marked = proposed
            return
        if self._fixed_traits_lost(proposed):
            self._restore(self._marked, before)
            proposed = proposed.pen_lifted()
        self._after_warning(proposed, lambda: self._accept(proposed, selection, before))

    def _fixed_traits_lost(self, proposed: Marked) -> list[Trait]:
        kept = {underline.id for underline in proposed.underlines()}
        return [
            trait
            for trait in self.sheet.underlined
            if trait.fixed and trait.id not in kept and self._warns
        ]

    def _after_warning(self, proposed: Marked, go_on: Callable[[], None]) -> None:
        lost = self._fixed_traits_lost(proposed)
        if not lost:
            go_on()
            return
        names = listed(f"“{self.sheet.wording(trait)}” (+{trait.fixed})" for trait in lost)
        warning = (
            f"The bonus of {names} is fixed, so the dice paid for it do not come back. To reword "
            "a trait, select it and type. To move it, cut it and paste it before the next roll."
        )
        confirm(self, "Remove this trait?", warning, "Remove it", go_on)

    def _accept(self, marked: Marked, selection: Span, before: Span) -> None:
        typed_on = (
            before == (self._marked.caret,) * 2
            and abs(len(marked.text) - len(self._marked.text)) == 1
        )
        if not (typed_on and self._undo) or marked.text[selection[0] - 1 : selection[0]].isspace():
            self._undo.append((self._marked.pen_lifted(), before))
        self._redo.clear()
        self._restore(marked, selection)
        self._edited(marked)
        bonuses, self._pasted_bonuses = self._pasted_bonuses, {}
        for trait, bonus in bonuses.items():
            if trait in marked.ids:
                self.bonus_pasted.emit(trait, bonus)

    def _travel(self, source: list[_Snapshot], target: list[_Snapshot]) -> None:
        def go() -> None:
            target.append((self._marked.pen_lifted(), self.selection()))
            self._restore(*source.pop())
            self._edited(self._marked)

        if source:
            self._after_warning(source[-1][0], go)

    def _restore(self, marked: Marked, selection: Span) -> None:
        self._marked = self._working = marked
        if self.written() != marked.text or self.selection() != selection or not marked.text:
            self._depth += 1
            self.load(marked.text, selection)
            self._depth -= 1
