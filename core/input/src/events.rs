//! What flows in from the devices, and what scripts ask for.
//!
//! Recordings hold events by the numbers of their cases, so a new case goes last.

use perro_math::{Vector2, Vector3};
use serde::{Deserialize, Serialize};

use crate::{
    GamepadAxis, GamepadButton, JoyConButton, JoyConMouseSensor, JoyConSide, KeyCode, MouseButton,
    MouseMode, PlayerBinding, stored,
};

/// Something that the player did. Pixels count as windows count them: from the top left, +Y down.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub enum InputEvent {
    /// A key went down, repeated, or came up.
    Key {
        /// Which.
        #[serde(with = "stored")]
        key: KeyCode,
        /// Whether it is now held.
        down: bool,
    },
    /// Text was typed.
    Text(String),
    /// A shortcut for editing text was pressed, or an input method has news.
    Edit(Edit),
    /// A mouse button went down or came up.
    MouseButton {
        /// Which.
        #[serde(with = "stored")]
        button: MouseButton,
        /// Whether it is now held.
        down: bool,
    },
    /// The cursor is at this pixel.
    Cursor(#[serde(with = "stored::Pair")] Vector2),
    /// It has left the window, or the finger that stood for it was lifted.
    CursorLeft,
    /// The mouse moved by this many pixels, whether or not the cursor could follow.
    MouseMotion(#[serde(with = "stored::Pair")] Vector2),
    /// A wheel turned by this many lines.
    WheelLines(#[serde(with = "stored::Pair")] Vector2),
    /// A touchpad scrolled by this many pixels.
    WheelPixels(#[serde(with = "stored::Pair")] Vector2),
    /// The window's contents now measure this many pixels.
    Resized(#[serde(with = "stored::Pair")] Vector2),
    /// Keys and mouse buttons now go to another window, so their release will never be heard of.
    FocusLost,
    /// News of the gamepad with this index.
    Gamepad(u8, GamepadEvent),
    /// News of the Joy-Con with this index.
    JoyCon(u8, JoyConEvent),
}

/// What is asked of the text field that has the focus.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub enum Edit {
    /// Selects all its text.
    SelectAll,
    /// Copies the selection.
    Copy,
    /// Copies it, and removes it.
    Cut,
    /// Puts this in its place.
    Paste(String),
    /// Takes back the last edit.
    Undo,
    /// Makes that again.
    Redo,
    /// Shows this at the caret, until an input method has made up its mind.
    Compose(String),
}

/// News of a gamepad. Only that of a connected one counts.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub enum GamepadEvent {
    /// It was plugged in.
    Connected,
    /// It is gone.
    Disconnected,
    /// A button went down or came up.
    Button {
        /// Which.
        #[serde(with = "stored")]
        button: GamepadButton,
        /// Whether it is now held.
        down: bool,
    },
    /// A stick or a trigger moved.
    Axis {
        /// Which.
        axis: GamepadAxis,
        /// Where it now stands.
        value: f32,
    },
    /// Its motion sensors were read.
    Motion {
        /// The gyroscope.
        #[serde(with = "stored::Triple")]
        gyro: Vector3,
        /// The accelerometer.
        #[serde(with = "stored::Triple")]
        accel: Vector3,
    },
}

/// News of a Joy-Con. Only that of a connected one counts.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub enum JoyConEvent {
    /// It was paired.
    Connected(JoyConSide),
    /// It is gone.
    Disconnected,
    /// A button went down or came up.
    Button {
        /// Which.
        #[serde(with = "stored")]
        button: JoyConButton,
        /// Whether it is now held.
        down: bool,
    },
    /// The stick now stands here.
    Stick(#[serde(with = "stored::Pair")] Vector2),
    /// Its motion sensors were read.
    Motion {
        /// The gyroscope.
        #[serde(with = "stored::Triple")]
        gyro: Vector3,
        /// The accelerometer.
        #[serde(with = "stored::Triple")]
        accel: Vector3,
    },
    /// Its optical sensor was read.
    MouseSensor(JoyConMouseSensor),
    /// A calibration began.
    Calibrating,
    /// A calibration ended.
    Calibrated {
        /// What the gyroscope reads at rest.
        #[serde(with = "stored::Triple")]
        bias: Vector3,
    },
}

/// A script's wish, which takes effect when the next frame begins.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum InputCommand {
    /// Changes how the cursor behaves.
    SetMouseMode(MouseMode),
    /// Gives the player with this index these devices.
    BindPlayer(usize, PlayerBinding),
    /// Binds the action whose name has this hash to the next button pressed.
    StartRebind(u64),
    /// Stops waiting for that button.
    CancelRebind,
    /// Asks something of the controller with this index.
    Device(usize, DeviceRequest),
}

/// What only the driver of a controller can do. Motor strengths run from 0 to 1.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum DeviceRequest {
    /// Sets a gamepad's low and high motor.
    GamepadRumble(f32, f32),
    /// Sets a Joy-Con's low and high motor.
    JoyConRumble(f32, f32),
    /// Shows this player's number on a Joy-Con's lamps.
    JoyConIndicator(u8),
    /// Calibrates a Joy-Con's gyroscope.
    CalibrateJoyCon,
}
