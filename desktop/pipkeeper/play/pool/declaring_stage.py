"""Offers the choices before a roll in The Pool: the GM's dice, traits and a wager."""

from collections.abc import Mapping, Sequence
from functools import partial

from msgspec.structs import replace

from pipkeeper.i18n import _, ngettext, pgettext
from pipkeeper.labels.chance_text import format_percent
from pipkeeper.play.declaring_stage import MOST_FOR_ODDS, DeclaringStage
from pipkeeper.play.drafts import AGAINST, STAKES, DraftUpdates
from pipkeeper.play.offers import (
    MOST_LISTED,
    OddsBar,
    OddsLadder,
    Offer,
    Option,
    Prompt,
    RollDisplay,
    SideOdds,
    Throw,
    prompt_items,
)
from pipkeeper.play.pool.drafts import DECLARED, GM_DICE, RAGE, SESSION_END_STEP, SHARED_ROLL
from pipkeeper.play.pool.roll_display import (
    face_corrections,
    rage_corrections,
    roll_tray,
    shared_roll_tray,
    thrown_display,
)
from pipkeeper.play.roll_wording import describe_win
from pipkeeper.play.stage import Correction
from pipkeeper.play.tray_contents import TrayContents
from pipkeeper.rules.action import Action
from pipkeeper.rules.dice import Faces
from pipkeeper.rules.notebook_page import Page
from pipkeeper.rules.pool import odds, roll_actions
from pipkeeper.rules.pool.roll_actions import Declaration
from pipkeeper.rules.pool.ruleset import allow_extra_words
from pipkeeper.rules.pool.sheet import Sheet
from pipkeeper.rules.pool.state import PoolCampaign, Refresh, Roll, SharedRoll, require_in_play
from pipkeeper.rules.pool.story_length import words_over
from pipkeeper.rules.prose import join_sentences, shortened
from pipkeeper.rules.refusal import why_not


class DeclaringRoll(DeclaringStage[PoolCampaign, Declaration]):
    """Offers the choices before a roll in The Pool, and shows its odds."""

    solo_draft, shared_draft = DECLARED, SHARED_ROLL
    threat_drafts = (GM_DICE,)

    def blank_declaration(self, who: int) -> Declaration:
        return Declaration(who, self.drafts[GM_DICE], lethal=bool(self.page and self.page.lethal))

    def allowed_declaration(
        self, draft: Declaration, earlier: Sequence[Declaration]
    ) -> Declaration:
        sheet = self._sheet(draft)
        known = {trait.id for trait in sheet.traits}
        traits = tuple(trait_id for trait_id in draft.traits if trait_id in known)
        if self.campaign.house_rules.one_trait:
            traits = traits[-1:]
        wager = max(min(draft.wager, roll_actions.largest_wager(sheet)), 0)
        gm_dice = max(draft.gm_dice, roll_actions.allowed_gm_dice(self.campaign.house_rules).start)
        return replace(draft, gm_dice=gm_dice, traits=traits, wager=wager)

    def why_not_roll(self, who: int) -> str:
        return why_not(roll_actions.dice_counts, self.campaign, Declaration(who))

    def bring_in(self, page: Page) -> DraftUpdates:
        # A page's 0 means that it names no number, even where the GM may give no dice.
        given = page.dice if page.dice in roll_actions.GM_DICE else self.declared.gm_dice
        sides = [replace(side, gm_dice=given, lethal=page.lethal) for side in self.sides]
        return *self.set_sides(sides), AGAINST.to(page.id), GM_DICE.to(given)

    @property
    def why_out_of_play(self) -> str:
        """Return why the current character is out of play, or "" if they can roll."""
        return why_not(require_in_play, self.campaign, self.declared.who)

    def gm_dice(self) -> OddsLadder:
        """Return the row of numbers of dice that the GM can give."""
        declared = self.declared
        allowed = roll_actions.allowed_gm_dice(self.campaign.house_rules)
        return OddsLadder(
            _("GM dice"),
            join_sentences(
                _("The GM gives 1 die if it is hard, 2 as a rule, and 3 if it is easy."),
                _("By house rule, the GM may also give none.") if 0 in allowed else "",
            ),
            [OddsBar()] * len(allowed),
            declared.gm_dice,
            lambda count: (*self.set_side(replace(declared, gm_dice=count)), GM_DICE.to(count)),
            allowed.start,
            why_not=self.why_out_of_play,
        )

    def lethal(self) -> Option:
        """Return the option that makes the roll lethal or not."""
        is_lethal = self.declared.lethal
        toggled = self.set_side(replace(self.declared, lethal=not is_lethal))
        hint = _("Failing this roll means facing death.")
        return Option(
            pgettext("kind of roll", "Lethal"), toggled, is_lethal, self.why_out_of_play, hint
        )

    def traits(self) -> list[Option]:
        """Return an option for each trait, which brings it into the roll or takes it out."""
        declared = self.declared
        sheet = self._sheet(declared)
        refusal = self.why_out_of_play
        options = []
        for trait in sheet.traits[:MOST_LISTED]:
            is_chosen = trait.id in declared.traits
            wording = sheet.wording(trait)
            others = tuple(other for other in declared.traits if other != trait.id)
            toggled = self.set_side(
                replace(declared, traits=others if is_chosen else (*others, trait.id))
            )
            hint = ngettext(
                "If “{trait}” helps here, it adds {count} die.",
                "If “{trait}” helps here, it adds {count} dice.",
                trait.bonus,
            ).format(trait=wording, count=trait.bonus)
            label = f"{shortened(wording, 34)} +{trait.bonus}"
            options.append(Option(label, toggled, is_chosen, refusal, hint))
        return options

    def wager(self) -> OddsLadder:
        """Return the row of wagers to choose from, each with its odds."""
        declared = self.declared
        sheet = self._sheet(declared)
        wagers = range(roll_actions.largest_wager(sheet) + 1)
        with_odds = self.situation.show_odds and not self.why_out_of_play and self._has_odds()
        bars = [self._odds_bar(wager) if with_odds else OddsBar() for wager in wagers]
        note = ngettext(
            "{count} die of {pool} at stake", "{count} dice of {pool} at stake", declared.wager
        ).format(count=declared.wager, pool=sheet.pool)
        return OddsLadder(
            pgettext("noun", "Wager"),
            note if declared.wager else "",
            bars,
            declared.wager,
            lambda wager: self.set_side(replace(declared, wager=wager)),
            slots=roll_actions.MOST_WAGERED + 1,
            why_not=self.why_out_of_play,
        )

    def extra_words(self) -> Offer | None:
        """Return the offer to allow a story's extra words, if it is over its limit."""
        who = self.declared.who
        over = (
            0
            if self.why_out_of_play
            else words_over(self.campaign.character(who), self.campaign.house_rules)
        )
        label = ngettext(
            "GM correction: allow {count} more word",
            "GM correction: allow {count} more words",
            over,
        ).format(count=over)
        return Offer(label, partial(allow_extra_words, who=who)) if over else None

    def gifts(self) -> Option | None:
        """Return the option that goes back to giving dice, while gifts are still allowed."""
        offered = Option(_("Give dice to a friend…"), (SESSION_END_STEP.to("gifts"),))
        return offered if self.campaign.table.gifts_open else None

    def solo_chance(self) -> str:
        if not self.situation.show_odds or self.why_out_of_play:
            return ""
        return describe_win(odds.success_chance(self._dice_count(self.declared)))

    def chance(self) -> str:
        if group := self._group_odds():
            return _("{percent} that the group wins its goal").format(percent=group.percent)
        return super().chance()

    def side_odds(self) -> list[SideOdds]:
        if not (self.is_shared and self.situation.show_odds and self._has_odds()):
            return []
        counts = [self._dice_count(side) for side in self.sides]
        return self.describe_side_odds(odds.shared_roll_chances(counts, self.opposed))

    def throw(self) -> Throw:
        opposed = self.opposed
        first = replace(self.sides[0], stakes=self.drafts[STAKES], against=self.drafts[AGAINST])
        sides = (first, *self.sides[1:])

        def rule(campaign: PoolCampaign, faces: Faces) -> Action[PoolCampaign]:
            if len(sides) > 1:
                return roll_actions.roll_shared(campaign, sides, opposed, faces)
            return roll_actions.roll(campaign, first, faces)

        refusals = (why_not(roll_actions.dice_counts, self.campaign, side) for side in sides)
        refusal = next(filter(None, refusals), "")
        tray_contents = TrayContents() if refusal else self._blank_tray()
        updates = (*self.clear_roll_drafts(), RAGE.cleared, SESSION_END_STEP.cleared)
        return Throw(
            self.roll_label(len(tray_contents.dice)), tray_contents, rule, updates, refusal
        )

    def display(self) -> RollDisplay:
        throw = self.throw()
        last = self.campaign.table.roll
        if last and not isinstance(last, Refresh) and self.shows_last_result:
            return thrown_display(self.campaign, last)
        if throw.why_not:
            return RollDisplay(TrayContents(), self.name_of(self.declared))
        aim = _("Any 1 is a success.")
        if self.is_shared:
            aim = _("The most 1s prevail.") if self.opposed else _("Any 1 wins the group its goal.")
        danger = _("Failure means facing death.") if any(side.lethal for side in self.sides) else ""
        return RollDisplay(
            throw.tray_contents, self.about_to_roll_headline(), join_sentences(aim, danger)
        )

    def corrections(self) -> Mapping[str, Correction]:
        if not self.shows_last_result:
            return {}
        return face_corrections(self.campaign) | rage_corrections(self.campaign)

    def prompts(self) -> list[Prompt]:
        name = self.name_of(self.declared)
        which = (
            _("Which trait helps {name}?").format(name=name)
            if self.campaign.house_rules.one_trait
            else _("Which traits help {name}?").format(name=name)
        )
        prompts = self.opening_prompts()
        if traits := prompt_items(self.traits()):
            prompts.append(Prompt(which, traits))
        text = _("They are thrown too, and are lost only if the roll fails.")
        how_many = _("How many dice will {name} wager?").format(name=name)
        prompts.append(Prompt(how_many, text=text, ladder=self.wager()))
        if side_odds := self.side_odds():
            group = self._group_odds()
            prompts.append(Prompt(_("The odds"), odds=[group, *side_odds] if group else side_odds))
        return prompts

    def _group_odds(self) -> SideOdds | None:
        """Return the chance that any of those who roll together succeeds, if it is shown."""
        if self.opposed or not (self.is_shared and self.situation.show_odds and self._has_odds()):
            return None
        anyone = odds.success_chance(sum(map(self._dice_count, self.sides)))
        percent = format_percent(anyone)
        # Translators: it follows the heading "The group".
        description = _("wins its goal {percent}").format(percent=percent)
        return SideOdds(_("The group"), (float(anyone), 0), description, percent)

    def _blank_tray(self) -> TrayContents:
        """Return the tray with the roll's dice, not yet thrown."""
        blanks = []
        for side in self.sides:
            gm, traits, wager = roll_actions.dice_counts(self.campaign, side)
            blanks.append(Roll(side.who, (0,) * gm, (0,) * traits, (0,) * wager))
        if self.is_shared:
            return shared_roll_tray(self.campaign, SharedRoll(tuple(blanks)))
        (roll,) = blanks
        return roll_tray(roll.gm_faces, roll.trait_faces, roll.wager_faces, roll.who)

    def _odds_bar(self, wager: int) -> OddsBar:
        """Return the bar that shows the chance of winning with this wager."""
        count = self._dice_count(replace(self.declared, wager=wager))
        rivals = [self._dice_count(side) for side in self.sides if side is not self.declared]
        chance = (
            odds.shared_roll_chances([count, *rivals], True)[0].prevails
            if self.opposed
            else odds.success_chance(count)
        )
        percent = format_percent(chance)
        if self.opposed:
            spoken = ngettext(
                "{percent} to prevail, with {count} die at stake",
                "{percent} to prevail, with {count} dice at stake",
                wager,
            ).format(percent=percent, count=wager)
        else:
            spoken = ngettext(
                "{percent} success, with {count} die at stake",
                "{percent} success, with {count} dice at stake",
                wager,
            ).format(percent=percent, count=wager)
        return OddsBar(float(chance), percent, spoken=spoken)

    def _has_odds(self) -> bool:
        """Return whether there are few enough dice to work out the odds quickly."""
        return not self.is_shared or max(map(self._dice_count, self.sides)) <= MOST_FOR_ODDS

    def _dice_count(self, side: Declaration) -> int:
        """Return how many dice a side would throw."""
        sheet = self._sheet(side)
        return (
            side.gm_dice + sum(sheet.trait(trait_id).bonus for trait_id in side.traits) + side.wager
        )

    def _sheet(self, side: Declaration) -> Sheet:
        return self.campaign.character(side.who).sheet
