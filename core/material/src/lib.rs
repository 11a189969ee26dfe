//! Materials: the baked form, `.pmat` files and the form that scripts edit.

mod material;
mod modifier;
mod texture;

pub use material::{
    AlphaMode, ArchivedMaterial, Custom, MAX_BAKE_SIDE, MAX_IMAGES, MAX_MODIFIERS, Material, Named,
    ParamValue, Shading,
};
pub use modifier::{VertexAxis3D, VertexMask3D, VertexModifier3D};
pub use texture::{Filter, MATERIAL_TEXTURE_NONE, Sampler, TextureSlot, UvSet, Wrap};

/// An [`Importer`](perro_assets::Importer).
pub fn import(_: &mut perro_assets::Import<'_>) -> Result<(), perro_source::Diagnostic> {
    Ok(())
}
