// Prints one value each from this file, the scene's variables, its fields and the settings.
use perro_api::prelude::*;

#[State]
struct Greeter {
    pub guest: String,
}

lifecycle!({
    fn on_update(&self, ctx: &mut ScriptContext<'_, API>) {
        let guest = with_state!(ctx.run, Greeter, ctx.id, |s| s.guest.clone()).unwrap();
        let at = get_local_pos_3d!(ctx.run, ctx.id).unwrap();
        let step = fixed_delta_time!(ctx.run);
        println!("¡Hola, {guest}! y={} step={step}", at.y);
        close_app!(ctx.run);
    }
});
