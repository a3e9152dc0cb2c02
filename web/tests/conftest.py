import functools
import json
import os
import subprocess
import threading
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer

import pytest
from driver import PLAYER, TARGET, Window, launch
from playwright.sync_api import expect, sync_playwright

CASIM = os.environ.get("CASIM", TARGET / "debug/casim")
LAPTOP = {"viewport": {"width": 1000, "height": 600}}
PHONE = {"viewport": {"width": 390, "height": 720}, "has_touch": True, "is_mobile": True}

expect.set_options(timeout=30_000)


def casim(*arguments):
    command, environment = [CASIM, *map(str, arguments)], {**os.environ, "CASIM_PLAYER": str(PLAYER)}
    return subprocess.run(command, env=environment, check=True, stdout=subprocess.PIPE, text=True).stdout


def summary(*arguments):
    return json.loads(casim("run", *arguments, "--json"))


@pytest.fixture(scope="session")
def playwright():
    with sync_playwright() as playwright:
        yield playwright


@pytest.fixture(scope="session")
def browser(playwright):
    return launch(playwright)


class Quiet(SimpleHTTPRequestHandler):
    def log_message(self, *_):
        pass


class Site:
    """A folder with the player in it, as files or behind a server, and a visitor's browser."""

    def __init__(self, browser, folder, address):
        self.browser, self.folder, self.address = browser, folder, address
        self.context, self.faults = None, []
        (folder / "casimulator.html").symlink_to(PLAYER)

    def new_visitor(self, device=LAPTOP, before=None):
        """Each visitor has storage of their own. `before` is a script that runs ahead of every page."""
        if self.context:
            self.context.close()
        self.context = self.browser.new_context(**device)
        self.context.on("console", lambda it: it.type == "error" and self.faults.append(it.text))
        self.context.on("weberror", lambda it: self.faults.append(it.error))
        self.context.on("request", lambda it: it.is_navigation_request() or self.faults.append(it.url))
        if before:
            self.context.add_init_script(before)

    def visit(self, page="casimulator.html"):
        if not self.context:
            self.new_visitor()
        return Window(self.context.new_page()).visit(page if "://" in page else f"{self.address}/{page}")

    def page_of(self, name, *board):
        casim("run", *board, "-o", self.folder / name)
        return name


def visited(site):
    yield site
    if site.context:
        site.context.close()
    assert site.faults == []


@pytest.fixture
def disk(browser, tmp_path):
    yield from visited(Site(browser, tmp_path, tmp_path.as_uri()))


@pytest.fixture
def server(browser, tmp_path):
    with ThreadingHTTPServer(("127.0.0.1", 0), functools.partial(Quiet, directory=tmp_path)) as server:
        threading.Thread(target=server.serve_forever, daemon=True).start()
        yield from visited(Site(browser, tmp_path, f"http://127.0.0.1:{server.server_port}"))
        server.shutdown()


@pytest.fixture(params=["disk", "server"])
def site(request):
    return request.getfixturevalue(request.param)
