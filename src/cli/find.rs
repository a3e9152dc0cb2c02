//! `casim find`: looks for a pattern by description, or for a parent.

use std::io;
use std::path::PathBuf;

use super::places::{self, Target, is_standard_stream};
use super::{Failure, board, interrupt, progress};
use crate::options::report;
use casimulator_core::base::error::quoted;
use casimulator_core::base::{Error, Point, Progress, Size};
use casimulator_core::catalog::{Registry, Setup};
use casimulator_core::experiments::hunt::{Description, Goal, Hunt, Partial, Subject, Symmetry};
use casimulator_core::interface::Format;

#[derive(clap::Args)]
pub(super) struct Arguments {
    /// A two-state rule of range 1 [default: life, or the rule of the file]
    #[arg(long)]
    rule: Option<String>,

    /// The generations until the pattern is back; 1 is a still life
    #[arg(long, value_name = "N", required_unless_present = "parent", requires = "size")]
    period: Option<u32>,

    /// How far a spaceship moves in a period, to the right and down
    #[arg(long = "move", value_name = "DX,DY", default_value = "0,0", value_parser = displacement, allow_hyphen_values = true)]
    displacement: Point,

    /// The box that holds every generation: at most 128 a side, and 32768 for width × height × period
    #[arg(long, value_name = "WxH")]
    size: Option<Size>,

    /// none, left-right, top-bottom, diagonal, antidiagonal, half-turn, quarter-turn, both-axes, both-diagonals or full
    #[arg(long, value_name = "S", default_value = "none")]
    symmetry: Symmetry,

    /// Looks for cells that turn into exactly this pattern in one generation
    #[arg(long, value_name = "FILE", conflicts_with_all = ["period", "displacement", "size", "symmetry"])]
    parent: Option<PathBuf>,

    /// How many cells a parent may reach beyond the pattern's box, up to a box of 64x64
    #[arg(long, value_name = "N", default_value_t = Goal::USUAL_MARGIN, conflicts_with = "period")]
    margin: u32,

    /// One more folder to search for .rule files; may be repeated
    #[arg(long, value_name = "DIR")]
    rule_dir: Vec<PathBuf>,

    /// Where the find goes, in the format that the name's ending says; - is standard output, as RLE
    #[arg(short, long, value_name = "FILE", default_value = "-")]
    output: PathBuf,
}

fn displacement(text: &str) -> Result<Point, Error> {
    let numbers =
        text.split_once(',').and_then(|(x, y)| x.trim().parse().ok().zip(y.trim().parse().ok()));
    let refusal = || {
        Error::Invalid(format!(
            "{} is not a move: write two whole numbers, as in 0,-1",
            quoted(text)
        ))
    };
    numbers.map(|(x, y)| Point::new(x, y)).ok_or_else(refusal)
}

impl Arguments {
    /// The hunt, and the setup that knows the files which were read for it.
    fn hunt(&self, registry: &Registry) -> Result<(Hunt, Setup), Failure> {
        let mut setup =
            self.rule_dir.iter().fold(Setup::new().registry(registry.clone()), Setup::rule_dir);
        let (rule, goal) = match (&self.parent, self.period.zip(self.size)) {
            (Some(path), _) => {
                let pattern = setup.load(path, &Progress::default())?;
                let opened = board::open(
                    Some(&pattern),
                    &Setup { rule: self.rule.clone(), ..setup.clone() },
                )?;
                let child = Subject {
                    cells: opened.automaton.to_pattern()?.cells,
                    generation: opened.automaton.generation(),
                };
                setup.rule_sources = opened.rule_sources;
                (opened.automaton.info().rule.clone(), Goal::Parent(child, self.margin))
            }
            (None, described) => {
                let (period, size) = described.unwrap_or((0, Size::square(0)));
                let (displacement, symmetry) = (self.displacement, self.symmetry);
                let description = Description { period, displacement, area: size.rect(), symmetry };
                (self.rule.clone().unwrap_or("life".into()), Goal::Periodic(description))
            }
        };
        Ok((Hunt::new(&rule, goal, &setup).map_err(Failure::in_setup)?, setup))
    }
}

pub(super) fn find(arguments: &Arguments, registry: &Registry) -> Result<(), Failure> {
    let (path, is_piped) = (&*arguments.output, is_standard_stream(&arguments.output));
    let format =
        if is_piped { Format::Rle } else { Format::for_path(path).map_err(Failure::Usage)? };
    let (hunt, setup) = arguments.hunt(registry)?;
    places::check(&setup, &[Target::new("--output", Some(path))])?;
    interrupt::catch();
    let bar = progress::bar(0, "{spinner} searching for {elapsed}, {msg}");
    let show =
        |partial: Partial| bar.set_message(format!("with {} cells undecided", partial.open.len()));
    let finds = hunt.run(&show, &interrupt::WORK);
    drop(bar);
    let find = match finds {
        Err(error) if interrupt::is_raised() => {
            return Err(Failure::Interrupted(error.to_string()));
        }
        finds => finds?.pop().ok_or_else(|| Failure::NoneExists(hunt.verdict_of_none()))?,
    };
    let print = || find.write(io::stdout().lock(), Format::Rle);
    if is_piped {
        return Ok(print()?);
    }
    let saved = find.clone().ready_for(format, &setup.for_any_board()).and_then(|find| {
        format.describe_losses(&find).inspect(|losses| report("warning", losses));
        find.save(path, format)
    });
    // If saving fails, the find is still printed, since it may have taken hours.
    Ok(saved.inspect_err(|_| drop(print()))?)
}
