//! The real window on a virtual screen, with the real file dialog.
#![cfg(all(feature = "gui", target_os = "linux"))]

mod common;

use std::io::{BufRead, BufReader};
use std::process::{Child, Command, Stdio};
use std::time::{Duration, Instant};

use common::{cells, open, project, run};

/// A process that ends with the test.
struct Running(Child);

impl Drop for Running {
    fn drop(&mut self) {
        let _ = self.0.kill();
        let _ = self.0.wait();
    }
}

struct Screen {
    display: String,
    folder: tempfile::TempDir,
    _server: Running,
}

/// The time limit only keeps a failure from hanging.
#[track_caller]
fn wait_for<T>(what: &str, mut attempt: impl FnMut() -> Option<T>) -> T {
    let started = Instant::now();
    loop {
        if let Some(found) = attempt() {
            return found;
        }
        assert!(started.elapsed() < Duration::from_secs(90), "gave up waiting for {what}");
        std::thread::sleep(Duration::from_millis(100));
    }
}

impl Screen {
    fn new() -> Self {
        let folder = tempfile::tempdir().expect("a folder");
        let mut server = Command::new("Xvfb");
        server
            .args("-displayfd 1 -nolisten tcp -screen 0 1280x900x24 -fbdir".split(' '))
            .arg(folder.path());
        let mut server =
            Running(server.stdout(Stdio::piped()).stderr(Stdio::null()).spawn().expect("Xvfb"));
        let mut number = String::new();
        BufReader::new(server.0.stdout.as_mut().expect("a pipe"))
            .read_line(&mut number)
            .expect("a display");
        Self { display: format!(":{}", number.trim()), folder, _server: server }
    }

    /// Kept apart from any real desktop, whose portal would otherwise answer for the dialog.
    fn command(&self, program: &str) -> Command {
        let mut command = Command::new(program);
        command
            .env("DISPLAY", &self.display)
            .env("DBUS_SESSION_BUS_ADDRESS", "disabled:")
            .env_remove("WAYLAND_DISPLAY");
        command
            .env("HOME", self.folder.path())
            .env("WINIT_X11_SCALE_FACTOR", "1")
            .current_dir(self.folder.path());
        command
    }

    fn xdotool(&self, arguments: &[&str]) -> String {
        let output = self.command("xdotool").args(arguments).output().expect("xdotool");
        String::from_utf8_lossy(&output.stdout).trim().to_owned()
    }

    fn find_window(&self, by: &str, name: &str) -> Option<String> {
        self.xdotool(&["search", "--onlyvisible", by, name]).lines().last().map(str::to_owned)
    }

    fn click(&self, (x, y): (i64, i64)) {
        self.xdotool(&["mousemove", &x.to_string(), &y.to_string(), "sleep", "0.2", "click", "1"]);
        // The pointer is drawn into the screen, where it would hide a cell.
        self.xdotool(&["sleep", "0.2", "mousemove", "1000", "800"]);
    }

    /// The red, green and blue at each of the places. Xvfb keeps the screen in an XWD file.
    fn colours(&self, places: impl Iterator<Item = (i64, i64)>) -> Vec<[u8; 3]> {
        let image = std::fs::read(self.folder.path().join("Xvfb_screen0")).expect("the screen");
        let field = |nth: usize| u32::from_be_bytes(image.as_chunks().0[nth]) as usize;
        let (pixels, line_bytes) = (&image[field(0) + 12 * field(19)..], field(12));
        let colour = |pixel: &[u8]| [pixel[2], pixel[1], pixel[0]];
        places.map(|(x, y)| colour(&pixels[y as usize * line_bytes + x as usize * 4..])).collect()
    }

    /// Waits until the canvas shows this small board, centred, at 10 + 2 pixels a cell.
    #[track_caller]
    fn wait_to_show(&self, board: &common::Automaton) {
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

const STEP: (i64, i64) = (638, 57);
const RUN: (i64, i64) = (700, 57);
const RESET: (i64, i64) = (650, 115);
const LOAD: (i64, i64) = (650, 173);
const QUIT: (i64, i64) = (760, 578);

#[test]
#[ignore = "needs Xvfb, xdotool and zenity"]
fn a_file_picked_in_the_real_dialog_is_shown_stepped_and_edited() {
    let screen = Screen::new();
    let mut app = Running(screen.command(env!("CARGO_BIN_EXE_casimulator")).spawn().unwrap());
    let window = wait_for("the window", || screen.find_window("--name", "casimulator"));
    assert!(screen.xdotool(&["getwindowgeometry", &window]).contains("800x600"));
    wait_for("the first frame", || {
        (screen.colours([(795, 5)].into_iter()) != [[0; 3]]).then_some(())
    });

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
