"""Opening a 50,000 × 600 SPSS file in the window, against pyreadstat.read_sav."""

import time
from itertools import pairwise

import numpy as np
import pyreadstat

from common import open_window, scratch, seconds, survey

path = scratch("large.sav")
frame = survey(50_000, 599).astype(float)
labels = dict(enumerate(["Strongly disagree", "Disagree", "Neither", "Agree", "Strongly agree"], 1))
pyreadstat.write_sav(frame, path, variable_value_labels=dict.fromkeys(frame.columns[:-1], labels), row_compress=True)
peer_bytes = frame.memory_usage(deep=True).sum()  # read_sav gives the same float64 columns
del frame
peer = seconds(lambda: pyreadstat.read_sav(path), 1)

window = open_window()
from PySide6.QtCore import QEventLoop, QTimer  # noqa: E402
from PySide6.QtWidgets import QApplication  # noqa: E402

from crosscut_gui.importing.wizard import ImportWizard  # noqa: E402


def wait_for(condition):
    while not condition():
        QApplication.processEvents(QEventLoop.ProcessEventsFlag.WaitForMoreEvents)
    QApplication.processEvents()
    return time.perf_counter()


QApplication.processEvents()
beats, timer = [time.perf_counter()], QTimer(interval=5)
timer.timeout.connect(lambda: beats.append(time.perf_counter()))
timer.start()
window.documents.open(path)
wizard = window.findChild(ImportWizard)
codebook = wait_for(lambda: wizard.columns.variables.shown) - beats[0]
whole = wait_for(wizard.ok.isEnabled) - beats[0]
own_bytes = sum(one.cells.nbytes + one.values.nbytes for one in wizard.columns.variables.shown)
reading = len(beats)
wizard.ok.click()
finished = wait_for(lambda: window.jobs.latest is None)
wait_for(lambda: beats[-1] > finished + 0.3)
stalls = np.array([later - earlier for earlier, later in pairwise(beats)]) * 1000

print(f"read_sav           {peer:.2f} s")
print(f"codebook on screen {codebook / peer:.2f} of that (target 0.20)")
print(f"all rows read      {whole / peer:.2f} of that")
print(f"memory             {own_bytes / peer_bytes:.2f} of the DataFrame's (target 0.33)")
print(f"longest stall      {stalls[: reading - 1].max():.0f} ms reading")
print(f"                   {stalls[reading - 1 :].max():.0f} ms after Finish")
window.jobs.close()
window.documents.close()
