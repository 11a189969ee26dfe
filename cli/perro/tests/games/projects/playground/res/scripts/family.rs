// Reads a child's place in the world in the callback that makes it.
use perro_api::prelude::*;

lifecycle!({
    fn on_init(&self, ctx: &mut ScriptContext<'_, API>) {
        let parent = spawn!(ctx.run, Node3D, |node| node.position.x = 10.0);
        let child = spawn!(ctx.run, Node3D, "Child", tags!["young"], parent, |node| {
            node.position.x = 1.0;
        });
        println!("x={}", get_global_pos_3d!(ctx.run, child).unwrap().x);
    }
});
