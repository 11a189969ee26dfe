//! One pass over a type's keys, which either applies one of them or describes them all.

use std::collections::BTreeSet;

use perro_baked::Value;

use super::{Expected, Fault, KeyInfo, Read, Reader};

/// A type with scene keys.
pub(crate) trait Keyed {
    /// Offers every key to `walk`, and changes nothing unless the walk applies one.
    fn keys(&mut self, walk: &mut Walk<'_, '_>);
}

/// What a declaration says of a key.
pub(crate) struct Key {
    names: &'static [&'static str],
    doc: &'static str,
    range: Option<(f32, f32)>,
    overridden_by: &'static [&'static str],
    unquoted: bool,
    order: i8,
    also_base: bool,
}

impl Key {
    pub(crate) const fn new(names: &'static [&'static str], doc: &'static str) -> Self {
        Self {
            names,
            doc,
            range: None,
            overridden_by: &[],
            unquoted: false,
            order: 0,
            also_base: false,
        }
    }

    /// Clamps the key's number, or each number of its tuple or array.
    pub(crate) const fn range(self, min: f32, max: f32) -> Self {
        Self {
            range: Some((min, max)),
            ..self
        }
    }

    /// Names the keys that win over this one. Each must overwrite it when it comes later.
    pub(crate) const fn unless(self, overridden_by: &'static [&'static str]) -> Self {
        Self {
            overridden_by,
            ..self
        }
    }

    /// Makes a node reference in quotes fail the load.
    pub(crate) const fn unquoted(self) -> Self {
        Self {
            unquoted: true,
            ..self
        }
    }

    /// Makes a scene apply the key after the others of its stage, the base's included.
    pub(crate) const fn last(self) -> Self {
        Self { order: 1, ..self }
    }

    /// See [`KeyInfo::also_base`].
    pub(crate) const fn also_base(self) -> Self {
        Self {
            also_base: true,
            ..self
        }
    }

    fn read(&self, field: &mut dyn Field, value: &Value, reader: &mut Reader<'_>) -> Applied {
        match (value, self.range) {
            (Value::Text(text), _) if self.unquoted => {
                Err(Fault::QuotedNode(text.trim_start_matches('@').to_owned()))
            }
            (_, Some((min, max))) => {
                let value = reader.clamp_all(value, min, max);
                field.read(&value, reader)
            }
            (_, None) => field.read(value, reader),
        }
    }

    fn info(&self, expected: Expected) -> KeyInfo {
        KeyInfo {
            name: self.names[0].to_owned(),
            aliases: self.names[1..]
                .iter()
                .map(|&alias| alias.to_owned())
                .collect(),
            expected,
            doc: self.doc.trim(),
            target: None,
            default: None,
            range: self.range,
            members: Vec::new(),
            in_columns: false,
            overridden_by: self.overridden_by,
            unquoted: self.unquoted,
            order: self.order,
            also_base: self.also_base,
            prefix: "",
        }
    }
}

type Applied = Result<(), Fault>;

/// [`Read`] with the type erased, so that one copy of the walk serves every field.
pub(crate) trait Field {
    fn read(&mut self, value: &Value, reader: &mut Reader<'_>) -> Applied;
    fn info(&self, key: &Key) -> KeyInfo;
}

impl<T: Read> Field for T {
    fn read(&mut self, value: &Value, reader: &mut Reader<'_>) -> Applied {
        Read::read(self, value, reader)
    }

    fn info(&self, key: &Key) -> KeyInfo {
        KeyInfo {
            default: self.literal(),
            members: T::members(),
            ..key.info(T::EXPECTED)
        }
    }
}

/// A pass over a type's keys.
pub(crate) enum Walk<'a, 'links> {
    Describe(&'a mut Vec<KeyInfo>),
    Apply(Request<'a, 'links>),
}

/// The key that a walk is looking for.
pub(crate) struct Request<'a, 'links> {
    /// The key as written, less the prefixes of the records that the walk is inside.
    name: &'a str,
    value: &'a Value,
    reader: &'a mut Reader<'links>,
    /// Set by the first key that has the name.
    result: Option<Applied>,
}

impl Request<'_, '_> {
    fn wants(&self, key: &Key) -> bool {
        self.result.is_none() && key.names.contains(&self.name)
    }
}

impl Walk<'_, '_> {
    /// Offers a key that sets `field`, whose Rust path is `target`. True if it was set.
    pub(crate) fn field(&mut self, key: &Key, target: &str, field: &mut dyn Field) -> bool {
        match self {
            Self::Describe(keys) => {
                keys.push(KeyInfo {
                    target: Some(target.to_owned()),
                    in_columns: target.starts_with("base."),
                    ..field.info(key)
                });
                false
            }
            Self::Apply(request) if request.wants(key) => {
                let result = key.read(field, request.value, request.reader);
                request.result.insert(result).is_ok()
            }
            Self::Apply(_) => false,
        }
    }

    /// Offers a key whose value the caller puts to use.
    pub(crate) fn value<T: Read + Default>(&mut self, key: &Key) -> Option<T> {
        let mut value = T::default();
        if let Self::Describe(keys) = self {
            keys.push(KeyInfo {
                default: None,
                ..value.info(key)
            });
            return None;
        }
        self.field(key, "", &mut value).then_some(value)
    }

    /// Offers a key that changes nothing.
    pub(crate) fn inert(&mut self, key: &Key) {
        match self {
            Self::Describe(keys) => keys.push(key.info(Expected::Inert)),
            Self::Apply(request) if request.wants(key) => request.result = Some(Err(Fault::Inert)),
            Self::Apply(_) => {}
        }
    }

    /// Offers the keys of `record`, whose Rust path is `target`, with `prefix` before each name.
    pub(crate) fn flat(&mut self, prefix: &'static str, target: &str, record: &mut dyn Keyed) {
        match self {
            Self::Describe(keys) => keys.extend(describe(record).into_iter().map(|mut key| {
                for name in std::iter::once(&mut key.name).chain(&mut key.aliases) {
                    name.insert_str(0, prefix);
                }
                if !prefix.is_empty() {
                    key.prefix = prefix;
                }
                key.target = key.target.map(|inner| format!("{target}.{inner}"));
                key
            })),
            Self::Apply(request) => {
                if request.result.is_none()
                    && let Some(name) = request.name.strip_prefix(prefix)
                {
                    request.result = apply(record, name, request.value, request.reader);
                }
            }
        }
    }

    /// Offers the keys of a base that lives in the shared columns.
    pub(crate) fn base(&mut self, base: &mut dyn Keyed) {
        match self {
            Self::Describe(keys) => keys.extend(describe(base).into_iter().map(|key| KeyInfo {
                in_columns: true,
                ..key
            })),
            Self::Apply(_) => base.keys(self),
        }
    }

    /// Offers keys that are known but refused, until `condition` is written before them.
    /// `offer` must pass the walk scratch fields.
    pub(crate) fn only_after(&mut self, condition: &'static str, offer: impl FnOnce(&mut Self)) {
        let answered = |walk: &Self| {
            matches!(
                walk,
                Self::Apply(Request {
                    result: Some(_),
                    ..
                })
            )
        };
        if answered(self) {
            return;
        }
        offer(self);
        if let Self::Apply(Request {
            result: Some(result),
            ..
        }) = self
        {
            *result = Err(Fault::OnlyAfter(condition));
        }
    }

    /// Whether one of the keys offered so far has been applied.
    pub(crate) fn applied(&self) -> bool {
        matches!(
            self,
            Self::Apply(Request {
                result: Some(Ok(())),
                ..
            })
        )
    }

    /// Orders the keys offered so far before those to come. True if one of them has been applied.
    pub(crate) fn stage(&mut self) -> bool {
        if let Self::Describe(keys) = self {
            // By two, so that a key that is `last` stays within its stage.
            keys.iter_mut().for_each(|key| key.order -= 2);
        }
        self.applied()
    }

    /// Remarks on the key that has just been applied.
    pub(crate) fn note(&mut self, fault: Fault) {
        if let Self::Apply(request) = self {
            request.reader.note(fault);
        }
    }
}

/// Applies the key `name`, or returns `None` if `target` has no such key.
pub(super) fn apply(
    target: &mut dyn Keyed,
    name: &str,
    value: &Value,
    reader: &mut Reader<'_>,
) -> Option<Applied> {
    let mut walk = Walk::Apply(Request {
        name,
        value,
        reader,
        result: None,
    });
    target.keys(&mut walk);
    match walk {
        Walk::Apply(request) => request.result,
        Walk::Describe(_) => None,
    }
}

/// Lists the keys of `target`, without the spellings that an earlier key hides.
pub(crate) fn describe(target: &mut dyn Keyed) -> Vec<KeyInfo> {
    let mut keys = Vec::new();
    target.keys(&mut Walk::Describe(&mut keys));
    let mut taken = BTreeSet::new();
    keys.retain_mut(|key| {
        key.aliases.insert(0, std::mem::take(&mut key.name));
        key.aliases.retain(|name| taken.insert(name.clone()));
        let reachable = !key.aliases.is_empty();
        if reachable {
            key.name = key.aliases.remove(0);
        }
        reachable
    });
    keys
}
