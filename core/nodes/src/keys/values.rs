//! How each common type of field reads a scene value.

use std::borrow::Cow;
use std::sync::Arc;

use perro_baked::Value;
use perro_ids::{
    AnimationID, AnimationTreeID, AssetKind, MaterialID, MeshID, NodeID, ParticleProfileRef,
    SignalID, TextureID, TileSetRef,
};
use perro_math::{BitMask, Color, Quaternion, UVector2, Vector2, Vector3};

use super::{Expected, Fault, KeyInfo, Read, Reader, find_word};
use crate::declare::declare;

/// Implements [`Read`] from match arms that give the new value. Other values are the wrong shape.
macro_rules! readers {
    ($($Type:ty: $expected:expr, |$reader:pat_param| {
        $($form:pat $(if $guard:expr)? => $new:expr,)+
    } $(literal |$own:ident| $literal:expr)?;)+) => {$(
        impl Read for $Type {
            const EXPECTED: Expected = $expected;

            fn read(&mut self, value: &Value, $reader: &mut Reader<'_>) -> Result<(), Fault> {
                let new = match value {
                    $($form $(if $guard)? => $new,)+
                    _ => None,
                };
                *self = new.ok_or_else(|| Fault::shape(Self::EXPECTED, value))?;
                Ok(())
            }

            $(fn literal(&self) -> Option<Value> {
                let $own = self;
                Some($literal)
            })?
        }
    )+};
}

/// Implements [`Read`] by reading a fresh value of another type, and converting that.
macro_rules! via {
    ($Type:ty, |$form:ident: $Form:ty| $convert:expr) => {
        impl $crate::keys::Read for $Type {
            const EXPECTED: $crate::Expected = <$Form as $crate::keys::Read>::EXPECTED;

            fn read(
                &mut self,
                value: &perro_baked::Value,
                reader: &mut $crate::keys::Reader<'_>,
            ) -> Result<(), $crate::Fault> {
                let $form: $Form = reader.new_value(value)?;
                *self = $convert;
                Ok(())
            }

            fn members() -> Vec<$crate::KeyInfo> {
                <$Form as $crate::keys::Read>::members()
            }
        }
    };
}

readers! {
    bool: Expected::Bool, |_| {
        Value::Bool(flag) => Some(*flag),
    } literal |flag| Value::Bool(*flag);

    f32: Expected::Number, |_| {
        Value::Number(number) => Some(*number),
    } literal |number| Value::Number(*number);

    i32: Expected::Integer, |reader| {
        Value::Number(n) => Some(whole(reader, *n, i32::MIN as f32, i32::MAX as f32) as i32),
    } literal |number| Value::Number(*number as f32);

    u8: Expected::Count, |reader| {
        Value::Number(n) if *n >= 0.0 => Some(whole(reader, *n, 0.0, 255.0) as u8),
    } literal |number| Value::Number(f32::from(*number));

    u32: Expected::Count, |reader| {
        Value::Number(n) if *n >= 0.0 => Some(whole(reader, *n, 0.0, u32::MAX as f32) as u32),
    } literal |number| Value::Number(*number as f32);

    usize: Expected::Count, |reader| {
        number @ Value::Number(_) => Some(reader.new_value::<u32>(number)? as usize),
    } literal |number| Value::Number(*number as f32);

    UVector2: Expected::Tuple(2), |reader| {
        Value::Tuple(items) => array(items).map(|pair: [f32; 2]| {
            let [x, y] = pair.map(|n| whole(reader, n, 0.0, u32::MAX as f32) as u32);
            Self::new(x, y)
        }),
    } literal |vector| Value::Tuple(vec![vector.x as f32, vector.y as f32]);

    Vector2: Expected::Tuple(2), |_| {
        Value::Tuple(items) => array(items).map(|[x, y]| Self::new(x, y)),
    } literal |vector| Value::Tuple(vec![vector.x, vector.y]);

    Vector3: Expected::Tuple(3), |_| {
        Value::Tuple(items) => array(items).map(|[x, y, z]| Self::new(x, y, z)),
    } literal |vector| Value::Tuple(vec![vector.x, vector.y, vector.z]);

    Quaternion: Expected::Rotation, |_| {
        Value::Tuple(items) => match items[..] {
            [x, y, z] => Some(Self::from_euler_xyz(x, y, z)),
            [x, y, z, w] => Some(Self { x, y, z, w }),
            _ => None,
        },
    } literal |turn| Value::Tuple(vec![turn.x, turn.y, turn.z, turn.w]);

    Color: Expected::Color, |reader| {
        Value::Tuple(items) => match items[..] {
            [r, g, b] => Some(color(reader, [r, g, b, 1.0])),
            [r, g, b, a] => Some(color(reader, [r, g, b, a])),
            _ => None,
        },
        Value::Text(hex) | Value::Word(hex) => Self::from_hex(hex),
        object @ Value::Object(_) => {
            let Channels { r, g, b, a } = reader.new_value(object)?;
            Some(color(reader, [r, g, b, a]))
        },
    } literal |color| Value::Text(color.to_hex_rgba());

    BitMask: Expected::Mask, |reader| {
        Value::Mask(bits) => Some(Self::from_bits(*bits)),
        Value::Number(n) if *n >= 0.0 => {
            Some(Self::from_bits(whole(reader, *n, 0.0, u32::MAX as f32) as u32))
        },
        Value::Array(items) => Some(Self::from_bits(layer_list(reader, items))),
        word @ (Value::Word(text) | Value::Text(text)) => {
            let named = find_word(&[&["none"], &["all"]], word).ok().map(|case| [0, u32::MAX][case]);
            named.or_else(|| layer_call(text)).map(Self::from_bits)
        },
    } literal |mask| Value::Mask(mask.bits());

    Cow<'static, str>: Expected::Text, |_| {
        Value::Text(text) | Value::Word(text) => Some(text.clone().into()),
    } literal |text| Value::Text(text.to_string());

    Arc<str>: Expected::Text, |_| {
        Value::Text(text) | Value::Word(text) => Some(text.as_str().into()),
    } literal |text| Value::Text(text.to_string());

    SignalID: Expected::Text, |_| {
        Value::Text(name) | Value::Word(name) => Some(Self::from_string(name)),
    };

    ParticleProfileRef: Expected::Profile, |_| {
        Value::Text(path) => Some(path.as_str().into()),
    };

    AnimationID: Expected::Asset(AssetKind::Animation), |reader| {
        Value::Text(path) => Some(Self(load(reader, AssetKind::Animation, path))),
    };

    AnimationTreeID: Expected::Asset(AssetKind::AnimationTree), |reader| {
        Value::Text(path) => Some(Self(load(reader, AssetKind::AnimationTree, path))),
    };

    TileSetRef: Expected::Other("a path in quotes"), |_| {
        Value::Text(path) => Some(path.as_str().into()),
    };

    NodeID: Expected::Node, |reader| {
        Value::Node(index) => Some(reader.links.node(*index)),
        Value::Word(key) | Value::Text(key) => return Err(Fault::UnknownNode(key.clone())),
    };

    TextureID: Expected::Asset(AssetKind::Texture), |reader| {
        Value::Text(path) => Some(Self(load(reader, AssetKind::Texture, path))),
    };

    MeshID: Expected::Asset(AssetKind::Mesh), |reader| {
        Value::Text(path) => Some(Self(load(reader, AssetKind::Mesh, path))),
    };

    MaterialID: Expected::Asset(AssetKind::Material), |reader| {
        Value::Text(path) => Some(Self(load(reader, AssetKind::Material, path))),
    };
}

pub(crate) use {readers, via};

impl<const N: usize> Read for [f32; N] {
    const EXPECTED: Expected = Expected::Tuple(N);

    fn read(&mut self, value: &Value, _: &mut Reader<'_>) -> Result<(), Fault> {
        let numbers = match value {
            Value::Tuple(items) => array(items),
            _ => None,
        };
        *self = numbers.ok_or_else(|| Fault::shape(Self::EXPECTED, value))?;
        Ok(())
    }

    fn literal(&self) -> Option<Value> {
        Some(Value::Tuple(self.to_vec()))
    }
}

impl<T: Read + Default> Read for Option<T> {
    const EXPECTED: Expected = T::EXPECTED;

    fn read(&mut self, value: &Value, reader: &mut Reader<'_>) -> Result<(), Fault> {
        *self = Some(reader.new_value(value)?);
        Ok(())
    }

    fn literal(&self) -> Option<Value> {
        self.as_ref()?.literal()
    }

    fn members() -> Vec<KeyInfo> {
        T::members()
    }
}

impl<T: Read + Default> Read for Vec<T> {
    const EXPECTED: Expected = Expected::List(&T::EXPECTED);

    fn read(&mut self, value: &Value, reader: &mut Reader<'_>) -> Result<(), Fault> {
        if let Value::Object(entries) = value
            && entries
                .first()
                .is_some_and(|(key, _)| position(key).is_some())
        {
            *self = by_position(entries, reader)?;
            return Ok(());
        }
        let Value::Array(items) = value else {
            // One index, node or name stands for a list of one.
            if !matches!(
                T::EXPECTED,
                Expected::Count | Expected::Node | Expected::Text
            ) {
                return Err(Fault::shape(Self::EXPECTED, value));
            }
            *self = vec![reader.new_value(value)?];
            return Ok(());
        };
        self.clear();
        for (index, item) in items.iter().enumerate() {
            let mut new = T::default();
            let fits = reader.at(format_args!("[{index}]"), |reader| new.read(item, reader));
            // Surfaces, weights and tiles go by index, so an unfit one keeps its place.
            if fits
                || matches!(
                    T::EXPECTED,
                    Expected::Number | Expected::Integer | Expected::Object { short: Some(_), .. }
                )
            {
                self.push(new);
            }
        }
        Ok(())
    }

    fn literal(&self) -> Option<Value> {
        self.iter()
            .map(T::literal)
            .collect::<Option<_>>()
            .map(Value::Array)
    }

    fn members() -> Vec<KeyInfo> {
        T::members()
    }
}

declare! {
    /// A colour written as an object.
    record Channels: Copy, needs r g b {
        /// Red.
        r: f32;
        /// Green.
        g: f32;
        /// Blue.
        b: f32;
        /// Opacity.
        a: f32 = 1.0;
    }
}

pub(crate) fn array<const N: usize>(items: &[f32]) -> Option<[f32; N]> {
    items.try_into().ok()
}

/// The index that a key such as `3` or `p3` stands for.
pub(crate) fn position(key: &str) -> Option<usize> {
    key.strip_prefix('p').unwrap_or(key).parse().ok()
}

/// Reads a list that is written as an object whose keys are positions. A gap gets the default.
pub(crate) fn by_position<T: Read + Default>(
    entries: &[(String, Value)],
    reader: &mut Reader<'_>,
) -> Result<Vec<T>, Fault> {
    const LIMIT: usize = 256;
    let mut list = Vec::new();
    for (key, value) in entries {
        let unknown = || Fault::UnknownKey {
            key: key.clone(),
            valid: Vec::new(),
        };
        if position(key).is_some_and(|index| index >= LIMIT) {
            return Err(Fault::TooMany(LIMIT));
        }
        reader.at(format_args!(".{key}"), |reader| {
            let (index, item) = (position(key).ok_or_else(unknown)?, reader.new_value(value)?);
            list.resize_with(list.len().max(index + 1), T::default);
            list[index] = item;
            Ok(())
        });
    }
    Ok(list)
}

fn whole(reader: &mut Reader<'_>, number: f32, min: f32, max: f32) -> f32 {
    let written = reader.clamp(number, min, max);
    let used = written.trunc();
    if used != written {
        reader.note(Fault::Truncated { written, used });
    }
    used
}

fn color(reader: &mut Reader<'_>, channels: [f32; 4]) -> Color {
    Color::from(channels.map(|channel| reader.clamp(channel, 0.0, 1.0)))
}

/// An empty path means no asset.
fn load(reader: &Reader<'_>, kind: AssetKind, path: &str) -> u64 {
    if path.is_empty() {
        0
    } else {
        reader.links.load(kind, path)
    }
}

fn layer_bit(layer: f32) -> Option<u32> {
    ((1.0..=32.0).contains(&layer) && layer.fract() == 0.0).then(|| 1 << (layer as u32 - 1))
}

fn layer_list(reader: &mut Reader<'_>, items: &[Value]) -> u32 {
    let mut bits = 0;
    for (index, item) in items.iter().enumerate() {
        reader.at(format_args!("[{index}]"), |reader| {
            let layer = reader.new_value::<i32>(item)? as f32;
            bits |= layer_bit(layer).ok_or(Fault::NotALayer(layer))?;
            Ok(())
        });
    }
    bits
}

/// Reads `only(1, 4)` or `without([2])` from inside quotes.
fn layer_call(text: &str) -> Option<u32> {
    let (name, layers) = text.trim().strip_suffix(')')?.split_once('(')?;
    let layers = layers.trim();
    let bracketed = layers
        .strip_prefix('[')
        .and_then(|rest| rest.strip_suffix(']'));
    let bits = (bracketed.unwrap_or(layers).split(',').map(str::trim))
        .filter(|layer| !layer.is_empty())
        .try_fold(0, |bits, layer| {
            Some(bits | layer_bit(layer.parse().ok()?)?)
        })?;
    match name.trim_end() {
        "only" => Some(bits),
        "without" => Some(!bits),
        _ => None,
    }
}
