// The character controller: runs, jumps and swims as the player or the autopilot wishes.
use crate::autopilot;
use perro_api::prelude::*;

pub const RUN_SPEED: f32 = 6.5;
const SWIM_SPEED: f32 = 3.5;
const ACCELERATION: f32 = 32.0;
const JUMP_SPEED: f32 = 7.5;
/// The height of the paws of a dog that floats.
const SWIM_LEVEL: f32 = -0.45;
/// Farther out than this, a current carries the dog back.
const SWIM_RANGE: f32 = 27.0;
const STRIDE: f32 = 0.25;

#[derive(Clone, Copy, Default, PartialEq, Variant)]
pub enum Driver {
    #[default]
    Nobody,
    Player,
    Autopilot,
}

#[derive(Default)]
pub struct Wish {
    /// Level, and no longer than 1.
    pub way: Vector3,
    pub jump: bool,
    pub bark: bool,
}

#[State]
#[derive(Clone, Copy)]
pub struct Dog {
    pub camera: NodeID,
    pub mouth: NodeID,
    pub splash: NodeID,
    pub driver: Driver,
    pub velocity: Vector3,
    pub airborne: bool,
    pub blocked: bool,
}

lifecycle!({
    fn on_fixed_update(&self, ctx: &mut ScriptContext<'_, API>) {
        let Some(dog) = with_state!(ctx.run, Dog, ctx.id, |dog| *dog) else {
            return;
        };
        let dt = fixed_delta_time!(ctx.run);
        let at = get_global_pos_3d!(ctx.run, ctx.id).unwrap_or_default();
        let wish = match dog.driver {
            Driver::Nobody => Wish::default(),
            Driver::Player => self.read_controls(ctx, dog.camera),
            Driver::Autopilot => autopilot::wish(ctx, &dog, at),
        };
        if wish.bark {
            signal_emit!(ctx.run, signal!("barked"));
        }

        let swimming = at.y < SWIM_LEVEL + 0.1;
        let current = -level(at).normalized() * (at.length() - SWIM_RANGE).max(0.0);
        let goal = wish.way * if swimming { SWIM_SPEED } else { RUN_SPEED } + current;
        let mut velocity = level(dog.velocity).moved_toward(goal, ACCELERATION * dt);
        velocity.y = if wish.jump && !dog.airborne {
            audio_play!(ctx.res, Audio { volume: 0.2, ..Audio::new("res://sounds/jump.wav") });
            JUMP_SPEED
        } else {
            let falling = dog.velocity.y + physics_get_gravity!(ctx.run) * dt;
            falling.max((SWIM_LEVEL - at.y) / dt)
        };

        let settings =
            PhysicsCharacterSettings { step_height: Some(STRIDE), snap_distance: Some(STRIDE), ..Default::default() };
        let filter = PhysicsQueryFilter::default();
        let Some(moved) = physics_move_character_3d!(ctx.run, ctx.id, velocity, dt, settings, filter) else {
            return;
        };
        if at.y >= -0.1 && moved.position.y < -0.1 {
            audio_play!(ctx.res, Audio { volume: 0.4, ..Audio::new("res://sounds/splash.wav") });
            with_node_mut!(ctx.run, ParticleEmitter3D, dog.splash, |it| it.active = true);
        }
        with_state_mut!(ctx.run, Dog, ctx.id, |dog| {
            dog.velocity = moved.velocity;
            dog.airborne = moved.floor.is_none() && moved.position.y >= SWIM_LEVEL + 0.1;
            dog.blocked = moved.wall.is_some();
        });
    }
});

methods!({
    /// Forward is where the camera looks.
    fn read_controls(&self, ctx: &mut ScriptContext<'_, API>, camera: NodeID) -> Wish {
        let stick = action_vector!(ctx.ipt, "left", "right", "back", "forward");
        let right = get_global_transform_3d!(ctx.run, camera).unwrap_or_default().right();
        Wish {
            way: right * stick.x + Vector3::Y.cross(right) * stick.y,
            jump: action_pressed!(ctx.ipt, "jump"),
            bark: action_pressed!(ctx.ipt, "bark"),
        }
    }
});

/// The part of `vector` that lies along the ground.
pub fn level(vector: Vector3) -> Vector3 {
    Vector3 { y: 0.0, ..vector }
}
