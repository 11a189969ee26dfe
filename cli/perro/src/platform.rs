//! The platforms that a game is built for, and what this machine needs for each.

pub mod android;

use crate::{Error, machine, report};
use std::ffi::OsString;
use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};
use std::{env, fs};

/// The target that this program was built for.
pub const HOST: &str = env!("PERRO_HOST");
pub const WEB: &str = "wasm32-unknown-unknown";
pub const MACS: [&str; 2] = ["aarch64-apple-darwin", "x86_64-apple-darwin"];

/// Why a platform cannot be built for.
#[derive(Debug, thiserror::Error)]
pub enum Lack {
    #[error(
        "`{0}` is not a Rust target for Windows, Linux or macOS; `perro targets` lists the usual ones, and for the web and Android there is `--target`"
    )]
    Unknown(String),
    #[error("a game for macOS is built on a Mac")]
    Mac,
    #[error("Rust lacks the standard library for {0}; run `rustup target add {0}`")]
    Library(String),
    /// What is missing, and the way to get it.
    #[error("{0} is missing; {1}")]
    Tool(String, String),
    #[error("a program for {0} does not link; {1}\nnote: {2}")]
    Link(String, String, String),
}

/// The kinds of bundle.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum System {
    Windows,
    Linux,
    Macos,
    Web,
    Android,
}

impl System {
    pub fn of(triple: &str) -> Option<Self> {
        let marks = [
            ("-android", Self::Android),
            ("-pc-windows-", Self::Windows),
            ("-linux-", Self::Linux),
            ("-darwin", Self::Macos),
            (WEB, Self::Web),
        ];
        marks
            .into_iter()
            .find(|it| triple.contains(it.0))
            .map(|it| it.1)
    }

    pub fn name(self) -> String {
        format!("{self:?}").to_lowercase()
    }

    pub fn is_desktop(self) -> bool {
        !matches!(self, Self::Web | Self::Android)
    }
}

/// A platform, and how Cargo reaches the tools for it.
pub struct Toolchain {
    pub triple: String,
    pub system: System,
    pub variables: Vec<(String, OsString)>,
}

impl Toolchain {
    pub fn host() -> Self {
        Self::bare(HOST, System::of(HOST).unwrap_or(System::Linux))
    }

    pub fn bare(triple: &str, system: System) -> Self {
        Self {
            triple: triple.into(),
            system,
            variables: Vec::new(),
        }
    }

    pub fn arch(&self) -> &str {
        self.triple.split('-').next().unwrap_or_default()
    }

    /// The variable in which Cargo looks for the linker.
    pub fn linker_variable(&self) -> String {
        format!(
            "CARGO_TARGET_{}_LINKER",
            self.triple.to_uppercase().replace('-', "_")
        )
    }

    /// Sets a variable that the `cc` or `pkg-config` crate reads for this target, unless the user has.
    pub fn offer(&mut self, name: &str, value: impl Into<OsString>) {
        let names =
            [self.triple.clone(), self.triple.replace('-', "_")].map(|it| format!("{name}_{it}"));
        if names.iter().all(|it| env::var_os(it).is_none()) {
            self.variables.push((names[1].clone(), value.into()));
        }
    }

    /// Finds what a desktop game needs, as Cargo is set up for `folder`. With `may_install`, rustup adds a missing target.
    pub fn desktop(
        triple: &str,
        window: bool,
        folder: &Path,
        may_install: bool,
    ) -> Result<Self, Lack> {
        let system =
            System::of(triple).filter(|it| it.is_desktop() && library_folder(triple).is_some());
        let mut tools = Self::bare(triple, system.ok_or(Lack::Unknown(triple.into()))?);
        if triple == HOST {
            return Ok(tools);
        }
        // What is wrong with the configuration, Cargo will say.
        let config = cargo_config2::Config::load_with_cwd(folder).ok();
        let mut linker = config.as_ref().and_then(|it| it.linker(triple).ok()?);
        if linker.is_none() {
            if tools.system == System::Macos && !cfg!(target_os = "macos") {
                return Err(Lack::Mac);
            }
            if let Some(name) = tools.usual_linker() {
                let found = which::which(&name)
                    .map_err(|_| Lack::Tool(format!("the linker `{name}`"), tools.advice()))?;
                tools
                    .variables
                    .push((tools.linker_variable(), linker.insert(found).clone().into()));
            }
        }
        if window && tools.system == System::Linux {
            tools.find_devices()?;
        }
        tools.find_library(may_install)?;
        tools.try_link(config, linker).map(|()| tools)
    }

    pub fn web(may_install: bool) -> Result<Self, Lack> {
        let tools = Self::bare(WEB, System::Web);
        tools.find_library(may_install).map(|()| tools)
    }

    /// That of GNU, or Microsoft's away from Windows. The compiler finds any other by itself.
    fn usual_linker(&self) -> Option<String> {
        match self.system {
            System::Linux => Some(format!("{}-gcc", self.gnu_name())),
            System::Windows if cfg!(windows) => None,
            System::Windows if self.triple.ends_with("msvc") => Some("link.exe".into()),
            System::Windows => Some(format!("{}-w64-mingw32-gcc", self.arch())),
            _ => None,
        }
    }

    fn gnu_name(&self) -> String {
        self.triple.replace("-unknown", "").replace("armv7", "arm")
    }

    /// How to get the linker and the SDK.
    pub fn advice(&self) -> String {
        let package = match self.system {
            System::Macos => return "run `xcode-select --install`".into(),
            System::Windows if self.triple.ends_with("msvc") => {
                return format!(
                    "it takes Windows, and Visual Studio's C++ build tools for {}; elsewhere use `--triple x86_64-pc-windows-gnu`",
                    self.arch()
                );
            }
            System::Windows => format!("mingw-w64-{}", self.arch()),
            _ if self.triple.contains("-gnu") => self.gnu_name(),
            _ => {
                return format!(
                    "get a C compiler for that target, and name it in {}",
                    self.linker_variable()
                );
            }
        };
        format!(
            "on Debian and Ubuntu run `sudo apt install g++-{}`, or name another linker in {}",
            package.replace('_', "-"),
            self.linker_variable()
        )
    }

    /// ALSA and udev for another processor: where Debian keeps them, unless the user has set up pkg-config.
    fn find_devices(&mut self) -> Result<(), Lack> {
        let places = [
            "PKG_CONFIG_SYSROOT_DIR",
            "PKG_CONFIG_ALLOW_CROSS",
            "TARGET_PKG_CONFIG",
        ];
        if env::vars_os().any(|it| {
            places
                .iter()
                .any(|start| it.0.to_string_lossy().starts_with(start))
        }) {
            return Ok(());
        }
        let folder = format!(
            "/usr/lib/{}/pkgconfig",
            self.gnu_name().replace("i686", "i386")
        );
        if !["alsa.pc", "libudev.pc"]
            .iter()
            .all(|it| Path::new(&folder).join(it).is_file())
        {
            let arch = self
                .arch()
                .replace("aarch64", "arm64")
                .replace("x86_64", "amd64")
                .replace("i686", "i386")
                .replace("armv7", "armhf");
            let advice = format!(
                "on Debian run `sudo dpkg --add-architecture {arch} && sudo apt update && sudo apt install libasound2-dev:{arch} libudev-dev:{arch}`, \
                 or set PKG_CONFIG_SYSROOT_DIR, or give the flag `--headless`"
            );
            return Err(Lack::Tool(
                format!("ALSA or udev for {}", self.arch()),
                advice,
            ));
        }
        self.offer("PKG_CONFIG_ALLOW_CROSS", "1");
        self.offer("PKG_CONFIG_LIBDIR", folder);
        Ok(())
    }

    pub fn find_library(&self, may_install: bool) -> Result<(), Lack> {
        let is_there = || library_folder(&self.triple).is_some_and(|it| it.is_dir());
        if may_install && !is_there() {
            report::status(
                "Installing",
                format!("Rust's standard library for {}", self.triple),
            );
            // What it has to say, it says itself.
            let _ = Command::new("rustup")
                .args(["target", "add", &self.triple])
                .stdin(Stdio::null())
                .stdout(std::io::stderr())
                .status();
        }
        is_there()
            .then_some(())
            .ok_or(Lack::Library(self.triple.clone()))
    }

    /// Every build links programs for this machine too: build scripts and macros.
    pub fn check_host(window: bool, folder: &Path) -> Result<(), Error> {
        let missing =
            machine::missing_tool().or_else(|| window.then(machine::missing_libraries)?);
        missing.map_or(Ok(()), Err)?;
        let config = cargo_config2::Config::load_with_cwd(folder).ok();
        let linker = config.as_ref().and_then(|it| it.linker(HOST).ok()?);
        Ok(Self::host().try_link(config, linker)?)
    }

    /// Links an empty program, which takes a moment and needs all that a game does.
    fn try_link(
        &self,
        config: Option<cargo_config2::Config>,
        linker: Option<PathBuf>,
    ) -> Result<(), Lack> {
        let flags = config
            .and_then(|it| it.rustflags(&self.triple).ok()?)
            .unwrap_or_default()
            .flags;
        link_empty(&self.triple, linker, flags)
            .map_err(|said| Lack::Link(self.triple.clone(), self.advice(), said))
    }
}

/// Where the standard library for `triple` belongs, if the compiler knows that target.
fn library_folder(triple: &str) -> Option<PathBuf> {
    let said =
        run(Command::new("rustc").args(["--print=target-libdir", &format!("--target={triple}")]));
    Some(said.ok()?.trim().into())
}

fn link_empty(triple: &str, linker: Option<PathBuf>, flags: Vec<String>) -> Result<(), String> {
    let folder = tempfile::tempdir().map_err(|it| it.to_string())?;
    fs::write(folder.path().join("empty.rs"), "fn main() {}").map_err(|it| it.to_string())?;
    let mut rustc = Command::new("rustc");
    rustc
        .arg(folder.path().join("empty.rs"))
        .arg("--out-dir")
        .arg(folder.path())
        .args(["--target", triple])
        .args(flags);
    rustc.args(linker.map(|it| OsString::from_iter(["-Clinker=".into(), it.into_os_string()])));
    let is_short = |line: &&str| line.len() < 300 && !line.trim_matches([' ', '|']).is_empty();
    run(&mut rustc)
        .map(drop)
        .map_err(|it| Vec::from_iter(it.to_string().lines().filter(is_short).take(6)).join("\n"))
}

/// Runs a tool to its end, and gives what it printed.
pub fn run(tool: &mut Command) -> Result<String, Error> {
    let name = Path::new(tool.get_program())
        .file_stem()
        .unwrap_or_default()
        .display()
        .to_string();
    let output = tool
        .stdin(Stdio::null())
        .output()
        .map_err(|it| Error::Tool(name.clone(), it.to_string()))?;
    let [out, err] =
        [output.stdout, output.stderr].map(|it| String::from_utf8_lossy(&it).into_owned());
    match output.status.success() {
        true => Ok(out),
        false => Err(Error::Tool(
            name,
            format!("{}\n{out}{err}", output.status).trim_end().into(),
        )),
    }
}
