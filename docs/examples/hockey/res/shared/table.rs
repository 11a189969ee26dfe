// Plays and referees a match, with physics and no picture. The server has one; so has a client, for bots.
use crate::shared::{bot, rules::*};
use perro_api::prelude::*;

const PUCK_SPEED: f32 = 1900.0;
const PLAYER_SPEED: f32 = 1800.0;
const BOT_SPEED: f32 = 950.0;
/// A mallet's speed for each unit that it is from its aim.
const EAGERNESS: f32 = 30.0;
const SERVE_SPOT: Vector2 = Vector2::new(-260.0, 0.0);

#[State]
pub struct Table {
    pub puck: NodeID,
    pub mallets: [NodeID; 2],
    now: Snapshot,
    aims: [Option<Vector2>; 2],
}

impl Table {
    pub fn now(&self) -> Snapshot {
        self.now
    }

    /// Says where each player wants their mallet. A bot plays a side with `None`.
    pub fn steer(&mut self, aims: [Option<Vector2>; 2]) {
        self.aims = aims;
    }

    pub fn restart(&mut self) {
        self.now.score = [0, 0];
        self.now.enter(Phase::Countdown, self.now.favoured);
    }

    pub fn forfeit(&mut self, side: usize) {
        if !self.now.phase.is_over() {
            self.now.enter(Phase::Forfeit, 1 - side);
        }
    }

    /// Moves the match on by a tick, and puts the puck where the rules want it.
    fn referee(&mut self, puck: Vector2) {
        let now = &mut self.now;
        let (half, half_before) = (side_of(puck), side_of(now.puck));
        (now.tick, now.puck) = (now.tick + 1, puck);
        now.ticks_left = now.ticks_left.saturating_sub(1);
        match now.phase {
            Phase::Play if puck.x.abs() > HALF_TABLE.x + PUCK_RADIUS => {
                now.score[1 - half] += 1;
                let has_won = now.score[1 - half] == WINNING_SCORE;
                now.enter(if has_won { Phase::Won } else { Phase::Goal }, 1 - half);
            }
            Phase::Play if half != half_before => now.ticks_left = Phase::Play.ticks(),
            Phase::Play if now.ticks_left == 0 => now.enter(Phase::Foul, 1 - half),
            Phase::Goal | Phase::Foul | Phase::Countdown if now.ticks_left == 0 => {
                // The side that conceded serves, or the one that was fouled.
                let server = now.favoured ^ usize::from(now.phase != Phase::Foul);
                now.puck = mirror(SERVE_SPOT, server);
                now.enter(Phase::Play, now.favoured);
            }
            _ => {}
        }
    }

    fn mallet_velocity(&self, side: usize, puck_velocity: Vector2) -> Vector2 {
        let (aim, speed) = match self.aims[side] {
            _ if self.now.phase != Phase::Play => (home(side), PLAYER_SPEED),
            Some(aim) => (aim, PLAYER_SPEED),
            None => (bot::aim(&self.now, puck_velocity, side), BOT_SPEED),
        };
        // Whatever a client asks for, its mallet keeps to its half and to its speed.
        let way = within_half(aim, side) - self.now.mallets[side];
        (way * EAGERNESS).clamp_length(speed)
    }
}

lifecycle!({
    fn on_init(&self, ctx: &mut ScriptContext<'_, API>) {
        signal_connect!(ctx.run, ctx.id, signal!("Puck_Collided"), func!("touch"));
        with_state_mut!(ctx.run, Table, ctx.id, Table::restart);
    }

    fn on_fixed_update(&self, ctx: &mut ScriptContext<'_, API>) {
        let (puck, mallets) = with_state!(ctx.run, Table, ctx.id, |it| (it.puck, it.mallets)).unwrap_or_default();
        let places = mallets.map(|id| get_local_pos_2d!(ctx.run, id).unwrap_or_default());
        let (place, velocity) =
            with_node!(ctx.run, RigidBody2D, puck, |it| (it.position, it.linear_velocity)).unwrap_or_default();
        let (now, pushes) = with_state_mut!(ctx.run, Table, ctx.id, |it| {
            it.now.mallets = places;
            it.referee(place);
            (it.now, [0, 1].map(|side| it.mallet_velocity(side, velocity)))
        })
        .unwrap_or_default();
        // Mallets are heavy bodies that are given a velocity, so that the solver passes it on to the puck.
        for (id, push) in mallets.into_iter().zip(pushes) {
            with_node_mut!(ctx.run, RigidBody2D, id, |it| it.linear_velocity = push);
        }
        with_node_mut!(ctx.run, RigidBody2D, puck, |it| {
            (it.enabled, it.position) = (now.phase == Phase::Play, now.puck);
            it.linear_velocity = velocity.clamp_length(PUCK_SPEED) * f32::from(it.enabled);
        });
    }
});

methods!({
    pub fn touch(&self, ctx: &mut ScriptContext<'_, API>, _puck: NodeID, other: NodeID) {
        with_state_mut!(ctx.run, Table, ctx.id, |it| match it.mallets.contains(&other) {
            true => it.now.hits = it.now.hits.wrapping_add(1),
            false => it.now.bounces = it.now.bounces.wrapping_add(1),
        });
    }
});
