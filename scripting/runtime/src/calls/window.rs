//! Requests to the window, the focus, and how the game starts and ends.
//!
//! A headless game has no window, and each request says so once.

use super::WindowModule;
use crate::commands::Command;
use crate::lanes::Access;
use crate::{
    FrameRateCap, WindowLink, WindowMode,
    WindowRequest::{self, *},
};
use perro_ids::NodeID;
use perro_nodes::CursorIcon;

macro_rules! requests {
    ($($(#[$doc:meta])* $name:ident($($arg:ident: $type:ty),*) = $call:literal, $request:expr;)*) => {
        impl<RT: Access> WindowModule<'_, RT> {$(
            $(#[$doc])*
            pub fn $name(&mut self, $($arg: $type),*) {
                self.request($call, $request);
            }
        )*}
    };
}

requests! {
    /// Asks for a title.
    set_title(title: impl Into<String>) = "window_set_title!", Title(title.into());
    /// Asks for a size, in pixels.
    set_size(width: u32, height: u32) = "window_set_size!", Size([width, height]);
    /// Asks for a mode.
    set_mode(mode: WindowMode) = "window_set_mode!", Mode(mode);
    /// Asks for [`WindowMode::Windowed`].
    set_windowed() = "window_set_mode!", Mode(WindowMode::Windowed);
    /// Asks for [`WindowMode::BorderlessFullscreen`].
    set_borderless_fullscreen() = "window_set_mode!", Mode(WindowMode::BorderlessFullscreen);
    /// Asks for a cap on the frame rate.
    set_frame_rate_cap(cap: FrameRateCap) = "window_set_frame_rate_cap!", Cap(cap.checked());
    /// Asks for [`FrameRateCap::RefreshRate`].
    set_refresh_rate_cap() = "window_set_frame_rate_cap!", Cap(FrameRateCap::RefreshRate.checked());
    /// Asks for [`FrameRateCap::Unlimited`].
    set_unlimited_frame_rate() = "window_set_frame_rate_cap!", Cap(FrameRateCap::Unlimited.checked());
    /// Asks for [`FrameRateCap::Fps`].
    set_frame_rate_limit(fps: f32) = "window_set_frame_rate_limit!", Cap(FrameRateCap::Fps(fps).checked());
    /// Asks for a shape of the mouse cursor.
    set_cursor_icon(icon: CursorIcon) = "window_set_cursor_icon!", Cursor(icon);
}

impl<RT: Access> WindowModule<'_, RT> {
    /// Ends the game after this frame.
    pub fn close_app(&mut self) {
        self.0.reach("close_app!").submit(Command::Close(0));
    }

    /// Ends the game after this frame, with this exit code. Of several codes, the highest counts.
    pub fn exit_app(&mut self, code: u8) {
        self.0.reach("exit_app!").submit(Command::Close(code));
    }

    /// The game's command line, without the program. In dev, what follows `--`.
    pub fn app_args(&mut self) -> Vec<String> {
        perro_journal::observe("arguments", self.0.game("app_args!").scripts.args.clone())
    }

    /// Whether the game was built or run with `--headless`. A replay answers as the recorded game did.
    pub fn is_headless(&mut self) -> bool {
        self.0.game("is_headless!");
        perro_journal::observe("headless", !crate::picture::picture().is_drawn)
    }

    /// Gives a button or a text field the focus at the end of this frame; nil takes it away.
    /// While that node is visible, the arrow keys and hovering move the focus too.
    pub fn ui_focus(&mut self, control: NodeID) {
        self.0.game("ui_focus!").scripts.focus.wish = Some(control);
    }

    /// The control that has the focus, or nil.
    pub fn ui_focused(&mut self) -> NodeID {
        self.0.game("ui_focused!").scripts.focus.now
    }

    /// The refresh rate of the window's monitor, in hertz.
    pub fn active_refresh_rate(&mut self) -> Option<f32> {
        let rate = self.with_link("window_get_active_refresh_rate!", |link| link.refresh_rate);
        perro_journal::observe("refresh rate", rate.flatten())
    }

    /// The same as [`active_refresh_rate`](Self::active_refresh_rate).
    pub fn get_active_refresh_rate(&mut self) -> Option<f32> {
        self.active_refresh_rate()
    }

    fn request(&mut self, call: &'static str, request: WindowRequest) {
        self.with_link(call, |link| link.requests.push(request));
    }

    fn with_link<T>(
        &mut self,
        call: &'static str,
        work: impl FnOnce(&mut WindowLink) -> T,
    ) -> Option<T> {
        let game = self.0.game(call);
        if game.scripts.window.is_none() && !perro_journal::is_replaying() {
            let message = |_: &_| format!("{call} does nothing: this game runs without a window");
            game.scripts.reports.miss(call, message);
        }
        game.scripts.window.as_mut().map(work)
    }
}
