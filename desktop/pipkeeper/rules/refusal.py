"""Defines how a rule refuses an action, and how to ask whether it would (G1)."""

from collections.abc import Callable


class Refusal(Exception):
    """Signals that an action breaks a rule. The message is a sentence for the player."""


def require(allowed: object, otherwise: str) -> None:
    """Raise a Refusal with the message `otherwise`, unless `allowed` is true."""
    if not allowed:
        raise Refusal(otherwise)


def why_not(rule: Callable[..., object], *arguments: object) -> str:
    """Try a rule, and return the message of its refusal, or "" if it is allowed.

    The result is thrown away. This lets a control make exactly the check that the rule makes.
    """
    try:
        rule(*arguments)
    except Refusal as refusal:
        return str(refusal)
    return ""
