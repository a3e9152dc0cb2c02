//! The rule of a hunt: its transitions, which are read off a board, and boards to check finds on.

use super::live_cells;
use crate::base::bounds::split_bounds;
use crate::base::cells::Cells;
use crate::base::error::quoted;
use crate::base::{Edges, Error, Extent, Generation, Lattice, Point, Size, Stop};
use crate::catalog::Setup;
use crate::experiments::transitions::{Transitions, sorted};
use crate::interface::Pattern;

pub(super) struct TwoStateRule {
    pub(super) name: String,
    pub(super) lattice: Lattice,
    /// How the cells that differ from the background step, at even and at odd generations.
    transitions: [Transitions; 2],
    flashes: bool,
    blank: Pattern,
    setup: Setup,
}

impl TwoStateRule {
    pub(super) fn new(rule: &str, setup: &Setup) -> Result<Self, Error> {
        let (sources, (plain, extent)) = (&setup.rule_sources, split_bounds(rule)?);
        if extent.is_some_and(|it| it != Extent::Plane) {
            return Err(Error::Invalid(format!(
                "{} has bounds, and patterns are looked for only on the infinite plane: for that, write {}",
                quoted(rule),
                quoted(plain)
            )));
        }
        let sample = |rule: &str| setup.registry.kind_for(rule, sources).sample(rule, sources);
        let mut board = sample(plain)?;
        if let Some(simpler) = board.info().unmarked_rule.as_ref().or(board.info().runs_as.as_ref())
        {
            board = sample(simpler)?;
        }
        let info = board.info();
        let suits = (info.states.len(), info.range) == (2, 1)
            && matches!(info.lattice, Lattice::Square | Lattice::Hexagonal)
            && info.capabilities.is_decided_by_states()
            && setup.registry.kind_for(&info.rule, sources).runs_on_the_plane
            && !info.needs_bounds
            && (info.flashes || !info.alternates);
        if !suits {
            return Err(Error::Invalid(format!(
                "patterns cannot be looked for under {}: that takes two states and a range of 1, on squares or hexagons",
                quoted(&info.rule)
            )));
        }
        let mut rule = Self {
            name: info.rule.clone(),
            lattice: info.lattice,
            transitions: [Transitions([false; 512]); 2],
            flashes: info.flashes,
            blank: Pattern { extent: Extent::Plane, ..Pattern::of(&*board, Cells::empty()) },
            setup: setup.for_any_board(),
        };
        let even = rule.read_transitions(0)?;
        rule.transitions = [even, if rule.flashes { rule.read_transitions(1)? } else { even }];
        Ok(rule)
    }

    /// Steps a board that has every square of 3×3 cells, so that any rule string or rule file serves.
    fn read_transitions(&self, generation: Generation) -> Result<Transitions, Error> {
        let middle =
            |square: usize| Point::new(square as i64 % 32 * 3 + 1, square as i64 / 32 * 3 + 1);
        let cells = (0..512).flat_map(|square| {
            Transitions::square_around(middle(square))
                .filter(move |it| square & it.1 != 0)
                .map(|it| it.0)
        });
        let extent = Extent::Board(Size::new(96, 48), Edges::Wrap);
        let mut board = self
            .setup
            .open(&Pattern { extent, ..self.pattern(&sorted(cells), generation)? })?
            .automaton;
        board.advance(1, Stop::NEVER)?;
        Ok(Transitions(std::array::from_fn(|square| board.cell(middle(square)) != 0)))
    }

    /// Whether B0 makes the background flash.
    pub(super) fn flashes(&self) -> bool {
        self.flashes
    }

    pub(super) fn transitions_at(&self, generation: Generation) -> &Transitions {
        &self.transitions[(generation % 2) as usize]
    }

    /// The pattern of cells that are in reading order.
    pub(super) fn pattern(
        &self,
        cells: &[Point],
        generation: Generation,
    ) -> Result<Pattern, Error> {
        Ok(Pattern {
            cells: Cells::of_list(cells.iter().map(|&at| (at, 1)))?,
            generation,
            ..self.blank.clone()
        })
    }

    /// The pattern with its apgcode, if it has one.
    pub(super) fn with_apgcode(&self, pattern: Pattern) -> Pattern {
        pattern.clone().ready_for(crate::interface::Format::Apgcode, &self.setup).unwrap_or(pattern)
    }

    /// The live cells of a board that has run the pattern.
    pub(super) fn run(&self, pattern: &Pattern, generations: u32) -> Result<Vec<Point>, Error> {
        let mut board = self.setup.open(pattern)?.automaton;
        board.advance(generations.into(), Stop::NEVER)?;
        Ok(live_cells(&board.to_pattern()?.cells))
    }
}

/// The error for a find that a board does not bear out.
pub(super) fn false_find() -> Error {
    Error::Invalid("a find failed its check, through a fault in casimulator".into())
}
