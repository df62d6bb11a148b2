"""Running a reader or a writer in a process of its own.

The C library behind pyreadstat holds the GIL, which would freeze the window, and crashes on some damaged files. A
plain subprocess, unlike multiprocessing, also works from a notebook and from a script that has no main guard.
"""

import io
import os
import pickle
import subprocess
import sys
from collections.abc import Callable
from tempfile import TemporaryFile
from typing import Any, TypeVar

from crosscut_analysis.work import Progress

from ...errors import CrosscutError

Outcome = TypeVar("Outcome")
DAMAGED = "The file is damaged or cut short{detail}. Download or export it again."


class _Trickle(io.BytesIO):
    """Each call into Python lets the window's thread run, which unpickling a million texts at once would not."""

    def read(self, size: int | None = -1) -> bytes:
        return super().read(size)


def in_own_process(progress: Progress, function: Callable[..., Outcome], *arguments: Any) -> Outcome:
    # -P keeps the working folder off the path, so that no file lying beside a survey is imported.
    command = [sys.executable, "-P", "-c", f"from {__name__} import serve; serve()"]
    if getattr(sys, "frozen", False):  # a bundled app has no Python to start but itself
        command = [sys.executable, "--read-for-parent"]
    environment = {**os.environ, "PYTHONPATH": os.pathsep.join(filter(os.path.isabs, sys.path[1:]))}
    with TemporaryFile() as request:  # a large one would fill a pipe
        pickle.dump((function, arguments), request, pickle.HIGHEST_PROTOCOL)
        request.seek(0)
        child = subprocess.Popen(
            command, stdin=request, stdout=subprocess.PIPE, stderr=subprocess.PIPE, env=environment
        )
    with child:
        try:
            while True:
                try:
                    answer, complaint = child.communicate(timeout=0.1)
                    break
                except subprocess.TimeoutExpired:
                    progress.check()
        finally:
            child.kill()
    if child.returncode == 1:
        raise RuntimeError(f"The reader failed:\n{complaint.decode(errors='replace')}")
    if child.returncode:
        raise CrosscutError(DAMAGED.format(detail=""))
    outcome: Outcome | CrosscutError = pickle.load(_Trickle(answer))
    if isinstance(outcome, CrosscutError):
        raise outcome
    return outcome


def serve() -> None:
    function, arguments = pickle.load(sys.stdin.buffer)
    try:
        outcome = function(*arguments)
    except CrosscutError as error:
        outcome = error
    except MemoryError:
        outcome = CrosscutError("The file does not fit in this computer's memory. Save a part of it, and open that.")
    pickle.dump(outcome, sys.stdout.buffer, pickle.HIGHEST_PROTOCOL)
