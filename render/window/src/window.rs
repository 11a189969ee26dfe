//! The window as the game sees it.

use crate::cursor::Cursor;
use crate::hdr::SharedHdr;
use crate::listener::Listener;
use crate::pump::Pump;
use crate::{Options, Surface, keys};
use perro_input::{InputEvent, MouseMode};
use perro_nodes::CursorIcon;
use perro_screen::{HdrMode, HdrStatus};
use std::sync::Arc;
use winit::dpi::{PhysicalPosition, PhysicalSize};
use winit::window::Fullscreen;

/// X11 counts in 16 bits with a sign.
const LONGEST_SIDE: u32 = i16::MAX as u32;

/// Why there is no window.
#[derive(Debug, thiserror::Error)]
pub enum WindowError {
    /// There is no display, or it refused.
    #[error(
        "cannot open a window: {0}\n\
         note: without a display, set PERRO_OFFSCREEN=1280x720 to draw the game unseen, \
         or give `perro dev` or `perro build` the flag `--headless` to draw nothing\n\
         note: under X11 on Debian and Ubuntu, a window needs \
         `apt install libx11-xcb1 libxcursor1 libxi6 libxkbcommon-x11-0`"
    )]
    Display(String),
    /// An environment variable cannot be read.
    #[error("{name} is `{value}`, but must be {expected}")]
    Variable {
        /// Its name.
        name: &'static str,
        /// Its value.
        value: String,
        /// What it may be.
        expected: String,
    },
}

impl WindowError {
    /// winit starts such a message with a place in its own source.
    pub(crate) fn of(cause: impl ToString) -> Self {
        let cause = cause.to_string();
        let rest = cause
            .strip_prefix("os error at ")
            .and_then(|it| it.split_once(": "));
        Self::Display(rest.map_or(&*cause, |it| it.1).trim_end_matches('.').into())
    }
}

/// The game's window. There can be one in a process, on its main thread.
pub struct Window {
    window: Arc<winit::window::Window>,
    pump: Pump,
    listener: Listener,
    cursor: Cursor,
    hdr: SharedHdr,
    refresh_rate: Option<f32>,
    is_minimised: bool,
    caret: Option<[[f32; 2]; 2]>,
}

impl Window {
    /// Opens it, and gives with it the surface to draw to.
    pub fn open(options: Options<'_>) -> Result<(Self, Surface), WindowError> {
        let mut listener = Listener::default();
        let (pump, window) = Pump::open(&options, &mut listener)?;
        let mut window = Self {
            window: Arc::new(window),
            pump,
            listener,
            cursor: Cursor::default(),
            hdr: SharedHdr::default(),
            refresh_rate: None,
            is_minimised: false,
            caret: None,
        };
        window.listener.resize(window.window.inner_size());
        let surface = Surface::new(
            window.window.clone(),
            window.hdr.clone(),
            window.listener.bound.clone(),
            options,
        );
        Ok((window, surface))
    }

    /// Gives the cursor its `mode`, and adds to `events` what has happened. It does not wait.
    pub fn listen(&mut self, mode: MouseMode, events: &mut Vec<InputEvent>) {
        let listener = &mut self.listener;
        self.cursor.follow(&self.window, mode, listener);
        self.pump.run(listener);
        events.append(&mut listener.events);
        if listener.is_closed {
            return;
        }
        // No event says this on X11.
        self.is_minimised = !listener.has_focus && self.window.is_minimized() == Some(true);
        if std::mem::take(&mut listener.has_moved) {
            let monitor = self.window.current_monitor();
            let rate = monitor.and_then(|monitor| monitor.refresh_rate_millihertz());
            self.refresh_rate = rate.filter(|&it| it > 0).map(|it| it as f32 / 1000.0);
            self.hdr.lock().asked = None;
        }
    }

    /// Whether the player has closed it.
    pub fn is_closed(&self) -> bool {
        self.listener.is_closed
    }

    /// Whether the system has put the game to sleep, as a phone does behind another app.
    pub fn is_suspended(&self) -> bool {
        self.listener.is_suspended
    }

    /// The size of its contents in pixels, unless none of them can be seen.
    pub fn visible_size(&self) -> Option<[u32; 2]> {
        let Listener {
            size, is_covered, ..
        } = self.listener;
        (!self.is_minimised && !is_covered && !size.contains(&0)).then_some(size)
    }

    /// That of its monitor in hertz, if the system knows it.
    pub fn refresh_rate(&self) -> Option<f32> {
        self.refresh_rate
    }

    /// Asks for `mode` from the next frame on, and gives the state of the last.
    pub fn follow_hdr(&self, mode: HdrMode) -> Option<HdrStatus> {
        let mut hdr = self.hdr.lock();
        hdr.mode = mode;
        hdr.status
    }

    /// Changes its title.
    pub fn set_title(&self, title: &str) {
        self.window.set_title(&plain(title));
    }

    /// Asks the system for a size in pixels. On a page the game always fills the frame.
    pub fn set_size(&mut self, size: [u32; 2]) {
        if cfg!(target_family = "wasm") {
            return;
        }
        let size = PhysicalSize::<u32>::from(size.map(|side| side.clamp(1, LONGEST_SIDE)));
        if let Some(at_once) = self.window.request_inner_size(size) {
            self.listener.resize(at_once);
        }
    }

    /// Makes it fill its monitor, with no frame, or not.
    pub fn set_fullscreen(&self, is_on: bool) {
        (self.window).set_fullscreen(is_on.then_some(Fullscreen::Borderless(None)));
    }

    /// Lets an input method compose text beside a caret with this corner and size, or turns it off.
    pub fn set_caret(&mut self, caret: Option<[[f32; 2]; 2]>) {
        let old = std::mem::replace(&mut self.caret, caret);
        if old.is_some() != caret.is_some() {
            self.window.set_ime_allowed(caret.is_some());
        }
        if let Some([corner, size]) = caret.filter(|_| old != caret) {
            (self.window).set_ime_cursor_area(
                PhysicalPosition::<f32>::from(corner),
                PhysicalSize::<f32>::from(size),
            );
        }
    }

    /// Changes the shape of the cursor over it.
    pub fn set_cursor_icon(&self, icon: CursorIcon) {
        self.window.set_cursor(keys::icon(icon));
    }
}

/// A title that every system takes: X11 refuses a NUL, and Wayland a long message.
pub(crate) fn plain(title: &str) -> String {
    title
        .chars()
        .filter(|it| !it.is_control())
        .take(256)
        .collect()
}
