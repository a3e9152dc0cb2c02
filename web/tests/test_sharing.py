"""Pages, links, and the boards that a browser keeps."""

import re

import pytest
from conftest import casim, summary
from driver import ROOT
from playwright.sync_api import expect

MARKUP = "</title></script><script>alert(1)</script><!-- &amp; <img src=x>"


def world(file):
    return casim("run", file, "-o", "-", "--format", "world")


def draw(window, cells):
    window.click("40")
    for nth in range(cells):
        window.page.mouse.click(310 + 30 * nth, 300)
    expect(window.counts).to_have_text(f"Generation 0, population {cells}")


def link_of(window):
    window.click("Share…", "Copy a link")
    expect(window.notices).to_contain_text("Copied the link")
    return window.page.url


def test_a_lesson_goes_there_and_back_with_nothing_lost(site):
    lesson = ROOT / "tests/saved/studies-4.casim"
    window = site.visit(site.page_of("lesson.html", lesson))
    first = window.generation()
    window.click("STEP")
    expect(window.counts).to_contain_text(f"Generation {first + 1},")
    window.click("Share…", "Save as a web page…")
    page = window.download(site.folder / "mine.html")
    assert world(page) == casim("run", lesson, "--steps", 1, "-o", "-", "--format", "world")
    site.new_visitor()
    window = site.visit("mine.html")
    expect(window.counts).to_contain_text(f"Generation {first + 1},")
    window.find("Sweep's runs")
    assert len(window.download(site.folder / "rows.csv").read_text().splitlines()) > 1


def test_markup_stays_text(site):
    (site.folder / "a.rle").write_text(f"#N {MARKUP}\n#C {MARKUP}\nx = 3, y = 1\n3o!")
    window = site.visit(site.page_of("a.html", site.folder / "a.rle"))
    expect(window.page).to_have_title(MARKUP)
    expect(window.page.get_by_role("paragraph").filter(has_text=MARKUP)).to_have_count(2)
    window.click("Share…", "Save as a web page…")
    assert world(window.download(site.folder / "b.html")) == world(site.folder / "a.rle")
    link = link_of(window)
    site.new_visitor()
    expect(site.visit(link).page).to_have_title(MARKUP)
    expect(site.visit("b.html").page).to_have_title(MARKUP)


def test_a_link_gives_the_board_and_a_random_start_needs_only_its_seed(site):
    window = site.visit(site.page_of("a.html", ROOT / "patterns/models/meadow.model", "--seed", 1))
    window.click("RANDOMIZE")
    sent, link = world(window.save(site.folder / "a.casim")), link_of(window)
    assert "#seed=" in link and len(link) < 2000
    site.new_visitor()
    window = site.visit("casimulator.html#" + link.split("#")[1])
    assert world(window.save(site.folder / "b.casim")) == sent


def test_a_large_board_is_offered_as_a_page(disk):
    window = disk.visit(disk.page_of("a.html", "--rule", "life", "--size", 1000, "--seed", 1, "--steps", 1))
    window.click("Share…", "Copy a link")
    expect(window.notices).to_contain_text("too large for a link")
    window.click("Save")
    assert world(window.download(disk.folder / "b.html")) == world(disk.folder / "a.html")


@pytest.mark.parametrize(
    ("spoil", "cause"), [(lambda it: it[:-9], "cut off"), (lambda it: it + "A" * 100_000, "past the limit")]
)
def test_a_bad_link_replaces_nothing(server, spoil, cause):
    window = server.visit()
    draw(window, 2)
    link = link_of(window)
    window.page.mouse.click(600, 400)
    window.page.goto(spoil(link))
    expect(window.notices).to_contain_text(cause)
    window.page.goto("about:blank")
    window.visit(spoil(link))
    expect(window.notices).to_contain_text(cause)
    expect(window.counts).to_have_text("Generation 0, population 3")
    window.page.goto(link)
    expect(window.counts).to_have_text("Generation 0, population 2")
    window.find("Next board")
    expect(window.counts).to_have_text("Generation 0, population 3")


def test_a_reload_keeps_a_run_and_does_not_open_the_page_anew(site):
    window = site.visit(site.page_of("a.html", "--rule", "garden", "--seed", 3))
    window.click("RUN")
    expect(window.counts).to_contain_text(re.compile(r"Generation \d\d"))
    reached = window.generation()
    assert window.reload().generation() >= reached
    expected = summary("--rule", "garden", "--seed", 3, "--steps", window.generation())
    assert summary(window.save(site.folder / "b.casim"))["aunts"] == expected["aunts"]


def test_two_tabs_keep_their_own_boards(site):
    first, second = site.visit(), site.visit()
    for cells, window in enumerate([first, second], 1):
        window.page.bring_to_front()
        draw(window, cells)
    for cells, window in enumerate([first, second], 1):
        window.page.bring_to_front()
        expect(window.reload().counts).to_have_text(f"Generation 0, population {cells}")
    first.page.goto("about:blank")
    expect(second.reload().counts).to_have_text("Generation 0, population 2")
    second.page.goto("about:blank")
    later = site.visit()
    expect(later.counts).to_have_text("Generation 0, population 1")
    later.find("Next board")
    expect(later.counts).to_have_text("Generation 0, population 2")


def test_a_tab_that_was_taken_for_closed_overwrites_nothing(server):
    frozen = server.visit()
    draw(frozen, 1)
    frozen.reload()
    # To a tab whose clock is an hour on, the first has not renewed its lock for that long.
    server.context.add_init_script("const now = Date.now; Date.now = () => now() + 3600e3")
    other = server.visit()
    expect(other.counts).to_have_text("Generation 0, population 1")
    draw(other, 2)
    other.page.goto("about:blank")
    frozen.page.bring_to_front()
    draw(frozen, 3)
    frozen.page.goto("about:blank")
    later = server.visit()
    expect(later.counts).to_have_text("Generation 0, population 2")
    later.find("Previous board")
    expect(later.counts).to_have_text("Generation 0, population 3")


REFUSED = "Object.defineProperty(window, 'localStorage', { get() { throw new DOMException('no') } })"
FULL = "for (let size = 1 << 23; size >= 1; size /= 2) try { localStorage[size] = 'x'.repeat(size) } catch {}"


@pytest.mark.parametrize(("script", "cause"), [(REFUSED, "does not let the page store"), (FULL, "is full")])
def test_storage_that_fails_is_named_and_the_download_is_offered(server, script, cause):
    server.new_visitor(before=script)
    window = server.visit()
    draw(window, 2)
    expect(window.notices).to_contain_text(cause)
    window.click("Download")
    assert summary(window.download(server.folder / "a.rle"))["population"] == 2


def test_going_back_to_a_lesson_shows_that_lesson(server):
    window = server.visit(server.page_of("glider.html", "xq4_153"))
    window.visit(f"{server.address}/{server.page_of('block.html', 'xs4_33')}")
    expect(window.counts).to_have_text("Generation 0, population 4")
    window.page.go_back()
    expect(window.counts).to_have_text("Generation 0, population 5")
    server.new_visitor()
    expect(server.visit("glider.html#casim=cut").counts).to_have_text("Generation 0, population 5")
