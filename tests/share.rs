//! What `casim` finds out and hands on: identities, pictures, animations and its own manual.

use std::collections::BTreeSet;
use std::io::Read;

use crate::common::console::{assert_fails, casim, casim_with_input, start};

#[test]
fn identify_gives_the_kind_and_the_objects() {
    assert_eq!(
        casim("identify glider.txt").out,
        "kind: spaceship\nperiod: 4\ndisplacement: 1,1\napgcode: xq4_153\nspeed: c/4 diagonal\nglider: 1\n"
    );
    assert_eq!(
        casim_with_input("identify - --steps 1103 --json", "b2o$2o$bo!").out.trim(),
        r#"{"kind":"unknown","period":null,"displacement":null,"apgcode":null,"speed":null,"block":8,"glider":6,"beehive":4,"blinker":4,"boat":1,"loaf":1,"ship":1}"#
    );
    assert!(
        casim_with_input("identify - --steps 1", "o!").out.starts_with("kind: empty\nperiod:\n")
    );
    assert_fails(casim("identify --size 2048 --seed 1"), 1, "too many cells to identify");
}

fn output_of(arguments: &str) -> Vec<u8> {
    start(arguments).wait_with_output().expect("casim").stdout
}

fn picture_at(steps: usize) -> image::RgbImage {
    let bytes = output_of(&format!("run glider.txt --steps {steps} --output - --format png"));
    image::load_from_memory(&bytes).expect("a PNG").into_rgb8()
}

#[test]
fn a_picture_shows_every_cell() {
    let (board, picture) =
        (crate::common::open(crate::common::project("tests/samples/glider.txt")), picture_at(0));
    assert_eq!(picture.dimensions(), (160, 112));
    for (x, y) in (0..10).flat_map(|x| (0..7).map(move |y| (x, y))) {
        let state = board.cell(casimulator::Point::new(x.into(), y.into()));
        assert_eq!(
            picture[(16 * x + 8, 16 * y + 8)].0,
            board.info().states[usize::from(state)].colour.0
        );
    }
}

fn frames_of(arguments: &str) -> Vec<Vec<u8>> {
    frames_in(&output_of(&format!("run {arguments} --output - --format gif")))
}

fn frames_in(bytes: &[u8]) -> Vec<Vec<u8>> {
    let mut options = gif::DecodeOptions::new();
    options.set_color_output(gif::ColorOutput::RGBA);
    let mut screen = Vec::new();
    let show = |frame: gif::Frame<'_>| {
        screen.resize(frame.buffer.len() / 4 * 3, 0);
        for (pixel, dot) in
            screen.chunks_mut(3).zip(frame.buffer.chunks(4)).filter(|(_, dot)| dot[3] != 0)
        {
            pixel.copy_from_slice(&dot[..3]);
        }
        screen.clone()
    };
    options
        .read_info(bytes)
        .expect("a GIF")
        .into_iter()
        .map(|it| it.expect("a frame"))
        .map(show)
        .collect()
}

#[test]
fn an_animation_is_the_pictures_of_the_whole_run() {
    let pictures: Vec<_> = (0..=3).map(|steps| picture_at(steps).into_raw()).collect();
    assert!(frames_of("glider.txt --steps 3") == pictures);
}

#[test]
fn an_animation_on_the_plane_keeps_a_spaceship_in_view_and_a_long_one_skips_generations() {
    let frames = frames_of("xq4_6frc --steps 1200");
    let cells = |pixels: &Vec<u8>| pixels.chunks(3).filter(|it| *it != &pixels[..3]).count();
    // Five generations apart, it shows its phases of 12 and of 9 cells in turn.
    assert!(frames.iter().map(cells).eq([12, 9].into_iter().cycle().take(241)));
}

#[test]
fn an_animation_that_skips_generations_still_shows_every_phase() {
    let folder = tempfile::tempdir().unwrap();
    // The T-tetromino settles only after the start, and the glider leaves the whole without a period.
    let [late, mixed] =
        [("late", "3o$bo!"), ("mixed", "3o5$5bo$6bo$4b3o!")].map(|(name, cells)| {
            let path = folder.path().join(name);
            std::fs::write(&path, cells).unwrap();
            path.display().to_string()
        });
    for (run, period) in [
        ("../faults/results/blinker.rle --steps 600", 2),
        ("xp2_7 --steps 4 --gif-speed 60", 2),
        ("xp2_7 --steps 100 --gif-speed 120", 2),
        ("../../patterns/oscillators/pulsar.rle --steps 900", 3),
        ("../../patterns/oscillators/pulsar.rle --steps 90 --gif-speed 90", 3),
        ("xp15_4r4z4r4 --steps 1500", 15),
        ("xp15_4r4z4r4 --steps 2^40", 15),
        ("../faults/results/b0-cross.rle --steps 1200", 4),
        (&format!("{late} --steps 600"), 2),
    ] {
        let every =
            frames_of(&format!("{} --steps 120 --cell-size 1", run.split(' ').next().unwrap()));
        let frames = frames_of(&format!("{run} --cell-size 1"));
        let phases = |frames: &[Vec<u8>]| {
            BTreeSet::from_iter(frames.iter().rev().skip(1).take(3 * period).cloned()).len()
        };
        assert!(phases(&every) > 1 && phases(&frames) == phases(&every), "{run}");
    }
    let frames = frames_of(&format!("{mixed} --steps 240 --gif-speed 60 --cell-size 1"));
    // The first live pixel is the blinker's.
    let first = |pixels: &Vec<u8>| pixels.chunks(3).position(|it| it != &pixels[..3]);
    assert!(frames[..20].windows(2).all(|pair| first(&pair[0]) != first(&pair[1])));
}

#[test]
fn a_stride_that_had_to_grow_keeps_the_chosen_speed() {
    let bytes = output_of("run xp2_7 --steps 120 --gif-speed 60 --output - --format gif");
    let film = gif::Decoder::new(&bytes[..]).expect("a GIF").into_iter();
    assert_eq!(film.map(|it| it.expect("a frame").delay).sum::<u16>(), 200);
}

#[test]
fn a_picture_ends_quietly_in_a_closed_pipe_and_with_an_error_on_a_full_disk() {
    for format in ["gif", "png"] {
        // Each is far larger than a pipe holds.
        let run = format!("run --size 1000 --seed 1 --steps 4 --format {format} -o");
        let mut child = start(&format!("{run} -"));
        child.stdout.take().expect("a pipe").read_exact(&mut [0]).expect("a byte");
        let ended = child.wait_with_output().expect("casim");
        assert_eq!((ended.status.code(), &*String::from_utf8_lossy(&ended.stderr)), (Some(0), ""));
        if cfg!(target_os = "linux") {
            assert_fails(casim(&format!("{run} /dev/full")), 1, "/dev/full");
        }
    }
}

#[test]
fn a_loop_of_one_period_shows_each_generation_once() {
    let frames = frames_of("xp15_4r4z4r4 --steps 15");
    assert!(frames.len() == 15 && frames[0] != frames[14]);
    assert_eq!(frames_of("xs4_33 --steps 0").len(), 1);
    assert_eq!(frames_of("xp2_7 --steps 2 --gif-speed 200").len(), 2);
}

#[test]
fn an_animation_has_the_speed_and_the_cell_size_that_were_chosen() {
    for (speed, frames) in [(3, 62), (30, 62), (90, 22)] {
        let bytes = output_of(&format!(
            "run glider.txt --steps 61 --gif-speed {speed} --cell-size 3 --output - --format gif"
        ));
        let film = gif::Decoder::new(&bytes[..]).expect("a GIF");
        assert_eq!((film.width(), film.height()), (30, 21));
        let delays: Vec<_> =
            film.into_iter().map(|it| u32::from(it.expect("a frame").delay)).collect();
        assert_eq!(
            (delays.len() as u32, delays.iter().sum()),
            (frames, 100 * frames / speed.min(30))
        );
    }
    assert_fails(casim("run glider.txt --gif-speed 5 --output - --format png"), 2, "needs a GIF");
}

#[test]
fn a_change_is_made_at_its_generation_whatever_is_written() {
    let run = "glider.txt --steps 6 --change 4:rule=B/S";
    assert!(casim(&format!("run {run} --csv -")).out.ends_with("\n4,5\n5,0\n6,0\n"));
    assert!(casim(&format!("run {run}")).out.contains("population: 0"));
    let frames = frames_of(run);
    assert!(
        frames[4] == picture_at(4).into_raw() && frames[5] == frames[6] && frames[4] != frames[5]
    );
    assert_fails(casim("run --steps 6 --change 4:density=9%"), 2, "only shapes a random start");
}

#[test]
fn there_are_completions_and_manual_pages_for_both_programs() {
    assert!(casim("completions bash").out.contains("--shard"));
    assert!(casim("completions zsh --program casimulator").out.starts_with("#compdef casimulator"));
    let folder = tempfile::tempdir().unwrap();
    let folder = folder.path().join("not/there/yet");
    assert_eq!(casim(&format!("manual {}", folder.display())).code, Some(0));
    for page in ["casim.1", "casim-run.1", "casimulator.1"] {
        assert!(std::fs::read_to_string(folder.join(page)).unwrap().contains(".SH OPTIONS"));
    }
}

/// A model's file in a folder that lasts as long as it is held.
fn model(text: &str) -> (tempfile::TempDir, String) {
    let folder = tempfile::tempdir().expect("a folder");
    let path = folder.path().join("test.model");
    std::fs::write(&path, text).expect("a file");
    (folder, path.display().to_string())
}

#[test]
fn pictures_and_films_show_a_creature_between_cells_and_turned() {
    for (lattice, middle) in [(8, [96.0, 88.0]), (6, [138.4, 79.4])] {
        let (_folder, path) = model(&format!(
            "neighbours {lattice}\nsize 10\ncreature bird white moves freely start 1\n  jump to (5, 5)\n  heading = 90\n  go forward 0.5\n"
        ));
        let run = format!("{path} --seed 1 --steps 1");
        let bytes = output_of(&format!("run {run} --output - --format png"));
        let picture = image::load_from_memory(&bytes).expect("a PNG").into_rgb8();
        let lit: Vec<_> = picture.enumerate_pixels().filter(|it| it.2[0] > 128).collect();
        let [left, right] = [lit.iter().map(|it| it.0).min(), lit.iter().map(|it| it.0).max()]
            .map(|it| it.expect("a bird"));
        let [top, bottom] = [lit[0].1, lit[lit.len() - 1].1];
        let found = [left + right + 1, top + bottom + 1].map(|it| f64::from(it) / 2.0);
        assert!((0..2).all(|it| (found[it] - middle[it]).abs() <= 1.0), "{found:?}");
        // An arrow to the east is widest at its back.
        assert!(lit[0].0 < left + 4 && right - left > bottom - top);
        assert!(frames_of(&run).last() == Some(picture.as_raw()), "the film differs");
    }
}

#[test]
fn watch_ends_with_the_run() {
    let (_folder, path) =
        model("size 3\ncreature ant start 1\n  has age = 0\n  age += 1\nstop when sum(age) = 2\n");
    let shown = casim_with_input(&format!("watch {path}"), "\n\n\n\n").out;
    assert_eq!(shown.matches("generation:").count(), 3);
    assert!(shown.ends_with("The run has ended, as its rule says.\n"), "{shown}");
}

#[test]
fn an_oscillator_has_no_unsettled_parts() {
    let path = crate::common::project("patterns/welcome.rle");
    let found = casim(&format!("identify {}", path.display())).out;
    assert!(found.contains("period-30 reaction: 4") && !found.contains("unsettled"), "{found}");
}

#[test]
fn a_ship_stands_still_in_an_animation_that_is_locked_on_to_it_on_the_plane_and_round_a_torus() {
    use casimulator::experiments::export::Animation;
    use casimulator::{Point, Progress, Track, Velocity};

    for file in ["patterns/spaceships/glider.rle", "tests/samples/glider.txt"] {
        let board = crate::common::open(crate::common::project(file));
        let (start, velocity) = (board.snapshot(), Velocity { shift: Point::new(1, 1), period: 4 });
        let (mut animation, mut gif) = (Animation::new(&*start, 61), Vec::new());
        animation.track = Some(Track { velocity, from: Point::new(3, 3), since: 0 });
        animation.write(&mut gif, &Progress::new()).unwrap();
        let frames = frames_in(&gif);
        assert_eq!((frames.len(), BTreeSet::from_iter(&frames).len()), (62, 4), "{file}");
        assert!(frames.iter().zip(&frames[4..]).all(|(early, late)| early == late), "{file}");
    }
}
