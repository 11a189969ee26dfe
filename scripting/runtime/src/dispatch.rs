//! The way into a method that is called by name.
//!
//! A name that is written as a literal is resolved while the game compiles: the call site tests
//! only for the scripts that have such a method, and the method can be inlined there. Any other name
//! goes through the script's [`Code`](crate::code::Code). Both ways end in [`invoke`].

use crate::by_name::Call;
use crate::context::with_context;
use crate::depth::CALL;
use crate::lanes::{Me, WorldLane};
use crate::scripts::Instance;
use crate::{Behaviour, Game, ScriptContext, guarded};
use perro_ids::{NodeID, ScriptMemberID};
use perro_variant::Variant;
use std::mem::ManuallyDrop;

/// Knows which scripts of a project have which methods. `()` asks the script at run time.
pub trait Project {
    /// Calls the method whose name has the hash `METHOD`.
    fn call<const METHOD: u64>(site: Site<'_>) -> Variant;
}

impl Project for () {
    fn call<const METHOD: u64>(site: Site<'_>) -> Variant {
        site.ask(METHOD)
    }
}

/// A call by name that is about to be made.
pub struct Site<'a> {
    pub(crate) game: Game<'a>,
    pub(crate) id: NodeID,
    pub(crate) args: &'a [Variant],
}

impl Site<'_> {
    /// The callee's row, if it is a running instance of the library's script number `script`, and
    /// the call is not too deep. With one way to fail, the caller's tests of the result fold away.
    #[inline(always)]
    pub fn row_in(&self, script: u32) -> Option<u32> {
        let scripts = &*self.game.scripts;
        scripts
            .running_row(self.id, script)
            .filter(|_| scripts.depth.has_room())
    }

    /// Makes the call to a script that is known.
    ///
    /// # Safety
    /// `B` must be the library's script number `script`, and `row` what `row_in` gave for that.
    #[inline(always)]
    pub unsafe fn invoke<B: Behaviour>(mut self, script: u32, row: u32, method: u64) -> Variant {
        let call = Call {
            instance: Instance { batch: script, row },
            id: self.id,
            member: ScriptMemberID(method),
            text: None,
            args: self.args,
        };
        // SAFETY: the caller's word.
        unsafe { invoke::<B>(&mut self.game, call) }
    }

    /// Makes the call to whatever script the callee has, which may be a DLC's.
    #[inline]
    pub fn ask(mut self, method: u64) -> Variant {
        self.game.call(self.id, ScriptMemberID(method), self.args)
    }

    /// Ends a call whose callee is gone or has no such method, or that is too deep.
    #[inline(always)]
    pub fn miss(self, method: u64) -> Variant {
        // Nothing else of the site goes there, so the arguments need not even be in memory.
        self.game.scripts.refuse(self.id, ScriptMemberID(method));
        Variant::Null
    }
}

/// Runs a method of `B`, and reports what goes wrong.
///
/// # Safety
/// The call's instance must be of `B`, and seated on the call's node.
#[inline(always)]
pub(crate) unsafe fn invoke<B: Behaviour>(game: &mut Game<'_>, call: Call<'_>) -> Variant {
    // SAFETY: the batch of a seated instance exists.
    let batch = unsafe {
        game.scripts
            .batches
            .get_unchecked(call.instance.batch as usize)
    };
    let state = batch
        .states()
        .cast::<B::State>()
        .wrapping_add(call.instance.row as usize);
    let Some(entry) = game.scripts.depth.admit() else {
        return Variant::Null;
    };
    let (input, depth) = (game.input, game.scripts.depth.inside(CALL));
    // SAFETY: a seated instance has a state, which no script holds across a call into the world.
    // The lane forgets `me` when the script reaches out.
    let me = unsafe { Me::new(call.id, state) };
    let (assets, mut lane) = (
        game.assets,
        WorldLane::<B::Project>::new(game.reborrow(), me, depth),
    );
    // Apart, these two stay in registers; as one nested `Result` they would be copied around.
    let (mut result, mut refusal) = (ManuallyDrop::new(Variant::Null), None);
    let method = |ctx: &mut ScriptContext<'_, _>| match B::call(ctx, call.member, call.args) {
        Ok(value) => result = ManuallyDrop::new(value),
        Err(error) => refusal = Some(error),
    };
    let panic = guarded(|| with_context(&mut lane, assets, input, call.id, method)).err();
    // A method that has not reached out has left the depth as it was.
    let reached_out = lane.has_reached_out();
    if panic.is_some() || refusal.is_some() || (reached_out && game.scripts.depth.is_exceeded()) {
        game.reborrow()
            .leave_failed(entry, &{ call }, refusal, panic);
    } else if reached_out {
        game.scripts.depth.leave(entry);
    }
    ManuallyDrop::into_inner(result)
}
