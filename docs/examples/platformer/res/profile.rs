//! Holds the save: reads it at the start, applies its settings, and writes each change.
use crate::save::{FULL_VOLUME, Save};
use perro_api::prelude::*;

const PATH: &str = "user://save.json";

#[State]
struct Profile {
    save: Save,
}

lifecycle!({
    fn on_init(&self, ctx: &mut ScriptContext<'_, API>) {
        let text = FileMod::load_bytes(PATH).ok().map(|bytes| String::from_utf8_lossy(&bytes).into_owned());
        let save = text.and_then(|text| Save::from_json(&text).warn_none("the save is damaged; starting afresh"));
        keep(ctx, save.unwrap_or_default());
    }
});

pub fn read<API: ScriptAPI + ?Sized>(ctx: &mut ScriptContext<'_, API>) -> Save {
    let node = find_node!(ctx.run, NodeID::ROOT, "Profile").unwrap_or_default();
    with_state!(ctx.run, Profile, node, |profile| profile.save.clone()).unwrap_or_default()
}

pub fn edit<API: ScriptAPI + ?Sized>(ctx: &mut ScriptContext<'_, API>, change: impl FnOnce(&mut Save)) {
    let mut save = read(ctx);
    change(&mut save);
    if let Ok(text) = JSONMod::stringify(&save.to_variant()) {
        let _ = FileMod::save_string(PATH, &text).warn_err_once("the game could not be saved");
    }
    keep(ctx, save);
}

fn keep<API: ScriptAPI + ?Sized>(ctx: &mut ScriptContext<'_, API>, save: Save) {
    locale_set!(ctx.res, save.language.as_str());
    audio_bus_set_volume!(ctx.res, audio_bus!("music"), save.music as f32 / FULL_VOLUME as f32);
    audio_bus_set_volume!(ctx.res, audio_bus!("effects"), save.effects as f32 / FULL_VOLUME as f32);
    let node = find_node!(ctx.run, NodeID::ROOT, "Profile").unwrap_or_default();
    with_state_mut!(ctx.run, Profile, node, |profile| profile.save = save);
}
