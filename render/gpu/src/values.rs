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

/// The light that a channel of an sRGB colour stands for.
pub fn to_linear(value: f32) -> f32 {
    match value {
        ..=0.04045 => value / 12.92,
        1.0 => value,
        _ => libm::powf((value + 0.055) / 1.055, 2.4),
    }
}
