//! Puts the keys of a `.uistyle` file where its path is written, so that a game never reads one.

use std::borrow::Cow;
use std::collections::HashMap;
use std::sync::Arc;

use perro_nodes::{Expected, KeyInfo};
use perro_scn::{Entry, Kind, Value};
use perro_source::{ResFolder, Warnings};

/// The style files of one scene, each read once.
pub(super) struct Styles<'a> {
    files: &'a ResFolder,
    read: HashMap<Arc<str>, Result<Value, String>>,
}

impl<'a> Styles<'a> {
    pub(super) fn new(files: &'a ResFolder) -> Self {
        Self {
            files,
            read: HashMap::new(),
        }
    }

    /// `field`, with each style file in the form of [`Expected::Style`]. A file that cannot be
    /// read gives a warning, and changes nothing.
    pub(super) fn inline<'e>(
        &mut self,
        field: &'e Entry,
        key: Option<&KeyInfo>,
        warnings: &mut Warnings<'_>,
    ) -> Cow<'e, Entry> {
        let is_style = |key: &KeyInfo| key.expected == Expected::Style;
        let kind = match (&field.value.kind, key) {
            (Kind::Text(path), Some(key)) if is_style(key) => match self.file(path, warnings) {
                Ok(file) => Kind::Array([file].into()),
                Err(cause) => {
                    warnings.warn(&field.value.at, format!("the style is left out: {cause}"));
                    Kind::Object([].into())
                }
            },
            (Kind::Object(entries), Some(key)) if key.members.iter().any(is_style) => {
                let entries = entries.iter().map(|entry| {
                    let member = key
                        .members
                        .iter()
                        .find(|member| *member.name == *entry.name.text);
                    self.inline(entry, member, warnings).into_owned()
                });
                Kind::Object(entries.collect())
            }
            _ => return Cow::Borrowed(field),
        };
        let mut field = field.clone();
        field.value.kind = kind;
        Cow::Owned(field)
    }

    fn file(&mut self, path: &Arc<str>, warnings: &mut Warnings<'_>) -> Result<Value, String> {
        let file = self.read.entry(path.clone()).or_insert_with(|| {
            let source = self.files.source(path);
            let file = source.and_then(|source| perro_scn::read_object(&source, warnings));
            file.map_err(|error| match error.location() {
                Some(at) => format!("{at}: {}", error.message()),
                None => error.message().to_owned(),
            })
        });
        file.clone()
    }
}
