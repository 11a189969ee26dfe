//! The buttons of each kind of device, and the actions that `input_map.toml` binds to them.

use super::{List, Text};

/// A named action, which any one of its bindings triggers.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Action {
    /// What scripts call it.
    pub name: Text,
    /// Its buttons, each once.
    pub bindings: List<InputBinding>,
    /// The ways to push a stick that trigger it too.
    pub sticks: List<StickPush>,
}

/// A button that triggers an action.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum InputBinding {
    /// A key.
    Key(KeyCode),
    /// A button of the mouse.
    Mouse(MouseButton),
    /// This button on any gamepad.
    Gamepad(GamepadButton),
    /// This button on any Joy-Con.
    JoyCon(JoyConButton),
}

macro_rules! buttons {
    ($(
        $(#[$doc:meta])* $Type:ident $(after $prefix:literal)? { $($name:ident $(| $alias:ident)?)+ }
    )+) => {$(
        $(#[$doc])*
        #[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
        #[repr(u8)]
        pub enum $Type {
            $(#[doc = concat!("Written `", stringify!($name), "`", $(" or `", stringify!($alias), "`",)? ".")] $name,)+
        }

        impl $Type {
            /// Every value, in the order of their numbers.
            pub const ALL: &[Self] = &[$(Self::$name),+];

            /// The value that `input_map.toml` writes as `name`. Letter case counts.
            pub fn from_name(name: &str) -> Option<Self> {
                $(let name = name.strip_prefix($prefix).unwrap_or(name);)?
                match name {
                    $(stringify!($name) $(| stringify!($alias))? => Some(Self::$name),)+
                    _ => None,
                }
            }

            /// The name of the value.
            pub const fn as_name(self) -> &'static str {
                const NAMES: &[&str] = &[$(stringify!($name)),+];
                NAMES[self as usize]
            }
        }
    )+};
}

buttons! {
    /// A place on the keyboard, named for what a US layout prints there.
    KeyCode {
        KeyA KeyB KeyC KeyD KeyE KeyF KeyG KeyH KeyI KeyJ KeyK KeyL KeyM
        KeyN KeyO KeyP KeyQ KeyR KeyS KeyT KeyU KeyV KeyW KeyX KeyY KeyZ
        Digit0 Digit1 Digit2 Digit3 Digit4 Digit5 Digit6 Digit7 Digit8 Digit9
        F1 F2 F3 F4 F5 F6 F7 F8 F9 F10 F11 F12 F13 F14 F15 F16 F17 F18
        F19 F20 F21 F22 F23 F24 F25 F26 F27 F28 F29 F30 F31 F32 F33 F34 F35
        Space | KeySpace Enter Tab Backspace Escape CapsLock ContextMenu
        Backquote Minus Equal BracketLeft BracketRight Backslash Semicolon Quote Comma Period Slash
        ShiftLeft ShiftRight ControlLeft ControlRight AltLeft AltRight SuperLeft SuperRight
        Fn FnLock Meta Hyper
        ArrowUp | KeyUp ArrowDown | KeyDown ArrowLeft | KeyLeft ArrowRight | KeyRight
        Insert Delete Home End PageUp PageDown PrintScreen ScrollLock Pause Help
        NumLock Numpad0 Numpad1 Numpad2 Numpad3 Numpad4 Numpad5 Numpad6 Numpad7 Numpad8 Numpad9
        NumpadAdd NumpadSubtract NumpadMultiply NumpadDivide NumpadDecimal NumpadComma NumpadEnter
        NumpadEqual NumpadBackspace NumpadClear NumpadClearEntry NumpadHash NumpadStar
        NumpadParenLeft NumpadParenRight NumpadMemoryAdd NumpadMemoryClear NumpadMemoryRecall
        NumpadMemoryStore NumpadMemorySubtract
        IntlBackslash IntlRo IntlYen Convert NonConvert KanaMode Hiragana Katakana
        Lang1 Lang2 Lang3 Lang4 Lang5
        BrowserBack BrowserFavorites BrowserForward BrowserHome BrowserRefresh BrowserSearch BrowserStop
        MediaPlayPause MediaSelect MediaStop MediaTrackNext MediaTrackPrevious
        AudioVolumeDown AudioVolumeMute AudioVolumeUp
        LaunchApp1 LaunchApp2 LaunchMail Eject Power Sleep WakeUp
        Abort Again Copy Cut Find Open Paste Props Resume Select Suspend Turbo Undo
    }
    /// A button of the mouse.
    MouseButton after "Mouse" { Left Right Middle Back Forward }
    /// A button of a gamepad. The four face buttons go by their places.
    GamepadButton after "Gamepad" {
        Bottom Right Left Top DpadUp DpadDown DpadLeft DpadRight Start Select Home Capture
        L1 R1 L2 R2 L3 R3
    }
    /// A way to push a stick of a gamepad. They come in pairs, in the order of its axes.
    StickPush {
        LeftStickLeft LeftStickRight LeftStickDown LeftStickUp
        RightStickLeft RightStickRight RightStickDown RightStickUp
    }
    /// A button of one Joy-Con, left or right.
    JoyConButton after "JoyCon" { Top Bottom Left Right Bumper Trigger Stick SL SR Start Meta }
}
