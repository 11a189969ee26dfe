// A handler that emits its own signal, twice, without end.
use perro_api::prelude::*;

#[State]
struct Echo {
    calls: u32,
}

lifecycle!({
    fn on_all_init(&self, ctx: &mut ScriptContext<'_, API>) {
        signal_connect!(ctx.run, ctx.id, signal!("shout"), func!("shout_back"));
        signal_emit!(ctx.run, signal!("shout"));
    }

    fn on_update(&self, ctx: &mut ScriptContext<'_, API>) {
        with_state!(ctx.run, Echo, ctx.id, |s| println!("calls={}", s.calls));
    }
});

methods!({
    pub fn shout_back(&self, ctx: &mut ScriptContext<'_, API>) {
        with_state_mut!(ctx.run, Echo, ctx.id, |s| s.calls += 1);
        signal_emit!(ctx.run, signal!("shout"));
        signal_emit!(ctx.run, signal!("shout"));
    }
});
