//! Prints each signal of the menu.

use perro_api::prelude::*;

#[State]
struct Menu {}

lifecycle!({
    fn on_init(&self, ctx: &mut ScriptContext<'_, API>) {
        let ends = ["hover_enter", "hover_exit", "pressed", "released", "clicked", "focused", "unfocused"];
        let names = ["Play", "Quit", "Name", "Level", "Last"].map(|node| ends.map(|end| format!("{node}_{end}")));
        for name in names.as_flattened() {
            signal_connect!(ctx.run, ctx.id, SignalID::from_string(name), func!("heard"), params![name.as_str()]);
        }
        signal_connect!(ctx.run, ctx.id, signal!("Name_text_changed"), func!("typed"));
        signal_connect!(ctx.run, ctx.id, signal!("chosen"), func!("chosen"));
        signal_connect!(ctx.run, ctx.id, signal!("Sparks_PARTICLES_FINISHED"), func!("ready"));
    }
});

methods!({
    pub fn heard(&self, ctx: &mut ScriptContext<'_, API>, _node: NodeID, name: &str) {
        println!("{name}");
    }

    pub fn typed(&self, ctx: &mut ScriptContext<'_, API>, _node: NodeID, text: &str) {
        println!("text {text}.");
    }

    pub fn chosen(&self, ctx: &mut ScriptContext<'_, API>, _node: NodeID, index: i32, value: &str) {
        println!("chosen {index} {value}");
    }

    pub fn ready(&self, ctx: &mut ScriptContext<'_, API>) {
        println!("ready");
    }
});
