"""Shows the dice of an old roll as fields of faces, for the GM to remove, add or change."""

from collections.abc import Callable, Mapping

from msgspec.structs import replace
from PySide6.QtCore import Qt
from PySide6.QtWidgets import QLineEdit, QWidget

from pipkeeper.i18n import N_, _, pgettext
from pipkeeper.play.tray_contents import PLAIN_DIE, DieStyle
from pipkeeper.rules.campaign import AnyCampaign
from pipkeeper.rules.dice import Handful
from pipkeeper.rules.prose import shortened
from pipkeeper.rules.reading import FIGURE_NAMES, Reading, parse_figure
from pipkeeper.rules.roll_record import Roller, RollRecord
from pipkeeper.story.entries import Entry
from pipkeeper.story.entry_correction import parse_faces
from pipkeeper.story.roll_results import describe_verdict
from pipkeeper.story.roll_telling import roller_name
from pipkeeper.ui import theme
from pipkeeper.ui.widgets.flow_layout import FlowLayout
from pipkeeper.ui.widgets.labels import ElidedLabel, caption, label
from pipkeeper.ui.widgets.layouts import column, in_frame, row, with_stretch
from pipkeeper.ui.widgets.pickers import Stepper
from pipkeeper.ui.widgets.properties import with_accessible_name

_ADVICE = N_("Delete the dice that should not have counted, or type the faces of any that should.")
_READING_ADVICE = N_("Change the figure that was read out, or the number of dice.")
_MOST_WAGERED = 99


class _ReadingFields:
    """Holds the fields for a figure that was read out, and for how many dice made it."""

    def __init__(
        self,
        reading: Reading,
        name: str,
        styles: Mapping[str, DieStyle],
        changed: Callable[[], object],
    ) -> None:
        self._reading = reading
        caption = _(FIGURE_NAMES[reading.measure])
        self._figure = with_accessible_name(QLineEdit(str(reading.figure)), f"{name}: {caption}")
        self._figure.setFixedWidth(theme.scaled(56))
        self._figure.textEdited.connect(lambda _text: changed())
        self._counts: list[Stepper] = []
        fields: list[tuple[str, QWidget]] = [(caption, self._figure)]
        for kind, count in reading.dice:
            source = styles.get(kind, PLAIN_DIE).name
            stepper = Stepper(f"{name}: {source}", lambda _value: changed())
            stepper.show_value(count, 0, max(count, _MOST_WAGERED))
            self._counts.append(stepper)
            fields.append((source, stepper))
        self.boxes: list[QWidget] = [
            in_frame(row(label(text, "muted"), field, gap=5, margin=(0, 0, 8, 0)))
            for text, field in fields
        ]

    def reading(self) -> Reading:
        """Return the reading as it is typed, or raise Refusal if its dice cannot make it."""
        sources = zip(self._reading.dice, self._counts, strict=True)
        typed = replace(
            self._reading, dice=tuple((kind, count.value()) for (kind, _old), count in sources)
        )
        return replace(typed, figure=parse_figure(self._figure.text(), typed.measure, typed.count))


class DiceForm(QWidget):
    """Shows a field for each kind of dice that each side threw, and the side's verdict."""

    def __init__(
        self,
        record: RollRecord,
        entry: Entry,
        campaign: AnyCampaign,
        styles: Mapping[str, DieStyle],
        changed: Callable[[], object],
    ) -> None:
        super().__init__()
        self._record = record
        self._campaign = campaign
        self._styles = styles
        self._changed = changed
        # By the roller's id, or None for the dice that all of them face.
        self._fields: dict[int | None, list[QLineEdit]] = {}
        self._readings: dict[int, _ReadingFields] = {}
        self._wagers: dict[int, Stepper] = {}
        self._verdicts = {roller.who: label(role="strong") for roller in record.rollers}
        titles = {mention.page: mention.title for mention in entry.first.against}
        all_read = all(handful.reading for roller in record.rollers for handful in roller.dice)
        advice = _(_READING_ADVICE) if all_read else _(_ADVICE)
        parts = column(caption(_("The dice that count")), label(advice, "muted", wrap=True), gap=4)
        for roller in record.rollers:
            parts.addWidget(self._make_side(roller, roller_name(roller, campaign, titles)))
        parts.addWidget(
            in_frame(FlowLayout(*self._make_fields(None, _("The GM"), record.opposition)))
        )
        self.setLayout(parts)
        self.show_verdicts(record)

    def record(self) -> RollRecord:
        """Return the roll's record with the dice as they are typed, or raise Refusal."""
        rollers = tuple(
            replace(
                roller,
                dice=self._typed_dice(roller.who, roller.dice),
                wager=self._wagers[roller.who].value() if roller.who in self._wagers else 0,
            )
            for roller in self._record.rollers
        )
        opposition = self._typed_dice(None, self._record.opposition)
        return replace(self._record, rollers=rollers, opposition=opposition)

    def show_verdicts(self, record: RollRecord) -> None:
        for roller in record.rollers:
            self._verdicts[roller.who].setText(describe_verdict(roller, record))

    def _typed_dice(self, who: int | None, dice: tuple[Handful, ...]) -> tuple[Handful, ...]:
        """Return one side's dice with the faces that are in their fields."""
        if who in self._readings:
            return (replace(dice[0], reading=self._readings[who].reading()),)
        return tuple(
            replace(handful, faces=parse_faces(field.text()))
            for handful, field in zip(dice, self._fields[who], strict=True)
        )

    def _make_side(self, roller: Roller, name: str) -> QWidget:
        """Return a side's name and verdict, above the fields for its dice."""
        if reading := next((handful.reading for handful in roller.dice), None):
            self._readings[roller.who] = _ReadingFields(reading, name, self._styles, self._changed)
            fields = list(self._readings[roller.who].boxes)
        else:
            fields = self._make_fields(roller.who, name, roller.dice)
        if roller.verdict in ("privilege", "no_privilege"):
            wager = self._wagers[roller.who] = Stepper(
                _("{name}: Wagers").format(name=name), lambda _value: self._changed()
            )
            wager.show_value(roller.wager, 0, max(roller.wager, _MOST_WAGERED))
            fields.append(in_frame(row(label(_("Wagers"), "muted"), wager, gap=5)))
        title = ElidedLabel("strong")
        title.setText(name)
        head = with_stretch(row(title, self._verdicts[roller.who]), title)
        return in_frame(column(head, in_frame(FlowLayout(*fields)), gap=2, margin=(0, 4, 0, 0)))

    def _make_fields(self, who: int | None, name: str, dice: tuple[Handful, ...]) -> list[QWidget]:
        """Return a labelled field for each handful of one side's dice."""
        self._fields[who] = []
        boxes: list[QWidget] = []
        for handful in dice:
            kind = self._kind_of(handful, who)
            field = QLineEdit(
                " ".join(map(str, handful.faces)), placeholderText=pgettext("no dice", "none")
            )
            with_accessible_name(field, f"{name}: {kind}")
            field.setLayoutDirection(Qt.LayoutDirection.LeftToRight)
            field.setFixedWidth(theme.scaled(min(max(len(handful.faces) + 1, 4), 24) * 11) + 16)
            field.textEdited.connect(lambda _text: self._changed())
            self._fields[who].append(field)
            boxes.append(in_frame(row(label(kind, "muted"), field, gap=5, margin=(0, 0, 8, 0))))
        return boxes

    def _kind_of(self, handful: Handful, roller: int | None) -> str:
        """Return what to call some dice: their trait's words, or their pool and who lent them."""
        if handful.source:
            return shortened(handful.source, 28)
        pool = self._styles.get(handful.kind, PLAIN_DIE).name
        helper = self._campaign.find_character(handful.who) if handful.who != roller else None
        if helper is None:
            return pool
        # Translators: dice that a helper lent, as in "Discipline from Mara".
        return _("{pool} from {name}").format(pool=pool, name=helper.short_name)
