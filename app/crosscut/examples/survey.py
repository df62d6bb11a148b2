"""A simulated election survey of an imaginary country.

Planted in it: three in ten supporters of the Conservative Union welcome immigration and Europe, as hardly anyone
in the Homeland Party does; migrants are more religious than comparable natives only where schooling is short; and the
regions are of two types in how much their people take part in politics.
"""

from collections.abc import Mapping, Sequence
from pathlib import Path
from typing import Any

import numpy as np
import pandas as pd
import pyreadstat
from numpy.typing import NDArray

from crosscut_analysis.types import Floats, Ints

PARTIES = ["Conservative Union", "Homeland Party", "Social Democrats", "Liberals", "Greens", "No party"]
_PARTY_SHARES = [0.27, 0.14, 0.26, 0.1, 0.08, 0.15]
# Each party's mean on three attitudes: markets, tradition, and trust in institutions.
_PARTY_MEANS = np.array(
    [[0.4, 0.25, 0], [0.3, 0.4, -0.1], [-0.7, -0.2, 0.1], [0.5, -0.6, 0.4], [-0.6, -0.9, 0], [0, 0, -0.4]]
)
_AGREE = ["Disagree strongly", "Disagree", "Neither", "Agree", "Agree strongly"]
_NON_ANSWERS = {77: "Refused", 88: "Don't know"}
_LANDS = ("Alder", "Birch", "Cedar", "Elm", "Hazel", "Larch", "Maple", "Rowan", "Willow")
_REGIONS = 4 * len(_LANDS)

# Name: question, the ends of a 0–10 scale (None: agree or disagree), loadings on the attitudes, on the planted split.
_ITEMS: dict[str, tuple[str, tuple[str, str] | None, tuple[float, float, float], float]] = {
    "left_right": ("Place on the left–right scale", ("Left", "Right"), (0.7, 0.4, 0), 0),
    "trust_parliament": ("Trust in parliament", ("No trust", "Complete trust"), (0, 0, 0.9), 0),
    "trust_courts": ("Trust in the courts", ("No trust", "Complete trust"), (0, 0, 0.8), 0),
    "trust_press": ("Trust in the press", ("No trust", "Complete trust"), (0, -0.2, 0.7), 0),
    "democracy": ("Satisfaction with democracy", ("Dissatisfied", "Satisfied"), (0.2, 0, 0.8), 0),
    "immigration_economy": ("Immigration's effect on the economy", ("Bad", "Good"), (0.5, -0.3, 0.3), 1),
    "immigration_culture": ("Immigration's effect on culture", ("Undermines", "Enriches"), (-0.2, -0.6, 0.2), 1),
    "europe_attached": ("Attachment to Europe", ("Not attached", "Very attached"), (0.1, 0.2, 0.6), 1),
    "europe_union": ("European unification", ("Gone too far", "Go further"), (-0.5, 0.1, 0.3), 1),
    "refugees": ("The country should take in more refugees", None, (-0.5, -0.4, 0), 0.8),
    "world_trade": ("Trade with other countries does us good", None, (0.6, 0, 0.2), 0.6),
    "redistribute": ("The state should reduce income differences", None, (-0.9, 0, 0), 0),
    "cut_taxes": ("Taxes should be cut, even at the cost of services", None, (0.8, 0, 0), 0),
    "unions": ("Trade unions need more power", None, (-0.8, 0, 0), 0),
    "private_health": ("Private firms should run more hospitals", None, (0.7, 0, 0.1), 0),
    "obedience": ("Schools should teach obedience", None, (0, 0.8, 0), 0),
    "sentences": ("Offenders should get longer sentences", None, (0.1, 0.7, -0.2), 0),
    "marriage": ("Same-sex couples should be free to marry", None, (0, -0.9, 0), 0),
    "climate": ("The climate should come before growth", None, (-0.4, -0.5, 0), 0),
}
_ACTS = {
    "voted": ("Voted in the last election", 0.6),
    "petition": ("Signed a petition in the last year", -1.0),
    "contacted": ("Contacted a politician in the last year", -1.7),
    "demonstrated": ("Went to a demonstration in the last year", -2.3),
    "boycotted": ("Boycotted a product in the last year", -1.5),
}


class _Survey:
    def __init__(self, people: int, seed: int) -> None:
        self.random = np.random.default_rng(seed)
        self.people = people
        self.columns: dict[str, Floats] = {}
        self.questions: dict[str, str] = {}
        self.labels: dict[str, dict[int, str]] = {}
        self.missing: dict[str, list[int]] = {}

    def noise(self, sd: float) -> Floats:
        return self.random.normal(0, sd, self.people)

    def add(
        self, name: str, question: str, codes: NDArray[Any], labels: Mapping[int, str] | None = None, gaps: float = 0
    ) -> None:
        self.columns[name], self.questions[name], self.labels[name] = codes.astype(float), question, dict(labels or {})
        if gaps:
            skipped = self.random.random(self.people) < gaps
            self.columns[name][skipped] = self.random.choice(list(_NON_ANSWERS), skipped.sum(), p=[0.25, 0.75])
            self.labels[name] |= _NON_ANSWERS
            self.missing[name] = list(_NON_ANSWERS)


def write_survey(path: Path, people: int = 3000, seed: int = 0) -> None:
    survey = _Survey(people, seed)
    party = survey.random.choice(len(PARTIES), people, p=_PARTY_SHARES)
    survey.add("party", "Party supported", party + 1, _numbered(PARTIES), gaps=0.02)
    _add_attitudes(survey, party)
    _add_regions(survey)
    _add_background(survey)
    pyreadstat.write_sav(
        pd.DataFrame(survey.columns),
        path,
        file_label="Simulated data: no real people",
        column_labels=survey.questions,
        variable_value_labels={name: labels for name, labels in survey.labels.items() if labels},
        missing_ranges=survey.missing,
    )


def _add_attitudes(survey: _Survey, party: Ints) -> None:
    attitudes = _PARTY_MEANS[party] + survey.random.normal(0, 1.2, (survey.people, 3))
    open_wing = survey.random.random(survey.people) < np.array([0.3, 0.01, 0.55, 0.8, 0.85, 0.3])[party]
    for name, (question, ends, loadings, on_split) in _ITEMS.items():
        opinion = attitudes @ loadings + on_split * np.where(open_wing, 1.05, -0.45) + survey.noise(0.55)
        if ends:
            survey.add(
                name, question, np.clip(np.round(5 + 2.2 * opinion), 0, 10), {0: ends[0], 10: ends[1]}, gaps=0.012
            )
        else:
            survey.add(name, question, np.clip(np.round(3 + opinion), 1, 5), _numbered(_AGREE), gaps=0.012)
    planted = {0: "Closed wing", 1: "Open wing"}
    survey.add("planted_wing", "The planted split (known only because the data are simulated)", open_wing, planted)


def _add_regions(survey: _Survey) -> None:
    region = survey.random.integers(_REGIONS, size=survey.people)
    names = [f"{side} {land}" for land in _LANDS for side in ("North", "East", "South", "West")]
    survey.add("region", "Region", region + 1, _numbered(names))
    active = (np.where(np.arange(_REGIONS) % 3 == 0, 1.0, 0.0) + survey.random.normal(0, 0.12, _REGIONS))[region]
    engagement = active + 1.3 * (survey.random.random(survey.people) < 0.3)
    for name, (question, base) in _ACTS.items():
        did = survey.random.logistic(size=survey.people) < base + engagement
        survey.add(name, question, np.where(did, 1.0, 2.0), _numbered(["Yes", "No"]), gaps=0.005)


def _add_background(survey: _Survey) -> None:
    random, people = survey.random, survey.people
    migrant = random.random(people) < 0.16
    milieu = random.choice(3, people, p=[0.36, 0.34, 0.3])  # graduates, workers, pensioners
    age = np.clip(np.round(np.array([39, 37, 70])[milieu] + survey.noise(8)), 18, 95)
    schooling = np.clip(np.round(np.array([17, 11, 11])[milieu] + survey.noise(1.7)), 5, 24)
    income = np.clip(np.round(np.array([8, 4.3, 3.8])[milieu] + survey.noise(1.6)), 1, 10)
    faith = np.array([3, 3.2, 5.5])[milieu] + migrant * np.array([0.1, 2.6, 1.2])[milieu] + survey.noise(2)
    survey.add("born_here", "Born in the country", np.where(migrant, 2.0, 1.0), _numbered(["Born here", "Born abroad"]))
    survey.add("gender", "Gender", random.integers(1, 3, people), _numbered(["Man", "Woman"]))
    survey.add("age", "Age in years", age)
    survey.add("schooling", "Years of education", schooling, gaps=0.01)
    survey.add("income", "Household income decile", income, {1: "Lowest", 10: "Highest"}, gaps=0.05)
    survey.add(
        "religiosity", "How religious", np.clip(np.round(faith), 0, 10), {0: "Not at all", 10: "Very"}, gaps=0.01
    )
    weight = np.exp(survey.noise(0.25) - (age - 48) / 90)  # the young answer surveys less often
    survey.add("weight", "Survey weight", np.round(weight / weight.mean(), 4))


def _numbered(labels: Sequence[str]) -> dict[int, str]:
    return dict(enumerate(labels, 1))
