"""Contrastive MCA and PCA: what divides a target group but not a background group."""

from ..method import Method, ResultView
from . import scan
from .fit import fit_cmca, fit_cpca
from .report import nearby_alphas, report
from .settings import CmcaSettings, ContrastView, CpcaSettings

CMCA = Method(
    name="cmca",
    title="Contrastive MCA",
    tab="Contrastive",
    purpose="For answers in categories. Finds the combinations that divide the target but not the background.",
    settings=CmcaSettings,
    view=ContrastView,
    fit=fit_cmca,
    report=report,
    nearby=nearby_alphas,
)
CPCA = Method(
    name="cpca",
    title="Contrastive PCA",
    tab="Contrastive",
    purpose="For numbers and ordered scales. Finds the directions in which the target varies but not the background.",
    settings=CpcaSettings,
    view=ContrastView,
    fit=fit_cpca,
    report=report,
    nearby=nearby_alphas,
)
SCAN = Method(
    name="contrast-scan",
    title="Scan all pairs of groups",
    tab="Contrastive",
    purpose="Sets every group against every other, and shows which pairs hide a division. Also a balance check.",
    settings=scan.ScanSettings,
    view=ResultView,
    fit=scan.fit,
    report=scan.report,
)
