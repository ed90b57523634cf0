"""Defines the `odds` command, which prints the exact chances of a roll in each game."""

import json
from fractions import Fraction
from typing import Literal

import click

from pipkeeper.labels.chance_text import format_average, format_percent
from pipkeeper.rules.ashes import odds as ashes_odds
from pipkeeper.rules.ashes.state import POOLS
from pipkeeper.rules.blooded import odds as blooded_odds
from pipkeeper.rules.pool import odds as pool_odds
from pipkeeper.rules.refusal import require

_json_option = click.option("--json", "as_json", is_flag=True, help="Exact fractions, as JSON.")


@click.group(no_args_is_help=False)
def odds() -> None:
    """Exact chances for a roll."""


@odds.command()
@click.option("--dice", type=click.IntRange(0, 1000), required=True, help="All the dice thrown.")
@_json_option
def pool(dice: int, as_json: bool) -> None:
    """The chance of a 1."""
    chance = pool_odds.success_chance(dice)
    click.echo(json.dumps({"success": str(chance)}) if as_json else _chance_line("Success", chance))


@odds.command()
@click.option(
    "--dice", type=click.IntRange(1, 1000), required=True, help="Dice gathered, wagers included."
)
@click.option("--wager", type=click.IntRange(0), default=0, help="Dice set aside.")
@_json_option
def blooded(dice: int, wager: int, as_json: bool) -> None:
    """The chance of privilege."""
    require(wager < dice, "At least one die is thrown, so --wager must be less than --dice.")
    chance = blooded_odds.privilege_chance(dice - wager)
    if as_json:
        click.echo(json.dumps({"success": str(chance)}))
    else:
        click.echo(_chance_line("Privilege", chance))
        click.echo(f"Facts, on average: {format_average(blooded_odds.expected_facts(dice, wager))}")


@odds.command()
@click.option("--discipline", type=click.IntRange(1, 3), required=True)
@click.option("--primal", type=click.IntRange(0, 60), required=True, help="After any raise.")
@click.option("--break", "break_dice", type=click.IntRange(0, 60), required=True)
@click.option("--pain", type=click.IntRange(1, 15), required=True)
@click.option("--knack", type=click.Choice(["minor", "major"]), help="It counts all of --primal.")
@_json_option
def ashes(
    discipline: int,
    primal: int,
    break_dice: int,
    pain: int,
    knack: Literal["minor", "major"] | None,
    as_json: bool,
) -> None:
    """The chances of success and of each pool dominating, for the dice thrown."""
    require(primal or not knack, "A Knack needs --primal 1 or more.")
    chances = ashes_odds.exact_odds(
        ashes_odds.OddsQuestion((discipline, primal, break_dice, pain), knack, primal)
    )
    if as_json:
        dominant = {name: str(chances.dominates(name)) for name in POOLS}
        click.echo(json.dumps({"success": str(chances.success), "dominant": dominant}))
    else:
        click.echo(_chance_line("Success", chances.success))
        for name in POOLS:
            click.echo(_chance_line(f"{name.title()} dominates", chances.dominates(name)))


def _chance_line(name: str, chance: Fraction) -> str:
    """Return a line with a chance as a percentage and, if it is short enough, a fraction."""
    line = f"{name}: {format_percent(chance)}"
    if 1 < chance.denominator < 10**9:
        return f"{line} ({chance})"
    return line
