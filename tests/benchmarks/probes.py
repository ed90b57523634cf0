"""One measurement, in a process of its own: `probes.py NAME ARGUMENTS...` prints it as JSON.

Imports are inside the functions, so that each probe loads only what it is measuring.
"""

import json
import sys
import time


def resident_megabytes(which="VmRSS"):
    with open("/proc/self/status") as status:  # noqa: PTH123
        return next(int(line.split()[1]) for line in status if line.startswith(which)) / 1024


def idle(milliseconds):
    from PySide6.QtCore import QEventLoop, QTimer

    loop = QEventLoop()
    QTimer.singleShot(milliseconds, loop.quit)
    loop.exec()


def timed(work):
    from PySide6.QtWidgets import QApplication

    start = time.perf_counter()
    work()
    QApplication.processEvents()
    return time.perf_counter() - start


def until_painted(window):
    from PySide6.QtWidgets import QApplication

    while not (window.windowHandle() and window.windowHandle().isExposed()):
        QApplication.processEvents()
    QApplication.processEvents()


def launch(campaign=None):
    """The CPU time and the memory that it takes until the window is idle, with all work done."""
    import os
    import threading

    def report():
        found = {"time": time.process_time(), "memory": resident_megabytes()}
        from PySide6.QtWidgets import QApplication, QMainWindow

        (window,) = [w for w in QApplication.topLevelWidgets() if isinstance(w, QMainWindow)]
        is_up = window.windowHandle().isExposed() and (not campaign or window.view.party.count())
        print(json.dumps(found), flush=True)
        os._exit(0 if is_up else 1)

    # From a thread, so that the app starts just as it does for a user, untouched.
    threading.Timer(3, report).start()
    if campaign:
        from pipkeeper.cli import main

        sys.argv = ["pipkeeper", campaign]
        main()
    else:
        from PySide6.QtWidgets import QApplication, QMainWindow

        app, window = QApplication([]), QMainWindow()
        window.resize(1280, 720)
        window.show()
        app.exec()


def opened(campaign=None):
    from pathlib import Path

    from PySide6.QtWidgets import QApplication

    from pipkeeper.games import GAMES
    from pipkeeper.store.home import find_home
    from pipkeeper.ui.shell.app import finish_starting
    from pipkeeper.ui.shell.window import Window

    QApplication([])
    window = Window(GAMES, find_home(), campaign and Path(campaign))
    window.show()
    until_painted(window)
    finish_starting()
    idle(500)
    return window


def frames(campaign, dice):
    """The process's first throw, timed from the click, against an empty widget for as long."""
    from PySide6.QtCore import QEventLoop, Qt, QTimer
    from PySide6.QtWidgets import QWidget

    from pipkeeper.play.ashes.drafts import DECLARED, PAIN
    from pipkeeper.rules import gm
    from pipkeeper.rules.ashes.declaring import Declaration
    from pipkeeper.ui.tray.tray import FRAME_MS, Tray

    painted = []

    class Empty(QWidget):
        def paintEvent(self, event):
            painted.append(self)

    paint = Tray.paintEvent
    Tray.paintEvent = lambda tray, event: (paint(tray, event), painted.append(tray))[0]
    window = opened(campaign)
    desk, rolls, large = window.view.desk, window.view.rolls, dice == "30"
    desk.do(lambda now: gm.correct(now, desk.rules, 1, {"primal": 6 if large else 3}))
    desk.change(
        PAIN.to(15 if large else 6), DECLARED.to(Declaration(1, break_dice=6 if large else 3))
    )
    idle(1500)
    assert len(rolls.tray.spread.dice) == int(dice)

    loop, ends = QEventLoop(), []
    rolls.tray.landed.disconnect()
    rolls.tray.landed.connect(lambda: (ends.append(time.perf_counter()), loop.quit()))
    painted.clear()
    start = time.perf_counter()
    rolls.roll()
    loop.exec()
    ours = len(painted)

    empty = Empty()
    empty.resize(rolls.tray.size())
    window.close()
    empty.show()
    until_painted(empty)
    timer = QTimer(interval=FRAME_MS, timerType=Qt.TimerType.PreciseTimer, timeout=empty.update)
    painted.clear()
    timer.start()
    end = QTimer(singleShot=True, timerType=Qt.TimerType.PreciseTimer, timeout=loop.quit)
    end.start(round((ends[0] - start) * 1000))
    loop.exec()
    return {"ours": ours, "empty": len(painted)}


def ready_to_roll(window):
    from pipkeeper.rules import gm, party

    desk = window.view.desk
    desk.do(lambda now: gm.abandon_roll(now, desk.rules))
    desk.do(lambda now: party.retire(now, desk.rules, 1, False))
    desk.select(1)

    def roll():
        desk.change(window.view.rolls.stage.alone.to({"who": 1, "extra_dice": 6}))
        window.view.rolls.roll()
        assert desk.dice_in_the_air or not window.view.rolls.tray.pace

    return roll


def scale(campaign):
    from pathlib import Path
    from statistics import median

    from PySide6.QtTest import QTest

    window = opened()
    window.preferences.animation = "off"
    times = {"opening": timed(lambda: window.files.open(Path(campaign)))}
    window.files.backup_schedule.wait()
    view, roll = window.view, ready_to_roll(window)
    pairs = [(timed(roll), timed(view.desk.undo)) for _ in range(25)]
    assert view.desk._file.journal.to_redo().kind == "roll"
    times["a roll"], times["undo"] = map(median, zip(*pairs, strict=True))
    view.sheet.notes.setFocus()
    times["a keystroke"] = median(
        timed(lambda: QTest.keyClicks(view.sheet.notes, "a")) for _ in range(40)
    )
    view.desk.save()
    bar = view.journal.list.verticalScrollBar()
    times["scrolling"] = sum(
        timed(lambda: bar.setValue(bar.value() + bar.pageStep())) for _ in range(100)
    )
    assert len(view.journal.model.rows) > 60
    return times | {"memory": resident_megabytes()}


def rolls(campaign):
    from PySide6.QtWidgets import QApplication

    from pipkeeper.rules import gm

    window, memory = opened(campaign), {}
    desk, tray, roll = window.view.desk, window.view.rolls.tray, ready_to_roll(window)
    for number in range(1, 1001):
        roll()
        for moment in (0.1, 0.4, 0.7, 1.3):
            tray.seek(moment)
            tray.repaint()
        tray.skip()
        QApplication.processEvents()
        desk.do(lambda now: gm.abandon_roll(now, desk.rules))
        if number in (100, 1000):
            idle(100)
            memory[number] = resident_megabytes()
    return memory


def export(campaign):
    """Writing the JSON, making a campaign of it and opening that. Memory is the peak's rise."""
    from pathlib import Path

    from pipkeeper.exchange.own_json import campaign_json, read_campaign
    from pipkeeper.games import RULESETS
    from pipkeeper.store.atomic_write import write_file
    from pipkeeper.store.campaign_file import CampaignFile, create_campaign

    written, made = Path(f"{campaign}.json"), Path(f"{campaign}.pipkeeper")
    own, start = resident_megabytes(), time.perf_counter()
    with CampaignFile(Path(campaign), RULESETS, read_only=True) as file:
        write_file(written, campaign_json(file.snapshot()))
    create_campaign(made, read_campaign(written, RULESETS))
    with CampaignFile(made, RULESETS) as again:
        assert again.campaign == file.campaign
    return {
        "time": time.perf_counter() - start,
        "memory": resident_megabytes("VmHWM") - own,
        "size": written.stat().st_size / 2**20,
    }


def long_sheet(campaign, size):
    """Selecting a character with this many traits, and a key in 300 letters for each trait."""
    from PySide6.QtTest import QTest

    from pipkeeper.rules.dice import Faces
    from pipkeeper.rules.pool import sessions, traits

    window, size = opened(campaign), int(size)
    desk = window.view.desk
    marks = [traits.Underline(n + 9, n * 8, n * 8 + 7) for n in range(size)]
    desk.do(lambda now: traits.write(now, 2, "".join(f"w{n:06} " for n in range(size)), marks))
    story = " ".join(f"w{n % 997:04}" for n in range(size * 50))
    desk.do(lambda now: traits.write(now, 3, story, []))
    desk.do(lambda now: sessions.end_session(now, Faces((1,) * len(sessions.living(now)))))
    times = {"selecting 1,000 traits": timed(lambda: desk.select(2))}
    desk.select(3)
    editor = window.view.sheet.body.editor
    times["a key in 300,000 letters"] = min(
        timed(lambda: QTest.keyClicks(editor, "a")) for _ in range(3)
    )
    return times


if __name__ == "__main__":
    print(json.dumps(globals()[sys.argv[1]](*sys.argv[2:])))
