// Prints its arguments, and exits with their count.
use perro_api::prelude::*;

lifecycle!({
    fn on_init(&self, ctx: &mut ScriptContext<'_, API>) {
        let args = app_args!(ctx.run);
        println!("{args:?} headless={}", is_headless!(ctx.run));
        exit_app!(ctx.run, args.len() as u8);
        close_app!(ctx.run);
    }
});
