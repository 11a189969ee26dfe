//! The spellings of older examples.

use perro_api::prelude::*;

type SelfNodeType = Node2D;

#[derive(Clone, Copy, Variant)]
struct Pace {
    dash: f32,
}

#[State]
struct Runner {
    #[default = 5]
    laps: i32,
    #[default = Pace { dash: 1.5 }]
    pace: Pace,
}

lifecycle!(Racer {
    fn on_update(&self, ctx: &mut ScriptContext<'_, RT, RS, IP>,) {
        let step = key_down!(ctx.ipt, KeyCode::KeyD) as i32 as f32 * delta_time!(ctx.run);
        with_node_mut!(ctx.run, SelfNodeType, ctx.id, |node| {
            node.position.x += step;
        });
        self.lift(ctx, ctx.id);
    }
});

methods!(Racer {
    fn lift(&self, ctx: &mut ScriptContext<'_, RT, RS, IP>, track: NodeID,) {
        let rivals = query!(ctx, all(any(tags["rival"], name["Ace"]), base_type[Node3D], not(tags["out"])), in_subtree(track));
        for id in rivals {
            let _ = with_base_node_mut!(ctx, Node3D, id, |node| {
                node.position.y += 0.1;
            });
        }
        let laps = get_var!(ctx.run, track, var!("laps"));
        signal_emit!(ctx.run, signal!("lifted"), params![track, laps]);
        gives! { Vec<NodeID>: query!(ctx, any(is[Sprite2D], is_type[Sprite2D], base[Node2D]), in_subtree(ctx.id)); }
    }
});
