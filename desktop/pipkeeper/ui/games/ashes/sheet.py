"""An Ashes character's sheet."""

from functools import partial

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QWidget

from pipkeeper.play.ashes import coins
from pipkeeper.play.ashes.dice import STYLES
from pipkeeper.rules import gm, party
from pipkeeper.rules.ashes import strain
from pipkeeper.rules.ashes.between import split_responses
from pipkeeper.rules.ashes.state import (
    FULL_DISCIPLINE,
    MOST_PRIMAL,
    QUESTIONS,
    RESPONSES,
    AshesCampaign,
)
from pipkeeper.rules.prose import counted
from pipkeeper.rules.refusal import why_not
from pipkeeper.ui import theme
from pipkeeper.ui.campaign.panels import SheetBody
from pipkeeper.ui.desk import Desk
from pipkeeper.ui.games.ashes.offers import Offers
from pipkeeper.ui.games.ashes.tracks import Track
from pipkeeper.ui.widgets.basics import (
    STRETCH,
    allow,
    boxed,
    caption,
    column,
    label,
    named,
    row,
    say,
)
from pipkeeper.ui.widgets.buttons import StepButton
from pipkeeper.ui.widgets.fields import TextField
from pipkeeper.ui.widgets.flow import Flow, wrapping

_POWERS = {
    "first_knack": ("First Knack", "A talent that keeps them alive"),
    "second_knack": ("Second Knack", "And another"),
    "edge": ("Edge", "The inhuman power that the Change left in them"),
}


def _headed(track: Track) -> QWidget:
    return boxed(column(caption(track.accessibleName()), track, gap=1))


class AshesSheet(SheetBody):
    def __init__(self, desk: Desk[AshesCampaign]) -> None:
        super().__init__()
        self._desk = desk
        self._who = 0
        self.status = label(role="warning", wrap=True)
        self._crashes = label(role="muted")
        for text in (self.status, self._crashes):
            text.setAlignment(Qt.AlignmentFlag.AlignRight)
        self.corner = boxed(column(STRETCH, self.status, self._crashes, STRETCH, gap=0))

        self.discipline = Track(
            "Discipline",
            partial(self._correct, "discipline"),
            "Thrown in every roll. At 0, they are Broken.",
            STYLES["discipline"],
        )
        self.permanent_break = Track(
            "Permanent Break",
            lambda count: self._correct("discipline", FULL_DISCIPLINE - count),
            "Each Snap turns one Discipline into this.",
            STYLES["break"],
        )
        self.primal = Track(
            "Primal",
            partial(self._correct, "primal"),
            "Thrown in every roll. Past 6, they Crash.",
            STYLES["primal"],
        )
        self.responses = {
            kind: Track(
                f"{kind.title()} responses",
                partial(self._correct, f"{kind}_checked"),
                "Checked when Break dominates. With none open, they Snap.",
            )
            for kind in RESPONSES
        }
        self.shifts = {
            by: named(StepButton(arrow, partial(self._shift, by)), name)
            for by, arrow, name in (
                (1, "←", "Turn a Flight into a Fight"),
                (-1, "→", "Turn a Fight into a Flight"),
            )
        }
        dice = Flow(*map(_headed, (self.discipline, self.permanent_break, self.primal)), gap=24)
        responses = wrapping(
            row(
                caption("Responses"),
                8,
                label("Fight"),
                self.responses["fight"],
                4,
                *self.shifts.values(),
                gap=4,
            ),
            row(label("Flight"), self.responses["flight"], gap=4),
            spread=False,
        )
        self.offers = Offers(desk)
        numbers = column(boxed(dice), responses, self.offers, gap=6, margin=(8, 0, 0, 4))

        self.fields = {
            "concept": self._field("concept", "Concept", "Who are they, in a phrase?", "story")
        }
        self.fields |= {key: self._field(key, name, hint) for key, (name, hint) in _POWERS.items()}
        self.fields |= {
            key: self._field(key, question, "Their answer") for key, question in QUESTIONS.items()
        }

        def written(title: str, *keys: str) -> QWidget:
            heading = label(title, "muted") if title.endswith("?") else caption(title)
            return boxed(
                column(
                    row(8, heading, gap=0), row(*(self.fields[key] for key in keys), gap=0), gap=0
                )
            )

        answers = (written(question, key) for key, question in QUESTIONS.items())
        self.setLayout(
            column(
                self.fields["concept"],
                numbers,
                written("Knacks", "first_knack", "second_knack"),
                written("Edge", "edge"),
                *answers,
                gap=3,
            )
        )

    def redraw(self) -> None:
        campaign = self._desk.campaign
        self._who = self._desk.selected or 0
        sheet = campaign.character(self._who).sheet
        say(self.status, "\n".join(strain.warnings(sheet)))
        self.status.setFixedWidth(theme.scaled(60) + 84)
        say(
            self._crashes,
            f"{counted(sheet.crashes, 'Crash', 'Crashes')} so far" if sheet.crashes else "",
        )
        self.discipline.show_count(sheet.discipline, FULL_DISCIPLINE)
        self.permanent_break.show_count(sheet.permanent_break, FULL_DISCIPLINE)
        self.primal.show_count(sheet.primal, MOST_PRIMAL)
        for kind, track in self.responses.items():
            track.show_count(sheet.checked(kind), sheet.boxes(kind))
        for by, button in self.shifts.items():
            allow(
                button,
                why_not(split_responses, campaign, self._who, sheet.fight + by),
                button.accessibleName(),
            )
        self.offers.show_spends(coins.on_sheet(campaign, self._who))
        for key, field in self.fields.items():
            field.show_text(getattr(sheet, key), self._who)

    def _field(self, key: str, name: str, hint: str, role: str = "written") -> TextField:
        def edit(text: str) -> None:
            who = self._who
            self._desk.type(f"{key}:{who}", lambda now: party.write_on_sheet(now, who, key, text))

        field = TextField(name, edit, hint, role)
        field.enter_moves_on = True
        return field

    def _correct(self, key: str, value: int) -> None:
        who, rules = self._who, self._desk.rules
        self._desk.do(lambda now: gm.correct(now, rules, who, {key: value}), tell=True)

    def _shift(self, by: int) -> None:
        who = self._who
        self._desk.do(lambda now: split_responses(now, who, now.character(who).sheet.fight + by))
