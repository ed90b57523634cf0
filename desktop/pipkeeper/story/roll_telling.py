"""Puts a roll's record into words: a row for each roller, and a result for the story."""

from collections.abc import Iterator, Mapping
from typing import NamedTuple

from pipkeeper.i18n import N_, _, pgettext
from pipkeeper.i18n.lists import join_list
from pipkeeper.labels.dice_names import dice_kind_name
from pipkeeper.labels.lookup import labels_of
from pipkeeper.rules.action import LineKind
from pipkeeper.rules.campaign import AnyCampaign
from pipkeeper.rules.dice import Handful
from pipkeeper.rules.roll_record import (
    Roller,
    RollRecord,
    TurningPoint,
    TurningPointKind,
    unnamed_opponent,
)
from pipkeeper.rules.ruleset import AnyRuleset
from pipkeeper.story.entries import Entry, EntryPart
from pipkeeper.story.roll_results import Tone, describe_result, describe_verdict, tone_of

_TURNING_POINTS: dict[TurningPointKind, str] = {
    "monologue": N_("{name} takes a Monologue of Victory."),
    "death": N_("{name} accepts death, with a final Monologue."),
    "rage_and_survival": N_("{name} rages against death, and survives."),
    "rage_and_death": N_("{name} rages against death, and dies."),
    "crash": N_("{name} Crashes."),
    "snap": N_("{name} Snaps."),
    # Translators: the character, of any gender, is lost to madness for good.
    "broken": N_("{name} is Broken."),
}
# These reset several figures at once, and the turning point says more than the figures would.
_RESETS = ("crash", "snap", "broken")


class RollRow(NamedTuple):
    """Holds one short line of a roll: a name, some dice, a verdict and what it cost or earned."""

    name: str
    dice: tuple[Handful, ...] = ()
    verdict: str = ""
    tone: Tone = ""
    # Such as "Pool −3".
    effects: str = ""


class ToldRoll(NamedTuple):
    """Holds a roll in words, with everyone under their present names."""

    stakes: str
    # The pages that it was against, which for players are only the revealed ones.
    against: str
    # One for each roller, then any for a rage, a helper who paid, and the Pain that several faced.
    rows: list[RollRow]
    # The result as the story tells it, with no dice and no figures.
    sentence: str
    # The table's own words and the turning points, in the order of reading.
    parts: list[EntryPart]


def tell_roll(entry: Entry, campaign: AnyCampaign, rules: AnyRuleset) -> ToldRoll | None:
    """Return a roll in words, or None for any other entry or a roll that has no record."""
    record = entry.record
    if record is None:
        return None
    titles = {mention.page: mention.title for mention in entry.first.against}
    names = {roller.who: roller_name(roller, campaign, titles) for roller in record.rollers}
    sides = {roller.page for roller in record.rollers}
    against = join_list(title for page, title in titles.items() if page not in sides)
    return ToldRoll(
        entry.first.stakes,
        against,
        _rows(entry, record, names, campaign, labels_of(rules).roll_effects),
        describe_result(record, names, against),
        list(story_parts(entry, campaign)),
    )


def roller_name(roller: Roller, campaign: AnyCampaign, titles: Mapping[int, str]) -> str:
    """Return a side's present name. An opponent's page names it only if it is among `titles`."""
    if roller.who < 0:
        return titles.get(roller.page) or roller.name or unnamed_opponent(roller.who)
    return _character_name(campaign, roller.who)


def describe_turning_point(point: TurningPoint, campaign: AnyCampaign) -> str:
    """Return a turning point as a sentence, with the character's present name."""
    return _(_TURNING_POINTS[point.kind]).format(name=_character_name(campaign, point.who))


def story_parts(entry: Entry, campaign: AnyCampaign) -> Iterator[EntryPart]:
    """Yield a roll's words and turning points. Each speech follows its turning point."""
    yield from (EntryPart("quote", quote) for quote in entry.first.quotes)
    if entry.outcome:
        yield EntryPart("words", entry.outcome)
    speeches = {
        line.who[0]: line.quotes
        for line in entry.lines
        if line.kind in (LineKind.REWARD, LineKind.DEATH) and line.who
    }
    for point in entry.record.turning_points if entry.record else ():
        yield EntryPart("turn", describe_turning_point(point, campaign))
        yield from (EntryPart("quote", quote) for quote in speeches.pop(point.who, ()))
    # A correction may remove a turning point, but what was said at the table stays.
    yield from (EntryPart("quote", quote) for quotes in speeches.values() for quote in quotes)
    yield from (EntryPart("fact", fact) for fact in entry.facts)


def _character_name(campaign: AnyCampaign, who: int) -> str:
    character = campaign.find_character(who)
    # Translators: stands for the name of a character who has been deleted.
    return character.display_name if character else _("Someone")


def _rows(
    entry: Entry,
    record: RollRecord,
    names: Mapping[int, str],
    campaign: AnyCampaign,
    effect_labels: Mapping[str, str],
) -> list[RollRow]:
    """Return a roll's rows. A lone roller's row also has the Pain dice and the table's coins."""
    effects = _effects_by_owner(entry, record, effect_labels)
    table_effects = effects.pop(None, [])
    is_alone = len(record.rollers) == 1
    rows = []
    for roller in record.rollers:
        rows.append(
            RollRow(
                names[roller.who],
                (*roller.dice, *record.opposition) if is_alone else roller.dice,
                describe_verdict(roller, record),
                tone_of(roller),
                " · ".join([*effects.pop(roller.who, []), *(table_effects if is_alone else [])]),
            )
        )
    for roller in record.rollers:
        if roller.rage_dice:
            survives = TurningPoint("rage_and_death", roller.who) not in record.turning_points
            verdict = (
                pgettext("verdict", "Rages, and survives")
                if survives
                else pgettext("verdict", "Rages, and dies")
            )
            rows.append(
                RollRow(names[roller.who], roller.rage_dice, verdict, "good" if survives else "bad")
            )
    for who, changes in effects.items():
        rows.append(RollRow(_character_name(campaign, who or 0), effects=" · ".join(changes)))
    if not is_alone and (record.opposition or table_effects):
        rows.append(
            RollRow(dice_kind_name("pain"), record.opposition, effects=" · ".join(table_effects))
        )
    return rows


def _effects_by_owner(
    entry: Entry, record: RollRecord, labels: Mapping[str, str]
) -> dict[int | None, list[str]]:
    """Return what the roll did to each character's figures and the table's, such as "Pool +1"."""
    reset = {point.who for point in record.turning_points if point.kind in _RESETS}
    effects: dict[int | None, list[str]] = {}
    for (who, key), amount in entry.amounts.items():
        if key in labels and who not in reset:
            sign = "+" if amount > 0 else "−"
            effects.setdefault(who, []).append(f"{labels[key]} {sign}{abs(amount)}")
    return effects
