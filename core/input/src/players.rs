//! Which devices each player holds.

use crate::{GamepadState, JoyConState, KeyboardState, MouseState};

/// The devices of one player.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub enum PlayerBinding {
    /// None.
    #[default]
    None,
    /// The keyboard and the mouse.
    Kbm,
    /// A gamepad.
    Gamepad {
        /// Its place among the gamepads.
        index: usize,
    },
    /// One Joy-Con.
    JoyConSingle {
        /// Its place among the Joy-Cons.
        index: usize,
    },
    /// A Joy-Con in each hand.
    JoyConPair {
        /// The place of the left one.
        left: usize,
        /// The place of the right one.
        right: usize,
    },
}

/// A player. Each `get_` of a device gives `None` unless the player is bound to one of that kind
/// and it is connected.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct PlayerState(pub(crate) PlayerBinding);

impl PlayerState {
    /// The player's devices.
    pub fn get_binding(&self) -> PlayerBinding {
        self.0
    }

    /// The keyboard and the mouse.
    pub fn get_kbm<'a>(
        &self,
        keyboard: &'a KeyboardState,
        mouse: &'a MouseState,
    ) -> Option<(&'a KeyboardState, &'a MouseState)> {
        (self.0 == PlayerBinding::Kbm).then_some((keyboard, mouse))
    }

    /// The player's gamepad, out of all of them.
    pub fn get_gamepad<'a>(&self, all: &'a [GamepadState]) -> Option<&'a GamepadState> {
        match self.0 {
            PlayerBinding::Gamepad { index } => all.get(index).filter(|pad| pad.connected),
            _ => None,
        }
    }

    /// The player's one Joy-Con, out of all of them.
    pub fn get_joycon_single<'a>(&self, all: &'a [JoyConState]) -> Option<&'a JoyConState> {
        match self.0 {
            PlayerBinding::JoyConSingle { index } => joycon(all, index),
            _ => None,
        }
    }

    /// The player's left and right Joy-Con, out of all of them.
    pub fn get_joycon_pair<'a>(
        &self,
        all: &'a [JoyConState],
    ) -> Option<(&'a JoyConState, &'a JoyConState)> {
        match self.0 {
            PlayerBinding::JoyConPair { left, right } => joycon(all, left).zip(joycon(all, right)),
            _ => None,
        }
    }
}

fn joycon(all: &[JoyConState], index: usize) -> Option<&JoyConState> {
    all.get(index).filter(|joycon| joycon.connected)
}
