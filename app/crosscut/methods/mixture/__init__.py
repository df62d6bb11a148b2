"""Mixture clustering of respondents or of units such as regions, and the comparison of two solutions."""

from ..clusters import ClusterView, nearby_counts
from ..method import Method
from . import comparison, comparison_report
from .fit import fit
from .report import report
from .settings import ComparisonSettings, MixtureSettings, MixtureView

MIXTURE = Method(
    name="mixture",
    title="Find clusters",
    tab="Mixture",
    purpose="Clusters people or regions by their answers, and lets the data say how many clusters there are.",
    settings=MixtureSettings,
    view=MixtureView,
    fit=fit,
    report=report,
    nearby=nearby_counts,
)
MIXTURE_COMPARISON = Method(
    name="mixture-comparison",
    title="Compare two solutions",
    tab="Mixture",
    purpose="Clusters two survey rounds separately, matches their clusters, and shows who moved.",
    settings=ComparisonSettings,
    view=ClusterView,
    fit=comparison.compare,
    report=comparison_report.report,
)
