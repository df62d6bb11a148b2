"""Mixtures of multinomials, and EM-MML (Silvestre, Cardoso and Figueiredo)."""

from .agreement import adjusted_rand, calinski_harabasz, match_clusters, normalised_mutual_information, transitions
from .counts import Counts, pooled_counts, respondent_counts
from .em import Mixture
from .search import Solution, best_of_starts, message_length_search

__all__ = [
    "Counts",
    "Mixture",
    "Solution",
    "adjusted_rand",
    "best_of_starts",
    "calinski_harabasz",
    "match_clusters",
    "message_length_search",
    "normalised_mutual_information",
    "pooled_counts",
    "respondent_counts",
    "transitions",
]
