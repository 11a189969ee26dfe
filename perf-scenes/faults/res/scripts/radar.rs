// Turns towards the nearest cell of a large grid.
use perro_api::prelude::*;

const SIDE: u32 = 1_000;

fn nearest_cell(to: Vector2) -> f32 {
    let mut nearest = f32::MAX;
    // Fault: a search of every cell, where arithmetic would do.
    for cell in 0..SIDE * SIDE {
        let at = Vector2::new((cell % SIDE) as f32, (cell / SIDE) as f32);
        nearest = nearest.min((at - to).length());
    }
    nearest
}

lifecycle!({
    fn on_update(&self, ctx: &mut ScriptContext<'_, API>) {
        let time = elapsed_time!(ctx.run);
        let distance = nearest_cell(Vector2::new(time, -time));
        set_local_rot_2d!(ctx.run, ctx.id, distance);
    }
});
