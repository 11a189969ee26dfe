//! What the ship is told to do, by the player or by the autopilot of the title screen.
use crate::scripts::ship::Ship;
use perro_api::prelude::*;

pub struct Orders {
    pub thrust: Vector2,
    /// Zero holds the fire.
    pub aim: Vector2,
    pub blast: bool,
}

pub fn player<API: ScriptAPI + ?Sized>(ctx: &mut ScriptContext<'_, API>, ship: &Ship) -> Orders {
    let thrust = action_vector!(ctx.ipt, "move_left", "move_right", "move_down", "move_up");
    let mut aim = action_vector!(ctx.ipt, "fire_left", "fire_right", "fire_down", "fire_up");
    if action_down!(ctx.ipt, "fire_at_pointer") {
        aim = screen_to_world_2d!(ctx.run, mouse_position!(ctx.ipt)) - ship.at;
    }
    Orders { thrust, aim, blast: action_pressed!(ctx.ipt, "blast") }
}

/// Circles the middle, sprays what stings it, and blasts when it is in trouble.
pub fn autopilot(ship: &Ship) -> Orders {
    let goal = Vector2::from_angle(ship.clock * 0.35) * Vector2::new(300.0, 120.0);
    Orders {
        thrust: ((goal - ship.at) / 1400.0).clamp_length(1.0),
        aim: ship.threat.rotated(ping_pong(ship.clock * 1.2, 1.4) - 0.5),
        blast: ship.pain > 0.8 && ship.shield < 0.6,
    }
}
