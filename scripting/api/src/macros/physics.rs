//! Physics.

forward! { $ Physics in runtime_api:
    apply_force,
    /// `(ctx.run, body, impulse)`: kicks a 2D or 3D rigid body at the next step.
    ///
    /// ```
    /// # use perro_api::prelude::*; fn hook<API: ScriptAPI + ?Sized>(ctx: &mut ScriptContext<'_, API>) {
    /// apply_impulse!(ctx.run, ctx.id, Vector3::new(0.0, 5.0, 0.0));
    /// # }
    /// ```
    apply_impulse,
    physics_get_gravity = get_gravity, physics_set_gravity = set_gravity,
    physics_get_coefficient = get_coefficient, physics_set_coefficient = set_coefficient,
    physics_get_body_gravity_scale = get_body_gravity_scale,
    physics_set_body_gravity_scale = set_body_gravity_scale,
    physics_pause = pause, physics_is_paused = is_paused, physics_is_on_floor = is_on_floor,
    physics_raycast_2d_with_areas = raycast_2d_with_areas,
    physics_raycast_3d_with_areas = raycast_3d_with_areas,
    physics_raycast_2d_without_areas = raycast_2d_without_areas,
    physics_raycast_3d_without_areas = raycast_3d_without_areas,
    physics_shape_cast_2d = shape_cast_2d, physics_shape_cast_3d = shape_cast_3d,
    physics_contacts_2d = contacts_2d, physics_contacts_3d = contacts_3d,
}

/// Declares macros whose last two arguments, or last one, may be left out. After the names of the
/// required arguments comes the value that the first optional one then has, and the filter's type
/// if a filter follows that.
macro_rules! with_defaults {
    ($d:tt $($(#[$doc:meta])* ($($required:tt)*) $optional:tt: $($name:ident = $method:ident),+;)*) => {
        $(with_defaults!(@each $d [$(#[$doc])*] ($($required)*) $optional $($name $method)+);)*
    };
    (@each $d:tt $docs:tt $required:tt $optional:tt $($name:ident $method:ident)+) => {
        $(with_defaults!(@one $d $docs $required $optional $name $method);)+
    };
    (@one $d:tt [$(#[$doc:meta])*] ($($arg:ident),+) [($($first:tt)+) $(, $filter:ident)?]
        $name:ident $method:ident
    ) => {
        $(#[$doc])*
        ///
        #[doc = concat!(
            "See [`", stringify!($method), "`](crate::runtime_api::sub_apis::PhysicsModule::",
            stringify!($method), ")."
        )]
        #[macro_export]
        macro_rules! $name {
            ($d handle:expr $(, $d $arg:expr)+ $d(,)?) => {
                $d handle.Physics().$method(
                    $($d $arg,)+ $($first)+ $(, $crate::runtime_api::$filter::default())?
                )
            };
            ($d handle:expr $(, $d $arg:expr)+, $d first:expr $d(,)?) => {
                $d handle.Physics().$method(
                    $($d $arg,)+ $d first $(, $crate::runtime_api::$filter::default())?
                )
            };
            ($d handle:expr $d(, $d any:expr)* $d(,)?) => {
                $d handle.Physics().$method($d($d any),*)
            };
        }
        pub use $name;
    };
}

with_defaults! { $
    /// `(ctx.run, origin, direction, max_distance, [filter])`: the nearest hit along a ray.
    ///
    /// ```
    /// # use perro_api::prelude::*; fn hook<API: ScriptAPI + ?Sized>(ctx: &mut ScriptContext<'_, API>) {
    /// let eye = get_global_transform_3d!(ctx.run, ctx.id).unwrap_or_default();
    /// let others = PhysicsQueryFilter { exclude_nodes: vec![ctx.id], ..Default::default() };
    /// if let Some(hit) = physics_raycast_3d!(ctx.run, eye.position, eye.forward(), 50.0, others) {
    ///     apply_impulse!(ctx.run, hit.node, eye.forward() * 10.0);
    /// }
    /// # }
    /// ```
    (origin, direction, max) [($crate::runtime_api::PhysicsQueryFilter::default())]:
        physics_raycast_2d = raycast_2d_filtered, physics_raycast_3d = raycast_3d_filtered;
    /// `(ctx.run, body, target, [margin, filter])`: moves a body as far as the first solid. The margin is 0.001 if left out.
    (body, target) [(0.001), PhysicsQueryFilter]:
        physics_move_body_2d = move_body_2d, physics_move_body_3d = move_body_3d;
    /// `(ctx.run, body, motion, [filter])`: moves a body along the solids in its way.
    (body, motion) [($crate::runtime_api::PhysicsQueryFilter::default())]:
        physics_move_and_slide_2d = move_and_slide_2d,
        physics_move_and_slide_3d = move_and_slide_3d;
    /// `(ctx.run, body, seconds, [max_fall_speed, filter])`: lets a character fall. The limit is 64 if left out.
    (body, seconds) [(64.0), PhysicsQueryFilter]:
        physics_apply_gravity_2d = apply_gravity_2d, physics_apply_gravity_3d = apply_gravity_3d;
    /// `(ctx.run, body, velocity, seconds, [settings, filter])`: walks a character body, up slopes and steps.
    ///
    /// ```
    /// # use perro_api::prelude::*; fn hook<API: ScriptAPI + ?Sized>(ctx: &mut ScriptContext<'_, API>) {
    /// # #[State] struct Walker { velocity: Vector3 }
    /// let seconds = fixed_delta_time!(ctx.run);
    /// let mut velocity = with_state!(ctx.run, Walker, ctx.id, |it| it.velocity).unwrap_or_default();
    /// velocity.y -= 9.81 * seconds;
    /// if physics_is_on_floor!(ctx.run, ctx.id) && action_down!(ctx.ipt, "jump") {
    ///     velocity.y = 5.0;
    /// }
    /// if let Some(moved) = physics_move_character_3d!(ctx.run, ctx.id, velocity, seconds) {
    ///     with_state_mut!(ctx.run, Walker, ctx.id, |it| it.velocity = moved.velocity);
    /// }
    /// # }
    /// ```
    (body, velocity, seconds) [(::core::default::Default::default()), PhysicsQueryFilter]:
        physics_move_character_2d = move_character_2d,
        physics_move_character_3d = move_character_3d;
    /// `(ctx.run, origin, target, time, [drift])`: the launch velocity that arrives after `time`.
    (origin, target, time) [(::core::default::Default::default())]:
        physics_solve_velocity_to_target_2d = solve_velocity_to_target_2d,
        physics_solve_velocity_to_target_3d = solve_velocity_to_target_3d;
    /// `(ctx.run, origin, target, speed, max_time, [drift])`: the two arcs that arrive if launched at `speed`.
    (origin, target, speed, max_time) [(::core::default::Default::default())]:
        physics_solve_launch_velocity_2d = solve_launch_velocity_2d,
        physics_solve_launch_velocity_3d = solve_launch_velocity_3d;
    /// `(ctx.run, body, time, [drift])`: where a rigid body is after `time` of free flight.
    (body, time) [(::core::default::Default::default())]:
        physics_predict_body_2d = predict_body_2d, physics_predict_body_3d = predict_body_3d;
}
