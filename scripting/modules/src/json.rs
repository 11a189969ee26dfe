//! JSON text to and from [`Variant`]. What `stringify` writes, `parse` reads.

use perro_math::Matrix;
use perro_variant::{DeriveVariant, EngineStruct, Number, Variant};
use serde_json::Value;
use std::io;

pub use serde_json::Error;

/// As deep as the parser lets arrays and objects nest.
const DEEPEST: usize = 127;

/// Reads JSON. A whole number becomes an `I64`, or a `U64` if it is larger; any other an `F64`.
pub fn parse(text: &str) -> Result<Variant, Error> {
    serde_json::from_str(text.trim_start_matches('\u{feff}')).map(from_json)
}

/// Writes compact JSON with sorted keys. NaN and the infinities become `null`.
pub fn stringify(value: &Variant) -> Result<String, Error> {
    serde_json::to_string(&to_json(value, DEEPEST)?)
}

fn from_json(value: Value) -> Variant {
    match value {
        Value::Null => Variant::Null,
        Value::Bool(value) => value.into(),
        Value::Number(number) => (number.as_i64().map(Variant::from))
            .or_else(|| number.as_u64().map(Variant::from))
            .or_else(|| number.as_f64().map(Variant::from))
            .unwrap_or(Variant::Null),
        Value::String(text) => text.into(),
        Value::Array(items) => Variant::Array(items.into_iter().map(from_json).collect()),
        Value::Object(entries) => {
            let entry = |(key, value): (String, _)| (key.into(), from_json(value));
            Variant::Object(entries.into_iter().map(entry).collect())
        }
    }
}

/// `room` is how many levels may still be opened.
fn to_json(value: &Variant, room: usize) -> Result<Value, Error> {
    let refusal = |message| Error::io(io::Error::new(io::ErrorKind::InvalidData, message));
    let too_deep = || refusal(format!("the value nests more than {DEEPEST} levels deep"));
    let inner = || room.checked_sub(1).ok_or_else(too_deep);
    Ok(match value {
        Variant::Null => Value::Null,
        Variant::Bool(value) => (*value).into(),
        Variant::Number(Number::F32(number)) => f64::from(*number).into(),
        Variant::Number(Number::F64(number)) => (*number).into(),
        Variant::Number(number) => (number.as_i64_lossy().map(Value::from))
            .or_else(|| number.as_u64_lossy().map(Value::from))
            .ok_or_else(|| refusal(format!("the number {number} needs more than 64 bits")))?,
        Variant::String(text) => (**text).into(),
        Variant::ID(id) => id.as_u64().into(),
        Variant::Bytes(bytes) => inner().map(|_| bytes.iter().copied().collect())?,
        Variant::EngineStruct(value) => {
            let formless = || refusal("picture settings have no JSON form".into());
            to_json(&spelled_out(value).ok_or_else(formless)?, room)?
        }
        Variant::Array(items) => {
            let room = inner()?;
            let items = items.iter().map(|item| to_json(item, room));
            items.collect::<Result<_, _>>()?
        }
        Variant::Object(entries) => {
            let room = inner()?;
            let entry = |(key, value)| Ok((str::to_owned(key), to_json(value, room)?));
            let entries = entries.iter().map(|(key, value)| entry((&**key, value)));
            entries.collect::<Result<_, Error>>()?
        }
    })
}

/// A math value as an object of its fields; a matrix as an array of its rows.
fn spelled_out(math: &EngineStruct) -> Option<Variant> {
    fn object<T: Into<Variant>>(keys: &[&str], values: impl IntoIterator<Item = T>) -> Variant {
        let keys = keys.iter().map(|&key| key.into());
        Variant::Object(keys.zip(values.into_iter().map(T::into)).collect())
    }
    const AXES: &[&str] = &["x", "y", "z", "w"];
    const POSE: &[&str] = &["position", "rotation", "scale"];
    Some(match math {
        EngineStruct::Vector2(v) => object(AXES, v.to_array()),
        EngineStruct::Vector3(v) => object(AXES, v.to_array()),
        EngineStruct::Vector4(v) => object(AXES, v.to_array()),
        EngineStruct::IVector2(v) => object(AXES, v.to_array()),
        EngineStruct::IVector3(v) => object(AXES, v.to_array()),
        EngineStruct::IVector4(v) => object(AXES, v.to_array()),
        EngineStruct::UVector2(v) => object(AXES, v.to_array()),
        EngineStruct::UVector3(v) => object(AXES, v.to_array()),
        EngineStruct::UVector4(v) => object(AXES, v.to_array()),
        EngineStruct::UnitVector2(v) => object(AXES, v.to_array()),
        EngineStruct::UnitVector3(v) => object(AXES, v.to_array()),
        EngineStruct::UnitVector4(v) => object(AXES, v.to_f32()),
        EngineStruct::Quaternion(q) => object(AXES, [q.x, q.y, q.z, q.w]),
        EngineStruct::Transform2D(t) => {
            object::<Variant>(POSE, [t.position.into(), t.rotation.into(), t.scale.into()])
        }
        EngineStruct::Transform3D(t) => {
            object::<Variant>(POSE, [t.position.into(), t.rotation.into(), t.scale.into()])
        }
        EngineStruct::Matrix2(m) => Matrix::<2, 2>::from(*m).0.to_variant(),
        EngineStruct::Matrix3(m) => Matrix::<3, 3>::from(*m).0.to_variant(),
        EngineStruct::Matrix4(m) => Matrix::<4, 4>::from(**m).0.to_variant(),
        EngineStruct::PostProcessSet(_) | EngineStruct::VisualAccessibilitySettings(_) => {
            return None;
        }
    })
}
