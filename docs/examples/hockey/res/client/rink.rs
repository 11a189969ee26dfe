// Shows a snapshot, and turns what has changed since the last one into sounds and sparks.
use crate::shared::rules::*;
use perro_api::{prelude::*, tween::*};

/// The size of one digit in `digits.svg`, and the length of `trail.svg`.
const DIGIT: Vector2 = Vector2::new(200.0, 280.0);
const TRAIL_LENGTH: f32 = 128.0;
const TRAIL_PULL: f32 = 7.0;

#[derive(Clone, Copy, Default, Variant)]
pub struct Parts {
    pub puck: NodeID,
    pub trail: NodeID,
    pub ripple: NodeID,
    pub confetti: NodeID,
    pub countdown: NodeID,
    pub goal: NodeID,
    pub foul: NodeID,
    pub mallets: [NodeID; 2],
    pub scores: [NodeID; 2],
    pub badges: [NodeID; 2],
}

#[State]
pub struct Rink {
    pub parts: Parts,
    now: Snapshot,
    before: Snapshot,
    /// From the puck to the far end of its trail.
    tail: Vector2,
}

impl Rink {
    pub fn show(&mut self, snapshot: Snapshot) {
        self.before = std::mem::replace(&mut self.now, snapshot);
    }
}

lifecycle!({
    fn on_update(&self, ctx: &mut ScriptContext<'_, API>) {
        let fade = portable::exp(-TRAIL_PULL * delta_time!(ctx.run));
        let (parts, now, before, tail) = with_state_mut!(ctx.run, Rink, ctx.id, |it| {
            let is_steady = it.now.phase == it.before.phase;
            it.tail = (it.tail + it.before.puck - it.now.puck) * fade * f32::from(is_steady);
            (it.parts, it.now, it.before, it.tail)
        })
        .unwrap_or_default();
        set_local_pos_2d!(ctx.run, parts.puck, now.puck);
        set_local_rot_2d!(ctx.run, parts.trail, tail.angle());
        set_local_scale_2d!(ctx.run, parts.trail, Vector2::new(tail.length() / TRAIL_LENGTH, 1.0));
        for (id, phase) in [
            (parts.puck, Phase::Play),
            (parts.countdown, Phase::Countdown),
            (parts.goal, Phase::Goal),
            (parts.foul, Phase::Foul),
        ] {
            with_base_node_mut!(ctx.run, Node2D, id, |it| it.visible = now.phase == phase);
        }
        self.set_digit(ctx, parts.countdown, now.seconds_left());
        for side in 0..2 {
            set_local_pos_2d!(ctx.run, parts.mallets[side], now.mallets[side]);
            self.set_digit(ctx, parts.scores[side], now.score[side].into());
            with_node_mut!(ctx.run, Sprite2D, parts.badges[side], |it| it.visible = now.you == Some(side));
        }
        self.react(ctx, parts, now, before);
    }
});

methods!({
    fn set_digit(&self, ctx: &mut ScriptContext<'_, API>, sprite: NodeID, digit: u32) {
        let region = [digit.min(WINNING_SCORE.into()) as f32 * DIGIT.x, 0.0, DIGIT.x, DIGIT.y];
        with_node_mut!(ctx.run, Sprite2D, sprite, |it| it.texture_region = Some(region));
    }

    fn react(&self, ctx: &mut ScriptContext<'_, API>, parts: Parts, now: Snapshot, before: Snapshot) {
        let is_new = now.phase != before.phase;
        if is_new && matches!(now.phase, Phase::Goal | Phase::Won) {
            with_node_mut!(ctx.run, ParticleEmitter2D, parts.confetti, |it| {
                (it.position, it.active) = (now.puck, true);
                it.rotation = now.puck.x.signum() * std::f32::consts::FRAC_PI_2;
            });
        }
        let sound = match now.phase {
            Phase::Countdown if now.seconds_left() != before.seconds_left() => "res://sound/beep.wav",
            Phase::Foul if is_new => "res://sound/beep.wav",
            Phase::Goal if is_new => "res://sound/goal.wav",
            Phase::Won | Phase::Forfeit if is_new && now.you == Some(1 - now.favoured) => "res://sound/lose.wav",
            Phase::Won | Phase::Forfeit if is_new => "res://sound/win.wav",
            Phase::Play if now.hits != before.hits => {
                self.ripple(ctx, parts.ripple, now.puck);
                "res://sound/hit.wav"
            }
            Phase::Play if now.bounces != before.bounces => "res://sound/bounce.wav",
            _ => return,
        };
        let pan = AudioPan::new(now.puck.x / HALF_TABLE.x * 0.6, 0.0, 0.0);
        audio_play!(ctx.res, PannedAudio::new(Audio::new(sound), pan));
    }

    fn ripple(&self, ctx: &mut ScriptContext<'_, API>, ring: NodeID, at: Vector2) {
        with_node_mut!(ctx.run, Sprite2D, ring, |it| {
            (it.position, it.scale) = (at, Vector2::splat(0.3));
            it.modulate.modulate = Color::WHITE;
        });
        let spread = Tween::new()
            .to(ring, |it: &mut Node2D| &mut it.scale, Vector2::ONE, 0.4)
            .ease(Ease::OutCubic)
            .with(ring, |it: &mut Node2D| &mut it.modulate.modulate, Color::WHITE.with_alpha(0.0), 0.4);
        tween_start!(ctx.run, spread);
    }
});
