"""Adds the buttons on the dice tray's frame: Plain dice, Put a die right, and Rules."""

import re
from collections.abc import Callable, Mapping
from functools import partial
from itertools import groupby

from PySide6.QtCore import QPoint
from PySide6.QtWidgets import QMenu

from pipkeeper.i18n import _, pgettext
from pipkeeper.play import dice_tray
from pipkeeper.play.offers import Offer
from pipkeeper.play.stage import AnyStage
from pipkeeper.play.teaching import SHOW_RULES
from pipkeeper.rules.plain_dice import PLAIN_DICE
from pipkeeper.rules.prose import format_dice_count, join_sentences
from pipkeeper.ui.campaign.controls import MenuButton, apply_choice, refill_menu
from pipkeeper.ui.controller import AnyController
from pipkeeper.ui.tray.tray import Tray
from pipkeeper.ui.widgets.buttons import Button
from pipkeeper.ui.widgets.key_names import native_keys
from pipkeeper.ui.widgets.layouts import STRETCH, column, row
from pipkeeper.ui.widgets.properties import enable_unless, escape_ampersands, set_tooltip

RAIL_HEIGHT = 25
# A longer menu would not fit under the tray's top in a small window.
_MOST_ROWS = 16


def _with_digit_key(text: str) -> str:
    """Return a menu item's text, marked so that typing its first digit chooses it."""
    return re.sub(r"(?=\d)", "&", text, count=1)


class TrayRail:
    """Holds the buttons along the top of the dice tray, and their menus."""

    def __init__(
        self,
        controller: AnyController,
        tray: Tray,
        stage: Callable[[], AnyStage],
        throw_plain: Callable[[int], object],
    ) -> None:
        self._controller = controller
        self._tray = tray
        self._stage = stage
        self._throw_plain = throw_plain
        self.plain = MenuButton(_("Plain dice"), self._list_plain_dice, "rail")
        set_tooltip(
            self.plain,
            _("Dice for anything else, such as the weather. {keys}, then a number.").format(
                keys=native_keys("Ctrl+Shift+R")
            ),
        )
        self.correct = MenuButton(_("Put a die right"), self._list_dice, "rail")
        set_tooltip(
            self.correct, _("Change one face of the open roll. You can also click the die.")
        )
        self._clear = Button(
            pgettext("dice", "Clear them away"),
            partial(controller.change_drafts, dice_tray.PLAIN.cleared),
            "rail",
        )
        rules = Button(
            pgettext("button", "Rules"),
            lambda: controller.change_drafts(SHOW_RULES.to(not controller.drafts[SHOW_RULES])),
            "rail",
        )
        set_tooltip(
            rules,
            join_sentences(
                _("The rules in brief, here and on the players' screen."), native_keys("F3")
            ),
        )
        buttons = row(self.plain, self._clear, self.correct, STRETCH, rules, gap=2)
        tray.setLayout(column(buttons, STRETCH, margin=(10, 2, 10, 0)))
        tray.die_clicked.connect(self._open_faces_menu)
        self._faces = QMenu(tray, toolTipsVisible=True)

    def redraw(self, stage: AnyStage) -> None:
        has_plain_dice = bool(dice_tray.plain_faces(stage))
        self._tray.clickable = () if has_plain_dice else stage.corrections()
        self.correct.setVisible(bool(self._tray.clickable))
        self._clear.setVisible(has_plain_dice)

    def _list_plain_dice(self, menu: QMenu) -> None:
        """Add a menu item for each number of plain dice that can be thrown."""
        for count in PLAIN_DICE:
            label = _with_digit_key(format_dice_count(count))
            menu.addAction(label, partial(self._throw_plain, count))

    def _list_dice(self, menu: QMenu) -> None:
        """Add a submenu for each die whose face can be put right. Many are listed by group."""
        dice = dice_tray.correctable_dice(self._stage())
        for group, members in groupby(dice, lambda die: die.group):
            parent = menu.addMenu(escape_ampersands(group)) if len(dice) > _MOST_ROWS else menu
            for die in members:
                self._list_faces(parent.addMenu(escape_ampersands(die.label)), die)

    def _list_faces(self, menu: QMenu, die: dice_tray.CorrectableDie) -> None:
        """Add a menu item for each face or figure that this die could be changed to."""
        self._list_numbers(menu, dict(zip(die.numbers, die.offers, strict=True)))

    def _list_numbers(self, menu: QMenu, offers: Mapping[int, Offer]) -> None:
        """Add an item for each number or, if they are many, a submenu for each ten or hundred."""
        menu.setToolTipsVisible(True)
        if len(offers) > _MOST_ROWS:
            size = 10 if len(offers) <= 10 * _MOST_ROWS else 100
            for _index, numbers in groupby(offers, lambda number: number // size):
                part = {number: offers[number] for number in numbers}
                if len(part) > 1:
                    self._list_numbers(menu.addMenu(f"{min(part)}–{max(part)}"), part)
                else:
                    self._list_numbers(menu, part)
            return
        for offer in offers.values():
            action = menu.addAction(
                _with_digit_key(offer.label), partial(apply_choice, self._controller, offer)
            )
            enable_unless(action, offer.why_not)

    def _open_faces_menu(self, die_key: str) -> None:
        """Open a menu of faces under the die that was clicked."""
        for die in dice_tray.correctable_dice(self._stage(), die_key):
            refill_menu(self._faces, partial(self._list_faces, die=die))
            pose = next(pose for tray_die, pose in self._tray.poses() if tray_die.key == die_key)
            self._faces.popup(self._tray.mapToGlobal(QPoint(int(pose.x), int(pose.y + pose.size))))
