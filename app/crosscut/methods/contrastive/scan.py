"""Every ordered pair of a variable's groups, as target and background."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from functools import partial
from itertools import permutations
from typing import Annotated, Any, Literal

import numpy as np

from crosscut_analysis.contrastive import FOLDS, CategoryForm, Groups, held_out_alpha
from crosscut_analysis.contrastive.checks import holm, permutation_test

from ...data.coding import all_categories, categories
from ...data.rules import Choice
from ...data.sample import Sample, SampleSettings, draw_sample, missing_option
from ...errors import CrosscutError, Cure
from ...options import Options, Role, option
from ...report import Figure, Key, Parts, Report, table
from ...report.charts import heat_map
from ...report.palette import diverging
from ...words import counted, listed, p_text, rounded
from ..account import account_table
from ..method import Run
from .fit import category_table
from .settings import rare_option

_MOST_GROUPS = 15
_NOT_CLEAR = "#e4e6ea"


class Grouping(Options):
    groups: Annotated[str, Role.VARIABLE] = option(
        "Groups", "Choose the variable whose answers are the groups.", min_length=1
    )


class ScanSettings(SampleSettings, Grouping):
    missing: Literal["category", "passive", "drop"] = missing_option("category")
    smallest: int = option("Smallest group", "Groups with fewer respondents are left out.", 30, ge=2 * FOLDS)
    rare: float = rare_option()
    permutations: int | None = option(
        "Permutations",
        "The most shuffles for a pair. Automatic allows enough for a corrected p-value under 0.05.",
        None,
        rare=True,
        choices={None: "Automatic"},
        ge=19,
        le=100_000,
    )


@dataclass(frozen=True, eq=False)
class Scan:
    settings: ScanSettings
    sample: Sample
    names: Sequence[str]
    rules: Sequence[str]
    pairs: Mapping[tuple[int, int], Mapping[str, Any]]


def fit(run: Run, settings: ScanSettings) -> Scan:
    run.progress.report("Counting answers")
    if settings.groups in settings.variables or len(settings.variables) < 2:
        rest = [name for name in settings.variables if name != settings.groups]
        cures = [Cure(f"Remove {settings.groups}", {"variables": rest})] * (len(rest) > 1)
        raise CrosscutError("A scan needs at least two variables besides the one that makes the groups.", *cures)
    sample = draw_sample(
        run.data, settings, complete=[settings.groups, *settings.variables * (settings.missing == "drop")]
    )
    cells = categories(sample.data[settings.groups]).cells
    large = np.bincount(cells) >= settings.smallest
    if not 2 <= large.sum() <= _MOST_GROUPS:
        raise CrosscutError(
            f"{settings.groups} has {counted(int(large.sum()), 'group')} of at least {settings.smallest} people, and a "
            f"scan takes from 2 to {_MOST_GROUPS}. Change “smallest”, or pool its answers."
        )
    sample = sample.some(np.flatnonzero(large[cells]), f"In a group of under {settings.smallest}")
    grouping, columns = (
        categories(sample.data[settings.groups]),
        all_categories([sample.data[name] for name in settings.variables]),
    )
    indicator, passive = category_table(columns, settings.missing)
    form, units = CategoryForm(len(columns), passive, settings.rare), sample.units
    members = [np.flatnonzero(grouping.cells == group) for group in range(len(grouping.codes))]
    pairs = list(permutations(range(len(members)), 2))
    most = settings.permutations or max(199, 25 * len(pairs))

    def contrast(pair: tuple[int, int]) -> dict[str, Any]:
        groups, quiet = (
            Groups(indicator, sample.weights, members[pair[0]], members[pair[1]], form, units),
            run.progress.alone(),
        )
        curve = held_out_alpha(groups, groups.contrast(2, quiet), 2, settings.seed, quiet)
        return {
            "target": grouping.labels[pair[0]],
            "background": grouping.labels[pair[1]],
            "n_target": len(groups.target),
            "n_background": len(groups.background),
            "alpha": curve.alphas[curve.best],
            "held_out_ratio": curve.ratios[curve.best],
            "p_value": permutation_test(groups, most, settings.seed, quiet, stop_early=True).p_value,
        }

    found = run.progress.map("Scanning the pairs", contrast, pairs)
    corrected = holm(np.array([one["p_value"] for one in found]))
    rules = [Choice(settings.groups, (code,)).rule for code in grouping.codes if code is not None]
    lines = {pair: {**one, "p_corrected": p} for pair, one, p in zip(pairs, found, corrected, strict=True)}
    return Scan(settings, sample, grouping.labels, rules, lines)


def report(scan: Scan, view: object, run: Run) -> Report:
    lines = sorted(scan.pairs.values(), key=lambda one: -one["held_out_ratio"])
    clear = [f"{one['target']} against {one['background']}" for one in lines if one["p_corrected"] <= 0.05]
    headline = "No pair differs by more than chance could explain. Arms of an experiment would count as balanced."
    if clear:
        headline = f"{len(clear)} of {len(lines)} pairs are beyond chance. The strongest: {listed(clear[:3])}."
    return Report(
        headline=headline,
        summary={"pairs": len(lines), "beyond_chance": len(clear), "n": len(scan.sample), "weight": scan.sample.weight},
        figures=Parts(pairs=("Pairs", partial(_matrix, scan))),
        tables=Parts(pairs=("Pairs", partial(table, lines)), sample=("Rows used", partial(account_table, scan.sample))),
        notices=scan.sample.notices,
    )


def _matrix(scan: Scan) -> Figure:
    places, strongest = range(len(scan.names)), max(2, *(one["held_out_ratio"] for one in scan.pairs.values()))

    def cell(target: int, background: int) -> tuple[str, str]:
        if not (pair := scan.pairs.get((target, background))):
            return diverging(0), ""
        ratio, clear = pair["held_out_ratio"], pair["p_corrected"] <= 0.05
        colour = diverging(0.3 + 0.7 * np.log(max(ratio, 1)) / np.log(strongest)) if clear else _NOT_CLEAR
        return colour, (f"{ratio:.1f}" if ratio < 99 else "99+") + "*" * bool(clear)

    def describe(target: int, background: int) -> str:
        if not (pair := scan.pairs.get((target, background))):
            return ""
        return (
            f"{pair['target']} against {pair['background']}\nHeld-out ratio {rounded(pair['held_out_ratio'])}, "
            f"corrected {p_text(pair['p_corrected'])}\nClick to open the pair."
        )

    def opening(target: int, background: int) -> dict[str, Any]:
        shared = {
            name: value
            for name, value in scan.settings.spelt_out().items()
            if name not in ("groups", "smallest", "permutations")
        }
        pair = {"target": scan.rules[target], "background": scan.rules[background]}
        title = f"{scan.names[target]} against {scan.names[background]}"
        return {"method": "cmca", "name": title, **pair, **shared} if target != background else {}

    colours, texts = ([[cell(row, column)[part] for column in places] for row in places] for part in (0, 1))
    panel = heat_map(scan.names, scan.names, colours, texts, describe, opening)
    legend = [
        Key("Held-out variance, target ÷ background"),
        Key("* Beyond chance (Holm's p ≤ 0.05)", diverging(0.8), "square"),
        Key("Could be chance", _NOT_CLEAR, "square"),
    ]
    return Figure(
        [replace(panel, x=replace(panel.x, title="Background"), y=replace(panel.y, title="Target"))],
        legend,
        panel_shape=0.65,
    )
