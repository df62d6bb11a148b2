"""Splitting a cloud of people in two, and finding a short rule that picks one part out."""

from dataclasses import dataclass

import numpy as np

from .types import AnalysisError, Flags, Floats

Clauses = tuple[tuple[int, ...], ...]  # any of these, each a list of conditions that must all hold
_SMALLEST_PART = 0.05
_BEAM, _MOST_CONDITIONS = 15, 4
_COST = 0.02  # what a further condition must add to the F score


@dataclass(frozen=True, eq=False)
class _Rule:
    clauses: Clauses
    earlier: Flags  # whom the clauses before the last one pick
    last: Flags
    score: float


def clearest_split(points: Floats, weights: Floats) -> Flags:
    """The smaller side of the straight cut that explains most of the variance along its own direction."""
    best, shares = (0.0, np.zeros(len(points), bool)), weights / weights.sum()
    angles = np.linspace(0, np.pi, 12, endpoint=False)[: 12 if points.shape[1] > 1 else 1]
    for direction in np.column_stack([np.cos(angles), np.sin(angles)])[:, : points.shape[1]]:
        along = (points - shares @ points) @ direction
        order = np.argsort(along)
        below, sums = shares[order].cumsum()[:-1], (shares * along)[order].cumsum()[:-1]
        allowed = (np.abs(below - 0.5) <= 0.5 - _SMALLEST_PART) & (np.diff(along[order]) > 1e-12)
        explained = allowed * sums**2 / np.maximum(below * (1 - below) * (shares @ along**2), 1e-300)
        if explained[cut := explained.argmax()] > best[0]:
            best = explained[cut], (along <= along[order[cut]]) == (below[cut] < 0.5)
    if not best[0]:
        raise AnalysisError("These people stand too close together to be split.")
    return best[1]


def short_rule(conditions: Flags, members: Flags, weights: Floats) -> Clauses:
    """A beam search for the and/or of a few conditions (conditions × people) with the best F score for `members`."""
    table, size = conditions.astype(np.float32), weights @ members
    sides = np.column_stack([weights * members, weights]).astype(np.float32)
    nobody = np.zeros(len(members), bool)
    best = _Rule((), nobody, nobody, 0)
    beam = [best]
    for length in range(1, _MOST_CONDITIONS + 1):
        found: list[_Rule] = []
        for rule in beam:
            ways: list[tuple[Clauses, tuple[int, ...], Flags, Flags]] = [
                (rule.clauses, (), rule.earlier | rule.last, ~nobody)
            ]
            ways += [(rule.clauses[:-1], clause, rule.earlier, rule.last) for clause in rule.clauses[-1:]]
            for closed, clause, earlier, within in ways:
                hits, picked = (table @ (sides * (within & ~earlier)[:, None]) + earlier @ sides).T
                scores = 2 * hits / (picked + size) - _COST * length
                for one in np.argsort(-scores, kind="stable")[:_BEAM].tolist():
                    found.append(_Rule((*closed, (*clause, one)), earlier, within & conditions[one], scores[one]))
        distinct = {frozenset(map(frozenset, rule.clauses)): rule for rule in found}
        beam = sorted(distinct.values(), key=lambda rule: -rule.score)[:_BEAM]
        best = max(best, beam[0], key=lambda rule: rule.score) if best.clauses else beam[0]
    return best.clauses
