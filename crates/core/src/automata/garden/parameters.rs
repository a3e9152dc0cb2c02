//! What can be set on a garden.

use std::ops::RangeInclusive;

use super::draw::Colouring;
use super::preset::Spec;
use super::{Garden, PREDATOR, PREY};
use crate::base::{Edges, Error};
use crate::interface::{Amount, Parameter, ParameterTable, Role, Value};

#[derive(Clone)]
struct GardenParameters {
    /// The breed and starve times, in the order of [`Spec::time_names`].
    times: [u32; 3],
    edges: Edges,
    start: [Amount; 2],
    colouring: Colouring,
}

fn table(spec: &Spec) -> ParameterTable<GardenParameters> {
    const TIMES: RangeInclusive<u32> = 1..=u8::MAX as u32;
    let [prey_breed, predator_breed, predator_starve] = spec.time_names;
    let times = [spec.prey.breed_time, spec.predator.breed_time, spec.predator.starve_time];
    let defaults = GardenParameters {
        times: times.map(u32::from),
        edges: spec.edges,
        start: spec.start,
        colouring: Colouring::Species,
    };
    ParameterTable::new(defaults)
        .whole(prey_breed, "Steps between one child of a prey and the next.", TIMES, |it| {
            &mut it.times[0]
        })
        .whole(predator_breed, "Steps between one child of a predator and the next.", TIMES, |it| {
            &mut it.times[1]
        })
        .whole(predator_starve, "Steps without a meal that end a predator.", TIMES, |it| {
            &mut it.times[2]
        })
        .choice(
            "edges",
            "Whether the edges wrap around or are walls.",
            (&["wrap", "walls"], [Edges::Wrap, Edges::Walls]),
            |it| &mut it.edges,
        )
        .role(Role::Start(PREY))
        .amount(
            spec.species[0],
            "The prey in a random start: a count, or a share of the board.",
            |it| &mut it.start[0],
        )
        .role(Role::Start(PREDATOR))
        .amount(
            spec.species[1],
            "The predators in a random start: a count, or a share of the board.",
            |it| &mut it.start[1],
        )
        .role(Role::Look)
        .choice(
            "colour",
            "By species alone, or with predators turning red as they go hungry.",
            (&["species", "hunger"], [Colouring::Species, Colouring::Hunger]),
            |it| &mut it.colouring,
        )
}

impl Garden {
    fn chosen(&self) -> GardenParameters {
        let times = [self.prey.breed_time, self.predator.breed_time, self.predator.starve_time];
        GardenParameters {
            times: times.map(u32::from),
            edges: self.grid.edges,
            start: self.start,
            colouring: self.colouring,
        }
    }

    pub(super) fn list_parameters(&self) -> Vec<Parameter> {
        let mut parameters = table(self.preset.spec()).list(&self.chosen());
        let starve_time = &mut parameters[2];
        starve_time.caution = (self.predator.breed_time <= self.predator.starve_time)
            .then_some("Predators breed before they starve, so they last without prey.");
        parameters
    }

    pub(super) fn set(&mut self, name: &str, value: &Value) -> Result<(), Error> {
        let mut chosen = self.chosen();
        table(self.preset.spec()).set(&mut chosen, name, value)?;
        self.prey.breed_time = chosen.times[0] as u8;
        self.predator.breed_time = chosen.times[1] as u8;
        self.predator.starve_time = chosen.times[2] as u8;
        self.start = chosen.start;
        self.colouring = chosen.colouring;
        self.set_edges(chosen.edges)
    }
}
