use std::io::Write;

use super::*;
use crate::random::Random;
use crate::{Edges, Point, Rect, Size};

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
    let pattern =
        assert_glider(b"#N Caf\xe9\n#O Z\xc3\xbcrich\n#C one\n#two\nbo$2bo$3o! three\nfour");
    let notes = Notes {
        name: "Café".into(),
        author: "Zürich".into(),
        comments: "one\ntwo\nthree\nfour\n".into(),
    };
    assert_eq!(pattern.notes, notes);
}

#[test]
fn a_matrix_may_come_from_a_spreadsheet() {
    for text in [
        "3 4\n0100\n0010\n1110",
        "Glider\n\n3 4\n\n0 1 0 0\n\n0 0 1 0\n1 1 1 0",
        "# Glider\n3 4\n0\t1\t0\t0\n0\t0\t1\t0\n1\t1\t1\t0",
        "Glider,,,\n3,4,,\n0,1,0,0\n0,0,1,0\n1,1,1,0\n,,,",
        "sep=;\n0;1,0;0;0\n0;0;1,0;0\n1;1;1;0",
        "\"0\",\"1\",\"0\",\"0\"\n0, 0, 1, 0,\n1.0,1.000e+00,1,0",
        "0100\n0010\n1110",
    ] {
        assert_eq!(assert_glider(text).extent.size(), Some(Size::new(4, 3)), "{text}");
    }
}

#[test]
fn a_first_line_of_two_numbers_is_a_header_unless_every_line_is_two_cells() {
    for (text, width, height, population) in [
        ("1 1\n0 1\n1 0", 2, 3, 4),
        ("1 1\n1", 1, 1, 1),
        ("2 2\n0 1\n1 0", 2, 2, 2),
        ("150 40", 40, 150, 0),
        ("2 1\n12\n0", 1, 2, 1),
    ] {
        let pattern = read(text).unwrap();
        assert_eq!(
            (pattern.extent.size(), pattern.population()),
            (Some(Size::new(width, height)), population)
        );
    }
}

#[test]
fn a_bad_matrix_is_refused_with_its_line_and_both_counts() {
    assert_refused("2 3\n0 1 0\n0 1", "file, line 3: this row has 2 cells, but the header says 3");
    assert_refused(
        "2 3\n0 1 0 1\n0 1 0",
        "file, line 2: this row has 4 cells, but the header says 3",
    );
    assert_refused(
        "3 3\n0 1 0\n\n0 1 0\n",
        "file, line 4: the file has 2 rows, but the header says 3",
    );
    assert_refused(
        "1 3\n0 1 0\n0 1 0\n0 0 0",
        "file, line 3: the file has 3 rows, but the header says 1",
    );
    assert_refused("0 1 0\n1", "file, line 2: this row has 1 cell, but the first row has 3");
    assert_refused("2,3\n0,,1\n0,1,0", "file, line 2: cell 2 is empty");
    assert_refused("0 1 l 0\n0 1 1 0", "file, line 1: cell 3 is \"l\"");
    assert_refused("00O00\n00100", "file, line 1: cell 1 is \"00O00\"");
    assert_refused("0 1 0 0 O\n0 0 1 0", "file, line 1: cell 5 is \"O\"");
    assert_refused("0,1,0\n,,\n1,1,1", "file, line 2: this row has only empty cells");
    assert_refused("#DIV/0!;0;1\n0;1;0", "file, line 1: cell 1 is \"#DIV/0!\"");
    assert_refused("0;1;0\n#N/A;0;1", "file, line 2: cell 1 is \"#N/A\"");
    assert_refused("1 2\n0 256", "file, line 2: cell 2 is \"256\"");
    assert_refused("1 2\n0 -1", "file, line 2: cell 2 is \"-1\"");
    assert_refused("0 5", "file, line 1: a board of 5x0 has no cells");
    assert_refused("99999 99999", "file, line 1: a board of 99999x99999 is too large");
}

#[test]
fn rle_is_read_in_all_its_spellings() {
    for text in [
        "bo$2bo$3o",
        "x=0,y=0\n$bo$2bo$3o!",
        "x = 1, y = 1, rule = B3/S23\nbob$\n#C inside\n\n2bo$3o!\nx = 1, y = 1\no!",
        "x = 3, y = 3, rule = B3/S23 bo$2bo$3o!",
        "Glider\nx = 3, y = 3\nb o $ 2 b o $ 3\no!",
        "x = 3, y = 3\n.A$2.x$\nxyo!",
    ] {
        assert_eq!(assert_glider(text).rule.as_deref(), Some("B3/S23"));
    }
    assert_eq!(
        cells(&read("x = 0, y = 0\nXpAqA2yO").unwrap()).iter().map(|run| run.2).collect::<Vec<_>>(),
        [24, 25, 49, 255]
    );
}

#[test]
fn the_rule_is_found_whole() {
    for (head, rule) in [
        ("#r 23/36\nx = 1, y = 1", "23/36"),
        ("#r 23/36\nx = 1, y = 1, rule = B2/S", "B2/S"),
        ("#R -3 4\nx = 1, y = 1, rule = B36 / S23, h = 4", "B36/S23"),
        ("x = 1, y = 1, rule = B36 S23", "B36S23"),
        ("X=1;Y=1;RULE=b36/s23:t30, 20", "b36/s23"),
    ] {
        assert_eq!(read(format!("{head}\no!")).unwrap().rule.as_deref(), Some(rule));
    }
    assert_refused(
        "x = 1, y = 1, B36/S23\no!",
        "file, line 1: \"B36/S23\" does not belong in the header",
    );
}

#[test]
fn rle_is_placed_on_a_bounded_board_as_golly_places_it() {
    for (head, x, y) in [
        ("x = 3, y = 3, rule = B3/S23:T10,7", 4, 2),
        ("x = 0, y = 0, rule = B3/S23:T10,7", 0, 0),
        ("x = 11, y = 3, rule = B3/S23:P10,7", 0, 0),
        ("#CXRLE Pos=-5,1 Gen=120\nx = 3, y = 3, rule = B3/S23:T10,7", 0, 4),
        ("#CXRLE Pos=-5,1\nx = 3, y = 3", -5, 1),
    ] {
        assert_eq!(
            assert_glider(format!("{head}\nbo$2bo$3o!")).cells.bounding_box(),
            Rect::new(x, y, 3, 3),
            "{head}"
        );
    }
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
        for format in Format::WRITABLE.into_iter().filter(|&format| format != Format::Apgcode) {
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

#[test]
fn a_macrocell_root_lies_around_the_middle_with_one_row_more() {
    assert_eq!(assert_glider(GLIDERS[3]).cells.bounding_box(), Rect::new(0, 1, 3, 3));
    assert_eq!(assert_glider("[M2]\n.*$..*$***").cells.bounding_box(), Rect::new(-4, -3, 3, 3));
    let states = read("[M2]\n#G 7\n1 0 200 3 0\n2 0 0 0 1").unwrap();
    assert_eq!(
        (states.generation, cells(&states)),
        (7, vec![(Point::new(1, 1), 1, 200), (Point::new(0, 2), 1, 3)])
    );
}

/// A square of 2^`level` cells a side, full of blocks.
fn field_of_blocks(level: usize) -> String {
    let branches = (4..=level).map(|level| format!("{level} {0} {0} {0} {0}\n", level - 3));
    "[M2]\n**$**$\n".to_owned() + &branches.collect::<String>()
}

#[test]
fn a_vast_macrocell_is_read_moved_and_written_without_being_expanded() {
    let mut pattern = read(field_of_blocks(60)).unwrap();
    assert_eq!(pattern.population(), 1 << 116);
    pattern.cells = pattern.cells.moved(12_345, -777).unwrap();
    let text = written(&pattern, Format::Macrocell);
    let back = read(&text).unwrap();
    assert_eq!(
        (back.population(), back.cells.bounding_box()),
        (1 << 116, pattern.cells.bounding_box())
    );
    assert!(text.len() < 100_000);
    for format in [Format::Rle, Format::Matrix, Format::Plaintext] {
        assert!(
            pattern
                .write(std::io::sink(), format)
                .unwrap_err()
                .to_string()
                .ends_with("save it as .mc")
        );
    }
}

#[test]
fn a_bad_macrocell_is_refused() {
    assert_refused(
        "[M2]\n*$\n4 1 2 0 0",
        "file, line 3: node 2 is used here, but only 1 come before",
    );
    assert_refused(
        "[M2]\n*$\n5 1 0 0 0",
        "file, line 3: node 1 is of level 3, and cannot be a quarter of level 5",
    );
    assert_refused("[M2]\n........*", "file, line 2: a leaf holds no more than 8 by 8 cells");
    assert_refused("[M2]\n4 0 0 0", "file, line 2: \"4 0 0 0\" is not a node");
    assert_refused("[M2]\n1 0 0 0 256", "file, line 2: there is no state 256");
    assert_refused("[M2]\n9999999 0 0 0 0", "file, line 2: a tree of depth 9999999 is too deep");
    assert_refused(&field_of_blocks(64), "file, line 63: the pattern reaches past ±2^62");
    assert_refused(&field_of_blocks(200), "file, line 199: the pattern reaches past ±2^62");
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
        let mut automaton = crate::Setup::new().open(&read(code).unwrap()).unwrap().automaton;
        automaton.advance(1, crate::Stop::NEVER).unwrap();
        assert_eq!(
            written(&automaton.to_pattern().unwrap().identified().unwrap(), Format::Apgcode),
            format!("{code}\n").as_bytes()
        );
    }
    assert_eq!(assert_glider(GLIDERS[0]).identified().unwrap().apgcode.as_deref(), Some("xq4_153"));
    assert!(
        read("b2o$2o$bo!")
            .unwrap()
            .identified()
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
        let runs = cells(&read(format!("xs1_{}", apgcode::body(&live))).unwrap());
        let back = runs.into_iter().flat_map(|(start, length, _)| {
            (0..length as usize).map(move |nth| (start.x as usize + nth, start.y as usize))
        });
        assert_eq!(back.collect::<Vec<_>>(), live);
    }
}

#[test]
fn bounds_are_written_as_they_are_read() {
    for suffix in [
        ":P30,20",
        ":T30,20",
        ":T30+5,20",
        ":T30,20+5",
        ":K30*,20",
        ":K30,20*+1",
        ":C30,20",
        ":S30",
        ":T0,20",
        ":P30,0",
    ] {
        let pattern = assert_glider(format!("x = 3, y = 3, rule = B3/S23{suffix}\nbo$2bo$3o!"));
        assert_eq!(bounds::suffix(pattern.extent), suffix);
        for format in [Format::Rle, Format::Macrocell] {
            assert_eq!(
                cells(&read(written(&pattern, format)).unwrap()),
                cells(&pattern),
                "{suffix}"
            );
        }
    }
    for (text, canonical) in [
        ("t30", ":T30,30"),
        ("T30-5,20", ":T30+25,20"),
        ("K30,20", ":K30,20*"),
        ("K31*+1,20", ":K31*,20"),
        ("T0,0", ""),
    ] {
        assert_eq!(
            bounds::suffix(split_bounds(&format!("life:{text}")).unwrap().1.unwrap()),
            canonical
        );
    }
    for text in [
        "",
        "Q3",
        "T3,",
        "T3+1,4+1",
        "T0+1,4",
        "K3*,4*",
        "K4*,4+1",
        "P3+1,4",
        "S3,4",
        "C0,4",
        "T3*,4",
        "T9999999999",
    ] {
        assert!(split_bounds(&format!("life:{text}")).is_err(), "{text}");
    }
}

#[test]
fn a_gzip_stream_past_the_limit_is_refused() {
    let error = read(gzipped(&vec![b'b'; 8 << 20]).repeat(65)).unwrap_err();
    assert_eq!(error.to_string(), "file: the file is larger than the limit of 512 MiB, unpacked");
}
