//! The methods behind the script macros, grouped in the modules that `ctx.run` and `ctx.res` hand out.

pub mod animation;
mod assets;
pub mod capture;
pub mod devices;
pub mod documents;
pub mod input;
pub mod meshes;
pub mod models;
pub mod navigation;
mod nodes;
mod physics;
mod queries;
mod scenes;
mod scripts;
mod signals;
pub mod tables;
pub mod textures;
mod time;
mod transforms;
mod window;

/// Declares modules of `ctx.run`.
macro_rules! modules {
    ($($(#[$doc:meta])* $accessor:ident -> $Module:ident;)*) => {
        $(
            $(#[$doc])*
            pub struct $Module<'a, RT>(&'a mut RT);
        )*

        #[allow(non_snake_case)]
        impl<RT: $crate::lanes::Access> $crate::RuntimeWindow<'_, RT> {$(
            $(#[$doc])*
            #[inline(always)]
            pub fn $accessor(&mut self) -> $Module<'_, RT> {
                $Module(self.0)
            }
        )*}

        /// Older scripts hand the macros `ctx` itself.
        #[allow(non_snake_case)]
        impl<API: $crate::ScriptAPI + ?Sized> $crate::ScriptContext<'_, API> {$(
            $(#[$doc])*
            #[inline(always)]
            pub fn $accessor(&mut self) -> $Module<'_, API::RT> {
                self.run.$accessor()
            }
        )*}
    };
}

/// Declares modules of `ctx.res`. The literal names their use, for the trap of a parallel lane.
macro_rules! resource_modules {
    ($($(#[$doc:meta])* $accessor:ident -> $Module:ident, $call:literal;)*) => {$(
        $(#[$doc])*
        #[allow(dead_code, reason = "the module of a device reads no asset")]
        pub struct $Module<'a>(pub(crate) &'a perro_assets::Assets);

        impl<RS: $crate::lanes::AssetAccess> $crate::ResourceWindow<'_, RS> {
            $(#[$doc])*
            #[allow(non_snake_case)]
            #[inline]
            pub fn $accessor(&self) -> $Module<'_> {
                $Module(self.0.assets($call))
            }
        }
    )*};
}

pub(crate) use {modules, resource_modules};

impl<RT: crate::lanes::Access> NodesModule<'_, RT> {
    /// For generated code: see `Access::IS_CROWD`.
    #[doc(hidden)]
    #[inline(always)]
    pub fn __is_crowd(&self) -> bool {
        RT::IS_CROWD
    }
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
