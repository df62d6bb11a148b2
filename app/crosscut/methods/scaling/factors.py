"""Bayesian mixed factor analysis."""

from collections.abc import Sequence
from functools import partial

import numpy as np

from crosscut_analysis.scaling.factor_model import Posterior, choose_anchors, sample_posterior

from ...data.coding import numbers
from ...errors import CrosscutError, Cure, Notice
from ...options import VariableNames, option
from ...report import Axis, Figure, Key, Line, Panel, padded
from ...report.palette import distinct
from ...words import listed
from ..method import Run
from .ideal_points import OocSettings, ideal_points, ordered_codes
from .scaled import Cloud, Scaled, of_variables, rank_notices, require_no_weight, scaling_sample

_MOST_NUMBERS = 100_000_000


class FactorSettings(OocSettings):
    chains: int = option("Chains", "Independent runs, which should agree.", 4, rare=True, ge=1, le=32)
    burn_in: int = option("Burn-in", "Draws discarded at the start of each chain.", 150, rare=True, ge=10, le=10**6)
    draws: int = option("Draws", "Draws kept from each chain.", 400, rare=True, ge=20, le=10**6)
    anchors: VariableNames = option(
        "Anchors",
        "One variable an axis: positive on it, and 0 on later axes. Leave it empty to have them chosen.",
        (),
        rare=True,
    )


def fit(run: Run, settings: FactorSettings) -> Scaled:
    require_no_weight(run, settings, "Bayesian factor analysis")
    factors = max(min(settings.dimensions, len(settings.variables) - 1), 1)
    if settings.anchors and (
        len(set(settings.anchors)) != factors or not set(settings.anchors) <= set(settings.variables)
    ):
        raise CrosscutError(
            f"The anchors must be {factors} of the variables.", Cure("Choose them for me", {"anchors": None})
        )
    if settings.chains * settings.draws * len(settings.variables) * (factors + 4) > _MOST_NUMBERS:
        raise CrosscutError("So many draws of so many parameters cannot be kept. Use fewer draws or chains.")
    sample, variables = scaling_sample(run, settings, settings.missing, 1)
    ordinal = [one for one in variables if one.kind != "numeric" or len(one.answers) == 2]
    ordered = ordinal + [one for one in variables if one not in ordinal]
    values, names = numbers(ordered), [one.name for one in ordered]
    run.progress.check()
    rest = values[:, len(ordinal) :]
    anchors = [names.index(name) for name in settings.anchors] or choose_anchors(values, factors)
    posterior = sample_posterior(
        ordered_codes(ordinal) if ordinal else np.empty((0, len(values)), int),
        ((rest - np.nanmean(rest, axis=0)) / np.nanstd(rest, axis=0, ddof=1)).T,
        anchors,
        settings.chains,
        settings.burn_in,
        settings.draws,
        settings.seed,
        run.progress,
    )

    items, kinds, indices = (list(part) for part in zip(*posterior.parameters, strict=True))
    labels = [f"{names[item]}: {kind} {index or ''}".strip() for item, kind, index in posterior.parameters]
    estimates = {name: getattr(posterior, name) for name in ("mean", "sd", "effective_size", "r_hat")}
    who = {"variable": [names[item] for item in items], "kind": kinds, "index": indices, **estimates}
    worst, fewest = float(posterior.r_hat.max()), float(posterior.effective_size.min())
    notices = rank_notices(settings.dimensions, factors)
    if worst > 1.1 or fewest < 25:
        slow = listed(labels[one] for one in np.argsort(-posterior.r_hat)[:3])
        longer = {"draws": min(settings.draws * 4, 10**6), "burn_in": min(settings.burn_in * 4, 10**6)}
        text = f"The chains have not converged ({slow}): R-hat {worst:.2f}, effective size {fewest:.0f}."
        notices.append(Notice(text, Cure("Run four times as long", longer), warning=True))
    return ideal_points(
        "Bayesian factor analysis",
        sample,
        variables,
        posterior.scores,
        Cloud(posterior.loadings[[names.index(name) for name in settings.variables]], of_variables(variables)),
        {"anchors": [names[item] for item in anchors], "r_hat": worst, "effective_size": fewest},
        f"The axes are anchored on {listed(names[item] for item in anchors)}. R-hat is at most {worst:.2f}.",
        row_aids={"sd": posterior.score_sd},
        tables={"parameters": ("Parameters", Cloud(np.empty((len(kinds), 0)), who))},
        traces=partial(_traces, posterior, labels),
        notices=notices,
    )


def _traces(posterior: Posterior, labels: Sequence[str]) -> Figure:
    chains, draws, _ = posterior.draws.shape
    kept = np.arange(0, draws, draws // 500 + 1)
    panels = []
    for one in np.argsort(-posterior.r_hat)[:6]:
        lines = [
            Line(kept + 1.0, posterior.draws[chain, kept, one], distinct(chain), 0.5, 0.8) for chain in range(chains)
        ]
        y = Axis(f"R-hat {posterior.r_hat[one]:.2f}", padded([line.y for line in lines]))
        panels.append(Panel(Axis("Draw", (0, draws)), y, lines, labels[one]))
    legend = [
        Key("The parameters on which the chains agree least"),
        *(Key(f"Chain {one + 1}", distinct(one)) for one in range(chains)),
    ]
    return Figure(panels, legend, 2, 0.5, width_mm=183)
