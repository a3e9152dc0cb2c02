//! Writing a pattern out. What could not be opened again is refused before anything is written.

use std::io::{self, BufWriter, Write};
use std::path::Path;

use flate2::Compression;
use flate2::write::GzEncoder;

use super::format::is_gzip_name;
use crate::base::disk::save_with;
use crate::base::limits::FILE_BYTES;
use crate::base::{Error, Progress, Size};
use crate::interface::{Format, Pattern};

impl Pattern {
    /// Saves the pattern, packed with gzip if the name ends in `.gz`. After an error, the file
    /// that was there before is untouched. See also [`Format::losses`].
    pub fn save(&self, path: impl AsRef<Path>, format: Format) -> Result<(), Error> {
        self.save_watched(path.as_ref(), format, &Progress::default())
    }

    /// Writes the pattern as the text of a file.
    pub fn write(&self, out: impl Write, format: Format) -> io::Result<()> {
        self.write_watched(out, format, &Progress::default())
    }

    /// Like [`save`](Self::save), with a way to follow and cancel the work.
    pub fn save_watched(
        &self,
        path: &Path,
        format: Format,
        progress: &Progress,
    ) -> Result<(), Error> {
        save_with(path, |file| {
            if !is_gzip_name(path) {
                return self.write_watched(file, format, progress);
            }
            let mut packer = GzEncoder::new(file, Compression::default());
            self.write_watched(&mut packer, format, progress)?;
            packer.try_finish()
        })
    }

    /// Like [`write`](Self::write), with a way to follow and cancel the work. After an error of the
    /// kind `FileTooLarge`, trying again is of no use.
    pub fn write_watched(
        &self,
        out: impl Write,
        format: Format,
        progress: &Progress,
    ) -> io::Result<()> {
        self.check_size(format, FILE_BYTES, progress)?;
        self.write_within(out, format, FILE_BYTES, progress)
    }

    fn write_within(
        &self,
        out: impl Write,
        format: Format,
        room: usize,
        progress: &Progress,
    ) -> io::Result<()> {
        let mut out = BufWriter::new(Limited { out, room, progress });
        format.write(self, &mut out, progress)?;
        out.flush()
    }

    /// Refuses a file of more than `room` bytes, and names a format that would do.
    fn check_size(&self, format: Format, room: usize, progress: &Progress) -> io::Result<()> {
        if self.fits(format, room, progress)? {
            return Ok(());
        }
        let mut advice = "no format holds it".to_owned();
        for other in [Format::Macrocell, Format::Rle] {
            if other != format && self.fits(other, room, progress)? {
                advice = format!("save it as .{}", other.extension());
                break;
            }
        }
        let message = if format != Format::Macrocell && self.is_too_vast_to_list() {
            format!("there are too many cells to list as {format}: {advice}")
        } else {
            format!(
                "as {format} this would pass the limit of 512 MiB, or take more than 2 GiB to read, and could not be opened again: {advice}"
            )
        };
        Err(io::Error::new(io::ErrorKind::FileTooLarge, message))
    }

    /// Whether the file takes at most `room` bytes. If estimates cannot tell, a dry run does.
    fn fits(&self, format: Format, room: usize, progress: &Progress) -> io::Result<bool> {
        let is_tree =
            format == Format::Macrocell || (format.holds_a_world() && self.is_best_as_a_tree());
        if (!is_tree && self.is_too_vast_to_list()) || self.least_bytes(format) > room as u128 {
            return Ok(false);
        } else if self.most_bytes(format, is_tree) <= room as u128 {
            return Ok(true);
        }
        match self.write_within(io::sink(), format, room, progress) {
            Err(error) if error.kind() == io::ErrorKind::FileTooLarge => Ok(false),
            written => written.map(|()| true),
        }
    }

    /// Whether the cells are too many, or too far apart, to be listed one by one in reasonable time
    /// and memory. A bounded board never is.
    fn is_too_vast_to_list(&self) -> bool {
        let (leaves, width) = (self.cells.expanded_leaves(), self.cells.bounding_box().width);
        leaves > 1 << 26 || leaves.min(width / 16) > 1 << 22
    }

    /// Whether the pattern is large, and so repetitive that its tree is far shorter than its rows.
    pub(super) fn is_best_as_a_tree(&self) -> bool {
        let leaves = self.cells.expanded_leaves();
        self.is_too_vast_to_list() || leaves > (1 << 18).max(16 * self.cells.tree().len() as u64)
    }

    fn listed_area(&self) -> u128 {
        let area = self.extent.size().map_or(self.cells.bounding_box(), Size::rect);
        u128::from(area.width) * u128::from(area.height)
    }

    fn least_bytes(&self, format: Format) -> u128 {
        let live = self.cells.bounding_box();
        match format {
            Format::Matrix => self.listed_area() * 2,
            Format::Life106 => self.population().saturating_mul(4),
            Format::Plaintext => self.population().max((live.width + live.height / 2).into()),
            _ => 0,
        }
    }

    fn most_bytes(&self, format: Format, is_tree: bool) -> u128 {
        // Two coordinates of 20 digits, and what stands between them.
        let listed = self.population().saturating_mul(48);
        let drawn = self.listed_area().saturating_mul(5);
        let cells = match format {
            // Realigning the tree can turn a node into four, and a leaf takes up to 85 lines.
            _ if is_tree => self.cells.tree().len() as u128 * 4 * 85 * 40,
            Format::Rle | Format::World | Format::Page => listed.min(drawn),
            Format::Life106 => listed,
            _ => drawn,
        };
        let rule = self.rule_sources.embedded.as_ref().map_or(0, |rule| rule.text.len());
        let private_state = self.private_state.as_ref().map_or(0, |bytes| bytes.len());
        let studies = self.studies.as_ref().and_then(|it| it.bytes().ok()).map_or(0, <[u8]>::len);
        let data: usize = self.loaded_data.iter().map(super::data::saved::most_bytes).sum();
        // A coordinate of one digit can grow to twenty.
        let notes = 2 * self.notes.comments.len() + 10 * self.notes.viewer.bytes();
        let others = rule + private_state + data + studies + notes;
        cells.saturating_add(2 * others as u128)
    }
}

/// A writer that fails once the file is too large to open again, or the save is cancelled.
struct Limited<'a, W> {
    out: W,
    room: usize,
    progress: &'a Progress,
}

impl<W: Write> Write for Limited<'_, W> {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        self.progress.check()?;
        if bytes.len() > self.room {
            return Err(io::ErrorKind::FileTooLarge.into());
        }
        let written = self.out.write(bytes)?;
        self.room -= written;
        Ok(written)
    }

    fn flush(&mut self) -> io::Result<()> {
        self.out.flush()
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::base::Point;
    use crate::base::cells::Cells;
    use crate::catalog::Setup;

    #[test]
    fn a_large_soup_is_kept_as_rows_and_a_refusal_names_the_format_that_holds_it() {
        let soup = Setup::new().size(Size::square(300)).seed(1).random().unwrap();
        let (soup, progress) = (soup.automaton.to_pattern().unwrap(), Progress::default());
        let mut rle = Vec::new();
        soup.write(&mut rle, Format::Rle).unwrap();
        let refusal =
            |format, room| soup.check_size(format, room, &progress).map_err(|it| it.to_string());
        assert_eq!(refusal(Format::World, rle.len() + 100), Ok(()));
        assert!(refusal(Format::Macrocell, rle.len()).unwrap_err().ends_with("save it as .rle"));
        assert!(refusal(Format::Rle, rle.len() - 1).unwrap_err().ends_with("no format holds it"));
    }

    #[test]
    fn only_a_large_pattern_that_repeats_itself_is_saved_as_a_tree() {
        // Each leaf gets the bits of a number as its cells.
        let of_leaves = |cell: fn(i64) -> i64| {
            let corners = (0..520 * 520).map(|nth| (nth % 520 * 16, nth / 520 * 16, cell(nth)));
            let bits = |(x, y, bits): (i64, i64, i64)| {
                (0..32)
                    .filter(move |bit| bits >> bit & 1 == 1)
                    .map(move |bit| (Point::new(x + bit % 16, y + bit / 16), 1))
            };
            let mut cells: Vec<_> = corners.flat_map(bits).collect();
            cells.sort_unstable_by_key(|(at, _)| at.in_reading_order());
            Pattern { cells: Cells::of_list(cells.into_iter()).unwrap(), ..Pattern::blank() }
        };
        assert!(of_leaves(|_| 3).is_best_as_a_tree());
        assert!(!of_leaves(|nth| nth + 1).is_best_as_a_tree());
    }
}
