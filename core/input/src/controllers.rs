//! Gamepads and Joy-Cons. One that is unplugged lets go of everything and keeps its index.

use perro_baked::settings::StickPush;
use perro_math::{Vector2, Vector3};

use crate::buttons::{Buttons, button_reads, state};
use crate::{GamepadButton, GamepadEvent, JoyConButton, JoyConEvent, Phase};

/// How far a stick is pushed to count as a held button, and how far it comes back to count no longer.
const PUSHED: [f32; 2] = [0.5, 0.4];

/// Pushes have the bits after those of the buttons.
fn bit_of(push: StickPush) -> u8 {
    const { assert!(GamepadButton::ALL.len() + StickPush::ALL.len() <= 32) };
    GamepadButton::ALL.len() as u8 + push as u8
}

/// An analogue control of a gamepad.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, serde::Serialize, serde::Deserialize)]
pub enum GamepadAxis {
    /// From -1 at the left to 1.
    LeftStickX,
    /// From -1 at the bottom to 1.
    LeftStickY,
    /// From -1 at the left to 1.
    RightStickX,
    /// From -1 at the bottom to 1.
    RightStickY,
    /// From 0 at rest to 1.
    LeftTrigger,
    /// From 0 at rest to 1.
    RightTrigger,
}

state! {
    /// A gamepad.
    GamepadState {
        buttons: Buttons = Buttons::NONE,
        axes: [f32; 6] = [0.0; 6],
        ;
        /// Whether it is plugged in.
        connected: bool = false,
        /// What its gyroscope reads.
        gyro: Vector3 = Vector3::ZERO,
        /// What its accelerometer reads.
        accel: Vector3 = Vector3::ZERO,
    }
}
button_reads!(GamepadState, GamepadButton: is_button_down is_button_pressed is_button_released);

impl GamepadState {
    /// Where a stick or a trigger stands.
    #[inline]
    pub fn axis(&self, axis: GamepadAxis) -> f32 {
        self.axes[axis as usize]
    }

    /// Both axes of the left stick.
    #[inline]
    pub fn left_stick(&self) -> Vector2 {
        use GamepadAxis::{LeftStickX, LeftStickY};
        Vector2::new(self.axis(LeftStickX), self.axis(LeftStickY))
    }

    /// Both axes of the right stick.
    #[inline]
    pub fn right_stick(&self) -> Vector2 {
        use GamepadAxis::{RightStickX, RightStickY};
        Vector2::new(self.axis(RightStickX), self.axis(RightStickY))
    }

    /// How far a stick is pushed that way. It is below zero the other way.
    pub(crate) fn push(&self, push: StickPush) -> f32 {
        self.axes[push as usize / 2] * [-1.0, 1.0][push as usize % 2]
    }

    pub(crate) fn is_pushed(&self, push: StickPush, phase: Phase) -> bool {
        self.buttons.is(bit_of(push), phase)
    }

    /// Returns the button that the event newly presses.
    pub(crate) fn apply(&mut self, event: GamepadEvent) -> Option<GamepadButton> {
        match event {
            GamepadEvent::Connected => self.connected = true,
            _ if !self.connected => {}
            GamepadEvent::Disconnected => {
                self.buttons.release_all();
                *self = Self {
                    buttons: self.buttons,
                    ..Self::IDLE
                };
            }
            GamepadEvent::Button { button, down } => {
                return self.buttons.set(button as u8, down).then_some(button);
            }
            GamepadEvent::Axis { axis, value } => {
                self.axes[axis as usize] = value;
                for &push in StickPush::ALL {
                    let least = PUSHED[usize::from(self.is_pushed(push, Phase::Down))];
                    self.buttons.set(bit_of(push), self.push(push) > least);
                }
            }
            GamepadEvent::Motion { gyro, accel } => (self.gyro, self.accel) = (gyro, accel),
        }
        None
    }
}

/// The hand that a Joy-Con is made for.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, serde::Serialize, serde::Deserialize)]
pub enum JoyConSide {
    /// The left.
    LJoyCon,
    /// The right.
    RJoyCon,
}

/// A reading of the optical sensor by which a Joy-Con serves as a mouse.
#[derive(Clone, Copy, Debug, Default, PartialEq, serde::Serialize, serde::Deserialize)]
pub struct JoyConMouseSensor {
    /// The horizontal reading.
    pub x: f32,
    /// The vertical reading.
    pub y: f32,
    /// The sensor's third reading.
    pub extra: f32,
    /// How far the surface is.
    pub distance: f32,
}

state! {
    /// A Joy-Con.
    JoyConState {
        buttons: Buttons = Buttons::NONE,
        ;
        /// Whether it is connected.
        connected: bool = false,
        /// The hand that it is made for.
        side: JoyConSide = JoyConSide::LJoyCon,
        /// Where its stick stands, from -1 to 1 with +Y up.
        stick: Vector2 = Vector2::ZERO,
        /// What its gyroscope reads.
        gyro: Vector3 = Vector3::ZERO,
        /// What its accelerometer reads.
        accel: Vector3 = Vector3::ZERO,
        /// What its optical sensor reads.
        mouse_sensor: JoyConMouseSensor = JoyConMouseSensor { x: 0.0, y: 0.0, extra: 0.0, distance: 0.0 },
        /// Whether its gyroscope has been calibrated.
        calibrated: bool = false,
        /// Whether a calibration is under way.
        calibrating: bool = false,
        /// What its gyroscope read at rest, in the last calibration.
        calibration_bias: Vector3 = Vector3::ZERO,
    }
}
button_reads!(JoyConState, JoyConButton: is_button_down is_button_pressed is_button_released);

impl JoyConState {
    /// Whether it is connected, and neither calibrated nor being calibrated.
    #[inline]
    pub fn needs_calibration(&self) -> bool {
        self.connected && !self.calibrated && !self.calibrating
    }

    /// Returns the button that the event newly presses.
    pub(crate) fn apply(&mut self, event: JoyConEvent) -> Option<JoyConButton> {
        match event {
            JoyConEvent::Connected(side) => (self.connected, self.side) = (true, side),
            _ if !self.connected => {}
            JoyConEvent::Disconnected => {
                self.buttons.release_all();
                *self = Self {
                    buttons: self.buttons,
                    side: self.side,
                    ..Self::IDLE
                };
            }
            JoyConEvent::Button { button, down } => {
                return self.buttons.set(button as u8, down).then_some(button);
            }
            JoyConEvent::Stick(stick) => self.stick = stick,
            JoyConEvent::Motion { gyro, accel } => (self.gyro, self.accel) = (gyro, accel),
            JoyConEvent::MouseSensor(reading) => self.mouse_sensor = reading,
            JoyConEvent::Calibrating => self.calibrating = true,
            JoyConEvent::Calibrated { bias } => {
                (self.calibrated, self.calibrating, self.calibration_bias) = (true, false, bias);
            }
        }
        None
    }
}
