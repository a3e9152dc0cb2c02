//! What a wrong text is told, and that no text does harm.

use super::generator::Generator;
use super::{crowds, open, try_to_open};
use crate::automata::model::language::FOR_THE_EDITOR;
use crate::base::random::Random;
use crate::base::{Error, Size, Stop};
use crate::catalog::Setup;
use crate::interface::Picture;

const HEAD: &str = "slider growth = 1% from 0% to 9%\nstate soil\nstate tree\nnumber heat\ncreature fox\n  has energy\n";

pub(super) fn mistake_in(text: &str) -> String {
    try_to_open(text, Setup::new().size(Size::square(3)))
        .err()
        .map(|it| it.to_string())
        .unwrap_or_default()
}

#[test]
fn a_mistake_has_its_line_its_column_and_a_plain_sentence() {
    assert_eq!(
        mistake_in(&format!("{HEAD}soil becomes tre")),
        "test.model, line 7: there is no state \"tre\". Did you mean \"tree\"? (column 14)"
    );
    for (line, cause) in [
        ("soil becomes tree if chance(grwoth)", "Did you mean \"growth\"?"),
        ("soil becomes tree if cuont(tree) > 0", "no function \"cuont\". Did you mean \"count\"?"),
        ("soil become tree", "Did you mean \"becomes\"?"),
        ("soil becomes tree if growth", "Write chance(…) around it"),
        ("soil becomes tree if count(tree) < 2 or 3", "where a condition is needed"),
        ("soil becomes tree if tree > 2", "\"count(tree)\" counts the neighbours"),
        ("soil becomes tree if 1 < heat < 3", "compare two things at a time"),
        ("soil becomes tree if chance(0,5)", "with no comma"),
        ("soil becomes tree if x % 2 = 0", "write mod"),
        ("soil becomes tree if (heat > 1", "the line ends too soon: expected \")\""),
        ("soil becomes tree when heat > 1", "starts with if"),
        ("soil becomes fox", "\"fox\" is a creature"),
        ("soil becomes tree if ahead is tree", "only a creature faces a way"),
        ("soil becomes tree if count(chance(5%)) > 0", "put the chance outside"),
        ("soil becomes tree if count(count(tree) > 1) > 0", "a neighbour's neighbours"),
        ("fox becomes tree", "only the ground changes"),
        ("stat ash", "Did you mean \"state\"?"),
        ("state ash gren", "no colour \"gren\". Did you mean \"green\"?"),
        ("state tree", "already a state, in line 3"),
        ("state seed", "has a meaning of its own"),
        ("state dry-grass", "Join the parts of a name with _"),
        ("state ash start 0.5", "a share from 0% to 100%"),
        ("slider a = 5", "its range"),
        ("slider a = 5 from 0 to 1", "outside its range"),
        ("preset big: growth = 50%", "cannot have this value"),
        ("neighbours 5", "expected 4, 6, 8"),
        ("measure hot = heat", "a measure is of the whole board"),
        ("start tree", "where it goes"),
        ("start tree where count(soil) > 1", "cannot look at neighbours"),
        ("wander", "indent it under the creature's own line"),
        ("  wnader", "Did you mean \"wander\"?"),
        ("  eat tree", "ground becomes"),
        ("  enrgy += 1", "Did you mean \"energy\"?"),
        ("  energy += 0,5", "with no comma"),
        ("  energy = 1 and die", "put a comma"),
        ("  energy = on tree and die", "put a comma"),
        ("  wander and die", "put a comma"),
        ("  if on tree die", "expected \":\""),
        ("  if on tree:", "nothing follows"),
        ("  else: die", "straight under its if"),
        ("  wander, die if moved", "the condition comes first"),
        ("  soil becomes tree", "is not indented"),
        ("    wander", "line it up with the one above"),
        ("soil becomes tree if chance(5)", "Is a % missing?"),
        ("soil becomes tree if random(1, 3) = 1", "floor(random(…))"),
        ("soil becomes tree if random() < 1", "as in random(1)"),
        ("soil becomes tree if heat > 0 and < 3", "on both sides"),
        ("soil becomes tree if neighbours(tree) > 1", "Write count(…)"),
        ("if heat > 1: soil becomes tree", "has its condition last"),
        ("let warmth = 2 * haet", "Did you mean \"heat\"?"),
        ("let warmth = warmth + 1", "only the lets above it"),
        ("measure m = mean(energy within 3)", "expected \")\""),
        ("heat becomes regions(tree)", "write this in a measure"),
        ("heat becomes count(tree anywhere)", "write this in a measure"),
        ("heat becomes count(tree within line 3)", "only a creature has a line"),
        ("heat becomes count(tree within 51)", "at most 50"),
        ("heat becomes count(tree within 1.5)", "a whole number"),
        ("heat becomes heading", "only a creature has a heading"),
        ("until it settles:", "nothing follows"),
        ("stop when chance(5%)", "no chance in it"),
        ("histogram of tree", "number"),
        ("  its energy += 1", "nothing has been picked"),
        ("  with any fox: energy = its distance", "\"its gap\""),
        ("  with any fox: energy = distance", "\"my distance\""),
        ("  with any fox: chase it", "turn towards it"),
        ("  with any fox: eat it", "it dies"),
        ("  with any fox: it's energy = 1", "no apostrophe"),
        ("  with any fox: if energy > 1: die", "a line of its own"),
        ("  with all fox: it dies", "picks only one"),
        ("  with the closest fox: it dies", "Write nearest"),
        ("  turn towards the nearest fox", "Pick it first"),
        ("  if any fox within 2: die", "count(…) > 0"),
        ("  energy = count(fox on tree)", "with and"),
        ("  energy = count(fox within 2 where energy > 1)", "before the range"),
        ("  x = 3", "jump to (x, y)"),
        ("  heading = north", "north is 0"),
        ("  go forward 0.4", "by whole cells"),
        ("  turn right 10", "45 degrees at a time"),
        ("  turn right random(-20, 20)", "moves freely"),
        ("  turn towards 90 by 5", "moves freely"),
        ("  energy = gap", "where another lies"),
        ("  with any fox here: it dies", "shares cells"),
        ("  with any tree: it dies", "has picked a cell"),
        ("  eat fox here", "never in one cell"),
        ("  jump to the nearest fox", "free cells only"),
        ("  coloured by random(1)", "keep the draw in a number"),
        ("  sized by count(tree)", "cannot look at neighbours"),
        ("warmth = heat * 2", "number heat"),
        ("state ash gold", "Choose from"),
        ("{\\rtf1", "save it as plain text"),
        ("  die if moved", "cannot have moved yet"),
        ("  die if on fox", "count(fox) > 0"),
        ("  wander to fox", "chase fox"),
        ("  leave a child with energy = 1, energy = 2", "the child's number or the parent's"),
        ("  energy = true", "Use 1 and 0"),
        ("  elif on tree: die", "Write else if"),
        ("  ahead becomes tree", "pick it first"),
        ("  wander()", "no brackets"),
        ("  if wander to tree and energy > 5: die", "asked of a free cell"),
        ("  heat becomes mean(heat)", "is not indented"),
        ("  die if ahead is empty", "write free"),
        ("state ash #0f0 start 5%", "six digits"),
        ("start heat = 1 where fox", "before there are creatures"),
    ] {
        let mistake = mistake_in(&format!("{HEAD}{line}"));
        assert!(
            mistake.starts_with("test.model, line 7: ") && mistake.contains(cause),
            "{line}: {mistake}"
        );
    }
    assert!(mistake_in("state tree start 5%").contains("the first state fills"));
    for lines in [
        "tree becomes soil\nany becomes tree\nsoil becomes tree",
        "heat becomes 1\n\nheat becomes 2 if on tree",
    ] {
        assert!(mistake_in(&format!("{HEAD}{lines}")).contains("line 9: this line never applies"));
    }
    assert!(
        mistake_in("state a\nstate b start 60%\nstate c start 41%").contains("line 3: with this")
    );
    assert!(mistake_in("creature a shares cells\n coloured by on a").contains("other creatures"));
    assert!(mistake_in("# nothing").contains("needs a state, a creature or a number"));
}

#[test]
fn how_a_text_was_typed_and_saved_makes_no_difference() {
    let text = "neighbours 4\nsize 20\nstate soil colour grey\nstate tree start 30%\nsoil becomes neighbour if count(tree) >= 2 - 1\ncreature fox start 5%\n    if on tree:\n        wander\n";
    let wanted = open(text).after(5).picture();
    for variant in [
        text.to_uppercase(),
        text.replace('\n', "\r\n"),
        text.replace('\n', "\r"),
        text.replace("    ", "\t"),
        text.replace(' ', "\u{a0}"),
        text.replace('\n', "  # note\n  \n"),
        format!("\u{feff}{}", text.replace("tree", "“tree”")),
        text.replace("neighbour", "neighbor").replace("colour grey", "color gray"),
        text.replace(">=", "≥").replace('-', "–").replace('%', " %"),
        text.lines().map(|line| format!("   {line}\n")).collect(),
    ] {
        assert_eq!(open(&variant).after(5).picture(), wanted, "{variant}");
    }
}

#[test]
fn what_is_past_a_limit_is_refused() {
    let many = |count: usize, line: &str| {
        (0..count).map(|nth| line.replace('@', &nth.to_string()) + "\n").collect::<String>()
    };
    let rule = |value: String| format!("heat becomes {value}");
    let copies = (0..30).fold("x".to_owned(), |inner, _| format!("({inner} = 1 or 2 or 3)"));
    for text in [
        many(7000, "# 123456789"),
        many(99, "state s@"),
        many(15, "creature c@"),
        many(15, "number n@"),
        many(32, "slider s@ = 1 from 0 to 2"),
        many(17, "measure m@ = 1"),
        many(33, "preset p@: growth = 1%"),
        many(201, "heat becomes heat of north if x = @"),
        many(30, "heat becomes sum(heat within 10) if x = @"),
        many(100, "start heat = 1"),
        many(7, "measure m@ = sum(sum(heat within 10))"),
        many(101, "  jump"),
        format!("creature ant\n  has age = {}x\n", "x + ".repeat(99))
            + &many(9, "start ant where x > @"),
        (1..40).map(|depth| format!("{}if on tree:\n", "  ".repeat(depth))).collect(),
        rule("(".repeat(40)),
        format!("  {}wander", "(".repeat(40)),
        format!("  die if {}wander", "not (".repeat(40)),
        format!("neighbours 6\nheat becomes {}x{}", "distance(x, ".repeat(30), ")".repeat(30)),
        rule("-".repeat(40) + "1"),
        rule("not ".repeat(40)),
        rule("1 + ".repeat(300)),
        rule("1e31".into()),
        rule(copies),
        format!("  heading = {}3{}", "mean(heading within ".repeat(28), ")".repeat(28)),
        many(17, "then:"),
        many(9, "  then:"),
        many(101, "let l@ = 1"),
        rule(format!("one of({}1)", "1, ".repeat(16))),
        format!("state {}", "a".repeat(33)),
    ] {
        let mistake = mistake_in(&format!("{HEAD}{text}"));
        assert!(mistake.contains("limit"), "{mistake}: {text:.80}");
    }
    for size in [Size::new(8193, 1), Size::square(8192)] {
        assert!(
            try_to_open(HEAD, Setup::new().size(size)).err().unwrap().to_string().contains("limit")
        );
    }
}

#[test]
fn no_mutation_of_a_model_panics() {
    let (mut random, mut opened) = (Random::new(1), 0);
    for seed in 0..6000 {
        let text = match seed % 3 {
            0 => FOR_THE_EDITOR.template.unwrap().into(),
            1 => Generator::model(seed, seed % 4 == 0),
            _ => crowds::model(seed),
        };
        let mut words: Vec<_> = text.split_inclusive([' ', '\n', '(', ')']).collect();
        for _ in 0..=random.below(3) {
            let (one, other) = (random.below(words.len()), random.below(words.len()));
            match random.below(4) {
                0 => words.swap(one, other),
                1 => words[one] = words[other],
                2 => words[one] = "",
                _ => {
                    words[one] =
                        ["é", "#", "\t", "\r", "0", "1e30 ", "%", "\n  ", ":", "."][other % 10]
                }
            }
        }
        let text = words.concat();
        assert!(
            (FOR_THE_EDITOR.highlight)(&text)
                .is_sorted_by(|a, b| a.0.end <= b.0.start && text.get(b.0.clone()).is_some())
        );
        if let Ok(mut run) = try_to_open(&text, Setup::new().seed(seed).size(Size::new(5, 4))) {
            let outcome = run.0.advance(2, Stop::NEVER);
            assert!(matches!(outcome, Ok(()) | Err(Error::Limit(_))), "{text}");
            run.0.draw(&mut Picture::new(run.0.info(), run.0.area(), seed as u32 % 2));
            assert!(run.0.measures().iter().all(|it| it.value.is_finite()));
            opened += 1;
        }
    }
    assert!((600..5400).contains(&opened), "{opened}");
}
