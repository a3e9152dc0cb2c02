"""Times the page beside the desktop's one thread, with 128-bit vectors on both sides.

Each board runs in the page as fast as possible for some seconds, and is drawn as it goes. Then casim takes the
same steps from the same start, and draws nothing.
"""

import argparse
import gzip
import os
import subprocess
import tempfile
import time
from pathlib import Path

from driver import PLAYER, ROOT, TARGET, Window, launch
from playwright.sync_api import Browser, sync_playwright

BOARDS = {
    "Dense Life, 4096²": ["--rule", "life", "--size", "4096"],
    "The garden, 600²": ["--rule", "garden", "--size", "600"],
    "The meadow, 300²": [str(ROOT / "patterns/models/meadow.model"), "--size", "300"],
    "Forest fire, 600²": [str(ROOT / "patterns/models/forest-fire.model"), "--size", "600"],
    "Sand, 600²": ["--rule", "sand", "--size", "600"],
}

# Notes the milliseconds from a key's press until the counts are those of a paused board.
WATCH = """
addEventListener("keydown", (event) => { window.pressed = event.timeStamp }, true);
new MutationObserver(() => {
  if (counts.ariaLive === "polite") window.answered ??= performance.now() - pressed; else window.answered = null;
}).observe(counts, { attributes: true });
"""


def seconds_of(casim: Path, *arguments: object) -> float:
    environment = {**os.environ, "CASIM_PLAYER": str(PLAYER), "CASIM_VECTOR_BITS": "128"}
    started = time.perf_counter()
    command = [str(it) for it in (casim, "run", *arguments, "--threads", 1)]
    subprocess.run(command, env=environment, check=True, capture_output=True)
    return time.perf_counter() - started


def opened(browser: Browser, page: Path) -> tuple[Window, float]:
    window = Window(browser.new_page(viewport={"width": 800, "height": 600}))
    window.page.goto(page.as_uri(), wait_until="commit")
    shown = "document.getElementById('counts')?.textContent && performance.now()"
    return window, window.page.wait_for_function(f"() => {shown}").json_value() / 1000


def compare(browser: Browser, casim: Path, page: Path, seconds: float) -> str:
    window, _ = opened(browser, page)
    for _ in range(60):
        window.page.keyboard.press("]")
    window.page.evaluate(WATCH)
    window.page.keyboard.press("Space")
    began = window.page.evaluate("pressed")
    time.sleep(seconds)
    window.page.keyboard.press("Space")
    pause = window.page.wait_for_function("() => window.answered").json_value()
    steps, took = window.generation(), (window.page.evaluate("pressed") + pause - began) / 1000
    window.page.close()
    desktop = seconds_of(casim, page, "--steps", steps) - seconds_of(casim, page)
    return f"{steps / took:,.0f} | {steps / desktop:,.0f} | {desktop / took:.2f} | {pause:.0f}"


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--casim", type=Path, default=TARGET / "release/casim")
    parser.add_argument("--seconds", type=float, default=4)
    options = parser.parse_args()
    whole = PLAYER.read_bytes()
    print(f"The page has {len(whole) / 1e6:.2f} MB, and {len(gzip.compress(whole)) / 1e6:.2f} MB with gzip.")
    with sync_playwright() as playwright, tempfile.TemporaryDirectory() as folder:
        browser = launch(playwright)
        window, first_frame = opened(browser, PLAYER)
        window.page.close()
        print(f"The first frame comes after {first_frame:.2f} s.\n")
        print("| Board | Steps a second | The desktop's | Ratio | PAUSE, ms |\n|---|---|---|---|---|")
        for name, board in BOARDS.items():
            page = Path(folder, "board.html")
            seconds_of(options.casim, *board, "--seed", 1, "-o", page)
            print(f"| {name} | {compare(browser, options.casim, page, options.seconds)} |", flush=True)


if __name__ == "__main__":
    main()
