"""ISCA: comparing a minority with the members of the majority who resemble them."""

from ..clusters import ClusterView, nearby_counts
from ..method import Method
from .fit import fit
from .report import report
from .settings import IscaSettings

ISCA = Method(
    name="isca",
    title="Inductive subgroup comparison",
    tab="ISCA",
    purpose="Finds the majority's subgroups, and compares a minority with those who resemble them.",
    settings=IscaSettings,
    view=ClusterView,
    fit=fit,
    report=report,
    nearby=nearby_counts,
)
