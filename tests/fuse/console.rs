//! `casim run` and `casim sweep` stop where a run ends.

use std::fs;
use std::process::{Command, ExitCode};

use super::automaton::registry;
use crate::common::console::{assert_fails, casim};

fn carry_out(command: &str) {
    let words = ["casim"].into_iter().chain(command.split('|'));
    assert_eq!(casimulator::run_command_line(&registry(), words), ExitCode::SUCCESS, "{command}");
}

/// The file that a command writes, whose path is its last word.
fn written_by(command: &str, name: &str) -> Vec<u8> {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join(name);
    carry_out(&format!("{}|{}", command.replace(' ', "|"), path.display()));
    fs::read(path).unwrap()
}

fn table_of(command: &str) -> String {
    String::from_utf8(written_by(command, "table.csv")).unwrap()
}

#[test]
fn a_run_and_its_table_and_its_film_stop_at_the_end() {
    let run = "run --rule fuse --size 4 --seed 1";
    assert_eq!(
        table_of(&format!("{run} --set length=2 --steps 100 --csv")),
        "generation,population,burnt\n0,1,0\n1,1,1\n2,1,2\n"
    );
    assert_eq!(table_of(&format!("{run} --set length=0 --steps 100 --csv")).lines().count(), 2);
    let film = |steps| written_by(&format!("{run} --steps {steps} --output"), "fuse.gif");
    assert!(film(100) == film(5) && film(5) != film(4));
}

/// `casim` lacks the fuse, so this test starts itself again to see what is printed.
#[test]
fn the_summary_says_whether_the_run_has_ended() {
    if let Ok(steps) = std::env::var("FUSE_STEPS") {
        return carry_out(&format!("run|--rule|fuse|--seed|1|--steps|{steps}"));
    }
    for (steps, generation, has_ended) in [(4, 4, false), (5, 5, true), (900, 5, true)] {
        let again = Command::new(std::env::current_exe().unwrap())
            .arg("the_summary_says_whether_the_run_has_ended")
            .env("FUSE_STEPS", steps.to_string())
            .output();
        let printed = String::from_utf8(again.unwrap().stdout).unwrap();
        for line in [format!("\ngeneration: {generation}\n"), format!("\nended: {has_ended}\n")] {
            assert!(printed.contains(&line), "{printed}");
        }
    }
    assert!(!casim("run glider.txt --steps 4").out.contains("ended"));
}

#[test]
fn a_sweeps_row_says_where_its_run_ended() {
    assert_eq!(
        table_of("sweep --rule fuse --size 4 --vary length=0..6:3 --repeats 2 --steps 8 --csv"),
        "length,seed,final_population,mean_population,extinct_population,final_burnt,mean_burnt,ended
0,1,1,1.000,,0,0,0
0,2,1,1.000,,0,0,0
3,1,1,1.000,,3,1.5,3
3,2,1,1.000,,6,3,6
6,1,1,1.000,,6,3,6
6,2,1,1.000,,8,4,
"
    );
}

#[test]
fn a_burn_in_is_left_out_of_the_means_and_the_extremes() {
    let sweep = "sweep --rule fuse --size 4 --set length=3 --repeats 2 --steps 8 --burn-in 4";
    assert_eq!(
        table_of(&format!("{sweep} --csv")),
        "seed,final_population,mean_population,min_population,max_population,extinct_population,final_burnt,mean_burnt,min_burnt,max_burnt,ended
1,1,,,,,3,,,,3
2,1,1.000,1,1,,6,5,4,6,6
"
    );
    let summary = table_of(&format!("{sweep} --summary"));
    let (header, row) = summary.trim_end().split_once('\n').unwrap();
    let field = |name| header.split(',').zip(row.split(',')).find(|it| it.0 == name).unwrap().1;
    let fields = ["mean_burnt_runs", "mean_burnt_mean", "ended_runs", "ended_mean"].map(field);
    assert_eq!(fields, ["1", "5", "2", "4.5"]);
    let too_long = casim("sweep --rule garden --repeats 1 --steps 8 --burn-in 9");
    assert_fails(too_long, 2, "a burn-in of 9 would leave nothing of a run of 8 steps");
}
