//! Every input call, with the type that it gives. Compiling is the test: only the engine can make
//! a handle, and `perro_input` tests the values.

use crate::prelude::*;

type Ipt<'a> = InputWindow<'a, ()>;

const _: fn(&Ipt<'_>) = |ipt| {
    let (key, click) = (KeyCode::KeyA, MouseButton::Left);
    let (pad, joy) = (GamepadButton::L1, JoyConButton::SL);
    let _: &[bool] = &[
        key_down!(ipt, key),
        key_pressed!(ipt, key),
        key_released!(ipt, key),
        mouse_down!(ipt, click),
        mouse_pressed!(ipt, click),
        mouse_released!(ipt, click),
        action_down!(ipt, "a"),
        action_pressed!(ipt, &String::from("a")),
        action_released!(ipt, "a"),
        action_is_rebinding!(ipt),
        gamepad_down!(ipt, 0, pad),
        gamepad_pressed!(ipt, 0, pad),
        gamepad_released!(ipt, 0, pad),
        joycon_down!(ipt, 0, joy),
        joycon_pressed!(ipt, 0, joy),
        joycon_released!(ipt, 0, joy),
        joycon_connected!(ipt, 0),
        joycon_calibrated!(ipt, 0),
        joycon_calibrating!(ipt, 0),
        joycon_needs_calibration!(ipt, 0),
        joycon_ensure_calibration!(ipt, 0),
    ];
    let _: &[Vector2] = &[
        mouse_position!(ipt),
        mouse_delta!(ipt),
        mouse_wheel!(ipt),
        viewport_size!(ipt),
        gamepad_left_stick!(ipt, 0),
        gamepad_right_stick!(ipt, 0),
        joycon_stick!(ipt, 0),
    ];
    let _: &[Vector3] = &[
        gamepad_gyro!(ipt, 0),
        gamepad_accel!(ipt, 0),
        joycon_gyro!(ipt, 0),
        joycon_accel!(ipt, 0),
        joycon_calibration_bias!(ipt, 0),
    ];
    let _: Option<&RebindResult> = action_rebind_result!(ipt);
    let _: (Option<JoyConSide>, JoyConMouseSensor) =
        (joycon_side!(ipt, 0), joycon_mouse_sensor!(ipt, 0));
    let _: &[String] = ipt.Keyboard().state().text_inputs();

    let player: &PlayerState = player_get!(ipt, 0).unwrap_or(&player_list!(ipt)[0]);
    let _ = player.get_kbm(ipt.Keyboard().state(), ipt.MouseState().state());
    let _ = gamepad_get!(ipt, 0).or(player.get_gamepad(gamepad_list!(ipt)));
    let _ = joycon_get!(ipt, 0).or(player.get_joycon_single(joycon_list!(ipt)));

    mouse_set_mode!(ipt, mouse_mode!(ipt));
    mouse_show!(ipt);
    mouse_hide!(ipt);
    mouse_capture!(ipt);
    mouse_confine!(ipt);
    mouse_confine_hidden!(ipt);
    action_start_rebind!(ipt, "a");
    action_cancel_rebind!(ipt);
    gamepad_set_rumble!(ipt, 0, 0.5, 1.0);
    joycon_set_rumble!(ipt, 0, 0.5, 1.0);
    joycon_request_calibration!(ipt, 0);
    joycon_set_indicator!(ipt, 0, 1);
    player_bind!(ipt, 0, player.get_binding());
};
