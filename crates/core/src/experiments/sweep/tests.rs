use super::*;
use crate::base::{Progress, Size};

fn plan(varied: &[(&str, &str)], repeats: u32, steps: Generation) -> Plan {
    let varied = varied.iter().map(|&(name, list)| (name.into(), parse_list(list).unwrap()));
    let setup = Setup::new().rule("garden").size(Size::square(12)).seed(7);
    Plan::new(setup, None, varied.collect(), repeats, steps)
}

#[test]
fn lists_are_values_and_ranges() {
    for (text, values) in [
        ("3,5,8", "3 5 8"),
        ("2..6", "2 3 4 5 6"),
        (" 10%, 2.5% ", "10% 2.5%"),
        ("1%..3%,4..5%", "1% 2% 3% 4% 5%"),
        ("4..4,wrap", "4 wrap"),
        ("0..0.4:0.1", "0 0.1 0.2 0.3 0.4"),
        ("-1..1:.75, 10..30:10", "-1 -0.25 0.5 10 20 30"),
        ("58%..60%:0.5%", "58% 58.5% 59% 59.5% 60%"),
        ("R2,C0,M1,S3..5,B3..4,NM; B3/S23", "R2,C0,M1,S3..5,B3..4,NM B3/S23"),
        ("1e-5..3E-5:1e-5", "0.00001 0.00002 0.00003"),
        ("1e2..1.02e2,0..2e3:1e+3", "100 101 102 0 1000 2000"),
        ("0..1e-20:1e-20", "0 0.00000000000000000001"),
        ("10%..0.3:0.1", "10% 20% 30%"),
        ("0.1..30%:0.1, 0.1..30 %:10%", "10% 20% 30% 10% 20% 30%"),
        ("0..1:50%, -10%..0:5e-2", "0% 50% 100% -10% -5% 0%"),
        ("0.5..1%:0.5, 0%..1%:0.5", "0.5% 1% 0% 0.5% 1%"),
        ("R2,C2,S2-3,B3;", "R2,C2,S2-3,B3"),
    ] {
        assert_eq!(parse_list(text).unwrap().join(" "), values);
    }
    let vast = ["0..18446744073709551615", "1..10000,0", "0..1:0.00001", "0..1:0.0000000000000001"];
    let steps = ["0..1:0", "0..1:-1", "0..1:", "0..1:x", "0..1.-5:1", ";", "a;;b", "S3..5"];
    for text in ["", "3,,5", "6..2", "2..", "..2", "1.5..3", "1%..3", "1..2..3"]
        .iter()
        .chain(&vast)
        .chain(&steps)
    {
        assert!(parse_list(text).is_err(), "{text}");
    }
    for (text, cause) in [
        ("1e-5..3e-5", "needs a step"),
        ("10%..0.3", "needs a step"),
        ("30%..0.1:0.1", "goes down"),
        ("1..2:-1e0", "not above 0"),
        ("1e..2", "not of numbers"),
        ("1e-30..1e30:1", "38 digits"),
        ("-1e38..1e38:1e38", "38 digits"),
    ] {
        let error = parse_list(text).unwrap_err().to_string();
        assert!(error.contains(cause), "{error}");
    }
}

#[test]
fn shards_cover_each_run_once() {
    for (runs, of) in [(0, 3), (2, 5), (10, 3), (64, 8)] {
        let shards = (1..=of).map(|nth| format!("{nth}/{of}").parse::<Shard>().unwrap());
        assert!(shards.flat_map(|shard| shard.places(runs)).eq(0..runs));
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
    let (endless, progress) = (plan(&[("aunt-breed", "2..9")], 1000, 1 << 100), Progress::new());
    let refuse = |row| Err(Error::Invalid(format!("{row:?}")));
    std::thread::scope(|scope| {
        let sweep = scope.spawn(|| endless.execute(Shard::WHOLE, &progress, refuse));
        std::thread::sleep(std::time::Duration::from_millis(20));
        progress.cancel();
        assert_eq!(sweep.join().unwrap(), Ok(()));
    });
}

#[test]
fn a_stopped_sweep_has_given_its_first_rows_and_a_refused_row_ends_it() {
    let long = plan(&[("aunt-breed", "2..9")], 100_000_000, 3);
    let (progress, mut indices) = (Progress::new(), Vec::new());
    let keep = |row: Row| {
        if row.index >= 20 {
            progress.cancel();
        }
        indices.push(row.index);
        Ok::<_, Error>(())
    };
    long.execute(Shard::WHOLE, &progress, keep).unwrap();
    assert!(indices.len() > 20 && indices.iter().copied().eq(0..indices.len() as u64));

    let full = Error::Limit("full".into());
    assert_eq!(long.execute(Shard::WHOLE, &Progress::new(), |_| Err(full.clone())), Err(full));
}

#[test]
fn text_in_a_row_stays_text() {
    let values = ["=1+1", "a,\"b\"", "10%"].map(String::from).into();
    let row = Row {
        index: 0,
        values,
        seed: 1,
        outcomes: Vec::new(),
        first_generation: 0,
        ending: Ending::Endless,
        has_extremes: false,
        series: Vec::new(),
    };
    assert_eq!(row.csv_line(), "'=1+1,\"a,\"\"b\"\"\",0.1,1\n");
}

#[test]
fn the_even_order_makes_each_run_once_and_spreads_the_first_ones() {
    for lengths in [&[][..], &[1], &[2], &[6], &[12, 12], &[3, 10], &[10, 3], &[4, 6, 5]] {
        let varied = lengths.iter().map(|&length| (String::new(), vec![String::new(); length]));
        let even = Plan { varied: varied.collect(), order: Order::Even, ..plan(&[], 3, 0) };
        let mut runs: Vec<_> = (0..even.runs()).map(|place| even.run_at(place)).collect();
        let first_round = &runs[..runs.len() / 3];
        assert!(first_round.iter().all(|run| run % 3 == 0), "{lengths:?}");
        if lengths == [6] {
            assert_eq!(first_round[..3], [0, 2 * 3, 4 * 3]);
        } else if lengths == [12, 12] {
            // A quarter of a round reaches each ninth of the map, where 4 runs would be its share.
            let ninth = |run: &u64| (run / 3 / 12 / 4, run / 3 % 12 / 4);
            for wanted in (0..9).map(|nth| (nth / 3, nth % 3)) {
                let count = first_round[..36].iter().filter(|run| ninth(run) == wanted).count();
                assert!((2..=6).contains(&count), "{wanted:?} has {count}");
            }
        }
        runs.sort_unstable();
        assert!(runs.into_iter().eq(0..even.runs()), "{lengths:?}");
    }
}
