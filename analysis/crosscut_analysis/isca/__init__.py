"""The inductive subgroup comparison approach (Drouhot 2021)."""

from .cmeans import Partition, Validity, fuzzy_cmeans, memberships_for, squared_distances, validity
from .draws import draw_assignments
from .models import Estimates, Models, fit_models
from .profiles import Profile, profile
from .sweep import independent_columns

__all__ = [
    "Estimates",
    "Models",
    "Partition",
    "Profile",
    "Validity",
    "draw_assignments",
    "fit_models",
    "fuzzy_cmeans",
    "independent_columns",
    "memberships_for",
    "profile",
    "squared_distances",
    "validity",
]
