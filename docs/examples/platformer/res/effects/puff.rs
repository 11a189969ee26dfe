//! Removes an emitter once its burst is over.
use perro_api::prelude::*;

lifecycle!({
    fn on_update(&self, ctx: &mut ScriptContext<'_, API>) {
        if with_node!(ctx.run, ParticleEmitter2D, ctx.id, |it| it.active) == Some(false) {
            remove_node!(ctx.run, ctx.id);
        }
    }
});
