//! Who may use a control, and the signals by which it reports.

use std::borrow::Cow;

use crate::declare::{declare, words};

declare! {
    /// The devices that a control answers. A refusal wins, and any permission refuses all others.
    record UiInputMask {
        /// The players who may use the control.
        allow_players | only_players: Vec<usize>;
        /// The players who may not.
        deny_players | block_players: Vec<usize>;
        /// The gamepads that may use the control.
        allow_gamepads | only_gamepads: Vec<usize>;
        /// The gamepads that may not.
        deny_gamepads | block_gamepads: Vec<usize>;
        /// The Joy-Cons that may use the control.
        allow_joycons | only_joycons: Vec<usize>;
        /// The Joy-Cons that may not.
        deny_joycons | block_joycons: Vec<usize>;
        /// Admits the keyboard and mouse.
        allow_kbm | only_kbm: bool;
        /// Refuses the keyboard and mouse.
        deny_kbm | block_kbm: bool;
    }
}

declare! {
    /// Where a click leads in a web build.
    record UiButtonWebAction, needs href {
        /// The route.
        href: Cow<'static, str>;
    }
}

words! {
    /// The picture of the pointer, named as in CSS.
    pub enum CursorIcon {
        Default = default | arrow,
        ContextMenu = context_menu,
        Help = help,
        Pointer = pointer | hand,
        Progress = progress,
        Wait = wait,
        Cell = cell,
        Crosshair = crosshair,
        Text = text | ibeam,
        VerticalText = vertical_text,
        Alias = alias,
        Copy = copy,
        Move = move,
        NoDrop = no_drop,
        NotAllowed = not_allowed,
        Grab = grab,
        Grabbing = grabbing,
        EResize = e_resize,
        NResize = n_resize,
        NeResize = ne_resize,
        NwResize = nw_resize,
        SResize = s_resize,
        SeResize = se_resize,
        SwResize = sw_resize,
        WResize = w_resize,
        EwResize = ew_resize | horizontal_resize,
        NsResize = ns_resize | vertical_resize,
        NeswResize = nesw_resize,
        NwseResize = nwse_resize,
        ColResize = col_resize,
        RowResize = row_resize,
        AllScroll = all_scroll,
        ZoomIn = zoom_in,
        ZoomOut = zoom_out,
        DndAsk = dnd_ask,
        AllResize = all_resize,
    }
}

macro_rules! hoverable {
    ($($table:tt)*) => { declare! { $($table)*
        /// The devices that the control answers.
        script input_mask: $crate::UiInputMask;
        flat "" => input_mask;
        flat "input_" => input_mask;
        /// Signals for the pointer's arrival.
        hover_signals | hovered_signals | hover_enter_signals: Vec<perro_ids::SignalID>;
        /// Signals for its leaving.
        hover_exit_signals | unhover_signals | unhovered_signals: Vec<perro_ids::SignalID>;
    } };
}

macro_rules! clickable {
    ($($table:tt)*) => { $crate::types::ui::hoverable! { $($table)*
        /// The pointer's picture over the button.
        cursor_icon | hover_cursor_icon: $crate::CursorIcon = $crate::CursorIcon::Pointer;
        /// Where a click leads in a web build.
        web: Option<$crate::UiButtonWebAction>;
        /// Signals for the start of a press.
        pressed_signals | press_signals: Vec<perro_ids::SignalID>;
        /// Signals for the end of a press.
        released_signals | release_signals: Vec<perro_ids::SignalID>;
        /// Signals for a press that ends on the button.
        clicked_signals | click_signals: Vec<perro_ids::SignalID>;
    } };
}

pub(crate) use {clickable, hoverable};
