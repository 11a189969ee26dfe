//! How a scene writes post-processing effects.

use std::borrow::Cow;

use perro_baked::Value;
use perro_math::Color;
pub use perro_variant::{
    CustomPostParam, CustomPostParamValue, PostProcessEffect, PostProcessEntry,
};

use crate::declare::{key, words};
use crate::keys::{Expected, Fault, KeyInfo, Keyed, Read, Reader, Walk, describe, readers, via};

macro_rules! effects {
    ($($(#[doc = $doc:literal])+ $Case:ident = $($word:ident)|+ {
        $($(#[doc = $field_doc:literal])+ $field:ident $(| $alias:ident)*: $Type:ty = $new:expr;)+
    })+) => {
        words! {
            /// The cases of [`PostProcessEffect`].
            enum Kind { $($Case = $($word)|+,)+ }
        }

        impl Kind {
            fn defaults(self) -> PostProcessEffect {
                match self {
                    $(Self::$Case => PostProcessEffect::$Case { $($field: $new,)+ },)+
                }
            }
        }

        impl Keyed for PostProcessEffect {
            fn keys(&mut self, walk: &mut Walk<'_, '_>) {
                match self {
                    $(Self::$Case { $($field,)+ } => {$(
                        let key = key! { $(#[doc = $field_doc])+ $field $(| $alias)* };
                        walk.field(key, stringify!($field), $field);
                    )+})+
                }
            }
        }
    };
}

perro_variant::post_effects!(effects);

const FORM: Expected = Expected::Other("an effect such as `{ type = bloom }`");

/// Reads one effect's object.
pub(super) fn read_entry(
    value: &Value,
    reader: &mut Reader<'_>,
) -> Result<PostProcessEntry, Fault> {
    use PostProcessEffect::{Custom, Lut2D, Lut3D};

    let Value::Object(entries) = value else {
        return Err(Fault::shape(FORM, value));
    };
    let kind: Kind = reader.case(entries, "effect")?;
    let mut entry = PostProcessEntry::unnamed(kind.defaults());
    reader.entries(&mut entry, entries);
    match &entry.effect {
        Lut2D { texture_path, .. } | Lut3D { texture_path, .. } if texture_path.is_empty() => {
            Err(Fault::Missing("texture_path"))
        }
        Custom { shader_path, .. } if shader_path.is_empty() => Err(Fault::Missing("shader_path")),
        _ => Ok(entry),
    }
}

/// The keys of every effect. Each effect's come after a `type` key whose default is its word.
pub(super) fn entry_members() -> Vec<KeyInfo> {
    let keys = Kind::CASES.iter().flat_map(|kind| {
        let mut keys = describe(&mut PostProcessEntry::unnamed(kind.defaults()));
        keys[0].default = kind.literal();
        keys
    });
    keys.collect()
}

impl Keyed for PostProcessEntry {
    fn keys(&mut self, walk: &mut Walk<'_, '_>) {
        // `read_entry` has chosen the case already, as `type` may come last.
        walk.value::<Kind>(key! {
            /// The kind of effect. The keys below it are its own.
            type | effect
        });
        let name = key! {
            /// What scripts call the effect.
            name | id | key
        };
        walk.field(name, "name", &mut self.name);
        self.effect.keys(walk);
    }
}

readers! {
    CustomPostParamValue: Expected::Other("a number, a tuple, `true` or `false`"), |_| {
        Value::Bool(flag) => Some(Self::Bool(*flag)),
        Value::Number(number) => Some(Self::F32(*number)),
        Value::Tuple(items) => match items[..] {
            [x, y] => Some(Self::Vec2([x, y])),
            [x, y, z] => Some(Self::Vec3([x, y, z])),
            [x, y, z, w] => Some(Self::Vec4([x, y, z, w])),
            _ => None,
        },
    };
}

mod object {
    use super::*;
    use crate::declare::declare;

    declare! {
        /// An input as a scene writes it.
        record Param, or value, needs value {
            /// A name for people.
            name: Option<Cow<'static, str>>;
            /// The value.
            value: CustomPostParamValue = CustomPostParamValue::F32(0.0);
        }
    }
}

via!(CustomPostParam, |param: object::Param| Self {
    name: param.name,
    value: param.value
});
