use perro_api::prelude::*;

const LEAP: &[u8] = b"[Animation]\nname = leap\n[/Animation]\n[Objects]\nIt = Node2D\n[/Objects]
[Frame0]\n@It { position = (7, 0) }\n[/Frame0]";

#[State]
struct Rigs {
    frames: u32,
}

lifecycle!({
    fn on_init(&self, ctx: &mut ScriptContext<'_, API>) {
        let [arm, tree] = ["Arm", "Tree"].map(|name| self.child(ctx, name));
        let bones = with_node!(ctx.run, Skeleton2D, arm, |arm| arm.bones.len());
        let file = ctx.res.Skeletons().load_bones_2d("res://animation/arm.pskel2d");
        let made = skeleton_load_bones_3d_from_bytes!(ctx.res, b"[bone A]\n[/bone]");
        println!("bones {bones:?} {} {}", file.len(), made.len());

        let leap = animation_create_from_bytes!(ctx.res, LEAP);
        let clip = ctx.res.Animations().get(leap).unwrap();
        println!("clip {} {}", clip.name, clip.frame_count());
        let known = [
            anim_tree_set_clip!(ctx.run, tree, 0, leap),
            anim_tree_set_clip!(ctx.run, tree, "A", leap),
            anim_tree_set_weight!(ctx.run, tree, "Mix", "B", 0.5),
            anim_tree_seek_node_time!(ctx.run, tree, "Mix", 0.0),
            anim_tree_seek_slot_frame!(ctx.run, tree, "C", 0),
            anim_tree_set_slot_playback!(ctx.run, tree, "C", AnimationPlaybackType::Once),
        ];
        let unknown = [
            anim_tree_set_clip!(ctx.run, tree, 3, leap),
            anim_tree_set_weight!(ctx.run, tree, "Mix", "D", 0.5),
            anim_tree_play_slot!(ctx.run, tree, "D"),
            anim_tree_pause!(ctx.run, arm, true),
            anim_player_bind!(ctx.run, tree, ["It": arm]),
        ];
        println!("calls {} {}", !known.contains(&false), unknown.contains(&true));

        let (player, three) = (create_node!(ctx.run, AnimationPlayer), self.child(ctx, "Three"));
        anim_player_set_clip!(ctx.run, player, leap);
        anim_player_bind!(ctx.run, player, "It", arm);
        anim_player_bind!(ctx.run, player, { "It" => three, "Other" => arm });
    }

    fn on_update(&self, ctx: &mut ScriptContext<'_, API>) {
        with_state_mut!(ctx.run, Rigs, ctx.id, |rigs| rigs.frames += 1);
        if with_state!(ctx.run, Rigs, ctx.id, |rigs| rigs.frames) == Some(3) {
            for name in ["One", "Two", "Three", "Grip"] {
                let id = self.child(ctx, name);
                let at = with_base_node!(ctx.run, Node2D, id, |node| node.position).unwrap();
                println!("{name} at {:.1} {:.1}", at.x, at.y);
            }
        }
    }
});

methods!({
    fn child(&self, ctx: &mut ScriptContext<'_, API>, name: &str) -> NodeID {
        get_child!(ctx.run, ctx.id, name).unwrap()
    }
});
