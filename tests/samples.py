"""Settings under which each method runs on the example survey."""

_PARTIES = {
    "target": "party == 1",
    "background": "party == 2",
    "variables": ["europe_union", "refugees", "world_trade", "unions", "marriage", "climate"],
}
SETTINGS = {"cmca": _PARTIES, "cpca": _PARTIES}
