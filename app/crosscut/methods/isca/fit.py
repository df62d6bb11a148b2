"""The three steps, each redone only when its own settings change."""

from dataclasses import dataclass

import numpy as np

from crosscut_analysis.isca import Profile, profile
from crosscut_analysis.types import Flags, Floats

from ...data.coding import require_few_columns
from ...data.terms import describing_columns, is_categorical
from ...errors import CrosscutError
from ..method import Run
from .outcomes import Outcomes, model_outcomes
from .settings import IscaSettings, ModelSettings, ProfileSettings, SubgroupSettings
from .subgroups import Subgroups, find_subgroups


@dataclass(frozen=True, eq=False)
class Profiles:
    names: list[str]  # of the columns
    labels: list[str]
    two_valued: Flags
    by_group: list[Profile]
    majority_mean: Floats  # over all clusters
    majority_sd: Floats


@dataclass(frozen=True, eq=False)
class IscaFit:
    settings: IscaSettings
    subgroups: Subgroups
    profiles: Profiles
    outcomes: Outcomes | None


def fit(run: Run, settings: IscaSettings) -> IscaFit:
    return IscaFit(
        settings,
        run.stage(find_subgroups, SubgroupSettings, settings),
        run.stage(_profiles, ProfileSettings, settings),
        run.stage(model_outcomes, ModelSettings, settings) if settings.outcome else None,
    )


def _profiles(run: Run, settings: ProfileSettings) -> Profiles:
    subgroups = run.stage(find_subgroups, SubgroupSettings, settings)
    sample, units = subgroups.sample, subgroups.sample.units
    variables = [
        run.data[name].rows(sample.positions) for name in dict.fromkeys(settings.variables + settings.describe)
    ]
    for variable in variables:
        if not variable.valid:
            raise CrosscutError(f"Nobody in these groups answered {variable.name}. Remove it from “Also describe”.")
    described = [(variable, column) for variable in variables for column in describing_columns(variable)]
    require_few_columns(len(described))
    values = np.column_stack([column.values for _, column in described])
    by_group = [
        profile(
            values[rows],
            sample.weights[rows],
            None if units is None else units[rows],
            subgroups.memberships[:, rows],
            subgroups.assignments[rows],
            run.progress,
        )
        for rows in (group.members for group in sample.groups)
    ]
    majority = sample.groups[0].members
    own = np.ma.masked_invalid(values[majority])
    mean = np.ma.average(own, 0, sample.weights[majority])
    sd = np.ma.sqrt(np.ma.average((own - mean) ** 2, 0, sample.weights[majority]))
    return Profiles(
        [column.name for _, column in described],
        [column.label for _, column in described],
        np.array([len(variable.answers) <= 2 or is_categorical(variable) for variable, _ in described]),
        by_group,
        np.ma.filled(mean, np.nan),
        np.ma.masked_less(sd, 1e-12).filled(np.nan),
    )
