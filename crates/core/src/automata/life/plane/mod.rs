//! The infinite plane. It has two engines, and finds the faster by timing them on the real run.

mod anchor;
mod handover;
mod hashlife;
mod race;
mod tiles;
mod trial;

use web_time::Instant;

pub(super) use self::tiles::TileCopy;

use self::handover::Handover;
use self::hashlife::HashLife;
use self::race::Race;
use self::tiles::{Spare, Tiles};
use self::trial::Trial;
use super::kernel::{AnyKernel, HALO};
use super::picture_builder::PictureBuilder;
use super::{Container, Contents};
use crate::base::{Error, Generation, Point, Rect, State, Stop, limits};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum EngineChoice {
    Automatic,
    Tiles,
    HashLife,
}

impl EngineChoice {
    pub(super) const ALL: [Self; 3] = [Self::Automatic, Self::Tiles, Self::HashLife];
    pub(super) const NAMES: &[&str; 3] = &["auto", "tiles", "hashlife"];
}

enum Engine {
    Tiles(Box<Tiles>),
    HashLife(Box<HashLife>),
}

enum Decision {
    Stay,
    TryTheTiles(Trial),
    Change,
}

pub(super) struct Plane {
    kernel: AnyKernel,
    choice: EngineChoice,
    budget: usize,
    engine: Engine,
    /// While the tiles run, a HashLife that may run again is kept with what it has learnt.
    idle_hashlife: Option<Box<HashLife>>,
    /// The move to the other engine that is under way. An edit drops it.
    handover: Option<Handover>,
    /// The most bytes that the tiles have taken. They stay taken, as the spare or by the allocator.
    tiles_peak: usize,
    spare: Spare,
    race: Race,
}

impl Plane {
    pub(super) fn new(
        contents: Contents,
        kernel: AnyKernel,
        choice: EngineChoice,
        budget: usize,
    ) -> Result<Self, Error> {
        let choice =
            if matches!(kernel, AnyKernel::Near(_)) { choice } else { EngineChoice::Tiles };
        let engine = if let Contents::Tiles(copy) = contents {
            let mut tiles = copy.to_tiles(budget)?;
            if choice == EngineChoice::Automatic {
                tiles.budget = Self::room_for_tiles(budget, 0);
            }
            Engine::Tiles(Box::new(tiles))
        } else {
            // Any pattern can start in HashLife, which takes its tree as it is.
            let life = HashLife::from_cells(&contents.into_cells()?, kernel.clone(), budget)?;
            match choice {
                EngineChoice::Tiles => {
                    Engine::Tiles(Box::new(Tiles::from_hashlife(&life, kernel.clone(), budget)?))
                }
                _ => Engine::HashLife(Box::new(life)),
            }
        };
        Ok(Self {
            kernel,
            choice,
            budget,
            engine,
            idle_hashlife: None,
            handover: None,
            tiles_peak: 0,
            spare: Spare::default(),
            race: Race::default(),
        })
    }

    fn engine(&self) -> &dyn Container {
        match &self.engine {
            Engine::Tiles(tiles) => &**tiles,
            Engine::HashLife(life) => &**life,
        }
    }

    fn engine_mut(&mut self) -> &mut dyn Container {
        match &mut self.engine {
            Engine::Tiles(tiles) => &mut **tiles,
            Engine::HashLife(life) => &mut **life,
        }
    }

    /// Leaves the current engine in charge until the next check.
    fn note_failed_move(&mut self) {
        match self.engine {
            Engine::HashLife(_) => self.race.note_check(),
            Engine::Tiles(_) => self.race.note_move_to_hashlife(),
        }
    }

    fn should_leave_hashlife(&self, remaining: Generation) -> bool {
        matches!(&self.engine, Engine::HashLife(life)
            if self.race.should_leave_hashlife(life.likely_step(remaining), remaining))
    }

    /// Runs the engine in charge for a while, and then perhaps changes it.
    fn take_a_turn(
        &mut self,
        generation: &mut Generation,
        target: Generation,
        stop: Stop<'_>,
    ) -> Result<(), Error> {
        let begun = match self.handover {
            Some(_) => Ok(()),
            None => match self.run_a_slice(generation, target, stop)? {
                Decision::Stay => return Ok(()),
                Decision::TryTheTiles(trial) => self.begin_handover(Some(trial)),
                Decision::Change => self.begin_handover(None),
            },
        };
        if begun.and_then(|()| self.hand_over(generation, target, stop)).is_err() {
            self.note_failed_move();
        }
        Ok(())
    }

    fn run_a_slice(
        &mut self,
        generation: &mut Generation,
        target: Generation,
        stop: Stop<'_>,
    ) -> Result<Decision, Error> {
        let (started, before, slice) = (Instant::now(), *generation, self.race.slice());
        let took = || started.elapsed().as_secs_f64().max(1e-9);
        let is_over = || took() >= slice || stop.is_raised();
        match &mut self.engine {
            Engine::HashLife(life) => {
                let step = life.next_step(target - before);
                life.advance(generation, before + step, Stop::when(&is_over))?;
                self.race.note_step(step, *generation == before + step, took());
                Ok(self.after_hashlife(*generation, target - *generation))
            }
            Engine::Tiles(tiles) => {
                // Hand back to HashLife where it can go on with steps of the length that it knows.
                let step = self.idle_hashlife.as_ref().map_or(1, |life| life.last_step());
                let gives_way = tiles.bytes() < self.budget / 4
                    && self.race.should_leave_tiles(tiles.leaves() as f64, target - before);
                let end = if gives_way { before + (target - before) % step } else { target };
                tiles.advance(generation, end, Stop::when(&is_over))?;
                self.race.note_tiles(*generation - before, took());
                Ok(if gives_way && *generation == end { Decision::Change } else { Decision::Stay })
            }
        }
    }

    fn after_hashlife(&mut self, generation: Generation, remaining: Generation) -> Decision {
        let should_leave = self.should_leave_hashlife(remaining);
        let (Engine::HashLife(life), AnyKernel::Near(kernel)) = (&self.engine, &self.kernel) else {
            return Decision::Stay;
        };
        if life.is_store_lent() {
            // The tiles would be given memory that the other thread still holds.
            return Decision::Stay;
        }
        if self.race.is_time_to_check() || should_leave && !self.race.has_just_checked() {
            self.race.note_check();
            if self.race.are_tiles_worth_a_try(life.leaves_in_tiles(), kernel.cost() as f64) {
                let pass = life.likely_step(remaining).min(HALO as Generation);
                return Decision::TryTheTiles(Trial::new(generation, pass));
            }
        } else if should_leave {
            return Decision::Change;
        }
        Decision::Stay
    }
}

impl Container for Plane {
    fn advance(
        &mut self,
        generation: &mut Generation,
        target: Generation,
        stop: Stop<'_>,
    ) -> Result<(), Error> {
        if self.choice != EngineChoice::Automatic {
            return self.engine_mut().advance(generation, target, stop);
        }
        let mut failed_at = None;
        while *generation < target {
            match (self.take_a_turn(generation, target, stop), &mut self.engine) {
                (Ok(()), _) if stop.is_raised() => break,
                (Ok(()), _) => {}
                // Free the idle engine's memory first.
                (Err(_), Engine::Tiles(tiles)) if self.idle_hashlife.is_some() => {
                    self.idle_hashlife = None;
                    tiles.budget = Self::room_for_tiles(self.budget, 0);
                }
                // What does not fit one engine may fit the other.
                (Err(error), _) => {
                    if failed_at.replace(*generation) == Some(*generation) || self.switch().is_err()
                    {
                        // An engine knows only its own share of the budget.
                        let is_of_memory = error != limits::off_the_plane();
                        return Err(if is_of_memory {
                            limits::out_of_memory(self.budget)
                        } else {
                            error
                        });
                    }
                }
            }
        }
        Ok(())
    }

    fn cell(&self, at: Point) -> State {
        self.engine().cell(at)
    }

    fn paint(&mut self, cells: &[Point], state: State) -> Result<(), Error> {
        // If the move began again at once, a stream of edits would leave no time for the run.
        if self.handover.take().is_some() {
            self.note_failed_move();
        }
        match self.engine_mut().paint(cells, state) {
            Err(_) if self.choice == EngineChoice::Automatic && self.switch().is_ok() => {
                self.engine_mut().paint(cells, state)
            }
            result => result,
        }
    }

    fn census(&self) -> Vec<u128> {
        self.engine().census()
    }

    fn draw(&self, builder: &mut PictureBuilder<'_>) {
        self.engine().draw(builder);
    }

    fn area(&self) -> Rect {
        self.engine().area()
    }

    fn contents(&self) -> Result<Contents, Error> {
        self.engine().contents()
    }

    fn checkpoint(&self) -> Result<Contents, Error> {
        self.engine().checkpoint()
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::automata::life::bounded::Grid;
    use crate::automata::life::kernel::InstructionSet;
    use crate::automata::life::rule::Rule;
    use crate::base::Size;
    use crate::base::random::Random;
    use crate::interface::RuleSources;

    fn soup_on_the_plane(budget: usize) -> Plane {
        let rule = Rule::find("B2/S", &RuleSources::default()).unwrap();
        let soup = Grid::random(Size::square(600), 1, 0.3, &mut Random::new(1));
        let kernel = AnyKernel::new(&rule, InstructionSet::fastest());
        Plane::new(Contents::Grid(soup), kernel, EngineChoice::Automatic, budget).unwrap()
    }

    #[test]
    fn a_move_can_be_stopped_and_an_edit_in_the_middle_of_it_is_kept() {
        let (mut plane, always) = (soup_on_the_plane(limits::MEMORY_BYTES), Stop::when(&|| true));
        for nth in 0..4 {
            let (was_on_tiles, dot) = (nth % 2 == 1, Point::new(-50, nth));
            plane.begin_handover(None).unwrap();
            plane.advance(&mut 0, 1, always).unwrap();
            assert!(plane.handover.is_some());
            plane.paint(&[dot], 1).unwrap();
            assert!(plane.handover.is_none());
            let (expected, mut generation, mut stops) = ((plane.census(), plane.area()), 0, 0);
            plane.begin_handover(None).unwrap();
            while plane.handover.is_some() {
                plane.advance(&mut generation, 1, always).unwrap();
                stops += 1;
            }
            assert!(stops > 5 && matches!(plane.engine, Engine::Tiles(_)) != was_on_tiles);
            assert_eq!((generation, plane.cell(dot)), (0, 1));
            assert_eq!((plane.census(), plane.area()), expected);
        }
    }

    #[test]
    fn tiles_that_have_filled_their_room_leave_hashlife_its_own_within_the_budget() {
        let (mut plane, mut generation) = (soup_on_the_plane(limits::MIB), 0);
        plane.switch().unwrap();
        assert!(plane.engine_mut().advance(&mut generation, 1 << 20, Stop::NEVER).is_err());
        let error = plane.advance(&mut generation, 1 << 20, Stop::NEVER);
        assert_eq!(error, Err(limits::out_of_memory(limits::MIB)));
        plane.begin_handover(None).unwrap();
        let (Engine::Tiles(tiles), Some(Handover::ToHashLife(life, _))) =
            (&plane.engine, &plane.handover)
        else {
            panic!("the tiles are not in charge");
        };
        assert!(life.budget() > plane.budget / 20 && tiles.bytes() + life.budget() <= plane.budget);
    }

    #[test]
    fn hashlife_holds_no_more_than_its_budget_after_any_stop() {
        for (name, budget) in
            [("B2/S", limits::MIB), ("B2-a/S12", limits::MIB), ("B2/S", 3 * limits::MIB)]
        {
            let kernel = AnyKernel::new(
                &Rule::find(name, &RuleSources::default()).unwrap(),
                InstructionSet::fastest(),
            );
            let soup = Grid::random(Size::square(200), 1, 0.3, &mut Random::new(1));
            let mut life = HashLife::from_cells(&soup.to_cells().unwrap(), kernel, budget).unwrap();
            let (mut generation, mut most) = (0, 0);
            while generation < 256
                && life.advance(&mut generation, 256, Stop::when(&|| true)).is_ok()
            {
                most = most.max(life.bytes());
            }
            assert!(
                generation >= 32 && (budget / 2..=budget).contains(&most),
                "{name}: {most} at {generation}"
            );
        }
    }

    #[test]
    fn what_a_trial_of_the_tiles_took_is_no_longer_hashlifes() {
        let mut plane = soup_on_the_plane(4 * limits::MIB);
        plane.begin_handover(Some(Trial::new(0, 1))).unwrap();
        plane.hand_over(&mut 0, 1, Stop::when(&|| true)).unwrap();
        let Engine::HashLife(life) = &plane.engine else { panic!("the trial is over") };
        assert!(plane.tiles_peak > 0 && life.budget() + plane.tiles_peak <= plane.budget);
    }

    #[test]
    fn the_two_engines_together_are_allowed_no_more_than_the_budget() {
        let mut plane = soup_on_the_plane(4 * limits::MIB);
        for _ in 0..4 {
            plane.switch().unwrap();
            let (allowed, held) = match &plane.engine {
                Engine::Tiles(tiles) => {
                    (tiles.budget, plane.idle_hashlife.as_ref().unwrap().bytes())
                }
                Engine::HashLife(life) => (life.budget(), plane.tiles_peak),
            };
            assert!(held > 0 && allowed + held <= plane.budget);
        }
    }
}
