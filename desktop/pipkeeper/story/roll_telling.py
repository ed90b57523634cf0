"""Puts a roll's record into words: a row for each roller, and one sentence for the story."""

from collections.abc import Iterator, Mapping
from typing import Literal, NamedTuple

from pipkeeper.i18n.lists import join_list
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

Tone = Literal["", "good", "bad"]

_TURNING_POINTS: dict[TurningPointKind, str] = {
    "monologue": "{name} takes a Monologue of Victory.",
    "death": "{name} accepts death, with a final Monologue.",
    "rage_and_survival": "{name} rages against death, and survives.",
    "rage_and_death": "{name} rages against death, and dies.",
    "crash": "{name} Crashes.",
    "snap": "{name} Snaps.",
    "broken": "{name} is Broken.",
}
# These reset several figures at once, and the turning point says more than the figures would.
_RESETS = ("crash", "snap", "broken")


class _Wording(NamedTuple):
    """Holds the words for one way in which a side can come out of a roll."""

    verdict: str
    tone: Tone
    # A clause for the story, about one roller and about several.
    one: str
    several: str


_RESULTS = {
    "success": _Wording("Success", "good", "{names} succeeds", "{names} succeed"),
    "failure": _Wording("Failure", "bad", "{names} fails", "{names} fail"),
    "standoff": _Wording("Standoff", "", "{names} is in a standoff", "{names} reach a standoff"),
    "success_at_a_price": _Wording(
        "Success, at a price", "good", "{names} succeeds, at a price", "{names} succeed, at a price"
    ),
    "failure_at_a_price": _Wording(
        "Failure, at a price", "bad", "{names} fails, at a price", "{names} fail, at a price"
    ),
    "standoff_at_a_price": _Wording(
        "Standoff, at a price",
        "",
        "{names} is in a standoff, at a price",
        "{names} reach a standoff, at a price",
    ),
    "privilege": _Wording("Privilege", "good", "{names} has the last word", ""),
    "chosen_success": _Wording("Privilege: it succeeds", "good", "{names} succeeds", ""),
    "chosen_failure": _Wording("Privilege: it fails", "good", "{names} chooses to fail", ""),
    "no_privilege": _Wording("No privilege", "bad", "{names} has no say in how it turns out", ""),
}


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
    result = _describe_result(record, names)
    return ToldRoll(
        entry.first.stakes,
        against,
        _rows(entry, record, names, campaign, labels_of(rules).roll_effects),
        f"Against {against}, {result}." if against else f"{result}.",
        list(story_parts(entry, campaign)),
    )


def roller_name(roller: Roller, campaign: AnyCampaign, titles: Mapping[int, str]) -> str:
    """Return a side's present name. An opponent's page names it only if it is among `titles`."""
    if roller.who < 0:
        return titles.get(roller.page) or roller.name or unnamed_opponent(roller.who)
    return _character_name(campaign, roller.who)


def describe_verdict(roller: Roller, record: RollRecord) -> str:
    """Return a side's verdict in a few words, such as "Success, at a price"."""
    verdict = _RESULTS[_result_key(roller, record)].verdict
    if roller.prevails and roller.verdict == "success":
        return "Prevails, at a price" if roller.dominant == "pain" else "Prevails"
    return verdict


def describe_turning_point(point: TurningPoint, campaign: AnyCampaign) -> str:
    """Return a turning point as a sentence, with the character's present name."""
    return _TURNING_POINTS[point.kind].format(name=_character_name(campaign, point.who))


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
    return character.display_name if character else "Someone"


def _result_key(roller: Roller, record: RollRecord) -> str:
    """Return the key in `_RESULTS` for how a side came out of the roll."""
    if roller.dominant == "pain" and roller.verdict in ("success", "failure", "standoff"):
        return f"{roller.verdict}_at_a_price"
    if roller.verdict == "privilege" and record.succeeds is not None:
        return "chosen_success" if record.succeeds else "chosen_failure"
    return roller.verdict


def _describe_result(record: RollRecord, names: Mapping[int, str]) -> str:
    """Return how the roll came out, as a sentence without its full stop."""
    if record.opposed:
        return _describe_contest(record, names)
    by_result: dict[str, list[str]] = {}
    for roller in sorted(record.rollers, key=lambda roller: roller.verdict != "success"):
        by_result.setdefault(_result_key(roller, record), []).append(names[roller.who])
    clauses = []
    for key, group in by_result.items():
        clause = _RESULTS[key].one if len(group) == 1 else _RESULTS[key].several
        clauses.append(clause.format(names=join_list(group)))
    return "; ".join(clauses)


def _describe_contest(record: RollRecord, names: Mapping[int, str]) -> str:
    """Return who prevailed in an opposed roll, as a sentence without its full stop."""
    winner = next((roller for roller in record.rollers if roller.prevails), None)
    if winner is None:
        return f"{join_list(names.values())} contend, and nobody prevails"
    name = names[winner.who]
    others = join_list(other for who, other in names.items() if who != winner.who)
    if record.succeeds is False:
        return f"{name} prevails over {others}, and decides that the attempt fails"
    if winner.dominant == "pain":
        return f"{name} prevails over {others}, at a price"
    return f"{name} prevails over {others}"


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
                _RESULTS[_result_key(roller, record)].tone,
                " · ".join([*effects.pop(roller.who, []), *(table_effects if is_alone else [])]),
            )
        )
    for roller in record.rollers:
        if roller.rage_dice:
            survives = TurningPoint("rage_and_death", roller.who) not in record.turning_points
            verdict = "Rages, and survives" if survives else "Rages, and dies"
            rows.append(
                RollRow(names[roller.who], roller.rage_dice, verdict, "good" if survives else "bad")
            )
    for who, changes in effects.items():
        rows.append(RollRow(_character_name(campaign, who or 0), effects=" · ".join(changes)))
    if not is_alone and (record.opposition or table_effects):
        rows.append(RollRow("Pain", record.opposition, effects=" · ".join(table_effects)))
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
