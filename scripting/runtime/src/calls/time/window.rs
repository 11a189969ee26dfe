//! Requests to the window. A headless game has none, and each call says so once.

use crate::calls::WindowModule;
use crate::lanes::Access;
use crate::{FrameRateCap, WindowMode};
use perro_nodes::CursorIcon;

macro_rules! requests {
    ($($(#[$doc:meta])* $name:ident($($arg:ident: $type:ty),*) = $call:literal;)*) => {
        impl<RT: Access> WindowModule<'_, RT> {$(
            $(#[$doc])*
            pub fn $name(&mut self, $($arg: $type),*) {
                self.report_no_window($call);
            }
        )*}
    };
}

requests! {
    /// Asks for a title.
    set_title(_title: impl Into<String>) = "window_set_title!";
    /// Asks for a size, in pixels.
    set_size(_width: u32, _height: u32) = "window_set_size!";
    /// Asks for a mode.
    set_mode(_mode: WindowMode) = "window_set_mode!";
    /// Asks for [`WindowMode::Windowed`].
    set_windowed() = "window_set_mode!";
    /// Asks for [`WindowMode::BorderlessFullscreen`].
    set_borderless_fullscreen() = "window_set_mode!";
    /// Asks for a cap on the frame rate.
    set_frame_rate_cap(_cap: FrameRateCap) = "window_set_frame_rate_cap!";
    /// Asks for [`FrameRateCap::RefreshRate`].
    set_refresh_rate_cap() = "window_set_frame_rate_cap!";
    /// Asks for [`FrameRateCap::Unlimited`].
    set_unlimited_frame_rate() = "window_set_frame_rate_cap!";
    /// Asks for [`FrameRateCap::Fps`].
    set_frame_rate_limit(_fps: f32) = "window_set_frame_rate_limit!";
    /// Asks for a shape of the mouse cursor.
    set_cursor_icon(_icon: CursorIcon) = "window_set_cursor_icon!";
}

impl<RT: Access> WindowModule<'_, RT> {
    /// The refresh rate of the window's monitor, in hertz.
    pub fn active_refresh_rate(&mut self) -> Option<f32> {
        self.report_no_window("window_get_active_refresh_rate!");
        None
    }

    /// The same as [`active_refresh_rate`](Self::active_refresh_rate).
    pub fn get_active_refresh_rate(&mut self) -> Option<f32> {
        self.active_refresh_rate()
    }

    fn report_no_window(&mut self, call: &'static str) {
        let message = |_: &_| format!("{call} does nothing: this game runs without a window");
        self.0.game(call).scripts.reports.miss(call, message);
    }
}
