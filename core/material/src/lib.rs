//! Materials: the baked form, `.pmat` files and the form that scripts edit.

mod material;
mod modifier;
mod presets;
mod read;
mod script;
#[cfg(test)]
mod tests;
mod texture;

pub use material::{
    AlphaMode, ArchivedMaterial, Custom, MAX_BAKE_SIDE, MAX_IMAGES, MAX_MODIFIERS, Material, Named,
    ParamValue, Shading,
};
pub use modifier::{VertexAxis3D, VertexMask3D, VertexModifier3D};
pub use presets::{
    HandDrawnMaterial3D, MaterialError, Origin, PixelSurfaceMaterial3D, StandardMaterial3D,
    ToonMaterial3D, UnlitMaterial3D,
};
pub use read::{from_value, import};
pub use script::{
    CustomMaterial3D, CustomMaterialImage3D, CustomMaterialLighting3D, CustomMaterialParam3D,
    Material3D,
};
pub use texture::{Filter, MATERIAL_TEXTURE_NONE, Sampler, TextureSlot, UvSet, Wrap};
