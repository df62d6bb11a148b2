"""Contrastive MCA and PCA: what divides a target group but not a background group."""

from ..method import Method
from .fit import fit_cmca, fit_cpca
from .report import report
from .settings import CmcaSettings, ContrastView, CpcaSettings

CMCA = Method(
    name="cmca",
    title="Contrastive MCA",
    tab="Contrastive",
    purpose="For answers in categories. Finds the combinations that divide the target but not the background.",
    citation="Fujiwara, T. and Liu, T.-P. (2023). Contrastive multiple correspondence analysis (cMCA). PLOS ONE.",
    settings=CmcaSettings,
    view=ContrastView,
    fit=fit_cmca,
    report=report,
)
CPCA = Method(
    name="cpca",
    title="Contrastive PCA",
    tab="Contrastive",
    purpose="For numbers and ordered scales. Finds the directions in which the target varies but not the background.",
    citation="Abid, A. and others (2018). Contrastive principal component analysis. Nature Communications.",
    settings=CpcaSettings,
    view=ContrastView,
    fit=fit_cpca,
    report=report,
)
