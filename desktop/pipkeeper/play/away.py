"""Offers to take a character out of the party while their player is away, and to put them back."""

from pipkeeper.i18n import _
from pipkeeper.play.drafts import SELECTED, Draft
from pipkeeper.play.offers import Offer
from pipkeeper.play.situation import AnySituation
from pipkeeper.rules import party
from pipkeeper.rules.refusal import why_not
from pipkeeper.rules.ruleset import AnyRuleset

# Whether those out of play are listed. None lists them while someone is away.
LISTS_OUT_OF_PLAY: Draft[bool | None] = Draft("lists_out_of_play", bool | None, None, is_work=False)


def offer_away_or_back(situation: AnySituation, rules: AnyRuleset, who: int) -> Offer:
    """Offer to let a character sit out or, if they are away, to let them rejoin the party."""
    campaign = situation.campaign
    is_leaving = not campaign.character(who).retired
    updates = [LISTS_OUT_OF_PLAY.cleared] if is_leaving else []
    playing, _out = party.split_by_in_play(campaign, rules)
    others = [character.id for character in playing if character.id != who]
    if is_leaving and who == situation.selected and others:
        updates.append(SELECTED.to(others[0]))
    return Offer(
        # Translators: small buttons beside a name in the party, for a player who is absent.
        _("Sit out") if is_leaving else _("Rejoin"),
        lambda saved: party.set_away(saved, rules, who, is_leaving),
        why_not=why_not(party.set_away, campaign, rules, who, is_leaving),
        effect=(
            _(
                "For a player who is away. Their character leaves the rolls, the printed party and "
                "the end of the session until they rejoin."
            )
            if is_leaving
            else _("Put them back in the party, with the sheet that they left with.")
        ),
        updates=tuple(updates),
    )
