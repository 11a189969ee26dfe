//! The window as the game sees it.

use crate::cursor::Cursor;
use crate::hdr::SharedHdr;
use crate::images::{self, fitted};
use crate::listener::Listener;
use crate::{Options, Surface, keys};
use perro_input::{InputEvent, MouseMode};
use perro_nodes::CursorIcon;
use perro_screen::{HdrMode, HdrStatus};
use std::sync::Arc;
use std::time::Duration;
use winit::application::ApplicationHandler;
use winit::dpi::{PhysicalPosition, PhysicalSize};
use winit::event::WindowEvent;
use winit::event_loop::{ActiveEventLoop, EventLoop};
use winit::platform::pump_events::{EventLoopExtPumpEvents, PumpStatus};
use winit::window::{Fullscreen, WindowAttributes, WindowId};

/// The most of the monitor's width and height that a new window takes.
const MONITOR_SHARE: f64 = 0.75;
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
    fn of(cause: impl ToString) -> Self {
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
    event_loop: EventLoop<()>,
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
        let mut event_loop = EventLoop::new().map_err(WindowError::of)?;
        let mut opening = Opening {
            options: &options,
            listener: Listener::default(),
            opened: None,
        };
        while opening.opened.is_none() {
            let status = event_loop.pump_app_events(Some(Duration::ZERO), &mut opening);
            if let PumpStatus::Exit(_) = status {
                break;
            }
        }
        let opened = opening
            .opened
            .ok_or(WindowError::of("the display has gone"))?;
        let mut window = Self {
            window: Arc::new(opened.map_err(WindowError::of)?),
            event_loop,
            listener: opening.listener,
            cursor: Cursor::default(),
            hdr: SharedHdr::default(),
            refresh_rate: None,
            is_minimised: false,
            caret: None,
        };
        window.listener.resize(window.window.inner_size());
        let surface = Surface::new(window.window.clone(), window.hdr.clone(), options);
        Ok((window, surface))
    }

    /// Gives the cursor its `mode`, and adds to `events` what has happened. It does not wait.
    pub fn listen(&mut self, mode: MouseMode, events: &mut Vec<InputEvent>) {
        let listener = &mut self.listener;
        self.cursor.follow(&self.window, mode, listener);
        let status = (self.event_loop).pump_app_events(Some(Duration::ZERO), listener);
        listener.is_closed |= matches!(status, PumpStatus::Exit(_));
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
            self.hdr.lock().display = None;
        }
    }

    /// Whether the player has closed it.
    pub fn is_closed(&self) -> bool {
        self.listener.is_closed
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

    /// Asks the system for a size in pixels.
    pub fn set_size(&mut self, size: [u32; 2]) {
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
fn plain(title: &str) -> String {
    title
        .chars()
        .filter(|it| !it.is_control())
        .take(256)
        .collect()
}

/// winit makes windows only from inside its loop.
struct Opening<'a> {
    options: &'a Options<'a>,
    listener: Listener,
    opened: Option<Result<winit::window::Window, winit::error::OsError>>,
}

impl ApplicationHandler for Opening<'_> {
    fn resumed(&mut self, event_loop: &ActiveEventLoop) {
        self.opened = Some(event_loop.create_window(attributes(self.options, event_loop)));
    }

    fn window_event(&mut self, event_loop: &ActiveEventLoop, id: WindowId, event: WindowEvent) {
        self.listener.window_event(event_loop, id, event);
    }
}

fn attributes(options: &Options<'_>, event_loop: &ActiveEventLoop) -> WindowAttributes {
    let fullscreen = options.presentation.fullscreen;
    let attributes = WindowAttributes::default()
        .with_title(plain(options.title))
        .with_window_icon(options.icon.as_ref().and_then(images::icon))
        .with_fullscreen(fullscreen.then_some(Fullscreen::Borderless(None)));
    // Desktops group and name windows by this, on Wayland too. The default is the program's name.
    #[cfg(target_os = "linux")]
    let attributes = {
        use winit::platform::x11::WindowAttributesExtX11;
        attributes.with_name(plain(options.title), plain(options.title))
    };
    let mut monitors =
        (event_loop.primary_monitor().into_iter()).chain(event_loop.available_monitors());
    let Some(monitor) = monitors.find(|it| it.size().width > 1 && it.size().height > 1) else {
        let size = fitted(options.canvas, [1920, 1080], MONITOR_SHARE);
        return attributes.with_inner_size(PhysicalSize::<u32>::from(size));
    };
    let (room, corner, scale) = (monitor.size(), monitor.position(), monitor.scale_factor());
    let canvas = options.canvas.map(|side| (f64::from(side) * scale) as u32);
    let size = PhysicalSize::<u32>::from(fitted(canvas, room.into(), MONITOR_SHARE));
    let x = corner.x + (room.width - size.width) as i32 / 2;
    let y = corner.y + (room.height - size.height) as i32 / 2;
    // Wayland tells a window its scale only after it has opened.
    let attributes = attributes.with_inner_size(size.to_logical::<f64>(scale));
    attributes.with_position(PhysicalPosition::new(x, y))
}
