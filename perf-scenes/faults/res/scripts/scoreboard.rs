// Keeps the score as text.
use perro_api::prelude::*;

#[State]
struct Scoreboard {
    score: u32,
    pub digits: Vec<u8>,
}

fn digits_of(score: u32) -> Vec<u8> {
    // Fault: a new buffer in every frame.
    let mut digits = vec![0; 10];
    for (place, digit) in digits.iter_mut().enumerate() {
        *digit = (score / 10_u32.pow(place as u32) % 10) as u8;
    }
    digits
}

lifecycle!({
    fn on_update(&self, ctx: &mut ScriptContext<'_, API>) {
        with_state_mut!(ctx.run, Scoreboard, ctx.id, |s| {
            s.score += 1;
            s.digits = digits_of(s.score);
        });
    }
});
