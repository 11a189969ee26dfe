//! Input.

forward!($ Keys in input: key_down = down, key_pressed = pressed, key_released = released);
forward! { $ Mouse in input:
    mouse_down = down, mouse_pressed = pressed, mouse_released = released,
    mouse_position = position, mouse_delta = delta, mouse_wheel = wheel, viewport_size,
    mouse_mode = mode, mouse_set_mode = set_mode, mouse_show = show, mouse_hide = hide,
    mouse_capture = capture, mouse_confine = confine, mouse_confine_hidden = confine_hidden,
}
forward! { $ Actions in input:
    /// `(ctx.ipt, name)`: whether a button of that action in `input_map.toml` is held.
    ///
    /// ```
    /// # use perro_api::prelude::*; fn hook<API: ScriptAPI + ?Sized>(ctx: &mut ScriptContext<'_, API>) {
    /// let held = |action| f32::from(action_down!(ctx.ipt, action));
    /// let direction = Vector2::new(held("right") - held("left"), held("up") - held("down"));
    /// let jumps = action_pressed!(ctx.ipt, "jump");
    /// # }
    /// ```
    action_down = down,
    action_pressed = pressed, action_released = released,
    action_axis = axis, action_vector = vector,
    action_start_rebind = start_rebind, action_cancel_rebind = cancel_rebind,
    action_is_rebinding = is_rebinding, action_rebind_result = rebind_result,
}
forward! { $ Gamepads in input:
    gamepad_list = all, gamepad_get = get,
    gamepad_down = down, gamepad_pressed = pressed, gamepad_released = released,
    gamepad_left_stick = left_stick, gamepad_right_stick = right_stick,
    gamepad_gyro = gyro, gamepad_accel = accel, gamepad_set_rumble = set_rumble,
}
forward! { $ JoyCons in input:
    joycon_list = all, joycon_get = get, joycon_connected = connected, joycon_side = side,
    joycon_down = down, joycon_pressed = pressed, joycon_released = released,
    joycon_stick = stick, joycon_gyro = gyro, joycon_accel = accel,
    joycon_mouse_sensor = mouse_sensor, joycon_calibration_bias = calibration_bias,
    joycon_calibrated = calibrated, joycon_calibrating = calibrating,
    joycon_needs_calibration = needs_calibration,
    joycon_set_rumble = set_rumble, joycon_set_indicator = set_indicator,
}
forward!($ Players in input: player_list = all, player_get = get);

/// Like `forward!`, for the methods of the handle itself.
macro_rules! direct {
    ($d:tt $($name:ident = $method:ident),+ $(,)?) => {$(
        #[doc = concat!(
            "`(ctx.ipt, ..)`: calls [`", stringify!($method), "`](crate::input::InputWindow::",
            stringify!($method), ")."
        )]
        #[macro_export]
        macro_rules! $name {
            ($d handle:expr $d(, $d arg:expr)* $d(,)?) => {
                $d handle.$method($d($d arg),*)
            };
        }
        pub use $name;
    )+};
}

direct! { $
    player_bind = bind_player,
    joycon_request_calibration = request_joycon_calibration,
    joycon_ensure_calibration = ensure_joycon_calibration,
}
