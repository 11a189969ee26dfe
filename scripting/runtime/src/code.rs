//! A script's code with its types erased: one monomorphised loop for each hook and lane.
//!
//! In dev this code lives in a dynamic library, and a panic must not leave that. So every entry
//! here catches.

use crate::by_name::Call;
use crate::context::with_context;
use crate::dispatch::invoke;
use crate::lanes::{Frozen, Me, NoAssets, OwnLane, SharedLane, WorldLane};
use crate::panics::{Panic, guarded};
use crate::passes::Output;
use crate::scripts::Instance;
use crate::signals::Listener;
use crate::{Behaviour, Game, Lane, Pass, ScriptAPI, ScriptContext, Vars};
use perro_ids::{NodeID, ScriptMemberID};
use perro_input::Input;
use perro_variant::{Origin, SetError, Variant};
use perro_world::{Draft, Rows, Time};
use std::any::TypeId;
use std::mem::MaybeUninit;

/// A hook that runs for one instance at a time.
#[derive(Clone, Copy)]
pub(crate) enum Hook {
    Init,
    AllInit,
    Removal,
}

impl Hook {
    pub(crate) fn name(self) -> &'static str {
        ["on_init", "on_all_init", "on_removal"][self as usize]
    }
}

/// One script, as the engine holds it.
pub struct ScriptType {
    pub(crate) path: &'static str,
    pub(crate) code: &'static dyn Code,
    pub(crate) state_type: TypeId,
    pub(crate) state_size: usize,
    pub(crate) plain: bool,
    /// By [`Hook`], whether the script has it.
    pub(crate) hooks: [bool; 3],
    /// By [`Pass`]. A parallel lane implies `plain`.
    pub(crate) lanes: [Lane; 2],
    /// By [`Pass`], the line of the hook.
    pub(crate) lines: [u32; 2],
    pub(crate) shape: fn() -> crate::Shape,
}

impl ScriptType {
    /// Compiles `B` for its lanes.
    pub fn of<B: Behaviour>() -> Self {
        let plain = B::plain().is_some();
        let granted = |lane| match lane {
            Lane::Own | Lane::Shared { .. } if !plain => Lane::World,
            lane => lane,
        };
        Self {
            path: B::PATH,
            code: &[] as &Typed<B>,
            state_type: TypeId::of::<B::State>(),
            state_size: size_of::<B::State>(),
            plain,
            hooks: [B::ON_INIT, B::ON_ALL_INIT, B::ON_REMOVAL],
            lanes: [B::ON_UPDATE, B::ON_FIXED_UPDATE].map(granted),
            lines: B::LINES,
            shape: B::shape,
        }
    }
}

/// Room for the states of a batch. It neither makes nor drops any.
pub(crate) trait Storage {
    /// Sets the number of rows, and returns the address of the first.
    fn resize(&mut self, rows: usize) -> *mut u8;
}

impl<S> Storage for Vec<MaybeUninit<S>> {
    fn resize(&mut self, rows: usize) -> *mut u8 {
        self.resize_with(rows, MaybeUninit::uninit);
        self.as_mut_ptr().cast()
    }
}

/// Neighbouring rows of one batch, which one task runs.
pub(crate) struct Chunk<'a> {
    pub(crate) pass: Pass,
    pub(crate) input: &'a Input,
    /// Each row's node, or nil if it sits this pass out.
    pub(crate) due: &'a [NodeID],
    /// Whether each row's node is in the slot after that of the row before.
    pub(crate) consecutive: bool,
    /// How many rows the whole batch has.
    pub(crate) of: usize,
    /// The first row's state.
    pub(crate) states: *mut u8,
}

/// # Safety
/// For every unsafe method, `state` must point to a live state of this script (for `init`, to room
/// for one), which nothing else uses until the script reaches into the world. A [`Chunk`] must have
/// such a state for each node that is due, whose slot must exist, and no other thread may hold those
/// states or nodes.
pub(crate) trait Code: Sync {
    fn storage(&self) -> Box<dyn Storage>;

    unsafe fn init(&self, state: *mut u8) -> Result<(), Panic>;

    unsafe fn drop_state(&self, state: *mut u8) -> Result<(), Panic>;

    /// `states` must have one for each of `ids` that is not nil.
    unsafe fn digest(&self, ids: &[NodeID], states: *const u8) -> Result<u64, Panic>;

    unsafe fn get_var(
        &self,
        state: *const u8,
        member: ScriptMemberID,
    ) -> Result<Option<Variant>, Panic>;

    unsafe fn set_var(
        &self,
        state: *mut u8,
        member: ScriptMemberID,
        value: &Variant,
        origin: Origin<'_>,
    ) -> Result<Result<(), SetError>, Panic>;

    unsafe fn hook(
        &self,
        game: &mut Game<'_>,
        id: NodeID,
        state: *mut u8,
        hook: Hook,
    ) -> Result<(), Panic>;

    /// The call's instance must be of this script, and seated on the call's node.
    unsafe fn call(&self, game: &mut Game<'_>, call: &Call<'_>) -> Variant;

    /// Calls `listeners` for as long as they are running instances of `batch`, which must be this
    /// script's, and have no arguments of their own. Returns how many that were.
    unsafe fn emit(
        &self,
        game: &mut Game<'_>,
        batch: u32,
        listeners: &[Listener],
        args: &[Variant],
    ) -> usize;

    /// `batch` must be this script's.
    unsafe fn run_world(&self, game: &mut Game<'_>, batch: u32, pass: Pass);

    unsafe fn run_own(&self, chunk: &Chunk<'_>, rows: Rows<'_>, time: &Time, out: &mut Output);

    unsafe fn run_shared(&self, chunk: &Chunk<'_>, world: &Frozen<'_>, out: &mut Output);
}

/// Holds nothing. The compiler files a method under the module of its `Self` type, and looks through
/// an array for that. So each script's code is a unit of its own, which an edit to another leaves alone.
/// The generic functions below are `#[inline]` to follow it there.
type Typed<B> = [B; 0];

/// Runs `$run::<B, FIXED, CROWD>` for the pass of a batch of `$rows`, and compiles it only for the
/// hooks whose lane matches.
macro_rules! for_pass {
    ($pass:expr, $rows:expr, $lane:pat, $run:ident $args:tt) => {
        match $pass {
            Pass::Update => for_pass!(@if B::ON_UPDATE, false, $rows, $lane, $run $args),
            Pass::FixedUpdate => for_pass!(@if B::ON_FIXED_UPDATE, true, $rows, $lane, $run $args),
        }
    };
    (@if $hook:expr, $fixed:literal, $rows:expr, $lane:pat, $run:ident $args:tt) => {
        if const { matches!($hook, $lane) } {
            match const { B::IS_PROFILED } {
                true if $rows > perro_jobs::spans::CROWD => $run::<B, $fixed, true> $args,
                _ => $run::<B, $fixed, false> $args,
            }
        }
    };
}

impl<B: Behaviour> Code for Typed<B> {
    fn storage(&self) -> Box<dyn Storage> {
        Box::new(Vec::<MaybeUninit<B::State>>::new())
    }

    unsafe fn init(&self, state: *mut u8) -> Result<(), Panic> {
        // SAFETY: the trait's contract.
        guarded(|| unsafe { state.cast::<B::State>().write(B::State::default()) })
    }

    unsafe fn drop_state(&self, state: *mut u8) -> Result<(), Panic> {
        // SAFETY: the trait's contract.
        guarded(|| unsafe { state.cast::<B::State>().drop_in_place() })
    }

    unsafe fn digest(&self, ids: &[NodeID], states: *const u8) -> Result<u64, Panic> {
        guarded(|| {
            let mut sum = 0_u64;
            for (row, id) in ids.iter().enumerate() {
                if !id.is_nil() {
                    // SAFETY: the trait's contract.
                    let state = unsafe { &*states.cast::<B::State>().add(row) };
                    sum = sum.wrapping_add(perro_digest::keyed(id.0, state.digest()));
                }
            }
            sum
        })
    }

    unsafe fn get_var(
        &self,
        state: *const u8,
        member: ScriptMemberID,
    ) -> Result<Option<Variant>, Panic> {
        // SAFETY: the trait's contract.
        guarded(|| unsafe { &*state.cast::<B::State>() }.get_var(member))
    }

    unsafe fn set_var(
        &self,
        state: *mut u8,
        member: ScriptMemberID,
        value: &Variant,
        origin: Origin<'_>,
    ) -> Result<Result<(), SetError>, Panic> {
        // SAFETY: the trait's contract.
        guarded(|| unsafe { &mut *state.cast::<B::State>() }.set_var(member, value, origin))
    }

    unsafe fn hook(
        &self,
        game: &mut Game<'_>,
        id: NodeID,
        state: *mut u8,
        hook: Hook,
    ) -> Result<(), Panic> {
        let (input, depth) = (game.input, game.scripts.depth.now);
        // SAFETY: the trait's contract; the lane forgets `me` when the script reaches out.
        let me = unsafe { Me::new(id, state.cast::<B::State>()) };
        let (assets, mut lane) = (
            game.assets,
            WorldLane::<B::Project>::new(game.reborrow(), me, depth),
        );
        guarded(|| {
            with_context(&mut lane, assets, input, id, |ctx| match hook {
                Hook::Init => B::on_init(ctx),
                Hook::AllInit => B::on_all_init(ctx),
                Hook::Removal => B::on_removal(ctx),
            });
        })
    }

    unsafe fn call(&self, game: &mut Game<'_>, call: &Call<'_>) -> Variant {
        // SAFETY: the trait's contract.
        unsafe { invoke::<B>(game, *call) }
    }

    unsafe fn emit(
        &self,
        game: &mut Game<'_>,
        batch: u32,
        listeners: &[Listener],
        args: &[Variant],
    ) -> usize {
        let mut game = game.reborrow();
        for (heard, listener) in listeners.iter().enumerate() {
            let row = game.scripts.running_row(listener.node, batch);
            let (Some(row), None) = (row, &listener.bound) else {
                return heard;
            };
            // SAFETY: the instance is seated there, and of this script by the trait's contract.
            unsafe { invoke::<B>(&mut game, listener.call(Instance { batch, row }, args)) }
                .discard();
        }
        listeners.len()
    }

    unsafe fn run_world(&self, game: &mut Game<'_>, batch: u32, pass: Pass) {
        // SAFETY: the trait's contract.
        unsafe {
            for_pass!(
                pass,
                game.scripts.batches[batch as usize].due(pass).len(),
                Lane::World | Lane::Own | Lane::Shared { .. },
                run_world(game, batch, pass)
            );
        }
    }

    unsafe fn run_own(&self, chunk: &Chunk<'_>, rows: Rows<'_>, time: &Time, out: &mut Output) {
        // SAFETY: the trait's contract.
        unsafe {
            for_pass!(
                chunk.pass,
                chunk.of,
                Lane::Own,
                run_own(chunk, rows, time, out)
            )
        }
    }

    unsafe fn run_shared(&self, chunk: &Chunk<'_>, world: &Frozen<'_>, out: &mut Output) {
        // SAFETY: the trait's contract.
        unsafe {
            for_pass!(
                chunk.pass,
                chunk.of,
                Lane::Shared { .. },
                run_shared(chunk, world, out)
            )
        }
    }
}

#[inline(always)]
fn update<B: Behaviour, const FIXED: bool, API: ScriptAPI>(ctx: &mut ScriptContext<'_, API>) {
    if FIXED {
        B::on_fixed_update(ctx);
    } else {
        B::on_update(ctx);
    }
}

/// Rows keep their numbers until the pass is over, but a hook that reaches into the world may move
/// them in memory by attaching its own type. After such a hook the batch is looked up afresh.
#[inline]
unsafe fn run_world<B: Behaviour, const FIXED: bool, const CROWD: bool>(
    game: &mut Game<'_>,
    batch: u32,
    pass: Pass,
) {
    // A copy that no store can alias, so that reads of the clock leave the loop.
    let (time, input) = (*game.time, game.input);
    let mut game = game.reborrow();
    let look_up = |game: &Game<'_>| {
        let rows = &game.scripts.batches[batch as usize];
        (rows.due(pass).as_ptr(), rows.states().cast::<B::State>())
    };
    let (mut due, mut states) = look_up(&game);
    for row in 0..game.scripts.batches[batch as usize].due(pass).len() {
        // SAFETY: a batch does not shrink during a pass, and nothing has changed this one since it
        // was looked up.
        let id = unsafe { due.add(row).read() };
        if id.is_nil() {
            continue;
        }
        // SAFETY: a row that is due has a live state, of this script by the caller's word. The lane
        // forgets `me` when the script reaches out.
        let me = unsafe { Me::new(id, states.add(row)) };
        let (assets, world) = (
            game.assets,
            Game {
                time: &time,
                ..game.reborrow()
            },
        );
        let mut lane = WorldLane::<B::Project, CROWD>::new(world, me, 0);
        let result = guarded(|| with_context(&mut lane, assets, input, id, update::<B, FIXED, _>));
        if result.is_err() || lane.has_reached_out() {
            if let Err(panic) = result {
                let instance = Instance {
                    batch,
                    row: row as u32,
                };
                game.reborrow().stop(instance, id, pass.hook_name(), &panic);
            }
            (due, states) = look_up(&game);
        }
    }
}

#[inline]
unsafe fn run_own<B: Behaviour, const FIXED: bool, const CROWD: bool>(
    chunk: &Chunk<'_>,
    rows: Rows<'_>,
    time: &Time,
    out: &mut Output,
) {
    let states = chunk.states.cast::<B::State>();
    let Output { marks, panics, .. } = out;
    // A macro, since the hook must be inlined into each of the two loops.
    macro_rules! run {
        ($index:ident, $id:ident, $row:ident) => {
            // SAFETY: a node that is due has a state, which is this thread's alone.
            let me = unsafe { Me::new($id, states.add($index)) };
            let mut lane = OwnLane::<CROWD> { me, $row, time };
            let hook = || {
                with_context(
                    &mut lane,
                    &NoAssets,
                    chunk.input,
                    $id,
                    update::<B, FIXED, _>,
                )
            };
            if let Err(panic) = guarded(hook) {
                panics.push(($id, panic));
            }
        };
    }
    let first = chunk.due.first().filter(|_| chunk.consecutive);
    if let Some(streak) = first.and_then(|&first| rows.streak(first, chunk.due.len())) {
        for (index, &id) in chunk.due.iter().enumerate() {
            // SAFETY: the streak is the chunk's nodes, which are this thread's alone.
            let row = unsafe { streak.own(index, marks) };
            run!(index, id, row);
        }
    } else {
        for (index, &id) in chunk.due.iter().enumerate() {
            // SAFETY: the chunk's nodes are this thread's alone, and their slots exist.
            if let Some(row) = unsafe { rows.own(id, marks) } {
                run!(index, id, row);
            }
        }
    }
}

#[inline]
unsafe fn run_shared<B: Behaviour, const FIXED: bool, const CROWD: bool>(
    chunk: &Chunk<'_>,
    world: &Frozen<'_>,
    out: &mut Output,
) {
    let states = chunk.states.cast::<B::State>();
    for (index, &id) in chunk.due.iter().enumerate() {
        if id.is_nil() {
            continue;
        }
        let mut lane = SharedLane::<CROWD> {
            // SAFETY: the chunk's states are this thread's alone.
            me: unsafe { Me::new(id, states.add(index)) },
            draft: Draft::new(world.view.nodes, id, &mut out.edits),
            world,
            commands: &mut out.commands,
        };
        let hook = || with_context(&mut lane, &NoAssets, chunk.input, id, update::<B, FIXED, _>);
        if let Err(panic) = guarded(hook) {
            out.panics.push((id, panic));
        }
        lane.draft.finish();
    }
}
