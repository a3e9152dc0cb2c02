//! Hunts for a pattern that fits a description, for a pattern's parent, or for a reaction's
//! catalysts. Each find is checked by running it on a board.

mod catalyst;
mod parent;
mod periodic;
mod rule;
mod symmetry;
#[cfg(test)]
mod tests;

pub use periodic::Description;
pub use symmetry::Symmetry;

use self::rule::TwoStateRule;
use super::transitions::sorted;
use crate::base::cells::Cells;
use crate::base::{Error, Generation, Point, Progress, Rect, slices};
use crate::catalog::Setup;
use crate::interface::Pattern;

/// What a hunt looks for.
#[derive(Clone, Debug)]
pub enum Goal {
    /// A still life, an oscillator or a spaceship.
    Periodic(Description),
    /// Cells that turn into exactly these in one generation, and reach at most so many cells beyond
    /// their box.
    Parent(Subject, u32),
    /// Still lifes that take part in what these cells do within so many generations, and come back.
    Catalysts(Subject, u32),
}

/// Cells that a hunt starts from, as if they were alone on the plane.
#[derive(Clone, Debug)]
pub struct Subject {
    /// The cells. Under History and Super rules, the markings among them are ignored.
    pub cells: Cells,
    /// The generation that they are at, which matters where B0 makes the background flash.
    pub generation: Generation,
}

/// What the solver is trying at one moment. The other cells of its box are dead.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Partial {
    /// The cells that it has made alive.
    pub alive: Vec<Point>,
    /// The cells that it has not decided.
    pub open: Vec<Point>,
}

/// A hunt that is ready to run.
pub struct Hunt {
    /// Cells that a described pattern or a parent must have alive, or dead.
    pub fixed: Vec<(Point, bool)>,
    /// Earlier finds, which are passed over.
    pub known: Vec<Pattern>,
    goal: Goal,
    rule: TwoStateRule,
}

/// Hears of the solver's partial results.
pub type Watcher<'a> = &'a dyn Fn(Partial);

impl Goal {
    /// The longest side of a parent's box or of a reaction.
    pub const LONGEST_SIDE: u64 = 64;
    /// The margin of a parent, unless the user chooses another.
    pub const USUAL_MARGIN: u32 = 2;
    /// The most generations for which a reaction is followed.
    pub const LONGEST_REACTION: u32 = 300;

    fn check(&self, rule: &TwoStateRule) -> Result<(), Error> {
        let (Subject { cells, .. }, margin) = match self {
            Self::Periodic(description) => return description.check(rule),
            Self::Parent(subject, margin) => (subject, *margin),
            Self::Catalysts(_, 0) => {
                return Err(Error::Invalid("a reaction needs at least one generation".into()));
            }
            Self::Catalysts(_, generations) if *generations > Self::LONGEST_REACTION => {
                return Err(Error::Limit(format!(
                    "a reaction is followed for at most {} generations",
                    Self::LONGEST_REACTION
                )));
            }
            Self::Catalysts(..) if rule.flashes() => {
                return Err(Error::Invalid(
                    "under B0 the background flashes, so there are no still lifes to try".into(),
                ));
            }
            Self::Catalysts(subject, _) => (subject, 0),
        };
        let Rect { width, height, .. } = cells.bounding_box().grown(margin.into());
        if cells.population() == 0 {
            Err(Error::Invalid("there are no live cells to start from".into()))
        } else if width.max(height) > Self::LONGEST_SIDE {
            let side = Self::LONGEST_SIDE;
            Err(Error::Limit(format!(
                "a box of {width}x{height} is too large: the limit is {side}x{side}"
            )))
        } else {
            Ok(())
        }
    }
}

impl Subject {
    fn live_cells(&self) -> Vec<Point> {
        live_cells(&self.cells)
    }
}

fn live_cells(cells: &Cells) -> Vec<Point> {
    sorted(cells.listed(Rect::PLANE, usize::MAX).into_iter().flatten().map(|it| it.0))
}

impl Hunt {
    /// Prepares a hunt, or refuses at once one that passes a limit or a rule that it cannot take.
    /// `setup` has the registry and the rule's sources.
    pub fn new(rule: &str, mut goal: Goal, setup: &Setup) -> Result<Self, Error> {
        let rule = TwoStateRule::new(rule, setup)?;
        if let Goal::Parent(subject, _) | Goal::Catalysts(subject, _) = &mut goal {
            subject.cells = subject.cells.with_states(|state| state % 2)?;
        }
        goal.check(&rule)?;
        Ok(Self { fixed: Vec::new(), known: Vec::new(), goal, rule })
    }

    /// The box that a described pattern or a parent has to fit in.
    pub fn area(&self) -> Option<Rect> {
        match &self.goal {
            Goal::Periodic(description) => Some(description.area),
            Goal::Parent(subject, margin) => {
                Some(subject.cells.bounding_box().grown((*margin).into()))
            }
            Goal::Catalysts(..) => None,
        }
    }

    /// Gives one described pattern or parent, or all catalysts with the best first. It gives none
    /// only after a complete search, and fails if it is cancelled.
    pub fn run(&self, watcher: Watcher<'_>, progress: &Progress) -> Result<Vec<Pattern>, Error> {
        slices::finish(self.run_in_slices(watcher, progress))
    }

    /// Like [`run`](Self::run), for work that goes [in slices](slices).
    pub async fn run_in_slices(
        &self,
        watcher: Watcher<'_>,
        progress: &Progress,
    ) -> Result<Vec<Pattern>, Error> {
        let area = self.area().unwrap_or(Rect::PLANE);
        if let Some((at, _)) =
            self.fixed.iter().find(|&&(at, is_alive)| is_alive && !area.contains(at))
        {
            return Err(Error::Invalid(format!(
                "the cell {}, {} is fixed alive, but lies outside the box",
                at.x, at.y
            )));
        }
        let finds = match &self.goal {
            Goal::Periodic(description) => {
                Vec::from_iter(description.find(self, watcher, progress).await?)
            }
            Goal::Parent(child, _) => {
                Vec::from_iter(parent::find(self, child, area, watcher, progress).await?)
            }
            Goal::Catalysts(reaction, generations) => {
                catalyst::find(&self.rule, &reaction.live_cells(), *generations, progress).await?
            }
        };
        if progress.is_cancelled() && finds.is_empty() {
            return Err(Error::Invalid("the search was stopped before it was complete".into()));
        }
        Ok(finds)
    }

    /// What it means that the hunt has found nothing, as a sentence.
    pub fn verdict_of_none(&self) -> String {
        let Rect { width, height, .. } = self.area().unwrap_or_default();
        let (no, rule) = (if self.known.is_empty() { "no" } else { "no other" }, &self.rule.name);
        let fixed = if self.fixed.is_empty() { "" } else { " with these fixed cells" };
        let place = format!("in a box of {width}x{height} under {rule}{fixed}");
        match &self.goal {
            Goal::Periodic(description) => {
                format!("There is {no} {} {place}.", description.in_words())
            }
            Goal::Parent(..) => format!("There is {no} parent {place}."),
            Goal::Catalysts(_, generations) => format!(
                "None of the library's still lifes takes part within {generations} generations and comes back whole."
            ),
        }
    }
}
