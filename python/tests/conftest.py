import io
import json
import os
import subprocess
import sys
from pathlib import Path

import pandas as pd
import pytest

PROJECT = Path(__file__).parents[2]
PATTERNS = PROJECT / "patterns"
MODELS = sorted((PATTERNS / "models").glob("*.model"))
GLIDER = "bo$2bo$3o!"
HEAT = "size 6 by 4\nslider loss = 0.5 from 0 to 1\nnumber heat = 1\nheat becomes heat * loss\nmeasure total = sum(heat)\n"
#: A rule file in which every cell moves one to the right.
DRIFT = "@RULE Drift\n@TABLE\nn_states:2\nneighborhood:vonNeumann\nsymmetries:none\n" + "".join(
    f"var {name}={{0,1}}\n" for name in "abcde"
) + "a,b,c,d,e,e\n"  # fmt: skip


def casim(*arguments):
    """The output of the command line, which is at CASIM."""
    program = os.environ.get("CASIM", PROJECT / "target/debug/casim")
    return subprocess.run([program, *map(str, arguments)], check=True, capture_output=True, text=True).stdout


def casim_json(*arguments):
    return json.loads(casim(*arguments, "--json"))


def casim_table(*arguments):
    return pd.read_csv(io.StringIO(casim(*arguments)))


def in_a_new_process(program):
    """What a program prints. One that hangs or crashes fails the test."""
    command = [sys.executable, "-c", "import casimulator as ca\n" + program]
    return subprocess.run(command, check=True, stdout=subprocess.PIPE, text=True, timeout=120).stdout


@pytest.fixture(autouse=True)
def in_an_empty_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
