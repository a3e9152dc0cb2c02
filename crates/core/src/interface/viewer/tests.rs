use super::*;
use crate::base::random::Random;
use crate::base::{Colour, Velocity};
use crate::interface::{Format, Pattern};

/// A block of 2×2 cells at 8, 4 and one cell at 0, 0, under these comments.
fn pattern(comments: &str, rule: &str) -> Pattern {
    let comments: String = comments.lines().map(|line| format!("#C {line}\n")).collect();
    let text = format!("{comments}x = 10, y = 6, rule = {rule}\no4$8b2o$8b2o!");
    Pattern::read("test.rle", text.as_bytes()).unwrap()
}

fn script(comments: &str) -> ViewerScript {
    pattern(comments, "B3/S23").notes.viewer
}

fn saved(pattern: &Pattern, format: Format) -> (String, Pattern) {
    let mut text = Vec::new();
    pattern.write(&mut text, format).unwrap();
    let again = Pattern::read("saved", &text[..]).unwrap();
    (String::from_utf8(text).unwrap(), again)
}

#[test]
fn commands_leave_the_notes_and_all_else_stays_there() {
    let text = "A gun. [[ THEME 6 ]]\n[[ LABEL 1 2 4 \"a ]] b\" ]]\n\nSee [[glider]], \"or [[ this.\n[[ STARS\nGRID ]] End";
    let notes = pattern(text, "B3/S23").notes;
    assert_eq!(notes.comments, "A gun.\n\nSee [[glider]], \"or [[ this.\nEnd\n");
    assert_eq!(
        &*notes.viewer.text,
        "[[ THEME 6 ]]\n[[ LABEL 1 2 4 \"a ]] b\" ]]\n[[ STARS\nGRID ]]\n"
    );
    assert_eq!(notes.viewer.labels()[0].text, "a ]] b");
}

#[test]
fn the_first_view_ends_at_a_waypoint_and_the_rest_holds_throughout() {
    let text = "[[ X -3 Y 2 Z -4 GPS 12 STEP 8 COLOR GRID 1 2 3 T 100 X 50 ZOOM 9 STEP 2 STOP 70 TRACKLOOP 36 0 -1/4 ]]";
    let velocity = Velocity { shift: Point::new(0, -1), period: 4 };
    let expected = Directions {
        middle: [Some(2), Some(5)],
        zoom: Some(0.25),
        speed: Some(12),
        step_size: Some(8),
        stop: Some(70),
        looping: Some([0, 36]),
        track: Some(crate::base::Track { velocity, from: Point::new(5, 3), since: 0 }),
        ..Directions::default()
    };
    assert_eq!(*script(text).directions(), expected);
    assert_eq!(
        *script("[[ ZOOM 0 GPS x STEP -1 TRACK 9 0 STOP 5 STOP OFF ]]").directions(),
        Directions::default()
    );
}

#[test]
fn a_label_counts_from_the_files_corner_or_from_the_middle_of_a_bounded_board() {
    let place = |pattern: Pattern| pattern.notes.viewer.labels()[0].place(0);
    let label = "[[ LABEL 8 4.25 4 \"block\" ]]";
    assert_eq!(place(pattern(label, "B3/S23")), (Point::new(8, 4), [0.0, 0.25]));
    assert_eq!(place(pattern(label, "B3/S23:T40,20")).0, Point::new(28, 14));
    let moved = format!("#CXRLE Pos=-4,7\n#C {label}\nx = 10, y = 6\n4$8b2o$8b2o!");
    assert_eq!(place(Pattern::read("", moved.as_bytes()).unwrap()).0, Point::new(4, 11));
}

#[test]
fn a_label_rides_with_the_camera_unless_it_is_fixed() {
    let script = script(
        "[[ LABEL 0 0 1 \"a\" LABEL 0 0 1 FIXED \"b\" LABELTRACK 0 1/4 LABELT 20 99 0 LABEL 0 0 1 FIXED \"c\" TRACK 1/2 0 ]]",
    );
    let places = Vec::from_iter(script.labels().iter().map(|it| it.place(40).0));
    assert_eq!(places, [Point::new(20, 0), Point::new(0, 0), Point::new(0, 5)]);
}

#[test]
fn a_label_fades_with_the_zoom_the_distance_and_the_time() {
    let script = script(
        "[[ LABEL 0 0 8 \"a\" COLOR LABEL SpringGreen LABELALPHA .5 LABELSIZE 30 LABELVIEWDIST 20 LABELZOOMRANGE 1 64 LABELT 10 50 4 LABEL 0 0 20 \"b\" ]]",
    );
    let [plain, styled] = script.labels() else { panic!() };
    let by_zoom = [1.0, 2.0, 8.0_f64.sqrt(), 8.0, 33.0]
        .map(|zoom| (plain.opacity(zoom, 500.0, 0) * 100.0).round());
    assert_eq!(by_zoom, [0.0, 0.0, 50.0, 100.0, 0.0]);
    assert_eq!([15.0, 17.5, 21.0].map(|cells| styled.opacity(8.0, cells, 30)), [0.5, 0.25, 0.0]);
    assert_eq!([9, 11, 50, 51].map(|now| styled.opacity(8.0, 0.0, now)), [0.0, 0.25, 0.125, 0.0]);
    assert_eq!((styled.style.colour, styled.size_at(10.0)), (Colour([0, 255, 127]), 15.0));
}

#[test]
fn a_save_keeps_every_command_and_every_place_on_its_cell() {
    let block = "[[ THEME Red X 3 LABEL 8 4 4 \"block\" ARROW 0 0 8 4 2 COLOR LABEL 9 9 9 ]]";
    let mut pattern = pattern(block, "B3/S23");
    assert!(saved(&pattern, Format::Rle).0.contains(block));
    pattern.cells = pattern.cells.cut_to(Rect::new(8, 4, 2, 2)).unwrap();
    let moved = "[[ THEME Red X -1 LABEL 0 0 4 \"block\" ARROW -8 -4 0 0 2 COLOR LABEL 9 9 9 ]]";
    assert!(saved(&pattern, Format::Rle).0.contains(moved));
    for format in [Format::Rle, Format::Macrocell, Format::Plaintext, Format::World] {
        let again = saved(&pattern, format).1;
        let block = again.cells.bounding_box().corner();
        assert_eq!(again.notes.viewer.labels()[0].place(0).0, block, "{format}");
        assert_eq!(again.notes.comments, "");
    }
}

#[test]
fn a_save_in_mid_run_keeps_the_stop_and_what_has_moved() {
    let mut pattern = pattern("[[ TRACK -1/3 0 X 0 STOP 500 LABEL 1 1 4 \"ship\" ]]", "B3/S23");
    pattern.generation = 100;
    let (text, again) = saved(&pattern, Format::Rle);
    assert!(text.contains("X -33.333 STOP 500 LABEL -32.333 1 4"), "{text}");
    let viewer = &again.notes.viewer;
    assert_eq!(
        (viewer.directions().stop, viewer.labels()[0].place(300).0),
        (Some(500), Point::new(-99, 1))
    );
    assert_eq!(again.notes.comments, "");
}

#[test]
fn labels_are_added_moved_reworded_and_removed_whatever_came_before() {
    let before =
        script("[[ TRACK 1 0 LABELTRACK 0 1 LABELVIEWDIST 2 LABELT 0 5 0 LABELZOOMRANGE 1 2 ]]");
    let (far, text) = (Point::new((1 << 60) + 1, -7), "say \"hi\" ]] [[ STOP 1\nthere".to_owned());
    let add = LabelEdit::Add { at: far, zoom: 12.0, velocity: None, text };
    let script = before.edited(&add, 50).unwrap();
    let label = &script.labels()[0];
    assert_eq!((label.place(90).0, label.opacity(12.0, 99.0, 90)), (far, 1.0));
    assert_eq!((&*label.text, script.directions().stop), ("say ”hi” ]] [[ STOP 1\nthere", None));
    let edits = [LabelEdit::Move(0, Point::new(3, 4)), LabelEdit::Reword(0, "new".into())];
    let script = edits.iter().fold(script, |script, edit| script.edited(edit, 7).unwrap());
    assert_eq!(
        (script.labels()[0].place(0).0, &*script.labels()[0].text),
        (Point::new(3, 4), "new")
    );
    assert!(script.edited(&LabelEdit::Remove(0), 0).unwrap().labels().is_empty());
    assert!(script.edited(&LabelEdit::Remove(1), 0).is_err());
    let alone = ViewerScript::default().edited(&add, 0).unwrap();
    assert_eq!(alone.edited(&LabelEdit::Remove(0), 0), Ok(ViewerScript::default()));
}

#[test]
fn any_jumble_of_commands_is_read_shown_and_saved_without_a_panic() {
    let words: Vec<_> = "[[ ]] \" \"é\" LABEL LABEL LABELT LABELTRACK LABELZOOMRANGE TRACK TRACKBOX TRACKLOOP X Y STOP LOOP ARROW PASTE COLOR FIXED 0 1 1 4 -1/3 1/0 0/0 1e308 -1e308 1e-320 nan 9223372036854775807 -9223372036854775808 5/720719999 \n"
        .split(' ').collect();
    let mut random = Random::new(1);
    for _ in 0..3000 {
        let jumble = Vec::from_iter((0..60).map(|_| words[random.below(words.len())]));
        let mut pattern = pattern(&format!("[[ {} ]]", jumble.join(" ")), "B3/S23");
        pattern.generation = [0, 7, 1 << 127][random.below(3)];
        let (viewer, now) = (&pattern.notes.viewer, pattern.generation);
        viewer.directions().track.inspect(|it| _ = it.drift(now, Extent::Plane));
        for label in viewer.labels() {
            assert!((0.0..=1.0).contains(&label.opacity(3.0, 1.0, now)));
            label.place(now);
        }
        // Stray brackets in the prose can close around more, but no label is ever lost.
        assert!(
            saved(&pattern, Format::Rle).1.notes.viewer.labels().len() >= viewer.labels().len()
        );
    }
}

#[test]
fn only_the_place_of_a_paste_moves_with_the_cells() {
    let script =
        script("[[ PASTE RANDCELLS 16 16 40 40 PASTE 2o$ 2o! 7 7 PASTE name 1 2 STOP 5 ]]");
    let moved = script.moved_by(Point::new(3, -1)).text_for(script.anchor);
    assert_eq!(
        moved,
        "[[ PASTE RANDCELLS 16 16 43 39 PASTE 2o$ 2o! 10 6 PASTE name 4 1 STOP 5 ]]\n"
    );
}

#[test]
fn a_moving_label_goes_round_a_torus_and_stays_put_when_the_count_is_changed() {
    let torus = pattern("[[ STOP 200 LABELTRACK 1/4 1/4 LABEL 0 0 4 \"a\" ]]", "B3/S23:T20,20");
    let place = |script: &ViewerScript, now| script.labels()[0].place_on(torus.extent, now).0;
    assert_eq!(place(&torus.notes.viewer, 120), Point::new(0, 0));
    let renumbered = torus.notes.viewer.renumbered(8, 1000);
    assert_eq!(
        (place(&renumbered, 1000), renumbered.directions().stop),
        (Point::new(12, 12), Some(1192))
    );
}

#[test]
fn a_label_shows_at_any_zoom_at_which_it_can_be_added() {
    for zoom in [1.0 / 1024.0, 0.07, 0.3, 64.0] {
        let add = LabelEdit::Add { at: Point::default(), zoom, velocity: None, text: "a".into() };
        let script = ViewerScript::default().edited(&add, 0).unwrap();
        assert_eq!(script.labels()[0].opacity(zoom, 0.0, 0), 1.0, "{zoom}");
    }
}
