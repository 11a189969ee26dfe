// Makes the same slips in every frame.
use perro_api::prelude::*;

#[State]
struct Typos {
    pub lives: i32,
}

lifecycle!({
    fn on_update(&self, ctx: &mut ScriptContext<'_, API>) {
        let misspelt = call_method!(ctx.run, ctx.id, func!("dobule"), params![1.5_f32]);
        let wide = call_method!(ctx.run, ctx.id, func!("double"), params![1.5]);
        let right = call_method!(ctx.run, ctx.id, func!("double"), params![1.5_f32]);
        // Not a literal in the call, which would be reported before the game runs.
        let path = "res://scripts/tyops.rs";
        let attached = script_attach!(ctx.run, ctx.id, path);
        let lives = with_state!(ctx.run, Typos, ctx.id, |s| s.lives).unwrap();
        println!("misspelt={misspelt} wide={wide} right={right} attached={attached} lives={lives}");
    }
});

methods!({
    pub fn double(&self, ctx: &mut ScriptContext<'_, API>, value: f32) -> f32 {
        value * 2.0
    }
});
