//! The profiler that `perro bench` links into a game. It writes the raw files of a run, from which
//! `perro_report` makes the rest.
//!
//! Every call of a scope and every allocation is counted exactly. Each thread counts in a tree of
//! its own, with no lock, and hands its counts over when its outermost span ends. Calls that are
//! too short and frequent to time one by one are timed by sample.

mod frames;
mod heap;
mod hooks;
mod ledger;
mod node;
mod recorder;
mod retained;
mod scope;
mod spots;
mod stacks;
mod system;
#[cfg(test)]
mod tests;
mod thread;
mod trace;

pub use heap::Counted;
pub use perro_jobs::spans::Site;
pub use scope::{Scope, enter, enter_unless, leave};

use recorder::Plan;
use std::process::ExitCode;
use std::sync::{Mutex, MutexGuard, PoisonError};

/// Runs `game`, and records it as the variable `PERRO_BENCH_PLAN` says.
pub fn around(game: impl FnOnce() -> ExitCode) -> ExitCode {
    let plan = std::env::var("PERRO_BENCH_PLAN").ok();
    let Some(plan) = plan.as_deref().and_then(Plan::parse) else {
        eprintln!("error: this program is started by `perro bench`");
        return ExitCode::FAILURE;
    };
    let folder = plan.folder.clone();
    let recorded = thread::unseen(|| recorder::start(plan)).and_then(|()| {
        perro_jobs::spans::install(&hooks::Hooks);
        let code = game();
        thread::unseen(recorder::finish).map(|()| code)
    });
    recorded.unwrap_or_else(|error| {
        eprintln!(
            "error: cannot write the run to {}: {error}",
            folder.display()
        );
        ExitCode::FAILURE
    })
}

fn lock<T>(mutex: &Mutex<T>) -> MutexGuard<'_, T> {
    mutex.lock().unwrap_or_else(PoisonError::into_inner)
}
