//! Pictures in the user interface.

use super::{UiNode, UiTextAlign};
use crate::UiAnimatedImageFrameSet;
use crate::declare::{declare, words};
use crate::types::forms::Region;
use crate::types::frames::{playback, playback_methods};
use crate::types::groups::{margins, texture, tint};

words! {
    /// How a picture meets a box of another shape.
    pub enum UiImageScaleMode {
        /// It takes the box's shape.
        Stretch = stretch | fill,
        /// All of it shows.
        Fit = fit | contain | keep_aspect,
        /// It covers the box, and the rest is cut off.
        Cover = cover | crop,
    }
}

macro_rules! framing {
    ($($table:tt)*) => { declare! { $($table)*
        /// How the picture meets the node's rectangle.
        scale_mode | image_scale | fit: $crate::UiImageScaleMode;
        /// Where the picture goes from left to right.
        h_align | image_h_align: UiTextAlign;
        /// Where the picture goes from top to bottom.
        v_align | image_v_align: UiTextAlign;
        /// Width over height. With 0, the picture's own.
        aspect_ratio | ratio: f32;
    } };
}

pub(super) use framing;

declare! {
    /// A picture.
    ui UiImage: UiNode, as base {
        use texture;
        use tint;
        use framing;
    }
}

declare! {
    /// A picture that steps through the cells of an image.
    ui UiAnimatedImage: UiNode, as base {
        /// The animations to choose from.
        animations | sprites: Vec<UiAnimatedImageFrameSet>;
        /// Makes an animation of this one cell, if there is no other.
        key texture_region | region | atlas_region => |image, region: Region| {
            let [x, y, width, height] = region.0;
            if image.animations.is_empty() {
                let (start, frame_size) = ([x, y], [width, height]);
                image.animations.push(UiAnimatedImageFrameSet { start, frame_size, ..Default::default() });
            }
        };
        use playback;
        use tint;
        use framing;
    }
}

playback_methods!(UiAnimatedImage, UiAnimatedImageFrameSet);

declare! {
    /// A picture whose corners keep their size while the rest repeats.
    ui UiNineSlice: UiNode, as base {
        use texture;
        use tint;
        use margins;
    }
}
