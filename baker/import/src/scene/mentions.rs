//! The places where a scene names other files. A template's places count once, not per instance.

use std::collections::HashSet;

use perro_assets::{Kind as AssetKind, Mention};
use perro_scn::{Kind, Value};
use perro_source::Location;

#[derive(Default)]
pub(super) struct Mentions {
    pub(super) list: Vec<Mention>,
    seen: HashSet<(String, usize)>,
}

impl Mentions {
    pub(super) fn add(&mut self, path: &str, kind: AssetKind, at: &Location) {
        if self.seen.insert((at.file().to_owned(), at.bytes().start)) {
            let (path, at) = (path.to_owned(), Some(at.clone()));
            self.list.push(Mention { path, kind, at });
        }
    }

    /// Adds the strings inside `value` to which `kind_of` gives a kind.
    pub(super) fn add_strings(
        &mut self,
        value: &Value,
        kind_of: &dyn Fn(&str) -> Option<AssetKind>,
    ) {
        match &value.kind {
            Kind::Text(text) => {
                if let Some(kind) = kind_of(text) {
                    self.add(text, kind, &value.at);
                }
            }
            Kind::Array(items) => items
                .iter()
                .for_each(|item| self.add_strings(item, kind_of)),
            Kind::Object(entries) => {
                entries
                    .iter()
                    .for_each(|entry| self.add_strings(&entry.value, kind_of));
            }
            _ => {}
        }
    }
}

/// Whether `text` names one file, rather than a folder, a prefix or a pattern that a script completes.
pub(super) fn is_res_file(text: &str) -> bool {
    let name = text
        .strip_prefix("res://")
        .and_then(|path| path.rsplit('/').next());
    let extension = name
        .and_then(|name| name.rsplit_once('.'))
        .map(|(_, extension)| extension);
    extension.is_some_and(|extension| !extension.is_empty()) && !text.contains(['{', '*', '%'])
}

/// What `text` has to be if it is a path in the field `key`, which holds no asset ID.
pub(super) fn kind_by_key(key: &str, text: &str) -> Option<AssetKind> {
    let is_prose = ["text", "placeholder", "label", "options", "items"].contains(&key);
    Some(match key {
        "tileset" => return Some(AssetKind::TileSet),
        "profile" => AssetKind::ParticleProfile,
        "skeleton" => AssetKind::Skeleton,
        "shaders" => AssetKind::Shader,
        _ if is_prose || !is_res_file(text) => return None,
        _ => AssetKind::File,
    })
    .filter(|_| text.contains("://"))
}
