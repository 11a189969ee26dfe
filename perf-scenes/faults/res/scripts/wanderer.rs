// Drifts, and costs little.
use perro_api::prelude::*;

lifecycle!({
    fn on_update(&self, ctx: &mut ScriptContext<'_, API>) {
        let step = delta_time!(ctx.run);
        with_node_mut!(ctx.run, Node2D, ctx.id, |node| node.position.x += step);
    }
});
