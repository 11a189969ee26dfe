//! Meshes, materials and mesh queries.

/// Goes into the prelude.
pub mod prelude {
    pub use perro_material::{CustomMaterial3D, Material3D};
    pub use perro_mesh::{
        Mesh3D, MeshDataSurfaceHit3D, MeshDataSurfaceRegion3D, MeshMaterialRegion3D,
        MeshSurfaceHit3D, MeshSurfaceRange, MeshSurfaceRay3D, RuntimeMeshVertex,
    };

    // The types of their fields.
    pub use perro_material::{
        CustomMaterialImage3D, CustomMaterialLighting3D, CustomMaterialParam3D,
        HandDrawnMaterial3D, MATERIAL_TEXTURE_NONE, ParamValue as CustomMaterialParamValue3D,
        PixelSurfaceMaterial3D, StandardMaterial3D, ToonMaterial3D, UnlitMaterial3D, VertexAxis3D,
        VertexMask3D, VertexModifier3D,
    };
    pub use perro_mesh::{RuntimeMeshBlendShape, RuntimeMeshBlendShapeVertex};
}

/// Goes into `runtime_api` and its `sub_apis`.
pub mod run {
    pub use perro_mesh::{
        MeshDataSurfaceHit3D, MeshDataSurfaceRegion3D, MeshMaterialRegion3D, MeshSurfaceHit3D,
        MeshSurfaceRay3D,
    };
    pub use perro_scripting::calls::meshes::MeshQueryModule;
}

/// Goes into `resource_api` and its `sub_apis`.
pub mod res {
    pub use super::prelude::*;
    pub use perro_scripting::calls::meshes::{MaterialsModule, MeshesModule};
}
