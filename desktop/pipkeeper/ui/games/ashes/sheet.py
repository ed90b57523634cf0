"""Shows an Ashes character's sheet: concept, dice, responses, Knacks, Edge and questions."""

from collections.abc import Callable

from PySide6.QtCore import Qt
from PySide6.QtGui import QKeyEvent
from PySide6.QtWidgets import QWidget

from pipkeeper.i18n import _, pgettext
from pipkeeper.labels.ashes.questions import QUESTIONS
from pipkeeper.play.ashes.roll_display import STYLES
from pipkeeper.play.ashes.sheet import ShownSheet, shown_sheet
from pipkeeper.rules.ashes.state import RESPONSES, AshesCampaign
from pipkeeper.rules.ashes.terms import pool_name, response_name
from pipkeeper.ui import theme
from pipkeeper.ui.campaign.controls import apply_choice
from pipkeeper.ui.campaign.panels import SheetBody
from pipkeeper.ui.campaign.sheet_parts import SheetWords, fill_in_order, focus_field
from pipkeeper.ui.controller import Controller
from pipkeeper.ui.games.ashes.spend_buttons import SpendButtons
from pipkeeper.ui.games.ashes.tracks import TrackControl
from pipkeeper.ui.widgets.buttons import StepButton
from pipkeeper.ui.widgets.containers import LazyWidget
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
from pipkeeper.ui.widgets.properties import enable_unless, set_tooltip


def _powers() -> dict[str, tuple[str, str]]:
    """Return the name and the hint of each power's field, by its key."""
    return {
        "first_knack": (_("First Knack"), _("A talent that keeps them alive")),
        # Translators: "And another" is the hint in the field of the second Knack.
        "second_knack": (_("Second Knack"), _("And another")),
        "edge": (_("Edge"), _("The inhuman power that the Change left in them")),
    }


def _answer_headings() -> dict[str, str]:
    """Return what stands in the margin beside each answer, by its key."""
    return {
        # Translators: short for "What were you doing when the world ended?"
        "ending": pgettext("heading of an answer", "The end"),
        # Translators: short for "What do you still cling to?"
        "clinging": pgettext("heading of an answer", "Clings to"),
        # Translators: short for "What shows on the surface?"
        "surface": pgettext("heading of an answer", "Surface"),
        # Translators: short for "What lies beneath?"
        "beneath": pgettext("heading of an answer", "Beneath"),
        # Translators: short for "Where does your path lead?"
        "path": pgettext("heading of an answer", "Path"),
    }


def _with_caption(title: str, *controls: QWidget) -> QWidget:
    """Return some controls in a row, with a title above them."""
    return in_frame(column(caption(title), row(*controls, STRETCH, gap=4), STRETCH, gap=1))


class _ResponseArrow(StepButton):
    """Turns one kind of response into the other. Enter moves on, as it does in the fields."""

    def __init__(
        self, text: str, clicked: Callable[[], object], move_on: Callable[[], object]
    ) -> None:
        super().__init__(text, clicked)
        self._move_on = move_on

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if event.key() in (Qt.Key.Key_Return, Qt.Key.Key_Enter):
            self._move_on()
        else:
            super().keyPressEvent(event)


class AshesSheet(SheetBody):
    """Shows the part of a character's sheet that belongs to Ashes of Gods."""

    # What the last redraw showed.
    _shown: ShownSheet

    def __init__(self, controller: Controller[AshesCampaign]) -> None:
        super().__init__()
        self._controller = controller
        self.status = label(role="warning", wrap=True)
        self._crashes = label(role="muted")
        for text in (self.status, self._crashes):
            text.setAlignment(Qt.AlignmentFlag.AlignRight)
        self.corner = in_frame(column(STRETCH, self.status, self._crashes, STRETCH, gap=0))

        self.discipline = TrackControl(
            controller,
            pool_name("discipline"),
            _("Thrown in every roll. At 0, they are Broken."),
            STYLES["discipline"],
        )
        self.permanent_break = TrackControl(
            controller,
            _("Permanent Break"),
            _("Each Snap turns one Discipline into this."),
            STYLES["break"],
        )
        self.primal = TrackControl(
            controller,
            pool_name("primal"),
            _("Thrown in every roll. Past 6, they Crash."),
            STYLES["primal"],
        )
        self.responses = {
            kind: TrackControl(
                controller,
                _("Fight responses") if kind == "fight" else _("Flight responses"),
                _("Checked when Break dominates. With none open, they Snap."),
            )
            for kind in RESPONSES
        }
        self.more_fight = _ResponseArrow(
            "←", lambda: apply_choice(controller, self._shown.more_fight), self._go_to_knacks
        )
        self.more_flight = _ResponseArrow(
            "→", lambda: apply_choice(controller, self._shown.more_flight), self._go_to_knacks
        )
        self._arrows = in_frame(row(self.more_fight, self.more_flight, gap=4))
        self._break_track = _with_caption(_("Permanent Break"), self.permanent_break)
        tracks = FlowLayout(
            _with_caption(pool_name("discipline"), self.discipline),
            self._break_track,
            _with_caption(pool_name("primal"), self.primal),
            _with_caption(response_name("fight"), self.responses["fight"], self._arrows),
            _with_caption(response_name("flight"), self.responses["flight"]),
            gap=14,
        )
        self.offers = LazyWidget(lambda: SpendButtons(controller))

        self.fields = {
            "concept": SheetWords(
                controller, _("Concept"), _("Who are they, in a phrase?"), "story"
            )
        }
        for key, (name, hint) in _powers().items():
            self.fields[key] = SheetWords(controller, name, hint)
        for key, question in QUESTIONS.items():
            self.fields[key] = SheetWords(controller, _(question), _("Their answer"))
        self.first_field = self.fields["concept"]
        fill_in_order(*self.fields.values())
        self.fields["concept"].next_part = self._arrows

        self._headings: list[QWidget] = []
        # Each line of writing, by the keys of its fields.
        self._lines: dict[tuple[str, ...], QWidget] = {}
        self._questions = {
            key: label(_(text), "muted", wrap=True) for key, text in QUESTIONS.items()
        }
        powers = (
            self._make_line(_("Knacks"), "first_knack", "second_knack"),
            self._make_line(_("Edge"), "edge"),
        )
        answers = (self._make_line(title, key) for key, title in _answer_headings().items())
        self.setLayout(
            column(
                self.fields["concept"],
                column(in_frame(tracks), margin=(8, 4, 0, 6)),
                *powers,
                column(self.offers, margin=(8, 2, 0, 4)),
                *answers,
                gap=1,
            )
        )

    def redraw(self) -> None:
        shown = shown_sheet(self._controller.situation)
        self._shown = shown
        is_editing = self.is_editing
        show_or_hide_text(self.status, shown.status)
        self.status.setFixedWidth(theme.scaled(60) + 84)
        show_or_hide_text(self._crashes, shown.crashes)
        self.discipline.show_field(shown.discipline)
        self.permanent_break.show_field(shown.permanent_break)
        self._break_track.setVisible(is_editing or shown.permanent_break.value > 0)
        self._arrows.setVisible(is_editing)
        self.primal.show_field(shown.primal)
        for kind, track in self.responses.items():
            track.show_field(shown.checked_responses[kind])
        for button, offer in (
            (self.more_fight, shown.more_fight),
            (self.more_flight, shown.more_flight),
        ):
            button.setAccessibleName(offer.label)
            enable_unless(button, offer.why_not, offer.label)
        spends = shown.spends
        can_spend = bool(spends.useful or spends.idle)
        if offers := self.offers.show_if(can_spend or (is_editing and bool(spends.out_of_reach))):
            offers.show_spends(spends)
        self._redraw_writing(shown)

    def _redraw_writing(self, shown: ShownSheet) -> None:
        """Show the concept, powers and answers. Those that are blank show only to be edited."""
        is_editing = self.is_editing
        for key, field in self.fields.items():
            field.show_field(shown.texts[key], is_editing)
        self.fields["concept"].setVisible(is_editing or bool(shown.texts["concept"].text.strip()))
        for keys, line in self._lines.items():
            line.setVisible(is_editing or any(shown.texts[key].text.strip() for key in keys))
        for question in self._questions.values():
            question.setVisible(is_editing)
        set_common_width(*self._headings, least=theme.scaled(68))
        for heading in self._headings:
            heading.setContentsMargins(0, theme.scaled(5) + (4 if is_editing else 0), 0, 0)

    def _go_to_knacks(self) -> None:
        """Put the keyboard in the first Knack."""
        focus_field(self.fields["first_knack"])

    def _make_line(self, title: str, *keys: str) -> QWidget:
        """Make a line of the sheet: a heading in the margin, and some texts side by side."""
        heading = caption(title)
        heading.setAlignment(Qt.AlignmentFlag.AlignTop)
        self._headings.append(heading)
        fields = [self.fields[key] for key in keys]
        writing = column(with_stretch(row(*fields, gap=0), *fields), gap=0)
        if question := self._questions.get(keys[0]):
            set_tooltip(heading, question.text())
            question.setContentsMargins(9, 8, 0, 0)
            writing.insertWidget(0, question)
        line = row(8, heading, writing, gap=0)
        line.setStretchFactor(writing, 1)
        self._lines[keys] = in_frame(line)
        return self._lines[keys]
