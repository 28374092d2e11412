"""Calls go down, and no two files need each other."""

import ast
import re
from graphlib import TopologicalSorter

from support import ROOT

SRC = ROOT / "src"
# Each folder may include those before it.
ORDER = """
    core/base core/tokens core/sets core/dominoes core/counting core/positions core/lexer core/chess
    core/endings
    core/columns/input core/kernels core/columns core/columns/jobs core/pgn
    python/support python/values python/sets python/dominoes python/counting python/positions
    python/cgsn python/chess python/columns python
""".split()  # noqa: SIM905


def includes():
    for path in SRC.rglob("*.[ch]"):
        for name in re.findall(r'#include "(.+)"', path.read_text(encoding="utf-8")):
            yield path, (SRC if "/" in name else path.parent) / name


def test_a_folder_includes_only_those_below_it():
    def level(path):
        return ORDER.index(path.parent.relative_to(SRC).as_posix())

    assert [(path, other) for path, other in includes() if level(other) > level(path)] == []
    assert not any(b"Python.h" in path.read_bytes() for path in (SRC / "core").rglob("*.[ch]"))


def test_no_c_files_form_a_circle():
    needs = {}
    for path, other in includes():
        needs.setdefault(path.with_suffix(""), set()).add(other.with_suffix(""))
    graph = {name: others - {name} for name, others in needs.items()}
    assert len(list(TopologicalSorter(graph).static_order())) > 40


def test_no_python_files_form_a_circle():
    paths = [path for path in (ROOT / "gamenote").rglob("*.py") if path.stem != "__init__"]
    graph = {}
    for path in paths:
        nodes = ast.walk(ast.parse(path.read_text(encoding="utf-8")))
        graph[path.stem] = {
            name
            for node in nodes
            if isinstance(node, ast.ImportFrom) and node.module.startswith("gamenote")
            for name in (node.module.split(".")[-1], *(alias.name for alias in node.names))
        }
    assert len(list(TopologicalSorter(graph).static_order())) > len(paths)
