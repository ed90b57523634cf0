"""Takes one measurement of speed or memory, in its own process, and prints it as JSON.

Run it as `probes.py NAME ARGUMENTS...`, where NAME is one of its functions. Imports are inside the
functions, so that each probe loads only what it is measuring.
"""

import json
import sys
import time


def resident_megabytes(which="VmRSS"):
    """Return this process's memory in MB: the present use, or with "VmHWM" the peak."""
    with open("/proc/self/status") as status:  # noqa: PTH123
        return next(int(line.split()[1]) for line in status if line.startswith(which)) / 1024


def idle(milliseconds):
    """Run Qt's event loop for this long."""
    from PySide6.QtCore import QEventLoop, QTimer

    loop = QEventLoop()
    QTimer.singleShot(milliseconds, loop.quit)
    loop.exec()


def timed(work):
    """Return the seconds taken by the work and by the Qt events that it causes."""
    from PySide6.QtWidgets import QApplication

    start = time.perf_counter()
    work()
    QApplication.processEvents()
    return time.perf_counter() - start


def wait_until_painted(window):
    """Process events until the window is on the screen."""
    from PySide6.QtWidgets import QApplication

    while not (window.windowHandle() and window.windowHandle().isExposed()):
        QApplication.processEvents()
    QApplication.processEvents()


def launch(path=None):
    """Print the CPU time and memory used to start the app, or else a bare Qt window."""
    import os
    import threading

    def report():
        """Print the measurements and end the process."""
        usage = {"time": time.process_time(), "memory": resident_megabytes()}
        from PySide6.QtWidgets import QApplication, QMainWindow

        (window,) = [
            widget for widget in QApplication.topLevelWidgets() if isinstance(widget, QMainWindow)
        ]
        is_up = window.windowHandle().isExposed() and (not path or window.view.party.count())
        usage["first_menu"] = window.menuBar().actions()[0].text() if path else ""
        print(json.dumps(usage), flush=True)
        os._exit(0 if is_up else 1)

    # From a thread, so that the app starts just as it does for a user, untouched.
    threading.Timer(3, report).start()
    if path:
        from pipkeeper.cli import main

        sys.argv = ["pipkeeper", path]
        main()
    else:
        from PySide6.QtWidgets import QApplication, QMainWindow

        app, window = QApplication([]), QMainWindow()
        window.resize(1280, 720)
        window.show()
        app.exec()


def opened(path=None):
    """Start the app, with a campaign file if one is given, and return its window."""
    from pathlib import Path

    from PySide6.QtWidgets import QApplication

    from pipkeeper.games import GAMES
    from pipkeeper.store.home import find_home
    from pipkeeper.ui.shell.app import finish_starting
    from pipkeeper.ui.shell.window import Window

    QApplication([])
    window = Window(GAMES, find_home(), path and Path(path))
    window.show()
    wait_until_painted(window)
    finish_starting()
    idle(500)
    return window


def frames(path, dice):
    """Count the frames of the first throw, and those of an empty widget in the same time."""
    from PySide6.QtCore import QEventLoop, Qt, QTimer
    from PySide6.QtWidgets import QWidget

    from pipkeeper.play.ashes.drafts import DECLARED, PAIN
    from pipkeeper.rules import gm
    from pipkeeper.rules.ashes.roll_declaration import Declaration
    from pipkeeper.ui.tray.tray import FRAME_MS, Tray

    painted = []

    class Empty(QWidget):
        def paintEvent(self, event):
            painted.append(self)

    paint = Tray.paintEvent

    def paint_and_count(tray, event):
        paint(tray, event)
        painted.append(tray)

    Tray.paintEvent = paint_and_count
    window = opened(path)
    controller = window.view.controller
    rolls = window.view.roll_column
    large = dice == "30"
    controller.apply_rule(
        lambda campaign: gm.correct_figures(
            campaign, controller.rules, 1, {"primal": 6 if large else 3}
        )
    )
    controller.change_drafts(
        PAIN.to(15 if large else 6), DECLARED.to(Declaration(1, break_dice=6 if large else 3))
    )
    idle(1500)
    assert len(rolls.tray.tray_contents.dice) == int(dice)

    loop = QEventLoop()
    ends = []

    def stop_timing():
        ends.append(time.perf_counter())
        loop.quit()

    rolls.tray.landed.disconnect()
    rolls.tray.landed.connect(stop_timing)
    painted.clear()
    start = time.perf_counter()
    rolls.roll()
    loop.exec()
    ours = len(painted)

    empty = Empty()
    empty.resize(rolls.tray.size())
    window.close()
    empty.show()
    wait_until_painted(empty)
    timer = QTimer(interval=FRAME_MS, timerType=Qt.TimerType.PreciseTimer, timeout=empty.update)
    painted.clear()
    timer.start()
    end = QTimer(singleShot=True, timerType=Qt.TimerType.PreciseTimer, timeout=loop.quit)
    end.start(round((ends[0] - start) * 1000))
    loop.exec()
    return {"ours": ours, "empty": len(painted)}


def prepare_roll(window):
    """Make the first character able to roll, and return a function that rolls for them."""
    from pipkeeper.rules import gm, party

    controller = window.view.controller
    controller.apply_rule(lambda campaign: gm.abandon_roll(campaign, controller.rules))
    controller.apply_rule(lambda campaign: party.retire(campaign, controller.rules, 1, False))
    controller.select(1)

    def roll():
        controller.change_drafts(
            window.view.roll_column.stage.solo_draft.to({"who": 1, "extra_dice": 6})
        )
        window.view.roll_column.roll()
        assert controller.dice_in_the_air or not window.view.roll_column.tray.pace

    return roll


def scale(path):
    """Return the times of everyday actions in a campaign, and the memory used."""
    from pathlib import Path
    from statistics import median

    from PySide6.QtTest import QTest

    window = opened()
    window.preferences.animation = "off"
    times = {"opening": timed(lambda: window.files.open(Path(path)))}
    window.files.backup_schedule.wait_for_backup()
    view, roll = window.view, prepare_roll(window)
    pairs = [(timed(roll), timed(view.controller.undo)) for _ in range(25)]
    assert view.controller._file.journal.line_to_redo().kind == "roll"
    times["a roll"], times["undo"] = map(median, zip(*pairs, strict=True))
    view.sheet.notes.setFocus()
    times["a keystroke"] = median(
        timed(lambda: QTest.keyClicks(view.sheet.notes, "a")) for _ in range(40)
    )
    assert view.controller.campaign.find_character(1).notes.count("a" * 40)
    view.controller.save()
    bar = view.journal.list.verticalScrollBar()
    times["scrolling"] = sum(
        timed(lambda: bar.setValue(bar.value() + bar.pageStep())) for _ in range(100)
    )
    assert len(view.journal.model.rows) > 60
    return times | {"memory": resident_megabytes()}


def redraws(path):
    """Return the times of undoing a roll, of selecting a character, and of a full repaint."""
    from functools import partial
    from statistics import median

    window = opened(path)
    window.preferences.animation = "off"
    window.resize(1280, 720)
    window.files.backup_schedule.wait_for_backup()
    controller, roll = window.view.controller, prepare_roll(window)
    times = {"undo": [], "selecting": [], "repaint": []}
    for _ in range(25):
        timed(roll)
        times["undo"].append(timed(controller.undo))
        times["selecting"] += [timed(partial(controller.select, who)) for who in (2, 1)]
        times["repaint"].append(timed(window.repaint))
    return {key: median(seconds) for key, seconds in times.items()}


def rolls(path):
    """Roll 1,000 times, and return the memory used after 100 rolls and after all of them."""
    from PySide6.QtWidgets import QApplication

    from pipkeeper.rules import gm

    window, memory = opened(path), {}
    controller, tray, roll = (
        window.view.controller,
        window.view.roll_column.tray,
        prepare_roll(window),
    )
    for roll_count in range(1, 1001):
        roll()
        for moment in (0.1, 0.4, 0.7, 1.3):
            tray.seek(moment)
            tray.repaint()
        tray.skip_animation()
        QApplication.processEvents()
        controller.apply_rule(lambda campaign: gm.abandon_roll(campaign, controller.rules))
        if roll_count in (100, 1000):
            idle(100)
            memory[roll_count] = resident_megabytes()
    return memory


def export(path):
    """Export a campaign as JSON and open it again. Return the time, memory and file size."""
    from pathlib import Path

    from pipkeeper.exchange.pipkeeper_json import campaign_json, read_campaign
    from pipkeeper.games import RULESETS
    from pipkeeper.store.atomic_write import write_file
    from pipkeeper.store.campaign_file import CampaignFile, create_campaign

    written, made = Path(f"{path}.json"), Path(f"{path}.pipkeeper")
    memory_before, start = resident_megabytes(), time.perf_counter()
    with CampaignFile(Path(path), RULESETS, read_only=True) as file:
        write_file(written, campaign_json(file.snapshot()))
    create_campaign(made, read_campaign(written, RULESETS))
    with CampaignFile(made, RULESETS) as again:
        assert again.campaign == file.campaign
    return {
        "time": time.perf_counter() - start,
        "memory": resident_megabytes("VmHWM") - memory_before,
        "size": written.stat().st_size / 2**20,
    }


def long_sheet(path, size):
    """Time selecting a character with `size` traits, and a keystroke in a very long story."""
    from PySide6.QtTest import QTest

    from pipkeeper.play.sheet import EDITING
    from pipkeeper.rules.dice import Faces
    from pipkeeper.rules.pool import sessions, traits

    window, size = opened(path), int(size)
    controller = window.view.controller
    marks = [traits.Underline(index + 9, index * 8, index * 8 + 7) for index in range(size)]
    controller.apply_rule(
        lambda campaign: traits.write_story(
            campaign, 2, "".join(f"w{index:06} " for index in range(size)), marks
        )
    )
    story = " ".join(f"w{index % 997:04}" for index in range(size * 50))
    controller.apply_rule(lambda campaign: traits.write_story(campaign, 3, story, []))
    controller.apply_rule(
        lambda campaign: sessions.end_session(
            campaign, Faces((1,) * len(sessions.characters_in_play(campaign)))
        )
    )
    times = {"selecting 1,000 traits": timed(lambda: controller.select(2))}
    controller.select(3)
    controller.change_drafts(EDITING.to((3, controller.campaign.session, True)))
    editor = window.view.sheet.body.editor
    times["a key in 300,000 letters"] = min(
        timed(lambda: QTest.keyClicks(editor, "a")) for _ in range(3)
    )
    assert len(editor.toPlainText()) == len(story) + 3
    return times


if __name__ == "__main__":
    print(json.dumps(globals()[sys.argv[1]](*sys.argv[2:])))
