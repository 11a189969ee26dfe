//! What the generated glue says about one script.

use crate::{Field, PlainProof, Project, ScriptAPI, ScriptContext, Shape};
use perro_ids::ScriptMemberID;
use perro_variant::{Origin, SetError, Variant};

/// A script's state, with its `pub` fields reachable by name.
pub trait Vars: Default + 'static {
    /// A copy of a field, or of a dotted path into one.
    fn get_var(&self, member: ScriptMemberID) -> Option<Variant>;

    /// Writes a field, or a dotted path into one. On an error the state is as it was.
    fn set_var(
        &mut self,
        member: ScriptMemberID,
        value: &Variant,
        origin: Origin<'_>,
    ) -> Result<(), SetError>;

    /// A hash of its `pub` fields.
    fn digest(&self) -> u64 {
        0
    }

    /// All of its fields, for a reload.
    fn fields() -> Vec<Field> {
        Vec::new()
    }
}

impl Vars for () {
    fn get_var(&self, _: ScriptMemberID) -> Option<Variant> {
        None
    }

    fn set_var(&mut self, _: ScriptMemberID, _: &Variant, _: Origin<'_>) -> Result<(), SetError> {
        Err(SetError::Unknown)
    }
}

/// Where an update hook runs.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Lane {
    /// The script has no such hook.
    Absent,
    /// On the main thread, with the whole API.
    World,
    /// On all threads; each instance touches only its own node and state.
    Own,
    /// On all threads, over a frozen world.
    Shared {
        /// Whether the hook may ask for a world transform, so that settling them first pays.
        reads_world_transforms: bool,
    },
}

/// One of the two update passes.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Pass {
    /// `on_update`, once a frame.
    Update,
    /// `on_fixed_update`, once a fixed step.
    FixedUpdate,
}

impl Pass {
    pub(crate) const ALL: [Self; 2] = [Self::Update, Self::FixedUpdate];

    pub(crate) fn hook_name(self) -> &'static str {
        match self {
            Self::Update => "on_update",
            Self::FixedUpdate => "on_fixed_update",
        }
    }
}

/// Why a call by name did not run its method.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum CallError {
    /// The script has no `pub` method of that name.
    Unknown,
    /// An argument is of a kind that its parameter does not take.
    Argument {
        /// Which argument, from 0.
        position: u8,
        /// The parameter's type.
        expected: &'static str,
    },
}

/// The code of one script.
#[allow(unused_variables)]
pub trait Behaviour: Sync + 'static {
    /// What each instance holds.
    type State: Vars;
    /// The project that the script belongs to.
    type Project: Project;

    /// The script's `res://` path.
    const PATH: &'static str;
    /// Whether [`on_init`](Self::on_init) does anything.
    const ON_INIT: bool;
    /// Whether [`on_all_init`](Self::on_all_init) does anything.
    const ON_ALL_INIT: bool;
    /// Whether [`on_removal`](Self::on_removal) does anything.
    const ON_REMOVAL: bool;
    /// The lane of [`on_update`](Self::on_update), given plain state.
    const ON_UPDATE: Lane;
    /// The lane of [`on_fixed_update`](Self::on_fixed_update), given plain state.
    const ON_FIXED_UPDATE: Lane;
    /// The lines of those two hooks, for a profiler.
    const LINES: [u32; 2] = [0; 2];
    /// Whether they are compiled once more for large batches, where a profiler's scope around a write
    /// to a node would cost more than the write.
    const IS_PROFILED: bool = false;

    /// The proof that the state is plain data. Without one, every hook runs in the world lane.
    fn plain() -> Option<PlainProof<Self::State>>;

    /// What a reload needs to know. Only a script that can be reloaded has it.
    fn shape() -> Shape {
        Shape::default()
    }

    /// Runs inside the call that attaches the script.
    fn on_init<API: ScriptAPI + ?Sized>(ctx: &mut ScriptContext<'_, API>) {}

    /// Runs once, just before an update pass, when all that was attached with it exists.
    fn on_all_init<API: ScriptAPI + ?Sized>(ctx: &mut ScriptContext<'_, API>) {}

    /// Runs every frame.
    fn on_update<API: ScriptAPI + ?Sized>(ctx: &mut ScriptContext<'_, API>) {}

    /// Runs every fixed step.
    fn on_fixed_update<API: ScriptAPI + ?Sized>(ctx: &mut ScriptContext<'_, API>) {}

    /// Runs just before the state is dropped.
    fn on_removal<API: ScriptAPI + ?Sized>(ctx: &mut ScriptContext<'_, API>) {}

    /// Calls a `pub` method by name.
    fn call<API: ScriptAPI + ?Sized>(
        ctx: &mut ScriptContext<'_, API>,
        member: ScriptMemberID,
        args: &[Variant],
    ) -> Result<Variant, CallError>;
}
