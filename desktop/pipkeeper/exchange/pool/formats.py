"""The Pool's formats, and its Markdown, which imports again."""

from pipkeeper.exchange.formats import GameFormats
from pipkeeper.exchange.markdown import escaped, field
from pipkeeper.exchange.pool.fari import FARI
from pipkeeper.exchange.pool.underlines import BONUS, BONUS_AT_END
from pipkeeper.exchange.pool.written import read_written
from pipkeeper.rules.pool.ruleset import RULES
from pipkeeper.rules.pool.sheet import Sheet
from pipkeeper.rules.pool.state import PoolCharacter


def _markdown(character: PoolCharacter) -> list[str]:
    sheet = character.sheet
    story, reached, starts = "", 0, {trait.start for trait in sheet.underlined}
    for trait in sheet.underlined:
        wording = sheet.wording(trait)
        # A +0 is written only where the reader would otherwise mistake what comes next.
        mistakable = (
            trait.end in starts
            or BONUS.match(sheet.description, trait.end)
            or BONUS_AT_END.search(wording)
        )
        bonus = f" (+{trait.bonus})" if trait.bonus or mistakable else ""
        story += (
            f"{escaped(sheet.description[reached : trait.start])}<u>{escaped(wording)}</u>{bonus}"
        )
        reached = trait.end
    return [
        (story + escaped(sheet.description[reached:])).strip(),
        f"Pool: {sheet.pool}",
        field(
            "Words allowed",
            "" if sheet.words_allowed == Sheet().words_allowed else sheet.words_allowed,
        ),
        field("Dead", "yes" * sheet.dead),
    ]


FORMATS = GameFormats(RULES, _markdown, (FARI,), read_written)
