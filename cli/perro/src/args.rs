//! The command line. A flag that is planned but not built is recognised and refused.

#[cfg(test)]
mod manual;

use crate::Error;
use crate::commands::{Dlc, Doctor, Format, Named, NewFile, NewScene, Steampipe, Targets, Test};
use clap::{
    Args, CommandFactory, FromArgMatches, Parser, ValueEnum, error::ErrorKind, parser::ValueSource,
};
use perro_source::Edition;
use std::{ffi::OsString, path::PathBuf};

/// Makes, checks, runs and ships Perro games.
#[derive(Debug, Parser)]
#[command(name = "perro", version)]
pub enum Command {
    /// Make a project in a new folder
    New(New),
    /// Add a script, and compile it
    #[command(name = "new_script")]
    NewScript(NewFile),
    /// Add a scene
    #[command(name = "new_scene")]
    NewScene(NewScene),
    /// Add an animation clip
    #[command(name = "new_animation")]
    NewAnimation(NewFile),
    /// Add an animation tree
    #[command(name = "new_panimtree")]
    NewPanimtree(NewFile),
    /// Add a DLC, with a scene and a script
    #[command(name = "new_dlc")]
    NewDlc(Named),
    /// Check the settings, scenes and scripts, and compile the scripts
    Check(Place),
    /// Compile the scripts and run the game from its files
    Dev(Dev),
    /// Build the game into one executable, under .output/
    Build(Build),
    /// Pack one DLC into .output/dlc/NAME.dlc
    Dlc(Dlc),
    /// Upload the bundles that are built to Steam
    Steampipe(Steampipe),
    /// Say which platforms a game can be built for
    Targets(Targets),
    /// Find broken references, unreachable members, unused assets and what breaks replays
    Doctor(Doctor),
    /// Lay out the scripts, scenes, materials, particle profiles and styles under res/ and dlcs/
    Format(Format),
    /// Run the tests in the scripts
    Test(Test),
    /// Lint the scripts, with warnings denied
    Clippy(Place),
    /// Record the game to pictures or a video, with no display
    Capture(Box<crate::commands::Capture>),
    /// Profile the game as it ships, or compare two runs
    Bench(Box<crate::commands::Bench>),
    /// Play a recording back, and check that the game still does the same
    Replay(crate::commands::Replay),
    /// Run the game from its files, and log its memory
    MemProfile(MemProfile),
    /// Convert one clip of a glTF model to a .panim file
    #[command(name = "import_anim", visible_aliases = ["gltf_to_panim", "glb_to_panim"])]
    ImportAnim(crate::commands::ImportAnim),
    /// Remove the project's target/ folder, or the cache that all projects share
    Clean(Clean),
    /// Add a `perro` function to the shell's profiles
    Install,
    /// Print the completions for a shell
    Completions {
        /// The shell
        shell: clap_complete::Shell,
    },
    /// Compile the scripts again for the running game whose folder this is
    #[command(hide = true)]
    Rebuild { folder: PathBuf },
}

#[derive(Debug, Args)]
pub struct New {
    /// The folder that receives the project's folder
    #[arg(long, value_name = "DIR", default_value = ".")]
    pub path: PathBuf,
    /// The game's name, which also names its folder
    #[arg(long, default_value = "MyGame")]
    pub name: String,
}

#[derive(Debug, Args)]
pub struct Clean {
    #[command(flatten)]
    pub place: Place,
    /// Remove the compiled engine and the imported assets instead
    #[arg(long, conflicts_with = "path")]
    pub cache: bool,
}

#[derive(Debug, Args)]
pub struct Place {
    /// The project's folder, or any folder inside it
    #[arg(long, value_name = "DIR", default_value = ".")]
    pub path: PathBuf,
}

#[derive(Debug, Args)]
pub struct Dev {
    #[command(flatten)]
    pub run: Run,
    /// Keep all that the game is given in this file, for `perro replay`; nothing is reloaded meanwhile
    #[arg(long, value_name = "FILE")]
    pub record: Option<PathBuf>,
    /// Print the mean times of a frame each second
    #[arg(long, conflicts_with = "headless")]
    pub timings: bool,
    /// Write each frame's figures to .output/profiling/NAME
    #[arg(long, value_name = "NAME", num_args = 0..=1, default_missing_value = "profile", value_parser = csv_name)]
    pub csv_profile: Option<String>,
    /// Print the times of the UI each second
    #[arg(long, conflicts_with = "headless")]
    pub ui_profile: bool,
    /// Let Tracy connect, on localhost
    #[arg(long)]
    pub profile: bool,
    /// For `--target web`: the address to serve on
    #[arg(long, value_name = "ADDRESS", default_value = "127.0.0.1")]
    pub host: String,
    /// For `--target web`: the port to serve on; 0 takes any that is free
    #[arg(long, value_name = "NUMBER", default_value_t = 8000)]
    pub port: u16,
    /// The game's own arguments, which its scripts read with `app_args!`
    #[arg(last = true)]
    pub args: Vec<std::ffi::OsString>,
}

#[derive(Debug, Args)]
pub struct MemProfile {
    #[command(flatten)]
    pub run: Run,
    /// The file to write, in .output/profiling/
    #[arg(long, value_name = "NAME", num_args = 0..=1, default_value = "memory", default_missing_value = "memory", value_parser = csv_name)]
    pub csv: String,
}

fn csv_name(name: &str) -> Result<String, &'static str> {
    if name.contains(['/', '\\']) || name.trim_matches(['.', ' ']).is_empty() {
        return Err("expected the name of a file, with no folder");
    }
    let has_extension = name.to_lowercase().ends_with(".csv");
    Ok(format!("{name}{}", if has_extension { "" } else { ".csv" }))
}

/// How to run a game from its files.
#[derive(Debug, Args)]
pub struct Run {
    #[command(flatten)]
    pub place: Place,
    #[command(flatten)]
    pub platform: Platform,
    #[command(flatten)]
    pub edition: EditionFlags,
    /// Compile the *.tool.rs files too, with the feature `perro-tools`
    #[arg(long)]
    pub tools: bool,
    /// Start in this scene instead of the main one
    #[arg(long, value_name = "res://PATH.scn")]
    pub scene: Option<String>,
    /// Imitate a weaker machine, such as `half` or `cores=2`
    #[arg(long, value_name = "SPEC")]
    pub sim: Option<String>,
    /// Optimise the scripts fully
    #[arg(long)]
    pub release: bool,
    /// Leave the scripts unoptimised, with their variables, for a debugger
    #[arg(long, conflicts_with = "release")]
    pub debug: bool,
    /// Ignore files that are saved while the game runs
    #[arg(long)]
    pub no_reload: bool,
}

#[derive(Debug, Args)]
pub struct Build {
    #[command(flatten)]
    pub place: Place,
    #[command(flatten)]
    pub platform: Platform,
    #[command(flatten)]
    pub edition: EditionFlags,
    /// Bake the assets into the executable, as every build does
    #[arg(long = "static")]
    is_static: bool,
    /// Build even if a named asset is missing
    #[arg(long)]
    pub allow_missing: bool,
    /// Let Tracy connect, on localhost
    #[arg(long)]
    pub profile: bool,
    /// Build for this Rust target, such as x86_64-pc-windows-gnu
    #[arg(long, value_name = "TARGET")]
    pub triple: Option<String>,
    /// On a Mac: build for Apple silicon and for Intel, and join the two
    #[arg(long, conflicts_with = "triple")]
    pub universal_macos: bool,
    /// On Windows: open a console beside the window
    #[arg(long)]
    pub console: bool,
}

#[derive(Debug, Args)]
pub struct EditionFlags {
    /// Apply `[demo]` of project.toml, and leave out what is marked `demo_exclude`
    #[arg(long)]
    demo: bool,
    /// Apply `[playtest]`, leave out what is marked `playtest_exclude`, and keep saves apart
    #[arg(long, conflicts_with = "demo")]
    playtest: bool,
}

impl EditionFlags {
    pub fn get(&self) -> Edition {
        crate::workspace::Variant {
            is_demo: self.demo,
            is_playtest: self.playtest,
            has_tools: false,
        }
        .edition()
    }
}

#[derive(Debug, Args)]
pub struct Platform {
    /// Leave out the window, input devices and drawing
    #[arg(long)]
    pub headless: bool,
    /// Where the game runs
    #[arg(long, value_enum, default_value_t = Target::Native)]
    pub target: Target,
}

#[derive(Clone, Copy, Debug, PartialEq, ValueEnum)]
pub enum Target {
    Native,
    Web,
    Android,
}

/// The flags that act for one target alone.
const BOUND_FLAGS: [(Target, &str); 2] = [
    (
        Target::Native,
        "headless tools sim debug record timings csv_profile ui_profile profile csv triple universal_macos console",
    ),
    (Target::Web, "host port"),
];

pub fn write_completions(shell: clap_complete::Shell) {
    // The generators offer hidden commands too.
    let all = Command::command();
    let shown = all
        .get_subcommands()
        .filter(|it| !it.is_hide_set())
        .cloned();
    let mut perro = clap::Command::new("perro")
        .version(env!("CARGO_PKG_VERSION"))
        .subcommands(shown);
    let mut text = Vec::new();
    clap_complete::generate(shell, &mut perro, "perro", &mut text);
    crate::report::print(text);
}

/// Reads a command line whose first word is the program.
pub fn parse(words: impl IntoIterator<Item = OsString>) -> Result<Command, Error> {
    let mut perro = Command::command();
    let matches = perro.try_get_matches_from_mut(words)?;
    if let Some((name, given)) = matches.subcommand()
        && let Ok(Some(&target)) = given.try_get_one::<Target>("target")
    {
        let others = BOUND_FLAGS
            .iter()
            .filter(|it| it.0 != target)
            .flat_map(|it| it.1.split(' '));
        let mut unfit = others.chain((target == Target::Android).then_some("scene"));
        let is_given = |flag: &&str| {
            given.ids().any(|it| it == flag)
                && given.value_source(flag) == Some(ValueSource::CommandLine)
        };
        let flag = unfit
            .find(is_given)
            .map(|it| format!("--{}", it.replace('_', "-")));
        if let Some(what) =
            flag.or((name == "mem-profile" && target != Target::Native).then(|| name.to_owned()))
        {
            let message = format!(
                "`{what}` cannot be used with `--target {}`\n",
                format!("{target:?}").to_lowercase()
            );
            return Err(clap::Error::raw(ErrorKind::ArgumentConflict, message)
                .with_cmd(&perro)
                .into());
        }
    }
    Ok(Command::from_arg_matches(&matches)?)
}

#[cfg(test)]
mod tests {
    use super::*;

    fn parse(line: &str) -> Result<Command, Error> {
        super::parse(line.split(' ').map(OsString::from))
    }

    #[test]
    fn a_flag_for_another_target_is_refused_by_name() {
        for (line, what) in [
            (
                "perro dev --port 80",
                "`--port` cannot be used with `--target native`",
            ),
            (
                "perro dev --target web --ui-profile",
                "`--ui-profile` cannot",
            ),
            (
                "perro build --target android --console",
                "`--console` cannot",
            ),
            ("perro build --headless --target web", "`--headless` cannot"),
            ("perro mem-profile --target web", "`mem-profile` cannot"),
        ] {
            let message = parse(line).unwrap_err().to_string();
            assert!(message.contains(what), "{line}: {message}");
        }
        assert!(parse("perro dev --target web --port 80 --release --scene res://a.scn").is_ok());
    }

    #[test]
    fn an_unknown_command_or_flag_is_a_usage_error() {
        for line in [
            "perro",
            "perro chek",
            "perro build --demo --playtest",
            "perro build --tools",
            "perro check --headless",
            "perro dev --headless --timings",
            "perro dev --csv-profile ../up",
            "perro bench --frames 0",
            "perro bench --budget-ms NaN",
            "perro bench --deep report run",
            "perro bench compare a b --fail-on-regression=-1",
            "perro build --headless --scene x",
        ] {
            assert!(matches!(parse(line), Err(Error::Usage(_))), "{line}");
        }
    }

    #[test]
    fn dev_takes_its_flags() {
        let Ok(Command::Dev(Dev { run: dev, .. })) =
            parse("perro dev --headless --release --sim half --scene res://a.scn")
        else {
            panic!("not a dev command");
        };
        assert!(dev.release);
        assert_eq!(
            (dev.sim.as_deref(), dev.scene.as_deref()),
            (Some("half"), Some("res://a.scn"))
        );
    }
}
