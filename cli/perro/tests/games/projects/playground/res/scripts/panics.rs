// If doomed, panics in its second update.
use perro_api::prelude::*;

#[State]
struct Fate {
    pub doomed: bool,
    pub updates: u32,
}

lifecycle!({
    fn on_update(&self, ctx: &mut ScriptContext<'_, API>) {
        let due = with_state_mut!(ctx.run, Fate, ctx.id, |s| {
            s.updates += 1;
            s.doomed && s.updates == 2
        });
        if due == Some(true) {
            panic!("out of luck");
        }
    }
});
