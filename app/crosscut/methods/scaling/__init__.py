"""The Scaling tab's methods. Each makes a `Scaled`, and one report serves them all."""

from functools import partial

from ..maps import MapView
from ..method import Method
from . import closed_forms, comparison, factors, ideal_points, mca
from .report import report
from .view import ScalingView

_scaling = partial(Method, tab="Scaling", view=ScalingView, report=report)
SCALING_METHODS = (
    _scaling(
        name="mca",
        title="MCA",
        purpose="For answers in categories, ordered or not. Also specific, subset and class-specific MCA.",
        settings=mca.McaSettings,
        fit=mca.fit,
    ),
    _scaling(
        name="pca",
        title="PCA",
        purpose="For numbers and long scales on which more of one thing goes with more of another.",
        settings=closed_forms.PcaSettings,
        fit=closed_forms.fit_pca,
    ),
    _scaling(
        name="ca",
        title="Correspondence analysis",
        purpose="For a cross-table, for counts, or for ratings where people agree only with what is near them.",
        settings=closed_forms.CaSettings,
        fit=closed_forms.fit_ca,
    ),
    _scaling(
        name="basic-space",
        title="Basic Space",
        purpose="For issue scales with many gaps: least squares on whatever each person answered.",
        settings=ideal_points.BasicSpaceSettings,
        fit=ideal_points.fit_basic_space,
    ),
    _scaling(
        name="ooc",
        title="Ordered optimal classification",
        purpose="For ordered answers when you would assume nothing but their order. Cannot use a weight.",
        settings=ideal_points.OocSettings,
        fit=ideal_points.fit_ooc,
    ),
    _scaling(
        name="bmfa",
        title="Bayesian mixed factor analysis",
        purpose="For ordered and numeric items together, with each score's uncertainty. Cannot use a weight.",
        settings=factors.FactorSettings,
        fit=factors.fit,
    ),
    _scaling(
        name="aldrich-mckelvey",
        title="Aldrich–McKelvey",
        purpose="For placements of parties or candidates on one scale, which everyone uses differently.",
        settings=ideal_points.PlacementSettings,
        fit=ideal_points.fit_placements,
    ),
)
SCALING_COMPARISON = Method(
    name="scaling-comparison",
    title="Compare methods",
    tab="Scaling",
    purpose="Shows the same respondents under several methods, turned to match, and how far their axes agree.",
    settings=comparison.ComparisonSettings,
    view=MapView,
    fit=partial(comparison.fit, {method.name: method for method in SCALING_METHODS}),
    report=comparison.report,
)
