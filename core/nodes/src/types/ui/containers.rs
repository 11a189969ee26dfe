//! The nodes that arrange their children.

use perro_baked::Value;
use perro_math::Vector2;

use super::UiNode;
use crate::declare::{declare, words};
use crate::keys::{Expected, Fault, Read, Reader, find_word, readers};

words! {
    /// How a [`UiLayout`] arranges its children.
    pub enum UiLayoutMode {
        H = h | horizontal | hlayout | hbox | row,
        V = v | vertical | vlayout | vbox | column | col,
        Grid = grid | g,
    }
}

/// Where the gaps between a container's children come from.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum UiLayoutSpacingMode {
    /// The spacing, as a share of the container's length.
    #[default]
    Fixed,
    /// The spare room, shared out evenly.
    Fill,
}

#[derive(Clone, Copy, Default)]
struct Spacing(f32, UiLayoutSpacingMode);

readers! {
    Spacing: Expected::Other("a share of the container's length, or `fill`"), |_| {
        Value::Number(share) => Some(Self(*share, UiLayoutSpacingMode::Fixed)),
        word @ (Value::Word(_) | Value::Text(_)) => {
            let fill = find_word(&[&["fill", "space_between", "spread", "justify"]], word);
            fill.ok().map(|_| Self(0.0, UiLayoutSpacingMode::Fill))
        },
    };
}

macro_rules! gaps {
    ($($table:tt)*) => { declare! { $($table)*
        /// The gap between columns, as a share of the width.
        script h_spacing: f32;
        /// Whether `h_spacing` is used.
        script h_spacing_mode: UiLayoutSpacingMode;
        /// The gap between rows, as a share of the height.
        script v_spacing: f32;
        /// Whether `v_spacing` is used.
        script v_spacing_mode: UiLayoutSpacingMode;
        /// The gap between columns.
        key h_spacing | horizontal_spacing => |own, gap: Spacing| Spacing(own.h_spacing, own.h_spacing_mode) = gap;
        /// The gap between rows.
        key v_spacing | vertical_spacing => |own, gap: Spacing| Spacing(own.v_spacing, own.v_spacing_mode) = gap;
        /// The number of columns of a grid.
        columns: u32 = 1, range(1.0, f32::INFINITY);
    } };
}

macro_rules! run {
    ($($table:tt)*) => { gaps! { $($table)*
        /// The gap between children, as a share of the length.
        script spacing: f32;
        /// Whether `spacing` is used.
        script spacing_mode: UiLayoutSpacingMode;
        /// The gap between children.
        key spacing => |own, gap: Spacing| Spacing(own.spacing, own.spacing_mode) = gap;
    } };
}

declare! {
    /// All that a [`UiLayout`] holds.
    part UiLayoutContainer: UiNode, as base {
        /// A row, a column or a grid.
        mode | layout | kind: UiLayoutMode;
        use run;
    }
}

declare! {
    /// All that a [`UiHLayout`] or a [`UiVLayout`] holds.
    part UiFixedLayoutContainer: UiNode, as base {
        use run;
    }
}

declare! {
    /// Arranges its children in a row, a column or a grid.
    ui UiLayout: UiLayoutContainer, as inner {}
}

declare! {
    /// Arranges its children from left to right.
    ui UiHLayout: UiFixedLayoutContainer, as inner {}
}

declare! {
    /// Arranges its children from top to bottom.
    ui UiVLayout: UiFixedLayoutContainer, as inner {}
}

/// Another name for [`UiHLayout`].
pub type UiHBox = UiHLayout;
/// Another name for [`UiVLayout`].
pub type UiVBox = UiVLayout;

declare! {
    /// Arranges its children in equal cells, a row at a time.
    ui UiGrid: UiNode, as base {
        /// The gap between both columns and rows.
        key spacing => |grid, gap: Spacing| {
            Spacing(grid.h_spacing, grid.h_spacing_mode) = gap;
            Spacing(grid.v_spacing, grid.v_spacing_mode) = gap;
        };
        use gaps;
    }
}

declare! {
    /// Shows a part of children that are bigger than it. `clip_children` starts true.
    ui UiScrollContainer: UiNode, as base, from clipping {
        /// How far the content is moved left and up, in window pixels.
        scroll | scroll_offset: Vector2;
        /// How far the content is moved left.
        key scroll_x | h_scroll | horizontal_scroll => scroll.x;
        /// How far the content is moved up.
        key scroll_y | v_scroll | vertical_scroll => scroll.y;
        /// The axis that scrolls.
        scroll_dir | scroll_direction | direction: UiScrollDirection;
        /// The edge along which the bar lies.
        scroll_bar_side | scrollbar_side | bar_side | side: UiScrollBarSide;
        /// Canvas pixels between the bar and the content. Below 0, the bar's thickness.
        scroll_bar_padding | scrollbar_padding | bar_padding: f32 = -1.0;
        /// The share of the range and the seconds that `scroll_to` last asked for.
        hidden scroll_request: Option<(f32, f32)>;
    }
}

fn clipping() -> UiNode {
    UiNode {
        clip_children: true,
        ..UiNode::new()
    }
}

impl UiScrollContainer {
    /// Asks to scroll to a share of the range, from 0 to 1, over some seconds.
    pub fn scroll_to(&mut self, part: f32, seconds: f32) {
        self.scroll_request = Some((part.clamp(0.0, 1.0), seconds.max(0.0)));
    }
}

words! {
    /// The axis of a [`UiScrollContainer`].
    pub enum UiScrollDirection {
        Vertical = vertical | v | y,
        Horizontal = horizontal | h | x,
    }
}

words! {
    /// The edge along which a scroll bar lies.
    pub enum UiScrollBarSide {
        Right = right,
        Left = left,
        Top = top,
        Bottom = bottom,
    }
}
