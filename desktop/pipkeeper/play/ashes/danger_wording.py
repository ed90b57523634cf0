"""Words a Crash, a Snap and Breaking wherever play mentions one."""

from collections.abc import Sequence

from pipkeeper.i18n import _, ngettext, pgettext
from pipkeeper.rules.ashes.consequences import Danger


def danger_name(danger: Danger) -> str:
    """Return a danger's name, which stands without an article."""
    return {
        "Crash": pgettext("name of a danger", "Crash"),
        "Snap": pgettext("name of a danger", "Snap"),
        "Break": pgettext("name of a danger", "Breaking"),
    }[danger]


def near_label(danger: Danger) -> str:
    """Return the party list's short warning that a danger is one step away."""
    return {
        # Translators: this and the next two are warnings under a name, where room is small.
        "Crash": _("Near Crash"),
        "Snap": _("Near Snap"),
        "Break": _("Near Breaking"),
    }[danger]


def describe_risk(danger: Danger, name: str) -> str:
    """Return the sentence that a character risks a danger."""
    return {
        "Crash": _("{name} risks a Crash.").format(name=name),
        "Snap": _("{name} risks a Snap.").format(name=name),
        "Break": _("{name} risks Breaking.").format(name=name),
    }[danger]


def chance_label(danger: Danger, name: str, percent: str) -> str:
    """Return a label for the chance that a danger strikes a character."""
    return {
        # Translators: this and the next two are entries in a list of chances.
        "Crash": _("{name} Crashes {percent}").format(name=name, percent=percent),
        "Snap": _("{name} Snaps {percent}").format(name=name, percent=percent),
        # Translators: use an active verb, which needs no gender.
        "Break": _("{name} is Broken {percent}").format(name=name, percent=percent),
    }[danger]


def settle_label(danger: Danger, name: str) -> str:
    """Return the label of the button that settles a roll with this one danger."""
    return {
        "Crash": _("Settle: {name} Crashes").format(name=name),
        "Snap": _("Settle: {name} Snaps").format(name=name),
        # Translators: use an active verb, which needs no gender.
        "Break": _("Settle: {name} is Broken").format(name=name),
    }[danger]


def averted_label(danger: Danger) -> str:
    """Return the effect of a coin that takes a danger away."""
    return {
        # Translators: this and the next two say what spending a coin does.
        "Crash": _("averts a Crash"),
        "Snap": _("averts a Snap"),
        "Break": _("averts Breaking"),
    }[danger]


def brought_label(danger: Danger) -> str:
    """Return the effect of a coin that brings a danger."""
    return {
        # Translators: this and the next two say what spending a coin does.
        "Crash": _("brings a Crash"),
        "Snap": _("brings a Snap"),
        "Break": _("brings Breaking"),
    }[danger]


def describe_struck(danger: Danger, names: Sequence[str]) -> str:
    """Return a sentence that names the one whom a danger has struck, or counts several."""
    name, count = names[0], len(names)
    if count == 1:
        return {
            # Translators: here and in the next two, use an active verb, which needs no gender.
            "Crash": _("{name} has Crashed.").format(name=name),
            "Snap": _("{name} has Snapped.").format(name=name),
            "Break": _("{name} is Broken.").format(name=name),
        }[danger]
    # Translators: here and in the next two, {count} is a number of characters.
    crashed = ngettext("{count} has Crashed.", "{count} have Crashed.", count).format(count=count)
    snapped = ngettext("{count} has Snapped.", "{count} have Snapped.", count).format(count=count)
    broken = ngettext("{count} is Broken.", "{count} are Broken.", count).format(count=count)
    return {"Crash": crashed, "Snap": snapped, "Break": broken}[danger]
