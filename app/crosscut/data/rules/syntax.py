"""From the text of a rule to its tree."""

import re
from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from functools import lru_cache
from itertools import pairwise

from ...errors import CrosscutError
from ...words import shortened

LONGEST_RULE = 100_000
DEEPEST_NESTING = 50
COMPARISONS = ("==", "!=", "<", "<=", ">", ">=")
_KEYWORDS = ("and", "or", "not", "in")
_SPELLINGS = {"=": "==", "<>": "!=", "~=": "!=", "&": "and", "&&": "and", "|": "or", "||": "or", "!": "not", "^": "**"}
_BINDING = {"or": 1, "and": 2, **dict.fromkeys((*COMPARISONS, "in", "not"), 4), "+": 5, "-": 5, "*": 6, "/": 6, "**": 8}
_NAME = r"[^\W\d][\w.]*"
_TOKEN = re.compile(
    rf"""\s*(?:
        (?P<number>(?:[0-9]+\.?[0-9]*|\.[0-9]+)(?:[eE][-+]?[0-9]+)?)
      | (?P<text>'(?:[^']|'')*'|"(?:[^"]|"")*")
      | (?P<name>{_NAME}|`(?:[^`]|``)+`)
      | (?P<sign>==|!=|<=|>=|<>|~=|\*\*|&&|\|\||[-+*/^<>=&|!(),\[\]])
      | (?P<stray>\S)
    )""",
    re.VERBOSE,
)


@dataclass(frozen=True)
class Name:
    name: str


@dataclass(frozen=True)
class Call:
    """An operator or a function. A run of one operator, such as a + b + c, is one call."""

    function: str
    arguments: tuple["Node", ...]


Node = float | str | Name | Call


@dataclass(frozen=True)
class Token:
    kind: str
    text: str
    start: int
    end: int


def tokens(rule: str) -> Iterator[Token]:
    for found in _TOKEN.finditer(rule.rstrip()):
        kind = str(found.lastgroup)
        text, (start, end) = found[kind], found.span(kind)
        if kind == "sign" or (kind == "name" and text.lower() in _KEYWORDS):
            kind, text = "sign", _SPELLINGS.get(text, text.lower())
        elif kind != "stray" and text[0] in "'\"`":
            text = text[1:-1].replace(text[0] * 2, text[0])
        yield Token(kind, text, start, end)
    yield Token("end", "", len(rule), len(rule))


@lru_cache(maxsize=256)
def parse(rule: str) -> Node:
    if len(rule) > LONGEST_RULE:
        raise CrosscutError(f"A rule can have at most {LONGEST_RULE:,} characters. Split it over several steps.")
    parser = _Parser(rule)
    tree = parser.expression(0, 0)
    if parser.next.kind != "end":
        raise parser.expected("an operator such as ==, and, or")
    return tree


def names_in(rule: str) -> list[str]:
    """The variables that a rule reads."""

    def walk(node: Node) -> Iterator[str]:
        if isinstance(node, Name):
            yield node.name
        elif isinstance(node, Call):
            for argument in node.arguments:
                yield from walk(argument)

    return list(dict.fromkeys(walk(parse(rule))))


def quoted_name(name: str) -> str:
    """A variable's name as a rule must spell it."""
    plain = re.fullmatch(_NAME, name) and name.lower() not in _KEYWORDS
    return name if plain else "`" + name.replace("`", "``") + "`"


def with_names(rule: str, names: Mapping[str, str]) -> str:
    """The rule with these variables renamed, and all else as it was typed."""
    for token, after in reversed(list(pairwise(tokens(rule)))):
        if token.kind == "name" and token.text in names and (after.kind, after.text) != ("sign", "("):
            rule = rule[: token.start] + quoted_name(names[token.text]) + rule[token.end :]
    return rule


class _Parser:
    """Precedence climbing over the tokens."""

    def __init__(self, rule: str) -> None:
        self._rule = rule
        self._tokens = tokens(rule)
        self.next = next(self._tokens)

    def expected(self, what: str) -> CrosscutError:
        found = self._rule[self.next.start : self.next.end]
        place = f"at “{shortened(found, 20)}” (character {self.next.start + 1})" if found else "at its end"
        return CrosscutError(f"The rule “{shortened(self._rule, 80)}” needs {what} {place}.")

    def expression(self, tighter_than: int, depth: int) -> Node:
        left = self._operand(depth)
        while self.next.kind == "sign" and (binding := _BINDING.get(self.next.text, 0)) > tighter_than:
            depth += 1
            sign = self._take().text
            if sign in ("in", "not"):
                left = self._membership(left, sign == "not", depth)
            elif sign in COMPARISONS:
                left = self._comparisons(left, sign, depth)
            elif sign == "**":
                left = Call(sign, (left, self.expression(binding - 1, depth)))
            else:
                run = [left, self.expression(binding, depth)]
                while self._accept(sign):
                    run.append(self.expression(binding, depth))
                left = Call(sign, tuple(run))
        return left

    def _operand(self, depth: int) -> Node:
        if depth > DEEPEST_NESTING:
            raise CrosscutError(f"A rule can be nested at most {DEEPEST_NESTING} deep. Split it over several steps.")
        if self.next.kind == "number":
            return float(self._take().text)
        if self.next.kind == "text":
            return self._take().text
        if self.next.kind == "name":
            name = self._take().text
            return Call(name.lower(), self._list(")", depth + 1)) if self._accept("(") else Name(name)
        if self._accept("not"):
            return Call("not", (self.expression(3, depth + 1),))
        if self._accept("-"):
            negated = self.expression(7, depth + 1)
            return -negated if isinstance(negated, float) else Call("-", (0.0, negated))
        if self._accept("("):
            inner = self.expression(0, depth + 1)
            self._require(")")
            return inner
        raise self.expected("a variable, a number or quoted text")

    def _comparisons(self, left: Node, sign: str, depth: int) -> Node:
        """18 <= age < 30 means 18 <= age and age < 30."""
        links = [Call(sign, (left, self.expression(4, depth)))]
        while self.next.kind == "sign" and self.next.text in COMPARISONS:
            links.append(Call(self._take().text, (links[-1].arguments[1], self.expression(4, depth))))
        return links[0] if len(links) == 1 else Call("and", tuple(links))

    def _membership(self, left: Node, negated: bool, depth: int) -> Node:
        if negated:
            self._require("in")
        if self._accept("("):
            members = self._list(")", depth)
        else:
            self._require("[")
            members = self._list("]", depth)
        test = Call("in", (left, *members))
        return Call("not", (test,)) if negated else test

    def _list(self, closer: str, depth: int) -> tuple[Node, ...]:
        items = [self.expression(0, depth)]
        while self._accept(","):
            items.append(self.expression(0, depth))
        self._require(closer)
        return tuple(items)

    def _take(self) -> Token:
        token, self.next = self.next, next(self._tokens)
        return token

    def _accept(self, sign: str) -> bool:
        return self.next.kind == "sign" and self.next.text == sign and bool(self._take())

    def _require(self, sign: str) -> None:
        if not self._accept(sign):
            raise self.expected(f"“{sign}”")
