//! The methods of `ctx.ipt`.
//!
//! A read gives the same in every lane. A command is queued, and takes effect at the next frame's start.

use crate::{Game, InputWindow};
use perro_input::{
    DeviceRequest, GamepadButton, GamepadState, Input, InputCommand, JoyConButton,
    JoyConMouseSensor, JoyConSide, JoyConState, KeyCode, KeyboardState, MouseButton, MouseMode,
    MouseState, Phase, PlayerBinding, PlayerState, RebindResult,
};
use perro_math::{Vector2, Vector3};

macro_rules! modules {
    ($($(#[$doc:meta])* $accessor:ident -> $Module:ident;)*) => {$(
        $(#[$doc])*
        #[derive(Clone, Copy)]
        pub struct $Module<'a>(&'a Input);

        #[allow(non_snake_case)]
        impl<'a, IP> InputWindow<'a, IP> {
            $(#[$doc])*
            #[inline(always)]
            pub fn $accessor(&self) -> $Module<'a> {
                $Module(self.0)
            }
        }
    )*};
}

modules! {
    /// The keys.
    Keys -> KeysModule;
    /// The keys, and typed text.
    Keyboard -> KeyboardModule;
    /// The mouse and its cursor.
    Mouse -> MouseModule;
    /// The mouse, to read.
    MouseState -> MouseStateModule;
    /// The actions of `input_map.toml`.
    Actions -> ActionsModule;
    /// The gamepads. One that is absent reads as `false` and zero.
    Gamepads -> GamepadsModule;
    /// The Joy-Cons. One that is absent reads as `false` and zero.
    JoyCons -> JoyConsModule;
    /// The players.
    Players -> PlayersModule;
}

/// Gives modules the `state` of their one device, and reads that pass on to it.
macro_rules! device {
    ([$($Module:ident),+] $State:ident = $getter:ident $reads:tt) => {
        $(device!(@ $Module $State $getter $reads);)+
    };
    (@ $Module:ident $State:ident $getter:ident {
        $($name:ident($($button:ident: $Button:ty)?) -> $Type:ty;)+
    }) => {
        impl<'a> $Module<'a> {
            /// All that is known of the device.
            #[inline]
            pub fn state(&self) -> &'a $State {
                self.0.$getter()
            }
            $(
                #[doc = concat!("See [`", stringify!($State), "::", stringify!($name), "`].")]
                #[inline]
                pub fn $name(&self $(, $button: $Button)?) -> $Type {
                    self.state().$name($($button)?)
                }
            )+
        }
    };
}

device!([KeysModule, KeyboardModule] KeyboardState = keyboard {
    down(key: KeyCode) -> bool;
    pressed(key: KeyCode) -> bool;
    released(key: KeyCode) -> bool;
});

device!([MouseModule, MouseStateModule] MouseState = mouse {
    down(button: MouseButton) -> bool;
    pressed(button: MouseButton) -> bool;
    released(button: MouseButton) -> bool;
    position() -> Vector2;
    delta() -> Vector2;
    wheel() -> Vector2;
    viewport_size() -> Vector2;
    mode() -> MouseMode;
});

/// Gives a module its list of controllers, and reads that pass on to the one at an index.
macro_rules! controllers {
    ($Module:ident $State:ident = $getter:ident, $rumble:ident {
        $($name:ident($($button:ident: $Button:ty)?) -> $Type:ty;)+
    }) => {
        impl<'a> $Module<'a> {
            /// All of them by index. One that is no longer connected keeps its place.
            #[inline]
            pub fn all(&self) -> &'a [$State] {
                self.0.$getter()
            }

            /// The one at `index`, if it is connected.
            #[inline]
            pub fn get(&self, index: usize) -> Option<&'a $State> {
                self.all().get(index).filter(|state| state.connected())
            }

            /// Sets the strength of its low and its high motor, each from 0 to 1.
            pub fn set_rumble(&self, index: usize, low: f32, high: f32) {
                let [low, high] = [low, high].map(|s| if s > 0.0 { s.min(1.0) } else { 0.0 });
                self.0.queue(InputCommand::Device(index, DeviceRequest::$rumble(low, high)));
            }
            $(
                #[doc = concat!("[`", stringify!($State), "::", stringify!($name), "`] of the one at `index`.")]
                #[inline]
                pub fn $name(&self, index: usize $(, $button: $Button)?) -> $Type {
                    self.all().get(index).unwrap_or(&$State::IDLE).$name($($button)?)
                }
            )+
        }
    };
}

controllers!(GamepadsModule GamepadState = gamepads, GamepadRumble {
    down(button: GamepadButton) -> bool;
    pressed(button: GamepadButton) -> bool;
    released(button: GamepadButton) -> bool;
    left_stick() -> Vector2;
    right_stick() -> Vector2;
    gyro() -> Vector3;
    accel() -> Vector3;
});

controllers!(JoyConsModule JoyConState = joycons, JoyConRumble {
    down(button: JoyConButton) -> bool;
    pressed(button: JoyConButton) -> bool;
    released(button: JoyConButton) -> bool;
    stick() -> Vector2;
    gyro() -> Vector3;
    accel() -> Vector3;
    mouse_sensor() -> JoyConMouseSensor;
    connected() -> bool;
    calibrated() -> bool;
    calibrating() -> bool;
    needs_calibration() -> bool;
    calibration_bias() -> Vector3;
});

impl JoyConsModule<'_> {
    /// The hand that the one at `index` is made for, if it is connected.
    #[inline]
    pub fn side(&self, index: usize) -> Option<JoyConSide> {
        self.get(index).map(JoyConState::side)
    }

    /// Shows a player's number on its lamps.
    pub fn set_indicator(&self, index: usize, slot: u8) {
        let request = DeviceRequest::JoyConIndicator(slot);
        self.0.queue(InputCommand::Device(index, request));
    }

    /// The same as [`Self::set_indicator`].
    pub fn set_indicator_slot(&self, index: usize, slot: u8) {
        self.set_indicator(index, slot);
    }
}

macro_rules! mouse_modes {
    ($($name:ident $Mode:ident),+) => {$(
        #[doc = concat!("Asks for [`MouseMode::", stringify!($Mode), "`].")]
        pub fn $name(&self) {
            self.set_mode(MouseMode::$Mode);
        }
    )+};
}

impl MouseModule<'_> {
    /// Changes how the cursor behaves, from the next frame on.
    pub fn set_mode(&self, mode: MouseMode) {
        self.0.queue(InputCommand::SetMouseMode(mode));
    }

    mouse_modes!(show Visible, hide Hidden, capture Captured, confine Confined, confine_hidden ConfinedHidden);
}

impl<'a> ActionsModule<'a> {
    /// Whether any of the action's buttons is held.
    #[inline]
    pub fn down(&self, action: &str) -> bool {
        self.0.action(action, Phase::Down)
    }

    /// Whether any of the action's buttons has just gone down.
    #[inline]
    pub fn pressed(&self, action: &str) -> bool {
        self.0.action(action, Phase::Pressed)
    }

    /// Whether any of the action's buttons has just come up.
    #[inline]
    pub fn released(&self, action: &str) -> bool {
        self.0.action(action, Phase::Released)
    }

    /// From -1 to 1: the strength of one action, less that of its opposite. A held button has a strength of 1.
    pub fn axis(&self, negative: &str, positive: &str) -> f32 {
        self.0.strength(positive) - self.0.strength(negative)
    }

    /// Two such axes, with a length of at most 1.
    pub fn vector(&self, left: &str, right: &str, down: &str, up: &str) -> Vector2 {
        Vector2::new(self.axis(left, right), self.axis(down, up)).clamp_length(1.0)
    }

    /// Makes the first button that is pressed after this frame the action's only one.
    pub fn start_rebind(&self, action: &str) {
        self.0.start_rebind(action);
    }

    /// Stops waiting for that button.
    pub fn cancel_rebind(&self) {
        self.0.queue(InputCommand::CancelRebind);
    }

    /// Whether an action waits for a button.
    #[inline]
    pub fn is_rebinding(&self) -> bool {
        self.0.is_rebinding()
    }

    /// The button that ended the latest rebinding. It stays until another one starts.
    #[inline]
    pub fn rebind_result(&self) -> Option<&'a RebindResult> {
        self.0.rebind_result()
    }
}

impl<'a> PlayersModule<'a> {
    /// The players, up to the last that was bound.
    #[inline]
    pub fn all(&self) -> &'a [PlayerState] {
        self.0.players()
    }

    /// The player at `index`.
    #[inline]
    pub fn get(&self, index: usize) -> Option<&'a PlayerState> {
        self.all().get(index)
    }
}

impl<IP> InputWindow<'_, IP> {
    /// Gives the player at `index`, which is below 256, these devices from the next frame on.
    pub fn bind_player(&self, index: usize, binding: PlayerBinding) {
        self.0.queue(InputCommand::BindPlayer(index, binding));
    }

    /// Has the Joy-Con at `index` calibrated.
    pub fn request_joycon_calibration(&self, index: usize) {
        let request = DeviceRequest::CalibrateJoyCon;
        self.0.queue(InputCommand::Device(index, request));
    }

    /// Has it calibrated if it needs that, and returns whether it does.
    pub fn ensure_joycon_calibration(&self, index: usize) -> bool {
        let is_needed = self.JoyCons().needs_calibration(index);
        if is_needed {
            self.request_joycon_calibration(index);
        }
        is_needed
    }
}

impl Game<'_> {
    /// Warns of each action that a script has newly misspelt, if misses are reported at all.
    pub fn report_input_misses(&mut self) {
        for message in self.input.take_misses() {
            self.scripts.reports.warn_once(message);
        }
    }
}
