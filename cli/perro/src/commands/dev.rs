//! `perro dev` and `perro mem-profile`: compiles the scripts and the runner, then hands the process over to the runner.

mod android;
mod web;

use crate::{
    Error, args, disk, machine, project, report,
    session::Session,
    workspace::{Effort, Goal, Profiler, Variant, Workspace},
};
use perro_jobs::Sim;
use perro_source::{Diagnostic, Edition, ResFolder};
use std::{
    env,
    ffi::OsString,
    io,
    path::Path,
    process::{Command, ExitCode},
    time::SystemTime,
};

/// How to run a game from its files.
pub(super) struct Play<'a> {
    pub place: &'a args::Place,
    /// With what names it.
    pub scene: Option<(&'a str, &'a str)>,
    pub sim: Option<&'a str>,
    pub effort: Effort,
    /// Whether the game takes in files as they are saved.
    pub reloads: bool,
    pub window: bool,
    /// More arguments for the runner.
    pub words: Vec<OsString>,
    pub variables: Vec<(&'static str, OsString)>,
    pub profiler: Option<Profiler>,
    /// The environment may name an edition too.
    pub variant: Variant,
}

pub fn dev(args: &args::Dev) -> Result<ExitCode, Error> {
    match args.run.platform.target {
        args::Target::Native => {}
        _ if !args.args.is_empty() => {
            return Err(Error::Setting {
                name: "--",
                cause: "only a native game takes arguments".into(),
            });
        }
        args::Target::Web => return web::serve(args),
        args::Target::Android => return android::play(&args.run),
    }
    let mut variables = Vec::from_iter(args.timings.then(|| ("PERRO_TIMINGS", "1".into())));
    if let Some(name) = &args.csv_profile {
        variables.push(("PERRO_PROFILE_CSV", csv_file(&args.run, name)?));
    }
    variables.extend(args.ui_profile.then(|| ("PERRO_UI_PROFILE", "1".into())));
    if let Some(path) = &args.record {
        perro_recording::check_place(path)?;
        variables.push(("PERRO_RECORD", disk::absolute(path)?.into()));
    }
    let profiler = args.profile.then_some(Profiler::Tracy);
    play(&Play {
        words: [&["--".into()], &args.args[..]].concat(),
        ..Play::new(&args.run, variables, profiler)
    })
}

pub fn mem_profile(args: &args::MemProfile) -> Result<ExitCode, Error> {
    let file = csv_file(&args.run, &args.csv)?;
    let variables = vec![
        ("PERRO_MEM_PROFILE", "1".into()),
        ("PERRO_MEM_PROFILE_CSV", file),
    ];
    play(&Play::new(&args.run, variables, None))
}

/// What a running game calls when a script is saved.
pub fn rebuild(folder: &Path) -> Result<(), Error> {
    let line = Session::rebuild(folder).map_err(|error| Error::Rebuild(error.into()))?;
    report::print(line.unwrap_or_default());
    Ok(())
}

/// The path of the file `name` under `.output/profiling/`.
fn csv_file(args: &args::Run, name: &str) -> Result<OsString, Error> {
    let folder = project::find(&args.place.path)?
        .join(".output")
        .join("profiling");
    disk::create_folder(&folder)?;
    let file = folder.join(name);
    report::status("Logging", format!("to {}", file.display()));
    Ok(file.into())
}

impl<'a> Play<'a> {
    fn new(
        args: &'a args::Run,
        variables: Vec<(&'static str, OsString)>,
        profiler: Option<Profiler>,
    ) -> Self {
        Self {
            place: &args.place,
            scene: args.scene.as_deref().map(|it| (it, "`--scene`")),
            sim: args.sim.as_deref(),
            effort: match (args.debug, args.release) {
                (true, _) => Effort::Debug,
                (_, true) => Effort::Release,
                _ => Effort::Quick,
            },
            reloads: !args.no_reload,
            window: !args.platform.headless,
            words: Vec::new(),
            variables,
            profiler,
            variant: Variant::of(args.edition.get(), args.tools),
        }
    }
}

pub(super) fn play(args: &Play<'_>) -> Result<ExitCode, Error> {
    check_sim(args.sim)?;
    let root = project::find(&args.place.path)?;
    let workspace = Workspace::hold(&root)?;
    let edition = Some(args.variant.edition())
        .filter(|it| *it != Edition::Full)
        .unwrap_or_else(Edition::from_env);
    let since = SystemTime::now();
    let (manifest, files) = project::open(&root, Variant::of(edition, args.variant.has_tools))?;
    let settings = manifest.settings;
    match &args.scene {
        Some((scene, named_by)) => check_scene(&files, scene, named_by)?,
        None if env::var_os("PERRO_BOOT_SCENE").is_some_and(|it| !it.is_empty()) => {}
        None => check_scene(&files, &settings.main_scene, "`main_scene` in project.toml")?,
    }
    let sources = project::sources(&root, project::steam_id(&settings), &files, None)
        .map_err(Error::Content)?;
    let goal = Goal::Dev {
        effort: args.effort,
        window: args.window,
        profiler: args.profiler,
    };
    let (session, program) = Session::start(&workspace, &sources, goal, since)?;
    let mut runner = Command::new(&program);
    runner.arg(&root).arg(session.library()).current_dir(&root);
    runner
        .env("PERRO_RELOAD_IN", &session.folder)
        .env_remove("PERRO_RELOAD_WITH");
    let variables = Vec::from_iter(tape_files().chain(args.variables.clone()));
    // No replay could follow a game whose code changes on the way.
    if args.reloads
        && !variables
            .iter()
            .any(|it| ["PERRO_RECORD", "PERRO_REPLAY"].contains(&it.0))
    {
        runner.env("PERRO_RELOAD_WITH", machine::program()?);
    }
    runner.envs(
        env::var_os("PERRO_ENGINE_DIR")
            .and_then(|it| Some(("PERRO_ENGINE_DIR", std::path::absolute(it).ok()?))),
    );
    for name in Edition::OTHERS.into_iter().filter_map(Edition::variable) {
        runner.env(
            name,
            if edition.variable() == Some(name) {
                "1"
            } else {
                ""
            },
        );
    }
    runner.envs(
        sources
            .steam
            .iter()
            .flat_map(|id| ["SteamAppId", "SteamGameId"].map(|name| (name, id.to_string()))),
    );
    runner.args(&args.words).envs(variables);
    runner.envs(args.scene.iter().map(|scene| ("PERRO_BOOT_SCENE", scene.0)));
    runner.envs(args.sim.iter().map(|sim| ("PERRO_SIM", sim)));
    // The runner starts in another folder, where a relative path would mean something else.
    runner.envs(perro_bake::machine_cache().map(|cache| ("PERRO_CACHE_DIR", cache)));
    report::status("Running", &settings.name);
    hand_over(runner, workspace).map_err(Error::file("start", &program))
}

/// The variables that name recordings and traces, as absolute paths, since the game starts in another folder.
pub(super) fn tape_files() -> impl Iterator<Item = (&'static str, OsString)> {
    let names = ["PERRO_RECORD", "PERRO_REPLAY", "PERRO_TRACE_DIGEST"].into_iter();
    names.filter_map(|name| Some((name, std::path::absolute(env::var_os(name)?).ok()?.into())))
}

pub(super) fn check_sim(flag: Option<&str>) -> Result<Sim, Error> {
    let (name, sim) = match flag {
        Some(spec) => ("--sim", spec.parse::<Sim>()),
        None => ("PERRO_SIM", Sim::from_env()),
    };
    sim.map_err(|error| Error::Setting {
        name,
        cause: error.to_string(),
    })
}

pub(super) fn check_scene(
    files: &ResFolder,
    scene: &str,
    named_by: &str,
) -> Result<(), Diagnostic> {
    let fault = match files.locate(scene) {
        Err(error) => error.to_string(),
        Ok(_) if !perro_bake::is_scene(scene) => {
            format!("`{scene}` is not a `.scn` or `.fur` file")
        }
        Ok(_) => return Ok(()),
    };
    Err(Diagnostic::error(format!("{named_by}: {fault}")))
}

/// The runner takes over this process, and with it the signals and the exit code.
#[cfg(unix)]
fn hand_over(mut runner: Command, _held_until_exec: Workspace) -> io::Result<ExitCode> {
    Err(std::os::unix::process::CommandExt::exec(&mut runner))
}

/// Ctrl+C reaches every program of a console, the runner included, and this one waits for it.
#[cfg(not(unix))]
fn hand_over(mut runner: Command, workspace: Workspace) -> io::Result<ExitCode> {
    // SAFETY: the handler does nothing.
    unsafe { signal_hook::low_level::register(signal_hook::consts::SIGINT, || ()) }?;
    let mut child = runner.spawn()?;
    drop(workspace);
    let code = child
        .wait()?
        .code()
        .and_then(|code| u8::try_from(code).ok());
    Ok(code.map_or(ExitCode::FAILURE, ExitCode::from))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_bad_sim_is_refused_by_name() {
        assert!(check_sim(Some("igpu,cores=2")).is_ok());
        let message = check_sim(Some("half,corse=2")).unwrap_err().to_string();
        assert!(
            message.starts_with("--sim") && message.contains("corse"),
            "{message}"
        );
    }

    #[test]
    fn the_start_scene_must_be_a_scene_that_exists() {
        let root = tempfile::tempdir().unwrap();
        for name in ["res/boss.scn", "res/boss.fur", "res/boss.png"] {
            crate::disk::write(&root.path().join(name), "").unwrap();
        }
        let files = ResFolder::scan(root.path()).unwrap();
        let fault = |scene| {
            check_scene(&files, scene, "flag")
                .err()
                .map(|error| error.to_string())
        };
        assert_eq!(fault("res://boss.scn").or(fault("res://boss.fur")), None);
        assert!(fault("res://Boss.scn").unwrap().contains("res://boss.scn"));
        assert!(fault("res://boss.png").is_some() && fault("boss.scn").is_some());
    }
}
