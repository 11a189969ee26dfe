//! The pup: moves by the character controller, and answers to what it touches.
use super::{
    autopilot,
    motion::{Intent, Motion},
};
use crate::game::load;
use perro_api::{prelude::*, tween::*};

const PLANKS: BitMask = bitmask!([2]);
const STOMP_SPEED: f32 = 230.0;
const MUSHROOM_SPEED: f32 = 400.0;
/// A landing faster than this raises dust.
const HARD_LANDING: f32 = 150.0;
const STRETCHED: Vector2 = Vector2::new(0.75, 1.25);
const SQUASHED: Vector2 = Vector2::new(1.3, 0.7);

#[State]
#[derive(Clone, Copy)]
struct Hero {
    pub art: NodeID,
    pub sprite: NodeID,
    pub autopilot: bool,
    #[default = 3]
    hearts: u32,
    motion: Motion,
    checkpoint: Vector2,
    /// Below this it has sunk.
    bottom: f32,
    is_in_play: bool,
}

lifecycle!({
    fn on_init(&self, ctx: &mut ScriptContext<'_, API>) {
        // An area's signals bear its name, so one connection hears all fireflies.
        signal_connect_pairs!(
            ctx.run,
            ctx.id,
            [
                ("Firefly_Entered", "collect"),
                ("Beetle_Entered", "meet_beetle"),
                ("Thorns_Entered", "hurt"),
                ("Mushroom_Entered", "bounce"),
                ("Lantern_Entered", "light"),
                ("Home_Entered", "arrive"),
                ("hero_vanished", "respawn"),
            ]
        );
    }

    fn on_fixed_update(&self, ctx: &mut ScriptContext<'_, API>) {
        let Hero { mut motion, autopilot, sprite, bottom, is_in_play: true, .. } = self.state(ctx) else { return };
        let intent = if autopilot {
            autopilot::decide(ctx, motion.velocity)
        } else {
            Intent {
                steer: action_axis!(ctx.ipt, "left", "right"),
                jump_pressed: action_pressed!(ctx.ipt, "jump"),
                jump_held: action_down!(ctx.ipt, "jump"),
            }
        };
        let dt = fixed_delta_time!(ctx.run);
        if motion.step(intent, physics_is_on_floor!(ctx.run, ctx.id), dt) {
            self.spring(ctx, STRETCHED, "res://effects/dust.scn", signal!("hero_jumped"));
        }

        let settings = PhysicsCharacterSettings { one_way: PLANKS, ..Default::default() };
        let moved =
            physics_move_character_2d!(ctx.run, ctx.id, motion.velocity, dt, settings, PhysicsQueryFilter::default());
        let Some(moved) = moved else { return };
        if moved.floor.is_some() && motion.velocity.y < -HARD_LANDING {
            self.spring(ctx, SQUASHED, "res://effects/dust.scn", signal!("hero_landed"));
        }
        motion.velocity = moved.velocity;
        with_state_mut!(ctx.run, Hero, ctx.id, |hero| hero.motion = motion);

        with_node_mut!(ctx.run, AnimatedSprite2D, sprite, |sprite| {
            sprite.current_animation = match moved.floor {
                Some(_) if intent.steer == 0.0 => "idle".into(),
                Some(_) => "run".into(),
                None if moved.velocity.y > 0.0 => "jump".into(),
                None => "fall".into(),
            };
            if intent.steer != 0.0 {
                sprite.flip_x = intent.steer < 0.0;
            }
        });
        if moved.position.y < bottom {
            self.hurt(ctx);
        }
    }
});

methods!({
    pub fn begin(&self, ctx: &mut ScriptContext<'_, API>, bottom: f32) {
        let start = get_local_pos_2d!(ctx.run, ctx.id).unwrap_or_default();
        with_state_mut!(ctx.run, Hero, ctx.id, |hero| (hero.checkpoint, hero.bottom, hero.is_in_play) =
            (start, bottom, true));
    }

    pub fn collect(&self, ctx: &mut ScriptContext<'_, API>, firefly: NodeID) {
        puff(ctx, "res://effects/sparks.scn", firefly);
        remove_node!(ctx.run, firefly);
    }

    pub fn meet_beetle(&self, ctx: &mut ScriptContext<'_, API>, beetle: NodeID) {
        let Hero { motion, is_in_play: true, .. } = self.state(ctx) else { return };
        if motion.velocity.y >= 0.0 {
            return self.hurt(ctx);
        }
        call_method!(ctx.run, beetle, func!("flatten"), params![]);
        with_state_mut!(ctx.run, Hero, ctx.id, |hero| hero.motion.launch(STOMP_SPEED));
        self.spring(ctx, STRETCHED, "res://effects/sparks.scn", signal!("hero_stomped"));
    }

    pub fn bounce(&self, ctx: &mut ScriptContext<'_, API>) {
        with_state_mut!(ctx.run, Hero, ctx.id, |hero| hero.motion.launch(MUSHROOM_SPEED));
        self.spring(ctx, STRETCHED, "res://effects/dust.scn", signal!("hero_bounced"));
    }

    pub fn light(&self, ctx: &mut ScriptContext<'_, API>, lantern: NodeID) {
        let place = get_global_pos_2d!(ctx.run, lantern).unwrap_or_default();
        with_state_mut!(ctx.run, Hero, ctx.id, |hero| hero.checkpoint = place);
        let flame = find_node!(ctx.run, lantern, "Lit").unwrap_or_default();
        if with_node_mut!(ctx.run, Sprite2D, flame, |it| std::mem::replace(&mut it.visible, true)) == Some(false) {
            puff(ctx, "res://effects/sparks.scn", flame);
            signal_emit!(ctx.run, signal!("lantern_lit"));
        }
    }

    pub fn hurt(&self, ctx: &mut ScriptContext<'_, API>) {
        let Hero { hearts, is_in_play: true, .. } = self.state(ctx) else { return };
        with_state_mut!(ctx.run, Hero, ctx.id, |hero| hero.hearts = hearts - 1);
        signal_emit!(ctx.run, signal!("hero_hurt"), params![hearts - 1]);
        self.vanish(ctx, if hearts > 1 { signal!("hero_vanished") } else { signal!("level_lost") });
    }

    pub fn arrive(&self, ctx: &mut ScriptContext<'_, API>) {
        self.vanish(ctx, signal!("level_won"));
    }

    pub fn respawn(&self, ctx: &mut ScriptContext<'_, API>) {
        let checkpoint = self.state(ctx).checkpoint;
        set_global_pos_2d!(ctx.run, ctx.id, checkpoint);
        with_state_mut!(ctx.run, Hero, ctx.id, |hero| (hero.motion, hero.is_in_play) = (Motion::default(), true));
        self.spring(ctx, Vector2::ZERO, "res://effects/sparks.scn", signal!("hero_landed"));
    }

    /// Shrinks away, out of play, and then emits `signal`.
    fn vanish(&self, ctx: &mut ScriptContext<'_, API>, signal: SignalID) {
        let art = self.state(ctx).art;
        with_state_mut!(ctx.run, Hero, ctx.id, |hero| hero.is_in_play = false);
        puff(ctx, "res://effects/sparks.scn", ctx.id);
        let shrink = Tween::new().to(art, |it: &mut Node2D| &mut it.scale, Vector2::ZERO, 0.35).ease(Ease::InBack);
        tween_start!(ctx.run, shrink.wait(0.4).signal(signal));
    }

    /// Springs back into shape from `scale`, with a puff of particles and a signal for the sound.
    fn spring(&self, ctx: &mut ScriptContext<'_, API>, scale: Vector2, effect: &str, signal: SignalID) {
        let Hero { art, is_in_play: true, .. } = self.state(ctx) else { return };
        set_local_scale_2d!(ctx.run, art, scale);
        tween_start!(
            ctx.run,
            Tween::new().to(art, |it: &mut Node2D| &mut it.scale, Vector2::ONE, 0.25).ease(Ease::OutBack)
        );
        puff(ctx, effect, ctx.id);
        signal_emit!(ctx.run, signal);
    }

    fn state(&self, ctx: &mut ScriptContext<'_, API>) -> Hero {
        with_state!(ctx.run, Hero, ctx.id, |hero| *hero).unwrap_or_default()
    }
});

/// Leaves a burst of particles in the level, where `node` is.
fn puff<API: ScriptAPI + ?Sized>(ctx: &mut ScriptContext<'_, API>, effect: &str, node: NodeID) {
    let level = get_node_parent_id!(ctx.run, ctx.id).unwrap_or_default();
    let place = get_global_pos_2d!(ctx.run, node).unwrap_or_default();
    let puff = load(ctx, effect, level);
    set_global_pos_2d!(ctx.run, puff, place);
}
