"""Says how a roll came out: each side's verdict, and whole sentences for the story."""

from collections.abc import Mapping
from typing import Literal

from pipkeeper.i18n import _, ngettext, pgettext
from pipkeeper.i18n.lists import join_list
from pipkeeper.rules.prose import join_sentences
from pipkeeper.rules.roll_record import Roller, RollRecord

Tone = Literal["", "good", "bad"]

_TONES: dict[str, Tone] = {
    "success": "good",
    "failure": "bad",
    "standoff": "",
    "privilege": "good",
    "no_privilege": "bad",
}


def tone_of(roller: Roller) -> Tone:
    """Return whether a side's verdict is good, bad or neither."""
    return _TONES[roller.verdict]


def describe_verdict(roller: Roller, record: RollRecord) -> str:
    """Return a side's verdict in a few words, such as "Success, at a price"."""
    if roller.prevails and roller.verdict == "success":
        if roller.dominant == "pain":
            return pgettext("verdict", "Prevails, at a price")
        return pgettext("verdict", "Prevails")
    return {
        "success": pgettext("verdict", "Success"),
        "failure": pgettext("verdict", "Failure"),
        "standoff": pgettext("verdict", "Standoff"),
        "success_at_a_price": pgettext("verdict", "Success, at a price"),
        "failure_at_a_price": pgettext("verdict", "Failure, at a price"),
        "standoff_at_a_price": pgettext("verdict", "Standoff, at a price"),
        "privilege": pgettext("verdict", "Privilege"),
        "chosen_success": pgettext("verdict", "Privilege: it succeeds"),
        "chosen_failure": pgettext("verdict", "Privilege: it fails"),
        "no_privilege": pgettext("verdict", "No privilege"),
    }[_result_key(roller, record)]


def describe_result(record: RollRecord, names: Mapping[int, str], against: str) -> str:
    """Return a sentence for each way that the roll came out. The first says what it was against."""
    if record.opposed:
        return _describe_contest(record, names, against)
    by_result: dict[str, list[str]] = {}
    for roller in sorted(record.rollers, key=lambda roller: roller.verdict != "success"):
        key = _result_key(roller, record)
        by_result.setdefault("success" if key == "chosen_success" else key, []).append(
            names[roller.who]
        )
    sentences: list[str] = []
    for key, group in by_result.items():
        messages = _results_against if against and not sentences else _results
        sentences.append(
            messages(len(group))[key].format(names=join_list(group), opponents=against)
        )
    return join_sentences(*sentences)


def _result_key(roller: Roller, record: RollRecord) -> str:
    """Return the key for how a side came out of the roll."""
    if roller.dominant == "pain" and roller.verdict in ("success", "failure", "standoff"):
        return f"{roller.verdict}_at_a_price"
    if roller.verdict == "privilege" and record.succeeds is not None:
        return "chosen_success" if record.succeeds else "chosen_failure"
    return roller.verdict


def _results(count: int) -> dict[str, str]:
    """Return the message for each result, about this many rollers."""
    return {
        "success": ngettext("{names} succeeds.", "{names} succeed.", count),
        "failure": ngettext("{names} fails.", "{names} fail.", count),
        "standoff": ngettext("{names} is in a standoff.", "{names} reach a standoff.", count),
        "success_at_a_price": ngettext(
            "{names} succeeds, at a price.", "{names} succeed, at a price.", count
        ),
        "failure_at_a_price": ngettext(
            "{names} fails, at a price.", "{names} fail, at a price.", count
        ),
        "standoff_at_a_price": ngettext(
            "{names} is in a standoff, at a price.", "{names} reach a standoff, at a price.", count
        ),
        "privilege": ngettext("{names} has the last word.", "{names} have the last word.", count),
        "chosen_failure": ngettext("{names} chooses to fail.", "{names} choose to fail.", count),
        "no_privilege": ngettext(
            "{names} has no say in how it turns out.",
            "{names} have no say in how it turns out.",
            count,
        ),
    }


def _results_against(count: int) -> dict[str, str]:
    """Return the message for each result against pages of the notebook."""
    return {
        # Translators: {opponents} are the titles of the pages that the roll was against.
        "success": ngettext(
            "Against {opponents}, {names} succeeds.", "Against {opponents}, {names} succeed.", count
        ),
        "failure": ngettext(
            "Against {opponents}, {names} fails.", "Against {opponents}, {names} fail.", count
        ),
        "standoff": ngettext(
            "Against {opponents}, {names} is in a standoff.",
            "Against {opponents}, {names} reach a standoff.",
            count,
        ),
        "success_at_a_price": ngettext(
            "Against {opponents}, {names} succeeds, at a price.",
            "Against {opponents}, {names} succeed, at a price.",
            count,
        ),
        "failure_at_a_price": ngettext(
            "Against {opponents}, {names} fails, at a price.",
            "Against {opponents}, {names} fail, at a price.",
            count,
        ),
        "standoff_at_a_price": ngettext(
            "Against {opponents}, {names} is in a standoff, at a price.",
            "Against {opponents}, {names} reach a standoff, at a price.",
            count,
        ),
        "privilege": ngettext(
            "Against {opponents}, {names} has the last word.",
            "Against {opponents}, {names} have the last word.",
            count,
        ),
        "chosen_failure": ngettext(
            "Against {opponents}, {names} chooses to fail.",
            "Against {opponents}, {names} choose to fail.",
            count,
        ),
        "no_privilege": ngettext(
            "Against {opponents}, {names} has no say in how it turns out.",
            "Against {opponents}, {names} have no say in how it turns out.",
            count,
        ),
    }


def _describe_contest(record: RollRecord, names: Mapping[int, str], against: str) -> str:
    """Return the sentence that says who prevailed in an opposed roll."""
    winner = next((roller for roller in record.rollers if roller.prevails), None)
    if winner is None:
        message = (
            _("Against {opponents}, {names} contend, and nobody prevails.")
            if against
            else _("{names} contend, and nobody prevails.")
        )
        return message.format(names=join_list(names.values()), opponents=against)
    if record.succeeds is False:
        message = (
            _(
                "Against {opponents}, {name} prevails over {others}, and decides that the "
                "attempt fails."
            )
            if against
            else _("{name} prevails over {others}, and decides that the attempt fails.")
        )
    elif winner.dominant == "pain":
        message = (
            _("Against {opponents}, {name} prevails over {others}, at a price.")
            if against
            else _("{name} prevails over {others}, at a price.")
        )
    else:
        message = (
            _("Against {opponents}, {name} prevails over {others}.")
            if against
            else _("{name} prevails over {others}.")
        )
    others = join_list(other for who, other in names.items() if who != winner.who)
    return message.format(name=names[winner.who], others=others, opponents=against)
