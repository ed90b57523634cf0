"""Explains the rules of Houses of the Blooded in brief, for a player who has never read them."""

from pipkeeper.i18n import _, ngettext, pgettext
from pipkeeper.labels.game_labels import Brief
from pipkeeper.rules.blooded.state import TARGET, HouseRules
from pipkeeper.rules.prose import join_sentences


def brief(house_rules: HouseRules) -> Brief:
    """Return the rules in brief as headings and texts, worded to match the house rules."""
    return [
        (
            pgettext("heading of a rule", "Gather"),
            join_sentences(
                _(
                    "To take a risk, gather dice: the rating of one Virtue, the dice of each "
                    "of your aspects that applies, and any that the GM adds."
                ),
                ngettext(
                    "Take {count} die if the meaning of your name applies.",
                    "Take {count} dice if the meaning of your name applies.",
                    house_rules.name_dice,
                ).format(count=house_rules.name_dice),
                ngettext(
                    "Take {count} die for each aspect of someone else that you use (a tag).",
                    "Take {count} dice for each aspect of someone else that you use (a tag).",
                    house_rules.tag_dice,
                ).format(count=house_rules.tag_dice),
            ),
        ),
        (
            pgettext("heading of a rule", "Wager"),
            _(
                "Before you throw, you may set dice aside as wagers. Throw the rest, at "
                "least one, and add them up."
            ),
        ),
        (
            _("Privilege"),
            _(
                "With {target} or more you have privilege: you say whether you succeed or "
                "fail, and may add one fact about the result for each wager. With less, the "
                "wagers give nothing and the GM tells what happens."
            ).format(target=TARGET),
        ),
        (
            _("Contested risk"),
            _(
                "Each side wagers in secret, then all throw. The highest sum, if it is "
                "{target} or more, has privilege and keeps its wagers. Any other side with "
                "{target} or more keeps half, rounded up. In a tie nobody has privilege, and "
                "the GM says whether the action succeeds. Take turns to add facts, highest "
                "sum first."
            ).format(target=TARGET),
        ),
        (
            _("Style"),
            _(
                "You may hand Style to another character. To compel an aspect, which makes "
                "its owner act on it, pay them one Style. When the GM compels you, you gain "
                "one."
            ),
        ),
    ]
