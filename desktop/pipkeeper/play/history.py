"""One character's history: their sheet as each session ended, and what had changed."""

from collections.abc import Iterator
from contextlib import suppress
from itertools import pairwise
from typing import NamedTuple

from pipkeeper.rules import party
from pipkeeper.rules.campaign import AnyCampaign, AnyCharacter
from pipkeeper.rules.corrections import moved
from pipkeeper.rules.likeness import Bar, Likeness, Writing, writing
from pipkeeper.rules.refusal import Refusal
from pipkeeper.rules.ruleset import AnyRuleset
from pipkeeper.store.past import Moment, Past

# The chart holds this many sessions, so a step never has to read the whole journal.
CHARTED = 12


class Stretch(NamedTuple):
    text: str
    underlined: bool = False
    new: bool = False
    # What stands after an underline, such as a bonus.
    after: str = ""


class Step(NamedTuple):
    """With no character, `remark` says why there is none."""

    character: AnyCharacter | None = None
    likeness: Likeness | None = None
    changes: tuple[str, ...] = ()
    remark: str = ""


class History:
    def __init__(self, past: Past, rules: AnyRuleset, who: int) -> None:
        self.past = past
        self._rules = rules
        self._who = who
        self._chart_ends = len(past.moments)

    def step(self, moment: Moment) -> Step:
        try:
            campaign = self.past.campaign_at(moment)
        except Refusal as refusal:
            return Step(remark=str(refusal))
        if (character := campaign.find(self._who)) is None:
            name = self.past.campaign_at(self.past.now).character(self._who).called
            return Step(remark=f"{name} had not yet joined the party.")
        try:
            before, remark = self.past.campaign_before(moment), ""
        except Refusal as refusal:
            before, remark = campaign, f"What changed is not known. {refusal}"
        earlier = before.find(self._who)
        base = earlier or character
        own = self._rules.likeness(character.sheet, base.sheet)
        own.writings.append(writing("Notes", character.notes, base.notes))
        changes = (
            (*self._changes(before, campaign), *(w.news for w in own.writings if w.news))
            if earlier
            else (party.joining(character.name),)
        )
        return Step(character, own, changes, remark or ("" if changes else "Nothing changed."))

    def chart(self, moment: Moment) -> list[tuple[Moment, list[Bar]]]:
        """The sessions around it. They stay the same until a step leaves them."""
        moments = self.past.moments
        place = moments.index(moment)
        if place >= self._chart_ends:
            self._chart_ends = min(place + CHARTED, len(moments))
        elif place < self._chart_ends - CHARTED:
            self._chart_ends = max(place + 1, CHARTED)
        charted = moments[max(self._chart_ends - CHARTED, 0) : self._chart_ends]
        # Newest first, because each is read back from the one after it.
        return [(own, self._bars(own)) for own in reversed(charted)][::-1]

    def _bars(self, moment: Moment) -> list[Bar]:
        with suppress(Refusal):
            if character := self.past.campaign_at(moment).find(self._who):
                return self._rules.charted(character.sheet)
        return []

    def _changes(self, before: AnyCampaign, after: AnyCampaign) -> Iterator[str]:
        rules, was, now = self._rules, before.character(self._who), after.character(self._who)
        if was.called != now.called:
            yield f"Name: {was.called} → {now.called}"
        if was.player != now.player:
            yield f"Now played by {now.player.strip() or 'nobody'}"
        if was.portrait != now.portrait:
            yield "A new portrait" if now.portrait else "The portrait is removed"
        if was.retired != now.retired:
            yield "Retires" if now.retired else "Returns to play"
        earlier = {setting.key: setting for setting in rules.figures(before, self._who)}
        for setting in rules.figures(after, self._who):
            first = earlier.get(setting.key, setting)
            if first.value != setting.value and (setting.item or not setting.rare):
                yield moved(first, setting.value)
        yield from (f"Gains {gain}" for gain in rules.gains(was.sheet, now.sheet))
        yield from (f"Loses {loss}" for loss in rules.gains(now.sheet, was.sheet))


def stretches(own: Writing) -> list[Stretch]:
    """Its text, cut wherever an underline or a run of new words starts or ends."""
    afters = {end: after for _, end, after in own.underlines}
    lines, news = dict(line[:2] for line in own.underlines), dict(own.new)
    cuts = sorted({0, len(own.text), *lines, *lines.values(), *news, *news.values()})
    found, line_end, new_end = [], 0, 0
    for start, end in pairwise(cuts):
        line_end, new_end = lines.get(start, line_end), news.get(start, new_end)
        text = own.text[start:end]
        found.append(Stretch(text, start < line_end, start < new_end, afters.get(end, "")))
    return found
