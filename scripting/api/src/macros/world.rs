//! Time and the window.

forward! { $ Time in runtime_api:
    /// `(ctx.run)`: the seconds since the previous frame. `on_fixed_update` wants [`fixed_delta_time!`].
    ///
    /// ```
    /// # use perro_api::prelude::*; fn hook<API: ScriptAPI + ?Sized>(ctx: &mut ScriptContext<'_, API>) {
    /// let turn = std::f32::consts::TAU * delta_time!(ctx.run);
    /// with_base_node_mut!(ctx.run, Node2D, ctx.id, |node| node.rotation += turn);
    /// # }
    /// ```
    delta_time = delta,
    fixed_delta_time = fixed_delta, elapsed_time = elapsed, fps, fixed_step_fraction,
    simulation_time, graphics_time, frame_time, profiling,
    world_pause = pause_world, world_is_paused = is_world_paused,
}
forward! { $ Window in runtime_api:
    close_app, exit_app, app_args, is_headless, ui_focus, ui_focused,
    window_set_title = set_title, window_set_size = set_size, window_set_mode = set_mode,
    window_set_frame_rate_cap = set_frame_rate_cap, window_set_frame_rate_limit = set_frame_rate_limit,
    window_set_cursor_icon = set_cursor_icon, window_get_active_refresh_rate = active_refresh_rate,
}

/// `(ctx.run, max)`: [`delta_time!`], but at most `max`.
#[macro_export]
macro_rules! delta_time_capped {
    ($handle:expr, $max:expr $(,)?) => {
        $handle.Time().delta().min($max)
    };
}
pub use delta_time_capped;

/// `(ctx.run, min, max)`: [`delta_time!`], held between `min` and `max`.
#[macro_export]
macro_rules! delta_time_clamped {
    ($handle:expr, $min:expr, $max:expr $(,)?) => {
        $handle.Time().delta().max($min).min($max)
    };
}
pub use delta_time_clamped;
