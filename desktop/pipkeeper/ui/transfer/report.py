"""Beside a previewed sheet: what the import will do with it, and the choices about that."""

from collections.abc import Callable, Sequence

from PySide6.QtWidgets import QLabel, QWidget

from pipkeeper.exchange.updating import Choice, Difference, Outcome
from pipkeeper.ui.widgets.basics import STRETCH, Rows, caption, column, label, row, say, wide
from pipkeeper.ui.widgets.pickers import Switch

_MOST_SHOWN = 40


class _Sentences(QWidget):
    """Under a caption. With nothing to say it takes no room."""

    def __init__(self, title: str, role: str = "") -> None:
        super().__init__()
        self._rows: Rows[QLabel] = Rows(lambda: label(role=role, wrap=True), column(gap=5))
        self.setLayout(column(caption(title), self._rows, gap=3))

    def show_sentences(self, sentences: Sequence[str]) -> None:
        shown = list(sentences[:_MOST_SHOWN])
        shown += [f"And {len(sentences) - len(shown)} more."] * (len(sentences) > len(shown))
        for place, sentence in zip(self._rows.take(len(shown)), shown, strict=True):
            place.setText(sentence)
        self.setVisible(bool(shown))


class _DifferenceRow(QWidget):
    def __init__(self, toggled: Callable[[str, bool], None]) -> None:
        super().__init__()
        self._key = ""
        self._switch = Switch("", lambda on: toggled(self._key, on))
        self._words = label(wrap=True)
        self.setLayout(wide(row(self._switch, self._words, gap=0), self._words))

    def show_difference(self, difference: Difference, taken: bool) -> None:
        self._key = difference.key
        offer = f"{difference.label}: take the file's {difference.in_file}"
        self._switch.setAccessibleName(offer)
        self._switch.setChecked(taken)
        self._words.setText(f"{offer} in place of {difference.here}.")


class Report(QWidget):
    def __init__(
        self, overruled: Callable[[bool], None], taken: Callable[[str, bool], None]
    ) -> None:
        super().__init__()
        self._refusals = _Sentences("The rules refuse", "warning")
        self._overrule = Switch("Accept it as a GM correction", overruled)
        self._remarks = _Sentences("Check this", "strong")
        self._changes = _Sentences("What changes")
        self._quiet = label(role="muted", wrap=True)
        self._differences = Rows(lambda: _DifferenceRow(taken))
        self._numbers = QWidget()
        about = label("The campaign's numbers stay unless you tick them.", "muted", wrap=True)
        self._numbers.setLayout(
            column(caption("Numbers that differ"), about, self._differences, gap=3)
        )
        parts = (self._refusals, self._overrule, self._remarks, self._changes, self._quiet)
        self.setLayout(column(*parts, self._numbers, STRETCH, gap=12, margin=(0, 4, 6, 0)))

    def show_outcome(self, choice: Choice, outcome: Outcome) -> None:
        self._refusals.show_sentences(
            outcome.refusals or [outcome.obstacle] * bool(outcome.obstacle)
        )
        self._overrule.setVisible(bool(outcome.refusals))
        self._overrule.setChecked(choice.overruled)
        self._remarks.show_sentences(outcome.remarks)
        self._changes.show_sentences(outcome.changes)
        if outcome.is_new:
            say(self._quiet, "" if outcome.remarks else "Everything in it was understood.")
        else:
            same = f"Nothing on the sheet of {outcome.name} changes."
            say(self._quiet, "" if outcome.changes or outcome.obstacle else same)
        rows = self._differences.take(len(outcome.differences))
        for widget, difference in zip(rows, outcome.differences, strict=True):
            widget.show_difference(difference, difference.key in choice.taken)
        self._numbers.setVisible(bool(rows))
