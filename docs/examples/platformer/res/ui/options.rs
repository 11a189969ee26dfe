//! The options. Left and right step the setting that has the focus, as does a click on that side of it.
use super::menu::write;
use crate::profile;
use crate::save::{FULL_VOLUME, LANGUAGES};
use perro_api::prelude::*;

#[State]
struct Options {
    /// A button's signal comes a frame after the click, so this is of the frame before.
    clicked_left: bool,
}

lifecycle!({
    fn on_init(&self, ctx: &mut ScriptContext<'_, API>) {
        signal_connect!(ctx.run, ctx.id, signal!("setting_clicked"), func!("click"));
        self.refresh(ctx);
    }

    fn on_update(&self, ctx: &mut ScriptContext<'_, API>) {
        let left = mouse_released!(ctx.ipt, MouseButton::Left) && mouse_position!(ctx.ipt).x < 0.5;
        with_state_mut!(ctx.run, Options, ctx.id, |it| it.clicked_left = left);
        let by = i64::from(action_pressed!(ctx.ipt, "right")) - i64::from(action_pressed!(ctx.ipt, "left"));
        if by != 0 {
            let button = ui_focused!(ctx.run);
            self.step(ctx, button, by);
            signal_emit!(ctx.run, signal!("click"));
        }
    }
});

methods!({
    pub fn click(&self, ctx: &mut ScriptContext<'_, API>, button: NodeID) {
        let left = with_state!(ctx.run, Options, ctx.id, |it| it.clicked_left) == Some(true);
        self.step(ctx, button, if left { -1 } else { 1 });
    }

    fn step(&self, ctx: &mut ScriptContext<'_, API>, button: NodeID, by: i64) {
        let name = get_node_name!(ctx.run, button).unwrap_or_default();
        profile::edit(ctx, |save| match &*name {
            "Language" => save.language = LANGUAGES[usize::from(save.language == LANGUAGES[0])].into(),
            "Music" => save.music = (save.music + by).clamp(0, FULL_VOLUME),
            "Effects" => save.effects = (save.effects + by).clamp(0, FULL_VOLUME),
            _ => {}
        });
        self.refresh(ctx);
    }

    fn refresh(&self, ctx: &mut ScriptContext<'_, API>) {
        let save = profile::read(ctx);
        let percent = |volume| format!("{}%", volume * 100 / FULL_VOLUME);
        let language = locale!(ctx.res, "language").to_owned();
        for (name, value) in
            [("Language", language), ("Music", percent(save.music)), ("Effects", percent(save.effects))]
        {
            let label = locale!(ctx.res, &format!("options.{}", name.to_lowercase())).to_owned();
            write(ctx, name, format!("←  {label}: {value}  →"));
        }
    }
});
