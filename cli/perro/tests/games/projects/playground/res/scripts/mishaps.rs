// Makes five nodes with the script that `SCRIPT` names, of which the second is doomed,
// and prints at the end how often each one updated.
use perro_api::prelude::*;

#[State]
struct Mishaps {
    crowd: Vec<NodeID>,
}

lifecycle!({
    fn on_init(&self, ctx: &mut ScriptContext<'_, API>) {
        let script = std::env::var("SCRIPT").unwrap();
        for name in ["Ann", "Doomed", "Cy", "Di", "Ed"] {
            let id = create_node!(ctx.run, Node3D, name);
            script_attach!(ctx.run, id, &script);
            set_var!(ctx.run, id, var!("doomed"), variant!(name == "Doomed"));
            with_state_mut!(ctx.run, Mishaps, ctx.id, |s| s.crowd.push(id));
        }
    }

    fn on_removal(&self, ctx: &mut ScriptContext<'_, API>) {
        for id in with_state!(ctx.run, Mishaps, ctx.id, |s| s.crowd.clone()).unwrap() {
            println!("{}", get_var!(ctx.run, id, var!("updates")));
        }
    }
});
