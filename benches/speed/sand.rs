//! Sand, which must be stepped and drawn sixty times a second.

use std::hint::black_box;
use std::time::Instant;

use casimulator::{
    CellularAutomaton, Edit, Parameter, Pattern, Picture, Point, Setup, Size, State, Stop, Value,
};

use crate::Result;

const STEPS: u32 = 300;
const USUAL: Size = Size::new(600, 600);
const SCREEN: Size = Size::new(1920, 1080);

enum Start {
    Landscape,
    /// A bundled scene, so many steps in.
    Scene(&'static str, u128),
    /// The state of the cell in each column and row.
    Painted(fn(u32, u32) -> State),
    /// These scenes repeated to fill the board, so many steps in.
    Tiled(&'static [&'static str], u128),
    /// Another start, whose sand and wood are of many materials of a long text.
    Varied(&'static Self),
}

const VOLCANO: &str = include_str!("../../patterns/sand/volcano.rle");
const WILDFIRE: &str = include_str!("../../patterns/sand/wildfire.rle");
const FOUNTAIN: &str = include_str!("../../patterns/sand/fountain.rle");

const BUSY: Start = Start::Tiled(&[VOLCANO, WILDFIRE, FOUNTAIN], 600);
const FALLING: Start = Start::Painted(|x, y| squares(x, y, &[1, 2]));

/// With the built-in ones, these make 250 materials.
const OWN_MATERIALS: u32 = 187;
const REACTIONS: u32 = 2000;

const JOBS: [(&str, Size, Start); 10] = [
    ("a random landscape", USUAL, Start::Landscape),
    ("the volcano", USUAL, Start::Scene(VOLCANO, 600)),
    ("the wildfire", USUAL, Start::Scene(WILDFIRE, 600)),
    (
        "half full, cliffs of water and sand collapse",
        USUAL,
        Start::Painted(|x, _| [2, 0, 0, 1][x as usize / 150]),
    ),
    ("half full, all of it falling and mixing", USUAL, FALLING),
    ("the same, with 250 materials", USUAL, Start::Varied(&FALLING)),
    (
        "half full, all of it falling and burning",
        USUAL,
        Start::Painted(|x, y| squares(x, y, &[1, 2, 6, 4, 10, 5, 7])),
    ),
    ("a random landscape", SCREEN, Start::Landscape),
    ("volcanoes, wildfires and fountains", SCREEN, BUSY),
    ("the same, with 250 materials", SCREEN, Start::Varied(&BUSY)),
];

/// A cell's state where the top half is squares of side 20, in these states in turn.
fn squares(x: u32, y: u32, states: &[State]) -> State {
    if y < USUAL.height / 2 { states[(x / 20 + 3 * (y / 20)) as usize % states.len()] } else { 0 }
}

fn scene(text: &str) -> Result<Box<dyn CellularAutomaton>> {
    Ok(Setup::new().seed(1).open(&Pattern::read("scene", text.as_bytes())?)?.automaton)
}

fn painted(size: Size, state_at: impl Fn(u32, u32) -> State) -> Result<Box<dyn CellularAutomaton>> {
    let mut sand = Setup::new().rule("sand").size(size).seed(1).random()?.automaton;
    sand.edit(Edit::Clear)?;
    for (x, y) in (0..size.height).flat_map(|y| (0..size.width).map(move |x| (x, y))) {
        sand.edit(Edit::Paint(&[Point::new(x.into(), y.into())], state_at(x, y)))?;
    }
    Ok(sand)
}

/// Materials that are like sand and like wood in turn, and that now and then change each other.
fn long_text() -> String {
    let mut text = String::new();
    for nth in 0..OWN_MATERIALS {
        let like = [
            "is a powder, melts at 850 into glass",
            "is a solid, weight 0.75, burns at 280 into ember",
        ];
        text += &format!(
            "material m{nth}\n{}, passes heat 20%, holds heat for 256 steps\n",
            like[nth as usize % 2]
        );
        for line in (nth..REACTIONS).step_by(OWN_MATERIALS as usize) {
            let other = (nth + 2 + line / OWN_MATERIALS * 14) % (OWN_MATERIALS - 1);
            text += &format!("touching m{other}: it becomes m{nth} with chance 0.5%\n");
        }
    }
    text
}

/// The board under the long text, with another of its materials in each square of sand or of wood.
fn varied(board: &dyn CellularAutomaton) -> Result<Box<dyn CellularAutomaton>> {
    let mut sand = board.snapshot().resume()?;
    let text = Pattern::read("long.materials", long_text().as_bytes())?.rule_sources.embedded;
    sand.set_value(Parameter::RULE, &Value::RuleFile(text.ok_or("no text")?))?;
    for at in board.area().cells() {
        if let Some(like) = [1, 4].iter().position(|&it| it == board.cell(at)) {
            let square = (at.x / 20 + 31 * (at.y / 20)) as usize % (OWN_MATERIALS as usize / 2);
            sand.edit(Edit::Paint(&[at], (64 + 2 * square + like) as State))?;
        }
    }
    Ok(sand)
}

impl Start {
    fn board(&self, size: Size) -> Result<Box<dyn CellularAutomaton>> {
        let (mut sand, steps) = match *self {
            Self::Landscape => {
                (Setup::new().rule("sand").size(size).seed(1).random()?.automaton, 0)
            }
            Self::Varied(start) => (varied(&*start.board(size)?)?, 0),
            Self::Scene(text, steps) => (scene(text)?, steps),
            Self::Painted(state_at) => (painted(size, state_at)?, 0),
            Self::Tiled(texts, steps) => {
                let scenes = texts.iter().map(|text| scene(text)).collect::<Result<Vec<_>>>()?;
                let state_at = |x: u32, y: u32| {
                    let (y, nth) = (y + 120, (x / 600 + (y + 120) / 600) as usize % scenes.len());
                    scenes[nth].cell(Point::new((x % 600).into(), (y % 600).into()))
                };
                (painted(size, state_at)?, steps)
            }
        };
        sand.advance(steps, Stop::NEVER)?;
        Ok(sand)
    }
}

fn milliseconds<T>(work: impl FnOnce() -> T) -> (f64, T) {
    let started = Instant::now();
    let result = black_box(work());
    (started.elapsed().as_secs_f64() * 1e3, result)
}

/// Keeps the best time of each step and of each picture.
fn run(
    sand: &mut dyn CellularAutomaton,
    best: &mut [[f64; 2]],
) -> std::result::Result<(), casimulator::Error> {
    for best in best {
        let (step, outcome) = milliseconds(|| sand.advance(1, Stop::NEVER));
        outcome?;
        let (draw, _) = milliseconds(|| {
            let mut picture = Picture::new(sand.info(), sand.area(), 0);
            sand.draw(&mut picture);
            picture
        });
        *best = [best[0].min(step), best[1].min(draw)];
    }
    Ok(())
}

/// Prints the figures for sand. Every run is the same, so each step counts with its best time.
pub(crate) fn report(repeats: u32) -> Result<()> {
    let threads = [1, rayon::current_num_threads()];
    println!("sand: milliseconds over {STEPS} steps, on one thread and on {}", threads[1]);
    for (name, size, start) in JOBS {
        let (start, mut best) =
            (start.board(size)?.snapshot(), [[[f64::INFINITY; 2]; STEPS as usize]; 2]);
        for _ in 0..repeats {
            for (threads, best) in threads.into_iter().zip(&mut best) {
                let (pool, mut sand) = (
                    rayon::ThreadPoolBuilder::new().num_threads(threads).build()?,
                    start.resume()?,
                );
                pool.install(|| run(&mut *sand, best))?;
            }
        }
        let [[one, draw_one], [all, draw_all]] = best.map(|best| {
            [0, 1].map(|nth| best.iter().map(|times| times[nth]).sum::<f64>() / f64::from(STEPS))
        });
        let slowest = best[1].iter().map(|[step, draw]| step + draw).fold(0.0, f64::max);
        println!("  {size}, {name}");
        println!(
            "    a step {one:.2} and {all:.2} ({:.2}x), a picture {draw_one:.2} and {draw_all:.2}",
            one / all
        );
        println!(
            "    the slowest frame {slowest:.1}, and a snapshot of {} kB",
            start.bytes() / 1000
        );
    }
    Ok(())
}
