//! The places where a scene names other files. A template's places count once, not per instance.

use std::collections::HashSet;

use perro_assets::{Kind as AssetKind, Mention, ShaderKind};
use perro_scn::{Kind, Value};
use perro_source::Location;

/// What a named file has to be.
pub(super) type Need = (AssetKind, Option<ShaderKind>);

#[derive(Default)]
pub(super) struct Mentions {
    pub(super) list: Vec<Mention>,
    seen: HashSet<(String, usize)>,
}

impl Mentions {
    pub(super) fn add(&mut self, path: &str, kind: AssetKind, at: &Location) {
        self.add_as(path, (kind, None), at);
    }

    fn add_as(&mut self, path: &str, (kind, role): Need, at: &Location) {
        if self.seen.insert((at.file().to_owned(), at.bytes().start)) {
            let (path, at) = (path.to_owned(), Some(at.clone()));
            self.list.push(Mention {
                path,
                kind,
                role,
                at,
            });
        }
    }

    /// Adds the strings inside `value` for which `need_of`, given the innermost key too, has a need.
    pub(super) fn add_strings(
        &mut self,
        key: &str,
        value: &Value,
        need_of: &dyn Fn(&str, &str) -> Option<Need>,
    ) {
        match &value.kind {
            Kind::Text(text) => {
                if let Some(need) = need_of(key, text) {
                    self.add_as(text, need, &value.at);
                }
            }
            Kind::Array(items) => items
                .iter()
                .for_each(|item| self.add_strings(key, item, need_of)),
            Kind::Object(entries) => entries
                .iter()
                .for_each(|entry| self.add_strings(&entry.name.text, &entry.value, need_of)),
            _ => {}
        }
    }
}

/// Whether `text` names one file, rather than a folder, a prefix or a pattern that a script completes.
pub(super) fn is_res_file(text: &str) -> bool {
    let name = perro_source::split_root(text).and_then(|(_, path)| path.rsplit('/').next());
    let extension = name
        .and_then(|name| name.rsplit_once('.'))
        .map(|(_, extension)| extension);
    extension.is_some_and(|extension| !extension.is_empty()) && !text.contains(['{', '*', '%'])
}

/// What `text` has to be if it is a path in the field `key`, which holds no asset ID. `inner` is
/// the key that it has there.
pub(super) fn need_by_key(key: &str, inner: &str, text: &str) -> Option<Need> {
    let is_prose = ["text", "placeholder", "label", "options", "items"].contains(&key);
    Some(match (key, inner) {
        ("tileset", _) => return Some((AssetKind::TileSet, None)),
        ("profile", _) => (AssetKind::ParticleProfile, None),
        ("skeleton", _) => (AssetKind::Skeleton, None),
        ("shaders", _) => (AssetKind::Shader, Some(ShaderKind::Sky)),
        ("post_processing", "shader" | "shader_path") => {
            (AssetKind::Shader, Some(ShaderKind::Post))
        }
        ("post_processing", "texture" | "texture_path") => (AssetKind::Image, None),
        _ if is_prose || !is_res_file(text) => return None,
        _ => (AssetKind::File, None),
    })
    .filter(|_| text.contains("://"))
}
