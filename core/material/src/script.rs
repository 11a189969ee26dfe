//! A material as scripts make and edit it.

use std::borrow::Cow;
use std::sync::Arc;

use crate::{
    Custom, HandDrawnMaterial3D, Material, MaterialError, Named, Origin, ParamValue,
    PixelSurfaceMaterial3D, Shading, StandardMaterial3D, ToonMaterial3D, UnlitMaterial3D,
};

/// A material of any kind.
#[derive(Clone, Debug, PartialEq)]
pub enum Material3D {
    /// Physically based: the default.
    Standard(StandardMaterial3D),
    /// Takes no light.
    Unlit(UnlitMaterial3D),
    /// Lit in steps.
    Toon(ToonMaterial3D),
    /// Lit in steps, with hatching and grain.
    HandDrawn(HandDrawnMaterial3D),
    /// Coarse cells in few colours.
    PixelSurface(PixelSurfaceMaterial3D),
    /// The project's own shader.
    Custom(CustomMaterial3D),
}

/// A material with the project's own shader.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct CustomMaterial3D {
    /// The `.wgsl` file.
    pub shader_path: Cow<'static, str>,
    /// They bind by position.
    pub params: Cow<'static, [CustomMaterialParam3D]>,
    /// At most 8, which bind by position.
    pub images: Cow<'static, [CustomMaterialImage3D]>,
    /// What becomes of the shader's result.
    pub lighting: CustomMaterialLighting3D,
    /// The keys that it shares with a standard material.
    pub surface: StandardMaterial3D,
}

/// What becomes of a shader's result.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum CustomMaterialLighting3D {
    /// It is lit, as a base colour.
    #[default]
    Standard,
    /// It is the final colour.
    Raw,
}

macro_rules! named {
    ($($(#[$doc:meta])* $Type:ident { $field:ident: $Stored:ty = $Given:ty })*) => {$(
        $(#[$doc])*
        #[derive(Clone, Debug, PartialEq)]
        pub struct $Type {
            /// It means nothing to the shader.
            pub name: Option<Cow<'static, str>>,
            /// What the shader gets.
            pub $field: $Stored,
        }

        impl $Type {
            /// With a name.
            pub fn named(name: impl Into<Cow<'static, str>>, $field: $Given) -> Self {
                Self { name: Some(name.into()), $field: $field.into() }
            }

            /// Without one.
            pub fn unnamed($field: $Given) -> Self {
                Self { name: None, $field: $field.into() }
            }
        }
    )*};
}

named! {
    /// One parameter of a custom material.
    CustomMaterialParam3D { value: ParamValue = ParamValue }
    /// One image of a custom material, by its path.
    CustomMaterialImage3D { source: Cow<'static, str> = impl Into<Cow<'static, str>> }
}

impl Default for Material3D {
    fn default() -> Self {
        Self::Standard(StandardMaterial3D::default())
    }
}

impl From<Material> for Material3D {
    fn from(material: Material) -> Self {
        let material = Arc::new(material);
        let origin = Origin(Some(material.clone()));
        match &material.shading {
            Shading::Standard => Self::Standard(StandardMaterial3D::shown(&material, origin)),
            Shading::Unlit => Self::Unlit(UnlitMaterial3D::shown(&material, origin)),
            Shading::Toon { .. } => Self::Toon(ToonMaterial3D::shown(&material, origin)),
            Shading::HandDrawn { .. } => {
                Self::HandDrawn(HandDrawnMaterial3D::shown(&material, origin))
            }
            Shading::PixelSurface { .. } => {
                Self::PixelSurface(PixelSurfaceMaterial3D::shown(&material, origin))
            }
            Shading::Custom(custom) => {
                let param = |Named { name, value }: Named<_>| CustomMaterialParam3D {
                    name: name.map(Cow::Owned),
                    value,
                };
                let image = |Named { name, value }| CustomMaterialImage3D {
                    name: name.map(Cow::Owned),
                    source: Cow::Owned(value),
                };
                Self::Custom(CustomMaterial3D {
                    shader_path: custom.shader_path.clone().into(),
                    params: custom.params.iter().cloned().map(param).collect(),
                    images: custom.images.iter().cloned().map(image).collect(),
                    lighting: if custom.is_final {
                        CustomMaterialLighting3D::Raw
                    } else {
                        CustomMaterialLighting3D::Standard
                    },
                    surface: StandardMaterial3D::shown(&material, origin),
                })
            }
        }
    }
}

impl TryFrom<&Material3D> for Material {
    type Error = MaterialError;

    fn try_from(material: &Material3D) -> Result<Self, MaterialError> {
        let custom = match material {
            Material3D::Standard(preset) => return preset.stored(),
            Material3D::Unlit(preset) => return preset.stored(),
            Material3D::Toon(preset) => return preset.stored(),
            Material3D::HandDrawn(preset) => return preset.stored(),
            Material3D::PixelSurface(preset) => return preset.stored(),
            Material3D::Custom(custom) => custom,
        };
        let old = match custom.surface.origin.0.as_deref().map(|it| &it.shading) {
            Some(Shading::Custom(old)) => old,
            _ => &Custom::default(),
        };
        let param = |it: &CustomMaterialParam3D| Named {
            name: it.name.as_deref().map(String::from),
            value: it.value,
        };
        let image = |it: &CustomMaterialImage3D| Named {
            name: it.name.as_deref().map(String::from),
            value: it.source.to_string(),
        };
        let shading = Shading::Custom(Custom {
            shader_path: custom.shader_path.to_string(),
            params: custom.params.iter().map(param).collect(),
            images: custom.images.iter().map(image).collect(),
            is_final: custom.lighting == CustomMaterialLighting3D::Raw,
            ..*old
        });
        Ok(Self {
            shading,
            ..custom.surface.stored()?
        })
    }
}
