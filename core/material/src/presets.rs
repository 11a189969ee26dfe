//! The kinds of material that need no shader, as scripts see them.

use std::borrow::Cow;
use std::sync::Arc;

use perro_assets::AssetPath;

use crate::{AlphaMode, MATERIAL_TEXTURE_NONE, Material, Shading, TextureSlot, VertexModifier3D};

/// The material that a value was copied from, for what has no field: images, samplers and the like.
#[doc(hidden)]
#[derive(Clone, Debug, Default)]
pub struct Origin(pub(crate) Option<Arc<Material>>);

/// Scripts compare what they can see.
impl PartialEq for Origin {
    fn eq(&self, _: &Self) -> bool {
        true
    }
}

/// `values` are kept in the case of [`Shading`], `shared` in [`Material`] itself.
macro_rules! presets {
    ($(
        $(#[$doc:meta])* $Type:ident = $Case:ident, $default:expr;
        values { $($(#[$value_doc:meta])* $value:ident: $Value:ty,)* }
        shared { $($(#[$shared_doc:meta])* $shared:ident,)* }
        slots { $($slot:ident)* }
    )*) => {$(
        $(#[$doc])*
        #[derive(Clone, Debug, PartialEq)]
        pub struct $Type {
            /// RGBA.
            pub base_color_factor: [f32; 4],
            /// RGB, which may pass 1.
            pub emissive_factor: [f32; 3],
            /// 0 for opaque, 1 to mask, 2 to blend.
            pub alpha_mode: u8,
            /// The least alpha that a mask draws.
            pub alpha_cutoff: f32,
            /// Whether back faces are drawn.
            pub double_sided: bool,
            /// Whether each face is lit by its own normal.
            pub flat_shading: bool,
            /// At most 16, in the order to apply them.
            pub vertex_modifiers: Cow<'static, [VertexModifier3D]>,
            $($(#[$value_doc])* pub $value: $Value,)*
            $($(#[$shared_doc])* pub $shared: f32,)*
            $(
                /// A texture of the model that the material came from, or [`MATERIAL_TEXTURE_NONE`].
                pub $slot: u32,
            )*
            #[doc(hidden)]
            pub origin: Origin,
        }

        impl Default for $Type {
            fn default() -> Self {
                Self::shown(&Material::new($default), Origin::default())
            }
        }

        impl $Type {
            pub(crate) fn shown(material: &Material, origin: Origin) -> Self {
                let ($($value,)*) = match material.shading {
                    Shading::$Case { $($value),* } => ($($value,)*),
                    _ => Default::default(),
                };
                Self {
                    base_color_factor: material.base_color_factor,
                    emissive_factor: material.emissive_factor,
                    alpha_mode: material.alpha_mode as u8,
                    alpha_cutoff: material.alpha_cutoff,
                    double_sided: material.double_sided,
                    flat_shading: material.flat_shading,
                    vertex_modifiers: material.vertex_modifiers.clone().into(),
                    $($value,)*
                    $($shared: material.$shared,)*
                    $($slot: material.$slot.index,)*
                    origin,
                }
            }

            pub(crate) fn stored(&self) -> Result<Material, MaterialError> {
                let blank = Material::default();
                let origin = self.origin.0.as_deref().unwrap_or(&blank);
                let modes = [AlphaMode::Opaque, AlphaMode::Mask, AlphaMode::Blend];
                let mode = modes.get(usize::from(self.alpha_mode));
                Ok(Material {
                    shading: Shading::$Case { $($value: self.$value),* },
                    base_color_factor: self.base_color_factor,
                    emissive_factor: self.emissive_factor,
                    linear_factors: origin.linear_factors,
                    alpha_mode: *mode.ok_or(MaterialError::AlphaMode(self.alpha_mode))?,
                    alpha_cutoff: self.alpha_cutoff,
                    double_sided: self.double_sided,
                    flat_shading: self.flat_shading,
                    vertex_modifiers: self.vertex_modifiers.to_vec(),
                    $($shared: self.$shared,)*
                    $($slot: with_index(&origin.$slot, self.$slot, origin),)*
                    ..Material::default()
                })
            }
        }
    )*};
}

presets! {
    /// A physically based material.
    StandardMaterial3D = Standard, Shading::Standard;
    values {}
    shared {
        /// From 0, a mirror, to 1.
        roughness_factor,
        /// From 0 to 1.
        metallic_factor,
        /// How much of the occlusion map counts.
        occlusion_strength,
        /// Scales the normal map's X and Y.
        normal_scale,
    }
    slots { base_color_texture metallic_roughness_texture normal_texture occlusion_texture emissive_texture }

    /// A material that takes no light.
    UnlitMaterial3D = Unlit, Shading::Unlit;
    values {}
    shared {}
    slots { base_color_texture }

    /// A material that is lit in steps.
    ToonMaterial3D = Toon, Shading::TOON;
    values {
        /// How many steps.
        band_count: u32,
        /// The brightness of the rim.
        rim_strength: f32,
        /// Its width.
        outline_width: f32,
    }
    shared {}
    slots { base_color_texture ramp_texture }

    /// A material that is lit in steps, with hatching and grain.
    HandDrawnMaterial3D = HandDrawn, Shading::HAND_DRAWN;
    values {
        /// How many steps.
        band_count: u32,
        /// Lines across the UV square.
        hatch_scale: f32,
        /// The strength of the grain.
        grain_strength: f32,
    }
    shared {}
    slots { base_color_texture }

    /// A material of coarse cells in few colours.
    PixelSurfaceMaterial3D = PixelSurface, Shading::PIXEL_SURFACE;
    values {
        /// Cells across the UV square.
        pixel_count: u32,
        /// Steps in each channel.
        color_levels: u32,
        /// The strength of the dither.
        dither_strength: f32,
    }
    shared {}
    slots { base_color_texture }
}

/// Why a script's material cannot be stored.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
pub enum MaterialError {
    /// No mode has this number.
    #[error("`alpha_mode` is {0}, and must be 0, 1 or 2")]
    AlphaMode(u8),
}

/// `slot` after a script has set its index: the same, empty, or another texture of the same model.
fn with_index(slot: &TextureSlot, index: u32, origin: &Material) -> TextureSlot {
    if index == slot.index {
        return slot.clone();
    }
    let paths = origin.textures().map(|slot| AssetPath::split(&slot.path));
    let model = paths.into_iter().find(|path| path.is_model());
    let model = model.filter(|_| index != MATERIAL_TEXTURE_NONE);
    let path = model.map_or_else(String::new, |it| format!("{}:tex[{index}]", it.file));
    TextureSlot {
        path,
        index,
        ..slot.clone()
    }
}
