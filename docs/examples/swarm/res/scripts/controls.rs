//! What the ship is told to do, by the player or by the autopilot of the title screen.
use crate::scripts::ship::Ship;
use perro_api::prelude::*;

const CANVAS: Vector2 = Vector2::new(1920.0, 1080.0);

pub struct Orders {
    pub thrust: Vector2,
    /// Zero holds the fire.
    pub aim: Vector2,
    pub blast: bool,
}

pub fn player<API: ScriptAPI + ?Sized>(ctx: &ScriptContext<'_, API>, ship: &Ship) -> Orders {
    let axis =
        |low, high| f32::from(action_down!(ctx.ipt, high)) - f32::from(action_down!(ctx.ipt, low));
    let thrust = Vector2::new(
        axis("move_left", "move_right"),
        axis("move_down", "move_up"),
    );
    let mut aim = Vector2::new(
        axis("fire_left", "fire_right"),
        axis("fire_down", "fire_up"),
    );
    if action_down!(ctx.ipt, "fire_at_pointer") {
        let window = viewport_size!(ctx.ipt);
        let seen = window * (CANVAS.x / window.x).max(CANVAS.y / window.y);
        aim = (mouse_position!(ctx.ipt) - Vector2::splat(0.5)) * seen - ship.at;
    }
    Orders {
        thrust: thrust.normalized() + gamepad_left_stick!(ctx.ipt, 0),
        aim: aim + gamepad_right_stick!(ctx.ipt, 0),
        blast: action_pressed!(ctx.ipt, "blast"),
    }
}

/// Circles the middle, fires at what stings it, and blasts when it is stung hard.
pub fn autopilot(ship: &Ship, time: f32) -> Orders {
    let goal = Vector2::new(1.0, 0.0).rotated(time * 0.35) * Vector2::new(300.0, 120.0);
    Orders {
        thrust: ship.at.direction_to(goal) * (ship.at.distance_to(goal) / 1400.0),
        aim: ship.threat.rotated(ping_pong(time * 1.2, 1.4) - 0.7),
        blast: ship.pain > 0.8 && time > 6.0,
    }
}
