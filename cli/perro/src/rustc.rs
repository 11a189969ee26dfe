//! Cargo calls `perro` in place of rustc for a project's own crates, and `perro` adds its flags.
//!
//! Unlike `RUSTFLAGS`, this neither replaces the user's flags nor changes how the engine is compiled.

use crate::Error;
use std::env;
use std::process::{Command, ExitCode};

/// Set in the environment of the Cargo that `perro` runs.
const MARK: &str = "PERRO_WRAPS_RUSTC";

/// Lets LLVM vectorise a loop that sums floats. It adds them in the written order, so the result
/// keeps its bits. On ARM this is the default.
const FLAGS: [&str; 1] = ["-Cllvm-args=-force-ordered-reductions"];

/// Has `cargo` compile the crates of its workspace through this program.
pub fn wrap(cargo: &mut Command) -> Result<(), Error> {
    let perro = env::current_exe().map_err(Error::NoCargo)?;
    cargo.env("RUSTC_WORKSPACE_WRAPPER", perro).env(MARK, "1");
    Ok(())
}

/// If Cargo has started this process as that wrapper, runs the compiler.
pub fn run_if_wrapping() -> Option<Result<ExitCode, Error>> {
    env::var_os(MARK)?;
    let mut args = env::args_os().skip(1);
    let rustc = args.next()?;
    let status = Command::new(&rustc).args(args).args(FLAGS).status();
    let status = status.map_err(Error::file("start", rustc.as_ref()));
    Some(status.map(|status| ExitCode::from(status.code().map_or(1, |code| code as u8))))
}
