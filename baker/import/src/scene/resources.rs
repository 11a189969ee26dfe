//! Moves resources between a scene's fields and their files. The keys of a `.uistyle` file go where
//! its path is written; an inline material or particle profile becomes a part of the scene's file.

use std::borrow::Cow;
use std::collections::HashMap;
use std::sync::Arc;

use perro_assets::{Asset, Import, Kind as AssetKind};
use perro_nodes::{Expected, KeyInfo};
use perro_scn::{Entry, Kind, Value};
use perro_source::{Diagnostic, Warnings};

use super::values;

type Reader<T> = fn(&Value, &mut Import<'_>) -> Result<T, Diagnostic>;

/// The resources of one scene, each read once.
pub(super) struct Resources<'a, 'i> {
    import: &'a mut Import<'i>,
    styles: HashMap<Arc<str>, Result<Value, String>>,
    /// The path that each distinct object got.
    parts: HashMap<(AssetKind, String), Arc<str>>,
    counts: HashMap<AssetKind, usize>,
}

impl<'a, 'i> Resources<'a, 'i> {
    pub(super) fn new(import: &'a mut Import<'i>) -> Self {
        Self {
            import,
            styles: HashMap::new(),
            parts: HashMap::new(),
            counts: HashMap::new(),
        }
    }

    /// `field`, in the form that its node reads. A resource that cannot be read gives a warning.
    pub(super) fn resolve<'e>(
        &mut self,
        field: &'e Entry,
        key: Option<&KeyInfo>,
        warnings: &mut Warnings<'_>,
    ) -> Cow<'e, Entry> {
        let Some(key) = key.filter(|key| takes_resource(key)) else {
            return Cow::Borrowed(field);
        };
        let mut field = field.clone();
        self.replace(&mut field.value, key, warnings);
        Cow::Owned(field)
    }

    fn replace(&mut self, value: &mut Value, key: &KeyInfo, warnings: &mut Warnings<'_>) {
        value.kind = match (&mut value.kind, key.expected) {
            (Kind::Text(path), Expected::Style) => match self.style(path, warnings) {
                Ok(file) => Kind::Array([file].into()),
                Err(cause) => {
                    self.import.mention(path, AssetKind::File, Some(&value.at));
                    warnings.warn(&value.at, format!("the style is left out: {cause}"));
                    Kind::Object([].into())
                }
            },
            (Kind::Object(_), Expected::Asset(perro_ids::AssetKind::Material)) => {
                Kind::Text(self.part("mat", perro_material::from_value, value, warnings))
            }
            (Kind::Object(_), Expected::Profile) => {
                Kind::Text(self.part("profile", perro_particles::from_value, value, warnings))
            }
            (Kind::Object(entries), _) => {
                for entry in Arc::make_mut(entries) {
                    let is_it = |it: &&KeyInfo| it.spellings().any(|it| *it == *entry.name.text);
                    if let Some(member) = key.members.iter().find(is_it) {
                        self.replace(&mut entry.value, member, warnings);
                    }
                }
                return;
            }
            (Kind::Array(items), Expected::List(_)) => {
                let items = Arc::make_mut(items).iter_mut();
                return items.for_each(|item| self.replace(item, key, warnings));
            }
            _ => return,
        };
    }

    /// The path of the part that `object` becomes, or the empty one.
    fn part<T: Asset>(
        &mut self,
        selector: &str,
        read: Reader<T>,
        object: &Value,
        warnings: &mut Warnings<'_>,
    ) -> Arc<str> {
        let identity = (T::KIND, format!("{:?}", values::field(object, None)));
        let path = self.parts.entry(identity).or_insert_with(|| {
            let count = self.counts.entry(T::KIND).or_default();
            let suffix = format!(":{selector}[{count}]");
            let asset = read(object, self.import);
            if let Err(error) = asset.and_then(|asset| self.import.emit(&suffix, &asset)) {
                let at = error.location().unwrap_or(&object.at);
                warnings.warn(at, format!("{}, so this is left out", error.message()));
                return "".into();
            }
            *count += 1;
            format!("{}{suffix}", self.import.path.file).into()
        });
        path.clone()
    }

    fn style(&mut self, path: &Arc<str>, warnings: &mut Warnings<'_>) -> Result<Value, String> {
        let file = self.styles.entry(path.clone()).or_insert_with(|| {
            let source = self.import.source_of(path);
            let file = source.and_then(|source| perro_scn::read_object(&source, warnings));
            file.map_err(|error| match error.location() {
                Some(at) => format!("{at}: {}", error.message()),
                None => error.message().to_owned(),
            })
        });
        file.clone()
    }
}

fn takes_resource(key: &KeyInfo) -> bool {
    let is_one = matches!(
        key.expected,
        Expected::Style | Expected::Profile | Expected::Asset(perro_ids::AssetKind::Material)
    );
    is_one || key.members.iter().any(takes_resource)
}
