"""requirements.txt and the extras declare all that is imported, each thing once, and no more."""

import ast
import sys
import tomllib
from collections import Counter
from functools import cache
from importlib.metadata import packages_distributions

from packaging.requirements import Requirement
from packaging.utils import canonicalize_name

from tests.install.installing import ROOT, declared

PRODUCT = ("platform", "competitions", "simulation")
# The settings name these, or another library loads them.
USED_BY_NAME = {"django-storages", "psycopg", "python-json-logger", "redis", "tzdata"}
RUN_BY_NAME = {"build", "channels-redis", "django-stubs", "import-linter", "mypy", "ruff"}


def names(requirements):
    return [canonicalize_name(each.name) for each in requirements]


def extra(name):
    project = tomllib.loads((ROOT / "pyproject.toml").read_text())["project"]
    return names(map(Requirement, project["optional-dependencies"][name]))


def statements(node):
    yield node
    for block in ("body", "orelse", "handlers", "finalbody", "cases"):
        for inner in getattr(node, block, ()):
            yield from statements(inner)


@cache
def imported_by(*folders):
    """The installed distributions that they import, each with one file that does."""
    owners, found = packages_distributions(), {}
    for path in (path for folder in folders for path in (ROOT / folder).rglob("*.py")):
        for node in statements(ast.parse(path.read_bytes())):
            modules = [each.name for each in node.names] if isinstance(node, ast.Import) else []
            if isinstance(node, ast.ImportFrom) and not node.level:
                modules = [node.module]
            for module in {name.partition(".")[0] for name in modules} - sys.stdlib_module_names:
                found |= dict.fromkeys(map(canonicalize_name, owners.get(module, ())), str(path))
    found.pop("racecraft", None)
    return found


def of_the_product():
    return [*names(declared()), *extra("gym"), *extra("onnx")]


def undeclared(imported, allowed):
    return {name: path for name, path in imported.items() if name not in allowed}


def test_the_product_declares_what_it_imports_and_nothing_else():
    assert undeclared(imported_by(*PRODUCT), of_the_product()) == {}
    assert set(of_the_product()) - set(imported_by(*PRODUCT)) - USED_BY_NAME == set()


def test_the_tests_and_benchmarks_do_too():
    imported = imported_by("tests", "benchmarks")
    assert undeclared(imported, of_the_product() + extra("dev")) == {}
    unused = set(extra("dev")) - set(imported) - RUN_BY_NAME
    assert {name for name in unused if not name.startswith(("pytest-", "types-"))} == set()


def test_each_is_declared_once_and_pinned():
    counts = Counter(of_the_product() + extra("dev"))
    assert [name for name, count in counts.items() if count > 1] == []
    pinned = names(map(Requirement, (ROOT / "constraints.txt").read_text().splitlines()))
    assert set(counts) - set(pinned) == set()
