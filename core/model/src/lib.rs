//! What a glTF file holds, in its baked form: the table of contents of its other entries.
//!
//! Position `N` of a list describes the entry `:mesh[N]`, `:mat[N]`, `:skeleton[N]`, `:anim[N]`
//! or `:tex[N]`. A name is empty where the file gives none.

use perro_assets::{Asset, FileId, Kind};

/// A glTF file's own entry.
#[derive(Clone, Debug, Default, PartialEq, rkyv::Archive, rkyv::Serialize)]
pub struct Model {
    /// The name of each mesh.
    pub meshes: Vec<String>,
    /// The name of each material that the file declares. glTF's default material follows them as
    /// one more entry, if there are none or a primitive has none.
    pub materials: Vec<String>,
    /// The name of each skin.
    pub skeletons: Vec<String>,
    /// The name of each animation.
    pub animations: Vec<String>,
    /// The path of each texture's picture: an entry of this file, or another file. Empty if the
    /// texture has no picture that can be read.
    pub textures: Vec<String>,
    /// How many nodes the file has, in all its scenes or in none.
    pub node_count: u32,
    /// How many scenes it has.
    pub scene_count: u32,
}

impl Asset for Model {
    const KIND: Kind = Kind::Model;
    type Id = FileId;

    fn check(_: &ArchivedModel) -> Result<(), &'static str> {
        Ok(())
    }
}

impl ArchivedModel {
    /// The path of the picture that `:tex[index]` stands for.
    pub fn texture_path(&self, index: usize) -> Option<&str> {
        Some(self.textures.get(index)?.as_str()).filter(|path| !path.is_empty())
    }
}
