//! Reads one material's paragraph, and fills in what that leaves unsaid.

use super::{Mention, free_text};
use crate::automata::sand::material::{
    Chance, Effect, Figure, Look, Material, Motion, ROOM, Recipe,
};
use crate::automata::script::line::Line;
use crate::automata::script::{Mistake, Read, colours};
use crate::base::error::printable;
use crate::base::{Colour, Name};

/// The heading of a material that names none.
const USUAL_HEADING: &str = "yours";
const LONGEST_ABOUT: usize = 300;

/// What a paragraph can say only once.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Topic {
    Motion,
    Speed,
    Weight,
    Look,
    Figure,
    Light,
    Haze,
    Tint,
    Brush,
    Headings,
    Temperature,
    Contact,
    Recovery,
    Hot,
    Cold,
    Life,
    Force,
    Grit,
    Pouring,
    Growth,
    Flowers,
    Digging,
    Hunting,
    Breeding,
    Clinging,
    Trail,
    Charge,
}

pub(super) struct Reader<'a> {
    pub(super) own: Material,
    pub(super) names: &'a [Name],
    pub(super) recipe: Recipe,
    pub(super) mentions: Vec<Mention>,
    /// The materials that a line changes by name, each with the mistake in case it is a wall.
    pub(super) changed: Vec<(Material, Mistake)>,
    /// The share of its sort's top speed that the material has.
    pub(super) speed: Option<f64>,
    pub(super) flowers: Vec<Colour>,
    /// Each topic that has come up, and where.
    said: Vec<(Topic, Mistake)>,
    /// The first place that would change the material's own grains.
    pub(super) changes_itself: Option<Mistake>,
}

impl<'a> Reader<'a> {
    pub(super) fn new(own: Material, names: &'a [Name]) -> Self {
        let recipe = Recipe::plain(names[usize::from(own)].clone());
        let (mentions, changed, speed, flowers, said, changes_itself) = Default::default();
        Self { own, names, recipe, mentions, changed, speed, flowers, said, changes_itself }
    }

    /// `head` has been read up to the name. Each line of the `body` comes with its text.
    pub(super) fn paragraph(&mut self, mut head: Line, body: Vec<(Line, &str)>) -> Read<()> {
        self.mention(&head, 1, self.own);
        let chosen = colours_of(&mut head)?;
        if !head.is_at_its_end()
            || chosen.is_empty() && colours::lost_in_the_comment(&head).is_some()
        {
            return Err(colours::unknown(&head, &[]));
        }
        let (mut about, mut summary) = (Vec::new(), Vec::new());
        for (mut line, text) in body {
            match free_text(text) {
                Some(("about", words)) => about.push(words.trim_start_matches([':', ' '])),
                Some((_, sign)) => self.sign(&line, sign)?,
                None => {
                    self.line(&mut line)?;
                    summary.push(text.split(" # ").next().unwrap_or(text).trim());
                }
            }
        }
        // The lines themselves are the best description of a material that has none.
        let about = if about.is_empty() { summary.join("; ") } else { about.join(" ") };
        self.recipe.entry.about =
            printable(&String::from_iter(about.chars().take(LONGEST_ABOUT))).into();
        self.fill_in_the_motion();
        self.fill_in_the_looks(chosen);
        self.check()
    }

    fn sign(&mut self, line: &Line, sign: &str) -> Read<()> {
        let mut signs = sign.chars();
        match (signs.next().filter(|it| !it.is_control()), signs.next()) {
            (Some(sign), None) => self.recipe.entry.glyph = Some(sign),
            _ => return Err(line.mistake("a sign is one character, as in: sign ~")),
        }
        Ok(())
    }

    /// Notes that the token at this index names a material.
    pub(super) fn mention(&mut self, line: &Line, at: usize, material: Material) {
        let columns = line.tokens()[at].columns.clone();
        self.mentions.push(Mention { line: line.number, columns, material });
    }

    /// Notes that the words since `start` settle a topic, which no earlier ones may have.
    pub(super) fn settle(&mut self, topic: Topic, line: &Line, start: usize) -> Read<()> {
        if let Some(earlier) = self.place_of(topic) {
            let what = match topic {
                Topic::Motion => "how this material moves",
                Topic::Hot => "what heat does to this material",
                Topic::Cold => "what cold does to this material",
                Topic::Force => "with what force this material explodes",
                _ => "this",
            };
            return Err(
                line.mistake_since(start, format!("line {} has said {what} already", earlier.line))
            );
        }
        self.said.push((topic, line.mistake_since(start, "")));
        Ok(())
    }

    fn place_of(&self, topic: Topic) -> Option<&Mistake> {
        self.said.iter().find(|it| it.0 == topic).map(|it| &it.1)
    }

    pub(super) fn lacks(&self, topic: Topic) -> bool {
        self.place_of(topic).is_none()
    }

    fn fill_in_the_motion(&mut self) {
        let of = |usual: f64, top: f64| (self.speed.unwrap_or(usual) * top).round().max(1.0);
        let pace = Chance::of(self.speed.unwrap_or(0.5));
        let (motion, weight, pours_one_in) = match self.recipe.motion {
            Motion::Piles(top) => (Motion::Piles(of(1.0, top.into()) as i8), 2.0, 1),
            Motion::Flows(top) => (Motion::Flows(of(1.0, top.into()) as u8), 1.0, 1),
            Motion::Rises(top) => (Motion::Rises(of(0.5, top.into()) as u8), 0.05, 1),
            Motion::Billows(top) => (Motion::Billows(of(1.0, top.into()) as u8), 0.05, 1),
            Motion::Flies => (Motion::Flies, 0.15, 40),
            Motion::Soars => (Motion::Soars, 1.8, 40),
            Motion::Crawls(_) => (Motion::Crawls(pace), 0.9, 600),
            Motion::Swims(_) => (Motion::Swims(pace), 1.0, 600),
            still => (still, 2.5, 1),
        };
        self.recipe.motion = motion;
        if self.lacks(Topic::Weight) {
            self.recipe.weight = weight;
        }
        if self.lacks(Topic::Brush) {
            self.recipe.entry.pours_one_in = pours_one_in;
        }
        if self.lacks(Topic::Headings) {
            self.recipe.entry.headings = vec![USUAL_HEADING.into()];
        }
        let Recipe { hot, cold, heat, habits, reactions, .. } = &self.recipe;
        let mut effects = reactions.iter().flat_map(|it| &it.effects).chain(&habits.when_charged);
        let has_heat = hot.is_some()
            || cold.is_some()
            || heat.rest != ROOM
            || effects.any(|it| matches!(it, Effect::Warms(_)));
        if has_heat && self.lacks(Topic::Contact) {
            self.recipe.heat.contact = 10;
        }
        if let Some(growth) = &mut self.recipe.habits.grows {
            growth.flowers.clone_from(&self.flowers);
        }
    }

    fn fill_in_the_looks(&mut self, mut chosen: Vec<Colour>) {
        let (look, haze, figure) = match self.recipe.motion {
            Motion::Flows(_) => (Look::Clear, 1.6, None),
            Motion::Rises(_) | Motion::Billows(_) => {
                (if self.recipe.life.is_some() { Look::Fading } else { Look::Grainy }, 3.5, None)
            }
            Motion::Flies => (Look::Grainy, 0.0, Some(Figure::Streak)),
            Motion::Crawls(_) => (Look::Grainy, 0.0, Some(Figure::Ant)),
            Motion::Swims(_) => (Look::Grainy, 0.0, Some(Figure::Fish)),
            _ => (Look::Grainy, 0.0, None),
        };
        let [lacks_look, lacks_haze] = [Topic::Look, Topic::Haze].map(|it| self.lacks(it));
        let appearance = &mut self.recipe.appearance;
        appearance.figure = appearance.figure.or(figure);
        appearance.look = if lacks_look { look } else { appearance.look };
        appearance.haze = if lacks_haze { haze } else { appearance.haze };
        chosen.extend(chosen.is_empty().then(|| colours::unnamed(self.own.into())));
        appearance.colours = match chosen[..] {
            [only] => shades_of(only, appearance.look),
            _ => chosen,
        };
    }

    /// Refuses what each line could say alone, but not together with the others.
    fn check(&self) -> Read<()> {
        let refusal = |place: Option<&Mistake>, is_wrong: bool, cause: &str| match place {
            Some(place) if is_wrong => Err(Mistake { cause: cause.into(), ..place.clone() }),
            _ => Ok(()),
        };
        let (recipe, motion) = (&self.recipe, self.recipe.motion);
        refusal(
            self.changes_itself.as_ref(),
            motion == Motion::Wall,
            "a wall never changes. For a material that only stays where it is, write: is fixed",
        )?;
        refusal(
            self.place_of(Topic::Pouring),
            recipe.remembers_what_it_pours() && !matches!(motion, Motion::Wall | Motion::Fixed),
            "only what never moves can remember what has touched it. Write: is fixed",
        )?;
        refusal(
            self.place_of(Topic::Tint),
            recipe.needs_its_memory(),
            "a grain that ages, conducts, grows or lives has no room for a colour of its own",
        )?;
        refusal(
            self.place_of(Topic::Flowers),
            recipe.habits.grows.is_none(),
            "only what grows can flower. Add a line such as: grows leaving plant",
        )?;
        refusal(
            self.place_of(Topic::Trail),
            motion != Motion::Soars,
            "only what soars has a trail. For any other, write: touching air: it becomes smoke",
        )?;
        refusal(
            self.place_of(Topic::Clinging),
            !matches!(motion, Motion::Rises(_) | Motion::Billows(_)),
            "only a gas clings",
        )?;
        let mut effects = recipe.reactions.iter().flat_map(|it| &it.effects);
        refusal(
            self.place_of(Topic::Breeding).or(self.place_of(Topic::Hunting)),
            !effects.any(|it| matches!(it, Effect::EatsIt)),
            "only what eats can hunt or breed. Add a line such as: eats plant",
        )
    }
}

/// Reads any number of colours, with or without a comma between them.
pub(super) fn colours_of(line: &mut Line) -> Read<Vec<Colour>> {
    let mut all = Vec::new();
    loop {
        let start = line.at;
        if !all.is_empty() {
            line.take_one(&[(",", ()), ("to", ()), ("and", ()), ("or", ())]);
        }
        match colours::take(line)? {
            Some(colour) => all.push(colour),
            None => {
                line.at = start;
                return Ok(all);
            }
        }
    }
}

/// The gradient that suits a look, around one colour.
fn shades_of(colour: Colour, look: Look) -> Vec<Colour> {
    let shades: &[f32] = match look {
        Look::Grainy => &[-0.16, 0.16],
        Look::Clear => &[-0.3, 0.0, 0.3, 0.8],
        Look::Molten => &[-0.55, -0.2, 0.0, 0.2, 0.5],
        Look::Polished => &[-0.3, 0.35],
        Look::Fading => &[0.35, 0.0, -0.6],
        Look::Sparkling => &[0.0],
    };
    let shade = |&by: &f32| colour.towards(Colour([if by < 0.0 { 0 } else { 0xff }; 3]), by.abs());
    shades.iter().map(shade).collect()
}
