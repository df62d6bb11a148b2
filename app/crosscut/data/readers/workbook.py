"""Excel and OpenDocument workbooks."""

from functools import partial
from pathlib import Path
from typing import Any
from zipfile import BadZipFile, ZipFile, is_zipfile

from crosscut_analysis.work import Progress

from ...errors import CrosscutError, Notice, unknown
from ...words import code_text, listed
from ..source import Source
from .isolation import DAMAGED, in_own_process
from .limits import MOST_UNPACKED_WORKBOOK, require_size, require_unpacks_within
from .reading import Reading
from .table import read_table


def read(path: Path, source: Source, progress: Progress, most_rows: int | None) -> Reading:
    return in_own_process(progress, _read, path, source, most_rows)


def _read(path: Path, source: Source, most_rows: int | None) -> Reading:
    from python_calamine import CalamineError, CalamineWorkbook, SheetTypeEnum

    try:
        if is_zipfile(path):
            with ZipFile(path) as archive:
                require_unpacks_within(archive, MOST_UNPACKED_WORKBOOK)
        book = CalamineWorkbook.from_path(path)
        names = [about.name for about in book.sheets_metadata if about.typ == SheetTypeEnum.WorkSheet]
        sheets = map(
            partial(book.get_sheet_by_name, load_merged_cells=False),
            names if source.sheet is None else [_named(source.sheet, names)],
        )
        sheet = max(sheets, key=lambda sheet: (sheet.name == "Data" and sheet.height > 1, sheet.height * sheet.width))
        require_size(sheet.height, sheet.width)
        cells = sheet.to_python(skip_empty_area=False)
    except (CalamineError, BadZipFile, OSError, ValueError) as error:
        raise CrosscutError(DAMAGED.format(detail=f", or needs a password ({error})")) from None
    # Numbers are spelt with a point here, whatever the sheet shows.
    with_point = source.model_copy(update={"decimal": "."})
    reading = read_table((list(map(_text, row)) for row in cells), with_point, most_rows, ".")
    data = reading.data
    if source.sheet is None and (others := [f"“{name}”" for name in names if name != sheet.name]):
        data = data.with_notice(Notice(f"Read the sheet “{sheet.name}”, and not {listed(others, 4, 'or')}."))
    return Reading(data, {**reading.choices, "decimal": None, "sheet": sheet.name}, {"sheet": names})


def _named(sheet: str | int, names: list[str]) -> str:
    if isinstance(sheet, int) and 1 <= sheet <= len(names):
        return names[sheet - 1]
    if str(sheet) not in names:
        raise unknown("sheet", sheet, names)
    return str(sheet)


def _text(cell: Any) -> str:
    if isinstance(cell, bool):
        return str(cell).upper()
    return code_text(cell) if isinstance(cell, float) and cell.is_integer() else str(cell)
