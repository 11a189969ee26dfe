//! A level on the title screen. It shows the best time, and is locked until the level before is won.
use super::menu::write;
use crate::{profile, save::clock};
use perro_api::prelude::*;

#[State]
struct LevelButton {
    pub number: u32,
}

lifecycle!({
    fn on_init(&self, ctx: &mut ScriptContext<'_, API>) {
        let number = with_state!(ctx.run, LevelButton, ctx.id, |it| it.number).unwrap_or(1);
        let save = profile::read(ctx);
        let name = locale!(ctx.res, &format!("level.{number}")).to_owned();
        write(
            ctx,
            "Caption",
            match save.record(number) {
                Some(best) => format!("{name} · {}", clock(best.millis)),
                None => name,
            },
        );
        if number as usize > save.records.len() + 1 {
            with_node_mut!(ctx.run, UiButton, ctx.id, |it| (it.disabled, it.modulate.modulate) =
                (true, color!("#8F86A8")));
        }
    }
});
