"""Settings under which each method runs quickly on the example survey, for the self-test and the tests."""

from typing import Any

_PARTIES = {
    "target": "party == 1",
    "background": "party == 2",
    "variables": ["europe_union", "refugees", "world_trade", "unions", "marriage", "climate"],
}
_MIGRANTS = {
    "majority": "born_here == 1",
    "minority": "born_here == 2",
    "variables": ["age", "schooling", "income"],
    "outcome": "religiosity",
    "predictors": ["gender", "minority:gender"],
    "draws": 40,
}
_ACTS = {"variables": ["voted", "petition", "contacted", "demonstrated", "boycotted"], "max_clusters": 4}
_GENDERS = {**_ACTS, "unit": "region", "first": "gender == 1", "second": "gender == 2"}
_ISSUES = {"variables": ["unions", "cut_taxes", "marriage", "obedience", "climate"], "where": "region < 6"}
SETTINGS: dict[str, dict[str, Any]] = {
    **dict.fromkeys(["mca", "pca", "ca", "basic-space", "ooc", "aldrich-mckelvey"], _ISSUES),
    "bmfa": {**_ISSUES, "chains": 2, "burn_in": 20, "draws": 30},
    "scaling-comparison": {**_ISSUES, "methods": ["pca", "mca"]},
    **dict.fromkeys(["ggum", "single-peaked"], _ISSUES),
    "simulation": {"persons": 60, "items": 8},
    "recovery": {"persons": 50, "items": 8, "replications": 3},
    "mixture": _ACTS,
    "mixture-comparison": _GENDERS,
    "isca": _MIGRANTS,
    "contrast-scan": {"groups": "gender", "variables": _PARTIES["variables"], "permutations": 19},
    "cmca": _PARTIES,
    "cpca": _PARTIES,
}
