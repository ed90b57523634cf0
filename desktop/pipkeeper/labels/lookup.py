"""Looks up a game's labels, and adds them to the settings that its rules describe."""

from collections.abc import Iterable

from msgspec.structs import asdict

from pipkeeper.labels.ashes.game import ashes_labels
from pipkeeper.labels.blooded.game import blooded_labels
from pipkeeper.labels.game_labels import GameLabels
from pipkeeper.labels.pool.game import pool_labels
from pipkeeper.rules.ruleset import AnyRuleset, Setting

_LABELS = {"pool": pool_labels, "ashes": ashes_labels, "blooded": blooded_labels}


class LabelledSetting(Setting, frozen=True):
    """Describes a setting together with how a form or the correction grid shows it."""

    hint: str = ""
    column: str = ""
    rare: bool = False


def labels_of(rules: AnyRuleset) -> GameLabels:
    """Return the labels of the game that these rules are for, in the present language."""
    return _LABELS[rules.key]()


def with_labels(rules: AnyRuleset, settings: Iterable[Setting]) -> list[LabelledSetting]:
    """Return the settings, each with its hint and its place in the correction grid."""
    labels = labels_of(rules)
    labelled = []
    for setting in settings:
        # The key of a trait's or an aspect's figure ends in its id, as in "aspect:3".
        key = setting.key.partition(":")[0]
        labelled.append(
            LabelledSetting(
                **asdict(setting),
                hint=labels.hints.get(key, ""),
                column=labels.column_headings.get(key, ""),
                rare=key in labels.rare_figures,
            )
        )
    return labelled
