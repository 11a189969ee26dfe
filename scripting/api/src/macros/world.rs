//! Time, scenes, physics and assets.

forward! { $ Time in runtime_api:
    delta_time = delta, fixed_delta_time = fixed_delta, elapsed_time = elapsed, fps,
}
forward!($ Window in runtime_api: close_app);
forward!($ Scene in runtime_api: scene_load = load);
forward! { $ Physics in runtime_api:
    apply_force, apply_impulse,
    physics_get_gravity = get_gravity, physics_set_gravity = set_gravity,
    physics_get_coefficient = get_coefficient, physics_set_coefficient = set_coefficient,
    physics_pause = pause, physics_is_paused = is_paused,
}
forward!($ Textures in resource_api: texture_load = load);
forward!($ Meshes in resource_api: mesh_load = load);
forward!($ Materials in resource_api: material_load = load);

/// `(handle, max)`: [`delta_time!`], but at most `max`.
#[macro_export]
macro_rules! delta_time_capped {
    ($handle:expr, $max:expr $(,)?) => {
        $handle.Time().delta().min($max)
    };
}
pub use delta_time_capped;

/// `(handle, min, max)`: [`delta_time!`], held between `min` and `max`.
#[macro_export]
macro_rules! delta_time_clamped {
    ($handle:expr, $min:expr, $max:expr $(,)?) => {
        $handle.Time().delta().max($min).min($max)
    };
}
pub use delta_time_clamped;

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
