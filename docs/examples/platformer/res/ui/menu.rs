//! What all menus share: they fade in, and their first button takes the focus.
use perro_api::{prelude::*, tween::*};

lifecycle!({
    fn on_init(&self, ctx: &mut ScriptContext<'_, API>) {
        with_base_node_mut!(ctx.run, UiNode, ctx.id, |it| it.modulate.modulate = Color::WHITE.with_alpha(0.0));
        tween_start!(ctx.run, Tween::new().to(ctx.id, |it: &mut UiNode| &mut it.modulate.modulate, Color::WHITE, 0.15));
    }

    fn on_all_init(&self, ctx: &mut ScriptContext<'_, API>) {
        let buttons = get_children!(ctx.run, ctx.id);
        let first = buttons.into_iter().find(|&id| with_node!(ctx.run, UiButton, id, |it| it.visible) == Some(true));
        ui_focus!(ctx.run, first.unwrap_or_default());
    }
});

/// Sets the text of the label or the button called `name`, under the script's node.
pub fn write<API: ScriptAPI + ?Sized>(ctx: &mut ScriptContext<'_, API>, name: &str, text: String) {
    let node = find_node!(ctx.run, ctx.id, name).unwrap_or_default();
    let label = get_child!(ctx.run, node, "Caption").unwrap_or(node);
    with_node_mut!(ctx.run, UiLabel, label, |it| it.set_text(text));
}
