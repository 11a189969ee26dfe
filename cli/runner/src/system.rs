//! What the runner needs of an operating system. `system/browser.rs` gives the same on a page.
//!
//! A game is a future, so that it can give way to a browser. Here it never has to.

mod library;
mod quit;

pub(crate) use library::load_library;
#[cfg(all(target_os = "android", feature = "window"))]
pub use perro_window::AndroidApp;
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
pub(crate) fn drive(game: impl Future<Output = Result<bool, RunError>>) -> ExitCode {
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

/// The `android_main` of a shipped game. It ends the process, which could not open a second window.
#[cfg(all(target_os = "android", feature = "window"))]
pub fn run_on_android(app: AndroidApp, main: fn() -> ExitCode) -> ! {
    if let Some(folder) = app.internal_data_path() {
        perro_modules::GIVEN_FOLDER.get_or_init(|| folder);
    }
    // An activity that is made anew in a living process would find a game that has lost its own.
    let is_first = perro_window::ANDROID_APP.set(app).is_ok();
    std::process::exit((!is_first || main() != ExitCode::SUCCESS).into())
}
