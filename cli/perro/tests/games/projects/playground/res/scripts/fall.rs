// Prints the height of its node in every frame.
use perro_api::prelude::*;

lifecycle!({
    fn on_update(&self, ctx: &mut ScriptContext<'_, API>) {
        println!("{}", get_global_pos_3d!(ctx.run, ctx.id).unwrap().y);
    }
});
