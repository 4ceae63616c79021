"""The package's layout, and every example in its docstrings and its manual."""

import ast
import doctest
import importlib
import re
import shlex
import shutil
import subprocess
import sys
import tomllib
from pathlib import Path

import pytest

ROOT = Path(__file__).parents[1]
LAYERS = ["data", "features", "estimators", "experiments", "cli"]
SOURCES = [path.relative_to(ROOT) for layer in LAYERS for path in (ROOT / layer).rglob("*.py")]
WITH_EXAMPLES = [path for path in SOURCES if ">>>" in (ROOT / path).read_text("utf-8")]
PAGES = sorted([*ROOT.glob("README*.md"), *ROOT.glob("docs/*.md")])
BLOCK = re.compile(r"(<!-- untested[^\n]*\n+)?```(\w*)\n(.*?)```", re.DOTALL)


def test_every_package_is_listed():
    listed = tomllib.loads((ROOT / "pyproject.toml").read_text())["tool"]["setuptools"]["packages"]
    assert set(listed) == {"jufa", *(".".join(["jufa", *path.parts[:-1]]) for path in SOURCES)}


def imported_layers(path):
    for node in ast.walk(ast.parse((ROOT / path).read_text("utf-8"))):
        if isinstance(node, ast.ImportFrom) and node.level == len(path.parts):
            names = [node.module] if node.module else [alias.name for alias in node.names]
            yield from (name.split(".")[0] for name in names)
        elif isinstance(node, ast.ImportFrom | ast.Import):
            assert not re.match(r"(from|import) jufa\b", ast.unparse(node)), path


def test_each_layer_imports_only_those_above_it():
    imports = {(path, layer) for path in SOURCES for layer in imported_layers(path)}
    assert (Path("features/attributes/tokens.py"), "data") in imports
    assert [(p, x) for p, x in imports if x in LAYERS[LAYERS.index(p.parts[0]) + 1 :]] == []


def test_nothing_imports_an_extra_by_itself():
    script = """
import sys, jufa
assert "numpy" not in sys.modules
for module in (jufa.data, jufa.features, jufa.estimators, jufa.experiments):
    [getattr(module, name) for name in dir(module)]
print(*{"torch", "transformers", "matplotlib", "dask", "spacy", "nltk"} & set(sys.modules))
"""
    done = subprocess.run([sys.executable, "-c", script], capture_output=True, text=True)
    assert (done.returncode, done.stdout.strip()) == (0, ""), done.stderr


def test_every_module_imports():
    for path in SOURCES:
        if "neural" not in path.parts:
            assert importlib.import_module(".".join(["jufa", *path.with_suffix("").parts]))


@pytest.mark.parametrize("path", WITH_EXAMPLES, ids=str)
def test_docstring_examples(path, samples, tmp_path, monkeypatch):
    monkeypatch.chdir(shutil.copytree(samples, tmp_path / "samples"))
    module = importlib.import_module(".".join(["jufa", *path.with_suffix("").parts]))
    assert doctest.testmod(module, optionflags=doctest.ELLIPSIS).failed == 0


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_manual_examples(page, command, samples, tmp_path, monkeypatch):
    monkeypatch.chdir(shutil.copytree(samples, tmp_path / "samples"))
    names = {"__name__": "__main__"}
    for untested, language, code in BLOCK.findall(page.read_text("utf-8")):
        if language == "python" and not untested:
            exec(compile(code, page.name, "exec"), names)
        for line in code.replace("\\\n", " ").splitlines() if language == "sh" else ():
            if line.startswith("jufa ") and not untested:
                status, _, errors = command(*shlex.split(line, comments=True)[1:])
                assert status == 0, (line, errors)


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_manual_links(page):
    targets = re.findall(r"\]\((?!https?:|#)([^)#]+)", BLOCK.sub("", page.read_text("utf-8")))
    assert [target for target in targets if not (page.parent / target).exists()] == []
