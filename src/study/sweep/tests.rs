use std::sync::atomic::{AtomicBool, AtomicU64, Ordering};

use super::*;
use crate::base::{Size, Stop};

fn plan(varied: &[(&str, &str)], repeats: u32, steps: Generation) -> Plan {
    Plan {
        setup: Setup::new().rule("garden").size(Size::square(12)),
        pattern: None,
        varied: varied
            .iter()
            .map(|&(name, list)| (name.into(), parse_list(list).unwrap()))
            .collect(),
        repeats,
        steps,
        first_seed: 7,
    }
}

#[test]
fn lists_are_values_and_ranges() {
    for (text, values) in [
        ("3,5,8", "3 5 8"),
        ("2..6", "2 3 4 5 6"),
        (" 10%, 2.5% ", "10% 2.5%"),
        ("1%..3%,4..5%", "1% 2% 3% 4% 5%"),
        ("4..4,wrap", "4 wrap"),
    ] {
        assert_eq!(parse_list(text).unwrap().join(" "), values);
    }
    let vast = ["0..18446744073709551615", "1..10000,0"];
    for text in ["", "3,,5", "6..2", "2..", "..2", "1.5..3", "1%..3", "1..2..3"].iter().chain(&vast)
    {
        assert!(parse_list(text).is_err(), "{text}");
    }
}

#[test]
fn shards_cover_each_run_once() {
    for (runs, of) in [(0, 3), (2, 5), (10, 3), (64, 8)] {
        let shards = (1..=of).map(|nth| format!("{nth}/{of}").parse::<Shard>().unwrap());
        assert!(shards.flat_map(|shard| shard.indices(runs)).eq(0..runs));
    }
}

#[test]
fn a_plan_with_nothing_to_run_is_refused() {
    assert!(plan(&[], 1, 0).check().is_ok() && plan(&[], 0, 0).check().is_err());
    let no_values = Plan { varied: vec![("aunts".into(), Vec::new())], ..plan(&[], 1, 0) };
    assert!(no_values.check().is_err());
}

#[test]
fn a_stop_ends_endless_runs_without_a_row() {
    let asked = AtomicU64::new(0);
    let soon = || asked.fetch_add(1, Ordering::Relaxed) > 100;
    let endless = plan(&[("aunt-breed", "2..9")], 1000, 1 << 100);
    let refuse = |row| Err(Error::Invalid(format!("{row:?}")));
    assert_eq!(endless.execute(Shard::WHOLE, Stop::when(&soon), refuse), Ok(()));
}

#[test]
fn a_stopped_sweep_has_given_its_first_rows_and_a_refused_row_ends_it() {
    let long = plan(&[("aunt-breed", "2..9")], 100_000_000, 3);
    let (stopped, mut indices) = (AtomicBool::new(false), Vec::new());
    let keep = |row: Row| {
        stopped.store(row.index >= 20, Ordering::Relaxed);
        indices.push(row.index);
        Ok::<_, Error>(())
    };
    long.execute(Shard::WHOLE, Stop::when(&|| stopped.load(Ordering::Relaxed)), keep).unwrap();
    assert!(indices.len() > 20 && indices.iter().copied().eq(0..indices.len() as u64));

    let full = Error::Limit("full".into());
    assert_eq!(long.execute(Shard::WHOLE, Stop::NEVER, |_| Err(full.clone())), Err(full));
}

#[test]
fn text_in_a_row_stays_text() {
    let values = ["=1+1", "a,\"b\"", "10%"].map(String::from).into();
    let row = Row { index: 0, values, seed: 1, species: Vec::new() };
    assert_eq!(row.csv_line(), "'=1+1,\"a,\"\"b\"\"\",10%,1\n");
}
