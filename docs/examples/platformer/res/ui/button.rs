//! Gives a button its caption, which follows the language.
use perro_api::prelude::*;

#[State]
struct Button {
    /// A key of `localization.csv`.
    pub caption: String,
}

lifecycle!({
    fn on_init(&self, ctx: &mut ScriptContext<'_, API>) {
        let key = with_state!(ctx.run, Button, ctx.id, |it| it.caption.clone()).unwrap_or_default();
        let label = get_child!(ctx.run, ctx.id, "Caption").unwrap_or_default();
        bind_locale_text!(ctx.run, label, key);
    }
});
