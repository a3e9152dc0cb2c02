import doctest
import re
import shutil

import casimulator as ca
import nbformat
import pytest
from conftest import PATTERNS, PROJECT
from nbclient import NotebookClient


def test_the_examples_of_the_manual_give_what_it_shows():
    shutil.copytree(PATTERNS, "patterns")
    blocks = re.findall(r"```pycon\n(.*?)```", (PROJECT / "docs/python.md").read_text(), re.DOTALL)
    examples = doctest.DocTestParser().get_doctest("\n".join([ca.__doc__, *blocks]), {}, "python.md", None, 0)
    results = doctest.DocTestRunner(optionflags=doctest.NORMALIZE_WHITESPACE | doctest.ELLIPSIS).run(examples)
    assert results.failed == 0 and results.attempted > 40


@pytest.mark.parametrize(
    ("name", "finding"),
    [("sweep", "image/png"), ("fitting", "The fitted spread is 12%"), ("collisions", "make a block")],
)
def test_a_notebook_runs_from_top_to_bottom(name, finding):
    notebook = nbformat.read(PROJECT / f"examples/{name}.ipynb", as_version=4)
    NotebookClient(notebook, timeout=300, extra_arguments=["--HistoryManager.enabled=False"]).execute()
    assert finding in str([cell.get("outputs") for cell in notebook.cells])


def test_everything_public_has_a_docstring():
    things = [getattr(ca, name) for name in [*ca.__all__, "open"]]
    members = [getattr(kind, name) for kind in [ca.Board, ca.Pattern] for name in dir(kind) if name[0] != "_"]
    assert [it for it in things + members if not it.__doc__] == []
