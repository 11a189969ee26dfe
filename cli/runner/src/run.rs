//! A game from start to end, the same in dev and shipped.

use crate::clock::Clock;
use crate::content::Content;
use crate::engine::Engine;
use crate::environment::Environment;
use crate::error::RunError;
use crate::quit::Quit;
use perro_baked::Settings;
use perro_jobs::Sim;
use perro_modules::{Background, Roots, Services, user_folder};
use perro_scripting::{Host, Library, Options, Scripts, guarded, install_panic_hook};
use perro_tables::Tables;
use perro_world::Time;
use std::io::Write;
use std::path::Path;
use std::process::ExitCode;
use std::time::{Duration, Instant};

/// How long a game that ends waits for its jobs, one of which may be writing a save.
const LAST_JOBS: Duration = Duration::from_secs(2);

pub(crate) struct Launch<'a> {
    pub(crate) settings: &'a Settings,
    pub(crate) content: Content,
    /// The folder of `project.toml`, in dev.
    pub(crate) project: Option<&'a Path>,
    pub(crate) tables: &'static Tables,
    pub(crate) library: &'a Library,
    pub(crate) physics: perro_physics::Solvers,
    pub(crate) report_misses: bool,
}

/// Tells the user something. Standard output is the game's own.
pub(crate) fn say(message: &str) {
    let _ = writeln!(std::io::stderr(), "{message}");
}

pub(crate) fn finish(outcome: Result<bool, RunError>) -> ExitCode {
    match outcome {
        Ok(true) => return ExitCode::SUCCESS,
        Ok(false) => {}
        Err(error) => say(&error.to_string()),
    }
    ExitCode::FAILURE
}

/// Runs the game, and returns whether it ended without an error in a script.
pub(crate) fn run(launch: Launch<'_>) -> Result<bool, RunError> {
    let variable = |name: &str| Some(std::env::var_os(name)?.to_string_lossy().into_owned());
    let environment = Environment::read(variable)?;
    start_threads()?;
    let library = launch.library;
    let user = user_folder(&launch.settings.save_folder());
    let services: &Services = Box::leak(Box::new(Services {
        roots: Roots::new(launch.content.0.clone(), user, launch.project),
        background: Background::new(perro_jobs::threads(), environment.fixed_clock),
    }));
    perro_modules::install(services);
    install_panic_hook();
    library.start(&Host {
        pool: perro_jobs::pool(),
        services,
        tables: launch.tables,
    });
    let outcome = guarded(|| play(launch, &environment, &services.background));
    if !services.background.settle(LAST_JOBS) {
        say("note: a job was still running when the game ended");
    }
    library.stop();
    outcome.map_err(|panic| RunError::Engine(panic.to_string()))?
}

fn start_threads() -> Result<(), RunError> {
    let (sim, machine) = (Sim::from_env()?, perro_jobs::machine_cores());
    if let Some(notice) = sim.notice(machine) {
        say(&notice);
    }
    if sim.affects_gpu() {
        say("note: a headless game draws nothing, so of PERRO_SIM only the core count acts");
    }
    Ok(perro_jobs::start(sim.cores(machine))?)
}

fn play(
    launch: Launch<'_>,
    environment: &Environment,
    jobs: &Background,
) -> Result<bool, RunError> {
    let quit = Quit::listen().map_err(RunError::Signals)?;
    let mut clock = Clock::new(&launch.settings.runtime);
    let options = Options {
        own_lane: environment.own_lane,
        report_misses: launch.report_misses,
        report: Box::new(say),
    };
    let scripts = Scripts::new(launch.library, Box::new(launch.content.clone()), options);
    let time = Time {
        fixed_delta: clock.step() as f32,
        fps: clock.step().recip() as f32,
        ..Time::default()
    };
    let mut engine = Engine::new(
        launch.settings,
        scripts,
        launch.content,
        launch.physics,
        time,
    )?;
    let scene = environment.boot_scene.clone();
    let scene = scene.unwrap_or_else(|| launch.settings.main_scene.to_string());
    engine.with_game(move |game| game.load_scene(&scene))??;

    let start = Instant::now();
    for _ in 0..environment.exit_after_frames.map_or(u64::MAX, u64::from) {
        if engine.part::<Scripts>().is_closing() {
            break;
        }
        if !environment.fixed_clock {
            quit.sleep_until(start + clock.next_frame());
        }
        if quit.is_asked() {
            break;
        }
        jobs.end_frame();
        engine.run_frame(if environment.fixed_clock {
            clock.tick_fixed()
        } else {
            clock.tick_real(start.elapsed())
        });
    }
    engine.with_game(|game| game.shut_down())?;
    Ok(!engine.part::<Scripts>().has_failed())
}
