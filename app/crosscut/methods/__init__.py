"""The registry of methods."""

from ..errors import unknown
from .contrastive import CMCA, CPCA, SCAN
from .isca import ISCA
from .method import AnyMethod, Method, Run
from .mixture import MIXTURE, MIXTURE_COMPARISON
from .scaling import SCALING_COMPARISON, SCALING_METHODS
from .unfolding import UNFOLDING

_ALL: list[AnyMethod] = [*SCALING_METHODS, SCALING_COMPARISON, CMCA, CPCA, SCAN, ISCA, MIXTURE, MIXTURE_COMPARISON]
METHODS = {method.name: method for method in (*_ALL, *UNFOLDING)}


def method_named(name: str) -> AnyMethod:
    if name not in METHODS:
        raise unknown("method", name, METHODS)
    return METHODS[name]


__all__ = ["METHODS", "AnyMethod", "Method", "Run", "method_named"]
