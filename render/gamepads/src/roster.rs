//! From gilrs's events to the game's: indices, names of buttons, and dead zones.

use gilrs::{Axis, Button, EventType};
use perro_input::{
    DeviceRequest, GamepadAxis, GamepadButton, GamepadEvent, InputEvent, JoyConButton, JoyConEvent,
    JoyConSide,
};
use perro_math::Vector2;

/// How far a stick or a trigger moves before it counts. The rest of its way is stretched to reach 1.
const STICK_DEAD_ZONE: f32 = 0.12;
const TRIGGER_DEAD_ZONE: f32 = 0.03;

#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Model {
    Gamepad,
    JoyCon(JoyConSide),
}

impl Model {
    /// By its USB numbers.
    pub(crate) fn of(vendor: Option<u16>, product: Option<u16>) -> Self {
        match vendor.zip(product) {
            Some((0x057e, 0x2006)) => Self::JoyCon(JoyConSide::LJoyCon),
            Some((0x057e, 0x2007)) => Self::JoyCon(JoyConSide::RJoyCon),
            _ => Self::Gamepad,
        }
    }

    /// Gamepads and Joy-Cons are counted apart.
    fn list(self) -> usize {
        usize::from(self != Self::Gamepad)
    }
}

struct Seat {
    /// gilrs's number, which a controller gets again when it comes back.
    id: usize,
    is_connected: bool,
    /// As they are reported.
    sticks: [Vector2; 2],
}

#[derive(Default)]
pub(crate) struct Roster([Vec<Seat>; 2]);

fn gamepad_button(button: Button) -> Option<GamepadButton> {
    use GamepadButton::*;
    Some(match button {
        Button::South => Bottom,
        Button::East => Right,
        Button::West => Left,
        Button::North => Top,
        Button::DPadUp => DpadUp,
        Button::DPadDown => DpadDown,
        Button::DPadLeft => DpadLeft,
        Button::DPadRight => DpadRight,
        Button::Start => Start,
        Button::Select => Select,
        Button::Mode => Home,
        Button::Z => Capture,
        Button::LeftTrigger => L1,
        Button::RightTrigger => R1,
        Button::LeftTrigger2 => L2,
        Button::RightTrigger2 => R2,
        Button::LeftThumb => L3,
        Button::RightThumb => R3,
        Button::C | Button::Unknown => return None,
    })
}

/// The buttons on its rail are presented as the shoulder buttons of the other hand.
fn joycon_button(button: GamepadButton, side: JoyConSide) -> JoyConButton {
    use {GamepadButton as Pad, JoyConButton::*, JoyConSide::*};
    match (button, side) {
        (Pad::Top | Pad::DpadUp, _) => Top,
        (Pad::Bottom | Pad::DpadDown, _) => Bottom,
        (Pad::Left | Pad::DpadLeft, _) => Left,
        (Pad::Right | Pad::DpadRight, _) => Right,
        (Pad::Start | Pad::Select, _) => Start,
        (Pad::Home | Pad::Capture, _) => Meta,
        (Pad::L3 | Pad::R3, _) => Stick,
        (Pad::L1, LJoyCon) | (Pad::R1, RJoyCon) => Bumper,
        (Pad::L2, LJoyCon) | (Pad::R2, RJoyCon) => Trigger,
        (Pad::L1 | Pad::R1, _) => SL,
        (Pad::L2 | Pad::R2, _) => SR,
    }
}

fn past(dead_zone: f32, length: f32) -> f32 {
    ((length - dead_zone) / (1.0 - dead_zone)).clamp(0.0, 1.0)
}

impl Roster {
    /// A controller that comes back gets its old index, and a new one the first that is free.
    fn seat(&mut self, id: usize, model: Model) -> Option<usize> {
        let seats = &mut self.0[model.list()];
        let old = seats.iter().position(|it| it.id == id);
        let index = old
            .or_else(|| seats.iter().position(|it| !it.is_connected))
            .unwrap_or(seats.len());
        u8::try_from(index).ok()?;
        let seat = Seat {
            id,
            is_connected: true,
            sticks: [Vector2::ZERO; 2],
        };
        seats.splice(index..seats.len().min(index + 1), [seat]);
        Some(index)
    }

    pub(crate) fn hear(
        &mut self,
        id: usize,
        model: Model,
        event: EventType,
        events: &mut Vec<InputEvent>,
    ) -> Option<()> {
        let index = match event {
            EventType::Connected => self.seat(id, model),
            _ => self.0[model.list()]
                .iter()
                .position(|it| it.id == id && it.is_connected),
        }?;
        let seat = &mut self.0[model.list()][index];
        let mut tell = |gamepad: &[GamepadEvent],
                        joycon: &dyn Fn(JoyConSide) -> Option<JoyConEvent>| {
            match model {
                Model::Gamepad => events.extend(
                    gamepad
                        .iter()
                        .map(|&it| InputEvent::Gamepad(index as u8, it)),
                ),
                Model::JoyCon(side) => {
                    events.extend(joycon(side).map(|it| InputEvent::JoyCon(index as u8, it)))
                }
            }
        };
        let moved = |axis, value| GamepadEvent::Axis { axis, value };
        match event {
            // gilrs divides by the range that a driver states for an axis, which may be empty.
            EventType::ButtonChanged(_, value, _) | EventType::AxisChanged(_, value, _)
                if value.is_nan() => {}
            EventType::Connected => tell(&[GamepadEvent::Connected], &|side| {
                Some(JoyConEvent::Connected(side))
            }),
            EventType::Disconnected => {
                seat.is_connected = false;
                tell(&[GamepadEvent::Disconnected], &|_| {
                    Some(JoyConEvent::Disconnected)
                });
            }
            EventType::ButtonPressed(button, _) | EventType::ButtonReleased(button, _) => {
                let (button, down) = (
                    gamepad_button(button)?,
                    matches!(event, EventType::ButtonPressed(..)),
                );
                tell(&[GamepadEvent::Button { button, down }], &|side| {
                    Some(JoyConEvent::Button {
                        button: joycon_button(button, side),
                        down,
                    })
                });
            }
            EventType::ButtonChanged(
                button @ (Button::LeftTrigger2 | Button::RightTrigger2),
                value,
                _,
            ) => {
                let axis = if button == Button::LeftTrigger2 {
                    GamepadAxis::LeftTrigger
                } else {
                    GamepadAxis::RightTrigger
                };
                tell(&[moved(axis, past(TRIGGER_DEAD_ZONE, value))], &|_| None);
            }
            EventType::AxisChanged(axis, value, _) => {
                let at = [
                    Axis::LeftStickX,
                    Axis::LeftStickY,
                    Axis::RightStickX,
                    Axis::RightStickY,
                ]
                .iter()
                .position(|&it| it == axis)?;
                let raw = &mut seat.sticks[at / 2];
                *[&mut raw.x, &mut raw.y][at % 2] = value;
                let stick = *raw * (past(STICK_DEAD_ZONE, raw.length()) / raw.length().max(1e-6));
                let [x, y] = [
                    [GamepadAxis::LeftStickX, GamepadAxis::LeftStickY],
                    [GamepadAxis::RightStickX, GamepadAxis::RightStickY],
                ][at / 2];
                tell(&[moved(x, stick.x), moved(y, stick.y)], &|_| {
                    Some(JoyConEvent::Stick(stick))
                });
            }
            _ => {}
        }
        Some(())
    }

    /// gilrs's number of the controller that is to rumble, and the magnitudes of its strong and weak motors.
    pub(crate) fn rumble(&self, index: usize, request: DeviceRequest) -> Option<(usize, [u16; 2])> {
        let (list, strengths) = match request {
            DeviceRequest::GamepadRumble(low, high) => (0, [low, high]),
            DeviceRequest::JoyConRumble(low, high) => (1, [low, high]),
            _ => return None,
        };
        let seat = self.0[list].get(index).filter(|it| it.is_connected)?;
        Some((
            seat.id,
            strengths.map(|it| (it * f32::from(u16::MAX)) as u16),
        ))
    }
}
