"""Settings under which each method runs on the example survey."""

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
SETTINGS = {"mixture": _ACTS, "mixture-comparison": _GENDERS, "isca": _MIGRANTS, "cmca": _PARTIES, "cpca": _PARTIES}
