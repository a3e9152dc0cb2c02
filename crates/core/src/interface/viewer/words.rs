//! The words and numbers of LifeViewer's commands, and where its blocks lie among the comments.

use std::ops::Range;

/// Splits a text at blanks. A string, from one quotation mark to the next that ends a word, is one word.
#[derive(Clone)]
pub(super) struct Words<'a> {
    text: &'a str,
    at: usize,
}

#[derive(Clone, Copy)]
pub(super) struct Word<'a> {
    pub(super) text: &'a str,
    start: usize,
}

impl<'a> Words<'a> {
    pub(super) fn of(text: &'a str) -> Self {
        Self { text, at: 0 }
    }

    /// The next word, with no regard for quotation marks, which prose need not pair.
    fn bare(&mut self) -> Option<Word<'a>> {
        let rest = self.text[self.at..].trim_ascii_start();
        let word = Word {
            text: rest.split_ascii_whitespace().next()?,
            start: self.text.len() - rest.len(),
        };
        self.at = word.span().end;
        Some(word)
    }

    /// Takes the next word if `read` makes something of it.
    pub(super) fn take_as<T>(&mut self, read: impl FnOnce(Word<'a>) -> Option<T>) -> Option<T> {
        let mut ahead = self.clone();
        let value = read(ahead.next()?)?;
        *self = ahead;
        Some(value)
    }

    /// Takes the next word if it is this one, and says whether it was.
    pub(super) fn skip_word(&mut self, wanted: &str) -> bool {
        self.take_as(|word| (word.text == wanted).then_some(())).is_some()
    }

    pub(super) fn number(&mut self) -> Option<f64> {
        self.take_as(Word::number)
    }

    /// Takes the next word if it is a number, and leaves it as it is written.
    pub(super) fn numeral(&mut self) -> Option<Word<'a>> {
        self.take_as(|word| word.number().map(|_| word))
    }
}

impl<'a> Iterator for Words<'a> {
    type Item = Word<'a>;

    fn next(&mut self) -> Option<Word<'a>> {
        let first = self.bare()?;
        if first.text.starts_with('"') && first.string().is_none() {
            // A string that is never closed must not swallow the blocks on later lines.
            let is_open = |words: &Self| !words.text[words.at..].starts_with("\n[[");
            while is_open(self) && self.bare().is_some_and(|word| !word.text.ends_with('"')) {}
        }
        Some(Word { text: &self.text[first.start..self.at], ..first })
    }
}

impl<'a> Word<'a> {
    pub(super) fn span(self) -> Range<usize> {
        self.start..self.start + self.text.len()
    }

    pub(super) fn string(self) -> Option<&'a str> {
        self.text.strip_prefix('"')?.strip_suffix('"')
    }

    /// The two sides of a fraction such as `-1/3`. A plain number stands over 1.
    pub(super) fn fraction(self) -> Option<[f64; 2]> {
        let (above, below) = self.text.split_once('/').unwrap_or((self.text, "1"));
        let [above, below] = [above.parse::<f64>().ok()?, below.parse().ok()?];
        (below.is_finite() && (above / below).is_finite()).then_some([above, below])
    }

    pub(super) fn number(self) -> Option<f64> {
        self.fraction().map(|[above, below]| above / below)
    }
}

/// A coordinate as whole cells and the rest. A float could not tell two cells apart at 2^60.
pub(super) fn coordinate(text: &str) -> (i64, f64) {
    let number = Word { text, start: 0 }.number().unwrap_or_default();
    text.parse().map_or((number.floor() as i64, number - number.floor()), |whole| (whole, 0.0))
}

/// The comments without their blocks, and the blocks, or `None` if there is no block.
pub(super) fn split_blocks(comments: &str) -> Option<(String, String)> {
    let (mut prose, mut blocks) = (String::new(), String::new());
    let (mut words, mut opening, mut copied) = (Words::of(comments), None, 0);
    while let Some(word) = if opening.is_some() { words.next() } else { words.bare() } {
        match (word.text, opening) {
            ("[[", _) => opening = Some(word.start),
            ("]]", Some(start)) => {
                prose.push_str(&comments[copied..start]);
                blocks.extend([&comments[start..words.at], "\n"]);
                let after = comments[words.at..].trim_start_matches([' ', '\t']);
                // A line that held only commands leaves no empty line behind.
                let fills_its_line = prose.is_empty() || prose.ends_with('\n');
                let after = after.strip_prefix('\n').filter(|_| fills_its_line).unwrap_or(after);
                (copied, opening) = (comments.len() - after.len(), None);
            }
            _ => {}
        }
    }
    (copied > 0).then(|| {
        prose.push_str(&comments[copied..]);
        (prose.lines().flat_map(|line| [line.trim_end(), "\n"]).collect(), blocks)
    })
}
