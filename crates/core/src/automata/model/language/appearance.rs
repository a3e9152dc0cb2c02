//! The lines that say how numbers are shown: on the ground, and as a creature's colour or size.

use super::declarations::check_room;
use super::expressions::Context;
use super::line::Line;
use super::{Budget, Read, Reader, colours};
use crate::automata::model::expression::Expr;
use crate::automata::model::program::{Creature, Scale, Shading};
use crate::base::Colour;

const MOST_SHADES: usize = 16;

impl Reader {
    /// Reads `coloured by …` or `sized by …`.
    pub(super) fn appearance(&mut self, kind: Creature, line: &mut Line) -> Read<()> {
        let is_colour = line.key() != "sized";
        line.at = 2;
        let value = self.terms(line, Context::Appearance(kind)).value()?;
        if value.has(&|it| matches!(it, Expr::Has(_))) {
            let cause =
                "a colour or a size cannot look at other creatures: keep the value in a number";
            return Err(line.mistake_since(2, cause));
        }
        self.spend(Budget::Measures, value.cost(), line)?;
        let (ends, colours) = (ends(line)?, if is_colour { shades(line)? } else { Vec::new() });
        let species = &mut self.program.creatures[usize::from(kind) - 1];
        let colours = match colours[..] {
            [] => colours::SPECTRUM.into(),
            [only] => vec![species.colour, only],
            _ => colours,
        };
        let scale = if is_colour { &mut species.colouring } else { &mut species.sizing };
        match scale.replace(Scale { value, ends, colours }) {
            Some(_) => Err(line.mistake_since(0, "the creature has such a line already")),
            None => Ok(()),
        }
    }
}

/// Reads what follows `shown`.
pub(super) fn shading(line: &mut Line) -> Read<Shading> {
    let [from, to] = ends(line)?.unwrap_or([0.0, 1.0]);
    Ok(Shading { from, to, colours: shades(line)?, is_smooth: line.take("smoothly") })
}

/// Reads `from … to …`, if that is what comes next.
fn ends(line: &mut Line) -> Read<Option<[f32; 2]>> {
    let start = line.at;
    if !line.take("from") {
        return Ok(None);
    }
    let from = line.literal()?.value as f32;
    line.expect("to")?;
    let to = line.literal()?.value as f32;
    if from == to {
        Err(line.mistake_since(start, "the two ends must differ"))
    } else {
        Ok(Some([from, to]))
    }
}

/// Reads `in` and some colours, if that is what comes next.
fn shades(line: &mut Line) -> Read<Vec<Colour>> {
    let mut shades = Vec::new();
    while line.take(if shades.is_empty() { "in" } else { "," }) {
        if shades.is_empty()
            && let Some(scale) = colours::take_a_scale(line)
        {
            return Ok(scale);
        }
        check_room(line, shades.len(), MOST_SHADES, "colours")?;
        shades.push(
            colours::take(line)?
                .ok_or_else(|| colours::unknown(line, &colours::SCALES.map(|it| it.0)))?,
        );
    }
    Ok(shades)
}
