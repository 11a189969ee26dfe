//! Tells how a run went: lost, won, or the last level won.
use super::menu::write;
use crate::save::{Record, clock};
use crate::{game::LEVELS, profile};
use perro_api::prelude::*;

methods!({
    pub fn report(&self, ctx: &mut ScriptContext<'_, API>, level: u32, won: bool, run: Record) {
        let (save, is_end) = (profile::read(ctx), won && level == LEVELS);
        let mut lines = vec![("fireflies", run.fireflies.to_string()), ("time", clock(run.millis))];
        if let Some(best) = save.record(level) {
            lines.push((
                "best",
                format!("{} · {} {}", clock(best.millis), best.fireflies, locale!(ctx.res, "fireflies")),
            ));
        }
        if is_end {
            lines.push(("total", clock(save.records.iter().map(|best| best.millis).sum())));
        }
        let lines: Vec<_> = lines.iter().map(|(key, value)| format!("{}: {value}", locale!(ctx.res, key))).collect();
        write(ctx, "Score", lines.join("\n"));
        let heading = locale!(
            ctx.res,
            if is_end {
                "end"
            } else if won {
                "won"
            } else {
                "lost"
            }
        )
        .to_owned();
        write(ctx, "Heading", heading);
        let next = find_node!(ctx.run, ctx.id, "Next").unwrap_or_default();
        with_node_mut!(ctx.run, UiButton, next, |it| it.visible = won && !is_end);
    }
});
