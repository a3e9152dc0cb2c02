//! The workbench pauses where a run ends, and gathers the distributions that are wanted.

use std::sync::Arc;
use std::time::Duration;

use casimulator::workbench::{
    Activity, BoardCommand, Command, DisplayCommand, Distributions, DistributionsWanted,
    FileCommand, ListCommand, Opening, PlayerCommand, RecordsCommand, Report, Workbench,
};
use casimulator::{Generation, Setup, Size};

use super::automaton::registry;

struct Bench(Workbench);

impl Bench {
    fn with(name: &str, value: u32, side: u32) -> Self {
        let setup = Setup::new().registry(registry());
        let mut bench = Self(Workbench::new(&setup, 1).unwrap());
        let fuse = setup.rule("fuse").size(Size::square(side)).seed(1).set(name, value.to_string());
        bench.send(FileCommand::Open(Opening::AsChosen(None, fuse.into())));
        bench
    }

    fn send(&mut self, command: impl Into<Command>) {
        self.0.apply(self.0.shown(), command);
        assert!(self.0.settle(Duration::from_secs(120)));
    }

    /// Gives a command and ten ticks. Returns the generation, and whether an end was reported.
    fn after(&mut self, command: impl Into<Command>) -> (Generation, bool) {
        self.send(command);
        (0..10).for_each(|_| self.0.tick());
        let frame = self.0.frame().unwrap();
        let is_the_end =
            |it: &Report| matches!(it, Report::Note(note) if note.contains("has ended"));
        let is_told = self.0.take_reports().iter().any(is_the_end);
        assert!(!is_told || frame.activity == Activity::Paused);
        (frame.generation, is_told)
    }

    fn gathered(
        &mut self,
        histograms: &[&str],
        is_log: bool,
        scatter: Option<[&str; 2]>,
    ) -> Arc<Distributions> {
        self.send(DisplayCommand::Gather(DistributionsWanted {
            histograms: histograms.iter().map(|&it| it.into()).collect(),
            has_log_bins: is_log,
            scatter: scatter.map(|names| names.map(Into::into)),
        }));
        self.0.frame().unwrap().distributions
    }
}

#[test]
fn a_run_pauses_at_its_end_once_and_again_after_a_rewind_or_reset() {
    let mut bench = Bench::with("length", 5, 10);
    assert_eq!(bench.after(PlayerCommand::Run), (5, true));
    assert_eq!(bench.after(PlayerCommand::Step), (6, false));
    assert_eq!(bench.after(PlayerCommand::Run), (16, false));
    assert_eq!(bench.after(PlayerCommand::GoTo(2)), (2, false));
    assert_eq!(bench.after(PlayerCommand::GoTo(9)), (9, false), "a replay passes the end");
    bench.send(PlayerCommand::GoTo(2));
    assert_eq!(bench.after(PlayerCommand::Run), (5, true));
    bench.send(BoardCommand::Reset);
    assert_eq!(bench.after(PlayerCommand::GoTo(1000)), (5, true));
}

#[test]
fn a_board_that_has_ended_at_its_start_says_so_before_it_steps() {
    let mut bench = Bench::with("length", 0, 10);
    assert_eq!(bench.after(PlayerCommand::Run), (0, true));
    assert_eq!(bench.after(PlayerCommand::Run), (10, false));
}

#[test]
fn the_end_of_a_board_in_step_pauses_both() {
    let mut bench = Bench::with("length", 3, 10);
    let fuse = bench.0.shown();
    bench.send(ListCommand::Choose("life".into()));
    bench.send(ListCommand::Beside(Some(fuse)));
    assert_eq!(bench.after(PlayerCommand::Run), (3, true));
    assert_eq!(bench.0.frame().unwrap().beside.unwrap().generation, 3);
}

#[test]
fn a_repeat_that_has_ended_counts_with_its_last_values() {
    let mut bench = Bench::with("length", 5, 10);
    bench.send(RecordsCommand::Repeat);
    let history = &bench.0.frame().unwrap().pins[0].history;
    let burnt = history.series_named("burnt").unwrap();
    assert_eq!(history.len(), 11);
    assert_eq!(
        [5, 6, 10].map(|sample| (history.count(burnt, sample) * 1e6).round()),
        [5e6, 5.5e6, 7.5e6]
    );
}

#[test]
fn a_histogram_is_exact_by_kind_follows_a_rewind_and_is_gathered_only_on_request() {
    let mut bench = Bench::with("crowd", 1_000_000, 10);
    assert!(bench.0.frame().unwrap().distributions.histograms.is_empty());
    let at_first = bench.gathered(&["wealth", "unheard-of"], false, None);
    let [wealth] = &at_first.histograms[..] else { panic!("{at_first:?}") };
    assert_eq!((&wealth.edges, wealth.mean), (&Vec::from_iter((0..=10).map(f64::from)), Some(4.5)));
    assert_eq!(wealth.counts[&Some(1)], [100_000, 0].repeat(5));
    assert_eq!(wealth.counts[&Some(2)], [0, 100_000].repeat(5));
    bench.send(PlayerCommand::GoTo(4));
    assert_eq!(bench.0.frame().unwrap().distributions.histograms[0].mean, Some(8.5));
    bench.send(PlayerCommand::GoTo(0));
    assert_eq!(bench.0.frame().unwrap().distributions, at_first);

    let wealth = &bench.gathered(&["wealth"], true, None).histograms[0];
    assert_eq!((&wealth.edges[..], wealth.left_out), (&[1.0, 2.0, 4.0, 8.0, 16.0][..], 100_000));
    assert_eq!(wealth.counts[&Some(2)], [100_000, 100_000, 200_000, 100_000]);
}

#[test]
fn a_value_at_the_edge_of_a_bin_is_in_the_bin_that_starts_there() {
    let heat = &Bench::with("crowd", 0, 30).gathered(&["heat", "age"], false, None).histograms;
    assert_eq!((&heat[0].counts[&None][..], heat[0].is_sampled), (&[30; 30][..], false));
    assert_eq!((heat[1].counts.len(), heat[1].mean), (0, None));
}

#[test]
fn the_cells_of_a_very_large_board_are_sampled_fairly() {
    let heat = &Bench::with("crowd", 0, 2000).gathered(&["heat"], false, None).histograms[0];
    assert!(heat.is_sampled && (heat.mean.unwrap() - 99.95).abs() < 0.01, "{heat:?}");
}

#[test]
fn a_scatter_is_a_fair_sample_that_keeps_its_creatures() {
    let mut bench = Bench::with("crowd", 1_000_000, 10);
    let mut ages = |other| {
        let scatter = bench.gathered(&[], false, Some(["age", other])).scatter.clone().unwrap();
        bench.send(PlayerCommand::Step);
        assert_eq!((scatter.points.len(), scatter.among), (2000, 500_000));
        Vec::from_iter(scatter.points.iter().map(|it| it.1[0]))
    };
    let first = ages("wealth");
    assert!(first == ages("wealth") && first == ages("heat"));
    for quarter in 0..4 {
        let within = first.iter().filter(|&&age| (age / 250_000.0) as u32 == quarter).count();
        assert!((420..580).contains(&within), "{within} in quarter {quarter}");
    }
}
