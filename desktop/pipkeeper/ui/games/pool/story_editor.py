"""Edits a Pool description: typing, underlining, the clipboard, and the editor's own undo."""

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

from pipkeeper.i18n import _, pgettext
from pipkeeper.play.pool.sheet import lost_bonus_warning, split_trait_warning
from pipkeeper.rules.pool.sheet import Sheet, Trait
from pipkeeper.rules.pool.word_count import Span
from pipkeeper.ui.games.pool.clipboard import from_clipboard, to_clipboard
from pipkeeper.ui.games.pool.story_view import StoryView
from pipkeeper.ui.games.pool.underlined_text import UnderlinedText, find_edit
from pipkeeper.ui.widgets.dialogs import confirm
from pipkeeper.ui.widgets.fields import is_redo_key, leaves_shortcut_to_menus
from pipkeeper.ui.widgets.key_names import with_keys

_Keys = QKeySequence.StandardKey
_UndoStep = tuple[UnderlinedText, Span]


class StoryEditor(StoryView):
    """Lets the user write a description and underline its traits."""

    # A pasted trait's id, and the bonus that was written beside it.
    bonus_pasted = Signal(int, int)
    # The user moved the text cursor. A move made by `show_sheet` is not reported.
    cursor_moved = Signal()

    def __init__(
        self, edited: Callable[[UnderlinedText], object], warns_of_lost_bonuses: bool
    ) -> None:
        super().__init__()
        self._report_edit = edited
        self._warns_of_lost_bonuses = warns_of_lost_bonuses
        # The last words of each trait, so that a deleted one is recognised if it is pasted back.
        self._wordings: dict[int, str] = {}
        # Whose description this is: a trait keeps its bonus only when pasted back to its owner.
        self._owner = ""
        # The text as it was last reported, and the text with the edit that is under way.
        self._accepted = UnderlinedText()
        self._working = UnderlinedText()
        self._selection_before: Span | None = None
        self._undo: list[_UndoStep] = []
        self._redo: list[_UndoStep] = []
        self._pasted_bonuses: dict[int, int] = {}
        self._last_id = 0
        self._edit_depth = 0
        self._composing = False
        self._is_redrawing = False
        self.textChanged.connect(self._finish_edit)
        self.cursorPositionChanged.connect(self._report_cursor)

    def show_sheet(self, sheet: Sheet, owner: str, cursor: int = 0) -> None:
        """Show a sheet's description. Another owner or another text clears the editor's undo."""
        self.sheet = sheet
        trait_ids = [trait.id for trait in (*sheet.traits, *sheet.cut_traits)]
        self._last_id = max([self._last_id, *trait_ids])
        known = self._wordings if owner == self._owner else {}
        self._wordings = {
            trait.id: known[trait.id] for trait in sheet.cut_traits if trait.id in known
        }
        self._wordings |= {trait.id: sheet.wording(trait) for trait in sheet.underlined}
        stored = UnderlinedText.from_underlines(sheet.description, sheet.underlined)
        is_unchanged = (
            stored.text == self._accepted.text
            and stored.underlines() == self._accepted.underlines()
        )
        if owner != self._owner or not is_unchanged:
            self._owner = owner
            self._undo = []
            self._redo = []
            self._composing = False
            self._is_redrawing = True
            try:
                self._restore(stored, (cursor, cursor))
            finally:
                self._is_redrawing = False
        if not self._composing:
            self.highlight()

    def toggle_trait(self) -> None:
        """Underline the selected words as a trait, or take their underline off."""
        bonuses = {trait.id: trait.bonus for trait in self.sheet.traits}
        toggled = self._working.after_toggle(
            *self.selection(), self.new_id, lambda trait_id: bonuses.get(trait_id, 0)
        )

        def toggle() -> None:
            with self._editing():
                self._working = toggled

        self.setFocus()
        if warning := self._split_warning(toggled):
            confirm(self, _("Split this trait?"), warning, pgettext("a trait", "Split it"), toggle)
        else:
            toggle()

    def _split_warning(self, toggled: UnderlinedText) -> str:
        """Return a warning if a trait with a bonus would be cut in two, or lose most of itself."""
        after = {underline.id: underline for underline in toggled.underlines()}
        for trait in self.sheet.underlined:
            kept = after.get(trait.id)
            if not trait.bonus or kept is None:
                continue
            is_in_two = len(toggled.traits_in(trait.start, trait.end) - {0}) > 1
            if is_in_two or 2 * (kept.end - kept.start) < trait.end - trait.start:
                words = toggled.text[kept.start : kept.end]
                return split_trait_warning(self.sheet.wording(trait), trait.bonus, words)
        return ""

    def remove_trait(self, trait_id: int) -> None:
        """Take the underline off a trait, and leave its words."""
        with self._editing():
            self._working = self._working.without_trait(trait_id)

    def undo_edit(self) -> None:
        """Undo the last edit that was made in this editor."""
        self._move_through_history(self._undo, self._redo)

    def redo_edit(self) -> None:
        """Redo the last edit that was undone in this editor."""
        self._move_through_history(self._redo, self._undo)

    def event(self, event: QEvent) -> bool:
        if event.type() == QEvent.Type.ShortcutOverride and leaves_shortcut_to_menus(
            event, bool(self._undo), bool(self._redo)
        ):
            return False
        if (
            event.type() == QEvent.Type.ShortcutOverride
            and self._redo
            and isinstance(event, QKeyEvent)
            and is_redo_key(event)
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
            self.undo_edit()
        elif is_redo_key(event):
            self.redo_edit()
        else:
            with self._editing():
                super().keyPressEvent(event)
                if event.matches(_Keys.Cut):
                    self._follow_text()
                    self._working = self._working.without_typing_state()

    def inputMethodEvent(self, event: QInputMethodEvent) -> None:
        # An input method first deletes the selection, so the edit is judged only once it is whole.
        with self._editing():
            super().inputMethodEvent(event)
            self._composing = bool(event.preeditString()) and not event.commitString()

    def mousePressEvent(self, event: QMouseEvent) -> None:
        super().mousePressEvent(event)
        if not self._composing:
            self._accepted = self._accepted.without_typing_state()
            self._working = self._accepted

    def dropEvent(self, event: QDropEvent) -> None:
        with self._editing():
            super().dropEvent(event)

    def contextMenuEvent(self, event: QContextMenuEvent) -> None:
        menu = QMenu(self)
        writable = not self.isReadOnly()
        selected = self.textCursor().hasSelection()
        for text, run, allowed in (
            (with_keys(_("Underline as a trait"), "Ctrl+U"), self.toggle_trait, writable),
            (_("Undo"), self.undo_edit, writable and self._undo),
            (_("Redo"), self.redo_edit, writable and self._redo),
            (pgettext("clipboard", "Cut"), self.cut, writable and selected),
            (pgettext("clipboard", "Copy"), self.copy, selected),
            (pgettext("clipboard", "Paste"), self.paste, self.canPaste()),
        ):
            menu.addAction(text, run).setEnabled(bool(allowed))
        menu.aboutToHide.connect(menu.deleteLater)
        menu.popup(event.globalPos())

    def createMimeDataFromSelection(self) -> QMimeData:
        start, end = self.selection()
        return to_clipboard(
            UnderlinedText(self._working.text[start:end], self._working.ids[start:end]), self._owner
        )

    def canInsertFromMimeData(self, source: QMimeData) -> bool:
        return super().canInsertFromMimeData(source) or (source.hasHtml() and not source.hasUrls())

    def insertFromMimeData(self, source: QMimeData) -> None:
        piece, bonuses = from_clipboard(
            source, self._owner, self.new_id, self._replaceable_traits()
        )
        if self.isReadOnly() or not piece.text:
            return
        with self._editing():
            # When text is dragged, Qt has by now removed it from where it was.
            self._follow_text()
            self._working = self._working.after_paste(*self.selection(), piece, self.new_id)
            self._pasted_bonuses = bonuses
            self.insertPlainText(piece.text)

    def _replaceable_traits(self) -> Sheet:
        """Return the traits that a paste would replace, and those that were just deleted."""
        start, end = self.selection()
        selected = [
            replace(trait, start=trait.start - start, end=trait.end - start)
            for trait in self.sheet.underlined
            if start <= trait.start and trait.end <= end
        ]
        deleted = [
            replace(trait, wording=self._wordings[trait.id])
            for trait in self.sheet.cut_traits
            if trait.id in self._wordings
        ]
        return Sheet(description=self.sheet.description[start:end], traits=(*selected, *deleted))

    def new_id(self) -> int:
        """Return an id that no trait in this editor has had."""
        self._last_id += 1
        return self._last_id

    def _report_cursor(self) -> None:
        """Signal that the cursor has moved, unless a redraw moved it: drawing stores nothing."""
        if not self._is_redrawing:
            self.cursor_moved.emit()

    @contextmanager
    def _editing(self) -> Iterator[None]:
        """Treat all changes inside the block as one edit, which is finished at its end."""
        if not self._edit_depth and not self._composing:
            self._selection_before = self.selection()
        self._edit_depth += 1
        try:
            yield
        finally:
            self._edit_depth -= 1
        self._finish_edit()

    def _follow_text(self) -> None:
        """Bring the working text and its underlines up to date with what Qt now shows."""
        text = self.storable_text()
        if text != self._working.text:
            edit = find_edit(self._working.text, text, self._selection_before, self.selection()[1])
            self._working = self._working.after_edit(*edit)

    def _finish_edit(self) -> None:
        """Accept the edit that was just made, after asking if it would lose a fixed bonus."""
        if self._edit_depth or self._composing:
            return
        self._follow_text()
        proposed, selection = self._working, self.selection()
        before = self._selection_before or selection
        self._selection_before = None
        if proposed.text == self._accepted.text and proposed.ids == self._accepted.ids:
            self._accepted = proposed
            return
        if self._fixed_traits_lost(proposed):
            self._restore(self._accepted, before)
            proposed = proposed.without_typing_state()
        self._confirm_lost_bonuses(proposed, lambda: self._accept(proposed, selection, before))

    def _fixed_traits_lost(self, proposed: UnderlinedText) -> list[Trait]:
        """Return the traits with fixed bonuses that an edit would remove, if warnings are on."""
        kept = {underline.id for underline in proposed.underlines()}
        return [
            trait
            for trait in self.sheet.underlined
            if trait.fixed and trait.id not in kept and self._warns_of_lost_bonuses
        ]

    def _confirm_lost_bonuses(self, proposed: UnderlinedText, proceed: Callable[[], None]) -> None:
        """Call `proceed`, but ask first if the proposed text would lose a fixed bonus."""
        lost = self._fixed_traits_lost(proposed)
        if not lost:
            proceed()
            return
        warning = lost_bonus_warning(self.sheet, lost)
        confirm(self, _("Remove this trait?"), warning, pgettext("a trait", "Remove it"), proceed)

    def _accept(self, marked: UnderlinedText, selection: Span, before: Span) -> None:
        """Keep an edit: add it to the editor's undo, report it, and report any pasted bonuses."""
        caret = self._accepted.caret
        is_one_letter = abs(len(marked.text) - len(self._accepted.text)) == 1
        continues_typing = before == (caret, caret) and is_one_letter
        cursor, _end = selection
        ends_word = marked.text[cursor - 1 : cursor].isspace()
        # Letters that are typed in a row are undone together, a word at a time.
        if not continues_typing or not self._undo or ends_word:
            self._undo.append((self._accepted.without_typing_state(), before))
        self._redo.clear()
        self._restore(marked, selection)
        self._report_edit(marked)
        bonuses = self._pasted_bonuses
        self._pasted_bonuses = {}
        for trait_id, bonus in bonuses.items():
            if trait_id in marked.ids:
                self.bonus_pasted.emit(trait_id, bonus)

    def _move_through_history(self, source: list[_UndoStep], target: list[_UndoStep]) -> None:
        """Undo or redo: restore the last step of `source`, and add the present text to `target`."""

        def restore_step() -> None:
            target.append((self._accepted.without_typing_state(), self.selection()))
            self._restore(*source.pop())
            self._report_edit(self._accepted)

        if source:
            self._confirm_lost_bonuses(source[-1][0], restore_step)

    def _restore(self, marked: UnderlinedText, selection: Span) -> None:
        """Put a text and a selection in the editor, without treating that as an edit."""
        self._accepted = marked
        self._working = marked
        if self.storable_text() != marked.text or self.selection() != selection or not marked.text:
            self._edit_depth += 1
            self.load(marked.text, selection)
            self._edit_depth -= 1
