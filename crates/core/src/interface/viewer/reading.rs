//! What LifeViewer's commands mean. As there, a command with an unusable value is passed over.

use std::ops::Range;

use super::Anchor;
use super::label::{Label, LabelStyle, Spans, Times};
use super::words::{Word, Words, coordinate};
use crate::base::{Colour, Generation, Point, Track, Velocity, limits};

/// A longer script is kept, but not followed.
pub(super) const LONGEST: usize = 8 * limits::MIB;
/// The zooms that a label or a view can have, in pixels to a cell.
pub(super) const ZOOMS: [f64; 2] = [1.0 / 2048.0, 2048.0];

/// How a pattern asks to be shown and run. What it leaves open is `None`.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Directions {
    /// The column and the row in the middle of the first view.
    pub middle: [Option<i64>; 2],
    /// The pixels to a cell in the first view.
    pub zoom: Option<f64>,
    /// The steps in a second.
    pub speed: Option<u32>,
    /// The generations in a step.
    pub step_size: Option<u64>,
    /// Whether the grid is shown.
    pub has_grid: Option<bool>,
    /// The generation at which a run pauses.
    pub stop: Option<Generation>,
    /// The generation that a run goes back to, and the one at which it does.
    pub looping: Option<[Generation; 2]>,
    /// What the camera moves with.
    pub track: Option<Track>,
    /// Whether the view keeps all of the pattern in it.
    pub follows: bool,
}

#[derive(Debug, Default)]
pub(super) struct Reading {
    pub(super) directions: Directions,
    pub(super) labels: Vec<Label>,
    /// Every number that is a place on the board, in the order of the text.
    pub(super) coordinates: Vec<Coordinate>,
    /// The style that a label at the end of the script would get.
    pub(super) style: LabelStyle,
    pub(super) counts_generations: bool,
}

#[derive(Debug)]
pub(super) struct Coordinate {
    pub(super) span: Range<usize>,
    pub(super) axis: usize,
    pub(super) of: Placed,
}

#[derive(Clone, Copy, Debug)]
pub(super) enum Placed {
    Camera,
    Label(usize),
    /// An arrow, a polygon or a paste, which is only kept.
    Other,
}

struct Reader<'a> {
    words: Words<'a>,
    anchor: Anchor,
    start: Generation,
    reading: Reading,
    /// Whether a waypoint or a point of interest has begun, whose view and speed are not the first.
    is_past_the_first_view: bool,
    /// The labels that move with the camera.
    carried: Vec<usize>,
}

impl Reading {
    pub(super) fn of(text: &str, anchor: Anchor, start: Generation) -> Self {
        let words = Words::of(if text.len() > LONGEST { "" } else { text });
        let (reading, carried) = Default::default();
        let mut reader =
            Reader { words, anchor, start, reading, is_past_the_first_view: false, carried };
        while let Some(word) = reader.words.next() {
            reader.command(word);
        }
        let Reader { mut reading, carried, .. } = reader;
        let [x, y] = reading.camera_speed();
        for nth in carried {
            let speed = &mut reading.labels[nth].speed;
            *speed = [speed[0] + x, speed[1] + y];
        }
        reading
    }

    pub(super) fn camera_speed(&self) -> [f64; 2] {
        self.directions.track.map_or([0.0; 2], |it| it.velocity.per_generation())
    }
}

impl Reader<'_> {
    fn command(&mut self, word: Word<'_>) -> Option<()> {
        match word.text {
            "LABEL" => self.label(word)?,
            "COLOR" | "COLOUR" => {
                let is_of_labels = self.words.next()?.text == "LABEL";
                self.reading.style.colour = self.colour().filter(|_| is_of_labels)?;
            }
            name if let Some(setting) = name.strip_prefix("LABEL") => self.style(setting)?,
            "X" | "Y" => self.camera(usize::from(word.text == "Y"))?,
            "T" => self.is_past_the_first_view |= self.words.number()? >= 1.0,
            "PAUSE" | "POI" => self.is_past_the_first_view = true,
            "STOP" => self.reading.directions.stop = self.generation_or_off()?,
            "LOOP" => {
                self.reading.directions.looping =
                    self.generation_or_off()?.map(|it| [self.start, it])
            }
            "GRID" => self.reading.directions.has_grid = Some(!self.words.skip_word("OFF")),
            "TRACK" => self.track()?,
            "TRACKLOOP" => {
                let end = self.generation_or_off()??;
                self.track()?;
                self.reading.directions.looping = Some([self.start, end]);
            }
            "TRACKBOX" => {
                let [east, south, west, north] = self.numbers()?;
                self.lock([[east + west, 2.0], [south + north, 2.0]])?;
            }
            "ARROW" | "POLYLINE" | "POLYFILL" => self.other_coordinates(),
            "PASTE" => self.paste()?,
            _ if self.is_past_the_first_view => {}
            "ZOOM" | "Z" => self.reading.directions.zoom = Some(self.zoom()?),
            "GPS" => self.reading.directions.speed = Some(self.count(1000.0)? as u32),
            "STEP" => self.reading.directions.step_size = Some(self.count(1e9)? as u64),
            "AUTOFIT" => self.reading.directions.follows = !self.words.skip_word("OFF"),
            _ => {}
        }
        Some(())
    }

    fn numbers<const N: usize>(&mut self) -> Option<[f64; N]> {
        let numbers: Vec<_> = std::iter::from_fn(|| self.words.number()).take(N).collect();
        numbers.try_into().ok()
    }

    fn count(&mut self, most: f64) -> Option<f64> {
        self.words.number().filter(|it| (1.0..=most).contains(it))
    }

    /// A negative zoom is so many cells to a pixel.
    fn zoom(&mut self) -> Option<f64> {
        let zoom = self.words.number().map(|it| if it <= -1.0 { -1.0 / it } else { it });
        zoom.filter(|it| (ZOOMS[0]..=ZOOMS[1]).contains(it))
    }

    fn generation_or_off(&mut self) -> Option<Option<Generation>> {
        if self.words.skip_word("OFF") {
            return Some(None);
        }
        let count = self.count(f64::MAX)?;
        self.reading.counts_generations = true;
        Some(Some(self.start.saturating_add(count as Generation)))
    }

    fn colour(&mut self) -> Option<Colour> {
        if let Some(channels) = self.numbers::<3>() {
            return Some(Colour(channels.map(|it| it as u8)));
        }
        let named = self.words.take_as(|word| color::parse_color(word.text).ok())?;
        let color::Rgba8 { r, g, b, .. } = named.to_alpha_color::<color::Srgb>().to_rgba8();
        Some(Colour([r, g, b]))
    }

    fn camera(&mut self, axis: usize) -> Option<()> {
        let word = self.words.numeral()?;
        self.reading.coordinates.push(Coordinate { span: word.span(), axis, of: Placed::Camera });
        if !self.is_past_the_first_view {
            let from = [self.anchor.middle.x, self.anchor.middle.y][axis];
            self.reading.directions.middle[axis] =
                Some(from.saturating_add(coordinate(word.text).0));
        }
        Some(())
    }

    fn track(&mut self) -> Option<()> {
        let speeds = [self.words.take_as(Word::fraction)?, self.words.take_as(Word::fraction)?];
        self.lock(speeds)
    }

    /// Moves the camera at two speeds, each given as a fraction.
    fn lock(&mut self, speeds: [[f64; 2]; 2]) -> Option<()> {
        /// It has many small factors, so that the mean of two usual speeds is still exact.
        const FINE: f64 = 720_720_000.0;
        let exact = |[above, below]: [f64; 2]| {
            let is_plain =
                above.fract() == 0.0 && below.fract() == 0.0 && (1.0..=FINE).contains(&below);
            let [above, below] =
                if is_plain { [above, below] } else { [(above / below * FINE).round(), FINE] };
            (above.abs() <= 8.0 * below).then_some([above as i64, below as i64])
        };
        let ([x, across], [y, down]) = (exact(speeds[0])?, exact(speeds[1])?);
        let period = num_integer::lcm(across, down);
        let shift = Point::new(x * (period / across), y * (period / down));
        let velocity = Velocity { shift, period: period as u64 };
        let Anchor { middle, generation, .. } = self.anchor;
        self.reading.directions.track = Some(Track { velocity, from: middle, since: generation });
        Some(())
    }

    /// Notes each pair of numbers that follows. An odd one at the end is a zoom.
    fn other_coordinates(&mut self) {
        while let Some((x, y)) = self.words.numeral().zip(self.words.numeral()) {
            self.note_a_place([x, y], Placed::Other);
        }
    }

    /// Notes the place of a paste, which follows a size, a name or RLE in any number of words.
    fn paste(&mut self) -> Option<()> {
        if self.words.next()?.text == "RANDCELLS" {
            self.numbers::<2>()?;
        }
        while self.words.take_as(|word| word.text.contains(['$', '!']).then_some(())).is_some() {}
        let place = [self.words.numeral()?, self.words.numeral()?];
        self.note_a_place(place, Placed::Other);
        Some(())
    }

    fn note_a_place(&mut self, words: [Word<'_>; 2], of: Placed) {
        let coordinates = [0, 1].map(|axis| Coordinate { span: words[axis].span(), axis, of });
        self.reading.coordinates.extend(coordinates);
    }

    fn label(&mut self, command: Word<'_>) -> Option<()> {
        let (place, zoom) = ([self.words.numeral()?, self.words.numeral()?], self.zoom()?);
        let is_fixed = self.words.skip_word("FIXED");
        let (string, text) = self.words.take_as(|word| Some((word.span(), word.string()?)))?;
        let (nth, style) = (self.reading.labels.len(), self.reading.style);
        let [x, y] = place.map(|word| coordinate(word.text));
        // A label that comes late starts to move when it comes.
        let wait = style.times.map_or(0.0, |it| (it.first - self.start) as f64);
        self.note_a_place(place, Placed::Label(nth));
        self.carried.extend((!is_fixed).then_some(nth));
        self.reading.labels.push(Label {
            text: Vec::from_iter(text.split_ascii_whitespace()).join(" ").replace("\\n", "\n"),
            zoom,
            style,
            cell: self.anchor.origin.plus(Point::new(x.0, y.0)),
            offset: [x.1 - style.speed[0] * wait, y.1 - style.speed[1] * wait],
            since: self.anchor.generation,
            speed: style.speed,
            spans: Spans {
                whole: command.span().start..string.end,
                coordinates: place.map(Word::span),
                string,
            },
        });
        Some(())
    }

    /// Reads the command whose name is `LABEL` and this word.
    fn style(&mut self, setting: &str) -> Option<()> {
        let mut style = self.reading.style;
        match setting {
            "SIZE" => {
                style.size = self.words.number().filter(|it| (4.0..=128.0).contains(it))?;
                style.has_a_fixed_size = self.words.skip_word("FIXED");
            }
            "ALPHA" => style.alpha = self.words.number().filter(|it| (0.0..=1.0).contains(it))?,
            "ANGLE" => style.angle = self.words.number()? % 360.0,
            "SHADOW" => style.has_a_shadow = !self.words.skip_word("OFF"),
            "ALIGN" => {
                let place = |word: Word<'_>| {
                    ["LEFT", "CENTER", "RIGHT"].iter().position(|&it| it == word.text)
                };
                style.alignment = self.words.take_as(place)? as f32 / 2.0;
            }
            "VIEWDIST" if self.words.skip_word("OFF") => style.view_distance = None,
            "VIEWDIST" => style.view_distance = Some(self.words.number().filter(|&it| it > 0.0)?),
            "ZOOMRANGE" if self.words.skip_word("OFF") => style.zooms = None,
            "ZOOMRANGE" => style.zooms = Some([self.zoom()?, self.zoom()?]),
            "TRACK" if self.words.skip_word("FIXED") => style.speed = [0.0; 2],
            "TRACK" => {
                style.speed = self.numbers().filter(|it| it.iter().all(|it| it.abs() <= 1000.0))?
            }
            "T" if self.words.skip_word("ALL") => style.times = None,
            "T" => {
                let [first, last, fade] = self.numbers()?;
                let [first, last] =
                    [first, last].map(|it| self.start.saturating_add(it as Generation));
                style.times = Some(Times { first, last, fade });
                self.reading.counts_generations = true;
            }
            _ => {}
        }
        self.reading.style = style;
        Some(())
    }
}
