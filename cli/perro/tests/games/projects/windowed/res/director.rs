// Records four frames to the folder that FILM names, and has a key pressed before the third.
use perro_api::prelude::*;
use std::time::Duration;

#[State]
struct Director {
    frames: u32,
}

lifecycle!({
    fn on_init(&self, ctx: &mut ScriptContext<'_, API>) {
        let config = CaptureConfig {
            output: Some(OutputSpec::new(std::env::var("FILM").unwrap(), OutputFormat::PngSequence)),
            fps: 10.into(),
            ..CaptureConfig::default()
        };
        let mut capture = ctx.run.Capture();
        capture.start(config.clone()).unwrap();
        println!("twice={}", capture.start(config).is_ok());
        let key = Some("ArrowRight".to_owned());
        capture.record_action(Duration::from_secs_f32(0.2), "input:key_down", key).unwrap();
    }

    fn on_update(&self, ctx: &mut ScriptContext<'_, API>) {
        let frames = with_state_mut!(ctx.run, Director, ctx.id, |s| {
            s.frames += 1;
            s.frames
        });
        if frames == Some(4) {
            ctx.run.Capture().stop().unwrap();
        }
        if let Some(done) = ctx.run.Capture().last_output() {
            println!("frames={} drawn={}", done.frame_count, done.render_size.width);
            close_app!(ctx.run);
        }
    }
});
