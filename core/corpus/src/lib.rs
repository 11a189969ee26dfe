//! Finds the public files that tests read from `shared`, a folder beside the checkout.

use std::io::Write;
use std::path::{Path, PathBuf};

/// The file or folder at `path` in that folder. Without it, a test says so and should pass.
///
/// # Panics
/// If it is absent and `PERRO_NEEDS_CORPUS` is set, as it is under `.ci/run`.
pub fn find(path: &str) -> Option<PathBuf> {
    let shared = Path::new(env!("CARGO_MANIFEST_DIR")).join("../../../shared");
    let found = Some(shared.join(path)).filter(|it| it.exists());
    if found.is_none() {
        let notice = format!("../shared/{path} is missing");
        assert!(std::env::var_os("PERRO_NEEDS_CORPUS").is_none(), "{notice}");
        // Not through `eprintln!`, which the test harness would hide.
        let _ = writeln!(std::io::stderr(), "SKIPPED: {notice}");
    }
    found
}
