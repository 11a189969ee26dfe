//! The methods behind the script macros, grouped in the modules that `ctx.run` and `ctx.res` hand out.

mod assets;
pub mod collections;
pub mod input;
mod nodes;
mod physics;
mod queries;
mod scenes;
mod scripts;
mod signals;
pub mod tables;
mod time;
mod transforms;

pub use assets::{MaterialsModule, MeshesModule, TexturesModule};
pub use nodes::ChildKey;

use crate::lanes::Access;
use crate::{RuntimeWindow, ScriptAPI, ScriptContext};

macro_rules! modules {
    ($($(#[$doc:meta])* $accessor:ident -> $Module:ident;)*) => {
        $(
            $(#[$doc])*
            pub struct $Module<'a, RT>(&'a mut RT);
        )*

        #[allow(non_snake_case)]
        impl<RT: Access> RuntimeWindow<'_, RT> {$(
            $(#[$doc])*
            #[inline(always)]
            pub fn $accessor(&mut self) -> $Module<'_, RT> {
                $Module(self.0)
            }
        )*}

        /// Older scripts hand the macros `ctx` itself.
        #[allow(non_snake_case)]
        impl<API: ScriptAPI + ?Sized> ScriptContext<'_, API> {$(
            $(#[$doc])*
            #[inline(always)]
            pub fn $accessor(&mut self) -> $Module<'_, API::RT> {
                self.run.$accessor()
            }
        )*}
    };
}

modules! {
    /// Nodes, their tree, transforms and tags.
    Nodes -> NodesModule;
    /// Searches over the nodes.
    NodeQuery -> NodeQueryModule;
    /// Script state, and access by name.
    Scripts -> ScriptsModule;
    /// Signals.
    Signals -> SignalsModule;
    /// Scene loading.
    Scene -> SceneModule;
    /// The clock.
    Time -> TimeModule;
    /// Named timers.
    Timers -> TimersModule;
    /// The application.
    Window -> WindowModule;
    /// Forces, rays and the physics settings.
    Physics -> PhysicsModule;
}
