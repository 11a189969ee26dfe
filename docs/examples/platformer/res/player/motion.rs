//! How running and jumping feel. Lengths are pixels of the art, of which a tile has 16.
use perro_api::prelude::*;

const RUN_SPEED: f32 = 105.0;
const GRIP_ON_FLOOR: f32 = 1100.0;
const GRIP_IN_AIR: f32 = 750.0;
const JUMP_SPEED: f32 = 280.0;
const RISING_GRAVITY: f32 = 780.0;
const FALLING_GRAVITY: f32 = 1050.0;
/// Ends a jump early when the button is let go.
const CUT_GRAVITY: f32 = 2400.0;
const MAX_FALL_SPEED: f32 = 340.0;
/// A jump still works this long after leaving a ledge.
const COYOTE_SECONDS: f32 = 0.1;
/// A press this long before landing still counts.
const BUFFER_SECONDS: f32 = 0.12;

/// What the player, or the autopilot, wants in one step.
#[derive(Clone, Copy, Default)]
pub struct Intent {
    pub steer: f32,
    pub jump_pressed: bool,
    pub jump_held: bool,
}

#[derive(Clone, Copy, Default)]
pub struct Motion {
    pub velocity: Vector2,
    coyote: f32,
    buffer: f32,
    is_jumping: bool,
}

impl Motion {
    /// Updates the velocity, and tells whether a jump began.
    pub fn step(&mut self, intent: Intent, on_floor: bool, dt: f32) -> bool {
        self.coyote = if on_floor && self.velocity.y <= 0.0 { COYOTE_SECONDS } else { self.coyote - dt };
        self.buffer = if intent.jump_pressed { BUFFER_SECONDS } else { self.buffer - dt };

        let grip = if on_floor { GRIP_ON_FLOOR } else { GRIP_IN_AIR };
        self.velocity.x = approach(self.velocity.x, intent.steer * RUN_SPEED, grip * dt);
        let gravity = match self.velocity.y > 0.0 {
            true if self.is_jumping && !intent.jump_held => CUT_GRAVITY,
            true => RISING_GRAVITY,
            false => FALLING_GRAVITY,
        };
        self.velocity.y = (self.velocity.y - gravity * dt).max(-MAX_FALL_SPEED);

        let jumps = self.coyote > 0.0 && self.buffer > 0.0;
        if jumps {
            self.launch(JUMP_SPEED);
            self.is_jumping = true;
        }
        jumps
    }

    /// Throws it upward, as far with the button as without.
    pub fn launch(&mut self, speed: f32) {
        *self = Self { velocity: Vector2::new(self.velocity.x, speed), ..Self::default() };
    }
}
