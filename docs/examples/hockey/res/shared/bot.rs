// Where a bot wants its mallet. It thinks as the left player, and a mirror does the rest.
use crate::shared::rules::*;
use perro_api::prelude::*;

/// It only blocks a puck that is faster than this.
const TOO_FAST: f32 = 650.0;
const TICKS_PER_WHIM: u32 = 50;
const REACH: f32 = PUCK_RADIUS + MALLET_RADIUS;

pub fn aim(now: &Snapshot, puck_velocity: Vector2, side: usize) -> Vector2 {
    let (puck, mallet) = (mirror(now.puck, side), mirror(now.mallets[side], side));
    let whim = rand11(hash2_u32(now.tick / TICKS_PER_WHIM, side as u32));
    // A target beyond the rails makes a bank shot.
    let shot = puck.direction_to(Vector2::new(HALF_TABLE.x, whim * HALF_TABLE.y * 2.2));
    let wanted = if puck.x > PUCK_RADIUS || puck_velocity.x.abs() > TOO_FAST {
        home(0) + Vector2::new(0.0, puck.y * 0.3 + whim * REACH)
    } else if mallet.direction_to(puck).dot(shot) > 0.7 {
        puck + shot * REACH
    } else if mallet.x > puck.x {
        // Go round the puck, so as not to push it home.
        puck + Vector2::new(-REACH, (mallet.y - puck.y).signum() * REACH * 1.5)
    } else {
        puck - shot * REACH * 1.3
    };
    mirror(wanted, side)
}
