"""A sheet for Houses of the Blooded: house, name, Style, Virtues and aspects."""

from collections.abc import Callable
from functools import partial

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QGridLayout, QMenu, QWidget

from pipkeeper.play.blooded import aspects
from pipkeeper.play.blooded.gathering import VIRTUE_USES
from pipkeeper.play.offers import MOST_LISTED, Offer, not_listed
from pipkeeper.rules import party
from pipkeeper.rules.blooded import sheets
from pipkeeper.rules.blooded.state import (
    HIGHEST_VIRTUE,
    HOUSES,
    MOST_ASPECT_DICE,
    MOST_STYLE,
    VIRTUES,
    Aspect,
    BloodedCampaign,
    Virtue,
)
from pipkeeper.ui import theme
from pipkeeper.ui.campaign.controls import MenuButton, fill_menu, take
from pipkeeper.ui.campaign.panels import SheetBody
from pipkeeper.ui.desk import Desk
from pipkeeper.ui.widgets.basics import (
    STRETCH,
    Button,
    Rows,
    allow,
    boxed,
    caption,
    column,
    label,
    literal,
    named,
    row,
    say,
    tip,
    wide,
)
from pipkeeper.ui.widgets.fields import LineField, TextField
from pipkeeper.ui.widgets.flow import Flow
from pipkeeper.ui.widgets.pickers import Stepper

_NOTES = {"invoke": "When it helps", "tag": "How others use it", "compel": "How it drives them"}
_USUAL_START = "The usual start is 4, 3, 3, 2, 2 and 0, with one more on the house's Virtue."


def _headed(title: str, stepper: Stepper) -> QWidget:
    heading = caption(title)
    heading.setAlignment(Qt.AlignmentFlag.AlignCenter)
    return boxed(column(STRETCH, heading, row(STRETCH, stepper, STRETCH, gap=0), STRETCH, gap=1))


class AspectCard(QWidget):
    def __init__(
        self,
        desk: Desk[BloodedCampaign],
        edit: Callable[[int, str, object], None],
        remove: Callable[[int], None],
    ) -> None:
        super().__init__()
        self._id = 0

        def change(field: str, value: object) -> None:
            edit(self._id, field, value)

        self.phrase = LineField("Aspect", partial(change, "phrase"), "A short phrase", "heading")
        self.dice = Stepper("Dice", partial(change, "dice"))
        self.remove = Button("×", lambda: remove(self._id), "quiet")
        self.compel = Button("GM compels", lambda: take(desk, self._compel, tell=True), "quiet")
        self.notes = {
            key: TextField(key, partial(change, key), hint, "plain") for key, hint in _NOTES.items()
        }
        self.phrase.returnPressed.connect(self.notes["invoke"].setFocus)
        lines = []
        for key, field in self.notes.items():
            field.enter_moves_on = True
            heading = label(key.title(), "muted")
            heading.setFixedWidth(theme.scaled(46))
            lines.append(row(20, heading, field, gap=0))
        lines[-1].addWidget(self.compel)
        head = wide(
            row(self.phrase, label("dice", "muted"), self.dice, self.remove, gap=4), self.phrase
        )
        self.setLayout(column(head, *lines, gap=0))

    def show_aspect(self, who: int, place: int, aspect: Aspect, compel: Offer) -> None:
        self._id, self._compel = aspect.id, compel
        self.compel.setAccessibleName(f"GM compels: {aspect.called}")
        allow(self.compel, compel.why_not, compel.effect)
        self.phrase.setAccessibleName(f"Aspect {place}")
        self.phrase.show_text(aspect.phrase, (who, aspect.id))
        self.dice.set_name(f"Dice of aspect {place}")
        self.dice.show_value(aspect.dice, 0, MOST_ASPECT_DICE)
        self.remove.setAccessibleName(f"Remove the aspect {aspect.called}")
        for key, field in self.notes.items():
            field.setAccessibleName(f"{key.title()} aspect {place}")
            field.show_text(getattr(aspect, key), (who, aspect.id))


class BloodedSheet(SheetBody):
    def __init__(self, desk: Desk[BloodedCampaign], in_play: bool = True) -> None:
        """The sheet in an import's preview is not `in_play`, so nothing can be spent from it."""
        super().__init__()
        self._in_play = in_play
        self._desk = desk
        self._who = 0
        self.style_count = Stepper(
            "Style", lambda style: desk.do(partial(sheets.set_style, who=self._who, style=style))
        )
        # Each change is a line in the journal, so 12 must not pass through 1.
        self.style_count.number.setKeyboardTracking(False)
        self.spend_style = named(MenuButton("Spend…", self._list_spends), "Spend Style")
        tip(self.spend_style, "Hand Style to another character, or compel one of their aspects.")
        self.corner = boxed(column(_headed("Style", self.style_count), self.spend_style, gap=0))
        self.spend_style.setVisible(in_play)
        self.houses = named(MenuButton("Choose…", self._list_houses), "The six houses")
        self.house = LineField("House", partial(self._write, "house"), "Which house?", "written")
        self.meaning = LineField(
            "Meaning of the name", partial(self._write, "meaning"), "What does it mean?", "written"
        )
        for field in (self.house, self.meaning):
            field.returnPressed.connect(field.focusNextChild)
        self.virtues = {
            virtue: Stepper(virtue.title(), partial(self._rate, virtue)) for virtue in VIRTUES
        }
        for stepper in self.virtues.values():
            stepper.digits = 1
        self._advice = label(_USUAL_START, "muted", wrap=True)
        self.aspects = Rows(
            lambda: AspectCard(desk, self._edit_aspect, self._remove_aspect), column(gap=6)
        )
        self._more = label(role="muted", wrap=True)
        self.add_aspect = Button("+ Aspect", self._add_aspect, "quiet")

        names = QGridLayout()
        names.setSpacing(0)
        names.setContentsMargins(8, 0, 0, 0)
        names.addWidget(caption("House"), 0, 0)
        names.addLayout(row(self.house, self.houses, gap=0), 0, 1)
        names.addWidget(caption("Name means"), 1, 0)
        names.addWidget(self.meaning, 1, 1)
        ratings = boxed(Flow(*map(self._virtue_card, VIRTUES), gap=5))
        self.setLayout(
            column(
                names,
                column(ratings, self._advice, gap=3, margin=(8, 0, 0, 0)),
                row(8, caption("Aspects"), STRETCH, self.add_aspect, gap=0),
                self.aspects,
                self._more,
                gap=4,
            )
        )

    def redraw(self) -> None:
        self._who = self._desk.selected or 0
        sheet = self._desk.campaign.character(self._who).sheet
        self.style_count.show_value(sheet.style, 0, MOST_STYLE)
        self.house.show_text(sheet.house, self._who)
        self.meaning.show_text(sheet.meaning, self._who)
        for virtue, stepper in self.virtues.items():
            stepper.show_value(sheet.rating(virtue), 0, HIGHEST_VIRTUE)
        self._advice.setVisible(sum(map(sheet.rating, VIRTUES)) < 15)
        prized = aspects.house_virtue(sheet.house).title()
        self._advice.setText(_USUAL_START + f" For this house, that is {prized}." * bool(prized))
        listed = sheet.aspects[:MOST_LISTED]
        say(self._more, not_listed(len(sheet.aspects), "aspects"))
        for place, (card, aspect) in enumerate(
            zip(self.aspects.take(len(listed)), listed, strict=True), 1
        ):
            compel = aspects.compel_by_gm(self._desk.campaign, self._who, aspect.id)
            card.show_aspect(self._who, place, aspect, compel)
            card.compel.setVisible(self._in_play)

    def _virtue_card(self, virtue: Virtue) -> QWidget:
        name = label(virtue.title(), "strong")
        name.setFixedWidth(theme.scaled(62))
        card = boxed(row(name, self.virtues[virtue], gap=6, margin=(10, 4, 6, 4)), "card")
        tip(card, f"For {VIRTUE_USES[virtue]}. In a risk, it adds its rating in dice.")
        return card

    def _list_houses(self, menu: QMenu) -> None:
        for house, virtue in HOUSES.items():
            label = f"{house}: prizes {virtue.title()}, for {VIRTUE_USES[virtue]}"
            menu.addAction(label, partial(self._write, "house", house))

    def _list_spends(self, menu: QMenu) -> None:
        campaign = self._desk.campaign
        for who, offers in aspects.handovers(campaign, self._who).items():
            inner = menu.addMenu(literal(f"Hand to {campaign.character(who).in_brief}"))
            inner.setToolTipsVisible(True)
            fill_menu(inner, self._desk, [offers])
        fill_menu(menu, self._desk, aspects.compels(campaign, self._who))

    def _write(self, field: str, text: str) -> None:
        self._desk.type(
            f"{field}:{self._who}",
            partial(party.write_on_sheet, who=self._who, field=field, text=text),
        )

    def _rate(self, virtue: Virtue, rating: int) -> None:
        self._desk.do(partial(sheets.set_virtue, who=self._who, virtue=virtue, rating=rating))

    def _add_aspect(self) -> None:
        if self._desk.do(partial(sheets.add_aspect, who=self._who)):
            self.aspects.shown[-1].phrase.setFocus()

    def _edit_aspect(self, aspect: int, field: str, value: object) -> None:
        who = self._who
        self._desk.type(
            f"{field}:{who}:{aspect}",
            lambda now: sheets.edit_aspect(now, who, aspect, **{field: value}),
        )

    def _remove_aspect(self, aspect: int) -> None:
        self._desk.do(partial(sheets.remove_aspect, who=self._who, aspect_id=aspect), tell=True)
