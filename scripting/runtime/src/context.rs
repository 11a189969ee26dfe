//! What a hook is handed.

use crate::lanes::{Access, AssetAccess};
use perro_ids::NodeID;
use perro_input::Input;
use std::marker::PhantomData;

/// The lane that a hook is compiled for. Code that is generic over it runs in any lane. Only the engine implements it.
pub trait ScriptAPI {
    /// What is behind `ctx.run`.
    type RT: Access;
    /// What is behind `ctx.res`.
    type RS: AssetAccess;
    /// What is behind `ctx.ipt`.
    type IP;
}

/// A script's way to the engine. The fields borrow separately, so a closure that is given to a
/// `run` call may use the other three.
pub struct ScriptContext<'a, API: ScriptAPI + ?Sized> {
    /// The world: nodes, scripts, signals, scenes, time and physics.
    pub run: &'a mut RuntimeWindow<'a, API::RT>,
    /// Assets.
    pub res: &'a ResourceWindow<'a, API::RS>,
    /// Input.
    pub ipt: &'a InputWindow<'a, API::IP>,
    /// The node that the script is attached to.
    pub id: NodeID,
}

/// The type of `ctx.run`.
pub struct RuntimeWindow<'a, RT>(pub(crate) &'a mut RT);

/// The type of `ctx.res`.
pub struct ResourceWindow<'a, RS>(pub(crate) &'a RS, pub(crate) &'a Input);

/// The type of `ctx.ipt`.
pub struct InputWindow<'a, IP>(pub(crate) &'a Input, PhantomData<IP>);

/// The [`ScriptAPI`] made of two lane types.
pub struct Api<RT, RS>(PhantomData<(RT, RS)>);

impl<RT: Access, RS: AssetAccess> ScriptAPI for Api<RT, RS> {
    type RT = RT;
    type RS = RS;
    type IP = ();
}

/// Runs `hook` with a context for the script on `id`.
#[inline(always)]
pub(crate) fn with_context<RT: Access, RS: AssetAccess, V>(
    run: &mut RT,
    res: &RS,
    input: &Input,
    id: NodeID,
    hook: impl FnOnce(&mut ScriptContext<'_, Api<RT, RS>>) -> V,
) -> V {
    hook(&mut ScriptContext {
        run: &mut RuntimeWindow(run),
        res: &ResourceWindow(res, input),
        ipt: &InputWindow(input, PhantomData),
        id,
    })
}

/// The context of code that is no hook.
pub type LooseContext<'a, 'g> =
    ScriptContext<'a, Api<crate::lanes::WorldLane<'g, ()>, perro_assets::Assets>>;

impl crate::Game<'_> {
    /// Runs `work` with a context whose node is `id`.
    pub fn lend<T>(&mut self, id: NodeID, work: impl FnOnce(&mut LooseContext<'_, '_>) -> T) -> T {
        let (assets, input) = (self.assets, self.input);
        with_context(
            &mut crate::lanes::WorldLane::bare(self.reborrow()),
            assets,
            input,
            id,
            work,
        )
    }
}
