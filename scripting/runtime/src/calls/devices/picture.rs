//! Immediate drawing, post-processing and the display. A headless game keeps the settings, and
//! says once that it draws nothing.

use crate::ResourceWindow;
use crate::lanes::AssetAccess;
use crate::picture::{Picture, picture};
use perro_ids::TextureID;
use perro_math::{Color, Vector2};
use perro_media::Image;
use perro_modules::log::not_available;
use perro_screen::{DrawShape2D, HdrColorSpace, HdrFallback, HdrMode, HdrStatus};
use perro_variant::{ColorBlindFilter, ColorBlindSetting, PostProcessEffect, PostProcessSet};
use std::borrow::Cow;
use std::sync::MutexGuard;

/// The picture, for a call that changes `feature`.
#[track_caller]
fn picture_for(feature: &str) -> MutexGuard<'static, Picture> {
    let picture = picture();
    if !picture.is_drawn {
        not_available(&format!("in a headless game, {feature}"));
    }
    picture
}

crate::calls::resource_modules! {
    /// High dynamic range.
    Display -> DisplayModule, "using the display";
    /// Shapes that last one frame. Points are fractions of the screen, from its bottom left;
    /// sizes, radii and thicknesses are virtual pixels.
    Draw2D -> Draw2DModule, "drawing";
}

macro_rules! shapes {
    ($($(#[$doc:meta])* $name:ident($($arg:ident: $Arg:ty),*) = $at:expr, ($($field:expr),*);)*) => {$(
        $(#[$doc])*
        pub fn $name(&self, $($arg: $Arg),*) {
            self.push(DrawShape2D::$name($($field),*), $at);
        }
    )*};
}

impl Draw2DModule<'_> {
    /// Draws any shape.
    pub fn push(&self, shape: DrawShape2D, position: Vector2) {
        let mut picture = picture_for("drawing with `Draw2D`");
        if picture.is_drawn {
            picture
                .wishes
                .shapes
                .push((perro_screen::Shape::of(shape), position));
        }
    }

    shapes! {
        /// A filled circle.
        circle(center: Vector2, radius: f32, color: [f32; 4]) = center, (radius, Color::from_rgba(color));
        /// A circle's outline.
        ring(center: Vector2, radius: f32, color: [f32; 4], thickness: f32)
            = center, (radius, Color::from_rgba(color), thickness);
        /// A filled rectangle.
        rect(center: Vector2, size: Vector2, color: [f32; 4]) = center, (size, Color::from_rgba(color));
        /// A rectangle's outline.
        rect_stroke(center: Vector2, size: Vector2, color: [f32; 4], thickness: f32)
            = center, (size, Color::from_rgba(color), thickness);
        /// A line.
        line(start: Vector2, end: Vector2, color: [f32; 4], thickness: f32)
            = start, (end, Color::from_rgba(color), thickness);
        /// Lines from point to point.
        polyline(points: Vec<Vector2>, color: [f32; 4], thickness: f32)
            = Vector2::ZERO, (points, Color::from_rgba(color), thickness);
        /// Lines from point to point, and back to the first.
        polygon(points: Vec<Vector2>, color: [f32; 4], thickness: f32)
            = Vector2::ZERO, (points, Color::from_rgba(color), thickness);
        /// A stroke through the points.
        path(points: Vec<Vector2>, color: [f32; 4], thickness: f32)
            = Vector2::ZERO, (points, Color::from_rgba(color), thickness);
        /// A texture.
        sprite(center: Vector2, texture: TextureID, size: Vector2, tint: [f32; 4])
            = center, (texture, size, Color::from_rgba(tint));
        /// The part `[x, y, width, height]` of a texture.
        atlas_sprite(center: Vector2, texture: TextureID, size: Vector2, tint: [f32; 4], region: [f32; 4])
            = center, (texture, size, Color::from_rgba(tint), region);
    }

    /// The image at a path.
    pub fn sprite_path(
        &self,
        center: Vector2,
        path: impl AsRef<str>,
        size: Vector2,
        tint: [f32; 4],
    ) {
        self.sprite(center, self.0.request::<Image>(path.as_ref()), size, tint);
    }
}

impl DisplayModule<'_> {
    /// Asks for a mode.
    pub fn set_hdr_mode(&self, mode: HdrMode) {
        picture_for("high dynamic range").hdr = mode;
    }

    /// The mode that was asked for, and what came of it. The window follows a frame or two later.
    pub fn hdr_status(&self) -> HdrStatus {
        let picture = picture();
        let requested = picture.hdr;
        let without_window = HdrStatus {
            requested,
            supported: false,
            active: false,
            scene_hdr: picture.is_drawn,
            color_space: HdrColorSpace::SdrSrgb,
            headroom: 1.0,
            peak_nits: None,
            fallback: None,
        };
        let mut status = picture.hdr_status.unwrap_or(without_window);
        let HdrStatus {
            supported,
            active,
            scene_hdr,
            headroom,
            peak_nits,
            ..
        } = status;
        (
            status.supported,
            status.active,
            status.scene_hdr,
            status.headroom,
            status.peak_nits,
        ) = perro_journal::observe(
            "display",
            (supported, active, scene_hdr, headroom, peak_nits),
        );
        HdrStatus {
            requested,
            fallback: (!status.active).then_some(match requested {
                HdrMode::Off => HdrFallback::Disabled,
                HdrMode::Auto | HdrMode::On => HdrFallback::DisplayUnavailable,
            }),
            ..status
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
        self.post_processing().wishes.post = set;
    }

    /// Removes them all.
    pub fn clear_global_post_processing(&self) {
        self.post_processing().wishes.post.clear();
    }

    /// Adds one at the end.
    pub fn add_global_post_processing(&self, effect: PostProcessEffect) {
        self.post_processing().wishes.post.add_unnamed(effect);
    }

    /// Replaces the one of this name, or else adds one at the end.
    pub fn add_global_post_processing_named(
        &self,
        name: impl Into<Cow<'static, str>>,
        effect: PostProcessEffect,
    ) {
        self.post_processing().wishes.post.add(name, effect);
    }

    /// Removes the one of this name, and tells whether there was one.
    pub fn remove_global_post_processing_by_name(&self, name: &str) -> bool {
        self.post_processing().wishes.post.remove(name).is_some()
    }

    /// Removes the one at this index, and tells whether there was one.
    pub fn remove_global_post_processing_by_index(&self, index: usize) -> bool {
        self.post_processing()
            .wishes
            .post
            .remove_index(index)
            .is_some()
    }

    fn post_processing(&self) -> MutexGuard<'static, Picture> {
        self.0.assets("post-processing");
        picture_for("post-processing")
    }

    /// Filters the whole screen, with a strength from 0 to 1.
    pub fn enable_colorblind_filter(&self, filter: ColorBlindFilter, strength: f32) {
        self.set_color_blind(Some(ColorBlindSetting { filter, strength }));
    }

    /// Ends that.
    pub fn disable_colorblind_filter(&self) {
        self.set_color_blind(None);
    }

    fn set_color_blind(&self, setting: Option<ColorBlindSetting>) {
        self.0.assets("the colour-blind filter");
        picture_for("the colour-blind filter").wishes.color_blind = setting;
    }
}
