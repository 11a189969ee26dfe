//! The effects that a finished picture can go through.

use std::borrow::Cow;

use perro_math::Color;

/// Hands `$then!` every effect with its fields, their scene keys and their defaults. The node types
/// read scenes by the same table.
#[doc(hidden)]
#[macro_export]
macro_rules! post_effects {
    ($then:ident) => {
        $then! {
            /// Softens the picture.
            Blur = blur {
                /// The pixels between samples.
                strength: f32 = 1.0;
            }
            /// Shows blocks in place of pixels.
            Pixelate = pixelate | pixel {
                /// The pixels to a block's side.
                size: f32 = 1.0;
            }
            /// A coarse grid with few colours.
            PixelArt = pixel_art | retro_pixel {
                /// The rows of the grid.
                virtual_height | height: u32 = 180;
                /// The steps in each channel.
                color_levels | levels: u32 = 8;
                /// How much the steps are dithered.
                dither_strength | dither: f32 = 0.08;
            }
            /// Shifts rows sideways in a wave.
            Warp = warp {
                /// The waves from top to bottom.
                waves: f32 = 1.0;
                /// The greatest shift, in pixels.
                strength: f32 = 1.0;
            }
            /// Darkens the corners.
            Vignette = vignette {
                /// How dark they get.
                strength: f32 = 0.6;
                /// Where the darkening starts, from the centre.
                radius: f32 = 0.55;
                /// The distance over which it sets in.
                softness | feather: f32 = 0.25;
            }
            /// Imitates a picture tube.
            Crt = crt {
                /// How dark the scan lines are.
                scanline_strength | scanlines: f32 = 0.35;
                /// How much the picture bulges.
                curvature: f32 = 0.15;
                /// The pixels between red and blue.
                chromatic | chromatic_aberration: f32 = 1.0;
                /// How dark the corners are.
                vignette: f32 = 0.25;
            }
            /// Multiplies the picture by a colour.
            ColorFilter = color_filter | filter {
                /// The colour.
                color | tint_color | tint: [f32; 3] = [1.0; 3];
                /// The share of the effect that is used.
                strength: f32 = 1.0;
            }
            /// Turns every hue but one grey.
            ReverseFilter = reverse_filter | reverse {
                /// The colour that stays.
                color | tint_color | tint: [f32; 3] = [1.0; 3];
                /// The share of the effect that is used.
                strength: f32 = 1.0;
                /// How gradually nearby hues fade.
                softness: f32 = 0.2;
            }
            /// Makes one colour transparent.
            ChromaKey = chroma_key | key {
                /// The colour that goes.
                color: Color = Color::new(0.0, 1.0, 0.0, 1.0);
                /// How far from it a colour may be.
                tolerance: f32 = 0.1;
                /// The width of the soft edge.
                softness: f32 = 0.05;
            }
            /// Makes bright parts glow.
            Bloom = bloom {
                /// The brightness of the glow.
                strength: f32 = 0.6;
                /// The brightness at which parts start to glow.
                threshold: f32 = 0.7;
                /// How far the glow spreads.
                radius: f32 = 1.25;
            }
            /// Makes colours more or less vivid.
            Saturate = saturate | saturation {
                /// 0 is grey, and 1 changes nothing.
                amount | strength: f32 = 1.2;
            }
            /// Fades colours to grey.
            BlackWhite = black_white | bw | grayscale {
                /// The share of the effect that is used.
                amount | strength: f32 = 1.0;
            }
            /// Scales the light before the tone map.
            Exposure = exposure | tone_map {
                /// Stops to add.
                exposure: f32 = 0.0;
                /// Whether it follows the picture's brightness.
                auto_exposure | auto: bool = true;
                /// The fewest stops that it follows to.
                min_exposure: f32 = -8.0;
                /// The most stops that it follows to.
                max_exposure: f32 = 8.0;
                /// How quickly it rises.
                speed_up: f32 = 3.0;
                /// How quickly it falls.
                speed_down: f32 = 1.0;
                /// The mean brightness to aim for.
                target_luminance | key_value: f32 = 0.18;
            }
            /// Corrects the colours.
            ColorGrade = color_grade | grade | grading {
                /// Stops to add.
                exposure: f32 = 0.0;
                /// Stretches values about the middle grey.
                contrast: f32 = 1.0;
                /// Added to every channel.
                brightness: f32 = 0.0;
                /// 0 is grey, and 1 changes nothing.
                saturation: f32 = 1.0;
                /// Bends the middle tones.
                gamma: f32 = 1.0;
                /// Shifts from blue to red.
                temperature | temp: f32 = 0.0;
                /// Shifts towards green.
                tint: f32 = 0.0;
                /// Turns the hues, in whole turns.
                hue_shift | hue: f32 = 0.0;
                /// Saturates dull colours most.
                vibrance: f32 = 0.0;
                /// Added before `gain`.
                lift: [f32; 3] = [0.0; 3];
                /// Multiplies each channel.
                gain: [f32; 3] = [1.0; 3];
                /// Added after `gain`.
                offset: [f32; 3] = [0.0; 3];
            }
            /// Looks colours up in a row of tiles.
            Lut2D = lut_2d {
                /// The image of the table.
                texture_path | texture: Cow<'static, str> = Cow::Borrowed("");
                /// The side of a tile. With 0, it follows from the image.
                size | lut_size | cube_size: u32 = 0;
                /// The share of the effect that is used.
                strength: f32 = 1.0;
            }
            /// Looks colours up in a row or a column of tiles.
            Lut3D = lut_3d {
                /// The image of the table.
                texture_path | texture: Cow<'static, str> = Cow::Borrowed("");
                /// The side of a tile. With 0, it follows from the image.
                size | lut_size | cube_size: u32 = 0;
                /// The share of the effect that is used.
                strength: f32 = 1.0;
            }
            /// Runs a shader of the game's.
            Custom = custom {
                /// The shader's file.
                shader_path | shader: Cow<'static, str> = Cow::Borrowed("");
                /// The shader's inputs, by position.
                params: Vec<CustomPostParam> = Vec::new();
            }
        }
    };
}

macro_rules! cases {
    ($($(#[doc = $doc:literal])+ $Case:ident = $($word:ident)|+ {
        $($(#[doc = $field_doc:literal])+ $field:ident $(| $alias:ident)*: $Type:ty = $new:expr;)+
    })+) => {
        /// One step in a [`PostProcessSet`](crate::PostProcessSet).
        #[derive(Clone, Debug, PartialEq)]
        pub enum PostProcessEffect {
            $($(#[doc = $doc])+ $Case { $($(#[doc = $field_doc])+ $field: $Type,)+ },)+
        }

        perro_digest::digest!(enum PostProcessEffect { $($Case { $($field),+ }),+ });
    };
}

post_effects!(cases);

/// An effect with the name that scripts find it by.
#[derive(Clone, Debug, PartialEq)]
pub struct PostProcessEntry {
    /// The name, if it has one.
    pub name: Option<Cow<'static, str>>,
    /// The effect.
    pub effect: PostProcessEffect,
}

impl PostProcessEntry {
    /// An effect with a name.
    pub fn named(name: impl Into<Cow<'static, str>>, effect: PostProcessEffect) -> Self {
        Self {
            name: Some(name.into()),
            effect,
        }
    }

    /// An effect with no name.
    pub fn unnamed(effect: PostProcessEffect) -> Self {
        Self { name: None, effect }
    }
}

/// An input of a sky or post-processing shader.
#[derive(Clone, Debug, PartialEq)]
pub struct CustomPostParam {
    /// A name for people. The shader goes by position.
    pub name: Option<Cow<'static, str>>,
    /// The value.
    pub value: CustomPostParamValue,
}

impl Default for CustomPostParam {
    fn default() -> Self {
        Self::unnamed(CustomPostParamValue::F32(0.0))
    }
}

impl CustomPostParam {
    /// An input with a name.
    pub fn named(name: impl Into<Cow<'static, str>>, value: CustomPostParamValue) -> Self {
        Self {
            name: Some(name.into()),
            value,
        }
    }

    /// An input with no name.
    pub fn unnamed(value: CustomPostParamValue) -> Self {
        Self { name: None, value }
    }
}

/// The value of a shader's input. The shader sees each as four floats.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum CustomPostParamValue {
    /// A number.
    F32(f32),
    /// A whole number.
    I32(i32),
    /// 0 or 1.
    Bool(bool),
    /// Two numbers.
    Vec2([f32; 2]),
    /// Three numbers.
    Vec3([f32; 3]),
    /// Four numbers.
    Vec4([f32; 4]),
}
