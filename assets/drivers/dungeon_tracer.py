"""Makes a solution note down what it reads from and writes to its tables.

docs/check.md has the form of the notes.
"""

from __future__ import annotations

import ast
import numbers
import re
from typing import Any, TextIO

MOST_EVENTS = 200_000


class Recorder:
    def __init__(self) -> None:
        self.file: TextIO | None = None
        self.events = 0
        self.sources: dict[tuple[object, ...], str] = {}

    def begin(self) -> None:
        """Drops what was noted so far. Each line is flushed, as the program may be killed."""
        self.file = open("trace.txt", "w", buffering=1, encoding="utf-8")  # noqa: SIM115
        self.events = 0
        self.sources.clear()

    def note(self, kind: str, site: str, keys: list[int], value: object) -> None:
        is_number = isinstance(value, numbers.Real) and not isinstance(value, bool)
        if self.file and is_number and 1 <= len(keys) <= 2 and self.events <= MOST_EVENTS:
            self.events += 1
            print(kind, site, value, *keys, file=self.file)

    def returned(self, site: str, arguments: tuple[object, ...], value: object) -> object:
        """A function of a row and a column is a table, whether or not it is cached."""
        keys = [argument for argument in arguments if type(argument) is int]
        if len(keys) == 2:
            # A result that comes a second time, from another line, was looked up in a memo.
            source = self.sources.setdefault((site.split()[-1], *keys), site)
            self.note("w" if source == site else "r", site, keys, value)
        return value


RECORDER = Recorder()


def indices(container: Any, key: object) -> list[int]:
    if isinstance(key, numbers.Integral):
        counts_back = int(key) < 0 and not isinstance(container, dict)
        return [int(key) + len(container) if counts_back else int(key)]
    if isinstance(key, str):
        return [int(digits) for digits in re.findall(r"-?\d+", key)]
    if isinstance(key, tuple):
        return [part for part in key if type(part) is int]
    return []


class Cell:
    """`table[a][b]`, as something that can be read or assigned to."""

    def __init__(self, site: str, table: Any, *keys: object) -> None:
        self.site, self.row, self.key = site, table, keys[-1]
        self.above: list[int] = []
        for key in keys[:-1]:
            self.above += indices(self.row, key)
            self.row = self.row[key]

    @property
    def value(self) -> object:
        value = self.row[self.key]
        if isinstance(value, numbers.Real):
            RECORDER.note("r", self.site, self.above + indices(self.row, self.key), value)
        return value

    @value.setter
    def value(self, value: object) -> None:
        self.row[self.key] = value
        RECORDER.note("w", self.site, self.above + indices(self.row, self.key), value)


def unwound(node: ast.expr) -> tuple[ast.expr, list[ast.expr]]:
    """`a[i][j]` as `a` and `[i, j]`."""
    keys: list[ast.expr] = []
    while isinstance(node, ast.Subscript):
        keys.insert(0, node.slice)
        node = node.value
    return node, keys


def name_of(node: ast.expr) -> str | None:
    if isinstance(node, ast.Attribute):
        return node.attr
    return node.id if isinstance(node, ast.Name) else None


class Rewriter(ast.NodeTransformer):
    def __init__(self, tree: ast.Module) -> None:
        subscripts = [node for node in ast.walk(tree) if isinstance(node, ast.Subscript)]
        written = [node for node in subscripts if isinstance(node.ctx, ast.Store)]
        self.tables = {name_of(unwound(node)[0]) for node in written} - {None}
        self.functions: list[ast.FunctionDef] = []
        self.sites = 0

    def call(self, function: str, line: int, table: str | None, *more: ast.expr) -> ast.Call:
        self.sites += 1
        site = ast.Constant(f"{self.sites} {line} {table}")
        return ast.Call(ast.Name(function, ast.Load()), [site, *more], [])

    def visit_Subscript(self, node: ast.Subscript) -> ast.AST:
        table, keys = unwound(node)
        is_sliced = any(isinstance(part, ast.Slice) for key in keys for part in ast.walk(key))
        if name_of(table) not in self.tables or is_sliced or isinstance(node.ctx, ast.Del):
            return self.generic_visit(node)
        cell = self.call("dungeon_cell", node.lineno, name_of(table), table, *map(self.visit, keys))
        return ast.copy_location(ast.Attribute(cell, "value", node.ctx), node)

    def visit_FunctionDef(self, node: ast.FunctionDef) -> ast.AST:
        self.functions.append(node)
        self.generic_visit(node)
        self.functions.pop()
        return node

    def visit_Return(self, node: ast.Return) -> ast.AST:
        self.generic_visit(node)
        if node.value and self.functions:
            function = self.functions[-1]
            names: list[ast.expr] = [ast.Name(it.arg, ast.Load()) for it in function.args.args]
            arguments, table = ast.Tuple(names, ast.Load()), function.name + "()"
            node.value = self.call("dungeon_returned", node.lineno, table, arguments, node.value)
        return node


def rewrite(tree: ast.Module, names: dict[str, Any]) -> None:
    names.update(dungeon_cell=Cell, dungeon_returned=RECORDER.returned)
    ast.fix_missing_locations(Rewriter(tree).visit(tree))
