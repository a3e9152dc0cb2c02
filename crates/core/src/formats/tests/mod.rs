mod comments;
mod macrocell;
mod matrix;
mod rle;

use std::io::Write;

use super::*;
use crate::base::cells::CellsBuilder;
use crate::base::random::Random;
use crate::base::{Edges, Generation, Point, Rect, Size, State};
use crate::catalog::Setup;
use crate::interface::{Format, Notes, Pattern};

fn read(bytes: impl AsRef<[u8]>) -> Result<Pattern, Error> {
    Pattern::read("file", bytes.as_ref())
}

fn cells(pattern: &Pattern) -> Vec<(Point, u64, State)> {
    let mut runs = Vec::new();
    pattern.cells.for_each_run(Rect::PLANE, |run| runs.push((run.start, run.length, run.state)));
    runs
}

/// The live cells as digits, with `/` between rows, cropped.
fn picture(pattern: &Pattern) -> String {
    let area = pattern.cells.bounding_box();
    let mut rows = vec![vec!['.'; area.width as usize]; area.height as usize];
    for (start, length, state) in cells(pattern) {
        let symbol = char::from_digit(state.into(), 36).unwrap_or('?');
        rows[(start.y - area.top) as usize][(start.x - area.left) as usize..][..length as usize]
            .fill(symbol);
    }
    rows.iter().map(String::from_iter).collect::<Vec<_>>().join("/")
}

#[track_caller]
fn assert_glider(bytes: impl AsRef<[u8]>) -> Pattern {
    let text = String::from_utf8_lossy(bytes.as_ref()).into_owned();
    let pattern = read(bytes).unwrap_or_else(|error| panic!("{error} in {text:?}"));
    assert_eq!(picture(&pattern), ".1./..1/111", "{text:?}");
    pattern
}

#[track_caller]
fn assert_refused(text: &str, message: &str) {
    let error = read(text).expect_err(text).to_string();
    assert!(error.starts_with(message), "{error}");
}

fn gzipped(bytes: &[u8]) -> Vec<u8> {
    let mut packer = flate2::write::GzEncoder::new(Vec::new(), flate2::Compression::fast());
    packer.write_all(bytes).unwrap();
    packer.finish().unwrap()
}

/// The same glider in each format.
const GLIDERS: &[&str] = &[
    "3 4\n0 1 0 0\n0 0 1 0\n1 1 1 0\n",
    "#N Glider\nx = 3, y = 3, rule = B3/S23\nbo$2bo$\n3o!\n",
    "!Name: Glider\n.O\n..O\nOOO\n",
    "[M2] (golly)\n#R B3/S23\n.*$..*$***$\n4 0 0 0 1\n",
    "#Life 1.05\n#D Glider\n#N\n#P -1 -1\n.*\n..*\n#P -1 1\n***\n",
    "#Life 1.06\n1 1\n0 -1\n1 0\n-1 1\n0 1\n1 1\n",
    "#P\n.*\n..*\n***\n",
    "xq4_456\n",
];

#[test]
fn every_format_reads_the_same_however_it_was_saved() {
    for clean in GLIDERS {
        let indented: String = clean.lines().map(|line| format!("  {line} \t\n")).collect();
        let utf16 = |bytes: fn(u16) -> [u8; 2]| {
            format!("\u{feff}{clean}").encode_utf16().flat_map(bytes).collect()
        };
        for bytes in [
            clean.replace('\n', "\r\n").into_bytes(),
            clean.replace('\n', "\r").into_bytes(),
            clean.replace('\n', "\r\r\n").into_bytes(),
            clean.replacen('\n', "\r", 1).trim_end().into(),
            format!("\u{feff}{clean}\n\n\u{1a}").into_bytes(),
            format!("\n\n{clean}").into_bytes(),
            clean.to_lowercase().into_bytes(),
            clean.to_uppercase().into_bytes(),
            indented.into_bytes(),
            utf16(u16::to_le_bytes),
            utf16(u16::to_be_bytes),
            gzipped(clean.as_bytes()),
        ] {
            assert_eq!(assert_glider(bytes).source.format, assert_glider(clean).source.format);
        }
    }
}

#[test]
fn comments_may_be_latin1_or_utf8() {
    let latin1 = assert_glider(b"#N Caf\xe9\n#O Z\xfcrich\n#C one\n#two\nbo$2bo$3o! three\nfour");
    let utf8 = assert_glider("#N Café\n#O Zürich\n#C one\n#two\nbo$2bo$3o! three\nfour");
    let notes = Notes {
        name: "Café".into(),
        author: "Zürich".into(),
        comments: "one\ntwo\nthree\nfour\n".into(),
        is_kept: false,
        ..Notes::default()
    };
    assert_eq!(assert_glider(b"#N 90\xb0 \xa9 Pe\xf1a\nbo$2bo$3o!").name(), Some("90° © Peña"));
    assert_eq!((&latin1.notes, &utf8.notes), (&notes, &notes));
}

#[test]
fn what_is_no_pattern_is_refused() {
    assert_refused(" \n", "file, line 1: the file is empty");
    assert_refused("\nDear all,\nhello", "file, line 2: \"Dear all,\" does not begin a pattern");
    assert_refused("# Notes", "file, line 1: there are only comments");
    assert_refused("x = 3, y = 3\nbo$\n2b?o!", "file, line 3: \"?\" has no meaning in RLE data");
    assert_refused("!Name\n.O\n.#", "file, line 3: \"#\" is not a cell");
    assert_refused(
        "x = 1, y = 1\n99999999999999999999999o!",
        "file, line 2: the pattern reaches past ±2^62",
    );
    assert_refused(
        "#CXRLE Gen=-4\nx = 1, y = 1\no!",
        "file, line 1: \"-4\" is not a number of generations",
    );
    let packed = gzipped(GLIDERS[0].as_bytes());
    assert!(
        read(&packed[..packed.len() - 9]).unwrap_err().to_string().contains("damaged or cut short")
    );
}

#[test]
fn an_empty_line_of_plaintext_is_an_empty_row() {
    assert_eq!(picture(&read("O\n\n\n.*o").unwrap()), "1../.../.../.11");
    assert_glider("!Blanks for dead cells\n O\n  O\nOOO");
}

fn random_pattern(random: &mut Random, states: usize) -> Pattern {
    let size = Size::new(1 + random.below(90) as u32, 1 + random.below(40) as u32);
    let (mut builder, sparseness) = (CellsBuilder::new(), 1 + random.below(30));
    for nth in 0..size.cells() {
        let state = random.below(states) * usize::from(random.below(sparseness) == 0);
        builder
            .push(nth % u64::from(size.width), nth / u64::from(size.width), 1, state as State)
            .unwrap();
    }
    let extent =
        [Extent::Plane, Extent::Board(size, Edges::Wrap), Extent::Board(size, Edges::Walls)]
            [random.below(3)];
    let [left, top] = [(); 2]
        .map(|()| if extent == Extent::Plane { random.below(2000) as i128 - 1000 } else { 0 });
    Pattern {
        notes: Notes {
            name: "A name".into(),
            author: "Someone".into(),
            comments: "set a=1\n\nx = 3\n".into(),
            is_kept: true,
            ..Notes::default()
        },
        rule: Some(if states == 2 { "B36/S23".into() } else { format!("345/2/{states}") }),
        states,
        extent,
        settings: vec![("aunt-breed".into(), "4".into())],
        generation: Generation::from(random.bits()) * random.below(3) as Generation,
        cells: builder.finish_at(left, top).unwrap(),
        ..Pattern::blank()
    }
}

fn written(pattern: &Pattern, format: Format) -> Vec<u8> {
    let mut bytes = Vec::new();
    pattern.write(&mut bytes, format).unwrap();
    bytes
}

#[test]
fn what_is_written_is_read_back_but_for_the_stated_losses() {
    let mut random = Random::new(3);
    for round in 0..150 {
        let pattern = random_pattern(&mut random, [2, 3, 256][round % 3]);
        // These two need more than a pattern, and have tests of their own.
        let is_plain = |format: &Format| !matches!(format, Format::Apgcode | Format::Page);
        for format in Format::WRITABLE.into_iter().filter(is_plain) {
            let (back, losses) =
                (read(written(&pattern, format)).unwrap(), format.losses(&pattern));
            assert_eq!(
                (back.source.format, back.population()),
                (Some(format), pattern.population())
            );
            assert_eq!(
                picture(&back) != picture(&pattern),
                losses.contains(&"the states above 1"),
                "{format}"
            );
            assert_eq!(back.rule != pattern.rule, losses.contains(&"the rule"), "{format}");
            assert_eq!(
                back.generation != pattern.generation,
                losses.contains(&"the generation"),
                "{format}"
            );
            assert_eq!(
                back.settings != pattern.settings,
                losses.contains(&"the parameters"),
                "{format}"
            );
            let lost_extent =
                losses.contains(&"the bounds") || losses.contains(&"the infinite plane");
            assert_eq!(back.extent != pattern.extent, lost_extent, "{format}");
            if losses.is_empty() {
                assert_eq!(
                    (cells(&back), &back.notes),
                    (cells(&pattern), &pattern.notes),
                    "{format}"
                );
            }
        }
    }
}

#[test]
fn a_users_text_stays_text() {
    let mut pattern = assert_glider(GLIDERS[1]);
    pattern.notes.name = "two\nx = 1, y = 1\ro!".into();
    for format in [Format::Rle, Format::Plaintext] {
        assert_eq!(assert_glider(written(&pattern, format)).notes.name, "two x = 1, y = 1 o!");
    }
}

#[test]
fn a_failed_save_leaves_the_old_file_and_nothing_else() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("board.txt");
    assert_glider(GLIDERS[0]).save(&path, Format::Matrix).unwrap();
    let vast = read("x = 0, y = 0\no99999$99999bo!").unwrap();
    let error = vast.save(&path, Format::Matrix).unwrap_err().to_string();
    assert!(error.contains("could not be opened again: save it as .mc"), "{error}");
    assert_eq!(std::fs::read_to_string(&path).unwrap(), GLIDERS[0]);
    assert_eq!(std::fs::read_dir(folder.path()).unwrap().count(), 1);
}

#[test]
fn a_mutated_file_never_panics() {
    const SPLICES: &[&str] = &[
        "0",
        "1",
        "99999999999",
        "4611686018427387904",
        "-",
        "$",
        "!",
        "#",
        "\n",
        ",",
        " ",
        ":",
        "=",
        "/",
        "é",
        "yO",
        "*",
        ":T4,4",
        "#CXRLE Pos=",
        "#R ",
        "*+1",
        "@RULE x\n",
        "z",
        "y",
    ];
    let mut random = Random::new(11);
    let mut originals: Vec<Vec<u8>> = GLIDERS.iter().map(|text| text.as_bytes().to_vec()).collect();
    originals.push(MCELL.into());
    originals.extend(
        [Format::Rle, Format::Matrix, Format::Plaintext, Format::Macrocell]
            .map(|format| written(&random_pattern(&mut random, 3), format)),
    );
    let mut accepted = 0;
    for round in 0..6000 {
        let mut bytes = originals[round % originals.len()].clone();
        for _ in 0..=random.below(3) {
            let at = random.below(bytes.len().min(200));
            let splice = match random.below(3) {
                0 => vec![random.bits() as u8],
                _ => SPLICES[random.below(SPLICES.len())].into(),
            };
            bytes.splice(at..(at + random.below(3)).min(bytes.len()), splice);
        }
        match read(&bytes) {
            Ok(_) => accepted += 1,
            Err(error) => assert!(matches!(error, Error::File { .. }), "{error}"),
        }
    }
    assert!(
        (600..5400).contains(&accepted),
        "the mutations should be neither all harmless nor all fatal: {accepted}"
    );
}

const MCELL: &str = "#MCell 4.20\n#GAME Generations\n#RULE 345/\n#RULE 2/60\n#BOARD 10x7\n#WRAP 1\n#D Hello\n#L .A$2.\n#L bA$3A\n";

#[test]
fn mcell_has_its_own_prefixes_and_is_centred() {
    let pattern = read(MCELL).unwrap();
    assert_eq!(
        (pattern.rule.as_deref(), pattern.extent),
        (Some("345/2/60"), Extent::Board(Size::new(10, 7), Edges::Wrap))
    );
    assert_eq!(
        (
            pattern.cells.bounding_box(),
            pattern.cells.highest_state(),
            pattern.notes.comments.as_str()
        ),
        (Rect::new(4, 2, 3, 3), 49, "Hello\n")
    );
    assert_eq!(
        assert_glider("#MCell\n#GAME Rules table\n#GOLLY WireWorld\n#RULE 1,0\n#L .A$..A$3A")
            .rule
            .as_deref(),
        Some("WireWorld")
    );
    assert_refused(
        "#MCell\n#GAME Weighted Life\n#RULE NW1\n#L A",
        "file, line 2: the rules of the MCell family \"Weighted Life\" are not supported",
    );
}

#[test]
fn an_apgcode_is_the_same_from_any_phase_and_direction() {
    for code in [
        "xs4_33",
        "xs6_696",
        "xp2_7",
        "xq4_153",
        "xp15_4r4z4r4",
        "xq4_6frc",
        "xp3_co9nas0san9oczgoldlo0oldlogz1047210127401",
    ] {
        let mut automaton =
            crate::catalog::Setup::new().open(&read(code).unwrap()).unwrap().automaton;
        automaton.advance(1, crate::base::Stop::NEVER).unwrap();
        assert_eq!(
            written(
                &automaton.to_pattern().unwrap().ready_for(Format::Apgcode, &Setup::new()).unwrap(),
                Format::Apgcode
            ),
            format!("{code}\n").as_bytes()
        );
    }
    assert_eq!(
        assert_glider(GLIDERS[0])
            .ready_for(Format::Apgcode, &Setup::new())
            .unwrap()
            .apgcode
            .as_deref(),
        Some("xq4_153")
    );
    assert!(
        read("b2o$2o$bo!")
            .unwrap()
            .ready_for(Format::Apgcode, &Setup::new())
            .unwrap_err()
            .to_string()
            .starts_with("only a two-state still life")
    );
    assert_refused("yl144_1_16_afb5f3db909e60548f086e22ee3353ac", "file, line 1: the apgcode");
}

#[test]
fn any_cells_come_back_from_their_apgcode() {
    let mut random = Random::new(5);
    for _ in 0..200 {
        let mut live: Vec<_> =
            (0..=random.below(30)).map(|_| (random.below(130), random.below(23))).collect();
        live.sort_by_key(|&(x, y)| (y, x));
        live.dedup();
        let runs = cells(&read(format!("xs1_{}", apgcode::body(live.iter().copied()))).unwrap());
        let back = runs.into_iter().flat_map(|(start, length, _)| {
            (0..length as usize).map(move |nth| (start.x as usize + nth, start.y as usize))
        });
        assert_eq!(back.collect::<Vec<_>>(), live);
    }
}

#[test]
fn a_gzip_stream_past_the_limit_is_refused() {
    let error = read(gzipped(&vec![b'b'; 8 << 20]).repeat(65)).unwrap_err();
    assert_eq!(error.to_string(), "file: the file is larger than the limit of 512 MiB, unpacked");
}
