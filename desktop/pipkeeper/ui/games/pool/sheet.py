"""A Pool character's sheet: the pool, the description, and a row for each trait."""

from PySide6.QtCore import QRectF, QSize, Qt
from PySide6.QtGui import QPainter, QPaintEvent
from PySide6.QtWidgets import QWidget

from pipkeeper.play.drafts import Draft
from pipkeeper.play.offers import MOST_LISTED, not_listed
from pipkeeper.play.pool.dice import WAGER_DIE
from pipkeeper.rules.action import Action
from pipkeeper.rules.pool import traits
from pipkeeper.rules.pool.length import counted_words, excess, free_name_advice, words_over
from pipkeeper.rules.pool.ruleset import allow_extra_words
from pipkeeper.rules.pool.sheet import Trait
from pipkeeper.rules.pool.state import PoolCampaign, PoolCharacter, in_play
from pipkeeper.rules.pool.words import CANNOT_COUNT, can_be_counted, count_new_words
from pipkeeper.rules.prose import counted, dice
from pipkeeper.rules.refusal import why_not
from pipkeeper.ui.campaign.correctable import Correctable
from pipkeeper.ui.campaign.panels import SheetBody
from pipkeeper.ui.desk import Desk
from pipkeeper.ui.games.pool.marked import Marked
from pipkeeper.ui.games.pool.story_editor import StoryEditor
from pipkeeper.ui.games.pool.trait_row import NewTraitField, TraitFacts, TraitRow
from pipkeeper.ui.tray.cube import paint_flat_die
from pipkeeper.ui.widgets.basics import (
    STRETCH,
    Button,
    OnDemand,
    Rows,
    allow,
    caption,
    column,
    label,
    restyle,
    row,
    say,
    wide,
)
from pipkeeper.ui.widgets.dialogs import confirm

# Whose description it is in, and where.
CURSOR: Draft[tuple[int, int]] = Draft("cursor", tuple[int, int], (0, 0), is_work=False)
# The heap does not grow with the text, whose room it would take.
_ACROSS, _DOWN, _PITCH = 6, 3, 15
_FIRST_STEP = (
    "Select words that matter about them, such as a skill or a bond, and underline them "
    "with Ctrl+U."
)


class PoolHeap(QWidget):
    """The pool as little dice, as many as fit; the number stands beside it."""

    def __init__(self) -> None:
        super().__init__()
        self.count = 0

    def show_count(self, count: int) -> None:
        self.count = count
        self.setFixedSize(QSize(_ACROSS, _DOWN) * _PITCH + QSize(1, 1))
        self.update()

    def paintEvent(self, event: QPaintEvent) -> None:
        pitch, shown = _PITCH, min(self.count, _ACROSS * _DOWN)
        top = (_DOWN - (shown + _ACROSS - 1) // _ACROSS) * pitch / 2
        with QPainter(self) as painter:
            painter.setRenderHint(QPainter.RenderHint.Antialiasing)
            for index in range(shown):
                down, across = divmod(index, _ACROSS)
                square = QRectF(
                    (_ACROSS - 1 - across) * pitch + 1,
                    top + down * pitch + 1,
                    pitch - 2.5,
                    pitch - 2.5,
                )
                paint_flat_die(painter, WAGER_DIE, (5, 3, 4, 2, 6)[index % 5], square)


class PoolSheet(SheetBody):
    warns_of_lost_bonuses = True

    def __init__(self, desk: Desk[PoolCampaign]) -> None:
        super().__init__()
        self._desk = desk
        self._who = self._listing_for = 0
        self._dead = label("Dead", "warning")
        self.heap = PoolHeap()
        self.pool = label(role="figure")
        self._pool_word = caption("Pool")
        for text in (self.pool, self._pool_word):
            text.setAlignment(Qt.AlignmentFlag.AlignCenter)
        self.corner = Correctable(
            desk,
            row(self._dead, self.heap, column(STRETCH, self.pool, self._pool_word, STRETCH, gap=0)),
        )

        self.editor = StoryEditor(self._write, self.warns_of_lost_bonuses)
        self.editor.cursorPositionChanged.connect(
            self._keep_cursor, Qt.ConnectionType.QueuedConnection
        )
        self.editor.bonus_pasted.connect(self._set_bonus)
        self.underline = Button("Underline a trait", self.editor.toggle_trait, "quiet")
        self.list_one = Button("List a trait", self._begin_listing, "quiet")
        self.words = label(role="muted", wrap=True)
        self.words.setAlignment(Qt.AlignmentFlag.AlignRight | Qt.AlignmentFlag.AlignVCenter)
        self.allow_words = Button(
            "", lambda: desk.do(lambda now: allow_extra_words(now, self._who)), "quiet"
        )
        self.about_words = label(role="muted", wrap=True)
        self.rows = Rows(
            lambda: TraitRow(self._set_bonus, self._reword, self._remove), column(gap=0)
        )
        self.new_trait = OnDemand(lambda: NewTraitField(self._end_listing))
        self.advice = label(role="muted", wrap=True)
        for text in (self.about_words, self.advice):
            text.setIndent(8)
        under = wide(row(self.underline, self.list_one, self.words, 6, gap=0), self.words)
        over = row(STRETCH, self.allow_words, gap=0)
        parts = (self.editor, under, over, self.about_words, self.rows, self.new_trait, self.advice)
        self.setLayout(column(*parts, gap=2))

    def redraw(self) -> None:
        campaign = self._desk.campaign
        self._who = self._desk.selected or 0
        character = self.character()
        sheet, out = character.sheet, why_not(in_play, campaign, self._who)
        self.heap.show_count(sheet.pool)
        self.pool.setText(str(sheet.pool))
        self._dead.setVisible(sheet.dead)
        self.heap.setVisible(not sheet.dead)
        self.pool.setAccessibleName(f"Pool: {dice(sheet.pool)}")

        who, cursor = self._desk.drafts[CURSOR]
        at = cursor if who == self._who else len(sheet.description)
        self.editor.too_many = excess(character, campaign.house_rules)
        self.editor.show_sheet(sheet, f"{self._desk.path}:{self._who}", at)
        if self.editor.isReadOnly() != bool(out):
            self.editor.setReadOnly(bool(out))
        allow(self.underline, out, "Select some words, then press this or Ctrl+U.")
        allow(self.list_one, out, "Add a trait under the story, in words that are not counted.")
        self.redraw_words(character)
        listed = sheet.traits[:MOST_LISTED]
        for widget, trait in zip(self.rows.take(len(listed)), listed, strict=True):
            lower, higher = (
                why_not(self.bonus_rule, campaign, self._who, trait.id, trait.bonus + step)
                for step in (-1, 1)
            )
            price = "" if sheet.dead else self.price_of(trait)
            widget.show_trait(TraitFacts(trait, sheet.wording(trait), price, lower, higher, out))
        advice = out or (self.advice_on_bonuses() if sheet.traits else _FIRST_STEP)
        say(self.advice, not_listed(len(sheet.traits), "traits") or advice)

    def character(self) -> PoolCharacter:
        return self._desk.campaign.character(self._who)

    def bonus_rule(self, now: PoolCampaign, who: int, trait: int, to: int) -> Action[PoolCampaign]:
        return traits.set_bonus(now, who, trait, to)

    def price_of(self, trait: Trait) -> str:
        cost = traits.price(trait, trait.bonus + 1, self._desk.campaign.house_rules)
        left = self.character().sheet.pool - cost
        return (
            f"+{trait.bonus + 1} costs {dice(cost)}, "
            f"{f'leaves {left}' if left >= 0 else f'{-left} short'}"
        )

    def advice_on_bonuses(self) -> str:
        closed = why_not(traits.require_buying, self._desk.campaign, self._who)
        return closed or "Bonuses can move until this character's next roll."

    def redraw_words(self, character: PoolCharacter) -> None:
        house = self._desk.campaign.house_rules
        sheet, over = character.sheet, words_over(character, house)
        countable = can_be_counted(sheet.description)
        parts = [f"{counted_words(character, house)} / {sheet.words_allowed} words"]
        if sheet.earlier_description is not None:
            parts.append(f"{count_new_words(sheet.description, sheet.earlier_description)} new")
        parts = parts if countable else [f"Up to {sheet.words_allowed} words"]
        self.words.setText(" · ".join([*parts, f"{over} too many"] if over else parts))
        restyle(self.words, "tone", "bad" if over else "")
        self.allow_words.set_label(f"GM: allow {counted(over, 'more word')}")
        self.allow_words.setVisible(over > 0)
        say(self.about_words, free_name_advice(character, house) if countable else CANNOT_COUNT)

    def _begin_listing(self) -> None:
        self._listing_for = self._who
        self.new_trait.shown_if(True)
        self.new_trait.content.setFocus()

    def _end_listing(self, wording: str) -> None:
        who, trait = self._listing_for, self.editor.new_id()
        if self.new_trait.content.hasFocus():
            self.list_one.setFocus()
        self.new_trait.hide()
        if wording.strip():
            self._desk.do(lambda now: traits.list_trait(now, who, wording, trait))

    def _reword(self, trait: int, words: str) -> None:
        who = self._who
        if words.strip():
            self._desk.type(
                f"trait:{who}:{trait}", lambda now: traits.reword_listed(now, who, trait, words)
            )

    def _remove(self, trait: Trait) -> None:
        who = self._who

        def remove() -> None:
            self._desk.do(lambda now: traits.remove_listed(now, who, trait.id))

        if not trait.is_listed:
            self.editor.remove_trait(trait.id)
        elif trait.fixed and self.warns_of_lost_bonuses:
            warning = (
                f"The bonus of “{trait.wording}” (+{trait.fixed}) is fixed, so the dice paid for "
                "it do not come back. To reword it, click its words and type."
            )
            confirm(self, "Remove this trait?", warning, "Remove it", remove)
        else:
            remove()

    def _write(self, marked: Marked) -> None:
        who, text, underlines = self._who, marked.text, marked.underlines()
        self._keep_cursor()
        self._desk.type(f"description:{who}", lambda now: traits.write(now, who, text, underlines))

    def _keep_cursor(self) -> None:
        if self.editor.hasFocus():
            self._desk.change(CURSOR.to((self._who, self.editor.selection()[1])), redraw=False)

    def _set_bonus(self, trait: int, to: int) -> None:
        who = self._who
        self._desk.do(lambda now: self.bonus_rule(now, who, trait, to))
