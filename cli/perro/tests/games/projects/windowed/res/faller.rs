// Prints how far it has fallen when the game ends.
use perro_api::prelude::*;

#[State]
struct Faller {}

lifecycle!({
    fn on_removal(&self, ctx: &mut ScriptContext<'_, API>) {
        let height = with_node!(ctx.run, RigidBody3D, ctx.id, |body| body.position.y);
        println!("height={} time={}", height.unwrap_or_default(), elapsed_time!(ctx.run));
    }
});
