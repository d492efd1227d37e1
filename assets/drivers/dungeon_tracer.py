"""Makes a solution note down what it reads from and writes to its tables.

src/check/trace/events.rs has the form of the notes.
"""

from __future__ import annotations

import ast
import numbers
import re
from typing import Any, Callable, TextIO

MAX_EVENTS = 200_000
SOURCE = "solution.py"


class Recorder:
    def __init__(self) -> None:
        self.file: TextIO | None = None
        self.events = 0
        self.calls = 0
        # For each function and pair of arguments, the `return` that first gave its result.
        self.first_returns: dict[tuple[object, ...], str] = {}

    def begin(self) -> None:
        """Drops what was noted so far. Each line is flushed, as the program may be killed."""
        self.file = open("trace.txt", "w", buffering=1, encoding="utf-8")  # noqa: SIM115
        self.events = 0
        self.first_returns.clear()

    def note(self, *words: object) -> None:
        if self.file and self.events <= MAX_EVENTS:
            self.events += 1
            self.file.write(" ".join(map(str, words)) + "\n")

    def note_value(self, kind: str, site: str, value: object, keys: list[int]) -> None:
        if isinstance(value, numbers.Real) and not isinstance(value, bool):
            self.note(kind, site, value, *keys)

    def call(self, site: str, function: Callable[..., Any], /, *args: Any, **named: Any) -> object:
        """Calls one of the solution's functions, and notes its result as a read."""
        self.calls += 1
        number = self.calls
        self.note("enter", number)
        try:
            result = function(*args, **named)
        finally:
            self.note("leave", number)
        self.note_value("read", site, result, whole_numbers(args))
        return result

    def returned(self, site: str, arguments: tuple[object, ...], value: object) -> object:
        """A function of a row and a column is a table, and its returns are its writes."""
        keys = whole_numbers(arguments)
        if len(keys) == 2:
            function = site.split()[0]
            # A result that comes a second time, from another line, was only looked up in a memo.
            if self.first_returns.setdefault((function, *keys), site) == site:
                self.note_value("write", site, value, keys)
        return value


RECORDER = Recorder()


def whole_numbers(values: tuple[object, ...]) -> list[int]:
    return [value for value in values if type(value) is int]


def indices(container: Any, key: object) -> list[int]:
    """The numbers in a key such as `2`, `-1`, `(1, 2)` or `"1,2"`."""
    if isinstance(key, numbers.Integral):
        counts_back = int(key) < 0 and not isinstance(container, dict)
        return [int(key) + len(container) if counts_back else int(key)]
    if isinstance(key, str):
        return [int(digits) for digits in re.findall(r"-?\d+", key)]
    if isinstance(key, tuple):
        return whole_numbers(key)
    return []


class Cell:
    """`table[a][b]`, as something that can be read or assigned to."""

    def __init__(self, site: str, table: Any, *keys: object) -> None:
        self.site, self.row, self.key = site, table, keys[-1]
        self.row_indices: list[int] = []
        for key in keys[:-1]:
            self.row_indices += indices(self.row, key)
            self.row = self.row[key]

    def note(self, kind: str, value: object) -> None:
        if isinstance(value, numbers.Real):
            keys = self.row_indices + indices(self.row, self.key)
            RECORDER.note_value(kind, self.site, value, keys)

    @property
    def value(self) -> object:
        value = self.row[self.key]
        self.note("read", value)
        return value

    @value.setter
    def value(self, value: object) -> None:
        self.row[self.key] = value
        self.note("write", value)


def table_and_keys(node: ast.expr) -> tuple[ast.expr, list[ast.expr]]:
    """`a[i][j]` as `a` and `[i, j]`."""
    keys: list[ast.expr] = []
    while isinstance(node, ast.Subscript):
        keys.insert(0, node.slice)
        node = node.value
    return node, keys


def name_of(node: ast.expr) -> str | None:
    """The name in `dp` or `self.dp`."""
    if isinstance(node, ast.Attribute):
        return node.attr
    return node.id if isinstance(node, ast.Name) else None


def contains(node: ast.AST, kind: type[ast.AST]) -> bool:
    return any(isinstance(part, kind) for part in ast.walk(node))


def last_of_heading(statement: ast.stmt) -> ast.stmt | ast.expr:
    """The node that a statement ends with, if its body is left out."""
    if isinstance(statement, (ast.If, ast.While)):
        return statement.test
    return statement.iter if isinstance(statement, ast.For) else statement


class Rewriter(ast.NodeTransformer):
    """Wraps subscripts, and the calls and returns of the functions that have subscripts."""

    def __init__(self, tree: ast.Module, source: bytes) -> None:
        self.line_starts = [0]
        for line in source.splitlines(keepends=True):
            self.line_starts.append(self.line_starts[-1] + len(line))
        self.traced_functions = {
            node.name
            for node in ast.walk(tree)
            if isinstance(node, ast.FunctionDef)
            and any(contains(statement, ast.Subscript) for statement in node.body)
        }
        # The function and the bytes of the statement that are being visited.
        self.function: ast.FunctionDef | None = None
        self.statement = ""

    def start(self, node: ast.stmt | ast.expr) -> int:
        return self.line_starts[node.lineno - 1] + node.col_offset

    def end(self, node: ast.stmt | ast.expr) -> int:
        return self.line_starts[(node.end_lineno or node.lineno) - 1] + (node.end_col_offset or 0)

    def site(self, name: str, node: ast.stmt | ast.expr, end: int) -> ast.expr:
        return ast.Constant(f"{name} {node.lineno} {self.start(node)}-{end} {self.statement}")

    def visit(self, node: ast.AST) -> Any:
        outer_function, outer_statement = self.function, self.statement
        if isinstance(node, ast.FunctionDef):
            self.function = node
        if isinstance(node, ast.stmt):
            self.statement = f"{self.start(node)}-{self.end(last_of_heading(node))}"
        rewritten = super().visit(node)
        self.function, self.statement = outer_function, outer_statement
        return rewritten

    def visit_JoinedStr(self, node: ast.JoinedStr) -> ast.AST:
        """Before Python 3.12, the parts of an f-string do not know their place in the source."""
        return node

    def visit_Subscript(self, node: ast.Subscript) -> ast.AST:
        table, keys = table_and_keys(node)
        name = name_of(table)
        is_sliced = any(contains(key, ast.Slice) for key in keys)
        if not name or is_sliced or isinstance(node.ctx, ast.Del):
            return self.generic_visit(node)
        arguments = [self.site(name, node, self.end(node)), table, *map(self.visit, keys)]
        cell = ast.Call(ast.Name("dungeon_cell", ast.Load()), arguments, [])
        return ast.copy_location(ast.Attribute(cell, "value", node.ctx), node)

    def visit_Call(self, node: ast.Call) -> ast.AST:
        name = name_of(node.func)
        if name == "print":
            # What is printed has no part in working out a cell.
            return node
        self.generic_visit(node)
        if name in self.traced_functions:
            node.args = [self.site(f"{name}()", node, self.end(node)), node.func, *node.args]
            node.func = ast.Name("dungeon_call", ast.Load())
        return node

    def visit_Return(self, node: ast.Return) -> ast.AST:
        self.generic_visit(node)
        if node.value and self.function and self.function.name in self.traced_functions:
            site = self.site(f"{self.function.name}()", node, self.start(node) + len("return"))
            names: list[ast.expr] = [ast.Name(it.arg, ast.Load()) for it in self.function.args.args]
            arguments = [site, ast.Tuple(names, ast.Load()), node.value]
            node.value = ast.Call(ast.Name("dungeon_returned", ast.Load()), arguments, [])
        return node


def rewrite(tree: ast.Module, names: dict[str, Any]) -> None:
    """Changes the solution's `tree` so that it makes notes, and adds what that needs to `names`."""
    names.update(dungeon_cell=Cell, dungeon_call=RECORDER.call, dungeon_returned=RECORDER.returned)
    with open(SOURCE, "rb") as source:
        ast.fix_missing_locations(Rewriter(tree, source.read()).visit(tree))
