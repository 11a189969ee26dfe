//! The digests of the values that a `Variant` can hold.

use perro_digest::{Digest, digest, keyed};

use crate::{
    ColorBlindFilter, ColorBlindSetting, CustomPostParam, CustomPostParamValue, EngineStruct, IDs,
    Number, PostProcessEntry, PostProcessSet, Variant, VisualAccessibilitySettings,
};

impl Digest for Variant {
    #[inline]
    fn digest(&self) -> u64 {
        let content = match self {
            Self::Null => 0,
            Self::Bool(value) => value.digest(),
            Self::Number(number) => number.digest(),
            Self::ID(id) => IDs::as_u64(*id).digest(),
            Self::String(text) => text.digest(),
            Self::Bytes(bytes) => bytes.digest(),
            Self::EngineStruct(value) => value.digest(),
            Self::Array(items) => items.digest(),
            Self::Object(entries) => (entries.iter())
                .map(|(key, value)| keyed(key.digest(), value.digest()))
                .fold(0, u64::wrapping_add),
        };
        keyed(self.kind() as u64, content)
    }
}

impl Digest for ColorBlindFilter {
    fn digest(&self) -> u64 {
        *self as u64
    }
}

impl Digest for PostProcessSet {
    fn digest(&self) -> u64 {
        self.entries().digest()
    }
}

digest! {
    enum Number {
        I8(it), I16(it), I32(it), I64(it), I128(it), U8(it), U16(it), U32(it), U64(it), U128(it), F32(it), F64(it),
    }
    enum EngineStruct {
        Vector2(it), Vector3(it), Vector4(it), IVector2(it), IVector3(it), IVector4(it), UVector2(it), UVector3(it),
        UVector4(it), UnitVector2(it), UnitVector3(it), UnitVector4(it), Quaternion(it), Transform2D(it),
        Transform3D(it), Matrix2(it), Matrix3(it), Matrix4(it), VisualAccessibilitySettings(it), PostProcessSet(it),
    }
    enum CustomPostParamValue { F32(it), I32(it), Bool(it), Vec2(it), Vec3(it), Vec4(it) }
    struct CustomPostParam { name, value };
    struct PostProcessEntry { name, effect };
    struct ColorBlindSetting { filter, strength };
    struct VisualAccessibilitySettings { color_blind };
}
