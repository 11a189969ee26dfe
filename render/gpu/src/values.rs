//! What authors write, as shaders read it.

use perro_variant::CustomPostParamValue as Value;

/// The four floats of a param of a material, a sky or a post effect.
pub fn lanes(value: Value) -> [f32; 4] {
    match value {
        Value::F32(x) => [x, 0.0, 0.0, 0.0],
        Value::I32(x) => [x as f32, 0.0, 0.0, 0.0],
        Value::Bool(x) => [x.into(), 0.0, 0.0, 0.0],
        Value::Vec2([x, y]) => [x, y, 0.0, 0.0],
        Value::Vec3([x, y, z]) => [x, y, z, 0.0],
        Value::Vec4(all) => all,
    }
}
