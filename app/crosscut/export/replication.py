"""A folder from which anyone who has the data can rerun a study, and see whether the numbers still agree."""

import json
import platform
import shutil
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from importlib.metadata import version
from importlib.resources import files
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any

import numpy as np

from crosscut_analysis.work import Progress

from ..data.codebook import entry
from ..data.dataset import Dataset
from ..engine import Engine
from ..errors import CrosscutError
from ..files import write_text
from ..project import Project
from ..project.recipe import files_of, parse_recipe, recipe_text, with_files
from ..project.vault import Vault, matches
from ..report import Report, table
from .results import Wanted, save_results
from .tables import save_csv

_LIBRARIES = ("crosscut", "numpy", "scipy", "pandas", "pyreadstat", "matplotlib")
_FEWEST_TO_LIST = 5  # an unlabelled answer that fewer gave might be somebody's name
_TOLERANCE = 1e-5


@dataclass(frozen=True)
class Verification:
    differences: Sequence[str]
    versions: Sequence[str]  # the libraries that have changed since

    @property
    def agrees(self) -> bool:
        return not self.differences

    def __str__(self) -> str:
        return "\n".join(
            ["The numbers agree." if self.agrees else "The numbers differ.", *self.differences, *self.versions]
        )


def save_replication(
    project: Project, folder: Path, engine: Engine, vault: Vault, progress: Progress, with_data: bool
) -> list[str]:
    """Gives whatever fell short. The folder must be new, so that nothing from an earlier export is passed on."""
    if folder.exists() and (not folder.is_dir() or any(folder.iterdir())):
        raise CrosscutError(f"{folder} is not an empty folder. Choose a new name.")
    project = engine.pinned(project, progress)
    reports, kept = engine.run(project, progress), {file: vault.keep(file, progress) for file in files_of(project)}
    names = {file: f"data/{number}/{file.name}" for number, file in enumerate(kept, 1)}
    manifest = {
        "versions": {"python": platform.python_version(), **{name: version(name) for name in _LIBRARIES}},
        "data": {names[file]: {"sha256": one.checksum, "bytes": one.copy.stat().st_size} for file, one in kept.items()},
        "numbers": _fingerprints(reports),
    }
    try:
        folder.parent.mkdir(parents=True, exist_ok=True)
        with TemporaryDirectory(dir=folder.parent, prefix=".") as scratch:
            draft = Path(scratch) / "folder"
            problems = list(save_results(project, reports, draft / "results", Wanted(individuals=with_data), progress))
            write_text(draft / "recipe.toml", recipe_text(with_files(project, names.__getitem__)))
            write_text(draft / "manifest.json", json.dumps(manifest, indent=1) + "\n")
            save_csv(table(list(_codebook(engine.dataset(project, progress)))), draft / "codebook.csv")
            for name in ("README.txt", "rerun.py"):
                write_text(draft / name, files("crosscut_resources").joinpath("replication", name).read_text("utf-8"))
            for file, one in kept.items() if with_data else ():
                (draft / names[file]).parent.mkdir(parents=True)
                shutil.copyfile(one.copy, draft / names[file])
            if folder.exists():
                folder.rmdir()
            draft.rename(folder)
    except OSError as error:
        raise CrosscutError(f"Could not write {folder}: {error.strerror}. Choose another place.") from error
    return problems


def verify(folder: Path, places: Sequence[Path], out: Path | None, progress: Progress) -> Verification:
    """`places` are data files, or folders to look for them in. With `out`, the results are written again."""
    try:
        manifest = json.loads((folder / "manifest.json").read_text("utf-8"))
        project = parse_recipe((folder / "recipe.toml").read_text("utf-8"))
        wanted = {file: dict(manifest["data"][file.as_posix()]) for file in files_of(project)}
        expected, versions = dict(manifest["numbers"]), dict(manifest["versions"])
    except (OSError, ValueError, LookupError, TypeError) as error:
        raise CrosscutError(f"{folder} is not a whole replication folder ({error}). Export it again.") from None
    places = [*places, *folder.glob("data/*"), folder, folder.resolve().parent, Path()]
    found = {file: _find(file.name, about, places, progress) for file, about in wanted.items()}
    with TemporaryDirectory() as scratch:
        for number, (file, place) in enumerate(found.items()):  # a reader goes by the ending, which may have changed
            if place.suffix.lower() != file.suffix.lower():
                found[file] = Path(shutil.copyfile(place, Path(scratch) / f"{number}{file.suffix}"))
        project = with_files(project, found.__getitem__)
        reports = Engine().run(project, progress)
    if out:
        list(save_results(project, reports, out, Wanted(), progress))
    numbers = _fingerprints(reports)
    differences = [f"  {name}" for name in {**expected, **numbers} if not _agree(expected.get(name), numbers.get(name))]
    changed = (name for name in _LIBRARIES if versions.get(name) != version(name))
    return Verification(
        differences, [f"{name} was {versions.get(name)}, and is now {version(name)}." for name in changed]
    )


def _find(name: str, about: Mapping[str, Any], places: Sequence[Path], progress: Progress) -> Path:
    for place in places:
        for file in sorted(place.glob("*")) if place.is_dir() else [place]:
            if (
                file.is_file()
                and file.stat().st_size == about.get("bytes")
                and matches(file, about.get("sha256", ""), progress)
            ):
                return file.resolve()
    raise CrosscutError(
        f"No file has the checksum of {name}. Put it in the replication folder, or say where with --data."
    )


def _fingerprints(reports: Mapping[str, Report]) -> dict[str, Any]:
    """Every summary, and for every column of numbers a few sums that any change would disturb but tell of nobody."""
    found: dict[str, Any] = {}
    for name, report in reports.items():
        found |= {f"{name}: {key}": value for key, value in json.loads(json.dumps(dict(report.summary))).items()}
        for part, frame in report.tables.items():
            found[f"{name}: {part}"] = list(frame.shape)
            for title, column in frame.select_dtypes("number").drop(columns="seconds", errors="ignore").items():
                values = np.nan_to_num(column.to_numpy(float), posinf=0, neginf=0)
                size = float(np.abs(values).sum())
                waves = [float(values @ np.cos(step * np.arange(len(values)))) for step in (0, 1)]
                found[f"{name}: {part}, {title}"] = [size, *(2 * size + wave for wave in waves)]
    return found


def _agree(one: Any, other: Any) -> bool:
    if isinstance(one, dict) and isinstance(other, dict):
        return list(one) == list(other) and _agree(list(one.values()), list(other.values()))
    if isinstance(one, list) and isinstance(other, list):
        return len(one) == len(other) and all(map(_agree, one, other))
    if isinstance(one, float) and isinstance(other, float):
        return abs(one - other) <= _TOLERANCE * max(abs(one), 1e-4)
    return bool(one == other)


def _codebook(data: Dataset) -> Iterator[dict[str, Any]]:
    for about in map(entry, data.variables.values()):
        shown = (one for one in about.get("values", ()) if one["label"] or one["count"] >= _FEWEST_TO_LIST)
        answers = (
            f"{one['value']} {one['label']}".strip() + f" ({one['count']}{', missing' * one['missing']})"
            for one in shown
        )
        yield {name: about[name] for name in ("name", "label", "kind", "valid", "missing")} | {
            "answers": "; ".join(answers)
        }
