"""The dialog that shows what taking an entry back would change, and lets the GM adjust it."""

from functools import partial

from PySide6.QtWidgets import QWidget

from pipkeeper.rules.prose import shortened
from pipkeeper.rules.refusal import Refusal
from pipkeeper.rules.ruleset import Setting
from pipkeeper.store.errors import FileProblem
from pipkeeper.store.passages import Passage
from pipkeeper.store.taking_back import Figure, TakingBack
from pipkeeper.ui import theme
from pipkeeper.ui.desk import AnyDesk
from pipkeeper.ui.dialogs.gm import RuleDialog, SettingsForm
from pipkeeper.ui.widgets.basics import STRETCH, boxed, caption, column, label, scrolled
from pipkeeper.ui.widgets.dialogs import tell


def offer_take_back(parent: QWidget, desk: AnyDesk, passage: Passage) -> None:
    # Typing that is still waiting is later play too.
    desk.save()
    try:
        plan = desk.story.plan_take_back(passage)
    except (Refusal, FileProblem) as error:
        tell(parent, "That entry cannot be taken back", str(error))
    else:
        TakeBackDialog(parent, desk, passage, plan).open()


def _proposal(number: int, figure: Figure) -> Setting:
    now = figure.now
    was, then = now.worded(now.value), now.worded(figure.proposed)
    return Setting(
        str(number),
        f"{figure.label}: {was} → {then}" if was != then else f"{figure.label}: stays at {was}",
        figure.proposed,
        now.low,
        now.high,
        now.choices,
        "Later play changed this too, so only this entry's share is reversed."
        * figure.changed_since,
    )


class TakeBackDialog(RuleDialog):
    def __init__(self, parent: QWidget, desk: AnyDesk, passage: Passage, plan: TakingBack) -> None:
        super().__init__(parent, desk, "Take back this entry", 540)
        self._plan = plan
        said = shortened(" · ".join(part.text for part in passage.parts()), 260)
        self.form = SettingsForm([_proposal(*own) for own in enumerate(plan.figures)])
        others = plan.other_changes or ["No number changes."] * (not plan.figures)
        area = scrolled(
            boxed(column(*(label(own, wrap=True) for own in others), self.form, STRETCH))
        )
        rows = len(others) + sum(1.5 + own.changed_since / 2 for own in plan.figures)
        area.setFixedHeight(theme.scaled(min(16 + 26 * rows, 230)))
        note = (
            "The entry is struck out, and leaves the chronicle. Later entries stand, and no roll "
            "is judged again. Undo brings it back."
        )
        self.lay_out(
            boxed(column(label(said, "story", wrap=True), margin=10), "card"),
            caption("What will change"),
            area,
            label(note, "muted", wrap=True),
        )
        self.add_button("Take it back", self._take_back, main=True).setFocus()
        self.ensurePolished()
        self.resize(self.minimumWidth(), self.heightForWidth(self.minimumWidth()))

    def _take_back(self) -> None:
        chosen = zip(self._plan.figures, self.form.values().values(), strict=True)
        self.attempt(partial(self._plan.action, values={own.place: value for own, value in chosen}))
