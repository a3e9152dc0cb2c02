//! Whatever its comments hold and however its lines end, a file has the same cells.

use super::*;

/// Pieces that some reader could take for its own.
const PIECES: &[&[u8]] = &[
    b"####################",
    b"#..................#",
    b".O.",
    b"..*",
    b"***",
    b"0 1 0",
    b"1,0,1",
    b"10 10",
    b"x = 3, y = 3",
    b", rule = B2/S",
    b"bo$2bo$3o!",
    b"[M2]",
    b"#Life 1.06",
    b"#MCell",
    b"#P 0 0",
    b"#R 23/36",
    b"@RULE x",
    b"@TABLE",
    b"n_states:2",
    b"state a",
    b"model",
    b"casim world 1",
    b"xq4_153",
    b"5k10h@!",
    b"x,y",
    b"[[0,1]]",
    b"[code]",
    b"[/code]",
    b"> ",
    b"!",
    b"#",
    b"#|",
    b"$",
    b" ",
    b"\t",
    b"\0",
    b"\x1b[2J",
    b"\x0c",
    b"NaN",
    b"#DIV/0!",
    b"caf\xe9",
    b"\xc3\xa9",
    b"\xe2\x80\xa8",
    b"\xef\xbb\xbf",
    b"\x81",
    b"words, and more",
];

/// A format, the ways in which its comments start, and the lines that must stay above them.
struct Dialect {
    text: Vec<u8>,
    marks: &'static [&'static str],
    fixed_lines: usize,
}

fn dialects(pattern: &Pattern) -> Vec<Dialect> {
    let rows = picture(pattern);
    let drawn = |alive: &str| rows.replace('1', alive).replace('/', "\n") + "\n";
    let counted: String = (rows.split('/'))
        .flat_map(|row| {
            let runs = row.as_bytes().chunk_by(u8::eq);
            runs.map(|run| format!("{}{}", run.len(), if run[0] == b'1' { 'O' } else { '.' }))
                .chain(["\n".into()])
        })
        .collect();
    let tagged: String =
        rows.split('/').map(|row| format!("#L {}$\n", row.replace('1', "A"))).collect();
    let dialect = |text: Vec<u8>, marks, fixed_lines| Dialect { text, marks, fixed_lines };
    vec![
        dialect(written(pattern, Format::Rle), &["#C ", "#N ", "#O ", "#D ", "# ", "##"], 0),
        dialect(written(pattern, Format::Plaintext), &["!", "! ", "!Name: "], 0),
        dialect(written(pattern, Format::Macrocell), &["#C ", "#N ", "# "], 1),
        dialect(written(pattern, Format::Life106), &["#D ", "#C "], 1),
        dialect(written(pattern, Format::Matrix), &["# ", "##"], 0),
        dialect(format!("#Life 1.05\n#P -3 4\n{}", drawn("*")).into(), &["#D ", "#C "], 1),
        dialect(format!("#P -3 4\n{}", drawn("*")).into(), &["#C "], 0),
        dialect(format!("! \"main\"\n3k4h@!\n{counted}").into(), &["!", "! "], 0),
        dialect(format!("#MCell 4.20\n#GAME Life\n{tagged}").into(), &["#D "], 1),
    ]
}

fn with_comments(dialect: &Dialect, random: &mut Random) -> Vec<u8> {
    let mut lines: Vec<Vec<u8>> =
        dialect.text.trim_ascii_end().split(|&it| it == b'\n').map(Vec::from).collect();
    for _ in 0..[1, 3, 40][random.below(3)] {
        let mut comment = Vec::from(dialect.marks[random.below(dialect.marks.len())]);
        for _ in 0..random.below(4) {
            comment.extend(PIECES[random.below(PIECES.len())]);
        }
        let below = if random.below(3) == 0 {
            random.below(lines.len() + 1 - dialect.fixed_lines)
        } else {
            0
        };
        lines.insert(dialect.fixed_lines + below, comment);
    }
    let (endings, usual) = (["\n", "\r\n", "\r", "\r\r\n"], random.below(5));
    let mut ending = || endings.get(usual).copied().unwrap_or_else(|| endings[random.below(4)]);
    let mut bytes: Vec<u8> =
        lines.iter().flat_map(|line| [line, ending().as_bytes()].concat()).collect();
    bytes.truncate(if usual % 2 == 0 { bytes.len() } else { bytes.trim_ascii_end().len() });
    bytes
}

#[test]
fn comments_and_line_ends_change_no_cell_in_any_format() {
    let mut random = Random::new(24);
    for _ in 0..400 {
        let [width, height] = [(); 2].map(|()| 1 + random.below(12) as u64);
        let (mut cells, sparseness) = (CellsBuilder::new(), 1 + random.below(6));
        for nth in 0..width * height {
            let is_alive = nth == 0 || random.below(sparseness) == 0;
            cells.push(nth % width, nth / width, 1, is_alive.into()).unwrap();
        }
        let pattern = Pattern { cells: cells.finish().unwrap(), ..Pattern::blank() };
        for dialect in dialects(&pattern) {
            let bytes = with_comments(&dialect, &mut random);
            let text = String::from_utf8_lossy(&bytes);
            let back = read(&bytes).unwrap_or_else(|error| panic!("{error} in {text:?}"));
            let rule = back.rule.as_deref().unwrap_or(USUAL_RULE);
            assert_eq!((picture(&back), rule), (picture(&pattern), USUAL_RULE), "{text:?}");
        }
    }
}
