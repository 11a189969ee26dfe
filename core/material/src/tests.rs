//! What the tests share.

mod files;
mod keys;
mod scripts;

use perro_assets::{Import, Imported};
use perro_source::Diagnostic;

use crate::Material;

/// Uses every form of value.
const FULL: &str = r#"type = "custom"
shader_path = "res://glow.wgsl"
params = { speed = 2, on = true, size = (1, 2), up = (0, 1, 0), tint = (1, 2, 3, 4) }
images = { noise = "res://noise.png" }
output = "final"
bake_size = (64, 32)
normal_texture = "res://bumps.png"
emissive_texture = "res://ship.glb:tex[2]"
alpha_mode = "MASK"
vertex_modifiers = [
    { type = "wind" }, { type = "wave", mask = { axis = "z", end = 3 } }, { type = "bend" },
    { type = "twist", angle_radians = 2, angle_degrees = 9 }, { type = "inflate", mask_axis = x },
    { type = "jitter" }, { type = "pixel_snap" },
]
"#;

fn imported(bytes: impl AsRef<[u8]>) -> Result<Imported, Diagnostic> {
    Import::alone(crate::import, "res://a.pmat", bytes.as_ref())
}

/// The material, and each warning as it is shown.
fn read(bytes: impl AsRef<[u8]>) -> (Material, Vec<String>) {
    let imported = imported(bytes).unwrap();
    let warnings = imported.warnings.iter().map(ToString::to_string).collect();
    (
        imported.part::<Material>("").unwrap().to_material(),
        warnings,
    )
}

#[track_caller]
fn clean(bytes: impl AsRef<[u8]>) -> Material {
    let (material, warnings) = read(bytes);
    assert_eq!(warnings, [""; 0]);
    material
}
