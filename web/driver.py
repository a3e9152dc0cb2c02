"""Drives the page in Chromium as a user would, for its tests and its benchmark."""

import os
import re
import shutil
from pathlib import Path

from playwright.sync_api import Browser, Locator, Page, Playwright, expect

ROOT = Path(__file__).parent.parent
TARGET = Path(os.environ.get("CARGO_TARGET_DIR", ROOT / "target"))
PLAYER = Path(os.environ.get("CASIM_PLAYER", TARGET / "web/casimulator.html")).absolute()

# WebGL in software, and none of the browser's own traffic.
FLAGS = ["--enable-unsafe-swiftshader", "--disable-quic", "--disable-background-networking"]


def launch(playwright: Playwright, *flags: str) -> Browser:
    program = os.environ.get("CHROMIUM") or shutil.which("chromium")
    if program is None:
        raise SystemExit("error: install chromium, or name it in CHROMIUM")
    return playwright.chromium.launch(executable_path=program, args=[*FLAGS, *flags])


class Window:
    """The workbench in a tab, reached by the names that a screen reader gets."""

    def __init__(self, page: Page) -> None:
        self.page = page
        self.counts = page.get_by_role("status")
        self.notices = page.get_by_role("alert")

    def visit(self, address: str) -> "Window":
        self.page.goto(address)
        return self.ready()

    def reload(self) -> "Window":
        self.page.reload()
        return self.ready()

    def ready(self) -> "Window":
        expect(self.counts).to_contain_text("Generation", timeout=30_000)
        return self

    def control(self, name: str, role: str = "button") -> Locator:
        return self.page.locator(f"[role={role}]").and_(self.page.get_by_label(name, exact=True))

    def frames(self, count: int = 3) -> None:
        for _ in range(count):
            self.page.evaluate("new Promise(requestAnimationFrame)")

    def click(self, *names: str) -> None:
        for name in names:
            self.control(name).click()
            self.frames()

    def find(self, words: str) -> None:
        """Does the first thing that the finder offers."""
        self.click("Find")
        self.page.keyboard.insert_text(words)
        self.frames()
        self.page.keyboard.press("Enter")
        self.frames()

    def type_into(self, name: str, text: str) -> None:
        self.control(name, "textbox").click()
        self.frames()
        self.page.keyboard.press("Control+a")
        self.frames()
        self.page.keyboard.insert_text(text)
        self.frames()

    def load(self, file: Path) -> None:
        with self.page.expect_file_chooser() as chooser:
            self.click("LOAD")
        chooser.value.set_files(file)

    def download(self, file: Path) -> Path:
        """Answers the dialog that asks for a file's name."""
        self.type_into("File name", file.name)
        with self.page.expect_download() as download:
            self.page.keyboard.press("Enter")
        assert download.value.suggested_filename == file.name
        download.value.save_as(file)
        return file

    def save(self, file: Path) -> Path:
        self.click("SAVE")
        return self.download(file)

    def generation(self) -> int:
        return int(re.sub(r"\D", "", re.split(r", ", self.counts.text_content() or "")[0]))
