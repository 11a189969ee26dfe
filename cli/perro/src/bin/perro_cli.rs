//! `perro_cli`, the program's name in reference Perro: runs the `perro` beside it.

use std::env::{self, consts::EXE_SUFFIX};
use std::io;
use std::process::{Command, ExitCode};

fn run() -> io::Result<ExitCode> {
    let mut perro = Command::new(env::current_exe()?.with_file_name(format!("perro{EXE_SUFFIX}")));
    perro.args(env::args_os().skip(1));
    #[cfg(unix)]
    return Err(std::os::unix::process::CommandExt::exec(&mut perro));
    #[cfg(not(unix))]
    Ok(ExitCode::from(
        perro.status()?.code().map_or(1, |code| code as u8),
    ))
}

fn main() -> ExitCode {
    run().unwrap_or_else(|error| {
        eprintln!("error: cannot start the `perro` beside this program: {error}");
        ExitCode::FAILURE
    })
}
