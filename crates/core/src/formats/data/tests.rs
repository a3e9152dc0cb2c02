use super::*;
use crate::base::random::Random;
use crate::interface::{Creatures, Geography, Raster};

const GRIDS: [DataFormat; 4] =
    [DataFormat::Csv, DataFormat::Tsv, DataFormat::AsciiGrid, DataFormat::Npy];
const HEADER: &str = "ncols 3\nnrows 2\nxllcorner 10\nyllcorner 20\ncellsize 5\n";

fn read_as(part: &str, name: &str, bytes: &[u8], labels: Option<Labels>) -> Result<Input, String> {
    let format = DataFormat::for_reading(name.as_ref()).unwrap();
    Input::read(&DataPart::named(part), (name, format), bytes, labels).map_err(|it| it.to_string())
}

fn read(name: &str, bytes: impl AsRef<[u8]>) -> Result<Input, String> {
    read_as("h", name, bytes.as_ref(), None)
}

fn raster(input: &Input) -> &Raster {
    input.data().and_then(Data::raster).unwrap()
}

fn written(format: DataFormat, data: &Data) -> Vec<u8> {
    let mut bytes = Vec::new();
    format.write_values(data, &mut bytes).unwrap();
    bytes
}

/// The rows, with slashes between them.
fn shown(input: &Input) -> String {
    let row = |row: &[f32]| Vec::from_iter(row.iter().map(f32::to_string)).join(" ");
    Vec::from_iter(raster(input).rows().map(row)).join(" / ")
}

fn any_raster(random: &mut Random) -> Raster {
    let size = Size::new(1 + random.below(6) as u32, 1 + random.below(6) as u32);
    let value = |_| match random.below(6) {
        0 => f32::NAN,
        1 => [-9999.0, 0.0, 1e30, -1e30][random.below(4)],
        2 => random.below(2000) as f32 / 8.0,
        _ => {
            Some(f32::from_bits(random.bits() as u32)).filter(|it| it.abs() <= 1e30).unwrap_or(7.0)
        }
    };
    Raster::new(size, Vec::from_iter((0..size.cells()).map(value))).unwrap()
}

#[test]
fn any_grid_comes_back_unchanged_from_every_format() {
    let mut random = Random::new(1);
    for _ in 0..300 {
        let mut given = any_raster(&mut random);
        given.geography = [None, Some(0.0), Some(-9999.0), Some(f32::MIN.into())]
            .get(random.below(5))
            .map(|&no_data| Geography {
                origin: [0.1, -5e6],
                is_centred: [true, false],
                cell_size: [0.3, 2.0],
                no_data,
            });
        let given = Data::Number("h".into(), given);
        for format in GRIDS {
            let back = read(&format!("a.{}", format.extension()), written(format, &given)).unwrap();
            assert_eq!(shown(&back), shown(&given.clone().into()), "{format:?}");
        }
        let (heading, bytes) = saved::write(&given).unwrap();
        assert_eq!(format!("{:?}", saved::read(&heading, &bytes).unwrap()), format!("{given:?}"));
    }
}

#[test]
fn a_grid_is_read_as_spreadsheets_r_numpy_and_pandas_write_it() {
    for text in [
        "1.5,7,-3\n4,5,6\n",
        "\u{feff}1.5, 7, -3\r\n\r\n4, 5, 6",
        "1,5;7;-3\r4;5;6\r",
        "sep=;\n1,5;7;−3\n4;5;6\n",
        "\"1,5\",7,-3\n4,5,6\n",
        "1.5\t7\t-3\n4\t5\t6\n",
        "# heights\n1.5e+00  7.0e+00 -3.0e+00\n4 5 6\n",
        "a,b,c\n1.5,7,-3\n4,5,6\n",
        ",0,1,2\n0,1.5,7,-3\n1,4,5,6\n",
        "\"\",\"V1\",\"V2\",\"V3\"\n\"1\",1.5,7,-3\n\"2\",4,5,6\n",
        "\"V1\" \"V2\" \"V3\"\n\"1\" 1.5 7 -3\n\"2\" 4 5 6\n",
        "north,1.5,7,-3\nsouth,4,5,6\n",
    ] {
        let input = read("a.csv", text).unwrap();
        assert_eq!((&*shown(&input), &input.doubts[..]), ("1.5 7 -3 / 4 5 6", &[][..]), "{text}");
    }
    assert_eq!(shown(&read("a.csv", "#N/A,5,\nNA,nan,2").unwrap()), "NaN 5 NaN / NaN NaN 2");
}

#[test]
fn what_could_be_labels_is_never_taken_either_way_in_silence() {
    let input = read("a.csv", "0,1,2\n7,5,9\n4,4,4").unwrap();
    assert_eq!(shown(&input), "0 1 2 / 7 5 9 / 4 4 4");
    assert!(
        input.doubts[0].contains("first row could be labels")
            && input.doubts[0].contains("--labels h=row")
    );
    let numbered = "a,b,c\n1,7.5,9.5\n2,4.5,4.5";
    let refusal = read("a.csv", numbered).unwrap_err();
    assert!(refusal.contains(
        "first column could be labels or data. Choose with --labels h=both or --labels h=row"
    ));
    for (labels, rows) in [("both", "7.5 9.5 / 4.5 4.5"), ("row", "1 7.5 9.5 / 2 4.5 4.5")] {
        let input = read_as("h", "a.csv", numbered.as_bytes(), labels.parse().ok()).unwrap();
        assert_eq!((&*shown(&input), input.doubts.len()), (rows, 0));
    }
    assert!(read("a.tsv", "1,234\t5\n7\t12,500").unwrap().doubts[0].contains("thousands"));
    assert!(
        read("a.asc", format!("{HEADER}1,234 5 6\n7 8 9")).unwrap().doubts[0].contains("thousands")
    );
}

#[test]
fn a_border_of_errors_is_no_label_and_no_comment() {
    for text in
        ["#REF!,#REF!\n5,6", "#DIV/0!,5\n#NAME?,7", "None,None\n5,6", "-,5\n-,7", "#REF! 5\n6 7"]
    {
        assert!(read("a.csv", text).unwrap_err().contains("line 1: \""), "{text}");
    }
    assert_eq!(shown(&read("a.csv", "5 6\n#N/A 8\n4 3").unwrap()), "5 6 / NaN 8 / 4 3");
}

#[test]
fn the_delimiter_that_a_file_declares_counts() {
    for (name, text) in [("a.csv", "sep=;\n1,5\n7,5"), ("a.tsv", "1,5\n7,5")] {
        assert_eq!(shown(&read(name, text).unwrap()), "1.5 / 7.5");
    }
    let table = read_as("creatures", "a.csv", b"kind,x,y\n\"a;b\",1,2", None).unwrap();
    assert!(matches!(table.data(), Some(Data::Creatures(all)) if all.kinds == ["a;b"]));
}

#[test]
fn a_saved_slope_is_not_taken_for_labels() {
    for values in [[0.0, 1.0, 0.5, 1.5], [1.0, 0.5, 2.0, 1.5], [0.0, 1.0, 1.0, 2.5]] {
        let slope = Data::Number("h".into(), Raster::new(Size::square(2), values).unwrap());
        let back = read("a.csv", written(DataFormat::Csv, &slope)).unwrap();
        assert_eq!((raster(&back).values(), back.doubts.len()), (&values[..], 0));
    }
}

#[test]
fn a_fault_names_its_line_and_its_cause() {
    let grid = |rows: &str| format!("{HEADER}{rows}");
    for (name, text, message) in [
        ("a.csv", "5,2\n\n3".into(), "a.csv, line 3: this row has 1 value, and line 1 has 2"),
        ("a.csv", "5,2\n3,x".into(), "line 2: \"x\" in column 2 is not a number"),
        ("a.csv", "x,5,2\n7,3,4".into(), "line 1: \"x\" in column 1 is not a number"),
        ("a.csv", "5,2\n3,inf".into(), "line 2: \"inf\" in column 2 is beyond ±1e30"),
        ("a.csv", "5,5;2\n1.234;4".into(), "line 2: \"1.234\" in column 1 has a point, and line 1"),
        ("a.csv", "5,\"2\n3,4\"".into(), "line 1: a quotation mark is not closed"),
        ("a.csv", "5\n\n3".into(), "line 2: in a single column"),
        ("a.csv", "a,b".into(), "line 1: the grid has no cells"),
        ("a.csv", "5,".repeat(9000), "the limit for a side is 8192"),
        ("a.csv", "5\n".repeat(9000), "line 8194: there are too many rows"),
        ("a.csv", "y,100,110\n50,1,2".into(), "If it is a label, say so with --labels h=row"),
        ("a.csv", String::new(), "the file has no values"),
        ("a.asc", grid("1 2\n3 4 5 6"), "line 6: this row has 2 values, and ncols is 3"),
        ("a.asc", grid("1 2 3"), "line 6: 3 values do not fill 3x2 cells"),
        ("a.asc", grid("1 2 3\n4 5 6\n7"), "line 8: there are more values than fill 3x2"),
        ("a.asc", grid("cellsize 2\n"), "line 6: line 5 has cellsize already"),
        ("a.asc", grid("").replace("ncols 3", "ncols 1e12"), "line 1: a grid of"),
        ("a.asc", "1 2 3".into(), "the header lacks ncols"),
        ("a.npy", "1 2 3".into(), "a.npy: this is not an array of NumPy"),
        ("a.png", "1 2 3".into(), "a.png: this is neither a PNG nor a JPEG"),
    ] {
        let refusal = read(name, &text).unwrap_err();
        assert!(refusal.contains(message), "{refusal}");
    }
}

#[test]
fn an_ascii_grid_keeps_its_place_and_its_value_for_no_data() {
    let text =
        format!("{HEADER}NODATA_value -3.4028234663852886e38\n1 -3.4028234663852886e38 3\n4 5 6\n");
    let input = read("a.asc", &text).unwrap();
    assert_eq!(shown(&input), "1 NaN 3 / 4 5 6");
    assert_eq!(written(DataFormat::AsciiGrid, input.data().unwrap()), text.as_bytes());
    let wrapped = format!("{}1 -9999\n3 4\n5 6", HEADER.to_uppercase());
    assert_eq!(shown(&read("a.asc", wrapped).unwrap()), "1 NaN 3 / 4 5 6");
}

fn array(kind: &str, order: &str, shape: &str, data: &[u8]) -> Vec<u8> {
    let header = format!("{{'descr': '{kind}', 'fortran_order': {order}, 'shape': {shape}, }}\n");
    [b"\x93NUMPY\x01\x00", &(header.len() as u16).to_le_bytes()[..], header.as_bytes(), data]
        .concat()
}

#[test]
fn an_array_may_have_either_order_and_any_plain_type() {
    let rows = |bytes| read("a.npy", bytes).map(|it| shown(&it));
    assert_eq!(rows(array("|u1", "True", "(2, 3)", &[1, 2, 3, 4, 5, 6])).unwrap(), "1 3 5 / 2 4 6");
    assert_eq!(rows(array(">i2", "False", "(1, 2)", &[1, 0, 255, 255])).unwrap(), "256 -1");
    assert_eq!(rows(array("<f8", "False", "(1, 1)", &0.1_f64.to_le_bytes())).unwrap(), "0.1");
    for (bytes, cause) in [
        (array("|u1", "False", "(2, 3)", &[1]), "cut short"),
        (array("|u1", "False", "(2,)", &[1, 2]), "a grid has two axes"),
        (array("<c8", "False", "(1, 1)", &[0; 8]), "astype"),
        (array("<f4", "False", "(1, 1)", &f32::INFINITY.to_le_bytes()), "row 1, column 1 has inf"),
        (array("|u1", "False", "(99999999999, 99999999999)", &[]), "not a plain one"),
        (array("|u1", "False", &"(".repeat(5000), &[]), "not a plain one"),
    ] {
        assert!(rows(bytes).unwrap_err().contains(cause), "{cause}");
    }
}

#[test]
fn a_grey_picture_runs_from_0_to_1_and_a_coloured_one_is_no_number() {
    let png = |picture: image::DynamicImage| {
        let mut bytes = io::Cursor::new(Vec::new());
        picture.write_to(&mut bytes, image::ImageFormat::Png).unwrap();
        read("a.png", bytes.into_inner())
    };
    let eight = png(image::GrayAlphaImage::from_raw(2, 2, vec![0, 255, 51, 255, 255, 255, 9, 0])
        .unwrap()
        .into());
    let sixteen = png(image::DynamicImage::ImageLuma16(
        image::ImageBuffer::from_raw(2, 1, vec![1, 65535]).unwrap(),
    ));
    for (input, rows) in [(eight.unwrap(), "0 0.2 / 1 NaN"), (sixteen.unwrap(), "0.000015259022 1")]
    {
        let data = input.data().unwrap();
        assert_eq!((&*shown(&input), DataFormat::Png.loss(data)), (rows, None));
        assert_eq!(shown(&read("a.png", written(DataFormat::Png, data)).unwrap()), rows);
    }
    let coloured = png(image::RgbImage::from_raw(2, 1, vec![5, 5, 5, 9, 0, 0]).unwrap().into());
    assert!(coloured.unwrap_err().contains("row 1, column 2 has a colour"));
    let high = read("a.csv", "5,0.5").unwrap();
    assert!(DataFormat::Png.loss(high.data().unwrap()).unwrap().contains("cuts h off in 1 cell"));
}

#[test]
fn a_table_keeps_text_as_text_and_its_columns_apart() {
    let numbers = vec![("id".into(), vec![f32::NAN]), ("+a".into(), vec![-2.0])];
    let all = Creatures {
        kinds: vec!["=cmd".into()],
        x: vec![1.0],
        y: vec![-0.25],
        numbers,
        ..Creatures::default()
    };
    let bytes = written(DataFormat::Csv, &Data::Creatures(all.into()));
    assert_eq!(String::from_utf8_lossy(&bytes), "kind,x,y,own_id,'+a\n'=cmd,1,-0.25,,-2\n");
    let back = read_as("creatures", "a.csv", &bytes, None).unwrap();
    let Some(Data::Creatures(back)) = back.data() else { panic!("{back:?}") };
    assert_eq!((&*back.numbers[0].0, &back.ids), ("id", &None));
}

#[test]
fn a_damaged_file_is_read_or_refused_with_its_name() {
    let mut random = Random::new(2);
    for round in 0..3000 {
        let format = [&GRIDS[..], &[DataFormat::Png]].concat()[round % 5];
        let (part, mut bytes) = match round % 20 {
            0 => ("creatures", b"generation,id,kind,x,y,e\n0,1,a,2,3,4.5\n1,2,b,2,3,\n".to_vec()),
            _ => ("h", written(format, &Data::Number("h".into(), any_raster(&mut random)))),
        };
        for _ in 0..1 + random.below(3) {
            let (at, signs) = (random.below(bytes.len()), b",;\t\n\"-.e90( \xff");
            bytes[at] = signs[random.below(signs.len())];
        }
        bytes.truncate(1 + random.below(4 * bytes.len()));
        let name = format!("a.{}", format.extension());
        match read_as(part, &name, &bytes, None) {
            Ok(input) => assert_eq!(input.part(), DataPart::named(part)),
            Err(refusal) => assert!(refusal.starts_with(&name), "{refusal}"),
        }
    }
}
