//! Physics.

forward! { $ Physics in runtime_api:
    apply_force, apply_impulse,
    physics_get_gravity = get_gravity, physics_set_gravity = set_gravity,
    physics_get_coefficient = get_coefficient, physics_set_coefficient = set_coefficient,
    physics_pause = pause, physics_is_paused = is_paused,
}

/// `(handle, origin, direction, max_distance, [filter])`: the nearest collider along a ray.
#[macro_export]
macro_rules! physics_raycast_3d {
    ($handle:expr, $origin:expr, $direction:expr, $max:expr $(,)?) => {
        $handle.Physics().raycast_3d($origin, $direction, $max)
    };
    ($handle:expr, $origin:expr, $direction:expr, $max:expr, $filter:expr $(,)?) => {
        $handle
            .Physics()
            .raycast_3d_filtered($origin, $direction, $max, $filter)
    };
}
pub use physics_raycast_3d;
