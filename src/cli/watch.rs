//! `casim watch`: the board as text, one step for each Enter.

use std::io::{self, BufRead, BufWriter, IsTerminal, Write};

use super::Failure;
use crate::options::BoardOptions;
use casimulator_core::base::{Point, Rect, Size, Stop};
use casimulator_core::catalog::Registry;
use casimulator_core::interface::{CellularAutomaton, Series};

/// The rows taken by the status line, the prompt, and the line that Enter starts.
const ROWS_BELOW_THE_BOARD: u32 = 3;

/// Written to a file or a pipe, a board is shown whole up to this size.
const LARGEST_UNSEEN: Size = Size::square(1000);

pub(super) fn watch(options: &BoardOptions, registry: &Registry) -> Result<(), Failure> {
    let mut setup = options.setup(registry).map_err(Failure::in_setup)?;
    if options.file.is_none()
        && setup.inputs.iter().all(|it| it.size().is_none())
        && !setup.rule.as_ref().is_some_and(|rule| rule.contains(':'))
    {
        setup
            .size
            .get_or_insert(terminal_room().unwrap_or(Size::new(80, 24 - ROWS_BELOW_THE_BOARD)));
    }
    let mut opened = options.open(&setup)?;
    let mut out = BufWriter::new(io::stdout().lock());
    let mut answers = io::stdin().lock().split(b'\n');
    // A console of Windows takes escape codes only once it is told to.
    #[cfg(windows)]
    let takes_escape_codes = anstyle_query::windows::enable_ansi_colors() == Some(true);
    #[cfg(not(windows))]
    let takes_escape_codes = true;
    loop {
        if takes_escape_codes && io::stdout().is_terminal() {
            // Clears the screen, so that the board stays in one place.
            write!(out, "\x1b[H\x1b[2J")?;
        }
        show(&*opened.automaton, opened.seed, &mut out)?;
        out.flush()?;
        if opened.automaton.has_ended() {
            return Ok(());
        }
        match answers.next() {
            Some(Ok(answer)) if !matches!(answer.trim_ascii(), [b'q' | b'Q', ..]) => {
                opened.automaton.advance(1, Stop::NEVER)?;
            }
            _ => return Ok(()),
        }
    }
}

fn terminal_room() -> Option<Size> {
    let (width, height) = terminal_size::terminal_size_of(io::stdout())?;
    Some(Size::new(width.0.into(), u32::from(height.0).saturating_sub(ROWS_BELOW_THE_BOARD).max(1)))
}

fn show(
    automaton: &dyn CellularAutomaton,
    seed: Option<u64>,
    out: &mut impl Write,
) -> io::Result<()> {
    let whole = automaton.area();
    let shown = middle_of(whole, terminal_room().unwrap_or(LARGEST_UNSEEN));
    for y in shown.top..shown.bottom() {
        let glyph = |x| glyph_at(automaton, Point::new(x, y));
        writeln!(out, "{}", (shown.left..shown.right()).map(glyph).collect::<String>())?;
    }
    write!(out, "generation: {}", automaton.generation())?;
    for series in Series::of(automaton) {
        write!(out, "  {}: {}", series.name, series.value)?;
    }
    if let Some(seed) = seed {
        write!(out, "  seed: {seed}")?;
    }
    match automaton.has_ended() {
        true => write!(out, "\nThe run has ended, as its rule says.")?,
        false => write!(out, "\nEnter steps, q quits.")?,
    }
    if shown != whole {
        write!(
            out,
            " Showing the middle {}x{} of {}x{}.",
            shown.width, shown.height, whole.width, whole.height
        )?;
    }
    writeln!(out)
}

/// A cell's character. An empty cell is shaded by the first of its numbers that has colours.
fn glyph_at(automaton: &dyn CellularAutomaton, at: Point) -> char {
    const SHADES: [char; 5] = [' ', ',', ';', 'x', 'X'];
    let (info, state) = (automaton.info(), automaton.cell(at));
    let shade = info.numbers.iter().filter(|_| state == 0).find_map(|number| {
        let [from, to] = number.shown_between?;
        let share = (automaton.number(at, &number.name)? - from) / (to - from);
        Some(SHADES[(share.clamp(0.0, 1.0) * (SHADES.len() - 1) as f64).round() as usize])
    });
    shade.unwrap_or(info.states[usize::from(state)].glyph)
}

fn middle_of(area: Rect, room: Size) -> Rect {
    let (width, height) = (area.width.min(room.width.into()), area.height.min(room.height.into()));
    area.middle(width, height)
}
