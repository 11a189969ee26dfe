// Names each callback as it runs.
use perro_api::prelude::*;
use std::time::Duration;

lifecycle!({
    fn on_init(&self, ctx: &mut ScriptContext<'_, API>) {
        println!("on_init");
        signal_connect!(ctx.run, ctx.id, timer_finished!("egg"), func!("ring"));
        timer_start!(ctx.run, Duration::from_millis(10), "egg");
    }

    fn on_all_init(&self, ctx: &mut ScriptContext<'_, API>) {
        println!("on_all_init");
        timer_start!(ctx.run, Duration::from_millis(30), "egg");
    }

    fn on_update(&self, ctx: &mut ScriptContext<'_, API>) {
        println!("on_update");
    }

    fn on_fixed_update(&self, ctx: &mut ScriptContext<'_, API>) {
        println!("on_fixed_update");
    }

    fn on_removal(&self, ctx: &mut ScriptContext<'_, API>) {
        println!("on_removal");
    }
});

methods!({
    pub fn ring(&self, ctx: &mut ScriptContext<'_, API>) {
        println!("timer");
    }
});
