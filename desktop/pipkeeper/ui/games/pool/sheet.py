"""Shows a Pool character's sheet: the pool, the description, and a row for each trait."""

from PySide6.QtCore import QRectF, QSize, Qt
from PySide6.QtGui import QPainter, QPaintEvent
from PySide6.QtWidgets import QWidget

from pipkeeper.i18n import _, pgettext
from pipkeeper.play.pool.roll_display import WAGER_DIE
from pipkeeper.play.pool.sheet import (
    ShownSheet,
    ShownTrait,
    is_open_for_buying,
    shown_sheet,
    split_bonus,
)
from pipkeeper.rules.pool.state import PoolCampaign
from pipkeeper.ui.campaign.controls import ChoiceButton
from pipkeeper.ui.campaign.correctable_frame import CorrectableFrame
from pipkeeper.ui.campaign.panels import SheetBody
from pipkeeper.ui.campaign.sheet_parts import WrittenText
from pipkeeper.ui.controller import Controller
from pipkeeper.ui.games.pool.story_editor import StoryEditor
from pipkeeper.ui.games.pool.story_view import STORY_HINT
from pipkeeper.ui.games.pool.trait_row import NewTraitField, TraitRow, line_up_prices
from pipkeeper.ui.games.pool.underlined_text import UnderlinedText
from pipkeeper.ui.tray.cube import paint_flat_die
from pipkeeper.ui.widgets.buttons import Button
from pipkeeper.ui.widgets.containers import LazyWidget, WidgetList
from pipkeeper.ui.widgets.dialogs import confirm
from pipkeeper.ui.widgets.key_names import native_keys
from pipkeeper.ui.widgets.labels import caption, label, show_or_hide_text
from pipkeeper.ui.widgets.layouts import STRETCH, column, in_frame, row, with_stretch
from pipkeeper.ui.widgets.properties import enable_unless, set_style_property

# The heap does not grow with the text size, because it would take the text's room.
_COLUMNS, _ROWS = 6, 3
_PITCH = 15
_FACES = (5, 3, 4, 2, 6)


class PoolHeap(QWidget):
    """Draws the pool as a heap of little dice, as many as fit."""

    def __init__(self) -> None:
        super().__init__()
        self.count = 0

    def show_count(self, count: int) -> None:
        """Show this many dice in the heap."""
        self.count = count
        self.setFixedSize(QSize(_COLUMNS, _ROWS) * _PITCH + QSize(1, 1))
        self.update()

    def paintEvent(self, event: QPaintEvent) -> None:
        pitch = _PITCH
        visible_dice = min(self.count, _COLUMNS * _ROWS)
        top = (_ROWS - (visible_dice + _COLUMNS - 1) // _COLUMNS) * pitch / 2
        with QPainter(self) as painter:
            painter.setRenderHint(QPainter.RenderHint.Antialiasing)
            for index in range(visible_dice):
                down, across = divmod(index, _COLUMNS)
                square = QRectF(
                    (_COLUMNS - 1 - across) * pitch + 1,
                    top + down * pitch + 1,
                    pitch - 2.5,
                    pitch - 2.5,
                )
                paint_flat_die(painter, WAGER_DIE, _FACES[index % len(_FACES)], square)


class PoolSheet(SheetBody):
    """Shows the part of a character's sheet that belongs to The Pool."""

    warns_of_lost_bonuses = True
    # What the last redraw showed.
    shown: ShownSheet

    def __init__(self, controller: Controller[PoolCampaign]) -> None:
        super().__init__()
        self._controller = controller
        # The sheet on which a new trait is being worded, even if another is now selected.
        self._listing_on: ShownSheet | None = None
        # Translators: use a word that fits any gender, such as the noun.
        self._dead = label(_("Dead"), "warning")
        self.heap = PoolHeap()
        self.pool = label(role="figure")
        self._pool_word = caption(_("Pool"))
        for text in (self.pool, self._pool_word):
            text.setAlignment(Qt.AlignmentFlag.AlignCenter)
        self.corner = CorrectableFrame(
            controller,
            row(self._dead, self.heap, column(STRETCH, self.pool, self._pool_word, STRETCH, gap=0)),
        )

        self.editor = StoryEditor(self._store_description, self.warns_of_lost_bonuses)
        self.editor.cursor_moved.connect(self._store_cursor, Qt.ConnectionType.QueuedConnection)
        self.editor.bonus_pasted.connect(self._set_bonus)
        self.first_field = self.editor
        self.listed = WrittenText("story", "accent")
        self.underline = Button(_("Underline a trait"), self.editor.toggle_trait, "quiet")
        self.list_trait = Button(_("List a trait"), self._begin_listing, "quiet")
        self.words = label(role="muted", wrap=True)
        self.words.setAlignment(Qt.AlignmentFlag.AlignRight | Qt.AlignmentFlag.AlignVCenter)
        self.allow_words = ChoiceButton(controller, "quiet")
        self.about_words = label(role="muted", wrap=True)
        self.rows = WidgetList(
            lambda: TraitRow(controller, self._remove_trait, self._set_bonus), column(gap=0)
        )
        self.new_trait = LazyWidget(lambda: NewTraitField(self._end_listing))
        self.advice = label(role="muted", wrap=True)
        for text in (self.about_words, self.advice):
            text.setIndent(8)
        tools = with_stretch(row(self.underline, self.list_trait, self.words, 6, gap=0), self.words)
        self._tools = in_frame(tools)
        self.setLayout(
            column(
                self.editor,
                self.listed,
                self._tools,
                row(STRETCH, self.allow_words, gap=0),
                self.about_words,
                self.rows,
                self.new_trait,
                self.advice,
                gap=2,
            )
        )

    def read_sheet(self) -> ShownSheet:
        """Return what the selected character's sheet shows and offers."""
        return shown_sheet(self._controller.situation)

    def is_open(self) -> bool:
        return is_open_for_buying(self._controller.situation)

    def redraw(self) -> None:
        shown = self.read_sheet()
        is_editing = self.is_editing
        self.shown = shown
        self.heap.show_count(shown.pool.value)
        self.pool.setText(str(shown.pool.value))
        self._dead.setVisible(shown.is_dead)
        self.heap.setVisible(not shown.is_dead)
        self.pool.setAccessibleName(shown.spoken_pool)

        description, why_not_edit = shown.description, shown.why_not_edit
        self.editor.too_many = description.too_many
        owner = f"{self._controller.path}:{shown.who}"
        self.editor.show_sheet(description.sheet, owner, description.cursor)
        is_read_only = bool(why_not_edit) or not is_editing
        if self.editor.isReadOnly() != is_read_only:
            self.editor.setReadOnly(is_read_only)
        self.editor.set_hint(_(STORY_HINT) if is_editing else _("Press Edit to write their story."))
        self._tools.setVisible(is_editing or shown.word_count.is_too_long)
        for button in (self.underline, self.list_trait):
            button.setVisible(is_editing)
        hint = _("Select some words, then press this or {keys}.").format(keys=native_keys("Ctrl+U"))
        enable_unless(self.underline, why_not_edit, hint)
        listing_hint = _("Add a trait under the story, in words that are not counted.")
        enable_unless(self.list_trait, why_not_edit, listing_hint)

        self.words.setText(shown.word_count.text)
        set_style_property(self.words, "tone", "bad" if shown.word_count.is_too_long else "")
        self.allow_words.show_choice(shown.word_count.allow_more)
        show_or_hide_text(self.about_words, shown.word_count.advice if is_editing else "")

        # Underlined traits are read in the story, and listed ones under it.
        listed = [
            f"{trait.wording}\N{NO-BREAK SPACE}{trait.bonus}"
            for trait in shown.traits
            if trait.trait.is_listed and not is_editing
        ]
        self.listed.show_text("\n".join(listed))
        self.listed.setVisible(bool(listed))
        traits = shown.traits if is_editing else ()
        for trait_row, trait in zip(self.rows.show_widgets(len(traits)), traits, strict=True):
            trait_row.show_trait(trait, is_read_only=bool(why_not_edit))
        line_up_prices(self.rows.shown)
        show_or_hide_text(self.advice, shown.advice if is_editing else "")

    def _begin_listing(self) -> None:
        """Open the field in which a new listed trait is worded."""
        self._listing_on = self.shown
        self.new_trait.show_if(True)
        self.new_trait.content.setFocus()

    def _end_listing(self, typed: str) -> None:
        """Close the field for a new listed trait, and add the trait if it has any words."""
        sheet = self._listing_on
        trait_id = self.editor.new_id()
        if self.new_trait.content.hasFocus():
            self.list_trait.setFocus()
        self.new_trait.hide()
        if sheet is None or not typed.strip():
            return
        wording, bonus = split_bonus(typed)
        apply_rule = self._controller.apply_rule
        if apply_rule(lambda campaign: sheet.list_trait(campaign, wording, trait_id)) and bonus:
            apply_rule(sheet.set_bonus(trait_id, bonus))

    def _remove_trait(self, shown: ShownTrait) -> None:
        """Remove a trait, after asking if it has a warning."""
        rule, warning = shown.removal.rule, shown.removal.warning
        if rule is None:
            self.editor.remove_trait(shown.trait.id)
            return

        def remove() -> None:
            self._controller.apply_rule(rule)

        if warning:
            confirm(
                self, _("Remove this trait?"), warning, pgettext("a trait", "Remove it"), remove
            )
        else:
            remove()

    def _store_description(self, marked: UnderlinedText) -> None:
        """Hand the edited text and its underlines to the controller, to be saved shortly."""
        description = self.shown.description
        text, underlines = marked.text, marked.underlines()
        self._store_cursor()
        self._controller.apply_typing(
            description.field_key, lambda campaign: description.rule(campaign, text, underlines)
        )

    def _store_cursor(self) -> None:
        """Keep the text cursor's position in a draft, if the editor has the keyboard."""
        if self.editor.hasFocus():
            _start, position = self.editor.selection()
            self._controller.change_drafts(
                self.shown.description.move_cursor(position), redraw=False
            )

    def _set_bonus(self, trait_id: int, bonus: int) -> None:
        """Give a trait the bonus that was pasted or typed beside it."""
        self._controller.apply_rule(self.shown.set_bonus(trait_id, bonus))
