//! The real window on a virtual screen, with the real file dialog.
#![cfg(all(feature = "gui", target_os = "linux"))]

use std::process::Command;

use crate::common::screen::{LOAD, QUIT, RESET, RUN, Running, STEP, Screen, wait_for};
use crate::common::{cells, open, project, run};

const APP: &str = env!("CARGO_BIN_EXE_casimulator");

impl Screen {
    /// Waits until the canvas shows this small board, centred, at 10 + 2 pixels a cell.
    #[track_caller]
    fn wait_to_show(&self, board: &crate::common::Automaton) {
        let (area, live) = (board.area(), cells(board));
        let (width, height) = (area.width as i64, area.height as i64);
        let all = || (0..height).flat_map(|y| (0..width).map(move |x| (y, x)));
        let state = |cell| usize::from(live.get(&cell).copied().unwrap_or(0));
        let expected: Vec<_> =
            all().map(|cell| board.info().states[state(cell)].colour.0).collect();
        let middles =
            || all().map(|(y, x)| (300 - 6 * width + 12 * x + 5, 300 - 6 * height + 12 * y + 5));
        wait_for("the cells", || (self.colours(middles()) == expected).then_some(()));
    }
}

#[test]
#[ignore = "needs Xvfb, xdotool and zenity"]
fn a_file_picked_in_the_real_dialog_is_shown_stepped_and_edited() {
    let screen = Screen::new();
    let mut app = Running(screen.command(APP).spawn().unwrap());
    let window = wait_for("the window", || screen.find_window("--name", "casimulator"));
    assert!(screen.xdotool(&["getwindowgeometry", &window]).contains("800x600"));
    wait_for("the first frame", || screen.shows_a_window().then_some(()));

    screen.click(LOAD);
    let path = project("tests/samples/glider-windows.txt");
    wait_for("the dialog", || screen.find_window("--class", "zenity"));
    // The dialog is on the screen a little before it takes keys, so the typing may need repeating.
    wait_for("the dialog to close", || {
        let Some(dialog) = screen.find_window("--class", "zenity") else {
            return Some(());
        };
        screen.xdotool(&[
            "windowfocus",
            &dialog,
            "sleep",
            "1",
            "key",
            "ctrl+l",
            "sleep",
            "0.3",
            "key",
            "ctrl+a",
        ]);
        screen.xdotool(&["type", path.to_str().unwrap()]);
        screen.xdotool(&["sleep", "0.5", "key", "Return", "sleep", "1.5"]);
        None
    });
    let mut board = open(&path);
    screen.wait_to_show(&board);

    screen.click(STEP);
    run(&mut board, 1);
    screen.wait_to_show(&board);

    screen.click((240 + 12 * 9 + 5, 258 + 5));
    board.edit(casimulator::Edit::Paint(&[casimulator::Point::new(9, 0)], 1)).unwrap();
    screen.wait_to_show(&board);

    screen.click(RESET);
    screen.wait_to_show(&open(&path));

    screen.click(RUN);
    screen.click(QUIT);
    assert!(wait_for("the end", || app.0.try_wait().unwrap()).success());
}

#[test]
#[ignore = "needs Xvfb and xdotool"]
fn the_board_that_was_quit_is_there_at_the_next_launch() {
    let (screen, path) = (Screen::new(), project("tests/samples/glider.txt"));
    let (mut app, mut board) =
        (Running(screen.command(APP).arg(&path).spawn().unwrap()), open(&path));
    screen.wait_to_show(&board);
    screen.click(STEP);
    run(&mut board, 1);
    screen.wait_to_show(&board);
    screen.click(QUIT);
    assert!(wait_for("the end", || app.0.try_wait().unwrap()).success());

    wait_for("an empty screen", || (!screen.shows_a_window()).then_some(()));
    let _again = Running(screen.command(APP).spawn().unwrap());
    screen.wait_to_show(&board);
}

#[test]
fn with_no_display_it_says_so_and_points_to_casim() {
    let output = Command::new(APP).env_clear().output().unwrap();
    let message = "error: there is no display to open a window on. casim runs with no window.\n";
    assert_eq!(
        (output.status.code(), String::from_utf8_lossy(&output.stderr)),
        (Some(1), message.into())
    );
}

#[test]
#[ignore = "needs Xvfb and xdotool"]
fn sigterm_saves_the_board_for_the_next_launch() {
    let (screen, path) = (Screen::new(), project("tests/samples/glider.txt"));
    let mut app = Running(screen.command(APP).arg(&path).spawn().unwrap());
    screen.wait_to_show(&open(&path));
    assert!(
        Command::new("sh")
            .args(["-c", &format!("kill {}", app.0.id())])
            .status()
            .unwrap()
            .success()
    );
    assert!(wait_for("the end", || app.0.try_wait().unwrap()).success());

    wait_for("an empty screen", || (!screen.shows_a_window()).then_some(()));
    let _again = Running(screen.command(APP).spawn().unwrap());
    screen.wait_to_show(&open(&path));
}
