//! Makes every kind of call for sound, and lets one note ring from the sixth frame on.

use perro_api::prelude::*;

#[State]
struct Bell {
    frames: u32,
}

lifecycle!({
    fn on_update(&self, ctx: &mut ScriptContext<'_, API>) {
        let frames = with_state_mut!(ctx.run, Bell, ctx.id, |it| (it.frames, it.frames += 1).0);
        if frames != Some(5) {
            return;
        }
        let (bus, clip) = (audio_bus!("effects"), MicClip::new(vec![9000; 8000], 8000, 1));
        let spatial = SpatialAudioOptions {
            range: 100.0,
            audio_layer: BitMask::ALL,
            enable_propagation: true,
            direction_2d: AudioDirection::Omni,
            direction_3d: AudioDirection::Omni,
        };
        let held = ctx.run.Audio().midi().start_note_attached(Note::C4, ctx.id, MidiNoteOptions::default(), spatial);
        let results = [
            audio_play!(ctx.res, bus, &clip),
            audio_bus_stop!(ctx.res, bus),
            !audio_bus_stop!(ctx.res, bus),
            held.is_some_and(|note| ctx.run.Audio().midi().stop_attached(ctx.id, note)),
            midi_play!(ctx.res, Note::A4, MidiNoteOptions::default()),
        ];
        println!("as_expected={}", results == [true; 5]);
    }
});
