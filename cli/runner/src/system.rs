//! What the runner needs of an operating system. `system/browser.rs` gives the same on a page.
//!
//! A game is a future, so that it can give way to a browser. Here it never has to.

#[cfg(all(target_os = "android", feature = "window"))]
mod android;
mod library;
mod quit;

#[cfg(all(target_os = "android", feature = "window"))]
pub use android::{AndroidApp, run_on_android};
pub(crate) use library::load_library;
pub(crate) use quit::Quit;

use crate::error::RunError;
use std::process::ExitCode;
use std::time::Duration;

/// How long before its time a frame may begin.
pub(crate) const SLACK: Duration = Duration::ZERO;

pub(crate) fn variable(name: &str) -> Option<String> {
    Some(std::env::var_os(name)?.to_string_lossy().into_owned())
}

/// Runs a game to its end.
pub(crate) fn drive(game: impl Future<Output = Result<u8, RunError>>) -> ExitCode {
    let outcome = pollster::block_on(game);
    #[cfg(windows)]
    if let Err(error) = &outcome {
        alert(&error.to_string());
    }
    crate::run::finish(outcome)
}

/// Gives the system its turn between two frames.
pub(crate) async fn give_way() {}

pub(crate) async fn nap(time: Duration) {
    std::thread::sleep(time);
}

/// Takes away what a page shows while the game loads.
pub(crate) fn started() {}

/// Only a page has routes.
#[cfg(feature = "window")]
pub(crate) fn follow_link(_: &str) {}

/// Names the page.
#[cfg(feature = "window")]
pub(crate) fn set_title(_: &str) {}

/// Shows `message` in a box, if the game has no console to say it on.
#[cfg(windows)]
fn alert(message: &str) {
    use std::os::windows::io::AsRawHandle;
    #[link(name = "user32")]
    unsafe extern "system" {
        fn MessageBoxW(owner: usize, text: *const u16, title: *const u16, kind: u32) -> i32;
    }
    const ERROR_ICON: u32 = 0x10;
    if std::io::stderr().as_raw_handle().is_null() {
        let text = Vec::from_iter(message.encode_utf16().chain([0]));
        // SAFETY: the text ends in a zero, and the box needs neither an owner nor a title.
        unsafe { MessageBoxW(0, text.as_ptr(), std::ptr::null(), ERROR_ICON) };
    }
}
