//! Golly's pattern collection, with the populations that Golly finds.

mod common;

use common::{open, project, run};

#[test]
#[ignore = "needs ../shared"]
fn the_long_runs_of_the_benchmark_come_out_exactly() {
    for (name, generations, population) in [
        ("metacatacryst.mc", 1 << 32, 96_610_819_553),
        ("unlimited-novelty.mc", 1 << 18, 1_066_698),
    ] {
        let mut pattern =
            open(project("../shared/collection/patterns/HashLife/Eventful").join(name));
        run(&mut pattern, generations);
        assert_eq!(pattern.census().population(), population, "{name}");
    }
}
