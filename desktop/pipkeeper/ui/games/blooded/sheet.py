"""Shows a sheet for Houses of the Blooded: house, name, Style, Virtues and aspects."""

from functools import partial

from PySide6.QtCore import Qt
from PySide6.QtGui import QShowEvent
from PySide6.QtWidgets import QBoxLayout, QMenu, QWidget

from pipkeeper.i18n import N_, _, pgettext
from pipkeeper.play.blooded.sheet import (
    ShownAspect,
    ShownSheet,
    VirtueAdvice,
    house_labels,
    shown_sheet,
    style_spends,
    virtue_hint,
)
from pipkeeper.play.sheet import SheetNumber
from pipkeeper.rules.blooded.state import VIRTUES, BloodedCampaign, Virtue
from pipkeeper.rules.blooded.terms import aspect_note_name, virtue_name
from pipkeeper.ui import theme
from pipkeeper.ui.campaign.controls import MenuButton, apply_choice, fill_menu
from pipkeeper.ui.campaign.panels import SheetBody
from pipkeeper.ui.campaign.sheet_fields import store_number, store_text
from pipkeeper.ui.campaign.sheet_parts import (
    SheetFigure,
    SheetWords,
    fill_in_order,
    focus_field,
)
from pipkeeper.ui.controller import Controller
from pipkeeper.ui.widgets.buttons import Button, StepButton
from pipkeeper.ui.widgets.containers import LazyWidget, WidgetList
from pipkeeper.ui.widgets.flow_layout import FlowLayout
from pipkeeper.ui.widgets.labels import caption, label, show_or_hide_text
from pipkeeper.ui.widgets.layouts import (
    STRETCH,
    column,
    in_frame,
    row,
    set_common_width,
    with_stretch,
)
from pipkeeper.ui.widgets.properties import (
    enable_unless,
    escape_ampersands,
    set_tooltip,
    with_accessible_name,
)

_STACKED = QBoxLayout.Direction.TopToBottom
_SIDE_BY_SIDE = QBoxLayout.Direction.LeftToRight
_NOTE_HINTS = {
    "invoke": N_("When it helps"),
    "tag": N_("How others use it"),
    "compel": N_("How it drives them"),
}


class StyleCounter(QWidget):
    """Shows a character's Style between − and +. It can be typed while the sheet is edited."""

    # What the last redraw showed.
    _shown: SheetNumber

    def __init__(self, controller: Controller[BloodedCampaign]) -> None:
        super().__init__()
        self._controller = controller
        name = _("Style")
        self._figure = SheetFigure(controller, name, "figure", waits_for_all_digits=True)
        self._less = with_accessible_name(
            StepButton("−", lambda: self._add(-1)), _("{name}: one less").format(name=name)
        )
        self._more = with_accessible_name(
            StepButton("+", lambda: self._add(1)), _("{name}: one more").format(name=name)
        )
        heading = caption(name)
        heading.setAlignment(Qt.AlignmentFlag.AlignCenter)
        steps = row(STRETCH, self._less, self._figure, self._more, STRETCH, gap=0)
        self.setLayout(column(STRETCH, heading, steps, STRETCH, gap=0))

    def show_style(self, shown: SheetNumber, is_editing: bool) -> None:
        """Show the Style that the character has."""
        self._shown = shown
        self._figure.show_field(shown, is_editing)
        # So that − and + stay under the pointer from 9 to 10.
        self._figure.setMinimumWidth(theme.scaled(26) + 18)
        self._figure.setFixedHeight(theme.scaled(20) + 9)
        for button in (self._less, self._more):
            button.setVisible(not is_editing)
        enable_unless(self._less, "" if shown.value else _("They have no Style left."))
        is_full = shown.value >= shown.highest
        enable_unless(self._more, _("They cannot hold any more Style.") if is_full else "")

    def _add(self, step: int) -> None:
        """Give the character one Style, or take one away."""
        store_number(self._controller, self._shown, self._shown.value + step)


class AspectCard(QWidget):
    """Shows one aspect: its phrase, its dice, and notes on invoke, tag and compel."""

    # What the last redraw showed.
    _shown: ShownAspect

    def __init__(self, controller: Controller[BloodedCampaign]) -> None:
        super().__init__()
        self._controller = controller
        self.phrase = SheetWords(
            controller, _("Aspect"), _("A short phrase"), "heading", one_line=True
        )
        self.dice = SheetFigure(controller, _("Dice"), "heading", "+{}".format)
        self._dice_word = label(pgettext("before a number", "dice"), "muted")
        self.remove = LazyWidget(lambda: Button("×", self._remove_aspect, "quiet"))
        self.compel = Button(pgettext("button", "Compel"), self._compel_aspect, "quiet")
        self.notes = {
            key: SheetWords(controller, aspect_note_name(key), _(hint), "plain")
            for key, hint in _NOTE_HINTS.items()
        }
        fill_in_order(self.phrase, *self.notes.values())
        self._headings = {key: label(aspect_note_name(key), "muted") for key in self.notes}
        self._lines = {}
        for key, note in self.notes.items():
            heading = self._headings[key]
            heading.setIndent(9)
            lead = (heading, self.compel) if key == "compel" else (heading,)
            self._lines[key] = in_frame(with_stretch(row(12, *lead, note, gap=0), note))
        head = with_stretch(
            row(self.phrase, self._dice_word, self.dice, self.remove, gap=4), self.phrase
        )
        self.setLayout(column(head, *self._lines.values(), gap=0))

    def show_aspect(self, shown: ShownAspect, is_editing: bool) -> None:
        """Fill the card with an aspect. In play, the heading of its compel is a button."""
        self._shown = shown
        self.compel.setVisible(shown.compel is not None)
        self._headings["compel"].setVisible(shown.compel is None)
        self._line_up_headings()
        if shown.compel:
            self.compel.setAccessibleName(shown.compel.label)
            enable_unless(self.compel, shown.compel.why_not, shown.compel.effect)
        self.phrase.show_field(shown.phrase, is_editing)
        self.dice.show_field(shown.dice, is_editing)
        self._dice_word.setVisible(is_editing)
        if remove := self.remove.show_if(is_editing):
            remove.setAccessibleName(shown.remove.label)
        for key, note in self.notes.items():
            note.show_field(shown.notes[key], is_editing)
            is_written = bool(shown.notes[key].text.strip())
            self._lines[key].setVisible(is_editing or is_written or key == "compel")

    def showEvent(self, event: QShowEvent) -> None:
        # The card may have been filled before it had the window's fonts.
        self._line_up_headings()

    def _line_up_headings(self) -> None:
        set_common_width(*self._headings.values(), self.compel, least=theme.scaled(48) + 18)

    def _remove_aspect(self) -> None:
        """Take this aspect off the sheet."""
        apply_choice(self._controller, self._shown.remove, show_notice=True)

    def _compel_aspect(self) -> None:
        """Have the GM compel this aspect, which gives its owner Style."""
        if self._shown.compel:
            apply_choice(self._controller, self._shown.compel, show_notice=True)


class BloodedSheet(SheetBody):
    """Shows the part of a character's sheet that belongs to Houses of the Blooded."""

    # What the last redraw showed.
    _shown: ShownSheet

    def __init__(self, controller: Controller[BloodedCampaign], in_play: bool = True) -> None:
        """Build the sheet. One in an import's preview is not `in_play`, and spends nothing."""
        super().__init__()
        self._in_play = in_play
        self._controller = controller
        self.style_count = StyleCounter(controller)
        self.spend_style = with_accessible_name(
            MenuButton(pgettext("Style", "Spend…"), self._fill_spend_menu), _("Spend Style")
        )
        set_tooltip(
            self.spend_style, _("Hand Style to another character, or compel one of their aspects.")
        )
        self.corner = in_frame(column(self.style_count, self.spend_style, gap=0))
        self.spend_style.setVisible(in_play)
        self.houses = LazyWidget(
            lambda: with_accessible_name(
                MenuButton(_("Choose…"), self._fill_house_menu), _("The six houses")
            )
        )
        self.house = SheetWords(controller, _("House"), _("Which house?"), one_line=True)
        self.meaning = SheetWords(
            controller, _("Meaning of the name"), _("What does it mean?"), one_line=True
        )
        self.virtues = {
            virtue: SheetFigure(controller, virtue_name(virtue), "figure") for virtue in VIRTUES
        }
        self._advice = label(role="muted", wrap=True)
        # Whose sheet is being edited, or None while a sheet is read.
        self._edited_id: int | None = None
        self.aspects = WidgetList(lambda: AspectCard(controller), column(gap=4))
        self._not_listed = label(role="muted", wrap=True)
        self.add_aspect = LazyWidget(lambda: Button(_("+ Aspect"), self._add_aspect, "quiet"))
        self.first_field = self.house
        fill_in_order(self.house, self.meaning, *self.virtues.values(), then=self.add_aspect)

        self._house_line = in_frame(
            with_stretch(row(8, caption(_("House")), self.house, self.houses, gap=0), self.house)
        )
        self._meaning_line = in_frame(
            with_stretch(row(8, caption(_("Name means")), self.meaning, gap=0), self.meaning)
        )
        self._names = with_stretch(
            row(self._house_line, self._meaning_line, gap=0), self._meaning_line
        )
        ratings = in_frame(FlowLayout(*map(self._make_virtue_card, VIRTUES), gap=5))
        self._aspects_head = in_frame(
            row(8, caption(_("Aspects")), STRETCH, self.add_aspect, gap=0)
        )
        self.setLayout(
            column(
                self._names,
                column(ratings, self._advice, gap=3, margin=(8, 0, 0, 0)),
                self._aspects_head,
                self.aspects,
                self._not_listed,
                gap=4,
            )
        )

    def redraw(self) -> None:
        shown = shown_sheet(self._controller.situation, self._in_play)
        self._shown = shown
        is_editing = self.is_editing
        self.style_count.show_style(shown.style, is_editing)
        for line, words, text in (
            (self._house_line, self.house, shown.house),
            (self._meaning_line, self.meaning, shown.meaning),
        ):
            words.show_field(text, is_editing)
            line.setVisible(is_editing or bool(text.text.strip()))
        # Fields need a line each, but their words fit side by side.
        direction = _STACKED if is_editing else _SIDE_BY_SIDE
        if direction != self._names.direction():
            self._names.setDirection(direction)
        self.houses.show_if(is_editing)
        for virtue, figure in self.virtues.items():
            figure.show_field(shown.virtues[virtue], is_editing)
        self._show_advice(shown.virtue_advice)
        show_or_hide_text(self._not_listed, shown.not_listed)
        self._aspects_head.setVisible(is_editing)
        self.add_aspect.show_if(is_editing)
        for card, aspect in zip(
            self.aspects.show_widgets(len(shown.aspects)), shown.aspects, strict=True
        ):
            card.show_aspect(aspect, is_editing)

    def _show_advice(self, advice: VirtueAdvice) -> None:
        """Show the advice for the whole of an edit or not at all, so that nothing below moves."""
        edited_id = self._controller.selected if self.is_editing else None
        if edited_id is None or edited_id != self._edited_id:
            self._advice.setVisible(self.is_editing and advice.is_needed)
        self._edited_id = edited_id
        self._advice.setText(advice.text)

    def _make_virtue_card(self, virtue: Virtue) -> QWidget:
        """Make the small card that holds a Virtue's rating under its name."""
        name = label(virtue_name(virtue), "strong")
        name.setAlignment(Qt.AlignmentFlag.AlignCenter)
        name.ensurePolished()
        widest = max(name.fontMetrics().horizontalAdvance(virtue_name(key)) for key in VIRTUES)
        name.setMinimumWidth(max(theme.scaled(74), widest + 8))
        rating = row(STRETCH, self.virtues[virtue], STRETCH, gap=0)
        card = in_frame(column(name, rating, gap=0, margin=(2, 3, 2, 2)), "card")
        set_tooltip(card, virtue_hint(virtue))
        return card

    def _fill_house_menu(self, menu: QMenu) -> None:
        """Add the six houses to a menu. Choosing one writes it in the House field."""
        for house, text in house_labels().items():
            menu.addAction(text, partial(store_text, self._controller, self._shown.house, house))

    def _fill_spend_menu(self, menu: QMenu) -> None:
        """Add the ways to spend Style to a menu."""
        spends = style_spends(self._controller.situation)
        for title, offers in spends.handovers:
            submenu = menu.addMenu(escape_ampersands(title))
            submenu.setToolTipsVisible(True)
            fill_menu(submenu, self._controller, [offers])
        fill_menu(menu, self._controller, spends.compels)

    def _add_aspect(self) -> None:
        """Add a blank aspect, and put the keyboard in its phrase."""
        if self._controller.apply_rule(self._shown.add_aspect.rule):
            focus_field(self.aspects.shown[-1].phrase)
