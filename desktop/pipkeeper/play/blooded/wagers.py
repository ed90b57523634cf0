"""Offers the wager and the throw of a risk. In a contest, wagers stay secret (H3, H7)."""

from collections.abc import Mapping

from msgspec.structs import replace

from pipkeeper.i18n import _, ngettext, pgettext
from pipkeeper.i18n.lists import join_list
from pipkeeper.labels.chance_text import format_average, format_percent
from pipkeeper.play.blooded.dice_sources import DiceSourcesStage
from pipkeeper.play.blooded.drafts import FACTS
from pipkeeper.play.blooded.roll_display import (
    dice_for,
    face_corrections,
    risk_tray,
    thrown_display,
)
from pipkeeper.play.declaring_stage import MOST_FOR_ODDS
from pipkeeper.play.drafts import STAKES, DraftUpdates
from pipkeeper.play.offers import (
    OddsBar,
    OddsLadder,
    Prompt,
    PromptItem,
    RollDisplay,
    SideOdds,
    Throw,
    prompt_items,
)
from pipkeeper.play.stage import Correction
from pipkeeper.play.tray_contents import DiceGroup, TrayContents
from pipkeeper.rules.action import Action
from pipkeeper.rules.blooded import odds, risk_declaration, risks
from pipkeeper.rules.blooded.risk_declaration import Declaration
from pipkeeper.rules.blooded.state import TARGET, BloodedCampaign
from pipkeeper.rules.dice import Faces
from pipkeeper.rules.prose import format_dice_count
from pipkeeper.rules.refusal import why_not


class DeclaringRisk(DiceSourcesStage):
    """Adds the wager, the odds and the throw to the declaring of a risk."""

    def wager(self) -> OddsLadder:
        """Return the row of wagers to choose from, each with its odds."""
        declared = self.declared
        total = self.gathered(declared)
        with_odds = self._has_odds()
        bars = [
            self._odds_bar(total, wager) if with_odds else OddsBar()
            for wager in range(max(total, 1))
        ]
        name = pgettext("noun", "Wager")
        if not self.is_shared:
            # Translators: it explains the figures above and below each bar of a chart.
            legend = _("Above: privilege. Below: facts, on average")
            note = legend if with_odds else ""
            return OddsLadder(name, note, bars, declared.wager, self._set_wager, slots=8)
        note = (
            _("It is set. Another number replaces it.")
            if self._has_wagered(declared)
            else _("Press its number while the others look away.")
        )
        return OddsLadder(name, note, bars, 0, self._set_wager, slots=8, is_secret=True)

    @property
    def has_wagered(self) -> bool:
        """Return whether the side that is choosing has set its secret wager."""
        return self._has_wagered(self.declared)

    @property
    def is_refusal_obvious(self) -> bool:
        has_no_dice = not self.is_shared and not self.gathered(self.declared)
        return has_no_dice and not self.why_not_roll(self.declared.who)

    def solo_chance(self) -> str:
        thrown = self.gathered(self.declared) - self.declared.wager
        if not (self._has_odds() and thrown):
            return ""
        percent = format_percent(odds.privilege_chance(thrown))
        return _("{percent} privilege").format(percent=percent)

    def chance(self) -> str:
        if not self.is_shared:
            return self.solo_chance()
        return _("Each row has its chance if nobody wagers.") if self._has_odds() else ""

    def side_odds(self) -> list[SideOdds]:
        """Return each side's odds if nobody wagers; the real odds would reveal the wagers."""
        if not (self.is_shared and self._has_odds()):
            return []
        return self.describe_side_odds(
            odds.contested_risk_chances([self.gathered(side) for side in self.sides])
        )

    def throw(self) -> Throw:
        sides = (replace(self.sides[0], stakes=self.drafts[STAKES]), *self.sides[1:])

        def rule(campaign: BloodedCampaign, faces: Faces) -> Action[BloodedCampaign]:
            if len(sides) > 1:
                return risks.roll_shared(campaign, sides, True, faces)
            return risks.roll(campaign, sides[0], faces)

        updates = (*self.clear_roll_drafts(), FACTS.cleared)
        for side in sides:
            if refusal := why_not(risk_declaration.dice_thrown, self.campaign, side):
                whose = f"{self.name_of(side)}: " if self.is_shared else ""
                empty = risk_tray(side.who, [], 0, _("Your dice"))
                return Throw(pgettext("button", "Roll"), empty, rule, updates, whose + refusal)
        if waiting := self._still_to_wager():
            # Typing real dice would show how many each side throws.
            return Throw(_("Roll the contest"), TrayContents(), rule, updates, waiting)
        blanks = [[0] * risk_declaration.dice_thrown(self.campaign, side) for side in sides]
        if self.is_shared:
            pairs = zip(sides, blanks, strict=True)
            groups = (
                DiceGroup(self.name_of(side), dice_for(side.who, faces)) for side, faces in pairs
            )
            return Throw(
                _("Roll the contest"), TrayContents(tuple(groups), stacked=True), rule, updates
            )
        tray_contents = risk_tray(sides[0].who, blanks[0], sides[0].wager, _("Your dice"))
        return Throw(self.roll_label(len(blanks[0])), tray_contents, rule, updates)

    def display(self) -> RollDisplay:
        if self.is_shared:
            return self._contest_display()
        declared = self.declared
        throw = self.throw()
        last = self.campaign.table.roll
        if last and self.shows_last_result:
            return thrown_display(self.campaign, last)
        words = _("Gather dice from a Virtue and aspects.") if throw.why_not else ""
        if declared.wager:
            aim = ngettext(
                "A sum of {target} or more wins privilege, and {count} fact.",
                "A sum of {target} or more wins privilege, and {count} facts.",
                declared.wager,
            ).format(target=TARGET, count=declared.wager)
        else:
            aim = _("A sum of {target} or more wins privilege.").format(target=TARGET)
        return RollDisplay(
            throw.tray_contents._replace(words=words),
            _("{name} takes a risk").format(name=self.name_of(declared)),
            aim,
        )

    def corrections(self) -> Mapping[str, Correction]:
        return face_corrections(self.campaign.table.roll) if self.shows_last_result else {}

    def prompts(self) -> list[Prompt]:
        name = self.name_of(self.declared)
        sheet_options = self.sheet_options()
        prompts = self.opening_prompts()
        if sheet_options:
            tags = [
                PromptItem(
                    _("Tag: {aspect}").format(
                        aspect=risk_declaration.describe_aspect(self.campaign, tag)
                    ),
                    chosen=True,
                )
                for tag in self.declared.tagged
            ]
            prompts += [
                Prompt(
                    _("Which one Virtue does {name} use?").format(name=name),
                    prompt_items(sheet_options.virtues),
                ),
                Prompt(
                    _("What else applies?"),
                    prompt_items([*sheet_options.aspects, sheet_options.name]) + tags,
                ),
            ]
        if self.gathered(self.declared):
            if self.is_shared:
                title = _("How many dice will {name} set aside in secret?").format(name=name)
            else:
                title = _("How many dice will {name} set aside?").format(name=name)
            text = _("They are not thrown. With privilege, each one adds a fact to the story.")
            prompts.append(Prompt(title, text=text, ladder=self.wager()))
        if side_odds := self.side_odds():
            prompts.append(Prompt(_("The odds, if nobody wagers"), odds=side_odds))
        return prompts

    def _contest_display(self) -> RollDisplay:
        """Return the tray for a contest before the throw, without showing any wager."""
        groups = (
            DiceGroup(
                self.name_of(side),
                dice_for(side.who, [0] * self.gathered(side)),
                note=_("has wagered")
                if self._has_wagered(side)
                else format_dice_count(self.gathered(side)),
            )
            for side in self.sides
        )
        reason = _(
            "The highest sum of {target} or more wins privilege. "
            "Each side presses its wager while the others look away."
        ).format(target=TARGET)
        for side in self.sides:
            if side.who == self.roll_draft.chooses_again and not self._has_wagered(side):
                reason = _(
                    "Wagers are secret in a contest, so {name} must wager again while the others "
                    "look away."
                ).format(name=self.name_of(side))
        return RollDisplay(TrayContents(tuple(groups), stacked=True), _("A contested risk"), reason)

    def _odds_bar(self, gathered: int, wager: int) -> OddsBar:
        """Return the bar that shows the chance of privilege with this wager."""
        if not gathered:
            # An empty bar keeps the chart's room, so that the wagers hold still as dice are added.
            return OddsBar(0.0)
        if self.is_shared:
            rivals = [self.gathered(side) for side in self.sides if side is not self.declared]
            chance = odds.contested_risk_chances([gathered - wager, *rivals])[0].prevails
            return OddsBar(float(chance), format_percent(chance))
        chance = odds.privilege_chance(gathered - wager)
        facts = format_average(odds.expected_facts(gathered, wager))
        # Translators: {facts} always has one decimal place.
        spoken = _("{percent} privilege, {facts} facts on average").format(
            percent=format_percent(chance), facts=facts
        )
        return OddsBar(float(chance), format_percent(chance), facts, spoken)

    def _has_odds(self) -> bool:
        """Return whether the odds are wanted and can be worked out quickly."""
        too_many = self.is_shared and max(map(self.gathered, self.sides)) > MOST_FOR_ODDS // 2
        return self.situation.show_odds and not too_many

    def _has_wagered(self, side: Declaration) -> bool:
        """Return whether a side has set its wager, or has no die to spare for one."""
        return side.who in self.roll_draft.ready or self.gathered(side) == 1

    def _still_to_wager(self) -> str:
        """Return a sentence naming the sides of a contest that have not wagered, or ""."""
        waiting = [self.name_of(side) for side in self.sides if not self._has_wagered(side)]
        if not (waiting and self.is_shared):
            return ""
        return _("Still to wager in secret: {names}.").format(names=join_list(waiting))

    def _set_wager(self, wager: int) -> DraftUpdates:
        """Return the updates that set the current side's wager and mark it as ready."""
        changed = replace(self.declared, wager=wager)
        sides = [changed if side.who == changed.who else side for side in self.sides]
        return self.set_sides(sides, ready=tuple({*self.roll_draft.ready, changed.who}))
