use perro_baked::Settings;
use perro_baked::settings::{Action, StickPush};
use perro_math::Vector2;

use crate::*;

const PAD: InputEvent = InputEvent::Gamepad(1, GamepadEvent::Connected);

fn game() -> Input {
    let jump = [
        InputBinding::Key(KeyCode::Space),
        InputBinding::Gamepad(GamepadButton::Bottom),
    ];
    let fire = [InputBinding::Mouse(MouseButton::Left)];
    let actions = [("fire", &fire[..]), ("jump", &jump)].map(|(name, bindings)| Action {
        name: name.into(),
        bindings: bindings.to_vec().into(),
        sticks: Vec::from_iter((name == "jump").then_some(StickPush::LeftStickUp)).into(),
    });
    Input::new(&Settings {
        actions: actions.to_vec().into(),
        ..Settings::DEFAULT
    })
}

fn key(key: KeyCode, down: bool) -> InputEvent {
    InputEvent::Key { key, down }
}

fn pad_bottom(down: bool) -> InputEvent {
    let button = GamepadButton::Bottom;
    InputEvent::Gamepad(1, GamepadEvent::Button { button, down })
}

/// Whether the action is down, pressed and released.
fn phases(input: &Input, action: &str) -> [bool; 3] {
    [Phase::Down, Phase::Pressed, Phase::Released].map(|phase| input.action(action, phase))
}

#[test]
fn one_fixed_step_and_one_frame_see_a_tap_at_any_frame_rate() {
    let count = |seen: &mut [f32; 3], input: &Input| {
        seen[0] += f32::from(input.keyboard().is_key_pressed(KeyCode::Space));
        seen[1] += f32::from(input.action("jump", Phase::Released));
        seen[2] += input.mouse().wheel().y;
    };
    for fps in [240, 144, 60, 20] {
        for (tap, held_for) in (0..8).flat_map(|tap| [(tap, 0), (tap, 1), (tap, 5)]) {
            let (mut input, mut in_steps, mut in_frames) = (game(), [0.0; 3], [0.0; 3]);
            for frame in 0..fps {
                let mut events = Vec::new();
                if frame == tap {
                    events.push(key(KeyCode::Space, true));
                    events.push(InputEvent::WheelLines(Vector2::new(0.0, 1.0)));
                }
                events.extend((frame == tap + held_for).then(|| key(KeyCode::Space, false)));
                input.begin_frame(&events);
                for _ in frame * 60 / fps..(frame + 1) * 60 / fps {
                    input.enter_fixed_step();
                    count(&mut in_steps, &input);
                    input.leave_fixed_step();
                }
                count(&mut in_frames, &input);
            }
            assert_eq!(
                [in_steps, in_frames],
                [[1.0; 3]; 2],
                "{fps} {tap} {held_for}"
            );
        }
    }
}

#[test]
fn losing_the_focus_releases_keys_and_mouse_buttons() {
    let (mut input, button) = (game(), MouseButton::Left);
    let click = InputEvent::MouseButton { button, down: true };
    input.begin_frame(&[key(KeyCode::Space, true), click]);
    assert_eq!(phases(&input, "fire"), [true, true, false]);
    input.begin_frame(&[InputEvent::FocusLost]);
    assert_eq!(phases(&input, "jump"), [false, false, true]);
    assert_eq!(phases(&input, "fire"), [false, false, true]);
    input.enter_fixed_step();
    assert_eq!(phases(&input, "jump"), [false, true, true]);
}

#[test]
fn each_key_has_its_own_state_and_a_repeat_is_no_press() {
    for &code in KeyCode::ALL {
        let mut input = game();
        input.begin_frame(&[key(code, true), InputEvent::Text("é".into())]);
        let down = KeyCode::ALL.iter().filter(|&&k| input.keyboard().down(k));
        assert!(down.eq([&code]));
        assert_eq!(input.keyboard().text_inputs(), ["é"]);
        input.begin_frame(&[key(code, true)]);
        assert!(input.keyboard().down(code) && !input.keyboard().pressed(code));
        assert!(input.keyboard().text_inputs().is_empty());
    }
}

#[test]
fn the_mouse_counts_from_the_bottom_left() {
    let mut input = game();
    assert_eq!(input.mouse().position(), Vector2::ZERO);
    assert_eq!(input.mouse().viewport_size(), Vector2::new(1920.0, 1080.0));
    input.begin_frame(&[
        InputEvent::Cursor(Vector2::new(900.0, 150.0)),
        InputEvent::Resized(Vector2::new(800.0, 600.0)),
        InputEvent::MouseMotion(Vector2::new(1.0, 2.0)),
        InputEvent::MouseMotion(Vector2::new(1.0, 2.0)),
        InputEvent::WheelPixels(Vector2::new(0.0, 60.0)),
    ]);
    assert_eq!(input.mouse().position(), Vector2::new(1.0, 0.75));
    assert_eq!(input.mouse().delta(), Vector2::new(2.0, -4.0));
    assert_eq!(input.mouse().wheel(), Vector2::new(0.0, 1.5));
}

#[test]
fn an_unplugged_gamepad_lets_go_and_leaves_its_player() {
    let (mut input, axis) = (game(), GamepadAxis::RightStickY);
    input.queue(InputCommand::BindPlayer(
        2,
        PlayerBinding::Gamepad { index: 1 },
    ));
    let tilt = InputEvent::Gamepad(1, GamepadEvent::Axis { axis, value: 0.5 });
    input.begin_frame(&[PAD, pad_bottom(true), tilt]);
    let pad = input.players()[2].get_gamepad(input.gamepads()).unwrap();
    assert_eq!(pad.right_stick(), Vector2::new(0.0, 0.5));
    assert_eq!(phases(&input, "jump"), [true, true, false]);
    input.begin_frame(&[InputEvent::Gamepad(1, GamepadEvent::Disconnected)]);
    assert_eq!(phases(&input, "jump"), [false, false, true]);
    assert_eq!(input.gamepads()[1].axis(axis), 0.0);
    assert_eq!(input.players()[2].get_gamepad(input.gamepads()), None);
}

#[test]
fn a_joycon_needs_calibration_until_one_begins() {
    let mut input = game();
    let bias = perro_math::Vector3::ONE;
    for (event, expected) in [
        (
            JoyConEvent::Connected(JoyConSide::RJoyCon),
            [true, false, false],
        ),
        (JoyConEvent::Calibrating, [false, true, false]),
        (JoyConEvent::Calibrated { bias }, [false, false, true]),
        (JoyConEvent::Disconnected, [false; 3]),
    ] {
        input.begin_frame(&[InputEvent::JoyCon(0, event)]);
        let it = &input.joycons()[0];
        assert_eq!(
            [it.needs_calibration(), it.calibrating(), it.calibrated()],
            expected
        );
    }
}

#[test]
fn commands_take_effect_when_the_next_frame_begins() {
    let (mut input, rumble) = (game(), DeviceRequest::GamepadRumble(0.5, 1.0));
    input.queue(InputCommand::SetMouseMode(MouseMode::Hidden));
    input.queue(InputCommand::SetMouseMode(MouseMode::Captured));
    input.queue(InputCommand::Device(3, rumble));
    assert_eq!(input.mouse().mode(), MouseMode::Visible);
    input.begin_frame(&[]);
    assert_eq!(input.device_requests(), [(3, rumble)]);
    input.begin_frame(&[]);
    assert_eq!(input.device_requests(), []);
    assert_eq!(input.mouse().mode(), MouseMode::Captured);
    input.enter_fixed_step();
    assert_eq!(input.mouse().mode(), MouseMode::Captured);
}

#[test]
fn a_rebinding_takes_the_next_new_press_unless_it_is_cancelled() {
    let mut input = game();
    input.begin_frame(&[PAD, key(KeyCode::Enter, true)]);
    input.start_rebind("fire");
    assert!(!input.is_rebinding());
    input.begin_frame(&[key(KeyCode::Enter, true)]);
    assert!(input.is_rebinding());
    input.begin_frame(&[key(KeyCode::KeyF, true), pad_bottom(true)]);
    let result = input.rebind_result().unwrap();
    assert_eq!(result.action, "fire");
    assert_eq!(result.binding, InputBinding::Key(KeyCode::KeyF));

    input.start_rebind("fire");
    input.queue(InputCommand::CancelRebind);
    let button = MouseButton::Left;
    input.begin_frame(&[InputEvent::MouseButton { button, down: true }]);
    assert_eq!((input.is_rebinding(), input.rebind_result()), (false, None));
    assert_eq!(phases(&input, "fire"), [true, false, false]);
}

#[test]
fn each_mistake_is_described_once_whichever_thread_makes_it() {
    let mut input = game();
    std::thread::scope(|scope| {
        for _ in 0..4 {
            scope.spawn(|| assert_eq!(phases(&input, "jmup"), [false; 3]));
        }
    });
    let miss = "`input_map.toml` has no action `jmup`; the nearest is `jump`";
    assert_eq!(input.take_misses(), [miss]);
    input.start_rebind("jmup");
    input.queue(InputCommand::BindPlayer(usize::MAX, PlayerBinding::Kbm));
    input.begin_frame(&[]);
    assert!(matches!(input.take_misses()[..], [only] if only.contains("below 256")));
    assert!(input.players().is_empty() && !input.is_rebinding());
}

#[test]
fn a_stick_holds_an_action_past_half_way_and_gives_it_a_strength() {
    let mut input = game();
    let mut push = |value| {
        let axis = GamepadAxis::LeftStickY;
        input.begin_frame(&[
            PAD,
            InputEvent::Gamepad(1, GamepadEvent::Axis { axis, value }),
        ]);
        (phases(&input, "jump"), input.strength("jump"))
    };
    assert_eq!(push(0.45), ([false; 3], 0.45));
    assert_eq!(push(0.75), ([true, true, false], 0.75));
    assert_eq!(push(0.45), ([true, false, false], 0.45));
    assert_eq!(push(-1.0), ([false, false, true], 0.0));
    assert!(push(-0.0).1.is_sign_positive());
    input.begin_frame(&[key(KeyCode::Space, true)]);
    assert_eq!(input.strength("jump"), 1.0);
}
