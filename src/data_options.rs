//! The options that load maps and tables into a board.

use std::path::PathBuf;

use casimulator_core::base::Error;
use casimulator_core::catalog::Setup;
use casimulator_core::formats::data::{DataFormat, Labels};
use casimulator_core::interface::DataPart;

#[derive(clap::Args, Clone, Debug, Default, PartialEq)]
pub(crate) struct DataOptions {
    /// Loads a .csv, .tsv, .asc, .npy or .png file into a model: as one of its numbers, as states or as creatures; may be repeated
    #[arg(long, value_name = "NAME=FILE", value_parser = parse_file)]
    load: Vec<(DataPart, PathBuf)>,

    /// Which of the first row and column of a loaded CSV grid are labels: none, row, column or both
    #[arg(long, value_name = "NAME=WHICH", value_parser = parse_labels)]
    labels: Vec<(DataPart, Labels)>,
}

pub(crate) fn parse_file(text: &str) -> Result<(DataPart, PathBuf), &'static str> {
    let parts = text.split_once('=').filter(|it| !it.0.trim().is_empty() && !it.1.is_empty());
    let (name, file) = parts
        .ok_or("write NAME=FILE, as in height=terrain.asc, states=map.png or creatures=herd.csv")?;
    Ok((DataPart::named(&name.to_lowercase()), file.into()))
}

fn parse_labels(text: &str) -> Result<(DataPart, Labels), Error> {
    let advice = || Error::Invalid("write NAME=WHICH, as in height=row".into());
    let (name, which) = text.split_once('=').ok_or_else(advice)?;
    Ok((DataPart::named(&name.to_lowercase()), which.parse()?))
}

impl DataOptions {
    /// Reads the files.
    pub(crate) fn add_to(&self, mut setup: Setup) -> Result<Setup, Error> {
        let is_a_sheet = |path: &PathBuf| {
            matches!(DataFormat::for_path(path), Some(DataFormat::Csv | DataFormat::Tsv))
        };
        for (part, _) in &self.labels {
            if *part == DataPart::Creatures
                || !self.load.iter().any(|it| it.0 == *part && is_a_sheet(&it.1))
            {
                let cause =
                    format!("--labels names {part}, and no --load gives that a CSV or TSV grid");
                return Err(Error::Invalid(cause));
            }
        }
        for (nth, (part, path)) in self.load.iter().enumerate() {
            if self.load[..nth].iter().any(|it| it.0 == *part) {
                return Err(Error::Invalid(format!("--load names {part} twice")));
            }
            let labels = self.labels.iter().rfind(|it| it.0 == *part).map(|it| it.1);
            setup = setup.input_file(part, path, labels)?;
        }
        Ok(setup)
    }
}
