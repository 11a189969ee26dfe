//! Which importer a file is for.

/// Whether `path` names a scene file.
pub fn is_scene(path: &str) -> bool {
    has_extension(path, "scn") || has_extension(path, "fur")
}

/// Whether `path` ends in a dot and `wanted`, in any letter case.
pub fn has_extension(path: &str, wanted: &str) -> bool {
    let split = path.rsplit_once('.');
    split.is_some_and(|(_, extension)| extension.eq_ignore_ascii_case(wanted))
}
