"""Plays at random with Take back, corrections and undo, and checks the story after every step."""

import random

import pytest
from msgspec.structs import replace

from pipkeeper.games import RULESETS
from pipkeeper.rules.action import LineKind
from pipkeeper.rules.ashes import roll_actions as ashes
from pipkeeper.rules.blooded import risks
from pipkeeper.rules.pool import roll_actions as pool
from pipkeeper.rules.pool import traits
from pipkeeper.rules.pool.sheet import Underline
from pipkeeper.rules.refusal import Refusal
from pipkeeper.store.journal_line import ROLL_PARTS
from pipkeeper.story.entries import group_entries
from support.random_play import random_action
from support.random_story import plan_take_back, random_correction

STEPS = 300


def rewrite_story(chance, campaign):
    """Return an edit that moves, adds or cuts traits. Each trait's words spell out its id."""
    character = chance.choice(campaign.characters[:2])
    ids = [trait.id for trait in character.sheet.underlined if chance.random() < 0.8][:6]
    text, underlines = "", []
    for trait_id in [*ids, *[character.sheet.next_trait_id()] * chance.randrange(2)]:
        text += "so " * chance.randrange(3)
        underlines.append(Underline(trait_id, len(text), len(text) + len(f"<{trait_id}>")))
        text += f"<{trait_id}> "
    return traits.write_story(
        campaign, character.id, text + "on " * chance.randrange(3), underlines
    )


def move_a_bonus(chance, campaign):
    character = chance.choice(campaign.characters[:2])
    trait_id = chance.choice([trait.id for trait in character.sheet.traits] or [0])
    return traits.set_bonus(campaign, character.id, trait_id, chance.randrange(2))


def correct_a_die(chance, campaign, rules):
    """Return the correction of a random roller's first die."""
    who, face = chance.choice(campaign.characters).id, chance.choice([1, 6])
    if rules.key == "ashes":
        return ashes.correct_face(campaign, who, "discipline", 0, face)
    return {"pool": pool, "blooded": risks}[rules.key].correct_face(campaign, who, 0, face)


class Table:
    """Makes random moves in a campaign, and remembers enough to check them without the journal."""

    def __init__(self, file, seed):
        self.file = file
        self.chance = random.Random(seed)
        self.lines = []
        self.moves = set()

    @property
    def entries(self):
        return group_entries(self.lines, self.file.campaign)

    def move(self):
        """Make one move that is not refused."""
        file, chance = self.file, self.chance
        while True:
            name = chance.choices(["play", "take back", "correct", "undo"], [16, 5, 2, 1])[0]
            try:
                if name == "undo":
                    line = file.undo()
                    self.lines[line.id - 1] = file.journal.line(line.id)
                else:
                    self.commit(self.play() if name == "play" else self.mend(name))
            except Refusal:
                continue
            self.moves.add(name)
            return

    def commit(self, action):
        if line_id := self.file.commit(action):
            self.lines[line_id - 1 :] = [self.file.journal.line(line_id)]

    def play(self):
        """Return a random action of the game, with plenty of those that Take back must mind."""
        campaign, rules, chance = self.file.campaign, self.file.rules, self.chance
        if rules.key == "pool" and chance.random() < 0.3:
            return chance.choice([rewrite_story, move_a_bonus])(chance, campaign)
        if chance.random() < 0.25:
            return correct_a_die(chance, campaign, rules)
        action = random_action(chance, campaign, rules, shared=0.12)
        # These edits would give a trait words that are not its id.
        if rules.key == "pool" and action.line.kind == LineKind.EDIT and action.line.who:
            raise Refusal("Another move is made instead.")
        if action.line.kind == LineKind.ROLL:
            return mark_roll(action, f"roll {len(self.lines) + 1}")
        return action

    def mend(self, name):
        if not self.lines:
            raise Refusal("Nothing has happened yet.")
        recent = self.entries[-self.chance.choice([1, 2, 3, 8, 30]) :]
        rolls = [entry for entry in recent if entry.kind == LineKind.ROLL]
        entry = self.chance.choice(rolls if rolls and self.chance.random() < 0.4 else recent)
        if name == "correct":
            return random_correction(self.chance, self.file, entry)
        return plan_take_back(self.file, entry).action(self.file.campaign, {})


def mark_roll(action, mark):
    """Return a roll with a mark as its stakes, so that the throw on the table says whose it is."""
    throw = action.campaign.table.roll
    if hasattr(throw, "rolls"):
        throw = replace(throw, rolls=tuple(replace(roll, stakes=mark) for roll in throw.rolls))
    else:
        throw = replace(throw, stakes=mark)
    return action._replace(campaign=action.campaign.with_table(roll=throw))


def roll_on_table(campaign):
    """Return the id of the line that made the roll on the table, by its mark, or None."""
    throw = campaign.table.roll
    mark = getattr(throw.rolls[0] if hasattr(throw, "rolls") else throw, "stakes", "")
    return int(mark.removeprefix("roll ")) if mark else None


def check_traits(sheet, sample_sheets):
    """Check that each trait lies on its own words: those of the sample, or else its id."""
    for trait in sheet.underlined:
        as_in_sample = {
            sample.wording(other)
            for sample in sample_sheets
            for other in sample.traits
            if other.id == trait.id
        }
        assert sheet.wording(trait) in {f"<{trait.id}>", *as_in_sample}


@pytest.mark.parametrize("seed", range(2))
@pytest.mark.parametrize("game", RULESETS)
def test_no_mistake_or_its_mending_scrambles_the_story(file, game, seed):
    table = Table(file, f"{game} {seed}")
    sample = {character.id: character.sheet for character in file.campaign.characters}
    for _ in range(STEPS):
        before, known_lines = file.campaign, len(table.lines)
        table.move()
        campaign, entries = file.campaign, table.entries
        line = table.lines[-1] if len(table.lines) > known_lines else None

        for character in campaign.characters if game == "pool" else ():
            check_traits(character.sheet, sample.values())

        if line and line.kind in ROLL_PARTS:
            is_part = line.kind != LineKind.COIN or file.rules.roll_is_open(before)
            (entry,) = [entry for entry in entries if entry.lines[-1].id == line.id]
            assert entry.id == (roll_on_table(before) if is_part else line.id)
            assert not entry.is_struck

        struck = {entry.id for entry in entries if entry.is_struck}
        assert roll_on_table(campaign) not in struck

        joined = [
            change.id
            for entry in entries
            if not entry.first.is_undone and entry.kind == LineKind.PARTY
            for change in entry.first.changes
            if change.before is None
        ]
        assert len(joined) == len(set(joined))
    assert table.moves == {"play", "take back", "correct", "undo"}
