//! Sound effects share a bus, which is silent while the game plays itself.
use perro_api::prelude::*;

pub fn play<API: ScriptAPI + ?Sized>(ctx: &ScriptContext<'_, API>, path: &str) {
    audio_play!(ctx.res, audio_bus!("effects"), Audio::new(path));
}

pub fn set_audible<API: ScriptAPI + ?Sized>(ctx: &ScriptContext<'_, API>, is_audible: bool) {
    audio_bus_set_volume!(ctx.res, audio_bus!("effects"), f32::from(is_audible));
}
