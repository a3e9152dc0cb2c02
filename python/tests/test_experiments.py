import os
import shutil
import signal
import zipfile
from concurrent.futures import ProcessPoolExecutor, ThreadPoolExecutor
from pathlib import Path

import casimulator as ca
import numpy as np
import pandas as pd
import pytest
from conftest import DRIFT, HEAT, PATTERNS, casim_table
from distributed import Client, LocalCluster

GARDENS = {"size": 20, "vary": {"spider-starve": range(2, 7)}, "repeats": 10, "steps": 500}


def test_a_sweep_has_the_rows_of_casim():
    options = [
        "--rule",
        "garden",
        "--size",
        "20",
        "--vary",
        "spider-starve=2..6",
        "--repeats",
        "10",
        "--steps",
        "500",
    ]
    pd.testing.assert_frame_equal(ca.sweep("garden", **GARDENS), casim_table("sweep", *options))
    Path("heat.model").write_text(HEAT)
    options = [
        "heat.model",
        "--vary",
        "loss=0.25,0.5",
        "--vary",
        "size=3,4x5",
        "--repeats",
        "2",
        "--steps",
        "4",
        "--seed",
        "8",
    ]
    design = {
        "vary": {"loss": np.array([0.25, 0.5]), "size": [3, (4, 5)]},
        "repeats": 2,
        "steps": 4,
        "seed": 8,
    }
    pd.testing.assert_frame_equal(
        ca.sweep(HEAT, burn_in=1, **design), casim_table("sweep", *options, "--burn-in", 1)
    )
    series = ca.sweep("heat.model", series=True, **design)
    pd.testing.assert_frame_equal(series, casim_table("sweep", *options, "--series", "-"))


def test_a_search_has_the_census_of_casim_and_gives_its_soups_back():
    census = ca.search("B3/S23", root="mine", soups=3000, symmetry="C2_4")
    pd.testing.assert_frame_equal(
        census, casim_table("search", "--root", "mine", "--soups", 3000, "--symmetry", "C2_4")
    )
    loaf = census[census.name == "loaf"].iloc[0]
    assert "loaf" in ca.soup(loaf.first_soup, **census.attrs).advance(20_000).objects()


@pytest.mark.parametrize("pool", [ThreadPoolExecutor, ProcessPoolExecutor])
def test_an_executor_gives_the_same_rows_in_the_same_order(pool):
    with pool(2) as executor:
        rows, census = (
            ca.sweep("garden", **GARDENS, executor=executor),
            ca.search(root="a", soups=5000, executor=executor),
        )
        with pytest.raises(ca.LimitError, match="explodes"):
            ca.search("B2/S", soups=10**6, executor=executor)
    pd.testing.assert_frame_equal(rows, ca.sweep("garden", **GARDENS, threads=1))
    pd.testing.assert_frame_equal(census, ca.search(root="a", soups=5000, threads=1))


class WithoutTheFiles(ThreadPoolExecutor):
    """Its workers find none of the sender's files."""

    def submit(self, function, *arguments):
        shutil.rmtree("own", ignore_errors=True)
        return super().submit(function, *arguments)


@pytest.mark.parametrize(
    ("source", "options"),
    [
        ("own/heat.model", {"load": {"heat": "own/maps/heat.csv"}, "vary": {"loss": [0.1, 0.2]}}),
        ("own/dots.rle", {}),
        ("own/dots.zip", {"pick": 2}),
        ("own/dots.rle", {"rule": "own/fading.model"}),
        ("life", {"rule_dir": "own", "size": 9, "vary": {"rule": ["B3/S23", "Drift"]}}),
        (ca.Board(PATTERNS / "models/meadow.model", size=20, seed=1), {}),
    ],
)
def test_work_carries_its_files_with_it(source, options):
    Path("own/maps").mkdir(parents=True)
    dots = "x = 9, y = 1, rule = Drift:P9,1\no3bo2bo!"
    fading = "state dead\nstate alive\nalive becomes dead if chance(20%)"
    texts = {
        "heat.model": HEAT,
        "fading.model": fading,
        "maps/heat.csv": "5,7\n9,4",
        "Drift.rule": DRIFT,
        "dots.rle": dots,
    }
    for name, text in texts.items():
        Path("own", name).write_text(text)
    with zipfile.ZipFile("own/dots.zip", "w") as bundle:
        for name, text in [("a.rle", "o!"), ("b.rle", dots), ("Drift.rule", DRIFT)]:
            bundle.writestr(name, text)
    wanted = ca.sweep(source, steps=3, repeats=2, **options)
    with WithoutTheFiles(2) as executor:
        pd.testing.assert_frame_equal(
            ca.sweep(source, steps=3, repeats=2, executor=executor, **options), wanted
        )


class Saboteur:
    """Kills one of the cluster's workers once the first results are in, and the rest are still to come."""

    def __init__(self, client):
        self.executor, self.futures = client.get_executor(), []
        self.victim = next(iter(client.run(os.getpid).values()))
        self.unfinished = None

    def submit(self, function, *arguments):
        self.futures.append(self.executor.submit(function, *arguments))
        if len(self.futures) == 3:
            self.futures[-1].add_done_callback(self.kill)
        return self.futures[-1]

    def kill(self, _):
        self.unfinished = sum(not it.done() for it in self.futures)
        os.kill(self.victim, signal.SIGKILL)


def test_dask_gives_the_same_rows_though_a_worker_is_killed():
    gardens = {**GARDENS, "size": 100}
    jobs = [
        lambda **it: ca.sweep("garden", **gardens, **it),
        lambda **it: ca.search(root="a", soups=40_000, **it),
    ]
    cluster = LocalCluster(
        n_workers=2, threads_per_worker=1, host="127.0.0.1", dashboard_address="127.0.0.1:0"
    )
    with cluster, Client(cluster) as client:
        for job in jobs:
            client.wait_for_workers(2)
            saboteur = Saboteur(client)
            pd.testing.assert_frame_equal(job(executor=saboteur), job())
            assert saboteur.unfinished > 0 and saboteur.victim not in client.run(os.getpid).values()
        pd.testing.assert_frame_equal(
            ca.sweep("garden", **GARDENS, executor=client), ca.sweep("garden", **GARDENS)
        )


def test_a_namesake_on_a_worker_does_not_stand_in_for_a_model(tmp_path, monkeypatch):
    Path("rules").mkdir()
    Path("rules/k.model").write_text("number h = 8\nh becomes h * 2\nmeasure all = mean(h)")
    (home := tmp_path / "home").mkdir()
    (home / "k.model").write_text("number h = 8\nh becomes h / 2\nmeasure all = mean(h)")

    class Elsewhere(ThreadPoolExecutor):
        def submit(self, *job):
            monkeypatch.chdir(home)
            return super().submit(*job)

    rows = ca.sweep("k.model", rule_dir="rules", size=4, steps=4, executor=Elsewhere(1))
    assert rows.final_all.tolist() == [128]


def test_a_path_through_a_link_names_the_same_file_on_a_worker():
    Path("real/deep").mkdir(parents=True)
    Path("link").symlink_to("real/deep")
    Path("real/m.csv").write_text("7,7")
    Path("m.csv").write_text("5,5")
    text, load = "number a\nnumber b\nmeasure gap = mean(a - b)", {"a": "link/../m.csv", "b": "m.csv"}
    assert ca.sweep(text, load=load, steps=1, executor=ThreadPoolExecutor(1)).final_gap.tolist() == [2]


def test_varied_sets_of_digits_keep_their_spelling():
    rows = ca.sweep(rule="life", size=10, steps=1, vary={"survival": ["023", "23", "", "0"]})
    assert rows.survival.tolist() == ["023", "23", "", "0"]
    rows = ca.sweep("garden", size=10, steps=1, vary={"spider-starve": np.linspace(2, 4, 3)})
    assert rows["spider-starve"].tolist() == [2, 3, 4]


def test_work_that_is_cut_short_leaves_its_rows_with_the_exception(monkeypatch):
    design = {"size": "unbounded", "max_memory": 8, "steps": 3000, "threads": 1}
    with pytest.raises(ca.LimitError) as refusal:
        ca.sweep("seeds", vary={"density": [0.0, 0.3]}, **design)
    assert refusal.value.partial.density.tolist() == [0]

    def interrupt(*_):
        raise KeyboardInterrupt

    board = ca.Board("garden", size=100, seed=1)
    monkeypatch.setattr(ca._progress.Bar, "__call__", interrupt)
    with pytest.raises(KeyboardInterrupt) as run:
        board.run(10**6)
    with pytest.raises(KeyboardInterrupt) as search:
        ca.search(soups=10**9)
    monkeypatch.undo()
    assert run.value.partial.generation.tolist() == list(range(board.generation + 1))
    census = search.value.partial
    assert ca.soup(census.first_soup[0], root=census.attrs["root"]).population > 0
