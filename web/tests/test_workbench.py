"""What the window does, in a page."""

import re

import pytest
from conftest import PHONE, casim, summary
from driver import PLAYER, ROOT
from playwright.sync_api import expect

PATTERNS = ROOT / "patterns"
COIN = """model Coin
size 12
slider bias = 50% from 0% to 100%
state tails
state heads
tails becomes heads if chance(bias)
"""


def test_it_draws_runs_and_goes_back(site):
    window = site.visit()
    expect(window.control("QUIT")).to_have_count(0)
    window.click("40")
    for x in (410, 425, 440):
        window.page.mouse.click(x, 300)
    expect(window.counts).to_have_text("Generation 0, population 3")
    window.click("RUN")
    expect(window.counts).not_to_contain_text("Generation 0,")
    window.click("PAUSE")
    expect(window.counts).to_have_attribute("aria-live", "polite")
    expect(window.counts).to_contain_text("population 3")
    reached = window.generation()
    window.page.keyboard.press("Shift+N")
    expect(window.counts).to_have_text(f"Generation {reached - 1}, population 3")


def test_a_screen_reader_can_press_a_button(disk):
    window = disk.visit()
    window.page.get_by_role("button", name="STEP", exact=True).dispatch_event("click")
    expect(window.counts).to_contain_text("Generation 1,")


def test_a_file_is_picked_or_dropped_and_a_bad_one_changes_nothing(site):
    window = site.visit()
    window.load(PATTERNS / "methuselahs/r-pentomino.rle")
    expect(window.counts).to_have_text("Generation 0, population 5")
    window.load(ROOT / "tests/samples/short-row.txt")
    expect(window.notices).to_contain_text("short-row.txt, line")
    expect(window.counts).to_have_text("Generation 0, population 5")
    carried = window.page.evaluate_handle(
        "() => { const it = new DataTransfer(); it.items.add(new File(['3o!'], 'bar.rle')); return it }"
    )
    window.page.dispatch_event("#window", "drop", {"dataTransfer": carried})
    expect(window.counts).to_have_text("Generation 0, population 3")
    expect(window.page).to_have_title("bar")


def test_a_model_is_edited_and_swept_with_the_rows_of_casim(site):
    (site.folder / "coin.model").write_text(COIN)
    window = site.visit(site.page_of("coin.html", site.folder / "coin.model", "--seed", 1))
    window.find("Editor")
    window.control("Text", "textbox").click()
    for line in ["heads becomes tails if chance(30%)", "measure up = count(heads)"]:
        for key in ["Control+End", "Enter"]:
            window.frames()
            window.page.keyboard.press(key)
        window.page.keyboard.insert_text(line)
    expect(window.counts).to_contain_text("up ")
    window.find("Sweep…")
    window.click("Start")
    expect(window.notices).to_contain_text("The sweep is done")
    window.find("Sweep's runs")
    rows = window.download(site.folder / "rows.csv").read_text().splitlines()
    window.find("Save text")
    model = window.download(site.folder / "edited.model")
    bias, seed = rows[-1].split(",")[:2]
    assert len(rows) > 10
    assert rows[-1] in casim(
        "sweep", model, "--vary", f"bias={bias}", "--seed", seed, "--repeats", 1, "--steps", 500
    )


RULES = {
    "life": ["--rule", "life", "--size", 200],
    "isotropic": ["--rule", "B3/S2-i34q", "--size", 100],
    "garden": ["--rule", "garden"],
    "large garden": ["--rule", "garden", "--size", 600],
    "sand": ["--rule", "sand"],
    **{it: [PATTERNS / f"models/{it}.model"] for it in ["meadow", "flocking", "smoothlife", "sugarscape"]},
}


@pytest.mark.parametrize("rule", RULES)
def test_a_seed_gives_the_run_of_the_desktop(disk, rule):
    window = disk.visit(disk.page_of("a.html", *RULES[rule], "--seed", 7))
    for _ in range(12):
        window.page.keyboard.press("n")
    expect(window.counts).to_contain_text("Generation 12,")
    saved = window.save(disk.folder / "b.casim")
    expected = casim("run", *RULES[rule], "--seed", 7, "--steps", 12, "-o", "-", "--format", "world")
    assert casim("run", saved, "-o", "-", "--format", "world") == expected


def test_hashlife_reaches_a_far_generation(disk):
    gun = PATTERNS / "guns/gosper-glider-gun.rle"
    window = disk.visit(disk.page_of("gun.html", gun))
    window.find("Go to…")
    window.type_into("Go to generation", "2^40")
    window.page.keyboard.press("Enter")
    expect(window.counts).to_contain_text("Generation 1.")
    assert summary(window.save(disk.folder / "far.mc")) == summary(gun, "--steps", "2^40")


def test_hashlife_tidies_a_large_store_with_no_thread(disk):
    soup = ["--rule", "B34/S34", "--size", 700, "--seed", 1]
    (disk.folder / "a.rle").write_text(casim("run", *soup, "-o", "-").replace(":T700,700", ""))
    window = disk.visit(disk.page_of("a.html", disk.folder / "a.rle"))
    window.find("Go to…")
    window.page.get_by_label("hashlife", exact=True).dispatch_event("click")
    window.type_into("Go to generation", "1024")
    window.page.keyboard.press("Enter")
    population = summary(disk.folder / "a.rle", "--steps", 1024)["population"]
    expect(window.counts).to_have_text(f"Generation 1,024, population {population:,}", timeout=200_000)


def test_long_work_leaves_the_window_answering(disk):
    window = disk.visit()
    window.find("Search…")
    window.click("New search")
    expect(window.page.get_by_text(re.compile(r"^[1-9][\d,]* soups"))).to_be_attached()
    window.click("STEP")
    expect(window.counts).to_contain_text("Generation 1,")
    window.click("Pause search")
    window.find("Save an animation")
    assert window.download(disk.folder / "a.gif").read_bytes().startswith(b"GIF89a")


def test_on_a_phone_a_finger_draws_and_two_zoom(disk):
    disk.new_visitor(PHONE)
    window = disk.visit(disk.page_of("a.html", "--rule", "life", "--size", 39, "--density", 0))
    board, run = window.control("Board", "img").bounding_box(), window.control("RUN").bounding_box()
    assert board["width"] == 390 and run["y"] > board["height"]
    touch = window.page.context.new_cdp_session(window.page)

    def gesture(*moments):
        for nth, places in enumerate([*moments, []]):
            kind = "touchEnd" if not places else "touchMove" if nth else "touchStart"
            points = [{"x": x, "y": y, "id": id} for id, (x, y) in enumerate(places)]
            touch.send("Input.dispatchTouchEvent", {"type": kind, "touchPoints": points})
            window.frames()

    gesture([(105, 105)])
    expect(window.counts).to_have_text("Generation 0, population 1")
    gesture([(105, 205)], [(155, 205)], [(195, 205)])
    expect(window.counts).to_have_text("Generation 0, population 11")
    gesture(*([(195 - it, 300), (195 + it, 300)] for it in (20, 20, 40, 60, 80, 100)))
    # The cells are five times as large now, so the same stroke covers fewer.
    gesture([(105, 330)], [(155, 330)], [(195, 330)])
    expect(window.counts).to_have_text("Generation 0, population 14")
    window.page.touchscreen.tap(*(window.control("STEP").bounding_box()[it] + 9 for it in "xy"))
    expect(window.counts).to_contain_text("Generation 1,")


@pytest.mark.parametrize(
    ("lack", "script"),
    [
        ("WebGL", "HTMLCanvasElement.prototype.getContext = () => null"),
        ("WebAssembly", "delete window.WebAssembly"),
    ],
)
def test_a_browser_that_cannot_run_it_is_told_so(browser, lack, script):
    page = browser.new_page()
    page.add_init_script(script)
    page.goto(PLAYER.as_uri())
    expect(page.get_by_text("could not start")).to_contain_text(lack)
    page.close()
