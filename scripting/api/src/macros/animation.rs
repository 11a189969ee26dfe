//! Clips, blend trees, skeletons, tweens and tasks.

forward!($ AnimPlayer in runtime_api:
    anim_player_set_clip = set_clip,
    /// `(ctx.run, player, clip, seconds)`: blends into another clip. It does nothing if the player has that clip.
    ///
    /// ```
    /// # use perro_api::prelude::*; fn hook<API: ScriptAPI + ?Sized>(ctx: &mut ScriptContext<'_, API>) {
    /// let run = animation_load!(ctx.res, "res://run.panim");
    /// anim_player_cross_fade!(ctx.run, ctx.id, run, 0.2);
    /// # }
    /// ```
    anim_player_cross_fade = cross_fade,
    anim_player_play = play,
    anim_player_pause = pause,
    anim_player_seek_frame = seek_frame,
    anim_player_set_speed = set_speed,
    anim_player_clear_bindings = clear_bindings,
);

/// Makes objects of a player's clip stand for nodes: `"a", node`, or `["a": node, ..]`, or
/// `{ "a" => node, .. }`. Returns false if the node is not an `AnimationPlayer`.
#[macro_export]
macro_rules! anim_player_bind {
    ($handle:expr, $id:expr, [$($object:tt: $node:expr),* $(,)?] $(,)?) => {
        $crate::anim_player_bind!($handle, $id, { $($object => $node),* })
    };
    ($handle:expr, $id:expr, { $($object:expr => $node:expr),* $(,)? } $(,)?) => {
        match $id {
            id => true $(& $handle.AnimPlayer().bind(id, $object, $node))*,
        }
    };
    ($handle:expr, $id:expr, $object:expr, $node:expr $(,)?) => {
        $handle.AnimPlayer().bind($id, $object, $node)
    };
}
pub use anim_player_bind;

forward!($ AnimTree in runtime_api:
    anim_tree_set_clip = set_clip,
    anim_tree_play_slot = play_slot,
    anim_tree_pause_slot = pause_slot,
    anim_tree_seek_slot_frame = seek_slot_frame,
    anim_tree_set_slot_speed = set_slot_speed,
    anim_tree_set_slot_playback = set_slot_playback,
    anim_tree_seek_node_time = seek_node_time,
    anim_tree_set_weight = set_weight,
    anim_tree_pause = pause,
);

forward!($ Tweens in runtime_api:
    tween_start = start,
    tween_stop = stop,
    tween_is_active = is_active,
);

forward!($ Tasks in runtime_api:
    task_start = start,
    task_stop = stop,
    task_is_active = is_active,
);

forward!($ Animations in resource_api:
    animation_load = load,
    animation_reserve = reserve,
    animation_is_loaded = is_loaded,
    animation_drop = drop,
    animation_create_from_bytes = create_from_bytes,
);

forward!($ AnimationTrees in resource_api:
    animation_tree_load = load,
    animation_tree_is_loaded = is_loaded,
    animation_tree_drop = drop,
    animation_tree_create_from_bytes = create_from_bytes,
);

forward!($ Skeletons in resource_api:
    skeleton_load_bones = load_bones,
    skeleton_load_bones_2d_from_bytes = load_bones_2d_from_bytes,
    skeleton_load_bones_3d_from_bytes = load_bones_3d_from_bytes,
);
