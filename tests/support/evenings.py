"""Plays believable evenings of each game's sample, with the table's own words."""

from msgspec.structs import replace

from pipkeeper.exchange.samples import sample_snapshot
from pipkeeper.games import RULESETS
from pipkeeper.rules import gm, narration, notebook, party
from pipkeeper.rules.ashes import downtime, roll_declaration, settlement
from pipkeeper.rules.ashes import roll_actions as ashes_rolls
from pipkeeper.rules.ashes.state import RESPONSES
from pipkeeper.rules.blooded import risk_declaration, risks
from pipkeeper.rules.dice import Faces
from pipkeeper.rules.pool import roll_actions as pool_rolls
from pipkeeper.rules.pool import sessions
from pipkeeper.store.snapshot import portrait_key
from pipkeeper.story.reader import StoryReader

# The game and the character whose portrait each picture is.
_PICTURES = {
    "lighthouse": ("pool", 1),
    "boat": ("pool", 2),
    "bell": ("pool", 3),
    "crow": ("ashes", 1),
    "sprout": ("ashes", 3),
    "mast": ("ashes", 4),
    "fox": ("blooded", 1),
}


def faces(digits):
    """Return the faces that are written as digits, such as "146"."""
    return Faces(tuple(map(int, digits.replace(" ", ""))))


class Table:
    """Plays on an open campaign file."""

    def __init__(self, file):
        self.file = file

    def do(self, rule, *arguments):
        """Apply a rule to the campaign, and return its line's id."""
        return self.file.commit(rule(self.file.campaign, *arguments))

    def picture(self, page, name):
        """Give a page one of the samples' pictures."""
        game, who = _PICTURES[name]
        sample = sample_snapshot(RULESETS[game])
        image = sample.portraits[sample.campaign.character(who).portrait]
        action = notebook.set_picture(self.file.campaign, page, portrait_key(image))
        self.file.commit(action, portraits={portrait_key(image): image})

    def scene(self, page, reveal=True):
        """Play a page as a scene."""
        self.do(narration.start_scene_from_page, page)
        if reveal:
            self.do(notebook.reveal, page)

    def happened(self, line, outcome):
        """Say what came of a roll."""
        if outcome:
            entry = StoryReader(self.file).entry(line)
            first, *rest = entry.wordings()
            self.do(entry.reworded, [replace(first, outcome=outcome), *rest])

    def summary(self, title, text):
        """Write this session's title and summary."""
        for part, words in (("title", title), ("text", text)):
            self.do(narration.edit_summary, self.file.campaign.session, part, words)

    def end_session(self):
        """End the session of whichever game is played."""
        key = self.file.rules.key
        if key == "pool":
            count = len(sessions.refresh_rollers(self.file.campaign))
            self.do(sessions.end_session, faces("3" * count))
        else:
            self.do(downtime.end_session if key == "ashes" else risks.end_session)

    def pool_roll(self, rollers, dice, stakes="", outcome="", against=0, monologue=""):
        """Roll two dice for each roller in The Pool, and take the rewards."""
        sides = [pool_rolls.Declaration(who, 2, stakes=stakes, against=against) for who in rollers]
        if len(sides) == 1:
            line = self.do(pool_rolls.roll, sides[0], faces(dice))
        else:
            line = self.do(pool_rolls.roll_shared, sides, False, faces(dice))
        if monologue:
            self.do(pool_rolls.take_monologue, monologue)
        while self.file.rules.roll_is_open(self.file.campaign):
            self.do(pool_rolls.take_die)
        self.happened(line, outcome)
        return line

    def ashes_roll(self, rollers, dice, pain, stakes="", outcome="", against=0):
        """Roll the same faces for each roller in Ashes of Gods, and settle the roll."""
        sides = [
            roll_declaration.Declaration(who, len(pain), stakes=stakes, against=against)
            for who in rollers
        ]
        plans = roll_declaration.plan_shared_roll(self.file.campaign, sides, False).sides
        thrown = "".join(dice.ljust(len(plan.dice) - len(pain), "4") for plan in plans)
        line = self.do(ashes_rolls.roll_in_order, sides, False, faces(thrown + pain))
        self.do(
            settlement.settle,
            settlement.SettleChoices(responses=dict.fromkeys(rollers, RESPONSES[0])),
        )
        self.happened(line, outcome)
        return line

    def risk(self, who, face, stakes="", outcome="", facts=(), against=0):
        """Take a risk in Houses of the Blooded with every die on one face, and decide it."""
        campaign = self.file.campaign
        sides = [risk_declaration.Declaration(who, extra_dice=5, wager=len(facts), stakes=stakes)]
        if against:
            sides.append(risk_declaration.Declaration(-1, extra_dice=2, page=against))
        thrown = faces(face * sum(risk_declaration.dice_thrown(campaign, side) for side in sides))
        if against:
            line = self.do(risks.roll_shared, sides, True, thrown)
        else:
            line = self.do(risks.roll, sides[0], thrown)
        if self.file.rules.roll_is_open(self.file.campaign):
            self.do(risks.decide, True, {who: facts} if facts else {})
        self.happened(line, outcome)
        return line


def play_evening(file, number, table_class=Table):
    """Play the sample's first or second evening, and end the session."""
    table = table_class(file)
    if number == 1:
        for character, player in zip(file.campaign.characters, "ABCD", strict=False):
            table.do(party.set_detail, character.id, "player", f"Player {player}")
    _EVENINGS[file.rules.key][number - 1](table)
    table.end_session()


def _pool_first(table):
    table.picture(1, "lighthouse")
    table.picture(4, "bell")
    table.scene(1)
    table.pool_roll(
        [1, 2],
        "14 35",
        "Cross before the tide turns",
        "Tobbin loses a boot, and the map that was in it.",
        2,
    )
    table.do(notebook.reveal, 4)
    table.pool_roll(
        [4],
        "12",
        "Talk Crake out of his key",
        against=4,
        monologue="I tell him what he owes, to the penny. He goes grey, and hands it over.",
    )
    table.scene(3, reveal=False)
    for who, dice in ((1, "13"), (2, "45"), (1, "11"), (3, "16"), (3, "22")):
        table.pool_roll([who], dice)
    table.do(gm.add_note, "They sleep on the fortieth step, with fish at the windows.")
    table.summary("The green light", "The light is burning again, and four fools went out to it.")


def _pool_second(table):
    table.picture(7, "mast")
    table.do(party.create, table.file.rules, "The ferryman")
    table.scene(6)
    table.do(notebook.reveal, 7)
    table.pool_roll([3], "56", "Put out the lamp", "It burns on, and now it knows her name.", 7)
    table.pool_roll(
        [1],
        "15",
        "Ask the captain's pardon",
        monologue="I give her back the oil I sold. The flame turns white.",
    )
    table.summary("What the lamp wanted", "An old debt is paid at the bottom of the sea.")


def _ashes_first(table):
    table.picture(2, "crow")
    table.scene(1)
    table.do(notebook.reveal, 2)
    table.ashes_roll(
        [1],
        "122",
        "456",
        "Cross without paying",
        "The Tollkeeper lifts the bar, and keeps her mother's name.",
        2,
    )
    table.ashes_roll([2, 3], "126", "34", "Carry the boy over", "He talks the whole way.")
    table.do(downtime.pass_day)
    table.do(downtime.pass_day)
    table.scene(3)
    table.ashes_roll([4], "456", "12", "Refuse the bread politely", "Sixty spoons stop at once.")
    table.summary("The toll", "They paid more at the bridge than they meant to.")


def _ashes_second(table):
    table.picture(6, "sprout")
    table.scene(6)
    table.ashes_roll([2], "116", "45")
    table.ashes_roll([4], "556", "11")
    table.ashes_roll(
        [1, 3], "112", "356", "Cut the sleepers free", "Four wake. The fifth asks to be left.", 7
    )
    table.do(narration.add_fact, "No wheat will grow at Cinder Ford again.")
    table.summary("Under the wheat", "The Ford learns what it has been eating.")


def _blooded_first(table):
    table.picture(2, "fox")
    table.scene(1)
    table.do(notebook.reveal, 2)
    table.risk(
        1,
        "5",
        "Get past the steward",
        facts=["Pellam once loved her mother.", "He gives her the room above the bride's."],
        against=2,
    )
    table.scene(3)
    table.risk(2, "1", "Name the poison", "He names it loudly, and is asked how he knows.")
    table.summary("The loving cup", "The groom is poisoned at his own toast.")


def _blooded_second(table):
    table.picture(6, "boat")
    table.scene(6)
    table.risk(
        3,
        "6",
        "Hold the boathouse door",
        "The bride rows away.",
        ["The second sword was a gift."],
        5,
    )
    table.risk(1, "4")
    table.risk(2, "1")
    table.summary("Before dawn", "There is no wedding, and nobody is sorry.")


_EVENINGS = {
    "pool": (_pool_first, _pool_second),
    "ashes": (_ashes_first, _ashes_second),
    "blooded": (_blooded_first, _blooded_second),
}
