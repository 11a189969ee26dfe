//! Immediate drawing, post-processing and the display. Settings are kept, but nothing is drawn.

use super::{State, state};
use crate::ResourceWindow;
use crate::lanes::AssetAccess;
use perro_devices::{DrawShape2D, HdrColorSpace, HdrFallback, HdrMode, HdrStatus};
use perro_ids::TextureID;
use perro_math::Vector2;
use perro_modules::log::not_available;
use perro_variant::{ColorBlindFilter, PostProcessEffect, PostProcessSet};
use std::borrow::Cow;
use std::sync::MutexGuard;

fn no_drawing() {
    not_available("drawing with `Draw2D`");
}

fn no_filter() {
    not_available("the colour-blind filter");
}

device_modules! {
    /// Shapes that last one frame. Points are fractions of the screen, from its bottom left;
    /// sizes, radii and thicknesses are virtual pixels.
    Draw2D -> Draw2DModule, "drawing";
    /// High dynamic range.
    Display -> DisplayModule, "using the display";
}

impl Draw2DModule<'_> {
    unavailable! { no_drawing, &Self;
        /// Draws any shape.
        push(shape: DrawShape2D, position: Vector2);
        /// A filled circle.
        circle(center: Vector2, radius: f32, color: [f32; 4]);
        /// A circle's outline.
        ring(center: Vector2, radius: f32, color: [f32; 4], thickness: f32);
        /// A filled rectangle.
        rect(center: Vector2, size: Vector2, color: [f32; 4]);
        /// A rectangle's outline.
        rect_stroke(center: Vector2, size: Vector2, color: [f32; 4], thickness: f32);
        /// A line.
        line(start: Vector2, end: Vector2, color: [f32; 4], thickness: f32);
        /// Lines from point to point.
        polyline(points: Vec<Vector2>, color: [f32; 4], thickness: f32);
        /// Lines from point to point, and back to the first.
        polygon(points: Vec<Vector2>, color: [f32; 4], thickness: f32);
        /// A stroke through the points.
        path(points: Vec<Vector2>, color: [f32; 4], thickness: f32);
        /// A texture.
        sprite(center: Vector2, texture: TextureID, size: Vector2, tint: [f32; 4]);
        /// The part `[x, y, width, height]` of a texture.
        atlas_sprite(center: Vector2, texture: TextureID, size: Vector2, tint: [f32; 4], region: [f32; 4]);
        /// The image at a path.
        sprite_path(center: Vector2, path: impl AsRef<str>, size: Vector2, tint: [f32; 4]);
    }
}

impl DisplayModule<'_> {
    /// Asks for a mode.
    pub fn set_hdr_mode(&self, mode: HdrMode) {
        not_available("high dynamic range");
        state().hdr = mode;
    }

    /// The mode that was asked for, and what came of it.
    pub fn hdr_status(&self) -> HdrStatus {
        let requested = state().hdr;
        HdrStatus {
            requested,
            supported: false,
            active: false,
            scene_hdr: false,
            color_space: HdrColorSpace::SdrSrgb,
            headroom: 1.0,
            peak_nits: None,
            fallback: Some(match requested {
                HdrMode::Off => HdrFallback::Disabled,
                HdrMode::Auto | HdrMode::On => HdrFallback::DisplayUnavailable,
            }),
        }
    }

    /// Whether the display can show high dynamic range.
    pub fn hdr_supported(&self) -> bool {
        self.hdr_status().supported
    }

    /// Whether it does.
    pub fn hdr_active(&self) -> bool {
        self.hdr_status().active
    }
}

impl<RS: AssetAccess> ResourceWindow<'_, RS> {
    /// The size of the picture in pixels. Without a window, that is the project's virtual size.
    pub fn viewport_size(&self) -> Vector2 {
        self.1.mouse().viewport_size()
    }

    /// Replaces the effects on the whole screen.
    pub fn set_global_post_processing(&self, set: PostProcessSet) {
        self.post_processing().post = set;
    }

    /// Removes them all.
    pub fn clear_global_post_processing(&self) {
        self.post_processing().post.clear();
    }

    /// Adds one at the end.
    pub fn add_global_post_processing(&self, effect: PostProcessEffect) {
        self.post_processing().post.add_unnamed(effect);
    }

    /// Replaces the one of this name, or else adds one at the end.
    pub fn add_global_post_processing_named(
        &self,
        name: impl Into<Cow<'static, str>>,
        effect: PostProcessEffect,
    ) {
        self.post_processing().post.add(name, effect);
    }

    /// Removes the one of this name, and tells whether there was one.
    pub fn remove_global_post_processing_by_name(&self, name: &str) -> bool {
        self.post_processing().post.remove(name).is_some()
    }

    /// Removes the one at this index, and tells whether there was one.
    pub fn remove_global_post_processing_by_index(&self, index: usize) -> bool {
        self.post_processing().post.remove_index(index).is_some()
    }

    fn post_processing(&self) -> MutexGuard<'static, State> {
        self.0.assets("post-processing");
        not_available("post-processing");
        state()
    }

    unavailable! { |this| { this.0.assets("the colour-blind filter"); no_filter() }, &Self;
        /// Filters the whole screen, with a strength from 0 to 1.
        enable_colorblind_filter(filter: ColorBlindFilter, strength: f32);
        /// Ends that.
        disable_colorblind_filter();
    }
}
