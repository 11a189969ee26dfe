// Builds the case that `YARDSTICK` names. `bench/interface.py` times its frames.
//
// still:  a list of 10,000 labels
// label:  one of them changes its text in each frame
// layout: the list changes its width in each frame, so that all are placed again
// scroll: the list scrolls by a row in each frame
// voices: no labels; 256 looped sounds around the listener, each at its own speed
use perro_api::prelude::*;

const ROWS: u32 = 10_000;
const VOICES: u32 = 256;

#[State]
struct Driver {
    pub column: NodeID,
    case: String,
    first: NodeID,
    frame: u32,
}

lifecycle!({
    fn on_all_init(&self, ctx: &mut ScriptContext<'_, API>) {
        let case = std::env::var("YARDSTICK").unwrap_or("scroll".into());
        let column = with_state!(ctx.run, Driver, ctx.id, |s| s.column).unwrap_or_default();
        let mut rows = Vec::new();
        match &*case {
            "voices" => {
                for voice in 0..VOICES {
                    let (sin, cos) = (voice as f32).sin_cos();
                    let hum = Audio { looped: true, volume: 0.01, ..Audio::new("res://hum.wav") };
                    let hum = hum.with_speed(0.5 + voice as f32 / VOICES as f32);
                    assert!(audio_play!(ctx.res, Audio2D::from_audio(hum, Vector2::new(cos, sin) * 300.0, 1000.0)));
                }
            }
            "still" | "label" | "layout" | "scroll" => {
                for row in 0..ROWS {
                    let label = spawn!(ctx.run, UiLabel, |label| {
                        label.set_text(format!("Row {row}"));
                        label.layout.size = UiVector2::ratio(1.0, 1.0 / ROWS as f32);
                    });
                    reparent!(ctx.run, column, label);
                    rows.push(label);
                }
            }
            other => panic!("unknown YARDSTICK case `{other}`"),
        }
        with_state_mut!(ctx.run, Driver, ctx.id, |s| (s.case, s.first) = (case, rows.first().copied().unwrap_or_default()));
    }

    fn on_update(&self, ctx: &mut ScriptContext<'_, API>) {
        let state = with_state_mut!(ctx.run, Driver, ctx.id, |s| {
            s.frame += 1;
            (s.case.clone(), s.column, s.first, s.frame)
        });
        let Some((case, column, first, frame)) = state else { return };
        let width = 1.0 - (frame % 2) as f32 * 0.1;
        match &*case {
            "label" => with_node_mut!(ctx.run, UiLabel, first, |it| it.set_text(format!("Score {frame}"))),
            "layout" => with_node_mut!(ctx.run, UiVLayout, column, |it| it.layout.size = UiVector2::ratio(width, 200.0)),
            "scroll" => with_node_mut!(ctx.run, UiScrollContainer, ctx.id, |it| it.scroll.y += 21.6),
            _ => None,
        };
    }
});
