//! Rows that types in several files share, for `use` in a declaration.

macro_rules! flips_2d {
    ($($table:tt)*) => { declare! { $($table)*
        /// Mirrors left and right.
        flip_x | flip_h | mirror_x: bool;
        /// Mirrors top and bottom.
        flip_y | flip_v | mirror_y: bool;
    } };
}

macro_rules! flips_3d {
    ($($table:tt)*) => { $crate::types::groups::flips_2d! { $($table)*
        /// Mirrors front and back.
        flip_z | mirror_z: bool;
    } };
}

macro_rules! collision_layers {
    ($($table:tt)*) => { declare! { $($table)*
        /// The physics layers that it is on.
        collision_layers: perro_math::BitMask = perro_math::BitMask::ALL;
        /// The physics layers that it ignores.
        collision_mask: perro_math::BitMask = perro_math::BitMask::NONE;
    } };
}

macro_rules! texture {
    ($($table:tt)*) => { declare! { $($table)*
        /// The image.
        texture: perro_ids::TextureID;
        /// The part to show, as x, y, width and height in texels. `None` shows all of it.
        script texture_region: Option<[f32; 4]>;
        /// The part to show, as x, y, width and height in texels from the top left.
        key texture_region | region | atlas_region => |node, region: $crate::types::forms::Region| {
            node.texture_region = Some(region.0);
        };
    } };
}

macro_rules! tint {
    ($($table:tt)*) => { declare! { $($table)*
        /// Multiplies the picture. Spelt `tint` or `modulate`, it sets the base's `modulate` too.
        tint | color | modulate: perro_math::Color = perro_math::Color::WHITE, also_base();
    } };
}

macro_rules! margins {
    ($($table:tt)*) => { declare! { $($table)*
        /// The left, top, right and bottom borders in texels. With all 0, each is a third.
        script margins: [f32; 4];
        /// The borders that keep their size, in texels. With all 0, each is a third.
        key margins | slice | slices => |node, margins: $crate::types::forms::Margins| {
            node.margins = margins.0;
        };
    } };
}

macro_rules! display_text {
    ($($table:tt)*) => { declare! { $($table)*
        /// The text that is shown.
        script text: std::sync::Arc<str>;
        /// The locale key that the text follows.
        hidden text_locale_key: Option<std::sync::Arc<str>>;
        /// The text. `\n`, `\r`, `\t` and `\\` are decoded, and `%loc:key` names a locale key.
        key text => |node, text: $crate::types::forms::DisplayText| {
            (node.text, node.text_locale_key) = (text.shown, text.key);
        };
        /// The typeface.
        font: $crate::UiFont;
    } };
}

/// The methods of a type with [`display_text`].
macro_rules! text_setters {
    ($($Type:ident),+) => {$(
        impl $Type {
            /// Replaces the text, and forgets its locale key.
            pub fn set_text(&mut self, text: impl Into<std::sync::Arc<str>>) {
                (self.text, self.text_locale_key) = (text.into(), None);
            }

            /// Returns the label with another text.
            #[must_use]
            pub fn with_text(mut self, text: impl Into<std::sync::Arc<str>>) -> Self {
                self.set_text(text);
                self
            }
        }
    )+};
}

pub(super) use {
    collision_layers, display_text, flips_2d, flips_3d, margins, text_setters, texture, tint,
};
