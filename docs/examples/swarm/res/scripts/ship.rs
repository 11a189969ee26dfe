//! The player's ship: it flies, fires, and loses its shield to the enemies that reach it.
use crate::scripts::{controls, shot::Shot, sound};
use perro_api::prelude::*;

/// Half the size of the space in which it can fly.
const ROOM: Vector2 = Vector2::new(900.0, 490.0);
const SPEED: f32 = 440.0;
const GRIP: f32 = 9.0;
const RELOAD_SECONDS: f32 = 0.11;
/// The angles of the bolts of one volley.
const FAN: [f32; 3] = [-0.13, 0.0, 0.13];
const MOST_BLASTS: u32 = 3;
/// The share of the shield that a sting takes, and how many count in one step.
const STING: f32 = 0.0003;
const MOST_STINGS: u32 = 6;
const RECHARGE: f32 = 0.25;

#[State]
#[derive(Clone, Copy)]
pub struct Ship {
    pub at: Vector2,
    pub shield: f32,
    pub blasts: u32,
    /// Rises towards 1 while it is stung, and fades.
    pub pain: f32,
    /// The way from which it was lately stung.
    pub threat: Vector2,
    is_piloted: bool,
    velocity: Vector2,
    facing: f32,
    reload: f32,
    stings: u32,
    /// The seconds since the round began.
    pub clock: f32,
}

lifecycle!({
    fn on_init(&self, ctx: &mut ScriptContext<'_, API>) {
        set_drawn_between_steps!(ctx.run, ctx.id, true);
        signal_connect_pairs!(
            ctx.run,
            ctx.id,
            [("ship_stung", "sting"), ("pickup_taken", "recharge"), ("round_began", "refit")]
        );
    }

    fn on_fixed_update(&self, ctx: &mut ScriptContext<'_, API>) {
        let dt = fixed_delta_time!(ctx.run);
        let Some(mut ship) = with_state!(ctx.run, Ship, ctx.id, |it| *it).filter(|it| it.shield > 0.0) else {
            return;
        };
        let orders = match ship.is_piloted {
            true => controls::player(ctx, &ship),
            false => controls::autopilot(&ship),
        };
        ship.fly(&orders, dt);
        if orders.aim != Vector2::ZERO && ship.reload <= 0.0 {
            ship.reload = RELOAD_SECONDS;
            for angle in FAN {
                launch(ctx, "res://scenes/bolt.scn", ship.at, ship.facing + angle);
            }
            sound::play(ctx, "res://sounds/bolt.wav");
        }
        if orders.blast && ship.blasts > 0 {
            (ship.blasts, ship.pain) = (ship.blasts - 1, 0.0);
            blast(ctx, ship.at);
        }
        if ship.stings > 0 && ship.clock % 0.1 < dt {
            sound::play(ctx, "res://sounds/sting.wav");
        }
        ship.suffer(dt);
        with_state_mut!(ctx.run, Ship, ctx.id, |it| *it = ship);
        with_base_node_mut!(ctx.run, Node2D, ctx.id, |node| {
            (node.position, node.rotation) = (ship.at, ship.facing);
            node.modulate.modulate = Color::rgb(1.0, 1.0 - ship.pain, 1.0 - ship.pain);
            node.visible = ship.shield > 0.0;
        });
        if ship.shield <= 0.0 {
            blast(ctx, ship.at);
            signal_emit!(ctx.run, signal!("ship_lost"));
        }
    }
});

methods!({
    pub fn refit(&self, ctx: &mut ScriptContext<'_, API>, is_piloted: bool) {
        let at = with_state_mut!(ctx.run, Ship, ctx.id, |ship| {
            *ship = Ship { at: ship.at, threat: Vector2::X, is_piloted, ..Ship::default() };
            (ship.shield, ship.blasts) = (1.0, MOST_BLASTS);
            ship.at
        });
        // A free blast gives the player room to begin.
        if is_piloted {
            blast(ctx, at.unwrap_or_default());
        }
    }

    pub fn sting(&self, ctx: &mut ScriptContext<'_, API>, from: Vector2) {
        with_state_mut!(ctx.run, Ship, ctx.id, |ship| {
            ship.stings += 1;
            ship.threat = ship.threat.lerped(from, 0.03);
        });
    }

    pub fn recharge(&self, ctx: &mut ScriptContext<'_, API>) {
        with_state_mut!(ctx.run, Ship, ctx.id, |ship| {
            ship.shield = clamp01(ship.shield + RECHARGE);
            ship.blasts = MOST_BLASTS.min(ship.blasts + 1);
        });
    }
});

impl Ship {
    fn fly(&mut self, orders: &controls::Orders, dt: f32) {
        self.velocity = self.velocity.lerped(orders.thrust * SPEED, GRIP * dt);
        self.at = (self.at + self.velocity * dt).clamp(-ROOM, ROOM);
        let ahead = if orders.aim == Vector2::ZERO { orders.thrust } else { orders.aim };
        if ahead != Vector2::ZERO {
            self.facing = lerp_angle_rad(self.facing, ahead.angle(), 0.4);
        }
        self.reload -= dt;
        self.clock += dt;
    }

    fn suffer(&mut self, dt: f32) {
        let stings = std::mem::take(&mut self.stings).min(MOST_STINGS) as f32;
        self.shield -= stings * STING;
        self.pain = damp(self.pain, stings / MOST_STINGS as f32, 8.0, dt);
    }
}

fn blast<API: ScriptAPI + ?Sized>(ctx: &mut ScriptContext<'_, API>, at: Vector2) {
    launch(ctx, "res://scenes/blast.scn", at, 0.0);
    sound::play(ctx, "res://sounds/blast.wav");
}

fn launch<API: ScriptAPI + ?Sized>(ctx: &mut ScriptContext<'_, API>, scene: &str, at: Vector2, angle: f32) {
    if let Ok(shot) = scene_load!(ctx.run, scene) {
        with_state_mut!(ctx.run, Shot, shot, |it| it.launch(at, Vector2::from_angle(angle)));
    }
}
