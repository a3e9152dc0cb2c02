//! Maps and tables, in and out of a model: through the public API, and on the command line.

mod console;
mod lesson;

use casimulator::{
    Creatures, Data, DataFormat, DataPart, Edit, Error, Format, Input, Opened, Parameter, Pattern,
    Point, Raster, RuleText, Setup, Size, Value,
};

use crate::common::{Automaton, open, project, run};

const FARM: &str = "size 9
state soil black
state grass green start 50%
state lake blue
number height = -1
number warmth = 0
start height = 99
start warmth = 2 * height
start lake where height = 5
creature sheep start 2
  has energy = 4
  start energy = 7
  wander
creature bird moves freely start 3
  has age = 0
  turn right random(90)
  go forward 0.37
";

fn input(part: &str, name: &str, text: impl AsRef<[u8]>) -> Input {
    let format = DataFormat::for_reading(name.as_ref()).unwrap();
    Input::read(&DataPart::named(part), (name, format), text.as_ref(), None).unwrap()
}

fn opened(text: &str, inputs: impl IntoIterator<Item = Input>) -> Result<Opened, Error> {
    let setup = inputs.into_iter().fold(Setup::new().seed(1), Setup::input);
    setup.open(&Pattern::read("farm.model", text.as_bytes())?)
}

fn heights() -> Input {
    input("height", "h.csv", "5,7,9\n4,,8")
}

fn csv(model: &Automaton, part: &str) -> String {
    let (data, mut bytes) = (model.data(&DataPart::named(part)).unwrap(), Vec::new());
    DataFormat::Csv.write(&data, model.info(), &mut bytes).unwrap();
    String::from_utf8(bytes).unwrap()
}

fn through_a_world(model: &Automaton) -> Automaton {
    let mut bytes = Vec::new();
    model.to_pattern().unwrap().write(&mut bytes, Format::World).unwrap();
    Setup::new().open(&Pattern::read("a.casim", &bytes[..]).unwrap()).unwrap().automaton
}

fn retype(model: &mut Automaton, text: &str) {
    let mut new: RuleText = model.rule_file().unwrap();
    new.text = text.into();
    model.set_value(Parameter::RULE, &Value::RuleFile(new)).unwrap();
}

#[test]
fn a_map_sets_the_size_and_start_lines_use_it_but_leave_it() {
    let Opened { automaton: mut farm, warnings, .. } = opened(FARM, [heights()]).unwrap();
    assert!(warnings[0].starts_with("h.csv: 1 cell had no data, and became -1,"), "{warnings:?}");
    for seed in 0..3 {
        assert_eq!(csv(&farm, "height"), "5,7,9\n4,NaN,8\n");
        assert_eq!(csv(&farm, "warmth"), "10,14,18\n8,-2,16\n");
        assert!(csv(&farm, "states").starts_with("2,"));
        farm = through_a_world(&farm);
        farm.edit(Edit::Clear).unwrap();
        farm.edit(Edit::Randomize(seed)).unwrap();
    }
    farm.edit(Edit::SetNumber(&[Point::new(1, 1)], "height", 3.0)).unwrap();
    assert_eq!(csv(&farm, "height"), "5,7,9\n4,3,8\n");
    assert!(Format::Rle.losses(&farm.to_pattern().unwrap()).contains(&"the loaded data"));
}

#[test]
fn a_model_can_ask_for_the_cells_with_no_data() {
    let text = FARM
        .replace("height = -1", "height = -1 missing is lake")
        .replace("start lake where height = 5", "start soil where x < 9");
    let Opened { automaton: farm, warnings, .. } = opened(&text, [heights()]).unwrap();
    assert_eq!((&*csv(&farm, "states"), warnings.len()), ("0,0,0\n0,2,0\n", 0));
}

#[test]
fn a_map_follows_its_number_through_a_change_of_text() {
    let mut farm = opened("number a\nnumber height", [heights()]).unwrap().automaton;
    retype(&mut farm, "size 50\nnumber a\nnumber level");
    assert_eq!(csv(&farm, "level"), "5,7,9\n4,NaN,8\n");
    run(&mut farm, 1);
    retype(&mut farm, "number a");
    assert!(farm.loaded_data().is_empty());
    retype(&mut farm, "number a\nnumber level\nstart level = 1");
    assert_eq!(csv(&farm, "level"), "5,7,9\n4,NaN,8\n");
}

#[test]
fn colours_become_the_nearest_states_also_in_a_model_that_runs_as_life() {
    let picture = image::RgbImage::from_fn(4, 4, |x, y| {
        image::Rgb(if x == y { [20, 200, 40] } else { [0; 3] })
    });
    let mut bytes = std::io::Cursor::new(Vec::new());
    picture.write_to(&mut bytes, image::ImageFormat::Png).unwrap();
    let plain =
        "state soil black\nstate grass green start 50%\nsoil becomes grass if count(grass) > 1";
    for text in [FARM, plain] {
        let mut model =
            opened(text, [input("states", "map.png", bytes.get_ref())]).unwrap().automaton;
        assert_eq!(model.info().runs_as.is_some(), text == plain);
        run(&mut model, 2);
        let mut model = through_a_world(&model);
        model.edit(Edit::Randomize(5)).unwrap();
        assert_eq!(csv(&model, "states"), "1,0,0,0\n0,1,0,0\n0,0,1,0\n0,0,0,1\n");
    }
}

#[test]
fn creatures_come_back_unchanged_on_squares_and_hexagons() {
    for lattice in ["neighbours 4", "neighbours 6", "edges walls"] {
        let text = format!("{lattice}\n{}", FARM.replace("start 3", "start 300"));
        let mut farm = opened(&text, []).unwrap().automaton;
        run(&mut farm, 9);
        let table = csv(&farm, "creatures");
        assert!(table.starts_with("generation,id,kind,x,y,heading,energy,age\n9,"));
        let mut back = through_a_world(
            &opened(&text, [input("creatures", "c.csv", &table)]).unwrap().automaton,
        );
        back.edit(Edit::Randomize(8)).unwrap();
        assert_eq!(csv(&back, "creatures"), table.replace("\n9,", "\n0,"));
    }
}

#[test]
fn a_table_with_no_ids_stands_only_for_the_kinds_that_it_names() {
    let herd =
        input("creatures", "c.csv", ";Kind;X;Y;Energy\n0;Sheep;1;2;2,5\n1;sheep;8;8;\n;;;;\n");
    let Opened { automaton: farm, warnings, .. } = opened(FARM, [herd]).unwrap();
    assert_eq!([3, 4].map(|state| farm.census().count(state)), [2, 3]);
    assert_eq!(
        [(1, 2), (8, 8)].map(|(x, y)| farm.number(Point::new(x, y), "energy")),
        [Some(2.5), Some(7.0)]
    );
    assert!(warnings[0].starts_with("c.csv: 1 creature had no energy"), "{warnings:?}");
}

#[test]
fn what_does_not_fit_is_refused_and_changes_nothing() {
    let mut farm = opened(FARM, [heights()]).unwrap().automaton;
    let before = farm.private_state();
    for (part, text, message) in [
        ("warmth", "5,5\n5,5", "a.csv: the grid is 2x2, and the board is 3x2"),
        (
            "depth",
            "5",
            "has no number \"depth\" in its cells. Its data are: height, warmth, states, creatures",
        ),
        ("states", "0,0,0\n0,3,0", "row 2, column 2 has 3.0, which is no state"),
        (
            "creatures",
            "kind,x,y,enrgy\nsheep,0,0,1",
            "a.csv, line 1: the column \"enrgy\" is none of",
        ),
        (
            "creatures",
            "kind,x,y\nsheep,0,0\n\ngoat,1,1",
            "line 4: the kind \"goat\" is none of: sheep, bird",
        ),
        ("creatures", "kind,x,y\nsheep,3,0", "line 2: (3, 0) is not on the board"),
        ("creatures", "kind,x,y\nsheep,0.3,0", "line 2: (0.3, 0) is between the cells"),
        ("creatures", "kind,x,y\nsheep,,0", "line 2: this creature lacks its x"),
        ("creatures", "kind,x,y\nsheep,0,0\nsheep,0,0", "line 3: (0, 0) is taken"),
        ("creatures", "kind,x,y,id\nbird,0,0,4\nbird,0,0,4", "line 3: the id 4 is taken"),
        ("creatures", "kind,x,y,age\nsheep,0,0,4", "line 2: sheep has no age"),
    ] {
        let refusal = input(part, "a.csv", text).load_into(&mut *farm).unwrap_err().to_string();
        assert!(refusal.contains(message), "{refusal}");
        assert_eq!((farm.private_state(), farm.loaded_data().len()), (before.clone(), 1));
    }
    let uneven = Creatures { kinds: vec!["sheep".into()], ..Creatures::default() };
    assert!(farm.set_data(&Data::Creatures(uneven.into())).is_err());
    assert!(Raster::new(Size::new(2, 2), [0.0; 3]).is_err());
}

#[test]
fn written_data_changes_the_board_of_any_automaton_and_not_its_start() {
    let values = |values: [f32; 6]| Raster::new(Size::new(3, 2), values).unwrap();
    let mut farm = opened(FARM, [heights()]).unwrap().automaton;
    farm.set_data(&Data::Number("Height".into(), values([f32::NAN, 1.0, 1.0, 1.0, 1.0, 0.1])))
        .unwrap();
    assert_eq!(csv(&farm, "height"), "5,1,1\n1,1,0.1\n");
    farm.edit(Edit::Randomize(1)).unwrap();
    assert_eq!(csv(&farm, "height"), "5,7,9\n4,NaN,8\n");

    let mut life = Setup::new().size(Size::new(3, 2)).random().unwrap().automaton;
    life.set_data(&Data::States(values([1.0, 0.0, 0.0, 0.0, 1.0, 1.0]))).unwrap();
    assert_eq!(csv(&life, "states"), "1,0,0\n0,1,1\n");
}

#[test]
fn a_saved_world_opens_with_its_data() {
    let mut farm = open(project("tests/saved/data-5.casim"));
    assert_eq!(farm.generation(), 3);
    farm.edit(Edit::Randomize(2)).unwrap();
    assert_eq!(
        [csv(&farm, "height"), csv(&farm, "states")],
        ["5,7,9\n4,NaN,8\n", "2,0,0\n1,1,0\n"]
    );
    assert_eq!(farm.number(Point::new(2, 1), "energy"), Some(2.5));
    let geography = farm.loaded_data()[0].raster().unwrap().geography.unwrap();
    assert_eq!((geography.origin, geography.no_data), ([10.5, 20.0], Some(-1.0)));
}

#[test]
fn a_new_map_takes_the_old_ones_gaps_away() {
    let text = "state land\nstate sea\nnumber height = 0 missing is sea";
    let mut coast = through_a_world(&opened(text, [heights()]).unwrap().automaton);
    input("height", "new.csv", "NA,7,9\n4,6,8").load_into(&mut *coast).unwrap();
    assert_eq!(csv(&coast, "states"), "1,0,0\n0,0,0\n");
}

#[test]
fn the_young_of_a_table_get_ids_that_it_does_not_have() {
    let herd = input("creatures", "a.csv", "id,kind,x,y\n4294967294,ant,1,1\n0,ant,5,5");
    let mut ants = opened("size 9\ncreature ant\n  leave a child", [herd]).unwrap().automaton;
    run(&mut ants, 3);
    let saved = input("creatures", "b.csv", csv(&ants, "creatures"));
    assert!(ants.census().population() > 4);
    saved.load_into(&mut *ants).unwrap();
}

#[test]
fn a_table_whose_kind_is_deleted_leaves_the_other_kinds_their_start() {
    let herd = input("creatures", "a.csv", "kind,x,y\nant,1,1");
    let bees = "size 9\ncreature bee start 5\n  wander";
    let mut hive = opened(&format!("{bees}\ncreature ant\n  wander"), [herd]).unwrap().automaton;
    retype(&mut hive, bees);
    hive.edit(Edit::Randomize(2)).unwrap();
    assert_eq!(hive.census().population(), 5);
}

#[test]
fn what_is_lost_on_the_way_in_is_named() {
    let warning = |text, inputs: Vec<_>| opened(text, inputs).unwrap().warnings.concat();
    let twins = "size 2\nstate a red\nstate b red";
    let (model, mut png) = (opened(twins, []).unwrap().automaton, Vec::new());
    DataFormat::Png.write(&model.data(&DataPart::States).unwrap(), model.info(), &mut png).unwrap();
    assert!(
        warning(twins, vec![input("states", "a.png", png)]).contains("a and b have one colour")
    );
    let wide = "size 2\nnumber n = 0\nstart n = bar\ndrawing bar:\n  | 3o";
    assert!(warning(wide, vec![]).contains("a drawing of 3x1 does not fit the board of 2x2"));
    let namesake = opened("state a\nstate b\nnumber states = 5", []).unwrap().automaton;
    assert!(
        namesake.data(&DataPart::States).unwrap_err().to_string().contains("rename the number")
    );
}
