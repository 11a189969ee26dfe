//! The parts of a game, and the two graphs that run them.

use crate::Parts;
use crate::clock::Tick;
use crate::content::Content;
use crate::error::RunError;
use perro_animation::Animator;
use perro_assets::Assets;
use perro_audio::SharedDesk;
use perro_baked::Settings;
use perro_ids::SignalID;
use perro_input::{Input, InputEvent};
use perro_jobs::{Graph, GraphBuilder, Instant, Resources};
use perro_particles::Emitters;
use perro_physics::PhysicsWorlds;
use perro_scripting::{Game, Pass, Scripts, SharedPicture};
use perro_ui::Ui;
use perro_world::{Nodes, Time};
use std::cell::{Cell, RefCell};
use std::rc::Rc;
use std::sync::Arc;

pub(crate) struct Engine {
    resources: Resources,
    fixed_step: Graph,
    frame: Graph,
    #[cfg_attr(not(feature = "window"), expect(dead_code))]
    pub(crate) emitters: Rc<RefCell<Emitters>>,
}

/// The parts that a game has, and what its scripts share with them.
#[derive(Clone, Copy)]
pub(crate) struct Wiring {
    pub(crate) parts: Parts,
    pub(crate) picture: &'static SharedPicture,
    pub(crate) desk: &'static SharedDesk,
    #[cfg_attr(not(feature = "window"), expect(dead_code))]
    pub(crate) is_audible: bool,
}

/// Sees the nodes on both sides of each fixed step.
pub(crate) trait Onlooker {
    fn before_step(&mut self, _: &Nodes) {}
    fn after_step(&mut self, _: &Nodes) {}
}

impl Onlooker for () {}

/// Adds a job that can call scripts: it runs on the main thread, with nothing beside it.
pub(crate) fn add_script_job(
    graph: &mut GraphBuilder,
    name: &'static str,
    mut work: impl FnMut(&mut Game<'_>) + 'static,
) {
    graph.exclusive(
        name,
        move |nodes: &mut Nodes,
              scripts: &mut Scripts,
              physics: &mut PhysicsWorlds,
              assets: &Arc<Assets>,
              input: &Input,
              time: &Time| {
            let game = &mut Game {
                nodes,
                scripts,
                physics,
                assets,
                input,
                time,
            };
            work(game);
            game.report_input_misses();
        },
    );
}

fn advance_emitters(emitters: &RefCell<Emitters>, game: &mut Game<'_>) {
    let is_held = |id| game.scripts.is_node_paused(id);
    let finished =
        (emitters.borrow_mut()).advance(game.nodes, game.assets, game.time.delta, is_held);
    for id in finished {
        if let Some(name) = game.nodes.name(id) {
            game.emit(
                SignalID::from_string(&format!("{name}_PARTICLES_FINISHED")),
                &[],
            );
        }
    }
}

impl Engine {
    pub(crate) fn new(
        settings: &Settings,
        scripts: Scripts,
        content: Content,
        wiring: &Wiring,
        time: Time,
    ) -> Result<Self, RunError> {
        let (mut resources, mut nodes) = (Resources::new(), Nodes::new());
        let assets = Arc::new(Assets::new(Arc::new(content)));
        let physics = PhysicsWorlds::new(settings, &mut nodes, &assets, wiring.parts.physics);
        let ui = wiring.parts.ui;
        resources.insert(ui.map_or_else(Ui::default, |it| (it.new)(settings, &mut nodes)));
        resources.insert(physics);
        resources.insert(nodes);
        resources.insert(scripts);
        resources.insert(assets);
        resources.insert(Input::new(settings));
        resources.insert(time);
        resources.insert(Animator::default());

        let mut fixed_step = GraphBuilder::new();
        add_script_job(&mut fixed_step, "on_fixed_update", |game| {
            game.run_pass(Pass::FixedUpdate)
        });
        fixed_step.exclusive("pause", |scripts: &Scripts, physics: &mut PhysicsWorlds| {
            physics.hold(scripts.is_paused());
        });
        PhysicsWorlds::add_jobs(&mut fixed_step);
        add_script_job(&mut fixed_step, "physics signals", |game| {
            game.emit_physics_signals()
        });

        let mut frame = GraphBuilder::new();
        add_script_job(&mut frame, "locale", |game| game.follow_locale());
        add_script_job(&mut frame, "timers, tweens and tasks", |game| {
            game.run_timers();
            game.run_tweens();
            game.run_tasks();
        });
        ui.inspect(|it| (it.add_signal_jobs)(&mut frame));
        add_script_job(&mut frame, "on_all_init", |game| game.run_all_init());
        add_script_job(&mut frame, "on_update", |game| game.run_pass(Pass::Update));
        let cues = Animator::add_jobs(&mut frame, Scripts::is_node_paused);
        add_script_job(&mut frame, "clip events", move |game| game.fire_cues(&cues));
        Animator::add_late_jobs(&mut frame);
        let emitters = Rc::<RefCell<Emitters>>::default();
        let own = Rc::clone(&emitters);
        add_script_job(&mut frame, "particles", move |game| {
            advance_emitters(&own, game)
        });
        #[cfg(feature = "window")]
        if let Some(sound) = wiring.parts.sound {
            sound.0(settings, wiring, &mut resources, &mut frame);
        }
        ui.inspect(|it| (it.add_jobs)(&mut frame));
        frame.job("find assets", |assets: &Arc<Assets>| {
            assets.report_missing();
        });

        Ok(Self {
            fixed_step: fixed_step.compile(&resources)?,
            frame: frame.compile(&resources)?,
            resources,
            emitters,
        })
    }

    pub(crate) fn run_frame(
        &mut self,
        tick: Tick,
        events: &[InputEvent],
        onlooker: &mut dyn Onlooker,
    ) {
        let start = Instant::now();
        self.part::<Input>().begin_frame(events);
        let time = self.part::<Time>();
        (time.elapsed, time.fixed_delta, time.fps) = (tick.elapsed, tick.fixed_delta, tick.fps);
        (time.steps, time.step_fraction) = (tick.steps, tick.blend.unwrap_or(1.0));
        for _ in 0..tick.steps {
            self.part::<Input>().enter_fixed_step();
            onlooker.before_step(self.part::<Nodes>());
            self.fixed_step.run(&mut self.resources);
            onlooker.after_step(self.part::<Nodes>());
            self.part::<Input>().leave_fixed_step();
        }
        self.part::<Time>().delta = tick.delta;
        self.frame.run(&mut self.resources);
        self.part::<Scripts>().record_frame(start.elapsed());
    }

    /// Runs `work` once, between frames.
    pub(crate) fn with_game<T: 'static>(
        &mut self,
        work: impl Fn(&mut Game<'_>) -> T + 'static,
    ) -> Result<T, RunError> {
        let (mut graph, result) = (GraphBuilder::new(), Rc::new(Cell::new(None)));
        let slot = Rc::clone(&result);
        add_script_job(&mut graph, "between frames", move |game| {
            slot.set(Some(work(game)))
        });
        graph.compile(&self.resources)?.run(&mut self.resources);
        Ok(result.take().expect("a graph runs each of its jobs"))
    }

    /// `None` in a game without sound.
    #[cfg(feature = "window")]
    pub(crate) fn speaker(&mut self) -> Option<&mut perro_sound::Speaker> {
        self.resources.get_mut()
    }

    /// Lends the user interface beside the nodes.
    #[cfg(feature = "window")]
    pub(crate) fn with_ui<T>(&mut self, work: impl FnOnce(&mut Ui, &mut Nodes) -> T) -> T {
        let mut ui = std::mem::take(self.part::<Ui>());
        let result = work(&mut ui, self.part());
        *self.part() = ui;
        result
    }

    pub(crate) fn seen<T: 'static>(&self) -> &T {
        self.resources.get().expect("`new` adds every part")
    }

    pub(crate) fn part<T: 'static>(&mut self) -> &mut T {
        self.resources.get_mut().expect("`new` adds every part")
    }
}
