//! One enemy. There are 50,000 of this script, and both of its hooks run on all cores.
use crate::scripts::{danger::WAKE, flow::Flow, kinds::KINDS, swarm::Swarm};
use perro_api::prelude::*;

const STING_REACH: f32 = 32.0;
/// How hard a shot or a blast shoves aside those that it misses.
const SHOVE: f32 = 1100.0;
const BURN_SECONDS: f32 = 0.6;
const BURN_SPEED: f32 = 520.0;
const BURN_COLOR: Color = color!("#ff9038");
const OPACITY: f32 = 0.3;
/// The speed at which the sprite has its own length.
const CRUISE: f32 = 420.0;
/// Those that die together return spread over so many seconds of a stream, and not as a lump.
const RETURN_SPREAD: f32 = 2.4;
/// The step with which one that enters catches up to its place.
const COARSE_STEP: f32 = 0.2;

#[State]
#[derive(Clone, Copy)]
pub struct Enemy {
    swarm: NodeID,
    kind: usize,
    rng: SeededRng,
    at: Vector2,
    velocity: Vector2,
    speed: f32,
    color: Color,
    /// The seconds since it appeared, and until it returns to the edge.
    age: f32,
    left: f32,
    is_burning: bool,
}

enum Fate {
    Shot,
    /// It reached the ship, from this side.
    Stung(Vector2),
}

lifecycle!({
    // It reads the swarm's state and emits signals, so it asks for the shared lane.
    #[parallel]
    fn on_fixed_update(&self, ctx: &mut ScriptContext<'_, API>) {
        let dt = fixed_delta_time!(ctx.run);
        let Some(mut enemy) = with_state!(ctx.run, Enemy, ctx.id, |it| *it) else {
            return;
        };
        let fate = with_state!(ctx.run, Swarm, enemy.swarm, |swarm| enemy.step(swarm, dt));
        with_state_mut!(ctx.run, Enemy, ctx.id, |it| *it = enemy);
        // These are queued, and reach their listeners in the same order on any number of cores.
        let points = KINDS[enemy.kind].points;
        match fate.flatten() {
            Some(Fate::Shot) => signal_emit!(ctx.run, signal!("enemy_shot"), params![points]),
            Some(Fate::Stung(from)) => signal_emit!(ctx.run, signal!("ship_stung"), params![from]),
            None => 0,
        };
    }

    // It touches only its own node and state, so the engine gives it the own lane unasked.
    fn on_update(&self, ctx: &mut ScriptContext<'_, API>) {
        // A frame falls between two steps, and so it is drawn a little behind the last.
        let lag = (1.0 - fixed_step_fraction!(ctx.run)) * fixed_delta_time!(ctx.run);
        let Some(enemy) = with_state!(ctx.run, Enemy, ctx.id, |it| *it) else {
            return;
        };
        with_base_node_mut!(ctx.run, Node2D, ctx.id, |node| {
            node.position = enemy.at - enemy.velocity * lag;
            node.rotation = enemy.velocity.angle();
            node.scale = Vector2::new(0.2 + enemy.velocity.length() / CRUISE, 0.5);
            node.modulate.self_modulate = enemy.tint();
        });
    }
});

impl Enemy {
    /// Makes an enemy anywhere on its way, so that the first frame has whole streams.
    pub fn new(swarm: NodeID, kind: usize, seed: u32, flow: Flow) -> Self {
        let mut enemy = Self::default();
        (enemy.swarm, enemy.kind, enemy.rng) = (swarm, kind, SeededRng::new(seed));
        enemy.enter(flow, KINDS[kind].lifetime);
        enemy.age = 1.0;
        enemy
    }

    fn step(&mut self, swarm: &Swarm, dt: f32) -> Option<Fate> {
        if self.left <= 0.0 {
            self.enter(swarm.flow, RETURN_SPREAD);
        }
        if self.is_burning {
            self.left -= dt;
            self.velocity *= 1.0 - 3.0 * dt;
            self.at += self.velocity * dt;
            return None;
        }
        if let Some(circle) = swarm.danger().nearest(self.at) {
            let (gap, away) = (circle.gap(self.at), circle.center.direction_to(self.at));
            if gap < 0.0 {
                self.burn(away);
                return Some(Fate::Shot);
            }
            self.velocity += away * (clamp01(1.0 - gap / WAKE) * SHOVE * dt);
        }
        if self.at.distance_to(swarm.flow.goal) < STING_REACH {
            let from = swarm.flow.goal.direction_to(self.at);
            self.burn(from);
            return Some(Fate::Stung(from));
        }
        self.fly(&swarm.flow, dt * swarm.pace);
        None
    }

    /// Joins one of its kind's streams, up to `spread` seconds of flight from the source.
    fn enter(&mut self, mut flow: Flow, spread: f32) {
        let steps = (self.rng.next_01() * spread / COARSE_STEP) as u32 + 1;
        let dt = COARSE_STEP * (1.0 - self.rng.next_01() / steps as f32);
        flow.time -= dt * steps as f32;
        let kind = &KINDS[self.kind];
        let stream = self.rng.next_range(0, kind.streams) as f32 / kind.streams as f32;
        let strand = self.rng.next_range(0, kind.strands) as f32 / (kind.strands - 1) as f32;
        // Most keep close to their strand, and a few stray far.
        let stray = self.rng.next_11();
        let across = strand - 0.5 + stray * stray * stray * 0.2;
        self.at = flow.source(stream + self.kind as f32 * 0.13 + across * kind.width);
        self.speed = kind.speed * (1.0 + across * 0.2);
        self.velocity = self.at.normalized() * -self.speed;
        self.color = kind.colors[0].lerped(kind.colors[1], strand);
        (self.left, self.is_burning) = (kind.lifetime, false);
        for _ in 0..steps {
            flow.time += dt;
            self.fly(&flow, dt);
        }
        self.age = 0.0;
    }

    fn fly(&mut self, flow: &Flow, dt: f32) {
        let kind = &KINDS[self.kind];
        let wanted = flow.heading(self.at, kind) * self.speed;
        self.velocity = self.velocity.lerped(wanted, kind.agility * dt);
        self.at += self.velocity * dt;
        self.age += dt;
        self.left -= dt;
    }

    fn burn(&mut self, away: Vector2) {
        let scatter = Vector2::new(self.rng.next_11(), self.rng.next_11()) * 0.6;
        self.velocity = (away + scatter) * (BURN_SPEED * self.rng.next_01());
        (self.left, self.is_burning) = (BURN_SECONDS, true);
    }

    fn tint(&self) -> Color {
        if self.is_burning {
            let heat = clamp01(self.left / BURN_SECONDS);
            return self.color.lerped(BURN_COLOR, heat * heat).with_alpha(heat * OPACITY);
        }
        self.color.with_alpha(clamp01(self.left.min(self.age)) * OPACITY)
    }
}
