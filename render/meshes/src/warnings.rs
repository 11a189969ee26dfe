//! What meshes and materials ask for and do not get. Each is said once.

pub(crate) const FULL: &str =
    "the meshes need a larger buffer than this GPU has; some are not drawn";
pub(crate) const NO_MESHLETS: &str = "`meshlets` is not built yet; meshes are culled whole";
pub(crate) const NO_SHADER: &str =
    "a custom material has no `shader_path`, so the default material takes its place";
pub(crate) const NO_MAPS: &str = "of a custom material's textures, its shader can read only \
    `base_color_texture`; list the others under `images`";
