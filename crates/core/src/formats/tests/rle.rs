//! Tests of RLE, and of the bounds in its header.

use super::*;
use crate::base::bounds;
use crate::base::bounds::split_bounds;
use crate::interface::Format;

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
