//! An X server of a test's own, with a keyboard and a mouse to work and a screen to look at.

use crate::process::{PLAYING, Running, command};
use rustix::process::Signal;
use std::{
    fs, thread,
    time::{Duration, Instant},
};

const SCREEN: [usize; 2] = [640, 360];

/// It has no window manager, so a window is where it asks to be, and has the focus when given it.
pub struct Desktop {
    server: Running,
    /// Holds the file that the server draws to.
    folder: tempfile::TempDir,
    /// The value of `DISPLAY`.
    pub name: String,
}

impl Desktop {
    pub fn start() -> Self {
        let (folder, [width, height]) = (tempfile::tempdir().unwrap(), SCREEN);
        let flags =
            format!("-displayfd 1 -nolisten tcp -noreset -screen 0 {width}x{height}x24 -fbdir");
        let mut server = Running::start(command("Xvfb").args(flags.split(' ')).arg(folder.path()));
        let started = server.wait_until(PLAYING, |run| run.stdout.contains('\n'));
        assert_eq!(started.status, None, "{started}");
        let name = format!(":{}", started.stdout.trim());
        Self {
            server,
            folder,
            name,
        }
    }

    /// Runs one line of `xdotool`, and gives what it prints.
    #[track_caller]
    pub fn work(&self, line: &str) -> String {
        let mut xdotool = command("xdotool");
        let run = Running::start(xdotool.args(line.split(' ')).env("DISPLAY", &self.name));
        run.finish(PLAYING).succeeds().stdout.trim().to_owned()
    }

    /// Waits for the window with this title, gives it the focus, and returns its ID.
    pub fn focus(&self, title: &str) -> String {
        let window = self.work(&format!("search --sync --onlyvisible --name ^{title}$"));
        self.work(&format!("windowfocus --sync {window}"));
        window
    }

    pub fn look(&self) -> Screenshot {
        // An XWD file: a header, a palette, and then rows of blue, green, red and a spare byte.
        let file = fs::read(self.folder.path().join("Xvfb_screen0")).unwrap();
        let pixels = file[file.len() - SCREEN[0] * SCREEN[1] * 4..].as_chunks().0;
        Screenshot(Vec::from_iter(pixels.iter().map(|&[b, g, r, _]| [r, g, b])))
    }

    /// Waits until what is `measured` of the screen is as `expected`.
    #[track_caller]
    pub fn shows<T: PartialEq + std::fmt::Debug>(
        &self,
        measured: impl Fn(&Screenshot) -> T,
        expected: T,
    ) {
        let start = Instant::now();
        loop {
            let found = measured(&self.look());
            if found == expected {
                return;
            }
            assert!(start.elapsed() < PLAYING, "{found:?} is not {expected:?}");
            thread::sleep(Duration::from_millis(20));
        }
    }
}

impl Drop for Desktop {
    /// A server that is killed leaves its socket behind.
    fn drop(&mut self) {
        if self.server.wait_until(PLAYING, |_| true).status.is_none() {
            self.server.signal(Signal::TERM);
            self.server.wait_until(PLAYING, |_| false);
        }
    }
}

#[derive(PartialEq)]
pub struct Screenshot(Vec<[u8; 3]>);

impl Screenshot {
    /// The left, top, width and height of the box around the pixels that are `wanted`.
    pub fn bounds(&self, wanted: impl Fn([u8; 3]) -> bool) -> Option<[usize; 4]> {
        let places = Vec::from_iter((0..self.0.len()).filter(|&at| wanted(self.0[at])));
        let columns = places.iter().map(|at| at % SCREEN[0]);
        let (left, right) = (columns.clone().min()?, columns.max()?);
        let (top, bottom) = (places.first()? / SCREEN[0], places.last()? / SCREEN[0]);
        Some([left, top, right + 1 - left, bottom + 1 - top])
    }

    /// The middle, to the nearest five pixels, of what is mostly red (0), green (1) or blue (2).
    pub fn patch(&self, channel: usize) -> Option<[usize; 2]> {
        let leads =
            |pixel: [u8; 3], by: usize| pixel[channel].saturating_sub(pixel[(channel + by) % 3]);
        let [left, top, width, height] = self.bounds(|it| leads(it, 1).min(leads(it, 2)) > 80)?;
        Some([left + width / 2, top + height / 2].map(|at| (at + 2) / 5 * 5))
    }
}
