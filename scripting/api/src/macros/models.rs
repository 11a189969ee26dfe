//! What glTF files hold.

forward!($ Glbs in resource_api:
    glb_inspect = inspect,
    mesh_count,
    material_count,
    skeleton_count,
    animation_count,
    node_count,
    scene_count,
    texture_count,
);
