//! Input.

use crate::any;
use perro_api::prelude::*;

fn desktop<API: ScriptAPI + ?Sized>(
    ctx: &mut ScriptContext<'_, API>,
    key: KeyCode,
    click: MouseButton,
) {
    let (keys, mouse, actions) = (ctx.ipt.Keys(), ctx.ipt.Mouse(), ctx.ipt.Actions());
    let RebindResult {
        action,
        action_hash,
        binding,
    } = any();
    gives! {
        bool:
            key_down!(ctx.ipt, key), key_pressed!(ctx.ipt, key), key_released!(ctx.ipt, key),
            keys.down(key), keys.pressed(key), keys.released(key), ctx.ipt.Keyboard().down(key),
            mouse_down!(ctx.ipt, click), mouse_pressed!(ctx.ipt, click), mouse_released!(ctx.ipt, click),
            mouse.down(click), mouse.pressed(click), mouse.released(click), ctx.ipt.MouseState().down(click),
            action_down!(ctx.ipt, "a"), action_pressed!(ctx.ipt, &String::from("a")), action_released!(ctx.ipt, "a"),
            actions.down("a"), actions.pressed("a"), actions.released("a"),
            action_is_rebinding!(ctx.ipt), actions.is_rebinding();
        Vector2:
            mouse_position!(ctx.ipt), mouse_delta!(ctx.ipt), mouse_wheel!(ctx.ipt), viewport_size!(ctx.ipt),
            mouse.position(), mouse.delta(), mouse.wheel(), mouse.viewport_size();
        ():
            mouse_set_mode!(ctx.ipt, any()), mouse_show!(ctx.ipt), mouse_hide!(ctx.ipt), mouse_capture!(ctx.ipt),
            mouse_confine!(ctx.ipt), mouse_confine_hidden!(ctx.ipt),
            mouse.set_mode(any()), mouse.show(), mouse.hide(), mouse.capture(), mouse.confine(), mouse.confine_hidden(),
            action_start_rebind!(ctx.ipt, "a"), action_cancel_rebind!(ctx.ipt), actions.start_rebind("a"), actions.cancel_rebind();
        MouseMode:
            mouse_mode!(ctx.ipt), mouse.mode(),
            MouseMode::Visible, MouseMode::Hidden, MouseMode::Captured, MouseMode::Confined, MouseMode::ConfinedHidden;
        MouseButton: MouseButton::Left, MouseButton::Right, MouseButton::Middle, MouseButton::Back, MouseButton::Forward;
        Option<&RebindResult>: action_rebind_result!(ctx.ipt), actions.rebind_result();
        InputBinding:
            binding, InputBinding::Key(key), InputBinding::Mouse(click), InputBinding::Gamepad(any()), InputBinding::JoyCon(any());
        u64: action_hash;
        &str: &action, key.as_name();
        &[String]: ctx.ipt.Keyboard().state().text_inputs();
        Option<KeyCode>: KeyCode::from_name("KeyA");
    }
    use KeyCode::*;
    let _ = [
        KeyA,
        Digit0,
        Numpad0,
        ArrowUp,
        ControlLeft,
        SuperLeft,
        ShiftRight,
        Enter,
        Space,
        Escape,
        F1,
        F35,
    ];
}

fn gamepads<API: ScriptAPI + ?Sized>(ctx: &mut ScriptContext<'_, API>, pad: &GamepadState) {
    use {GamepadAxis::*, GamepadButton::*};
    let _ = [
        Bottom, Right, Left, Top, DpadUp, DpadDown, DpadLeft, DpadRight, Start, Select, Home,
        Capture,
    ];
    let _ = (
        [L1, R1, L2, R2, L3, R3],
        [
            LeftStickX,
            LeftStickY,
            RightStickX,
            RightStickY,
            LeftTrigger,
        ],
    );
    gives! {
        &[GamepadState]: gamepad_list!(ctx.ipt), ctx.ipt.Gamepads().all();
        Option<&GamepadState>: gamepad_get!(ctx.ipt, 0), ctx.ipt.Gamepads().get(0);
        bool:
            gamepad_down!(ctx.ipt, 0, L1), gamepad_pressed!(ctx.ipt, 0, L1), gamepad_released!(ctx.ipt, 0, L1),
            pad.is_button_down(L1), pad.is_button_pressed(L1), pad.is_button_released(L1);
        f32: pad.axis(RightTrigger);
        Vector2: gamepad_left_stick!(ctx.ipt, 0), gamepad_right_stick!(ctx.ipt, 0), pad.left_stick(), pad.right_stick();
        Vector3: gamepad_gyro!(ctx.ipt, 0), gamepad_accel!(ctx.ipt, 0), pad.gyro(), pad.accel();
        (): gamepad_set_rumble!(ctx.ipt, 0, 0.5, 0.5), ctx.ipt.Gamepads().set_rumble(0, 0.5, 0.5);
    }
}

fn joycons<API: ScriptAPI + ?Sized>(ctx: &mut ScriptContext<'_, API>, joy: &JoyConState) {
    use JoyConButton::*;
    let _ = [
        Top, Bottom, Left, Right, Bumper, Trigger, Stick, SR, Start, Meta,
    ];
    gives! {
        &[JoyConState]: joycon_list!(ctx.ipt), ctx.ipt.JoyCons().all();
        Option<&JoyConState>: joycon_get!(ctx.ipt, 0), ctx.ipt.JoyCons().get(0);
        bool:
            joycon_down!(ctx.ipt, 0, SL), joycon_pressed!(ctx.ipt, 0, SL), joycon_released!(ctx.ipt, 0, SL),
            joy.is_button_down(SL), joy.is_button_pressed(SL), joy.is_button_released(SL),
            joycon_connected!(ctx.ipt, 0), joycon_calibrated!(ctx.ipt, 0), joycon_calibrating!(ctx.ipt, 0),
            joycon_needs_calibration!(ctx.ipt, 0), joy.connected(), joy.calibrated(), joy.calibrating(), joy.needs_calibration(),
            joycon_ensure_calibration!(ctx.ipt, 0), ctx.ipt.ensure_joycon_calibration(0);
        Option<JoyConSide>: joycon_side!(ctx.ipt, 0);
        JoyConSide: joy.side(), JoyConSide::LJoyCon, JoyConSide::RJoyCon;
        Vector2: joycon_stick!(ctx.ipt, 0), joy.stick();
        Vector3:
            joycon_gyro!(ctx.ipt, 0), joycon_accel!(ctx.ipt, 0), joycon_calibration_bias!(ctx.ipt, 0),
            joy.gyro(), joy.accel(), joy.calibration_bias();
        JoyConMouseSensor:
            joycon_mouse_sensor!(ctx.ipt, 0), joy.mouse_sensor(), JoyConMouseSensor { x: 0.0, y: 0.0, extra: 0.0, distance: 0.0 };
        ():
            joycon_set_rumble!(ctx.ipt, 0, 0.5, 0.5), ctx.ipt.JoyCons().set_rumble(0, 0.5, 0.5),
            joycon_request_calibration!(ctx.ipt, 0), ctx.ipt.request_joycon_calibration(0),
            joycon_set_indicator!(ctx.ipt, 0, 1_u8), ctx.ipt.JoyCons().set_indicator(0, 1), ctx.ipt.JoyCons().set_indicator_slot(0, 1);
    }
}

fn players<API: ScriptAPI + ?Sized>(ctx: &mut ScriptContext<'_, API>, player: &PlayerState) {
    gives! {
        &[PlayerState]: player_list!(ctx.ipt), ctx.ipt.Players().all();
        Option<&PlayerState>: player_get!(ctx.ipt, 0), ctx.ipt.Players().get(0);
        (): player_bind!(ctx.ipt, 0, PlayerBinding::None), ctx.ipt.bind_player(0, PlayerBinding::Kbm);
        PlayerBinding:
            player.get_binding(), PlayerBinding::Gamepad { index: 0 }, PlayerBinding::JoyConSingle { index: 0 },
            PlayerBinding::JoyConPair { left: 0, right: 1 };
        Option<(&KeyboardState, &MouseState)>: player.get_kbm(ctx.ipt.Keyboard().state(), ctx.ipt.MouseState().state());
        Option<&GamepadState>: player.get_gamepad(gamepad_list!(ctx.ipt));
        Option<&JoyConState>: player.get_joycon_single(joycon_list!(ctx.ipt));
        Option<(&JoyConState, &JoyConState)>: player.get_joycon_pair(joycon_list!(ctx.ipt));
    }
}
