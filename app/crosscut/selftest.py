"""Proof that an installed copy is whole: it reads each format, runs each method and writes each export."""

import zipfile
from collections.abc import Callable, Iterator
from functools import partial
from pathlib import Path
from tempfile import TemporaryDirectory

import pandas as pd
import pyreadstat

from crosscut_analysis.work import Progress

from . import api
from .data.source import Source
from .data.writers import DATA_FORMATS
from .examples import SURVEY_FILE, write_example
from .examples.trials import SETTINGS
from .export.formats import FIGURE_FORMATS, REPORT_FORMATS, TABLE_FORMATS
from .methods import METHODS
from .project import Analysis, Project
from .project.studies import save_study
from .project.vault import Vault
from .report import Report

_ANSWERS = pd.DataFrame({"A": [1.0, 2.0, 3.0], "B": [0.5, 4.0, 6.0]})


def self_test() -> int:
    """Prints a line for each check, and gives the number that failed."""
    failed = 0
    with TemporaryDirectory() as folder:
        for name, check in _checks(Path(folder)):
            try:
                outcome = "ok" if check() else "FAILED"
            except Exception as error:
                outcome = f"FAILED: {type(error).__name__}: {error}"
            failed += outcome != "ok"
            print(f"{name:28} {outcome}", flush=True)
    return failed


def _checks(folder: Path) -> Iterator[tuple[str, Callable[[], object]]]:
    def reads(form: str, write: Callable[[Path], object]) -> bool:
        write(folder / f"answers.{form}")
        return bool(api.read(folder / f"answers.{form}").to_pandas().equals(_ANSWERS))

    def writes(name: str, write: Callable[[Path], object]) -> bool:
        write(folder / name)
        return (folder / name).stat().st_size > 100

    plain = folder / "plain.csv"
    _ANSWERS.to_csv(plain, index=False)
    for form in DATA_FORMATS:
        yield f"write and read .{form}", partial(reads, form, partial(api.convert, plain))
    others: dict[str, Callable[[Path], object]] = {
        "zsav": partial(pyreadstat.write_sav, _ANSWERS, compress=True),
        "por": partial(pyreadstat.write_por, _ANSWERS),
        "sas7bdat": partial(pyreadstat.write_sas7bdat, _ANSWERS),
        "xpt": partial(pyreadstat.write_xport, _ANSWERS),
        "tsv": partial(_ANSWERS.to_csv, sep="\t", index=False),
        "ods": partial(_write_zip, _open_document()),
        "zip": partial(_write_zip, {"answers.csv": plain.read_text()}),
    }
    for form, write in others.items():
        yield f"read .{form}", partial(reads, form, write)

    survey = write_example(folder).with_name(SURVEY_FILE)
    data = api.read(survey)
    for method in METHODS:
        yield f"run {method}", partial(_runs, partial(api.analyze, data, method, **SETTINGS[method]))
    report = api.analyze(data, "cmca", **SETTINGS["cmca"])
    for form in FIGURE_FORMATS:
        yield f"export a figure as .{form}", partial(writes, f"map.{form}", report.figures["map"].save)
    for form in TABLE_FORMATS:
        yield f"export a table as .{form}", partial(writes, f"table.{form}", partial(report.save_table, "categories"))
    project = Project(Source(file=str(survey)), analyses=(Analysis("one", "pca", SETTINGS["pca"]),))
    study, save = (
        folder / "study.crosscut",
        partial(save_study, project, vault=Vault(folder / "vault"), progress=Progress(), linked=False),
    )
    yield "save a project", partial(writes, study.name, save)
    for form in REPORT_FORMATS:
        yield f"export a report as .{form}", partial(writes, f"report.{form}", partial(api.write_report, study))
    yield (
        "replicate and verify",
        lambda: not api.replicate(study, folder / "again") and api.verify(folder / "again").agrees,
    )


def _runs(analyze: Callable[[], Report]) -> bool:
    report = analyze()
    return all(len(table) for table in report.tables.values()) and all(one.panels for one in report.figures.values())


def _write_zip(members: dict[str, str], path: Path) -> None:
    with zipfile.ZipFile(path, "w") as archive:
        for name, text in members.items():
            archive.writestr(name, text)


def _open_document() -> dict[str, str]:
    """The least that makes a spreadsheet."""
    cell = '<table:table-cell office:value-type="string"><text:p>{}</text:p></table:table-cell>'
    rows = (
        f"<table:table-row>{''.join(map(cell.format, row))}</table:table-row>" for row in [_ANSWERS, *_ANSWERS.values]
    )
    spaces = (
        f'xmlns:{name}="urn:oasis:names:tc:opendocument:xmlns:{name}:1.0"' for name in ("office", "table", "text")
    )
    sheet = f'<office:spreadsheet><table:table table:name="Data">{"".join(rows)}</table:table></office:spreadsheet>'
    body = f"<office:body>{sheet}</office:body>"
    return {
        "mimetype": "application/vnd.oasis.opendocument.spreadsheet",
        "META-INF/manifest.xml": "<manifest/>",
        "content.xml": f"<office:document-content {' '.join(spaces)}>{body}</office:document-content>",
    }
