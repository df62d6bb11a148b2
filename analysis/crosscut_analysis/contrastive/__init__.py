"""Contrastive MCA (Fujiwara and Liu 2023) and contrastive PCA (Abid and others 2018)."""

from .alpha import ALPHA_CEILING, FOLDS, HeldOut, held_out_alpha, trace_ratio_alpha
from .contrast import Axes, Contrast, Groups
from .forms import CategoryForm, Form, NumberForm

__all__ = [
    "ALPHA_CEILING",
    "FOLDS",
    "Axes",
    "CategoryForm",
    "Contrast",
    "Form",
    "Groups",
    "HeldOut",
    "NumberForm",
    "held_out_alpha",
    "trace_ratio_alpha",
]
