//! Scenes, scene documents and node collections.

pub use perro_macros::node_collection;

forward! { $ Scene in runtime_api:
    /// `(ctx.run, path or preloaded ID)`: adds a copy of a scene to the world, at once, and gives its root.
    ///
    /// ```
    /// # use perro_api::prelude::*; fn hook<API: ScriptAPI + ?Sized>(ctx: &mut ScriptContext<'_, API>) {
    /// match scene_load!(ctx.run, "res://bullet.scn") {
    ///     Ok(bullet) => _ = set_global_pos_2d!(ctx.run, bullet, Vector2::new(0.0, 40.0)),
    ///     Err(error) => log_error!("no bullet: {error}"),
    /// }
    /// # }
    /// ```
    scene_load = load,
    scene_preload = preload,
    scene_drop_preloaded = drop_preloaded, scene_free_preloaded = free_preloaded,
    scene_asset_progress = asset_progress, scene_assets_pending = assets_pending,
    scene_assets_ready = assets_ready,
}

forward!($ SceneDocs in resource_api: scene_load_doc = load, scene_save_doc = save);

/// `(ctx.run, batch, [parent])`: builds a [`node_collection!`](crate::scripting::node_collection), or an array or `Vec` of specs, which it
/// only borrows. Gives a node for each entry, or none if the batch fails.
///
/// ```
/// use perro_api::prelude::*;
///
/// fn add_cart<API: ScriptAPI + ?Sized>(ctx: &mut ScriptContext<'_, API>) -> Vec<NodeID> {
///     let cart = node_collection! {
///         hull: { node = Node2D, children = [{ name = "art", node = Sprite2D }] },
///         {
///             parent = @hull,
///             node = Node2D { z_index: 2 },
///             tags = tags!["wheel"],
///             script = { path = "res://wheel.rs", vars = { owner: @hull, grip: 0.5_f32 } },
///         },
///     };
///     create_nodes!(ctx.run, cart, ctx.id)
/// }
/// ```
#[macro_export]
macro_rules! create_nodes {
    ($handle:expr, $batch:expr $(,)?) => {
        $crate::create_nodes!($handle, $batch, $crate::ids::NodeID::nil())
    };
    ($handle:expr, $batch:expr, $parent:expr $(,)?) => {
        match $parent {
            parent => $handle.Nodes().create_nodes(&$batch, parent),
        }
    };
}
pub use create_nodes;
