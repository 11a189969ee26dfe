//! Catches a panic, and finds the line of the script that it came from.
//!
//! The panic hook notes where a panic on a frame thread began, and prints nothing; whoever catches
//! it knows the script and the node, and reports all of it in one message.

use std::any::Any;
use std::backtrace::Backtrace;
use std::fmt;
use std::sync::{Mutex, MutexGuard, PoisonError};
use std::thread::{self, ThreadId};

/// What precedes a script's path in the file names that the compiler records.
/// In a trace they are the originals, counted from the generated workspace.
const SCRIPT_ROOTS: [&str; 3] = ["scripts/src/../res/", "scripts/res/", ".perro/../res/"];

const NOT_TEXT: &str = "a value that is not text";

/// Where the latest panic of each thread began.
static SITES: Mutex<Vec<(ThreadId, Site)>> = Mutex::new(Vec::new());

struct Site {
    /// File, line and column.
    place: String,
    /// The way there, if that is not in a script.
    trace: Option<Backtrace>,
}

/// A panic that was caught. It displays as its message and its place.
pub struct Panic(Box<(String, Option<Site>)>);

/// Runs `work`, and catches its panic. This costs nothing unless there is one.
#[inline(always)]
pub fn guarded<T>(work: impl FnOnce() -> T) -> Result<T, Panic> {
    perro_jobs::catch(work).map_err(caught)
}

#[cold]
#[inline(never)]
fn caught(payload: Box<dyn Any + Send>) -> Panic {
    let text = payload.downcast_ref::<String>().map(String::as_str);
    let text = text.or_else(|| payload.downcast_ref().copied());
    let message = text.unwrap_or(NOT_TEXT).to_owned();
    // A job's panic is caught on the main thread, wherever it began.
    let site = take_site().or_else(|| sites().pop().map(|(_, site)| site));
    Panic(Box::new((message, site)))
}

fn sites() -> MutexGuard<'static, Vec<(ThreadId, Site)>> {
    SITES.lock().unwrap_or_else(PoisonError::into_inner)
}

fn take_site() -> Option<Site> {
    let (mut sites, this) = (sites(), thread::current().id());
    let index = sites.iter().position(|(thread, _)| *thread == this)?;
    Some(sites.swap_remove(index).1)
}

/// Makes panics on the frame's threads silent until they are caught by [`guarded`]. Each dynamic
/// library has a hook of its own, so each must call this. In a browser none is caught, and the hook reports it.
pub fn install_panic_hook() {
    let default = std::panic::take_hook();
    std::panic::set_hook(Box::new(move |info| {
        let Some(place) = info.location().filter(|_| perro_jobs::is_frame_thread()) else {
            return default(info);
        };
        let place = place.to_string();
        if cfg!(panic = "abort") {
            let message = info.payload_as_str().unwrap_or(NOT_TEXT);
            let place = in_script(&place).unwrap_or(place);
            return perro_modules::log::error(format_args!(
                "the game panicked: {message}\n --> {place}"
            ));
        }
        let trace = in_script(&place).is_none().then(Backtrace::force_capture);
        take_site();
        sites().push((thread::current().id(), Site { place, trace }));
    }));
}

/// The `res://` form of a place that is in a script.
fn in_script(place: &str) -> Option<String> {
    let place = place.replace('\\', "/");
    let below = SCRIPT_ROOTS.iter().find_map(|root| place.split_once(root));
    let in_dlc = || Some(format!("dlc://{}", place.split_once("/src/../dlcs/")?.1));
    below
        .map(|(_, below)| format!("res://{below}"))
        .or_else(in_dlc)
}

impl fmt::Display for Panic {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        let (message, site) = &*self.0;
        out.write_str(message)?;
        let Some(Site { place, trace }) = site else {
            return Ok(());
        };
        // A trace has lines only where the scripts were built with them, as in dev.
        let traced = || trace.as_ref()?.to_string().lines().find_map(in_script);
        let place = in_script(place).or_else(traced).unwrap_or(place.clone());
        write!(out, "\n --> {place}")
    }
}
