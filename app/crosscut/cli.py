"""crosscut-cli: recipes and codebooks without a display."""

import argparse
import io
import json
import os
import sys
from collections.abc import Iterable, Sequence
from importlib.metadata import version
from pathlib import Path

from crosscut_analysis.work import Progress

from . import api
from .data.codebook import codebook
from .engine import Engine
from .errors import CrosscutError, unknown
from .examples import write_example
from .export.formats import FIGURE_FORMATS, TABLE_FORMATS
from .export.journals import PRESETS, journal_named
from .export.results import Wanted, save_results
from .words import counted


def main(arguments: Sequence[str] | None = None) -> int:
    if isinstance(sys.stdout, io.TextIOWrapper):
        sys.stdout.reconfigure(errors="replace")  # a console may lack the letters of a label
    options = _parser().parse_args(arguments)
    try:
        return options.command(options) or 0
    except CrosscutError as error:
        print(f"crosscut-cli: {error}", file=sys.stderr)
        return 2
    except BrokenPipeError:  # whoever read the output has seen enough; the rest must not fail again on exit
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
        return 1


def _parser() -> argparse.ArgumentParser:
    parser = argparse.ArgumentParser("crosscut-cli", description="Crosscut without a window.")
    parser.add_argument("--version", action="version", version=version("crosscut"))
    commands = parser.add_subparsers(required=True, metavar="COMMAND")

    run = commands.add_parser("run", help="run a recipe or a project, and write its figures and tables")
    run.add_argument("recipe", type=Path)
    run.add_argument("--out", type=Path, required=True, metavar="DIR", help="gets one folder for each analysis")
    run.add_argument("--figures", help=f"any of {','.join(FIGURE_FORMATS)} (default: pdf, or the journal's first)")
    run.add_argument("--tables", default="csv", help=f"any of {','.join(TABLE_FORMATS)} (default: csv)")
    run.add_argument("--journal", default="", metavar="PRESET", help=f"one of {', '.join(filter(None, PRESETS))}")
    run.set_defaults(command=_run)

    describe = commands.add_parser("describe", help="print a survey's codebook")
    describe.add_argument("file", type=Path)
    describe.add_argument("--json", action="store_true", help="as JSON, with every value and its count")
    describe.set_defaults(command=_describe)

    convert = commands.add_parser("convert", help="write a survey, or a study's recoded data, in another format")
    convert.add_argument("file", type=Path)
    convert.add_argument("out", type=Path, help="ends in .sav, .dta, .csv or .xlsx")
    convert.set_defaults(command=_convert)

    report = commands.add_parser("report", help="write one report of a recipe or a project")
    report.add_argument("recipe", type=Path)
    report.add_argument("out", type=Path, help="ends in .docx or .html")
    report.set_defaults(command=lambda options: api.write_report(options.recipe, options.out))

    replicate = commands.add_parser("replicate", help="write a replication folder")
    replicate.add_argument("recipe", type=Path)
    replicate.add_argument("--out", type=Path, required=True, metavar="DIR", help="a new or empty folder")
    replicate.add_argument("--with-data", action="store_true", help="include the survey, and tables of respondents")
    replicate.set_defaults(command=lambda options: _warn(api.replicate(options.recipe, options.out, options.with_data)))

    verify = commands.add_parser("verify", help="rerun a replication folder, and say whether its numbers agree")
    verify.add_argument("folder", type=Path)
    verify.add_argument(
        "--data", type=Path, action="append", default=[], help="a survey file, or a folder that holds it"
    )
    verify.add_argument("--out", type=Path, metavar="DIR", help="write the results again, here")
    verify.set_defaults(command=_verify)

    example = commands.add_parser("example", help="write the simulated example survey and its recipe")
    example.add_argument("folder", type=Path)
    example.set_defaults(command=lambda options: print(write_example(options.folder)))

    check = commands.add_parser("self-test", help="read each format, run each method and write each export")
    check.set_defaults(command=_self_test)
    return parser


def _formats(given: str, what: str, known: Sequence[str]) -> list[str]:
    formats = ["tiff" if form == "tif" else form for form in given.lower().replace(",", " ").split()]
    for form in formats:
        if form not in known:
            raise unknown(f"{what} format", form, known)
    return formats


def _run(options: argparse.Namespace) -> None:
    figures = None if options.figures is None else _formats(options.figures, "figure", FIGURE_FORMATS)
    wanted = Wanted(figures, _formats(options.tables, "table", TABLE_FORMATS), options.journal)
    with api.opened(options.recipe) as (project, _):
        journal_named(options.journal, project.journals)
        if not (reports := Engine().run(project, Progress())):
            raise CrosscutError("There is nothing to run. Add an [[analysis]] table.")
        problems = list(save_results(project, reports, options.out, wanted, Progress()))
    for name, report in reports.items():
        print(f"{options.out / name}\n  {report.headline}")
        for notice in report.notices:
            print(f"  {'Warning' if notice.warning else 'Note'}: {notice}")
    _warn(problems)


def _warn(problems: Iterable[str]) -> None:
    for problem in problems:
        print(f"Warning: {problem}")


def _verify(options: argparse.Namespace) -> int:
    print(verification := api.verify(options.folder, options.data, options.out))
    return 0 if verification.agrees else 1


def _self_test(options: argparse.Namespace) -> int:
    from .selftest import self_test

    return 1 if self_test() else 0


def _convert(options: argparse.Namespace) -> None:
    for notice in api.convert(options.file, options.out):
        print(f"Note: {notice}")


def _describe(options: argparse.Namespace) -> None:
    book = codebook(api.read(options.file))
    if options.json:
        print(json.dumps(book, indent=1))
        return
    print(f"{counted(book['rows'], 'row')}, {counted(len(book['variables']), 'variable')}")
    for notice in book["notices"]:
        print(f"Note: {notice}")
    width = min(max(len(variable["name"]) for variable in book["variables"]), 32)
    print(f"{'name':{width}}  {'kind':7}  {'valid':>9}  {'missing':>9}  label")
    for variable in book["variables"]:
        print("{name:{width}}  {kind:7}  {valid:9,}  {missing:9,}  {label}".format(width=width, **variable))


if __name__ == "__main__":
    sys.exit(main())
