//! A find as a pattern, and its way back to its soup: when that has settled, and where the object then is.

use super::Search;
use crate::base::{Error, Progress};
use crate::experiments::identify::{self, Depth, Fate};
use crate::interface::{Anchor, Pattern, ViewerScript};

impl Search {
    /// The object with this code, which this soup has left. Without a code that holds cells, it is the soup.
    pub fn pattern_of_a_find(&self, code: Option<&str>, soup: u64) -> Result<Pattern, Error> {
        let apgcode = code.map(String::from);
        let Some(code) = code.filter(|it| it.starts_with('x')) else {
            return Ok(Pattern { apgcode, ..self.soup(soup)? });
        };
        let cells = Pattern::read("", code.as_bytes())?.cells;
        let mut find = Pattern { cells, apgcode, lattice: self.lattice(), ..self.pattern_of(&[])? };
        find.notes.add_name(self.name_of(code).unwrap_or(code));
        find.notes.add_comment(&format!(
            "From the soup {}{soup}, with the symmetry {}.",
            self.root, self.symmetry
        ));
        Ok(find)
    }

    /// The soup of this number. If it settles, its commands stop a run there, and label the first
    /// object that has this code.
    pub async fn soup_with(
        &self,
        code: &str,
        number: u64,
        progress: &Progress,
    ) -> Result<Pattern, Error> {
        let mut soup = self.soup(number)?;
        let mut board = self.open(&soup)?;
        let Some(Fate::Settles(at, _)) = identify::fate(&*board, &self.setup, progress).await?
        else {
            return Ok(soup);
        };
        board.advance_in_slices(at, progress.stop()).await?;
        let objects =
            identify::identify_in_slices(&*board, None, Depth::Brief, &self.setup, progress)
                .await?
                .objects;
        let is_meant = |it: &&identify::Tally| {
            it.name == code || Some(&*it.name) == identify::as_in_life(code)
        };
        let Some(place) = objects.iter().find(is_meant).and_then(|it| it.places.first()) else {
            return Ok(soup);
        };
        let (middle, name) = (place.middle_cell(), self.name_of(code).unwrap_or(code));
        let (x, y) = (middle.x, middle.y);
        soup.notes.add_comment(&format!(
            "It has settled at generation {at}, where a run stops, with the {name} at {x}, {y}."
        ));
        let mut commands = format!(
            "[[ GPS 60 STEP 8 STOP {at} LABELSIZE 18 FIXED LABELZOOMRANGE -2048 2048 LABEL {x} {} 8 \"{name}\" ]]\n",
            place.top - 3
        );
        soup.notes.viewer = ViewerScript::taken_from(&mut commands, Anchor::default());
        Ok(soup)
    }
}
