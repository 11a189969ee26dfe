//! Nodes, transforms and tags.

/// Declares macros that lend a `T` to a closure. The ID is read first, since an older script's
/// handle is the whole `ctx`.
macro_rules! lending {
    ($d:tt $($(#[$doc:meta])* $Module:ident.$name:ident<$($inferred:ty),*>;)*) => {$(
        $(#[$doc])*
        #[macro_export]
        macro_rules! $name {
            ($d handle:expr, $d type:ty, $d id:expr, $d closure:expr $d(,)?) => {
                match $d id {
                    id => $d handle.$Module().$name::<$d type, $($inferred),*>(id, $d closure),
                }
            };
        }
        pub use $name;
    )*};
}

lending! { $
    /// `(ctx.run, T, id, |node| ..)`: reads a node whose type is exactly `T`. A miss gives `None`.
    ///
    /// ```
    /// # use perro_api::prelude::*; fn hook<API: ScriptAPI + ?Sized>(ctx: &mut ScriptContext<'_, API>) {
    /// let zoom = with_node!(ctx.run, Camera2D, ctx.id, |camera| camera.zoom).unwrap_or(1.0);
    /// # }
    /// ```
    Nodes.with_node<_>;
    /// `(ctx.run, T, id, |node| ..)`: edits a node whose type is exactly `T`. A miss gives `None`.
    ///
    /// The closure may use `ctx.res`, `ctx.ipt` and `ctx.id`, but not `ctx.run`.
    ///
    /// ```
    /// # use perro_api::prelude::*; fn hook<API: ScriptAPI + ?Sized>(ctx: &mut ScriptContext<'_, API>) {
    /// let step = 200.0 * delta_time!(ctx.run);
    /// with_node_mut!(ctx.run, Sprite2D, ctx.id, |sprite| {
    ///     sprite.flip_x = key_down!(ctx.ipt, KeyCode::ArrowLeft);
    ///     sprite.position.x += if sprite.flip_x { -step } else { step };
    /// });
    /// # }
    /// ```
    Nodes.with_node_mut<_, _>;
    /// `(ctx.run, T, id, |node| ..)`: reads a node that is, or derives from, `T`.
    Nodes.with_base_node<_, _>;
    /// `(ctx.run, T, id, |node| ..)`: edits a node that is, or derives from, `T`.
    ///
    /// ```
    /// # use perro_api::prelude::*; fn hook<API: ScriptAPI + ?Sized>(ctx: &mut ScriptContext<'_, API>) {
    /// // This suits a mesh, a light, a camera or any other 3D node.
    /// with_base_node_mut!(ctx.run, Node3D, ctx.id, |node| node.visible = false);
    /// # }
    /// ```
    Nodes.with_base_node_mut<_, _>;
    /// `(ctx.run, T, id, |state| ..)`: reads the state of any node whose script has the state `T`.
    Scripts.with_state<_, _>;
    /// `(ctx.run, T, id, |state| ..)`: edits the state of any node whose script has the state `T`.
    ///
    /// ```
    /// # use perro_api::prelude::*; fn hook<API: ScriptAPI + ?Sized>(ctx: &mut ScriptContext<'_, API>) {
    /// # #[State] struct Player { coins: u32 }
    /// let coins = with_state_mut!(ctx.run, Player, ctx.id, |player| {
    ///     player.coins += 1;
    ///     player.coins
    /// });
    /// if coins == Some(100) {
    ///     signal_emit!(ctx.run, signal!("extra_life"));
    /// }
    /// # }
    /// ```
    Scripts.with_state_mut<_, _>;
}

forward! { $ Nodes in runtime_api:
    remove_node, reparent, reparent_multi, get_node_name, set_node_name, get_node_type,
    get_node_parent_id, get_node_children_ids, get_children,
    /// `(ctx.run, root, name)`: a node of that name at or under `root`, or anywhere if that is nil.
    ///
    /// ```
    /// # use perro_api::prelude::*; fn hook<API: ScriptAPI + ?Sized>(ctx: &mut ScriptContext<'_, API>) {
    /// if let Some(score) = find_node!(ctx.run, NodeID::nil(), "Score") {
    ///     with_node_mut!(ctx.run, UiLabel, score, |label| label.set_text("0"));
    /// }
    /// # }
    /// ```
    find_node = find_node_by_name,
    descendants = subtree_node_ids,
    get_node_tags, has_tag, tag_add = add_node_tags, set_pause_exempt, is_node_paused,
    set_tree_visible = set_subtree_visible, set_ui_rotation, force_rerender, is_mesh_instance_ready,
    get_skeleton_bone_name, get_skeleton_bone_index, screen_to_world_2d, set_drawn_between_steps,

    get_local_pos_2d, set_local_pos_2d, get_global_pos_2d, set_global_pos_2d,
    get_local_rot_2d, set_local_rot_2d, get_global_rot_2d, set_global_rot_2d,
    get_local_scale_2d, set_local_scale_2d, get_global_scale_2d, set_global_scale_2d,
    get_local_transform_2d, set_local_transform_2d, get_global_transform_2d, set_global_transform_2d,
    to_global_point_2d, to_local_point_2d, to_global_transform_2d, to_local_transform_2d,

    get_local_pos_3d, set_local_pos_3d, get_global_pos_3d, set_global_pos_3d,
    get_local_rot_3d, set_local_rot_3d, get_global_rot_3d, set_global_rot_3d,
    get_local_scale_3d, set_local_scale_3d, get_global_scale_3d, set_global_scale_3d,
    get_local_transform_3d, set_local_transform_3d, get_global_transform_3d, set_global_transform_3d,
    to_global_point_3d, to_local_point_3d, to_global_transform_3d, to_local_transform_3d,
}

/// `(ctx.run, T, [name, [tags, [parent]]])`: adds a default node, at the world's origin, and gives its ID.
#[macro_export]
macro_rules! create_node {
    ($handle:expr, $type:ty $(, $name:expr $(, $tags:expr $(, $parent:expr)?)?)? $(,)?) => {{
        let id = $handle.Nodes().create::<$type>();
        $(
            $handle.Nodes().set_node_name(id, $name);
            $(
                $handle.Nodes().add_node_tags(id, $tags);
                $($handle.Nodes().reparent($parent, id);)?
            )?
        )?
        id
    }};
}
pub use create_node;

/// `(ctx.run, T, [name, [tags, [parent,]]] |node| ..)`: [`create_node!`], then [`with_node_mut!`].
///
/// ```
/// # use perro_api::prelude::*; fn hook<API: ScriptAPI + ?Sized>(ctx: &mut ScriptContext<'_, API>) {
/// let coin = spawn!(ctx.run, Sprite2D, "Coin", tags!["pickup"], ctx.id, |sprite| {
///     sprite.texture = texture_load!(ctx.res, "res://coin.png");
///     sprite.position = Vector2::new(0.0, 32.0);
/// });
/// script_attach!(ctx.run, coin, "res://coin.rs");
/// # }
/// ```
#[macro_export]
macro_rules! spawn {
    (@ $handle:expr, $type:ty, [$($arg:expr),*] $closure:expr $(,)?) => {{
        let id = $crate::create_node!($handle, $type $(, $arg)*);
        $crate::with_node_mut!($handle, $type, id, $closure);
        id
    }};
    (@ $handle:expr, $type:ty, [$($arg:expr),*] $next:expr, $($rest:tt)+) => {
        $crate::spawn!(@ $handle, $type, [$($arg,)* $next] $($rest)+)
    };
    ($handle:expr, $type:ty, $($rest:tt)+) => {
        $crate::spawn!(@ $handle, $type, [] $($rest)+)
    };
}
pub use spawn;

/// `(ctx.run, id, index or name)` gives one direct child; `(ctx.run, id, all[name])` all of that name.
///
/// ```
/// # use perro_api::prelude::*; fn hook<API: ScriptAPI + ?Sized>(ctx: &mut ScriptContext<'_, API>) {
/// let first: Option<NodeID> = get_child!(ctx.run, ctx.id, 0);
/// let gun: Option<NodeID> = get_child!(ctx.run, ctx.id, "Gun");
/// let wheels: Vec<NodeID> = get_child!(ctx.run, ctx.id, all["Wheel"]);
/// # }
/// ```
#[macro_export]
macro_rules! get_child {
    ($handle:expr, $id:expr, all[$name:expr] $(,)?) => {
        $handle.Nodes().get_children_by_name($id, $name)
    };
    ($handle:expr, $id:expr, $key:expr $(,)?) => {
        $handle.Nodes().get_child($id, $key)
    };
}
pub use get_child;

/// `(ctx.run, id, target, [up])`: aims a 3D node's -Z at a point in the world. `up` defaults to +Y.
///
/// ```
/// # use perro_api::prelude::*; fn hook<API: ScriptAPI + ?Sized>(ctx: &mut ScriptContext<'_, API>) {
/// if let Some(player) = query_first!(ctx.run, all(tags["player"]))
///     && let Some(goal) = get_global_pos_3d!(ctx.run, player)
/// {
///     look_at_3d!(ctx.run, ctx.id, goal);
/// }
/// # }
/// ```
#[macro_export]
macro_rules! look_at_3d {
    ($handle:expr, $id:expr, $target:expr $(,)?) => {
        $crate::look_at_3d!(
            $handle,
            $id,
            $target,
            $crate::structs::Vector3::new(0.0, 1.0, 0.0)
        )
    };
    ($handle:expr, $id:expr, $target:expr, $up:expr $(,)?) => {
        $handle.Nodes().look_at_3d($id, $target, $up)
    };
}
pub use look_at_3d;

/// `(ctx.run, id, [tag])`: removes one tag, or all.
#[macro_export]
macro_rules! tag_remove {
    ($handle:expr, $id:expr $(,)?) => {
        $handle.Nodes().clear_tags($id)
    };
    ($handle:expr, $id:expr, $tag:expr $(,)?) => {
        $handle.Nodes().remove_node_tag($id, $tag)
    };
}
pub use tag_remove;

/// `(ctx.run, id, [tags])`: replaces the node's tags, or removes all. `set_tags!` is the same.
#[macro_export]
macro_rules! tag_set {
    ($handle:expr, $id:expr $(,)?) => {
        $handle.Nodes().clear_tags($id)
    };
    ($handle:expr, $id:expr, $tags:expr $(,)?) => {
        $handle
            .Nodes()
            .set_tags($id, ::std::option::Option::Some($tags))
    };
}
pub use {tag_set, tag_set as set_tags};
