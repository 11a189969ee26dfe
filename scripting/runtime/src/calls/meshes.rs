//! Meshes, materials and mesh queries.

mod queries;

pub use queries::MeshQueryModule;

use super::assets::{asset_module, create, from_text, part_of, write};
use perro_assets::{Baked, Kind};
use perro_ids::{MaterialID, MeshID};
use perro_material::{Material, Material3D};
use perro_mesh::{Mesh, Mesh3D};
use std::sync::Arc;

asset_module! {
    /// Meshes.
    Meshes -> MeshesModule: Mesh, MeshID
}

asset_module! {
    /// Materials.
    Materials -> MaterialsModule: Material, MaterialID
}

impl MeshesModule<'_> {
    /// Adds a mesh. One that is not valid is reported, and gives nil.
    pub fn create(&self, mesh: Mesh3D) -> MeshID {
        create(self.0, Baked::new(&Mesh::from(&mesh)))
    }

    /// Adds the first mesh of a glTF file, given its content. A failure is reported, and gives nil.
    pub fn create_from_bytes(&self, bytes: &[u8]) -> MeshID {
        let model = self.0.import(Kind::Model, "mesh.glb", bytes);
        create(
            self.0,
            model.and_then(|it| part_of::<Mesh>(&it, ":mesh[0]")),
        )
    }

    /// A copy of the mesh's triangles, at full detail.
    pub fn get_data(&self, id: MeshID) -> Option<Mesh3D> {
        Some(Mesh3D::from(&*self.0.loaded::<Mesh>(id)?))
    }

    /// [`Self::get_data`], made once and shared until the mesh changes.
    pub fn get_data_shared(&self, id: MeshID) -> Option<Arc<Mesh3D>> {
        self.0.loaded::<Mesh>(id)?;
        self.0.derived::<Mesh, _>(id, |mesh| Mesh3D::from(&*mesh))
    }

    /// Replaces the mesh for all its users. One that is not valid is reported, and changes nothing.
    pub fn write(&self, id: MeshID, mesh: Mesh3D) -> bool {
        write(self.0, id, Baked::new(&Mesh::from(&mesh)))
    }
}

impl MaterialsModule<'_> {
    /// Adds a material. One that is not valid is reported, and gives nil.
    pub fn create(&self, material: Material3D) -> MaterialID {
        create(self.0, baked(&material))
    }

    /// Adds a material, given the content of a `.pmat` file. A failure is reported, and gives nil.
    pub fn create_from_bytes(&self, bytes: &[u8]) -> MaterialID {
        let material =
            from_text::<Material>(self.0, perro_material::import, "material.pmat", bytes);
        create(self.0, material)
    }

    /// A copy of the material. Its images go with it into [`Self::create`] and [`Self::write`].
    pub fn get_data(&self, id: MaterialID) -> Option<Material3D> {
        Some(self.0.loaded::<Material>(id)?.to_material().into())
    }

    /// Replaces the material for all its users. One that is not valid is reported, and changes nothing.
    pub fn write(&self, id: MaterialID, material: Material3D) -> bool {
        write(self.0, id, baked(&material))
    }
}

fn baked(material: &Material3D) -> Result<Baked<Material>, String> {
    let material = Material::try_from(material).map_err(|error| error.to_string())?;
    Baked::new(&material).map_err(|error| error.to_string())
}
