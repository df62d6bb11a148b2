"""The numbers in the commonest SPSS and Stata files, decoded a column at a time.

pyreadstat makes a Python object of every cell. It still reads the labels, the text, and every rarer kind of file.
The tests hold the two to the same cells.
"""

import struct
from collections.abc import Iterator
from pathlib import Path
from string import ascii_lowercase
from typing import Any

import numpy as np
from numpy.typing import NDArray

from ...errors import CrosscutError
from ..variable import BLANK, Variable
from .isolation import DAMAGED

_PADDING, _END, _LITERAL = 0, 252, 253
# For each of Stata's types: its layout, the first missing value, and the step from one missing value to the next.
_STATA = {
    65526: ("<f8", 2.0**1023, 2.0**1011),
    65527: ("<f4", 2.0**127, 2.0**115),
    65528: ("<i4", 2_147_483_621, 1),
    65529: ("<i2", 32_741, 1),
    65530: ("i1", 101, 1),
}
_TAGS = [BLANK, *(f".{letter}" for letter in ascii_lowercase)]


def numeric_columns(path: Path, rows: int, variables: int) -> list[Variable] | None:
    """Without names, in the file's order; None for a kind of file that is not decoded here."""
    content = np.memmap(path, np.uint8, "r").view(np.ndarray)
    start = content[:80].tobytes()
    try:
        if start.startswith(b"$FL2") and start[64:68] in (b"\2\0\0\0", b"\3\0\0\0"):
            return list(_spss(content, rows))
        if start.startswith(b"<stata_dta>") and b"<byteorder>LSF" in start:
            return list(_stata(content, rows, variables))
    except (ValueError, IndexError, struct.error):
        raise CrosscutError(DAMAGED.format(detail="")) from None
    return None


def _stata(content: NDArray[np.uint8], rows: int, variables: int) -> Iterator[Variable]:
    places = np.frombuffer(content, "<u8", 14, content[:2000].tobytes().rindex(b"</header><map>") + 14).tolist()
    kinds = np.frombuffer(content, "<u2", variables, places[2] + len("<variable_types>")).tolist()
    layout = np.dtype(
        [("", _STATA[kind][0] if kind in _STATA else f"V{8 if kind == 32768 else kind}") for kind in kinds]
    )
    records = np.frombuffer(content, layout, rows, places[9] + len("<data>"))
    for field, kind in zip(layout.names or (), kinds, strict=True):
        if kind in _STATA:
            (_, first, step), variable = _STATA[kind], Variable.of_numbers("", records[field].copy())
            if missing := variable.values[variable.values >= first].tolist():
                tags = [
                    _TAGS[int(place)] if (place := (code - first) / step) in range(27) else BLANK for code in missing
                ]
                variable = variable.with_levels([*variable.values[: -len(missing)].tolist(), *tags, BLANK], text=False)
            yield variable


def _spss(content: NDArray[np.uint8], rows: int) -> Iterator[Variable]:
    (compressed,), (bias,) = struct.unpack_from("<i", content.data, 72), struct.unpack_from("<d", content.data, 84)
    numeric, start = _spss_dictionary(content.data)
    words, cells = np.frombuffer(content, "<u8", (len(content) - start) // 8, start), rows * len(numeric)

    def plain(numbers: NDArray[Any]) -> Variable:
        return Variable.of_numbers("", np.where(numbers < -1e308, np.nan, numbers))  # the lowest number is "missing"

    if not compressed:
        table = words[:cells].view("<f8").reshape(rows, len(numeric))
        yield from (plain(table[:, slot]) for slot in np.flatnonzero(numeric))
        return
    is_command = _command_words(words)
    codes, literals = words[is_command].view(np.uint8), words[~is_command].view("<f8")
    codes = codes[codes != _PADDING][:cells].reshape(rows, len(numeric))
    in_rows = (codes == _LITERAL).sum(axis=1)
    following, meanings = np.cumsum(in_rows) - in_rows, np.append(np.arange(_END) - bias, [np.nan] * 4)
    for is_numeric, column in zip(numeric, np.ascontiguousarray(codes.T), strict=True):
        spelt_out = np.flatnonzero(column == _LITERAL)
        if is_numeric and len(spelt_out):
            numbers = meanings.take(column)
            numbers[spelt_out] = literals[following[spelt_out]]
            yield plain(numbers)
        elif is_numeric:
            used = np.bincount(column, minlength=256) > 0
            yield Variable.of_levels(
                "", (np.cumsum(used) - 1).astype(np.uint8).take(column), meanings[used], text=False
            )
        following[spelt_out] += 1


def _spss_dictionary(content: memoryview) -> tuple[list[bool], int]:
    """For each eight bytes of a row whether they are a number, and where the rows begin."""
    numeric, at = list[bool](), 176
    while (record := struct.unpack_from("<2I", content, at))[0] != 999:
        kind, count = record
        if kind == 2:
            labelled, missing = struct.unpack_from("<2i", content, at + 8)
            label = 4 + (struct.unpack_from("<I", content, at + 32)[0] + 3) // 4 * 4 if labelled else 0
            numeric.append(count == 0)
            at += 32 + label + 8 * abs(missing)
        elif kind == 3:
            at += 8
            for _ in range(count):
                at += 8 + (content[at + 8] + 8) // 8 * 8
        elif kind == 7:
            size, items = struct.unpack_from("<2I", content, at + 8)
            at += 16 + size * items
        else:  # the variables that labels belong to, or lines of notes
            at += 8 + count * (4 if kind == 4 else 80)
    return numeric, at + 8


def _command_words(words: NDArray[np.uint64]) -> NDArray[np.bool_]:
    """Each word of eight codes is followed by one word for each code that says "spelt out"."""
    strides = (np.bitwise_count((words.view(np.uint8) == _LITERAL).view(np.uint64)) + 1).tobytes()
    is_command, at, end = bytearray(len(words)), 0, len(words)
    while at < end:
        is_command[at] = 1
        at += strides[at]
    return np.frombuffer(is_command, bool)
