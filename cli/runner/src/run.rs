//! A game from start to end, the same in dev and shipped.

use crate::clock::{Clock, Tick};
use crate::content::Content;
use crate::engine::{Engine, Wiring};
use crate::environment::Environment;
use crate::error::RunError;
use crate::meters::{Cost, Meters};
use crate::screen::Screen;
use crate::system::{self, Quit, variable};
use crate::tape::Tape;
use perro_baked::{Settings, settings::Hdr};
use perro_jobs::Instant;
use perro_jobs::Sim;
use perro_jobs::spans::{self, Event, Site};
use perro_modules::{Background, Roots, Services, user_folder};
use perro_net::transport::Network;
use perro_screen::HdrMode;
use perro_scripting::{Host, Library, Options, Panic, Scripts, guarded, install_panic_hook};
pub(crate) use perro_source::console::say;
use perro_tables::Tables;
use std::ffi::OsString;
use std::path::Path;
use std::process::ExitCode;
use std::task::Poll;
use std::time::Duration;

/// How long a game that ends waits for its jobs, one of which may be writing a save.
const LAST_JOBS: Duration = Duration::from_secs(2);
/// How soon a sleeping game notices a signal, or that its window is closed.
const NAP: Duration = Duration::from_millis(50);
/// The most that one wait for a browser adds to the game's time.
const LONGEST_REST: Duration = Duration::from_millis(250);
/// The category of the main thread's outermost spans.
pub(crate) const PHASE: &str = "engine.phase";

pub(crate) struct Launch<'a> {
    pub(crate) settings: &'a Settings,
    pub(crate) content: Content,
    /// The folder of `project.toml`, in dev.
    pub(crate) project: Option<&'a Path>,
    pub(crate) tables: &'static Tables,
    pub(crate) library: &'a Library,
    pub(crate) parts: crate::Parts,
    pub(crate) report_misses: bool,
    /// The options of `perro capture`, if the game runs for that.
    pub(crate) capture: &'a [OsString],
    /// The game's own command line.
    pub(crate) args: &'a [OsString],
    pub(crate) between_frames: Option<BetweenFrames<'a>>,
}

/// What takes in the files that are saved while the game runs.
pub(crate) type BetweenFrames<'a> = &'a mut dyn FnMut(&mut Engine, &Host) -> Result<(), RunError>;

/// What is known before the engine is made.
pub(crate) struct Setup<'a> {
    pub(crate) settings: &'a Settings,
    pub(crate) content: Content,
    pub(crate) environment: Environment,
    pub(crate) sim: Sim,
    pub(crate) wiring: Wiring,
    pub(crate) boot: BootLog,
    #[cfg_attr(not(feature = "window"), expect(dead_code))]
    pub(crate) capture: &'a [OsString],
}

/// When the game started, if `PERRO_BOOT_LOG` asks for the times of its start-up.
pub(crate) struct BootLog(Option<Instant>);

impl BootLog {
    pub(crate) fn note(&self, done: &str) {
        if let Some(start) = self.0 {
            let ms = start.elapsed().as_secs_f64() * 1000.0;
            say(&format!("[perro][boot] {ms:7.1} ms  {done}"));
        }
    }
}

/// Runs `work`, and catches its panic.
async fn caught<T>(work: impl Future<Output = T>) -> Result<T, Panic> {
    let mut work = std::pin::pin!(work);
    std::future::poll_fn(|context| match guarded(|| work.as_mut().poll(context)) {
        Ok(poll) => poll.map(Ok),
        Err(panic) => Poll::Ready(Err(panic)),
    })
    .await
}

pub(crate) fn finish(outcome: Result<u8, RunError>) -> ExitCode {
    match outcome {
        Ok(code) => return code.into(),
        Err(error) => say(&error.to_string()),
    }
    ExitCode::FAILURE
}

/// What a game's `main` does before anything else.
pub(crate) fn prepare() {
    // SAFETY: the engine has started no thread yet.
    #[cfg(feature = "window")]
    unsafe {
        crate::screen::quiet_mesa();
    }
}

/// Runs the game, and returns its exit code.
pub(crate) async fn run(launch: Launch<'_>) -> Result<u8, RunError> {
    let environment = Environment::read(variable)?;
    let is_replay = environment.replay.is_some();
    let steam = launch
        .parts
        .steam
        .map(|it| crate::steam::start(it, launch.settings, is_replay));
    let setup = Setup {
        settings: launch.settings,
        content: launch.content.clone(),
        boot: BootLog(environment.boot_log.then(Instant::now)),
        wiring: Wiring {
            parts: launch.parts,
            picture: Box::leak(Box::default()),
            desk: Box::leak(Box::default()),
            is_audible: environment.is_audible,
        },
        sim: start_threads(environment.threads)?,
        environment,
        capture: launch.capture,
    };
    setup.wiring.picture.lock().hdr = match setup.settings.graphics.hdr {
        Hdr::Auto => HdrMode::Auto,
        Hdr::On => HdrMode::On,
        Hdr::Off => HdrMode::Off,
    };
    let (library, transport, game) = (launch.library, launch.parts.network, &*launch.settings.name);
    let mut tape = Tape::open(&setup.environment, game)?;
    // A replay says when each job has ended.
    let awaits_jobs = setup.environment.fixed_clock && tape.replay.is_none();
    let user = user_folder(&launch.settings.save_folder());
    let services: &Services = Box::leak(Box::new(Services {
        roots: Roots::new(launch.content.0.clone(), user, launch.project),
        background: Background::new(perro_jobs::threads(), awaits_jobs),
    }));
    perro_modules::install(services);
    install_panic_hook();
    let mut network = Network::new(transport, game, setup.environment.lan);
    network.steam = steam;
    let host = Host {
        pool: perro_jobs::pool(),
        services,
        tables: launch.tables,
        picture: setup.wiring.picture,
        desk: setup.wiring.desk,
        network: Box::leak(Box::new(network)),
        journal: tape.journal,
    };
    library.start(&host);
    let outcome = caught(play(launch, &setup, &host, &mut tape)).await;
    tape.journal.inspect(|it| it.end());
    if !services.background.settle(LAST_JOBS) {
        say("note: a job was still running when the game ended");
    }
    transport.inspect(|it| it.finish());
    steam.inspect(|it| it.finish());
    library.stop();
    let closed = tape.close(outcome.is_ok());
    let code = outcome.map_err(|panic| RunError::Engine(panic.to_string()))??;
    closed.map(|()| code)
}

fn start_threads(threads: Option<usize>) -> Result<Sim, RunError> {
    let (sim, machine) = (Sim::from_env()?, perro_jobs::machine_cores());
    if let Some(notice) = sim.notice(machine) {
        say(&notice);
    }
    perro_jobs::start(threads.unwrap_or(sim.cores(machine)))?;
    Ok(sim)
}

fn make_engine(launch: &Launch<'_>, setup: &Setup<'_>, clock: &Clock) -> Result<Engine, RunError> {
    let options = Options {
        own_lane: setup.environment.own_lane,
        report_misses: launch.report_misses,
        tracks_scenes: launch.between_frames.is_some(),
        report: Box::new(say),
    };
    let mut scripts = Scripts::new(launch.library, Box::new(launch.content.clone()), options);
    scripts.args = Vec::from_iter(launch.args.iter().map(|it| it.to_string_lossy().into()));
    Engine::new(
        setup.settings,
        scripts,
        setup.content.clone(),
        &setup.wiring,
        clock.time(),
    )
}

async fn play(
    launch: Launch<'_>,
    setup: &Setup<'_>,
    host: &Host,
    tape: &mut Tape,
) -> Result<u8, RunError> {
    let quit = Quit::listen().map_err(RunError::Signals)?;
    let mut meters = Meters::open(&setup.environment)?;
    let starting = spans::enter(&Site::engine(PHASE, "start-up"));
    let clock = Clock::new(&setup.settings.runtime);
    let mut engine = make_engine(&launch, setup, &clock)?;
    setup.boot.note("engine made");
    let screen = Screen::open(setup, &mut engine, &quit).await?;
    let scene = setup.environment.boot_scene.clone();
    let scene = scene.unwrap_or_else(|| setup.settings.main_scene.to_string());
    let scene = tape.start(&mut engine, &setup.environment, &setup.settings.name, scene)?;
    engine.with_game(move |game| game.load_scene(&scene))??;
    setup.boot.note("start scene loaded");
    drop(starting);
    spans::note(Event::Started);

    let mut playing = Playing {
        engine,
        screen,
        clock,
        quit,
        start: Instant::now(),
        between_frames: launch.between_frames.map(|it| it as _),
        tape,
    };
    let played = playing.run(setup, host, &mut meters).await;
    let played = played.and(meters.finish());
    spans::note(Event::Ended);
    let _ending = spans::enter(&Site::engine(PHASE, "shut-down"));
    // Scripts may save in `on_removal`, so that runs even if drawing has failed.
    playing.engine.with_game(|game| game.shut_down())?;
    let scripts = playing.engine.seen::<Scripts>();
    played.map(|()| {
        scripts
            .exit_code
            .unwrap_or(0)
            .max(scripts.has_failed().into())
    })
}

/// A game whose first scene is loaded.
struct Playing<'a> {
    between_frames: Option<BetweenFrames<'a>>,
    engine: Engine,
    screen: Screen,
    clock: Clock,
    quit: Quit,
    start: Instant,
    tape: &'a mut Tape,
}

impl Playing<'_> {
    async fn run(
        &mut self,
        setup: &Setup<'_>,
        host: &Host,
        meters: &mut Meters<'_>,
    ) -> Result<(), RunError> {
        let environment = &setup.environment;
        for frame in 0..environment.exit_after_frames.map_or(u64::MAX, u64::from) {
            let Some(tick) = self.next_tick(environment.fixed_clock, host).await? else {
                break;
            };
            host.services.background.end_frame();
            let span = spans::enter(&Site::engine(PHASE, "frame"));
            setup.wiring.parts.network.inspect(|it| it.begin_frame());
            self.run_frame(frame, tick)?;
            host.network.steam.inspect(|it| it.pump());
            drop(span);
            if frame == 0 {
                setup.boot.note("first frame simulated");
                system::started();
            }
            if meters.are_on() {
                meters.add(&Cost {
                    frame,
                    steps: tick.steps,
                    simulate: self.engine.part::<Scripts>().cost_mut().simulation_time,
                    drawn: self.screen.drawn(),
                    ui: self.engine.part::<perro_ui::Ui>().take_work(),
                })?;
            }
        }
        self.screen.finish()?;
        let has_quit = self.engine.part::<Scripts>().is_closing();
        let is_interrupted = self.quit.is_asked() || self.screen.is_closed();
        (self.tape.replay.take()).map_or(Ok(()), |it| it.finish(has_quit, is_interrupted))
    }

    fn run_frame(&mut self, frame: u64, tick: Tick) -> Result<(), RunError> {
        let Self {
            engine,
            screen,
            tape,
            ..
        } = self;
        let tick = screen.begin_frame(engine, tick)?;
        tape.begin_frame(engine, tick, &mut screen.events);
        screen.simulate(engine, tick);
        tape.end_frame(engine, frame)?;
        screen.end_frame(engine, tick)
    }

    /// A browser gives a hidden page no frames, and that time is not the game's.
    async fn rest(&mut self, wait: impl Future<Output = ()>) {
        let before = perro_jobs::IS_WEB.then(Instant::now);
        wait.await;
        self.start += before.map_or(Duration::ZERO, |it| {
            it.elapsed().saturating_sub(LONGEST_REST)
        });
    }

    /// Waits until the next frame is due. `None` if the game is to end.
    async fn next_tick(
        &mut self,
        fixed_clock: bool,
        host: &Host,
    ) -> Result<Option<Tick>, RunError> {
        self.rest(system::give_way()).await;
        loop {
            if let Some(take_in) = &mut self.between_frames {
                take_in(&mut self.engine, host)?;
            }
            self.screen.serve(&mut self.engine, &mut self.clock);
            let is_closing = self.engine.part::<Scripts>().is_closing();
            if is_closing || self.screen.is_closed() || self.quit.is_asked() {
                return Ok(None);
            }
            if self.screen.is_suspended(&mut self.engine) {
                let before = Instant::now();
                system::nap(NAP).await;
                self.start += before.elapsed();
                continue;
            }
            let recorded = self
                .tape
                .replay
                .as_ref()
                .map(|it| Some(it.next.as_ref()?.tick));
            let due = match recorded {
                Some(Some(tick)) if self.screen.is_shown() && !fixed_clock => tick.elapsed,
                Some(tick) => return Ok(tick),
                None if fixed_clock => return Ok(Some(self.clock.tick_fixed())),
                None => self.clock.next_frame(),
            };
            let now = self.start.elapsed();
            match due.saturating_sub(now + system::SLACK) {
                Duration::ZERO => {
                    return Ok(recorded.unwrap_or_else(|| Some(self.clock.tick_real(now))));
                }
                left => self.rest(system::nap(left.min(NAP))).await,
            }
        }
    }
}
