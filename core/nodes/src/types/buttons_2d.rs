//! Rectangles to click in the 2D world.

use std::borrow::Cow;

use perro_math::{Color, Vector2};

use super::groups::{margins, texture, tint};
use super::ui::{clickable, state_styles, state_tints};
use super::{Node2D, UiMouseFilter, UiStyle};
use crate::declare::declare;

macro_rules! button_2d {
    ($($table:tt)*) => { clickable! { $($table)*
        /// Whether the button blocks the pointer.
        mouse_filter: UiMouseFilter;
        /// Whether the button takes input.
        input_enabled: bool = true;
        /// The opposite of `input_enabled`.
        key disabled => |button, disabled: bool| button.input_enabled = !disabled;
    } };
}

macro_rules! pictured {
    ($($table:tt)*) => { declare! { $($table)*
        /// A name for scripts to use. It is not drawn.
        script label: Cow<'static, str>;
        use texture;
        use tint;
        use state_tints;
        use button_2d;
    } };
}

declare! {
    /// A styled box to click.
    node Button2D: Node2D {
        /// The box, in world units.
        size: Vector2 = Vector2::new(128.0, 48.0);
        /// The normal look.
        style: UiStyle = UiStyle::button(), last();
        use state_styles;
        use button_2d;
    }
}

declare! {
    /// A picture to click.
    node ImageButton2D: Node2D {
        /// The box, in world units.
        size: Vector2 = Vector2::new(64.0, 64.0);
        use pictured;
    }
}

declare! {
    /// A nine-slice picture to click.
    node NineSliceButton2D: Node2D {
        /// The box, in world units.
        size: Vector2 = Vector2::new(128.0, 48.0);
        use margins;
        use pictured;
    }
}
