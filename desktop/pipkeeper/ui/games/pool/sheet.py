"""A Pool character's sheet: the pool, the description, and a row for each trait."""

from collections.abc import Callable

from PySide6.QtCore import QRectF, QSize, Qt
from PySide6.QtGui import QPainter, QPaintEvent
from PySide6.QtWidgets import QWidget

from pipkeeper.play.drafts import Draft
from pipkeeper.play.pool.dice import WAGER_DIE
from pipkeeper.rules.pool import traits
from pipkeeper.rules.pool.length import counted_words, excess, words_over
from pipkeeper.rules.pool.ruleset import allow_extra_words
from pipkeeper.rules.pool.sheet import Trait
from pipkeeper.rules.pool.state import PoolCampaign, PoolCharacter, in_play
from pipkeeper.rules.pool.words import count_new_words
from pipkeeper.rules.prose import counted, dice
from pipkeeper.rules.refusal import why_not
from pipkeeper.ui import theme
from pipkeeper.ui.campaign.panels import SheetBody
from pipkeeper.ui.desk import Desk
from pipkeeper.ui.games.pool.marked import Marked
from pipkeeper.ui.games.pool.story_editor import StoryEditor
from pipkeeper.ui.tray.cube import paint_flat_die
from pipkeeper.ui.widgets.basics import (
    STRETCH,
    Button,
    Rows,
    ShortLabel,
    allow,
    boxed,
    caption,
    column,
    label,
    restyle,
    row,
    say,
    tip,
    wide,
)
from pipkeeper.ui.widgets.buttons import StepButton

# Whose description it is in, and where.
CURSOR: Draft[tuple[int, int]] = Draft("cursor", tuple[int, int], (0, 0), is_work=False)
# The heap does not grow with the text, whose room it would take.
_ACROSS, _DOWN, _PITCH = 6, 3, 15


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


class TraitRow(QWidget):
    def __init__(self, step: Callable[[int, int], None], remove: Callable[[int], None]) -> None:
        super().__init__()
        self.trait = Trait(0, 0, 0)
        self.wording = ShortLabel("story")
        self.bonus = label(role="strong")
        self.bonus.setAlignment(Qt.AlignmentFlag.AlignCenter)
        self.price = ShortLabel("muted")
        self.lower_bonus = StepButton("−", lambda: step(self.trait.id, self.trait.bonus - 1))
        self.raise_bonus = StepButton("+", lambda: step(self.trait.id, self.trait.bonus + 1))
        self.remove = Button("×", lambda: remove(self.trait.id), "quiet")
        parts = row(
            self.wording,
            self.lower_bonus,
            self.bonus,
            self.raise_bonus,
            6,
            self.price,
            self.remove,
            gap=3,
        )
        self.setLayout(wide(parts, self.wording))

    def show_trait(self, campaign: PoolCampaign, character: PoolCharacter, trait: Trait) -> None:
        self.trait = trait
        sheet, wording = character.sheet, character.sheet.wording(trait)
        self.wording.setText(wording)
        tip(self.wording, wording)
        self.bonus.setText(f"+{trait.bonus}")
        self.bonus.setFixedWidth(theme.scaled(28))
        cost = traits.price(trait, trait.bonus + 1, campaign.house_rules)
        left = f"leaves {sheet.pool - cost}" if cost <= sheet.pool else f"{cost - sheet.pool} short"
        self.price.setText(f"+{trait.bonus + 1} costs {dice(cost)}, {left}")
        self.price.setVisible(not sheet.dead)
        self.price.setFixedWidth(min(theme.scaled(160), 215))
        for button, verb, to in (
            (self.lower_bonus, "Lower", trait.bonus - 1),
            (self.raise_bonus, "Raise", trait.bonus + 1),
        ):
            button.setAccessibleName(f"{verb} {wording}, now +{trait.bonus}")
            allow(button, why_not(traits.set_bonus, campaign, character.id, trait.id, to))
        self.remove.setAccessibleName(f"Remove the trait {wording}")
        allow(self.remove, why_not(in_play, campaign, character.id), "Take the underline off")


class PoolSheet(SheetBody):
    def __init__(self, desk: Desk[PoolCampaign]) -> None:
        super().__init__()
        self._desk = desk
        self._who = 0
        self._dead = label("Dead", "warning")
        self.heap = PoolHeap()
        self.pool = label(role="figure")
        self._pool_word = caption("Pool")
        for text in (self.pool, self._pool_word):
            text.setAlignment(Qt.AlignmentFlag.AlignCenter)
        self.corner = boxed(
            row(self._dead, self.heap, column(STRETCH, self.pool, self._pool_word, STRETCH, gap=0))
        )

        self.editor = StoryEditor(self._write)
        self.editor.cursorPositionChanged.connect(
            self._keep_cursor, Qt.ConnectionType.QueuedConnection
        )
        self.editor.bonus_pasted.connect(self._set_bonus)
        self.underline = Button("Underline a trait", self.editor.toggle_trait, "quiet")
        self.words = label(role="muted")
        self.allow_words = Button(
            "", lambda: desk.do(lambda now: allow_extra_words(now, self._who)), "quiet"
        )
        self.rows = Rows(
            lambda: TraitRow(self._set_bonus, self.editor.remove_trait),
            column(gap=0, margin=(8, 0, 0, 0)),
        )
        self.advice = label(role="muted", wrap=True)
        self.advice.setIndent(8)
        under = row(self.underline, STRETCH, self.allow_words, self.words, 6)
        self.setLayout(column(self.editor, under, self.rows, self.advice, gap=2))

    def redraw(self) -> None:
        campaign = self._desk.campaign
        self._who = self._desk.selected or 0
        character = campaign.character(self._who)
        sheet, out = character.sheet, why_not(in_play, campaign, self._who)
        self.heap.show_count(sheet.pool)
        self.pool.setText(str(sheet.pool))
        self._dead.setVisible(sheet.dead)
        self.heap.setVisible(not sheet.dead)
        self.pool.setAccessibleName(f"Pool: {dice(sheet.pool)}")

        who, cursor = self._desk.drafts[CURSOR]
        at = cursor if who == self._who else len(sheet.description)
        self.editor.too_many = excess(character, campaign.house_rules)
        self.editor.show_sheet(sheet, f"{self._desk.file.path}:{self._who}", at)
        if self.editor.isReadOnly() != bool(out):
            self.editor.setReadOnly(bool(out))
        allow(self.underline, out, "Select some words, then press this or Ctrl+U.")
        self._show_words(character)
        for widget, trait in zip(self.rows.take(len(sheet.traits)), sheet.traits, strict=True):
            widget.show_trait(campaign, character, trait)
        first_step = (
            "Select words that matter about them, such as a skill or a bond, and underline them "
            "with Ctrl+U."
        )
        closed = why_not(traits.require_buying, campaign, self._who)
        say(
            self.advice,
            out
            or (
                closed or "Bonuses can move until this character's next roll."
                if sheet.traits
                else first_step
            ),
        )

    def _show_words(self, character: PoolCharacter) -> None:
        house = self._desk.campaign.house_rules
        sheet, over = character.sheet, words_over(character, house)
        parts = [f"{counted_words(character, house)} / {sheet.words_allowed} words"]
        if sheet.earlier_description is not None:
            parts.append(f"{count_new_words(sheet.description, sheet.earlier_description)} new")
        self.words.setText(" · ".join([*parts, f"{over} too many"] if over else parts))
        restyle(self.words, "tone", "bad" if over else "")
        self.allow_words.set_label(f"GM: allow {counted(over, 'more word')}")
        self.allow_words.setVisible(over > 0)

    def _write(self, marked: Marked) -> None:
        who, text, underlines = self._who, marked.text, marked.underlines()
        self._keep_cursor()
        self._desk.type(f"description:{who}", lambda now: traits.write(now, who, text, underlines))

    def _keep_cursor(self) -> None:
        if self.editor.hasFocus():
            self._desk.change(CURSOR.to((self._who, self.editor.selection()[1])), redraw=False)

    def _set_bonus(self, trait: int, to: int) -> None:
        who = self._who
        self._desk.do(lambda now: traits.set_bonus(now, who, trait, to))
