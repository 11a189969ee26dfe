use perro_api::prelude::*;

// Each node with this script gets its own copy. Scenes and other scripts can set `pub` fields.
#[State]
pub struct ScriptState {}

lifecycle!({
    fn on_init(&self, ctx: &mut ScriptContext<'_, API>) {}

    fn on_update(&self, ctx: &mut ScriptContext<'_, API>) {}
});

// Other scripts can call `pub` methods by name.
methods!({});
