"""The docstrings, the manual, the notebook and the stubs say what the package does."""

import ast
import doctest
import importlib
import inspect
import os
import pkgutil
import re
import sys
from pathlib import Path

import nbclient
import nbformat
import pytest
import sidh

ROOT = Path(__file__).parent.parent.parent
PUBLIC = {name: getattr(sidh, name) for name in sidh.__all__}
MODULES = [importlib.import_module(f"sidh.{module.name}") for module in pkgutil.iter_modules(sidh.__path__)]
BLOCK = re.compile(r"^```python\n(.*?)^```$", re.MULTILINE | re.DOTALL)
PAGES_WITH_PYTHON = [
    page
    for page in sorted([*ROOT.glob("*.md"), *ROOT.glob("docs/*.md")])
    if BLOCK.search(page.read_text(encoding="utf-8"))
]


def test_the_examples_in_the_docstrings():
    # Each is given by itself, since the public classes do not name the module that defines them.
    things = {
        sidh,
        sidh.ctidh,
        sidh.sqisign,
        *(thing for module in MODULES for thing in vars(module).values() if callable(thing)),
    }
    runner = doctest.DocTestRunner()
    for thing in things:
        if inspect.ismodule(thing) or getattr(thing, "__module__", "").startswith("sidh"):
            names = {**PUBLIC, "random": importlib.import_module("random"), thing.__name__: thing}
            for test in doctest.DocTestFinder(recurse=not inspect.ismodule(thing)).find(
                thing, module=False, globs=names
            ):
                runner.run(test)
    assert runner.failures == 0 and runner.tries > 80


def test_every_public_name_has_a_docstring_and_is_in_the_manual():
    manual = (ROOT / "docs/python.md").read_text(encoding="utf-8")
    for name, thing in PUBLIC.items():
        members = vars(thing).items() if inspect.isclass(thing) else []
        members = [*members, *((word, getattr(thing, word)) for word in getattr(thing, "__all__", []))]
        for word, member in [(name, thing), *members]:
            if not word.startswith("_"):
                assert inspect.getdoc(member), word
                assert re.search(rf"\b{word}\b", manual), word


def test_the_pages_with_python_are_found():
    names = {page.stem for page in PAGES_WITH_PYTHON}
    assert names >= {"README", "python", "deuring", "sqisign", "ctidh"}


@pytest.mark.parametrize("page", PAGES_WITH_PYTHON, ids=lambda page: page.name)
def test_the_blocks_of_a_page_run_in_turn(page):
    exec(compile("".join(BLOCK.findall(page.read_text(encoding="utf-8"))), page, "exec"), {})  # noqa: S102


def test_the_notebook_recovers_the_secret(monkeypatch, tmp_path):
    monkeypatch.setenv("PATH", f"{Path(sys.executable).parent}{os.pathsep}{os.environ['PATH']}")
    for name in ("IPYTHONDIR", "JUPYTER_RUNTIME_DIR", "JUPYTER_DATA_DIR"):
        monkeypatch.setenv(name, str(tmp_path))
    notebook = nbformat.read(ROOT / "examples/prime_to_break.ipynb", as_version=4)
    nbclient.NotebookClient(notebook, timeout=300).execute(cwd=tmp_path)
    outputs = [output.get("data", {}) for cell in notebook.cells for output in cell.get("outputs", [])]
    assert any("image/png" in output for output in outputs)
    assert outputs[-1] == {"text/plain": "True"}


def test_the_stub_names_all_of_the_compiled_module():
    def compare(body, thing):
        nodes = {
            getattr(node, "name", None) or getattr(getattr(node, "target", None), "id", "_"): node
            for node in body
        }
        inherited = set(dir(sidh._core.Fp)) if thing is sidh._core.Fp2 else set()
        assert {name for name in nodes if name[0] != "_"} == {
            name for name in set(dir(thing)) - inherited if name[0] != "_"
        }
        for name, node in nodes.items():
            if isinstance(node, ast.ClassDef):
                compare(node.body, getattr(thing, name))

    folder = Path(sidh.__file__).parent
    assert (folder / "py.typed").exists()
    compare(ast.parse((folder / "_core.pyi").read_text()).body, sidh._core)
