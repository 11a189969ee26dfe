//! What all menus share: they fade in, and their first button takes the focus.
use perro_api::{prelude::*, task::*, tween::*};

#[State]
struct Menu {
    /// The seconds without a focus. The jump key also presses buttons, so a menu that interrupts play needs some.
    pub delay: f32,
}

lifecycle!({
    fn on_init(&self, ctx: &mut ScriptContext<'_, API>) {
        with_base_node_mut!(ctx.run, UiNode, ctx.id, |it| it.modulate.modulate = Color::WHITE.with_alpha(0.0));
        tween_start!(ctx.run, Tween::new().to(ctx.id, |it: &mut UiNode| &mut it.modulate.modulate, Color::WHITE, 0.15));
    }

    fn on_all_init(&self, ctx: &mut ScriptContext<'_, API>) {
        let buttons = get_children!(ctx.run, ctx.id);
        let first = buttons.into_iter().find(|&id| with_node!(ctx.run, UiButton, id, |it| it.visible) == Some(true));
        let delay = with_state!(ctx.run, Menu, ctx.id, |it| it.delay).unwrap_or_default();
        // Otherwise a stick could give a button the focus early.
        take_input(ctx, false);
        task_start!(ctx.run, ctx.id, async move |task| {
            task.wait(delay).await;
            task.with(|ctx| take_input(ctx, true));
            task.with(|ctx| ui_focus!(ctx.run, first.unwrap_or_default()));
        });
    }
});

fn take_input<API: ScriptAPI + ?Sized>(ctx: &mut ScriptContext<'_, API>, is_on: bool) {
    for id in get_children!(ctx.run, ctx.id) {
        with_node_mut!(ctx.run, UiButton, id, |it| it.input_enabled = is_on);
    }
}

/// Sets the text of the label or the button called `name`, under the script's node.
pub fn write<API: ScriptAPI + ?Sized>(ctx: &mut ScriptContext<'_, API>, name: &str, text: String) {
    let node = find_node!(ctx.run, ctx.id, name).unwrap_or_default();
    let label = get_child!(ctx.run, node, "Caption").unwrap_or(node);
    with_node_mut!(ctx.run, UiLabel, label, |it| it.set_text(text));
}
