// Orbits the dog by mouse, keys or stick, and comes closer where the island or a crate is in the way.
use crate::dog::{Dog, Driver};
use perro_api::prelude::*;

/// The point above the dog's paws that the camera circles.
const FOCUS: Vector3 = Vector3::new(0.0, 0.95, 0.0);
const DISTANCE: f32 = 4.2;
const LENS: Shape3D = Shape3D::Sphere { radius: 0.25 };
/// The island and the crates. A beach ball that rolls by should not make the camera jump.
const WALLS: BitMask = bitmask!([1, 2]);
const RADIANS_PER_PIXEL: f32 = 0.003;
const RADIANS_PER_SECOND: f32 = 2.4;
/// The look of the camera's own slow circle, while the player has no say.
const DRIFT: Vector2 = Vector2::new(0.35, 0.0);
const LOWEST_PITCH: f32 = -1.2;
const HIGHEST_PITCH: f32 = -0.05;
const RETREAT_SPEED: f32 = 6.0;

#[State]
#[derive(Clone, Copy)]
struct Orbit {
    pub dog: NodeID,
    yaw: f32,
    #[default = -0.2]
    pitch: f32,
    #[default = DISTANCE]
    distance: f32,
}

lifecycle!({
    fn on_update(&self, ctx: &mut ScriptContext<'_, API>) {
        let Some(mut orbit) = with_state!(ctx.run, Orbit, ctx.id, |orbit| *orbit) else {
            return;
        };
        let dt = delta_time!(ctx.run);
        let driver = with_state!(ctx.run, Dog, orbit.dog, |dog| dog.driver);
        let look = if driver == Some(Driver::Player) {
            let stick = action_vector!(ctx.ipt, "look_left", "look_right", "look_down", "look_up");
            mouse_delta!(ctx.ipt) * RADIANS_PER_PIXEL + stick * RADIANS_PER_SECOND * dt
        } else {
            DRIFT * dt
        };
        orbit.yaw = wrap_angle_rad(orbit.yaw - look.x);
        orbit.pitch = (orbit.pitch + look.y).clamp(LOWEST_PITCH, HIGHEST_PITCH);
        let rotation =
            Quaternion::from_euler_xyz(0.0, orbit.yaw, 0.0) * Quaternion::from_euler_xyz(orbit.pitch, 0.0, 0.0);

        // It jumps in front of a wall at once, and backs away smoothly.
        let back = rotation.rotate_vector3(Vector3::Z);
        let focus = get_global_pos_3d!(ctx.run, orbit.dog).unwrap_or_default() + FOCUS;
        let filter = PhysicsQueryFilter { layers: WALLS, ..Default::default() };
        let wall = physics_shape_cast_3d!(ctx.run, LENS, focus, back, DISTANCE, filter);
        let room = wall.map_or(DISTANCE, |wall| wall.distance);
        orbit.distance = room.min(orbit.distance + RETREAT_SPEED * dt);

        set_local_pos_3d!(ctx.run, ctx.id, FOCUS + back * orbit.distance);
        set_local_rot_3d!(ctx.run, ctx.id, rotation);
        with_state_mut!(ctx.run, Orbit, ctx.id, |state| *state = orbit);
    }
});
