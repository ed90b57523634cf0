"""Finds every method and function that gives a stage's choices, by its declared return type.

No name is listed here, so a new or renamed source of choices cannot be missed.
"""

import importlib
import inspect
import pkgutil
from functools import cache, cached_property
from typing import get_args, get_origin, get_type_hints

from pipkeeper import play
from pipkeeper.play.offers import NumberInput, OddsLadder, Offer, Option, Prompt, TextInput
from pipkeeper.play.stage import Stage

CHOICE_TYPES = (Option, Offer, NumberInput, OddsLadder, TextInput)


def can_hold_choices(annotation):
    """Return whether a type is a choice, or a container or named tuple with choices inside."""
    if annotation in CHOICE_TYPES:
        return True
    if annotation is Prompt:
        # It only repeats choices, for the players to read.
        return False
    if inspect.isclass(annotation) and issubclass(annotation, tuple):
        return any(map(can_hold_choices, get_type_hints(annotation).values()))
    return any(map(can_hold_choices, get_args(annotation)))


def is_offer_source(function):
    """Return whether this is a public function that takes one argument and returns choices."""
    return (
        inspect.isfunction(function)
        and not function.__name__.startswith("_")
        and len(inspect.signature(function).parameters) == 1
        and can_hold_choices(get_type_hints(function).get("return"))
    )


def function_behind(member):
    """Return the function that works out a property, or any other member of a class as it is."""
    if isinstance(member, property):
        return member.fget
    if isinstance(member, cached_property):
        return member.func
    return member


def constant_source(name):
    """Return a function that reads a stage's constant, for a choice that never varies."""

    def read_constant(stage):
        return getattr(stage, name)

    read_constant.__qualname__ = name
    return read_constant


def is_stage_class(value):
    return inspect.isclass(value) and issubclass(value, Stage)


@cache
def definitions_in_play():
    """Return every function and class that is defined in the `play` package."""
    modules = pkgutil.walk_packages(play.__path__, f"{play.__name__}.")
    return [
        value
        for module in modules
        for value in vars(importlib.import_module(module.name)).values()
        if (inspect.isfunction(value) or inspect.isclass(value)) and value.__module__ == module.name
    ]


def stage_classes():
    """Return every class of stage, in all three games."""
    return list(filter(is_stage_class, definitions_in_play()))


@cache
def offer_sources(stage_class):
    """Return a function for each way of getting choices from a stage of this class."""
    members = inspect.getmembers_static(stage_class)
    sources = list(filter(is_offer_source, (function_behind(member) for _, member in members)))
    sources += [constant_source(name) for name, member in members if list(choices_in(member))]
    for function in filter(is_offer_source, definitions_in_play()):
        (parameter,) = inspect.signature(function).parameters
        annotation = get_type_hints(function)[parameter]
        accepted_class = get_origin(annotation) or annotation
        if is_stage_class(accepted_class) and issubclass(stage_class, accepted_class):
            sources.append(function)
    return sources


def choices_in(value):
    """Yield every choice in a value, however deep in lists, tuples and dictionaries it is."""
    if isinstance(value, CHOICE_TYPES):
        yield value
    elif isinstance(value, dict):
        yield from choices_in(list(value.values()))
    elif isinstance(value, list | tuple):
        for inner in value:
            yield from choices_in(inner)
