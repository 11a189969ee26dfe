//! A material of any kind.
//!
//! The order and types of the fields and cases here are the stored format.

use perro_assets::{Asset, Kind, require};
use perro_ids::MaterialID;
use rkyv::{Archive, Deserialize, Serialize, rancor::Panic, rancor::ResultExt};

use crate::{TextureSlot, VertexModifier3D};

/// How many vertex modifiers a material may have.
pub const MAX_MODIFIERS: usize = 16;
/// How many images a custom material may have.
pub const MAX_IMAGES: usize = 8;
/// The longest side of a baked shader's texture.
pub const MAX_BAKE_SIDE: u32 = 8192;

/// How a surface looks. The default is the standard material of an empty `.pmat` file.
#[derive(Archive, Serialize, Deserialize, Clone, Debug, PartialEq)]
pub struct Material {
    /// The kind, with the keys that only it has.
    pub shading: Shading,
    /// RGBA.
    pub base_color_factor: [f32; 4],
    /// RGB, which may pass 1.
    pub emissive_factor: [f32; 3],
    /// Whether those two are linear, as in glTF, and not sRGB.
    pub linear_factors: bool,
    /// What alpha does.
    pub alpha_mode: AlphaMode,
    /// The least alpha that [`AlphaMode::Mask`] draws.
    pub alpha_cutoff: f32,
    /// Whether back faces are drawn.
    pub double_sided: bool,
    /// Whether each face is lit by its own normal.
    pub flat_shading: bool,
    /// From 0, a mirror, to 1.
    pub roughness_factor: f32,
    /// From 0 to 1.
    pub metallic_factor: f32,
    /// How much of the occlusion map counts.
    pub occlusion_strength: f32,
    /// Scales the normal map's X and Y.
    pub normal_scale: f32,
    /// Multiplies the base colour.
    pub base_color_texture: TextureSlot,
    /// Linear: roughness in green, metal in blue.
    pub metallic_roughness_texture: TextureSlot,
    /// Linear, in tangent space.
    pub normal_texture: TextureSlot,
    /// Linear, in red.
    pub occlusion_texture: TextureSlot,
    /// Multiplies the emission.
    pub emissive_texture: TextureSlot,
    /// A toon material's colours from dark to light.
    pub ramp_texture: TextureSlot,
    /// At most [`MAX_MODIFIERS`], in the order to apply them.
    pub vertex_modifiers: Vec<VertexModifier3D>,
}

/// The kinds of material.
#[derive(Archive, Serialize, Deserialize, Clone, Debug, PartialEq)]
pub enum Shading {
    /// Physically based.
    Standard,
    /// Takes no light.
    Unlit,
    /// Lit in steps.
    Toon {
        /// How many steps.
        band_count: u32,
        /// The brightness of the rim.
        rim_strength: f32,
        /// Its width.
        outline_width: f32,
    },
    /// Lit in steps, with hatching and grain.
    HandDrawn {
        /// How many steps.
        band_count: u32,
        /// Lines across the UV square.
        hatch_scale: f32,
        /// The strength of the grain.
        grain_strength: f32,
    },
    /// Coarse cells in few colours.
    PixelSurface {
        /// Cells across the UV square.
        pixel_count: u32,
        /// Steps in each channel.
        color_levels: u32,
        /// The strength of the dither.
        dither_strength: f32,
    },
    /// The project's own shader.
    Custom(Custom),
}

/// The keys of a custom material.
#[derive(Archive, Serialize, Deserialize, Clone, Debug, PartialEq)]
pub struct Custom {
    /// The `.wgsl` file, or nothing.
    pub shader_path: String,
    /// They bind by position.
    pub params: Vec<Named<ParamValue>>,
    /// The paths of at most [`MAX_IMAGES`], which bind by position. An empty one is white.
    pub images: Vec<Named<String>>,
    /// Whether the shader's result is the final colour, and not a base colour to light.
    pub is_final: bool,
    /// Whether a build draws the shader once, into a texture.
    pub release_bake: bool,
    /// That texture's sides, from 1 to [`MAX_BAKE_SIDE`].
    pub bake_resolution: [u32; 2],
}

/// A value with the name that its author gave it.
#[derive(Archive, Serialize, Deserialize, Clone, Debug, PartialEq)]
pub struct Named<T> {
    /// It means nothing to a shader.
    pub name: Option<String>,
    /// The value.
    pub value: T,
}

/// A shader's parameter.
#[derive(Archive, Serialize, Deserialize, Clone, Copy, Debug, PartialEq)]
pub enum ParamValue {
    /// A number.
    F32(f32),
    /// A whole number.
    I32(i32),
    /// 0 or 1.
    Bool(bool),
    /// Two numbers.
    Vec2([f32; 2]),
    /// Three.
    Vec3([f32; 3]),
    /// Four.
    Vec4([f32; 4]),
}

/// What a material's alpha does. Scripts see the position.
#[derive(Archive, Serialize, Deserialize, Clone, Copy, Debug, PartialEq, Eq)]
pub enum AlphaMode {
    /// Nothing.
    Opaque,
    /// Cuts away what is below the cutoff.
    Mask,
    /// Lets the background through.
    Blend,
}

impl Shading {
    /// With the defaults.
    pub const TOON: Self = Self::Toon {
        band_count: 4,
        rim_strength: 0.0,
        outline_width: 0.0,
    };
    /// With the defaults.
    pub const HAND_DRAWN: Self = Self::HandDrawn {
        band_count: 4,
        hatch_scale: 24.0,
        grain_strength: 0.06,
    };
    /// With the defaults.
    pub const PIXEL_SURFACE: Self = Self::PixelSurface {
        pixel_count: 32,
        color_levels: 8,
        dither_strength: 0.08,
    };
}

impl Default for Custom {
    fn default() -> Self {
        Self {
            shader_path: String::new(),
            params: Vec::new(),
            images: Vec::new(),
            is_final: false,
            release_bake: false,
            bake_resolution: [1024; 2],
        }
    }
}

impl Material {
    /// A material of this kind, with that kind's defaults.
    pub fn new(shading: Shading) -> Self {
        let is_grey = matches!(shading, Shading::Standard | Shading::Custom(_));
        let shade = if is_grey { 0.85 } else { 1.0 };
        Self {
            shading,
            base_color_factor: [shade, shade, shade, 1.0],
            emissive_factor: [0.0; 3],
            linear_factors: false,
            alpha_mode: AlphaMode::Opaque,
            alpha_cutoff: 0.5,
            double_sided: false,
            flat_shading: false,
            roughness_factor: 0.5,
            metallic_factor: 0.0,
            occlusion_strength: 1.0,
            normal_scale: 1.0,
            base_color_texture: TextureSlot::NONE,
            metallic_roughness_texture: TextureSlot::NONE,
            normal_texture: TextureSlot::NONE,
            occlusion_texture: TextureSlot::NONE,
            emissive_texture: TextureSlot::NONE,
            ramp_texture: TextureSlot::NONE,
            vertex_modifiers: Vec::new(),
        }
    }

    /// Every texture slot.
    pub fn textures(&self) -> [&TextureSlot; 6] {
        [
            &self.base_color_texture,
            &self.metallic_roughness_texture,
            &self.normal_texture,
            &self.occlusion_texture,
            &self.emissive_texture,
            &self.ramp_texture,
        ]
    }
}

impl Default for Material {
    fn default() -> Self {
        Self::new(Shading::Standard)
    }
}

impl ArchivedMaterial {
    /// A copy that can be changed.
    pub fn to_material(&self) -> Material {
        rkyv::deserialize::<Material, Panic>(self).always_ok()
    }
}

impl Asset for Material {
    const KIND: Kind = Kind::Material;
    type Id = MaterialID;

    fn check(material: &ArchivedMaterial) -> Result<(), &'static str> {
        require(
            material.vertex_modifiers.len() <= MAX_MODIFIERS,
            "it has more than 16 vertex modifiers",
        )?;
        let ArchivedShading::Custom(custom) = &material.shading else {
            return Ok(());
        };
        require(
            custom.images.len() <= MAX_IMAGES,
            "it has more than 8 images",
        )?;
        let mut sides = custom.bake_resolution.iter();
        require(
            sides.all(|side| (1..=MAX_BAKE_SIDE).contains(&side.to_native())),
            "a side of its baked texture is not from 1 to 8192",
        )
    }
}
