//! A virtual screen for the real window.

use std::io::{BufRead, BufReader};
use std::process::{Child, Command, Stdio};
use std::time::{Duration, Instant};

pub(crate) const STEP: (i64, i64) = (638, 57);
pub(crate) const RUN: (i64, i64) = (700, 57);
pub(crate) const RESET: (i64, i64) = (650, 115);
pub(crate) const LOAD: (i64, i64) = (650, 173);
pub(crate) const QUIT: (i64, i64) = (770, 578);

/// A process that ends with the test.
pub(crate) struct Running(pub(crate) Child);

impl Drop for Running {
    fn drop(&mut self) {
        let _ = self.0.kill();
        let _ = self.0.wait();
    }
}

pub(crate) struct Screen {
    display: String,
    pub(crate) folder: tempfile::TempDir,
    _server: Running,
}

/// The time limit only keeps a failure from hanging.
#[track_caller]
pub(crate) fn wait_for<T>(what: &str, mut attempt: impl FnMut() -> Option<T>) -> T {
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
    pub(crate) fn new() -> Self {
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
    pub(crate) fn command(&self, program: &str) -> Command {
        let mut command = Command::new(program);
        command
            .env("DISPLAY", &self.display)
            .env("DBUS_SESSION_BUS_ADDRESS", "disabled:")
            .env_remove("WAYLAND_DISPLAY")
            .env_remove("XDG_DATA_HOME");
        command
            .env("HOME", self.folder.path())
            .env("WINIT_X11_SCALE_FACTOR", "1")
            .current_dir(self.folder.path());
        command
    }

    pub(crate) fn xdotool(&self, arguments: &[&str]) -> String {
        let output = self.command("xdotool").args(arguments).output().expect("xdotool");
        String::from_utf8_lossy(&output.stdout).trim().to_owned()
    }

    pub(crate) fn find_window(&self, by: &str, name: &str) -> Option<String> {
        self.xdotool(&["search", "--onlyvisible", by, name]).lines().last().map(str::to_owned)
    }

    pub(crate) fn click(&self, (x, y): (i64, i64)) {
        self.xdotool(&["mousemove", &x.to_string(), &y.to_string(), "sleep", "0.2", "click", "1"]);
        // The pointer is drawn into the screen, where it would hide a cell.
        self.xdotool(&["sleep", "0.2", "mousemove", "1000", "800"]);
    }

    /// The red, green and blue at each of the places. Xvfb keeps the screen in an XWD file.
    pub(crate) fn colours(&self, places: impl Iterator<Item = (i64, i64)>) -> Vec<[u8; 3]> {
        let image = std::fs::read(self.folder.path().join("Xvfb_screen0")).expect("the screen");
        let field = |nth: usize| u32::from_be_bytes(image.as_chunks().0[nth]) as usize;
        let (pixels, line_bytes) = (&image[field(0) + 12 * field(19)..], field(12));
        let colour = |pixel: &[u8]| [pixel[2], pixel[1], pixel[0]];
        places.map(|(x, y)| colour(&pixels[y as usize * line_bytes + x as usize * 4..])).collect()
    }

    pub(crate) fn shows_a_window(&self) -> bool {
        self.colours([(795, 5)].into_iter()) != [[0; 3]]
    }
}
