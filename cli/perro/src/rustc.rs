//! Cargo calls `perro` in place of rustc for a project's own crates, and `perro` adds its flags.
//!
//! Unlike `RUSTFLAGS`, this neither replaces the user's flags nor changes how the engine is compiled.

use crate::Error;
use crate::platform::{HOST, System};
use serde::{Deserialize, Serialize};
use std::env::consts::{DLL_PREFIX, DLL_SUFFIX};
use std::ffi::OsString;
use std::path::{Path, PathBuf};
use std::process::{Command, ExitCode};
use std::time::SystemTime;
use std::{env, fs};

/// Set in the environment of the Cargo that `perro` runs, to the file that says how it last compiled the scripts in that way.
const MARK: &str = "PERRO_WRAPS_RUSTC";

pub const CLIPPY: &str = "clippy-driver";

/// Lets LLVM vectorise a loop that sums floats. It adds them in the written order, so the result
/// keeps its bits. On ARM this is the default.
const FLAGS: [&str; 1] = ["-Cllvm-args=-force-ordered-reductions"];

/// Has a debugger find the author's files, where the compiler saw copies. Both count from the workspace.
const DEBUGGER_FLAGS: [&str; 2] = [
    "--remap-path-scope=debuginfo",
    "--remap-path-prefix=scripts/src/../res=../res",
];
/// The beginnings of the variables that Cargo sets for a crate. The rest are the user's, and are not written down.
const CRATE_VARIABLES: [&str; 6] = [
    "CARGO_CRATE_",
    "CARGO_MANIFEST_",
    "CARGO_PKG_",
    "CARGO_PRIMARY_",
    "PERRO_SCRIPTS_",
    "RUSTUP_TOOLCHAIN",
];

/// One run of the compiler.
#[derive(Serialize, Deserialize)]
pub struct Invocation {
    /// With the program first.
    words: Vec<String>,
    variables: Vec<(String, String)>,
}

impl Invocation {
    /// `None` unless all of it is Unicode.
    fn of(words: &[OsString]) -> Option<Self> {
        let text = |it: OsString| it.into_string().ok();
        let variables = env::vars_os().filter(|it| {
            CRATE_VARIABLES
                .iter()
                .any(|start| it.0.to_string_lossy().starts_with(start))
        });
        Some(Self {
            words: words.iter().cloned().map(text).collect::<Option<_>>()?,
            variables: variables
                .map(|(name, value)| text(name).zip(text(value)))
                .collect::<Option<_>>()?,
        })
    }

    /// `way` is what [`Workspace::sync`](crate::workspace::Workspace::sync) gave.
    pub fn latest(workspace: &Path, way: u64) -> Option<Self> {
        serde_json::from_slice(&fs::read(workspace.join(record(way))).ok()?).ok()
    }

    /// When each crate that it links was compiled.
    pub fn dependencies(&self) -> Vec<Option<SystemTime>> {
        let files = self
            .words
            .windows(2)
            .filter(|it| it[0] == "--extern")
            .filter_map(|it| it[1].split_once('='));
        files
            .map(|(_, file)| fs::metadata(file).and_then(|it| it.modified()).ok())
            .collect()
    }

    /// The library that it writes.
    pub fn output(&self) -> PathBuf {
        let after = |flag| {
            let pair = self.words.windows(2).find(|it| it[0] == flag);
            pair.map_or("", |it| &it[1])
        };
        let extra = (self.words.iter()).find_map(|it| it.strip_prefix("extra-filename="));
        let (name, extra) = (after("--crate-name"), extra.unwrap_or_default());
        Path::new(after("--out-dir")).join(format!("{DLL_PREFIX}{name}{extra}{DLL_SUFFIX}"))
    }

    /// The same again. Another path for the output would void the compiler's incremental cache.
    pub fn command(&self, workspace: &Path) -> Command {
        let mut rustc = Command::new(&self.words[0]);
        // Cargo always asks for colours, and takes them out itself.
        let plain = |word: &String| match word.starts_with("--json=") && !crate::report::fancy() {
            true => word.replace("diagnostic-rendered-ansi,", ""),
            false => word.clone(),
        };
        rustc.args(self.words[1..].iter().map(plain));
        rustc
            .envs(self.variables.iter().cloned())
            .current_dir(workspace);
        rustc
    }
}

fn record(way: u64) -> String {
    format!("rustc/{way:016x}.json")
}

/// Has `cargo` compile the crates of its workspace through this program.
pub fn wrap(cargo: &mut Command, way: u64) -> Result<(), Error> {
    let perro = env::current_exe().map_err(Error::NoCargo)?;
    cargo
        .env("RUSTC_WORKSPACE_WRAPPER", perro)
        .env(MARK, record(way));
    Ok(())
}

/// A program gets the 8 MiB of stack that the limit on nested calls counts on, and finds Steam's library beside it.
fn linker_flags(target: &str, has_steam: bool, is_program: bool) -> &'static [&'static str] {
    match System::of(target) {
        Some(System::Windows) if is_program && target.ends_with("msvc") => &["/STACK:8388608"],
        Some(System::Windows) if is_program => &["-Wl,--stack,8388608"],
        Some(System::Web) if is_program => &["-zstack-size=8388608"],
        Some(System::Macos) if has_steam => &["-Wl,-rpath,@executable_path"],
        Some(System::Linux) if has_steam => &["-Wl,-rpath,$ORIGIN"],
        // Newer phones have pages of 16 KiB.
        Some(System::Android) => &["-Wl,-z,max-page-size=16384"],
        _ => &[],
    }
}

/// If Cargo has started this process as that wrapper, runs the compiler.
pub fn run_if_wrapping() -> Option<Result<ExitCode, Error>> {
    let record = env::var_os(MARK)?;
    let mut words = Vec::from_iter(env::args_os().skip(1));
    words.first()?;
    words.extend(FLAGS.map(OsString::from));
    let has = |start: &str| {
        words
            .iter()
            .any(|it| it.to_string_lossy().starts_with(start))
    };
    let [is_loaded, has_steam, is_linted] =
        ["cdylib", "perro_steam=", "feature=\"perro-clippy\""].map(has);
    let target = words
        .windows(2)
        .find(|it| it[0] == "--target")
        .and_then(|it| it[1].to_str());
    let linking = linker_flags(target.unwrap_or(HOST), has_steam, has("bin"));
    words.extend(linking.iter().map(|it| format!("-Clink-arg={it}").into()));
    // Unlike `cargo clippy`, this needs no second build of the engine.
    if is_linted {
        words.insert(0, CLIPPY.into());
        words.push("-Dwarnings".into());
    }
    if is_loaded && env::var("CARGO_CRATE_NAME").is_ok_and(|it| it.starts_with("scripts_")) {
        words.extend(DEBUGGER_FLAGS.map(OsString::from));
        // With no record, a reload goes through Cargo.
        let _ = crate::disk::write(
            record.as_ref(),
            serde_json::to_vec(&Invocation::of(&words)).unwrap_or_default(),
        );
    }
    let rustc = &words[0];
    let status = Command::new(rustc).args(&words[1..]).status();
    let status = status.map_err(Error::file("start", rustc.as_ref()));
    Some(status.map(|status| ExitCode::from(status.code().map_or(1, |code| code as u8))))
}
