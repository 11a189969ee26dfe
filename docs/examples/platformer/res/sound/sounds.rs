//! Plays a sound for each signal in its `sounds`.
use perro_api::prelude::*;
use std::collections::BTreeMap;

#[State]
struct Sounds {
    pub sounds: BTreeMap<String, String>,
}

lifecycle!({
    fn on_init(&self, ctx: &mut ScriptContext<'_, API>) {
        for (name, path) in with_state!(ctx.run, Sounds, ctx.id, |it| it.sounds.clone()).unwrap_or_default() {
            signal_connect!(ctx.run, ctx.id, signal!(&name), func!("play"), params![path]);
        }
    }
});

methods!({
    /// The arguments of a connection come after those of the signal.
    pub fn play(&self, ctx: &mut ScriptContext<'_, API>, params: &[Variant]) {
        if let Some(path) = params.last().and_then(Variant::as_str) {
            audio_play!(ctx.res, audio_bus!("effects"), Audio::new(path));
        }
    }
});
