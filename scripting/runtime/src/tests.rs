//! What the tests share: a macro that writes scripts, and a game to run them in.

/// Declares a script at `res://<name>.rs`. Its update hooks run in `$lane`.
macro_rules! script {
    (
        $Name:ident($State:ty, $lane:expr) |$ctx:ident| { $($hook:ident => $body:expr;)* }
        $(|$args:ident| { $($method:literal => $result:expr;)* })?
    ) => {
        pub struct $Name;

        const _: () = {
            use perro_ids::{ScriptMemberID, string_to_u64};
            use perro_variant::Variant;
            use $crate::*;

            const fn has(hook: &str) -> bool {
                let hook = string_to_u64(hook);
                $(if hook == string_to_u64(stringify!($hook)) { return true; })*
                false
            }

            #[allow(unused_variables)]
            impl Behaviour for $Name {
                type State = $State;
                type Project = ();
                const PATH: &'static str = concat!("res://", stringify!($Name), ".rs");
                const ON_INIT: bool = has("on_init");
                const ON_ALL_INIT: bool = has("on_all_init");
                const ON_REMOVAL: bool = has("on_removal");
                const ON_UPDATE: Lane = if has("on_update") { $lane } else { Lane::Absent };
                const ON_FIXED_UPDATE: Lane =
                    if has("on_fixed_update") { $lane } else { Lane::Absent };

                fn plain() -> Option<PlainProof<$State>> {
                    Probe::<$State>::proof()
                }

                $(fn $hook<API: ScriptAPI + ?Sized>($ctx: &mut ScriptContext<'_, API>) {
                    $body;
                })*

                fn call<API: ScriptAPI + ?Sized>(
                    $ctx: &mut ScriptContext<'_, API>,
                    member: ScriptMemberID,
                    args: &[Variant],
                ) -> Result<Variant, CallError> {
                    $(let $args = args;
                    $(if member == ScriptMemberID::from_string($method) { return $result; })*)?
                    Err(CallError::Unknown)
                }
            }
        };
    };
}

/// Makes these fields of a state reachable by name.
macro_rules! vars {
    ($State:ty: $($field:ident)*) => {
        const _: () = {
            use perro_ids::ScriptMemberID;
            use perro_variant::*;

            #[allow(unused_variables)]
            impl $crate::Vars for $State {
                fn get_var(&self, member: ScriptMemberID) -> Option<Variant> {
                    None$(.or_else(|| {
                        let field = perro_ids::string_to_u64(stringify!($field));
                        get_member(&self.$field, field, member.0)
                    }))*
                }

                fn set_var(
                    &mut self,
                    member: ScriptMemberID,
                    value: &Variant,
                    origin: Origin<'_>,
                ) -> Result<(), SetError> {
                    $(if member == ScriptMemberID::from_string(stringify!($field)) {
                        return set_member(&mut self.$field, member.0, member.0, value, origin);
                    })*
                    Err(SetError::Unknown)
                }
            }
        };
    };
}

/// A [`Rig`] whose library has these scripts.
macro_rules! rig {
    ($($Script:ty),* $(; $option:ident = $value:expr)?) => {{
        const SCRIPTS: &[fn() -> $crate::ScriptType] = &[$($crate::ScriptType::of::<$Script>),*];
        $crate::tests::Rig::new(SCRIPTS, |_options| { $(_options.$option = $value;)? })
    }};
}

mod fakes;
mod faults;
mod life;
mod own_lane;
mod passes;
mod puppet;
mod scenes;
mod shared_lane;
mod signals;
mod states;
mod tasks;
mod tweens;

use crate::context::Api;
use crate::lanes::WorldLane;
use crate::{
    Behaviour, Game, Library, Options, Pass, ScriptType, Scripts, guarded, install_panic_hook,
};
use fakes::{FakePhysics, FakeScenes};
use perro_assets::Assets;
use perro_ids::NodeID;
use perro_nodes::Node3D;
use perro_world::{Nodes, Time};
use std::cell::RefCell;
use std::rc::Rc;
use std::sync::Once;
use std::time::Duration;

/// Runs `test` as one of four frame threads, with the stack and the panic hook of a game.
fn on_pool(test: impl FnOnce() + Send) {
    static HOOK: Once = Once::new();
    HOOK.call_once(install_panic_hook);
    let pool = rayon::ThreadPoolBuilder::new()
        .num_threads(4)
        .stack_size(8 << 20);
    if let Err(panic) = pool.build().unwrap().install(|| guarded(test)) {
        panic!("{panic}");
    }
}

/// The parts of a game.
struct Rig {
    nodes: Nodes,
    scripts: Scripts,
    physics: FakePhysics,
    assets: Assets,
    input: perro_input::Input,
    time: Time,
    scenes: FakeScenes,
    reports: Rc<RefCell<Vec<String>>>,
}

impl Rig {
    fn new(scripts: &'static [fn() -> ScriptType], adjust: impl FnOnce(&mut Options)) -> Self {
        let (reports, scenes) = (Rc::<RefCell<Vec<String>>>::default(), FakeScenes::default());
        let sink = reports.clone();
        let mut options = Options {
            own_lane: true,
            report_misses: true,
            tracks_scenes: true,
            report: Box::new(move |message| sink.borrow_mut().push(message.into())),
        };
        adjust(&mut options);
        let library = Library::new(scripts, &["hear", "shout"]);
        Self {
            nodes: Nodes::new(),
            scripts: Scripts::new(&library, Box::new(scenes.clone()), options),
            physics: FakePhysics::default(),
            assets: Assets::default(),
            input: Default::default(),
            time: Time {
                delta: 0.25,
                fixed_delta: 0.125,
                ..Time::default()
            },
            scenes,
            reports,
        }
    }

    fn game(&mut self) -> Game<'_> {
        Game {
            nodes: &mut self.nodes,
            scripts: &mut self.scripts,
            physics: &mut self.physics,
            assets: &self.assets,
            input: &self.input,
            time: &self.time,
        }
    }

    fn node(&mut self, name: impl ToString) -> NodeID {
        let id = self.nodes.create(Node3D::default());
        self.nodes.set_name(id, name.to_string().into());
        id
    }

    fn spawn<B: Behaviour>(&mut self, name: impl ToString) -> NodeID {
        let id = self.node(name);
        assert!(self.game().attach(id, B::PATH));
        id
    }

    fn update(&mut self) {
        self.game().run_pass(Pass::Update);
    }

    /// Moves the clock on, and fires the timers that are due.
    fn wait(&mut self, seconds: u64) {
        self.time.elapsed += Duration::from_secs(seconds);
        self.game().run_timers();
    }

    /// Lets tweens and tasks have some frames.
    fn frames(&mut self, count: u32) {
        for _ in 0..count {
            self.time.elapsed += Duration::from_secs_f32(self.time.delta);
            self.game().run_tweens();
            self.game().run_tasks();
        }
    }

    /// Gives `work` the context of a hook on `id`.
    fn hook<T>(
        &mut self,
        id: NodeID,
        work: impl FnOnce(&mut crate::LooseContext<'_, '_>) -> T,
    ) -> T {
        self.game().lend(id, work)
    }

    /// Takes the reports so far: one for each entry of `expected`, with all of that entry's parts.
    #[track_caller]
    fn assert_reports(&self, expected: &[&[&str]]) {
        let reports = self.reports.take();
        let has =
            |(report, parts): (&String, &&[&str])| parts.iter().all(|part| report.contains(part));
        let agree = reports.len() == expected.len() && reports.iter().zip(expected).all(has);
        assert!(agree, "expected {expected:?}, but got {reports:#?}");
    }
}
