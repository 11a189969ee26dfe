//! A headless game that a test of its scripts drives frame by frame.

use crate::clock::Clock;
use crate::content::Content;
use crate::engine::{Engine, Wiring};
use crate::error::RunError;
use perro_baked::Settings;
use perro_ids::NodeID;
use perro_input::InputEvent;
use perro_modules::{Background, Roots, Services};
use perro_net::transport::Network;
use perro_scripting::{Host, Library, LooseContext, Options, Scripts};
use perro_world::Nodes;
use std::cell::Cell;
use std::path::Path;
use std::sync::OnceLock;

/// What all the games of a process share, as a game's libraries do.
struct Shared {
    settings: Settings,
    content: Content,
    host: Host,
}

/// One game. Its errors are the engine's messages.
pub struct Harness {
    engine: Engine,
    clock: Clock,
    shared: &'static Shared,
    /// The input of the next frame.
    pub events: Vec<InputEvent>,
}

fn share(project: &Path, library: &Library) -> Result<Shared, String> {
    let (settings, folder, tables) = crate::dev::open(project).map_err(|it| it.to_string())?;
    let user = project.join("target").join("test-user");
    // There may be none yet.
    let _ = std::fs::remove_dir_all(&user);
    let services = Services {
        roots: Roots::new(folder.clone(), user, Some(project)),
        background: Background::new(perro_jobs::threads(), true),
    };
    let host = Host {
        pool: perro_jobs::pool(),
        services: Box::leak(Box::new(services)),
        tables: Box::leak(Box::new(tables)),
        picture: Box::leak(Box::default()),
        desk: Box::leak(Box::default()),
        network: Box::leak(Box::new(Network::new(
            crate::Parts::ALL.network,
            &settings.name,
            None,
        ))),
        journal: None,
    };
    library.start(&host);
    Ok(Shared {
        settings,
        content: Content(folder),
        host,
    })
}

impl Harness {
    /// A game of the project in this folder, with `scene` loaded. A process has one project.
    pub fn load(project: &Path, library: &Library, scene: &str) -> Result<Self, String> {
        static SHARED: OnceLock<Result<Shared, String>> = OnceLock::new();
        let shared = SHARED.get_or_init(|| share(project, library)).as_ref()?;
        Self::start(shared, library, scene.to_owned()).map_err(|it| it.to_string())
    }

    fn start(shared: &'static Shared, library: &Library, scene: String) -> Result<Self, RunError> {
        // The test's own output takes these.
        let report = Box::new(|message: &str| eprintln!("{message}"));
        let options = Options {
            own_lane: true,
            report_misses: true,
            tracks_scenes: false,
            report,
        };
        let scripts = Scripts::new(library, Box::new(shared.content.clone()), options);
        let wiring = Wiring {
            parts: crate::Parts::ALL,
            picture: shared.host.picture,
            desk: shared.host.desk,
            is_audible: false,
        };
        let clock = Clock::new(&shared.settings.runtime);
        let mut engine = Engine::new(
            &shared.settings,
            scripts,
            shared.content.clone(),
            &wiring,
            clock.time(),
        )?;
        engine.with_game(move |game| game.load_scene(&scene))??;
        Ok(Self {
            engine,
            clock,
            shared,
            events: Vec::new(),
        })
    }

    /// Runs one frame of the fixed clock.
    pub fn step(&mut self) {
        self.shared.host.services.background.end_frame();
        crate::Parts::ALL.network.inspect(|it| it.begin_frame());
        let events = std::mem::take(&mut self.events);
        self.engine
            .run_frame(self.clock.tick_fixed(), &events, &mut ());
    }

    /// Whether a script has panicked, or the engine has reported an error.
    pub fn has_failed(&self) -> bool {
        self.engine.seen::<Scripts>().has_failed()
    }

    /// Whether a script has asked the game to quit.
    pub fn is_closing(&self) -> bool {
        self.engine.seen::<Scripts>().is_closing()
    }

    /// The nodes.
    pub fn nodes(&self) -> &Nodes {
        self.engine.seen()
    }

    /// Runs `work` between two frames, with a context whose node is `id`.
    pub fn lend<T: 'static>(
        &mut self,
        id: NodeID,
        work: impl FnOnce(&mut LooseContext<'_, '_>) -> T + 'static,
    ) -> T {
        let work = Cell::new(Some(work));
        let outcome = self
            .engine
            .with_game(move |game| work.take().map(|work| game.lend(id, work)));
        outcome.ok().flatten().expect("a graph runs its job once")
    }
}
