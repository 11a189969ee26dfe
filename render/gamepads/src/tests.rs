//! gilrs's events go in, and what scripts read comes out.

use crate::roster::{Model, Roster};
use gilrs::{Axis, Button, EventType};
use perro_input::{DeviceRequest, GamepadAxis, GamepadButton, Input, JoyConButton, JoyConSide};
use perro_math::Vector2;

#[derive(Default)]
struct Desk(Roster, Input);

impl Desk {
    fn frame(&mut self, model: Model, events: &[(usize, EventType)]) -> &Input {
        let mut heard = Vec::new();
        for &(id, event) in events {
            self.0.hear(id, model, event, &mut heard);
        }
        self.1.begin_frame(&heard);
        &self.1
    }
}

fn press(button: Button) -> EventType {
    EventType::ButtonPressed(button, Button::South.to_nec().unwrap())
}

fn tilt(axis: Axis, value: f32) -> EventType {
    EventType::AxisChanged(axis, value, Button::South.to_nec().unwrap())
}

#[test]
fn a_pad_that_is_unplugged_lets_go_and_its_index_goes_to_the_next_but_first_to_itself() {
    use EventType::{Connected, Disconnected};
    let mut desk = Desk::default();
    let input = desk.frame(
        Model::Gamepad,
        &[(7, Connected), (3, Connected), (3, press(Button::South))],
    );
    assert!(
        !input.gamepads()[0].down(GamepadButton::Bottom)
            && input.gamepads()[1].pressed(GamepadButton::Bottom)
    );
    let input = desk.frame(
        Model::Gamepad,
        &[
            (3, Disconnected),
            (7, Disconnected),
            (3, press(Button::East)),
        ],
    );
    assert!(
        input.gamepads()[1].released(GamepadButton::Bottom)
            && !input.gamepads()[1].down(GamepadButton::Right)
    );
    assert_eq!(
        desk.0.rumble(1, DeviceRequest::GamepadRumble(1.0, 1.0)),
        None
    );
    let input = desk.frame(
        Model::Gamepad,
        &[(3, Connected), (9, Connected), (9, press(Button::Mode))],
    );
    assert!(input.gamepads().len() == 2 && input.gamepads()[0].down(GamepadButton::Home));
    assert_eq!(
        desk.0.rumble(1, DeviceRequest::GamepadRumble(2.0, 0.5)),
        Some((3, [65_535, 32_767]))
    );
}

#[test]
fn the_dead_zone_is_round_and_the_rest_reaches_one() {
    let mut desk = Desk::default();
    desk.frame(Model::Gamepad, &[(0, EventType::Connected)]);
    let mut stick = |x, y| {
        let events = [
            (0, tilt(Axis::RightStickX, x)),
            (0, tilt(Axis::RightStickY, y)),
        ];
        desk.frame(Model::Gamepad, &events).gamepads()[0].right_stick()
    };
    assert_eq!(stick(0.08, -0.08), Vector2::ZERO);
    assert!((stick(0.0, -0.56) - Vector2::new(0.0, -0.5)).length() < 1e-5);
    assert!(stick(0.99, 0.05).y > 0.04 && (stick(1.0, 1.0).length() - 1.0).abs() < 1e-5);
    let pull = EventType::ButtonChanged(Button::LeftTrigger2, 1.0, Button::South.to_nec().unwrap());
    assert_eq!(
        desk.frame(Model::Gamepad, &[(0, pull)]).gamepads()[0].axis(GamepadAxis::LeftTrigger),
        1.0
    );
}

#[test]
fn a_joycon_is_known_by_its_numbers_and_is_no_gamepad() {
    let events = [
        EventType::Connected,
        press(Button::DPadLeft),
        press(Button::RightTrigger),
        tilt(Axis::LeftStickY, 1.0),
    ];
    let mut desk = Desk::default();
    let input = desk.frame(
        Model::of(Some(0x057e), Some(0x2006)),
        &events.map(|it| (4, it)),
    );
    let joycon = &input.joycons()[0];
    assert_eq!(
        (joycon.side(), joycon.stick()),
        (JoyConSide::LJoyCon, Vector2::new(0.0, 1.0))
    );
    assert!(
        joycon.down(JoyConButton::Left)
            && joycon.down(JoyConButton::SL)
            && input.gamepads().is_empty()
    );
}

#[test]
fn an_axis_with_no_range_moves_nothing() {
    let (mut roster, mut heard) = (Roster::default(), Vec::new());
    for event in [EventType::Connected, tilt(Axis::LeftStickX, f32::NAN)] {
        roster.hear(0, Model::Gamepad, event, &mut heard);
    }
    assert_eq!(heard.len(), 1, "{heard:?}");
}
