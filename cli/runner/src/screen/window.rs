//! Opens the window, and passes on what scripts ask of it.

use crate::environment::variable;
use crate::run::{Setup, say};
use perro_assets::Assets;
use perro_baked::Settings;
use perro_scripting::{WindowMode, WindowRequest, guarded};
use perro_window::{Options, Presentation, Surface, Window, WindowError};

pub(super) fn open(setup: &Setup<'_>, assets: &Assets) -> Result<(Window, Surface), WindowError> {
    let settings = setup.settings;
    // Only the default may be absent without a word.
    let image = |path: &str| {
        let is_wanted = path != Settings::DEFAULT_ICON || setup.content.0.contains(path);
        is_wanted.then(|| assets.get_at(path))?
    };
    let options = Options {
        title: &settings.name,
        canvas: settings.graphics.aspect_ratio.canvas(),
        presentation: Presentation::read(settings.graphics.vsync, variable)?,
        icon: image(&settings.icon),
        splash: image(&settings.startup_splash),
        warn: say,
    };
    // winit panics when a library that it loads, such as libxkbcommon-x11, is not installed.
    let opened = guarded(|| Window::open(options));
    let opened = opened.map_err(|panic| WindowError::Display(panic.to_string()))??;
    setup.boot.note("window opened");
    Ok(opened)
}

pub(super) fn grant(window: &mut Window, request: WindowRequest) {
    match request {
        WindowRequest::Title(title) => window.set_title(&title),
        WindowRequest::Size(size) => window.set_size(size),
        WindowRequest::Mode(mode) => window.set_fullscreen(mode != WindowMode::Windowed),
        WindowRequest::Cursor(icon) => window.set_cursor_icon(icon),
        WindowRequest::Cap(_) => {}
    }
}
