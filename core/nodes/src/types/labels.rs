//! Text in the 2D and 3D worlds.

use perro_math::{Color, Vector2, Vector3};

use super::groups::{display_text, text_setters};
use super::{Node2D, Node3D, UiCornerRadii, UiRect, UiTextAlign};
use crate::declare::declare;

macro_rules! label {
    ($($table:tt)*) => { display_text! { $($table)*
        /// The colour of the text.
        color | text_color | modulate | tint: Color = Color::WHITE;
        /// The size of the font in canvas pixels. In 3D it sets only how sharp the text is.
        font_size | text_size: f32 = 20.0;
        /// Where the text goes from left to right.
        h_align | text_h_align: UiTextAlign;
        /// Where the text goes from top to bottom.
        v_align | text_v_align: UiTextAlign;
    } };
}

declare! {
    /// Text in a box that is centred on the node.
    node Label2D: Node2D {
        /// The box, in world units.
        size: Vector2 = Vector2::new(128.0, 32.0);
        use label;
    }
}

declare! {
    /// Text that fills a box, centred on the node.
    node Label3D: Node3D {
        /// The box, in world units.
        size: Vector2 = Vector2::new(1.0, 0.25);
        /// Moves the box from the node, along the world's axes, however the node is turned or scaled.
        offset: Vector3;
        /// Nearer to the camera than this, it shrinks, and so covers no more of the view than at this distance.
        shrink_distance: f32;
        /// Keeps the label turned as the node is, rather than towards the camera.
        lock_orientation: bool;
        /// Hides a locked label from behind.
        backface_cull: bool = true;
        /// Shows the label through whatever is in front of it.
        visible_through_objects: bool;
        /// Fills the box.
        backdrop_color | background_color: Color = Color::TRANSPARENT;
        /// How round the box's corners are.
        corner_radii: UiCornerRadii;
        /// The room around the text, as shares of the box.
        padding: UiRect;
        use label;
    }
}

text_setters!(Label2D, Label3D);
