//! Starts Steamworks for a game that has it.

use crate::run::say;
use perro_baked::Settings;
use perro_net::steam::Backend;

/// `perro_steam::start`, which the runner does not link itself.
pub type StartSteam = unsafe fn(&Settings, bool) -> Result<&'static dyn Backend, String>;

/// Fails every call, and says nothing.
struct Absent;

impl Backend for Absent {}

/// A shipped game calls this before it starts a thread. In dev, `perro` has set Steam's variables.
pub(crate) fn start(
    start: StartSteam,
    settings: &Settings,
    is_replay: bool,
) -> &'static dyn Backend {
    if is_replay {
        return &Absent;
    }
    // SAFETY: as above.
    unsafe { start(settings, !cfg!(feature = "window")) }.unwrap_or_else(|cause| {
        say(&format!("warning: the game runs without Steam: {cause}"));
        &Absent
    })
}
