//! Boxes and shapes that only draw.

use perro_math::Color;

use super::{Radius, UiNode, UiStyle};
use crate::declare::{declare, words};

declare! {
    /// A styled box.
    ui UiPanel: UiNode, as base {
        /// The box's look. An object edits it, and a file replaces it.
        style: UiStyle, last();
        flat "" => style;
    }
}

words! {
    /// What a [`UiShape`] draws.
    pub enum UiShapeKind {
        Rect = rect,
        Circle = circle,
        /// It points right.
        Triangle = triangle,
    }
}

declare! {
    /// A plain rectangle, circle or triangle.
    ui UiShape: UiNode, as base {
        /// The outline.
        kind | shape: UiShapeKind;
        /// The colour inside.
        fill | color: Color = Color::WHITE;
        /// The colour of the border.
        stroke | stroke_color: Color = Color::TRANSPARENT;
        /// The width of the border, in canvas pixels.
        stroke_width: f32;
    }
}

declare! {
    /// A bar that fills from the left. Of its styles, only `fill` and the corners are drawn.
    ui UiProgressBar: UiNode, as base {
        /// The share that is filled.
        value | progress: f32, range(0.0, 1.0);
        /// The look of the whole bar.
        background_style: UiStyle, last();
        /// The look of the filled part.
        fill_style: UiStyle = UiStyle { fill: Color::WHITE, ..UiStyle::panel() }, last();
        /// The colour of the whole bar.
        key background | background_color => background_style.fill;
        /// The colour of the filled part.
        key fill | fill_color | color_fill => fill_style.fill;
        /// How round the whole bar is.
        key background_radius | background_rounding => |bar, radius: Radius| {
            bar.background_style.set_corner_radius(radius.0);
        };
        /// How round the filled part is.
        key fill_radius | fill_rounding => |bar, radius: Radius| bar.fill_style.set_corner_radius(radius.0);
        flat "background_" => background_style;
        flat "fill_" => fill_style;
    }
}

impl UiProgressBar {
    /// Sets the share that is filled, held between 0 and 1.
    pub fn set_value(&mut self, value: f32) {
        self.value = value.clamp(0.0, 1.0);
    }

    /// The share that is filled, from 0 to 100.
    pub fn percent(&self) -> f32 {
        self.value.clamp(0.0, 1.0) * 100.0
    }
}
