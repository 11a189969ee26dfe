//! Animations that step through the cells of one image.

use std::borrow::Cow;

use crate::declare::declare;

macro_rules! frame_sets {
    ($($Set:ident),+) => {$(
        declare! {
            /// A run of equal cells in an image, counted right and then down.
            named $Set, by name {
                /// What `current_animation` calls it.
                name: Cow<'static, str> = Cow::Borrowed("default");
                /// The top left of the first cell, in texels.
                start | offset | origin: [f32; 2];
                /// The size of a cell in texels. Zero stands for the whole image.
                frame_size | cell_size: [f32; 2];
                /// The number of cells.
                frame_count | frames: u32 = 1;
                /// The cells in a row. With 0, all are in one row.
                columns | cols: u32;
                /// Frames a second.
                fps: f32 = 12.0;
            }
        }

        impl $Set {
            /// The cell of a frame, or of the last if it is past the end. `None` is the whole image.
            pub fn texture_region_for_frame(&self, frame: u32) -> Option<[f32; 4]> {
                let ([x, y], [width, height]) = (self.start, self.frame_size);
                let frame = frame.min(self.frame_count.saturating_sub(1));
                let column = frame.checked_rem(self.columns).unwrap_or(frame) as f32;
                let row = frame.checked_div(self.columns).unwrap_or(0) as f32;
                (width > 0.0 && height > 0.0)
                    .then_some([x + column * width, y + row * height, width, height])
            }
        }
    )+};
}

frame_sets!(AnimatedSprite, UiAnimatedImageFrameSet);

/// The rows that play frame sets. The table itself declares `animations`.
macro_rules! playback {
    ($($table:tt)*) => { declare! { $($table)*
        /// The image that holds the frames.
        texture: perro_ids::TextureID;
        /// The name of the animation to play. An unknown name plays the first.
        current_animation | animation | clip: std::borrow::Cow<'static, str> = "default".into();
        with |_node, walk| walk.stage();
        /// The frame that is shown. It is held to the animation's last.
        current_frame | frame: u32;
        after |node| if let Some(set) = node.current_animation_data() {
            node.current_frame = node.current_frame.min(set.frame_count.saturating_sub(1));
        };
        /// Multiplies the animation's frame rate.
        fps_scale | speed: f32 = 1.0, range(0.0, f32::INFINITY);
        /// Whether the frames advance.
        playing | play: bool = true;
        /// Whether the first frame follows the last.
        looping | loop: bool = true;
    } };
}

macro_rules! playback_methods {
    ($Node:ident, $Set:ident) => {
        impl $Node {
            /// The animation that plays.
            pub fn current_animation_data(&self) -> Option<&$Set> {
                let mut sets = self.animations.iter();
                sets.find(|set| set.name == self.current_animation)
                    .or(self.animations.first())
            }

            /// The cell that is shown. `None` is the whole image.
            pub fn current_texture_region(&self) -> Option<[f32; 4]> {
                self.current_animation_data()?
                    .texture_region_for_frame(self.current_frame)
            }
        }
    };
}

pub(super) use {playback, playback_methods};
