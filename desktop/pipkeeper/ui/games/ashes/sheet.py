"""Shows an Ashes character's sheet: concept, dice, responses, Knacks, Edge and questions."""

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QWidget

from pipkeeper.labels.ashes.questions import QUESTIONS
from pipkeeper.play.ashes.roll_display import STYLES
from pipkeeper.play.ashes.sheet import ShownSheet, shown_sheet
from pipkeeper.rules.ashes.state import RESPONSES, AshesCampaign
from pipkeeper.ui import theme
from pipkeeper.ui.campaign.controls import apply_choice
from pipkeeper.ui.campaign.panels import SheetBody
from pipkeeper.ui.campaign.sheet_fields import SheetTextField
from pipkeeper.ui.controller import Controller
from pipkeeper.ui.games.ashes.spend_buttons import SpendButtons
from pipkeeper.ui.games.ashes.tracks import TrackControl
from pipkeeper.ui.widgets.buttons import StepButton
from pipkeeper.ui.widgets.flow_layout import FlowLayout, wrapping_row
from pipkeeper.ui.widgets.labels import caption, label, show_or_hide_text
from pipkeeper.ui.widgets.layouts import STRETCH, column, in_frame, row
from pipkeeper.ui.widgets.properties import enable_unless

_POWERS = {
    "first_knack": ("First Knack", "A talent that keeps them alive"),
    "second_knack": ("Second Knack", "And another"),
    "edge": ("Edge", "The inhuman power that the Change left in them"),
}


def _with_caption(track: TrackControl) -> QWidget:
    """Return a track with its name above it."""
    return in_frame(column(caption(track.accessibleName()), track, gap=1))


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
            "Discipline",
            "Thrown in every roll. At 0, they are Broken.",
            STYLES["discipline"],
        )
        self.permanent_break = TrackControl(
            controller,
            "Permanent Break",
            "Each Snap turns one Discipline into this.",
            STYLES["break"],
        )
        self.primal = TrackControl(
            controller, "Primal", "Thrown in every roll. Past 6, they Crash.", STYLES["primal"]
        )
        self.responses = {
            kind: TrackControl(
                controller,
                f"{kind.title()} responses",
                "Checked when Break dominates. With none open, they Snap.",
            )
            for kind in RESPONSES
        }
        self.more_fight = StepButton("←", lambda: apply_choice(controller, self._shown.more_fight))
        self.more_flight = StepButton(
            "→", lambda: apply_choice(controller, self._shown.more_flight)
        )
        dice = FlowLayout(
            *map(_with_caption, (self.discipline, self.permanent_break, self.primal)), gap=24
        )
        responses = wrapping_row(
            row(
                caption("Responses"),
                8,
                label("Fight"),
                self.responses["fight"],
                4,
                self.more_fight,
                self.more_flight,
                gap=4,
            ),
            row(label("Flight"), self.responses["flight"], gap=4),
            align_last_right=False,
        )
        self.offers = SpendButtons(controller)
        numbers = column(in_frame(dice), responses, self.offers, gap=6, margin=(8, 0, 0, 4))

        self.fields = {
            "concept": self._make_field("Concept", "Who are they, in a phrase?", "story")
        }
        self.fields |= {key: self._make_field(name, hint) for key, (name, hint) in _POWERS.items()}
        self.fields |= {
            key: self._make_field(question, "Their answer") for key, question in QUESTIONS.items()
        }

        def titled_fields(title: str, *keys: str) -> QWidget:
            """Return some text fields side by side, under a title or a question."""
            heading = label(title, "muted") if title.endswith("?") else caption(title)
            return in_frame(
                column(
                    row(8, heading, gap=0), row(*(self.fields[key] for key in keys), gap=0), gap=0
                )
            )

        answers = (titled_fields(question, key) for key, question in QUESTIONS.items())
        self.setLayout(
            column(
                self.fields["concept"],
                numbers,
                titled_fields("Knacks", "first_knack", "second_knack"),
                titled_fields("Edge", "edge"),
                *answers,
                gap=3,
            )
        )

    def redraw(self) -> None:
        shown = shown_sheet(self._controller.situation)
        self._shown = shown
        show_or_hide_text(self.status, shown.status)
        self.status.setFixedWidth(theme.scaled(60) + 84)
        show_or_hide_text(self._crashes, shown.crashes)
        self.discipline.show_field(shown.discipline)
        self.permanent_break.show_field(shown.permanent_break)
        self.primal.show_field(shown.primal)
        for kind, track in self.responses.items():
            track.show_field(shown.checked_responses[kind])
        for button, offer in (
            (self.more_fight, shown.more_fight),
            (self.more_flight, shown.more_flight),
        ):
            button.setAccessibleName(offer.label)
            enable_unless(button, offer.why_not, offer.label)
        self.offers.show_spends(shown.spends)
        for key, field in self.fields.items():
            field.show_field(shown.texts[key])

    def _make_field(self, name: str, hint: str, role: str = "written") -> SheetTextField:
        """Make a text field in which Enter moves on to the next control."""
        field = SheetTextField(self._controller, name, hint, role)
        field.enter_moves_on = True
        return field
