/* #[State] struct Decoy { pub n: f32 } */
use perro_api::prelude::*; #[State] struct S { #[default = 1] pub n: u32 }
// lifecycle!({ fn on_update(&self, ctx: &mut ScriptContext<'_, API>) { panic!() } });
const DECOY: &str = "methods!({ pub fn ghost(&self, ctx: &mut ScriptContext<'_, API>) {} });";
lifecycle
! ( { fn
on_init(&self, ctx: &mut ScriptContext<'_, API>) { // }
    let n = call_method!(ctx.run, ctx.id, func!("twice"), params![]);
    println!("twice={n} plain_attaches={}", script_attach!(ctx.run, ctx.id, "res://scripts/plain.rs"));
} } ) ; methods!({ pub /* fn not_this() */ fn twice(&self, ctx: &mut ScriptContext<'_, API>) -> u32 { with_state!(ctx.run, S, ctx.id, |s| s.n * 2).unwrap() } });
