//! Clips, their players and blend trees.

use crate::any;
use perro_api::prelude::*;
use perro_api::resource_api::animation_tree_load;
use perro_api::runtime_api::{
    anim_tree_pause, anim_tree_pause_slot, anim_tree_play_slot, anim_tree_seek_node_time,
    anim_tree_seek_slot_frame, anim_tree_set_clip, anim_tree_set_slot_playback,
    anim_tree_set_slot_speed, anim_tree_set_weight,
};
use std::sync::Arc;

fn playing<API: ScriptAPI + ?Sized>(
    ctx: &mut ScriptContext<'_, API>,
    id: NodeID,
    clip: AnimationID,
) {
    gives! {
        bool:
            anim_player_set_clip!(ctx.run, id, clip), ctx.run.AnimPlayer().set_clip(id, clip),
            anim_player_play!(ctx.run, id), ctx.run.AnimPlayer().play(id),
            anim_player_pause!(ctx.run, id, true), ctx.run.AnimPlayer().pause(id, true),
            anim_player_seek_frame!(ctx.run, id, 1_u32), ctx.run.AnimPlayer().seek_frame(id, 1),
            anim_player_set_speed!(ctx.run, id, 1.0), ctx.run.AnimPlayer().set_speed(id, 1.0),
            anim_player_bind!(ctx.run, id, "a", ctx.id), ctx.run.AnimPlayer().bind(id, "a", id),
            anim_player_bind!(ctx.run, id, ["a": id, "b": ctx.id]), anim_player_bind!(ctx.run, id, { "a" => id, "b" => id }),
            anim_player_clear_bindings!(ctx.run, id), ctx.run.AnimPlayer().clear_bindings(id),
            anim_tree_set_clip!(ctx.run, id, "a", clip), anim_tree_set_clip!(ctx.run, id, 0, clip),
            ctx.run.AnimTree().set_clip(id, 0_usize, clip),
            anim_tree_play_slot!(ctx.run, id, "a"), ctx.run.AnimTree().play_slot(id, "a"),
            anim_tree_pause_slot!(ctx.run, id, "a", true), ctx.run.AnimTree().pause_slot(id, "a", true),
            anim_tree_seek_slot_frame!(ctx.run, id, "a", 1_u32), ctx.run.AnimTree().seek_slot_frame(id, "a", 1),
            anim_tree_set_slot_speed!(ctx.run, id, "a", 1.0), ctx.run.AnimTree().set_slot_speed(id, "a", 1.0),
            anim_tree_set_slot_playback!(ctx.run, id, "a", AnimationPlaybackType::Loop),
            ctx.run.AnimTree().set_slot_playback(id, "a", any()),
            anim_tree_seek_node_time!(ctx.run, id, "a", 1.0), ctx.run.AnimTree().seek_node_time(id, "a", 1.0),
            anim_tree_set_weight!(ctx.run, id, "a", "b", 1.0), ctx.run.AnimTree().set_weight(id, "a", "b", 1.0),
            anim_tree_pause!(ctx.run, id, true), ctx.run.AnimTree().pause(id, true);
    }
}

fn assets<API: ScriptAPI + ?Sized>(
    ctx: &mut ScriptContext<'_, API>,
    clip: AnimationID,
    tree: AnimationTreeID,
) {
    let (clips, trees) = (ctx.res.Animations(), ctx.res.AnimationTrees());
    gives! {
        AnimationID:
            animation_load!(ctx.res, "a"), animation_reserve!(ctx.res, "a"), animation_create_from_bytes!(ctx.res, b"a"),
            clips.load("a"), clips.load_hashed(0), clips.reserve("a"), clips.reserve_hashed(0), clips.create_from_bytes(b"a");
        AnimationTreeID:
            animation_tree_load!(ctx.res, "a"), animation_tree_create_from_bytes!(ctx.res, b"a"),
            trees.load("a"), trees.load_hashed(0), trees.create_from_bytes(b"a");
        bool:
            animation_is_loaded!(ctx.res, clip), animation_drop!(ctx.res, clip), clips.is_loaded(clip), clips.drop(clip),
            animation_tree_is_loaded!(ctx.res, tree), animation_tree_drop!(ctx.res, tree), trees.is_loaded(tree), trees.drop(tree);
        Option<Arc<_>>: clips.get(clip), trees.get(tree);
    }
}
