"""How a rule says no (G1)."""

from collections.abc import Callable


class Refusal(Exception):
    """An action breaks a rule. The message is a sentence for the player."""


def require(allowed: object, otherwise: str) -> None:
    if not allowed:
        raise Refusal(otherwise)


def why_not(rule: Callable[..., object], *arguments: object) -> str:
    """Try a rule and keep only its refusal, so a control asks the very check that the rule does."""
    try:
        rule(*arguments)
    except Refusal as refusal:
        return str(refusal)
    return ""
