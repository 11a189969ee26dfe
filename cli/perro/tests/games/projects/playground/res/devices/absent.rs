//! Uses each device for two frames, and goes on without it.

use perro_api::prelude::*;

#[State]
struct Absent {
    frames: u32,
}

lifecycle!({
    fn on_init(&self, ctx: &mut ScriptContext<'_, API>) {
        log_print!("viewport {}", get_viewport_size!(ctx.res));
        log_print!(42);
    }

    fn on_update(&self, ctx: &mut ScriptContext<'_, API>) {
        let played = audio_play!(ctx.res, Audio::new("a"))
            | midi_play!(ctx.res, Note::C4, MidiNoteOptions::default())
            | ctx.run.Audio().stop_attached(ctx.id, "a");
        draw!(ctx.res, DrawShape2D::circle(4.0, Color::RED), Vector2::HALF);
        log_print!("played {played}, webcam {}", webcam_default!(ctx.res).is_ok());
        let frames = with_state_mut!(ctx.run, Absent, ctx.id, |state| {
            state.frames += 1;
            state.frames
        });
        if frames == Some(2) {
            close_app!(ctx.run);
        }
    }
});
