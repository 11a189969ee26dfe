//! Opens the window, and passes on what scripts ask of it.

use super::devices::Exchange;
use crate::run::{Setup, say};
use crate::system::variable;
use perro_assets::Assets;
use perro_baked::Settings;
use perro_input::{Edit, InputEvent, KeyCode};
use perro_nodes::CursorIcon;
use perro_scripting::{WindowMode, WindowRequest, guarded};
use perro_ui::Wants;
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

/// What scripts and the user interface share of the desktop.
pub(super) struct Desktop {
    clipboard: Option<Exchange>,
    /// The cursor that scripts want, and the one that is shown.
    icons: [CursorIcon; 2],
}

impl Desktop {
    pub(super) fn new(clipboard: Option<Exchange>) -> Self {
        let icons = [CursorIcon::Default; 2];
        Self { clipboard, icons }
    }

    pub(super) fn grant(&mut self, window: &mut Window, request: WindowRequest) {
        match request {
            WindowRequest::Title(title) => {
                window.set_title(&title);
                crate::system::set_title(&title);
            }
            WindowRequest::Size(size) => window.set_size(size),
            WindowRequest::Mode(mode) => window.set_fullscreen(mode != WindowMode::Windowed),
            WindowRequest::Cursor(icon) => self.icons[0] = icon,
            WindowRequest::Cap(_) => {}
        }
    }

    pub(super) fn serve(&mut self, window: &mut Window, wants: &mut Wants) {
        if let Some(href) = wants.link.take() {
            crate::system::follow_link(&perro_source::route_of(&href));
        }
        let icon = wants.cursor.unwrap_or(self.icons[0]);
        if std::mem::replace(&mut self.icons[1], icon) != icon {
            window.set_cursor_icon(icon);
        }
        window.set_caret(
            wants
                .caret
                .map(|it| [it.min.to_array(), it.size.to_array()]),
        );
        wants
            .copied
            .take()
            .and_then(|text| self.exchange(Some(text)));
    }

    /// The clipboard is read only for a game that has somewhere to paste, or is being clicked into.
    pub(super) fn fill_pastes(&mut self, wants: &Wants, events: &mut [InputEvent]) {
        let mut may_paste = wants.caret.is_some();
        for event in events {
            match event {
                InputEvent::MouseButton { .. }
                | InputEvent::Key {
                    key: KeyCode::Tab, ..
                } => may_paste = true,
                InputEvent::Edit(Edit::Paste(text)) if may_paste => {
                    *text = self.exchange(None).unwrap_or_default()
                }
                _ => {}
            }
        }
    }

    fn exchange(&mut self, copied: Option<String>) -> Option<String> {
        let warn = |cause: &String| say(&format!("warning: cannot use the clipboard: {cause}"));
        self.clipboard.as_mut()?(copied).inspect_err(warn).ok()
    }
}
