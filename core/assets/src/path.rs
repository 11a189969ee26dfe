//! Paths that pick a part out of a file, such as `res://dock.glb:mesh[2]`.

use crate::Kind;

/// Whether `path` ends in a dot and `wanted`, in any letter case.
pub fn has_extension(path: &str, wanted: &str) -> bool {
    let split = path.rsplit_once('.');
    split.is_some_and(|(_, extension)| extension.eq_ignore_ascii_case(wanted))
}

/// A path, split at its selector.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct AssetPath<'a> {
    /// The file.
    pub file: &'a str,
    /// What follows it, colon included, or nothing.
    pub suffix: &'a str,
}

impl<'a> AssetPath<'a> {
    /// After an image's path: the image as numbers, such as a normal map, and not as sRGB colours.
    pub const LINEAR: &'static str = ":linear";
    /// After the path of an imported file: that file as its author saved it.
    pub const SOURCE: &'static str = ":source";

    /// Splits off a `:name[..]`, [`Self::LINEAR`] or [`Self::SOURCE`].
    pub fn split(path: &'a str) -> Self {
        let is_suffix = |suffix: &str| {
            let selector = suffix[1..]
                .strip_suffix(']')
                .and_then(|it| it.split_once('['));
            let is_word = |name: &str| name.bytes().all(|byte| byte.is_ascii_alphabetic());
            selector.is_some_and(|(name, _)| is_word(name))
                || [Self::LINEAR, Self::SOURCE].contains(&suffix)
        };
        let mut colons = path.match_indices(':').map(|(colon, _)| colon);
        let start = colons.find(|&colon| is_suffix(&path[colon..]));
        let (file, suffix) = path.split_at(start.unwrap_or(path.len()));
        Self { file, suffix }
    }

    /// The name and the index of a `:name[index]`.
    pub fn selector(self) -> Option<(&'a str, &'a str)> {
        let inside = self.suffix.strip_prefix(':')?.strip_suffix(']')?;
        inside.split_once('[')
    }

    /// Whether the file is a glTF model.
    pub fn is_model(self) -> bool {
        has_extension(self.file, "glb") || has_extension(self.file, "gltf")
    }

    /// The path of the entry that is meant where an asset of `kind` is wanted: selectors have one
    /// spelling there, and a model without one stands for its first part of that kind.
    pub fn entry(self, kind: Kind) -> String {
        let (name, index) = match (self.selector(), kind) {
            (Some(("material", index)), _) => ("mat", index),
            (Some(("texture" | "img", index)), _) => ("tex", index),
            (Some(selector), _) => selector,
            _ if !self.is_model() || !self.suffix.is_empty() => return self.to_string(),
            (None, Kind::Mesh) => ("mesh", "0"),
            (None, Kind::Material) => ("mat", "0"),
            (None, Kind::Image) => ("tex", "0"),
            (None, Kind::Skeleton) => ("skeleton", "0"),
            (None, Kind::Clip) => ("anim", "0"),
            (None, _) => return self.to_string(),
        };
        format!("{}:{name}[{index}]", self.file)
    }
}

impl std::fmt::Display for AssetPath<'_> {
    fn fmt(&self, out: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        write!(out, "{}{}", self.file, self.suffix)
    }
}
