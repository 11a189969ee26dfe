//! How a material reads an image.
//!
//! The order and types of the fields and cases here are the stored format.

use rkyv::{Archive, Deserialize, Serialize};

/// What scripts see in a texture slot that has no index.
pub const MATERIAL_TEXTURE_NONE: u32 = u32::MAX;

/// One of a material's images.
#[derive(Archive, Serialize, Deserialize, Clone, Debug, PartialEq)]
pub struct TextureSlot {
    /// Such as `res://a.png`, `res://a.png:linear` or `res://a.glb:tex[2]`; empty for no image.
    pub path: String,
    /// The glTF texture index, or [`MATERIAL_TEXTURE_NONE`]. It is only what scripts see.
    pub index: u32,
    /// Which of the mesh's UV sets is read.
    pub uv_set: UvSet,
    /// Added to the UV last.
    pub offset: [f32; 2],
    /// Turns the UV anticlockwise, in radians.
    pub rotation: f32,
    /// Multiplies the UV first.
    pub scale: [f32; 2],
    /// How the image is read.
    pub sampler: Sampler,
}

/// One of a mesh's UV streams.
#[derive(Archive, Serialize, Deserialize, Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum UvSet {
    /// `uv0`.
    First,
    /// `uv1`.
    Second,
}

/// How an image is read between and beyond its texels.
#[derive(Archive, Serialize, Deserialize, Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Sampler {
    /// Along U and V.
    pub wrap: [Wrap; 2],
    /// When a texel is larger than a pixel; `None` leaves it to the project.
    pub magnify: Option<Filter>,
    /// When it is smaller; `None` leaves it, and `mipmaps`, to the project.
    pub minify: Option<Filter>,
    /// Between mip levels; `None` reads the full image only.
    pub mipmaps: Option<Filter>,
}

/// What lies outside the UV square.
#[derive(Archive, Serialize, Deserialize, Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Wrap {
    /// The image again.
    Repeat,
    /// The image again, every other time turned over.
    Mirror,
    /// Its edge.
    Clamp,
}

/// What lies between two samples.
#[derive(Archive, Serialize, Deserialize, Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Filter {
    /// The nearer.
    Nearest,
    /// A mix.
    Linear,
}

impl Sampler {
    /// Repeats, with the project's filter.
    pub const DEFAULT: Self = Self {
        wrap: [Wrap::Repeat; 2],
        magnify: None,
        minify: None,
        mipmaps: Some(Filter::Linear),
    };
}

impl TextureSlot {
    /// No image, and the defaults for reading one.
    pub const NONE: Self = Self {
        path: String::new(),
        index: MATERIAL_TEXTURE_NONE,
        uv_set: UvSet::First,
        offset: [0.0; 2],
        rotation: 0.0,
        scale: [1.0; 2],
        sampler: Sampler::DEFAULT,
    };
}

impl Default for TextureSlot {
    fn default() -> Self {
        Self::NONE
    }
}
