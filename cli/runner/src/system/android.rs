//! The start and the end of a game on Android. Its process ends with it, since that could not open a second window.

use ndk_sys::ANativeActivity;
pub use perro_window::AndroidApp;
use std::ffi::c_void;
use std::process::{self, ExitCode};
use std::time::Duration;

/// How long a game has for `on_removal`. Android waits longer than that.
const LAST_WORDS: Duration = Duration::from_secs(3);

/// The `android_main` of a shipped game.
pub fn run_on_android(app: AndroidApp, main: fn() -> ExitCode) -> ! {
    if let Some(folder) = app.internal_data_path() {
        perro_modules::GIVEN_FOLDER.get_or_init(|| folder);
    }
    perro_window::ANDROID_APP.get_or_init(|| app);
    process::exit((main() != ExitCode::SUCCESS).into())
}

/// The entry that the APK's manifest names. winit does not pass on the end of the activity, which would
/// then wait for the game for ever, so this has it asked to quit.
///
/// # Safety
/// The arguments must be those that Android gives `ANativeActivity_onCreate`.
#[unsafe(no_mangle)]
unsafe extern "C" fn perro_on_create(
    activity: *mut ANativeActivity,
    state: *mut c_void,
    size: usize,
) {
    extern "C" fn on_destroy(_: *mut ANativeActivity) {
        let _ = signal_hook::low_level::raise(signal_hook::consts::SIGTERM);
        std::thread::sleep(LAST_WORDS);
        process::exit(1)
    }
    // SAFETY: by the caller's promise; and an activity's table of callbacks is its own to fill in.
    unsafe {
        ndk_sys::ANativeActivity_onCreate(activity, state, size);
        (*(*activity).callbacks).onDestroy = Some(on_destroy);
    }
}
