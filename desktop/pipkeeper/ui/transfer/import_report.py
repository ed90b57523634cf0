"""Shows, beside a previewed sheet, what importing it will change and the choices about that."""

from collections.abc import Callable, Sequence

from PySide6.QtWidgets import QLabel, QWidget

from pipkeeper.exchange.import_plan import FigureDifference, ImportChoice, ImportOutcome
from pipkeeper.i18n import _, ngettext
from pipkeeper.ui.widgets.containers import WidgetList
from pipkeeper.ui.widgets.labels import caption, label, show_or_hide_text
from pipkeeper.ui.widgets.layouts import STRETCH, column, in_frame, row, with_stretch
from pipkeeper.ui.widgets.pickers import CheckBox

_MOST_SHOWN = 40


class _SentenceList(QWidget):
    """Shows sentences under a caption, and takes no room when there are none."""

    def __init__(self, title: str, role: str = "") -> None:
        super().__init__()
        self._rows: WidgetList[QLabel] = WidgetList(
            lambda: label(role=role, wrap=True), column(gap=5)
        )
        heading = caption(title)
        heading.setWordWrap(True)
        self.setLayout(column(heading, self._rows, gap=3))

    def show_sentences(self, sentences: Sequence[str]) -> None:
        """Show the first sentences, and how many more there are."""
        shown = list(sentences[:_MOST_SHOWN])
        if len(sentences) > _MOST_SHOWN:
            rest = len(sentences) - _MOST_SHOWN
            shown.append(
                ngettext("And {count} more.", "And {count} more.", rest).format(count=rest)
            )
        for sentence_label, sentence in zip(
            self._rows.show_widgets(len(shown)), shown, strict=True
        ):
            sentence_label.setText(sentence)
        self.setVisible(bool(shown))


class _DifferenceRow(QWidget):
    """Shows a switch for taking one number from the imported file in place of the campaign's."""

    def __init__(self, toggled: Callable[[str, bool], None]) -> None:
        super().__init__()
        self._key = ""
        self._switch = CheckBox("", lambda on: toggled(self._key, on))
        self._words = label(wrap=True)
        self.setLayout(with_stretch(row(self._switch, self._words, gap=0), self._words))

    def show_difference(self, difference: FigureDifference, taken: bool) -> None:
        """Show a number that differs between the file and the campaign, and whether it is taken."""
        self._key = difference.key
        offer = _("{label}: take the file's {written} in place of {kept}.").format(
            label=difference.label, written=difference.in_file, kept=difference.in_campaign
        )
        self._switch.setAccessibleName(offer)
        self._switch.setChecked(taken)
        self._words.setText(offer)


class ImportReport(QWidget):
    """Shows what importing one character will change, what to check, and what is refused."""

    def __init__(
        self, overruled: Callable[[bool], None], taken: Callable[[str, bool], None]
    ) -> None:
        super().__init__()
        self._losses = _SentenceList(_("This update takes away"), "warning")
        self._warning = in_frame(column(self._losses, margin=10), "banner")
        self._refusals = _SentenceList(_("The rules refuse"), "warning")
        self._overrule = CheckBox(_("Accept it as a GM correction"), overruled)
        self._remarks = _SentenceList(_("Check this"), "strong")
        self._changes = _SentenceList(_("What changes"))
        self._all_clear = label(role="muted", wrap=True)
        self._differences = WidgetList(lambda: _DifferenceRow(taken))
        self._numbers = QWidget()
        about = label(_("The campaign's numbers stay unless you tick them."), "muted", wrap=True)
        self._numbers.setLayout(
            column(caption(_("Numbers that differ")), about, self._differences, gap=3)
        )
        parts = (self._refusals, self._overrule, self._remarks, self._changes, self._all_clear)
        self.setLayout(
            column(self._warning, *parts, self._numbers, STRETCH, gap=12, margin=(0, 4, 6, 0))
        )

    def show_outcome(self, choice: ImportChoice, outcome: ImportOutcome) -> None:
        """Show what the import will do with one character, given the choices made so far."""
        if outcome.obstacle and not outcome.refusals:
            self._refusals.show_sentences([outcome.obstacle])
        else:
            self._refusals.show_sentences(outcome.refusals)
        self._overrule.setVisible(bool(outcome.refusals))
        self._overrule.setChecked(choice.overruled)
        self._remarks.show_sentences(outcome.remarks)
        self._losses.show_sentences(outcome.losses)
        self._warning.setVisible(bool(outcome.losses))
        self._changes.show_sentences(outcome.other_changes)
        if outcome.is_new:
            show_or_hide_text(
                self._all_clear, "" if outcome.remarks else _("Everything in it was understood.")
            )
        else:
            same = _("Nothing on the sheet of {name} changes.").format(name=outcome.name)
            show_or_hide_text(self._all_clear, "" if outcome.changes or outcome.obstacle else same)
        rows = self._differences.show_widgets(len(outcome.differences))
        for widget, difference in zip(rows, outcome.differences, strict=True):
            widget.show_difference(difference, difference.key in choice.taken)
        self._numbers.setVisible(bool(rows))
