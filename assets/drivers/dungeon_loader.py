"""Loads a solution as people really leave one, and finds the method to call."""

from __future__ import annotations
import __future__

import ast
import inspect
import io
import re
import traceback
from typing import Any, Callable, NamedTuple, NoReturn

FILE = "solution.py"
Solve = Callable[[Any], object]

PYTHON_2_NAMES = {"xrange", "raw_input", "maxint", "iteritems", "itervalues", "has_key", "izip"}
PYTHON_2_SYNTAX = re.compile(r"""^\s*print\s+[^\s(=]|<>|^\s*except \w+, \w+:|\b\d+L\b""")
DEFINITIONS = (ast.Import, ast.ImportFrom, ast.ClassDef, ast.FunctionDef)


class Unfit(BaseException):
    """There can be no verdict. The message goes on from the file's name."""


class ReadsInput(Unfit):
    def __init__(self) -> None:
        super().__init__("waits on standard input")


class NoInput(io.RawIOBase):
    """Stands in for standard input, where the dungeon does not come from."""

    def readable(self) -> bool:
        return True

    def readinto(self, buffer: object) -> NoReturn:
        raise ReadsInput


def parse(source: str) -> ast.Module:
    try:
        return ast.parse(source, FILE)
    except SyntaxError as error:
        if isinstance(error, TabError) or PYTHON_2_SYNTAX.search(error.text or ""):
            raise Unfit(f"is Python 2, and Python 3 cannot read its line {error.lineno}") from None
        raise


def python_2_name(tree: ast.Module) -> str | None:
    """A name that only Python 2 has, if the file uses one without defining it."""
    used: set[str] = set()
    defined: set[str] = set()
    for node in ast.walk(tree):
        if isinstance(node, ast.Attribute):
            used.add(node.attr)
        elif isinstance(node, ast.Name):
            (used if isinstance(node.ctx, ast.Load) else defined).add(node.id)
    return min(PYTHON_2_NAMES & used - defined, default=None)


def divides_as_python_2(tree: ast.Module) -> bool:
    """Whether it has `/` and the `class Solution(object)` of LeetCode's form for Python 2."""
    nodes = list(ast.walk(tree))
    bases = [base for node in nodes if isinstance(node, ast.ClassDef) for base in node.bases]
    is_old_style = any(isinstance(base, ast.Name) and base.id == "object" for base in bases)
    return is_old_style and any(isinstance(node, ast.Div) for node in nodes)


def was_a_list_in_python_2(error: BaseException) -> bool:
    """Whether the error comes of treating a range, a map or the like as a list."""
    is_lazy = re.search(r"'(range|map|zip|filter|dict_[a-z]+)'", str(error))
    return isinstance(error, (TypeError, AttributeError)) and is_lazy is not None


class PassedOver(NamedTuple):
    statement: ast.stmt
    note: str


def run(tree: ast.Module, names: dict[str, Any], methods: list[str]) -> list[PassedOver]:
    """Runs the file, past any lines that read a judge's input or try the solution out."""
    flags = compile(tree, FILE, "exec", dont_inherit=True).co_flags
    flags &= __future__.annotations.compiler_flag
    passed_over: list[PassedOver] = []
    for statement in tree.body:
        code = compile(ast.Module([statement], []), FILE, "exec", flags, dont_inherit=True)
        try:
            exec(code, names)  # noqa: S102 (running it is the point)
            continue
        except ReadsInput:
            what = "reads standard input"
        except (Exception, SystemExit) as error:
            follows_input = bool(passed_over) and not isinstance(statement, DEFINITIONS)
            if attempts_in(statement, methods) or not (follows_input or holders(names, methods)):
                raise
            what = f"raised {type(error).__name__}"
            if isinstance(error, OSError):
                what += f" ({error})"
        note = f"Line {statement.lineno} {what}, so it was passed over."
        passed_over.append(PassedOver(statement, note))
    return passed_over


def attempts_in(tree: ast.AST, methods: list[str]) -> list[ast.FunctionDef]:
    return [it for it in ast.walk(tree) if isinstance(it, ast.FunctionDef) and it.name in methods]


def minding_what_is_missing(solve: Solve, passed_over: list[PassedOver]) -> Solve:
    """A package that this machine lacks is no crash of the solution's."""
    lost = [it.note for it in passed_over if isinstance(it.statement, DEFINITIONS)]

    def minding(grid: list[list[int]]) -> object:
        try:
            return solve(grid)
        except ModuleNotFoundError as error:
            raise Unfit(f"needs the module {error.name}, which is not installed") from None
        except NameError as error:
            if lost:
                raise Unfit(f"needs what could not be loaded: {error}. {lost[0]}") from None
            raise

    return minding


def holders(names: dict[str, Any], methods: list[str]) -> list[tuple[type | None, str]]:
    """Each class with the method, or None for a free function, with the best choice last."""
    found: list[tuple[type | None, str]] = []
    for name, value in list(names.items()):
        if name in methods and callable(value):
            found.append((None, name))
        elif isinstance(value, type):
            found += [(value, method) for method in methods if hasattr(value, method)]
    return sorted(found, key=lambda it: it[0] is not None and it[0].__name__ == "Solution")


def caller(function: Callable[..., object]) -> Callable[[Callable[..., object], Any], object]:
    """GeeksforGeeks also passes the size, before the grid or after it."""
    parameters = inspect.signature(function).parameters.values()
    required = [it.name.lower() for it in parameters if it.default is it.empty]
    required = [name for name in required if name != "self"]
    if len(required) != 3:
        return lambda method, grid: method(grid)
    # The names are only a hint. In the wrong order a number is subscripted, or a list counted to.
    orders = [0, 2] if required[0] not in ("m", "n", "r", "row", "rows") else [2, 0]

    def call(method: Callable[..., object], grid: list[list[int]]) -> object:
        errors = []
        for place in orders:
            arguments: list[object] = [len(grid), len(grid[0])]
            arguments.insert(place, grid)
            try:
                answer = method(*arguments)
            except (TypeError, AttributeError) as error:
                errors.append(error)
                continue
            orders[:] = [place]
            return answer
        raise max(errors, key=progress_before)

    return call


def progress_before(error: BaseException) -> list[int]:
    """Of two runs of one function, the one that got further has the greater."""
    return [frame.lineno or 0 for frame in traceback.extract_tb(error.__traceback__)]


def find(tree: ast.Module, names: dict[str, Any], methods: list[str]) -> tuple[Solve, list[str]]:
    """The solution as a function of the dungeon, and a note if the file holds several."""
    found = holders(names, methods)
    if not found:
        raise Unfit(f"has no method {methods[0]}. Give it that name")
    holder, method = found[-1]
    function = getattr(holder, method) if holder else names[method]
    call = caller(function)

    def solve(grid: list[list[int]]) -> object:
        if holder:
            return call(getattr(holder(), method), grid)
        if next(iter(inspect.signature(function).parameters), "") == "self":
            return call(lambda *arguments: function(None, *arguments), grid)
        return call(function, grid)

    attempts = attempts_in(tree, methods)
    code = getattr(inspect.unwrap(function), "__code__", None)
    if len(attempts) < 2 or not code:
        return solve, []
    place = f" in class {holder.__name__}" if holder else ""
    which = f"This is the one{place} at line {code.co_firstlineno}."
    return solve, [f"The file holds {len(attempts)} solutions. {which}"]
