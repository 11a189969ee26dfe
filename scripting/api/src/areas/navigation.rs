//! Navigation meshes.

/// Goes into the prelude.
pub mod prelude {
    pub use perro_navigation::{
        NavMesh3D, NavMeshAreaCost, NavMeshLink3D, NavMeshObstacle3D, NavMeshPath3D,
        NavMeshPathOptions, NavMeshPathStatus, NavMeshQueryOptions, NavMeshResource3D,
        NavMeshTriangle3D,
    };
}

/// Goes into `runtime_api` and its `sub_apis`.
pub mod run {
    pub use perro_navigation::{
        NavMeshAreaCost, NavMeshObstacle3D, NavMeshPath3D, NavMeshPathOptions, NavMeshPathStatus,
        NavMeshQueryOptions,
    };
    pub use perro_scripting::calls::navigation::NavMeshModule;
}

/// Goes into `resource_api` and its `sub_apis`.
pub mod res {
    pub use perro_navigation::{NavMesh3D, NavMeshLink3D, NavMeshResource3D, NavMeshTriangle3D};
    pub use perro_scripting::calls::navigation::NavMeshesModule;
}
