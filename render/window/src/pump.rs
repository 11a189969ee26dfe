//! Opens a window and fetches its events, where the game's loop may ask for them.

use crate::images::{self, fitted};
use crate::listener::Listener;
use crate::window::plain;
use crate::{Options, WindowError};
use std::time::Duration;
use winit::application::ApplicationHandler;
use winit::dpi::{PhysicalPosition, PhysicalSize};
use winit::event::WindowEvent;
use winit::event_loop::{ActiveEventLoop, EventLoop};
#[cfg(target_os = "android")]
pub use winit::platform::android::activity::AndroidApp;
use winit::platform::pump_events::{EventLoopExtPumpEvents, PumpStatus};
use winit::window::{Fullscreen, Window, WindowAttributes, WindowId};

/// The most of the monitor's width and height that a new window takes.
const MONITOR_SHARE: f64 = 0.75;

/// The activity. It must be set before a window opens.
#[cfg(target_os = "android")]
pub static ANDROID_APP: std::sync::OnceLock<AndroidApp> = std::sync::OnceLock::new();

pub(crate) struct Pump(EventLoop<()>);

impl Pump {
    pub(crate) fn open(
        options: &Options<'_>,
        listener: &mut Listener,
    ) -> Result<(Self, Window), WindowError> {
        let builder = &mut EventLoop::builder();
        #[cfg(target_os = "android")]
        if let Some(app) = ANDROID_APP.get() {
            winit::platform::android::EventLoopBuilderExtAndroid::with_android_app(
                builder,
                app.clone(),
            );
        }
        let mut event_loop = builder.build().map_err(WindowError::of)?;
        let mut opening = Opening {
            options,
            listener,
            opened: None,
        };
        // A desktop is ready in the first round. Android waits until the game is in front.
        let mut patience = Duration::ZERO;
        while opening.opened.is_none() {
            if let PumpStatus::Exit(_) = event_loop.pump_app_events(Some(patience), &mut opening) {
                break;
            }
            patience = Duration::from_millis(50);
        }
        let opened = opening
            .opened
            .ok_or(WindowError::of("the display has gone"))?;
        Ok((Self(event_loop), opened.map_err(WindowError::of)?))
    }

    /// Tells `listener` what has happened, without waiting.
    pub(crate) fn run(&mut self, listener: &mut Listener) {
        let status = self.0.pump_app_events(Some(Duration::ZERO), listener);
        listener.is_closed |= matches!(status, PumpStatus::Exit(_));
    }
}

/// winit makes windows only from inside its loop.
struct Opening<'a> {
    options: &'a Options<'a>,
    listener: &'a mut Listener,
    opened: Option<Result<Window, winit::error::OsError>>,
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
