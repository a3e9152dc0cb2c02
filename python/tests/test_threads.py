import threading

import casimulator as ca
import numpy as np
import pytest
from conftest import in_a_new_process


@pytest.mark.parametrize(
    "work",
    [
        "board.step(10**9)",
        "board.run(10**6)",
        "board.animate(10**9)",
        "ca.sweep('garden', steps=10**9, repeats=9)",
        "ca.search(soups=10**12)",
        "ca.Pattern('2o$obo$3o!', 'B2/S').advance(10**9)",
    ],
)
def test_ctrl_c_stops_long_work_and_leaves_the_board_whole(work):
    # The signal is sent by a thread of Python, which runs only if the work frees the interpreter's lock.
    program = f"""
import os, signal, threading
import pandas
signal.signal(signal.SIGINT, signal.default_int_handler)
board, twin = ca.Board("garden", seed=1), ca.Board("garden", seed=1)
try:
    threading.Timer(0.3, os.kill, [os.getpid(), signal.SIGINT]).start()
    {work}
except KeyboardInterrupt:
    twin.step(board.generation + 2)
    board.step(2)
    print((board.cells == twin.cells).all())
"""
    assert in_a_new_process(program) == "True\n"


def test_threads_that_share_a_board_take_all_their_steps():
    shared, alone = ca.Board("garden", seed=1), ca.Board("garden", seed=1)
    threads = [
        threading.Thread(target=it.step, args=[steps])
        for it, steps in [(shared, 900), (shared, 700), (alone, 1600)]
    ]
    for thread in threads:
        thread.start()
    while any(it.is_alive() for it in threads):
        assert shared.cells.max() <= 2
    assert shared.generation == 1600 and np.array_equal(shared.cells, alone.cells)


def test_a_process_that_forks_after_using_our_threads_goes_on():
    program = """
import multiprocessing

def work(_):
    boards = [it.copy() for it in starts]
    for board in boards:
        board.step(300)
    census = ca.search("B36/S23", root="a", soups=40)
    rows = ca.sweep("garden", size=9, steps=5, repeats=3)
    return [it.population for it in boards], census.to_csv(), rows.to_csv(), ca.Pattern("b2o$2o$bo!").advance(9000).rle

starts = [ca.Board(size=2048, seed=1), ca.Board("garden", size=520, seed=1, threads=2), ca.Board(size="unbounded", seed=1)]
own = work(0)
with multiprocessing.get_context("fork").Pool(2) as pool:
    print(pool.map(work, [1, 2]) == [own, own])
"""
    assert in_a_new_process(program) == "True\n"


def test_long_work_has_a_progress_bar_where_it_is_wanted(capsys):
    board = ca.Board("garden", size=500, seed=1)
    board.step(600)
    assert capsys.readouterr().err == ""
    board.step(600, progress=True)
    assert "Stepping" in capsys.readouterr().err
