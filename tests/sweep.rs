//! `casim sweep`, as a script would use it.

use std::fs;
use std::io::{BufRead, BufReader};
use std::process::{Command, Output, Stdio};

const BOARD: &str = "--rule garden --size 16x12 --steps 60";
const VARIED: &str = "--vary spider-starve=2..4 --vary aunts=10%,50 --repeats 3";

fn command(line: &str) -> Command {
    let mut command = Command::new(env!("CARGO_BIN_EXE_casim"));
    command.current_dir(env!("CARGO_MANIFEST_DIR")).args(line.split_whitespace());
    command
}

fn output(command: &mut Command) -> (Option<i32>, String, String) {
    let Output { status, stdout, stderr } = command.output().expect("casim starts");
    let text = |bytes| String::from_utf8(bytes).expect("text");
    (status.code(), text(stdout), text(stderr))
}

#[track_caller]
fn casim(line: &str) -> String {
    let (code, out, errors) = output(&mut command(line));
    assert_eq!(code, Some(0), "{line}: {errors}");
    out
}

fn table(csv: &str) -> Vec<Vec<&str>> {
    csv.lines().map(|line| line.split(',').collect()).collect()
}

#[test]
fn the_first_parameter_changes_slowest_and_the_seed_fastest() {
    let csv =
        casim(&format!("sweep {BOARD} --vary Aunt-Breed=3,2 --vary edges=wrap,walls --repeats 2"));
    assert_eq!(
        csv.lines().next().unwrap(),
        "aunt-breed,edges,seed,final_aunts,mean_aunts,extinct_aunts,final_spiders,mean_spiders,extinct_spiders"
    );
    let keys: Vec<_> = table(&csv)[1..].iter().map(|row| row[..3].join(" ")).collect();
    assert_eq!(
        keys.join(", "),
        "3 wrap 1, 3 wrap 2, 3 walls 1, 3 walls 2, 2 wrap 1, 2 wrap 2, 2 walls 1, 2 walls 2"
    );
}

/// Works each row out again from the time series of `casim run`. Gives the extinctions.
fn assert_rows_are_reproduced(board: &str, varied: &str) -> usize {
    let csv = casim(&format!("sweep {board} {varied}"));
    let rows = table(&csv);
    let seed = rows[0].iter().position(|&name| name == "seed").expect("a seed column");
    assert!(rows.len() > 1);
    for row in &rows[1..] {
        let settings: String =
            (0..seed).map(|nth| format!(" --set {}={}", rows[0][nth], row[nth])).collect();
        let series = casim(&format!("run {board}{settings} --seed {} --csv -", row[seed]));
        let series = table(&series);
        let expected = (1..series[0].len()).flat_map(|column| {
            let counts =
                series[1..].iter().map(|line| line[column].parse::<f64>().expect("a count"));
            let mean = counts.sum::<f64>() / (series.len() - 1) as f64;
            let extinct = series.iter().find(|line| line[column] == "0").map_or("", |line| line[0]);
            [series[series.len() - 1][column].into(), format!("{mean:.3}"), extinct.into()]
        });
        assert_eq!(row[seed + 1..], expected.collect::<Vec<String>>(), "{row:?}");
    }
    let extinctions = rows[1..].iter().flat_map(|row| row[seed + 3..].iter().step_by(3));
    extinctions.filter(|step| !step.is_empty()).count()
}

#[test]
fn casim_run_reproduces_every_row() {
    let extinctions = assert_rows_are_reproduced(BOARD, &format!("{VARIED} --seed 40"));
    assert!((1..36).contains(&extinctions), "{extinctions}");
    assert_rows_are_reproduced("--size 9 --steps 2", "--vary density=0%,7%,100%,1 --repeats 1");
    let from_file = "tests/saved/garden.rle --steps 30";
    assert_rows_are_reproduced(
        from_file,
        "--vary ants=0,10 --vary doodlebug-breed=2,9 --repeats 2",
    );
}

#[test]
fn a_rule_without_species_reports_its_population() {
    let (board, varied) = ("--size 20 --steps 25", "--vary rule=B3/S23,B/S,B36/S23 --repeats 2");
    assert_eq!(assert_rows_are_reproduced(board, varied), 2);
    let header = "rule,seed,final_population,mean_population,extinct_population\n";
    assert!(casim(&format!("sweep {board} {varied}")).starts_with(header));
}

#[test]
fn the_shards_in_order_are_the_whole() {
    let whole = casim(&format!("sweep {BOARD} {VARIED}"));
    let (header, rows) = whole.split_once('\n').unwrap();
    for shards in [1, 4, 20] {
        let shard = |nth| {
            let csv = casim(&format!("sweep {BOARD} {VARIED} --shard {nth}/{shards}"));
            csv.strip_prefix(header).unwrap()[1..].to_owned()
        };
        assert_eq!((1..=shards).map(shard).collect::<String>(), rows);
    }
}

#[test]
fn the_number_of_threads_changes_nothing() {
    let with = |threads| casim(&format!("sweep {BOARD} {VARIED} --threads {threads}"));
    assert_eq!([with(2), with(7)], [with(1), with(1)]);
}

#[test]
fn a_wrong_command_line_is_refused_before_the_file_is_touched() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("kept.csv");
    fs::write(&path, "2o$2o!").unwrap();
    for (line, cause) in [
        ("--vary size=10,20 --repeats 1", "both set and varied"),
        ("--vary aunts=0.5..2 --repeats 1", "needs a step"),
        ("--vary aunts=0..1:0.5 --repeats 1", "a single cell"),
        ("--repeats 1 --order odd", "nested or even"),
        ("--repeats 1 --summary - --series -", "the same place"),
        ("--repeats 1 --change 61:aunts=1", "from generation 0 to 60"),
        ("--repeats 1 --change 5:aunt-breed=0", "from 1 to 255"),
        ("--repeats 1 --change 5:aunts=many", "a count"),
        ("--vary aunt-breed=2,3 --repeats 1 --change 0:aunt-breed=4", "before the first step"),
        ("--vary aunts=1 --repeats 0", "--repeats"),
        ("--vary aunts --repeats 1", "NAME=LIST"),
        ("--vary aunts=6..2 --repeats 1", "range"),
        ("--vary speed=1,2 --repeats 1", "this rule has aunt-breed"),
        ("--vary aunt-breed=3,0 --repeats 1", "from 1 to 255"),
        ("--vary aunt-breed=3,03 --repeats 1", "twice"),
        ("--vary aunts=1 --vary AUNTS=2 --repeats 1", "varied twice"),
        ("--vary aunt-breed=1 --vary aunt_breed=2 --repeats 1", "varied twice"),
        ("--vary aunts=1 --set aunts=2 --repeats 1", "both set and varied"),
        ("--vary aunts=1,60% --vary spiders=1,100,5 --repeats 1", "too many"),
        ("--vary aunts=1..10000 --repeats 4000000000", "the limit"),
        ("--vary aunts=1 --repeats 1 --shard 0/4", "not a shard"),
        ("--vary aunts=1 --repeats 1 --shard 5/4", "not a shard"),
    ] {
        let (code, out, errors) =
            output(command(&format!("sweep {BOARD} {line} --csv")).arg(&path));
        assert_eq!((code, out.as_str()), (Some(2), ""), "{line}");
        assert!(errors.starts_with("error: ") && errors.contains(cause), "{line}: {errors}");
    }
    let (code, _, errors) =
        output(command(&format!("sweep {BOARD} {VARIED} --csv")).args([&path, &path]));
    assert!(code == Some(2) && errors.contains("would overwrite"), "{errors}");
    let line = format!("sweep {BOARD} {VARIED} --summary no/such/summary.csv --csv");
    assert_eq!(output(command(&line).arg(&path)).0, Some(1));
    assert_eq!(fs::read_to_string(&path).unwrap(), "2o$2o!");

    assert_eq!(output(command(&format!("sweep {BOARD} {VARIED} --csv")).arg(&path)).0, Some(0));
    assert_eq!(fs::read_to_string(&path).unwrap(), casim(&format!("sweep {BOARD} {VARIED}")));
}

#[test]
fn a_file_that_fails_is_named_with_code_1() {
    for (line, name) in [("missing.rle", "missing.rle"), ("--csv no/such/rows.csv", "rows.csv")] {
        let (code, _, errors) = output(&mut command(&format!("sweep {BOARD} {VARIED} {line}")));
        assert!(code == Some(1) && errors.contains(name), "{errors}");
    }
}

#[test]
fn rows_come_while_the_sweep_runs_and_a_closed_pipe_ends_it_quietly() {
    let mut sweep = command(&format!("sweep {BOARD} --vary aunts=50 --repeats 1000000000"));
    let mut sweep = sweep.stdout(Stdio::piped()).stderr(Stdio::piped()).spawn().unwrap();
    let third = BufReader::new(sweep.stdout.take().unwrap()).lines().nth(3).unwrap().unwrap();
    assert!(third.starts_with("50,3,"), "{third}");
    let ended = sweep.wait_with_output().unwrap();
    assert_eq!((ended.status.code(), ended.stderr.len()), (Some(0), 0));
}

#[test]
fn plain_repeats_sizes_real_ranges_and_rules_with_commas_can_be_swept() {
    assert_rows_are_reproduced(BOARD, "--repeats 3");
    assert_rows_are_reproduced(
        &format!("{BOARD} --change 20:spiders=30 --change 9:aunt-breed=9"),
        "--repeats 2",
    );
    let csv = casim(
        "sweep --rule garden --vary size=10,30x20 --vary aunts=0%..1%:0.5 --repeats 1 --steps 0",
    );
    let rows: Vec<_> =
        table(&csv)[1..].iter().map(|row| [row[0], row[1], row[3]].join(" ")).collect();
    assert_eq!(
        rows.join(", "),
        "10 0 0, 10 0.005 1, 10 0.01 1, 30x20 0 0, 30x20 0.005 3, 30x20 0.01 6"
    );

    let (board, bugs) = ("--size 30 --steps 3", "R2,C0,M1,S5..9,B6..8,NM");
    let csv = casim(&format!("sweep {board} --repeats 1 --vary rule={bugs};B3/S23"));
    let alone = casim(&format!("run {board} --seed 1 --set rule={bugs} --csv -"));
    let population = alone.trim_end().rsplit(',').next().unwrap();
    assert!(csv.contains(&format!("\n\"{bugs}\",1,{population},")), "{csv}");

    for (line, cause) in [
        (&*format!("--vary rule={bugs}"), "end each rule with a semicolon"),
        ("--vary rule=R2,C2,S2-3,B3", "end each rule with a semicolon"),
        ("--vary rule=B2/S/3,B2/S/4 --states", "other states to count"),
        ("--vary size=20,20x20", "twice"),
        ("--vary size=40,5 --rule garden --set aunts=100", "too many"),
        ("tests/samples/glider.txt --vary size=40,2x90", "2x90"),
    ] {
        let (code, out, errors) =
            output(&mut command(&format!("sweep --steps 1 --repeats 1 {line}")));
        assert!(code != Some(0) && out.is_empty() && errors.contains(cause), "{line}: {errors}");
    }
}

#[test]
fn the_summary_agrees_with_one_worked_out_from_the_rows() {
    let sweep = format!("sweep {BOARD} --vary spider-starve=1,2,9 --repeats 6");
    let (rows, summary) = (casim(&sweep), casim(&format!("{sweep} --summary -")));
    assert_eq!(summary, casim(&format!("{sweep} --summary - --order even")));
    let (rows, summary) = (table(&rows), table(&summary));
    assert_eq!(
        (summary.len(), summary[0].len(), &summary[0][..2]),
        (4, 16, &["spider-starve", "runs"][..])
    );
    let mut extinctions = Vec::new();
    for (line, runs) in summary[1..].iter().zip(rows[1..].chunks(6)) {
        assert_eq!(line[..2], [runs[0][0], "6"]);
        for (name, stated) in summary[0].iter().zip(line).skip(2) {
            let (column, figure) = name.rsplit_once('_').unwrap();
            let column = rows[0].iter().position(|&name| name == column).unwrap();
            let numbers: Vec<f64> =
                runs.iter().filter_map(|row| row[column].parse().ok()).collect();
            let (count, sum) = (numbers.len() as f64, numbers.iter().sum::<f64>());
            let squares: f64 = numbers.iter().map(|it| (it - sum / count).powi(2)).sum();
            let expected = match figure {
                "runs" => Some(count).inspect(|&count| extinctions.push(count)),
                "mean" => (count > 0.0).then_some(sum / count),
                _ => (count > 1.0).then(|| (squares / (count - 1.0)).sqrt()),
            };
            match expected {
                Some(expected) => {
                    assert!((stated.parse::<f64>().unwrap() - expected).abs() < 1e-6, "{name}")
                }
                None => assert_eq!(*stated, "", "{name}"),
            }
        }
    }
    assert!(extinctions.contains(&0.0) && extinctions.iter().any(|&count| count > 1.0));
}

#[test]
fn the_series_are_those_of_casim_run() {
    let board = "--rule B2/S/3 --size 12 --steps 9 --states";
    let mut expected = String::from("density,seed,generation,population,alive,dying 1\n");
    for (density, seed) in [("0.2", 1), ("0.2", 2), ("0.4", 1), ("0.4", 2)] {
        let run = casim(&format!("run {board} --set density={density} --seed {seed} --csv -"));
        expected.extend(run.lines().skip(1).map(|line| format!("{density},{seed},{line}\n")));
    }
    assert_eq!(
        casim(&format!("sweep {board} --vary density=20%,40% --repeats 2 --series -")),
        expected
    );
    let sum = |row: &[&str]| row[4].parse::<u32>().unwrap() + row[5].parse::<u32>().unwrap();
    assert!(table(&expected)[1..].iter().all(|row| row[3] == sum(row).to_string()));

    let series = casim(&format!("sweep {BOARD} --vary aunts=5 --repeats 1 --series -"));
    assert!(series.starts_with("aunts,seed,generation,current_aunts,spiders\n"), "{series}");
}

#[test]
fn the_even_order_has_the_same_rows_one_seed_at_a_time() {
    let sweep = format!("sweep {BOARD} {VARIED}");
    let (nested, even) = (casim(&sweep), casim(&format!("{sweep} --order even")));
    assert!(table(&even)[1..].is_sorted_by_key(|row| row[2]));
    let [mut nested, mut even] = [&nested, &even].map(|csv| table(csv));
    nested.sort();
    even.sort();
    assert_eq!(nested, even);
}

#[test]
fn a_sweep_of_percolation_shows_the_threshold() {
    let line = "sweep patterns/models/percolation.model --size 64 --vary tree=53%..65%:2 --repeats 40 --steps 250 --summary -";
    let summary = casim(line);
    let rows = table(&summary);
    let column = rows[0].iter().position(|&name| name == "final_crossed_mean").unwrap();
    let crossed: Vec<f64> = rows[1..].iter().map(|row| row[column].parse().unwrap()).collect();
    // The mean share at which a board starts to let the fire through.
    let threshold = 66.0 - 2.0 * crossed.iter().sum::<f64>();
    assert!(crossed[0] < 0.1 && crossed[6] > 0.9 && (threshold - 59.3).abs() < 1.0, "{crossed:?}");
}

#[cfg(unix)]
#[test]
fn an_interrupted_sweep_still_writes_the_summary_of_its_rows() {
    let file = tempfile::NamedTempFile::new().unwrap();
    let mut sweep = command(&format!("sweep {BOARD} --repeats 1000000000 --summary"));
    let mut sweep =
        sweep.arg(file.path()).stdout(Stdio::piped()).stderr(Stdio::null()).spawn().unwrap();
    let mut lines = BufReader::new(sweep.stdout.take().unwrap()).lines().skip(1);
    assert!(lines.next().is_some());
    Command::new("kill").args(["-INT", &sweep.id().to_string()]).status().unwrap();
    let runs = 1 + lines.count();
    assert_eq!(std::os::unix::process::ExitStatusExt::signal(&sweep.wait().unwrap()), Some(2));
    assert_eq!(table(&fs::read_to_string(file).unwrap())[1][0], runs.to_string());
}
