//! winit's names for keys, buttons and cursors, and ours.

use perro_input::{KeyCode, MouseButton};
use perro_nodes::CursorIcon;
use winit::event::MouseButton as WinitButton;
use winit::keyboard::KeyCode as WinitKey;
use winit::window::CursorIcon as WinitIcon;

/// A table of the cases that two enums name alike.
macro_rules! alike {
    ($Theirs:ident, $Ours:ident: $($name:ident)*) => {
        &[$(($Theirs::$name, $Ours::$name)),*]
    };
}

const KEYS: &[(WinitKey, KeyCode)] = alike! { WinitKey, KeyCode:
    KeyA KeyB KeyC KeyD KeyE KeyF KeyG KeyH KeyI KeyJ KeyK KeyL KeyM
    KeyN KeyO KeyP KeyQ KeyR KeyS KeyT KeyU KeyV KeyW KeyX KeyY KeyZ
    Digit0 Digit1 Digit2 Digit3 Digit4 Digit5 Digit6 Digit7 Digit8 Digit9
    F1 F2 F3 F4 F5 F6 F7 F8 F9 F10 F11 F12 F13 F14 F15 F16 F17 F18
    F19 F20 F21 F22 F23 F24 F25 F26 F27 F28 F29 F30 F31 F32 F33 F34 F35
    Space Enter Tab Backspace Escape CapsLock ContextMenu
    Backquote Minus Equal BracketLeft BracketRight Backslash Semicolon Quote Comma Period Slash
    ShiftLeft ShiftRight ControlLeft ControlRight AltLeft AltRight SuperLeft SuperRight
    Fn FnLock Meta Hyper
    ArrowUp ArrowDown ArrowLeft ArrowRight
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
};

const BUTTONS: &[(WinitButton, MouseButton)] = alike! { WinitButton, MouseButton:
    Left Right Middle Back Forward
};

const ICONS: &[(WinitIcon, CursorIcon)] = alike! { WinitIcon, CursorIcon:
    Default ContextMenu Help Pointer Progress Wait Cell Crosshair Text VerticalText Alias Copy Move
    NoDrop NotAllowed Grab Grabbing EResize NResize NeResize NwResize SResize SeResize SwResize
    WResize EwResize NsResize NeswResize NwseResize ColResize RowResize AllScroll ZoomIn ZoomOut
    DndAsk AllResize
};

pub(crate) fn key(key: WinitKey) -> Option<KeyCode> {
    KEYS.iter().find(|it| it.0 == key).map(|it| it.1)
}

pub(crate) fn button(button: WinitButton) -> Option<MouseButton> {
    BUTTONS.iter().find(|it| it.0 == button).map(|it| it.1)
}

pub(crate) fn icon(icon: CursorIcon) -> WinitIcon {
    let found = ICONS.iter().find(|it| it.1 == icon);
    found.map_or(WinitIcon::Default, |it| it.0)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_key_and_button_can_be_pressed() {
        assert!(
            KEYS.iter()
                .filter_map(|it| key(it.0))
                .eq(KeyCode::ALL.iter().copied())
        );
        let buttons = BUTTONS.iter().filter_map(|it| button(it.0));
        assert!(buttons.eq(MouseButton::ALL.iter().copied()));
    }
}
