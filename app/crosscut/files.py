"""Writing files safely: a failure leaves the old one whole, and no text in them turns into a formula."""

import errno
import os
import re
import shutil
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from uuid import uuid4

from .errors import CrosscutError

PROJECT_SUFFIX = ".crosscut"
_FORMULA = re.compile(r"[=@\t\r]|[-+](?![\d.,]*$)")


@contextmanager
def replacing(path: Path) -> Iterator[Path]:
    """Give a scratch path to write to, which takes the place of `path` only once it is complete."""
    path = path.resolve()
    scratch = path.with_name(f".{uuid4().hex[:12]}{path.suffix}")
    try:
        path.parent.mkdir(parents=True, exist_ok=True)
        if path.exists() and not os.access(path, os.W_OK):
            raise PermissionError(errno.EACCES, "it is read-only")
        yield scratch
        with scratch.open("rb+") as written:
            os.fsync(written.fileno())
        if path.exists():
            shutil.copymode(path, scratch)
        scratch.replace(path)
    except OSError as error:
        raise CrosscutError(f"Could not write {path}: {error.strerror or error}. Choose another place.") from error
    finally:
        with suppress(OSError):
            scratch.unlink()


def write_text(path: Path, text: str) -> None:
    with replacing(path) as scratch:
        scratch.write_text(text, "utf-8")


def as_plain_text(cell: object) -> object:
    """A spreadsheet would run an answer such as =1+1 in a CSV file; after an apostrophe it shows it."""
    return f"'{cell}" if isinstance(cell, str) and _FORMULA.match(cell) else cell


def csv_encoding(text: str) -> str:
    """Excel needs the byte-order mark to read anything but ASCII; other programs are better off without it."""
    return "ascii" if text.isascii() else "utf-8-sig"
