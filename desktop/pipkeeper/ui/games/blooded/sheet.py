"""Shows a sheet for Houses of the Blooded: house, name, Style, Virtues and aspects."""

from functools import partial

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QGridLayout, QMenu, QWidget

from pipkeeper.play.blooded.sheet import (
    ShownAspect,
    ShownSheet,
    house_labels,
    shown_sheet,
    style_spends,
    virtue_hint,
)
from pipkeeper.rules.blooded.state import VIRTUES, BloodedCampaign, Virtue
from pipkeeper.ui import theme
from pipkeeper.ui.campaign.controls import MenuButton, apply_choice, fill_menu
from pipkeeper.ui.campaign.panels import SheetBody
from pipkeeper.ui.campaign.sheet_fields import SheetLineField, SheetStepper, SheetTextField
from pipkeeper.ui.controller import Controller
from pipkeeper.ui.widgets.buttons import Button
from pipkeeper.ui.widgets.containers import WidgetList
from pipkeeper.ui.widgets.flow_layout import FlowLayout
from pipkeeper.ui.widgets.labels import caption, label, show_or_hide_text
from pipkeeper.ui.widgets.layouts import STRETCH, column, in_frame, row, with_stretch
from pipkeeper.ui.widgets.properties import (
    enable_unless,
    escape_ampersands,
    set_tooltip,
    with_accessible_name,
)

_NOTE_HINTS = {
    "invoke": "When it helps",
    "tag": "How others use it",
    "compel": "How it drives them",
}


def _with_caption(title: str, stepper: SheetStepper) -> QWidget:
    """Return a number field with a title centred above it."""
    heading = caption(title)
    heading.setAlignment(Qt.AlignmentFlag.AlignCenter)
    return in_frame(column(STRETCH, heading, row(STRETCH, stepper, STRETCH, gap=0), STRETCH, gap=1))


class AspectCard(QWidget):
    """Shows one aspect for editing: its phrase, its dice, and notes on invoke, tag and compel."""

    # What the last redraw showed.
    _shown: ShownAspect

    def __init__(self, controller: Controller[BloodedCampaign]) -> None:
        super().__init__()
        self._controller = controller
        self.phrase = SheetLineField(controller, "Aspect", "A short phrase", "heading")
        self.dice = SheetStepper(controller, "Dice")
        self.remove = Button(
            "×", lambda: apply_choice(controller, self._shown.remove, show_notice=True), "quiet"
        )
        self.compel = Button("GM compels", self._compel_aspect, "quiet")
        self.notes = {
            key: SheetTextField(controller, key, hint, "plain") for key, hint in _NOTE_HINTS.items()
        }
        self.phrase.returnPressed.connect(self.notes["invoke"].setFocus)
        lines = []
        for key, field in self.notes.items():
            field.enter_moves_on = True
            heading = label(key.title(), "muted")
            heading.setFixedWidth(theme.scaled(46))
            lines.append(row(20, heading, field, gap=0))
        lines[-1].addWidget(self.compel)
        head = with_stretch(
            row(self.phrase, label("dice", "muted"), self.dice, self.remove, gap=4), self.phrase
        )
        self.setLayout(column(head, *lines, gap=0))

    def show_aspect(self, shown: ShownAspect) -> None:
        """Fill the card with an aspect."""
        self._shown = shown
        self.compel.setVisible(shown.compel is not None)
        if shown.compel:
            self.compel.setAccessibleName(shown.compel.label)
            enable_unless(self.compel, shown.compel.why_not, shown.compel.effect)
        self.phrase.show_field(shown.phrase)
        self.dice.show_field(shown.dice)
        self.remove.setAccessibleName(shown.remove.label)
        for key, field in self.notes.items():
            field.show_field(shown.notes[key])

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
        self.style_count = SheetStepper(controller, "Style")
        # Each change is a line in the journal, so 12 must not pass through 1.
        self.style_count.number.setKeyboardTracking(False)
        self.spend_style = with_accessible_name(
            MenuButton("Spend…", self._fill_spend_menu), "Spend Style"
        )
        set_tooltip(
            self.spend_style, "Hand Style to another character, or compel one of their aspects."
        )
        self.corner = in_frame(
            column(_with_caption("Style", self.style_count), self.spend_style, gap=0)
        )
        self.spend_style.setVisible(in_play)
        self.houses = with_accessible_name(
            MenuButton("Choose…", self._fill_house_menu), "The six houses"
        )
        self.house = SheetLineField(controller, "House", "Which house?", "written")
        self.meaning = SheetLineField(
            controller, "Meaning of the name", "What does it mean?", "written"
        )
        for field in (self.house, self.meaning):
            field.returnPressed.connect(field.focusNextChild)
        self.virtues = {virtue: SheetStepper(controller, virtue.title()) for virtue in VIRTUES}
        for stepper in self.virtues.values():
            stepper.min_digits = 1
        self._advice = label(role="muted", wrap=True)
        self.aspects = WidgetList(lambda: AspectCard(controller), column(gap=6))
        self._not_listed = label(role="muted", wrap=True)
        self.add_aspect = Button("+ Aspect", self._add_aspect, "quiet")

        names = QGridLayout()
        names.setSpacing(0)
        names.setContentsMargins(8, 0, 0, 0)
        names.addWidget(caption("House"), 0, 0)
        names.addLayout(row(self.house, self.houses, gap=0), 0, 1)
        names.addWidget(caption("Name means"), 1, 0)
        names.addWidget(self.meaning, 1, 1)
        ratings = in_frame(FlowLayout(*map(self._make_virtue_card, VIRTUES), gap=5))
        self.setLayout(
            column(
                names,
                column(ratings, self._advice, gap=3, margin=(8, 0, 0, 0)),
                row(8, caption("Aspects"), STRETCH, self.add_aspect, gap=0),
                self.aspects,
                self._not_listed,
                gap=4,
            )
        )

    def redraw(self) -> None:
        shown = shown_sheet(self._controller.situation, self._in_play)
        self._shown = shown
        self.style_count.show_field(shown.style)
        self.house.show_field(shown.house)
        self.meaning.show_field(shown.meaning)
        for virtue, stepper in self.virtues.items():
            stepper.show_field(shown.virtues[virtue])
        show_or_hide_text(self._advice, shown.virtue_advice)
        show_or_hide_text(self._not_listed, shown.not_listed)
        for card, aspect in zip(
            self.aspects.show_widgets(len(shown.aspects)), shown.aspects, strict=True
        ):
            card.show_aspect(aspect)

    def _make_virtue_card(self, virtue: Virtue) -> QWidget:
        """Make the small card that holds a Virtue's name and its rating."""
        name = label(virtue.title(), "strong")
        name.setFixedWidth(theme.scaled(62))
        card = in_frame(row(name, self.virtues[virtue], gap=6, margin=(10, 4, 6, 4)), "card")
        set_tooltip(card, virtue_hint(virtue))
        return card

    def _fill_house_menu(self, menu: QMenu) -> None:
        """Add the six houses to a menu. Choosing one writes it in the House field."""
        for house, text in house_labels().items():
            menu.addAction(text, partial(self.house.store, house))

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
            self.aspects.shown[-1].phrase.setFocus()
