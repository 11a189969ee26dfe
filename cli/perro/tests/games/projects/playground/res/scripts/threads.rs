// Counts the threads that run a crowd of nappers.
use perro_api::prelude::*;

lifecycle!({
    fn on_init(&self, ctx: &mut ScriptContext<'_, API>) {
        for _ in 0..32 {
            let id = create_node!(ctx.run, Node3D);
            script_attach!(ctx.run, id, "res://scripts/napper.rs");
        }
    }

    fn on_removal(&self, ctx: &mut ScriptContext<'_, API>) {
        println!("threads={}", super::napper::THREADS.lock().unwrap().len());
    }
});
