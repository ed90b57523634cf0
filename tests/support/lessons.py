"""Lists the moves that play each game's guided scene."""

DICE = "Throw the lesson's dice"
# A text is a button to click and a number is a wager. A tuple holds a character to select, and a
# list holds words to type.
LESSONS = {
    "The Pool": [
        *("Next", "Bring into the roll", "reads weather like a letter +1", 2, DICE),
        *(("Tobbin",), "cheerful smuggler +2", DICE, "Take a die"),
    ],
    "Ashes": [
        *("Next", "Bring into the roll", "Raise Primal", DICE, "Settle", DICE),
        *("Add a 6 to Pain", "Add a 1 to Discipline", "Settle"),
    ],
    "Houses": ["Next", "Beauty 5", "Keeps every letter", 3, DICE, ["It rains."], "It fails"],
}


def make_move(player, move):
    """Make one of a lesson's moves in the window."""
    match move:
        case str():
            player.click(move)
        case int():
            player.wager(move)
        case tuple():
            player.pick(move[0])
        case list():
            player.type(move[0])
