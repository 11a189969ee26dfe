//! What a glTF file holds, in its baked form: the table of contents of its other entries.
//!
//! Position `N` of a list describes the entry `:mesh[N]`, `:mat[N]`, `:skeleton[N]`, `:anim[N]`
//! or `:tex[N]`. A name is empty where the file gives none.

mod panim;
mod pmat;
#[cfg(test)]
mod tests;
mod text;

use perro_assets::{Asset, AssetPath, Assets, Baked, FileId, Kind};

pub use panim::animation_to_panim;
pub use pmat::material_to_pmat;
pub use text::{quoted, rig_name};

/// A glTF file's own entry.
#[derive(Clone, Debug, Default, PartialEq, rkyv::Archive, rkyv::Serialize)]
pub struct Model {
    /// The name of each mesh.
    pub meshes: Vec<String>,
    /// The name of each material that the file declares. glTF's default material follows them as
    /// one more entry, if there are none or a primitive has none.
    pub materials: Vec<String>,
    /// The name of each skin.
    pub skeletons: Vec<String>,
    /// The name of each animation.
    pub animations: Vec<String>,
    /// The path of each texture's picture: an entry of this file, or another file. Empty if the
    /// texture has no picture that can be read.
    pub textures: Vec<String>,
    /// How many nodes the file has, in all its scenes or in none.
    pub node_count: u32,
    /// How many scenes it has.
    pub scene_count: u32,
}

impl Asset for Model {
    const KIND: Kind = Kind::Model;
    type Id = FileId;

    fn check(_: &ArchivedModel) -> Result<(), &'static str> {
        Ok(())
    }
}

impl Model {
    /// The model that `path`, or a path of one of its parts, names.
    pub fn load(assets: &Assets, path: &str) -> Result<Baked<Self>, ConvertError> {
        let model = assets.get_path(AssetPath::split(path).file);
        model.ok_or_else(|| ConvertError::Unreadable(path.to_owned()))
    }
}

impl ArchivedModel {
    /// The names of the parts that a selector such as `anim` picks among.
    pub fn names(&self, selector: &str) -> impl ExactSizeIterator<Item = &str> + Clone {
        let names = match selector {
            "mesh" => &self.meshes[..],
            "mat" => &self.materials,
            "skeleton" => &self.skeletons,
            "anim" => &self.animations,
            _ => &[],
        };
        names.iter().map(|name| name.as_str())
    }

    /// For a path that picks a part by its name, as `:anim[Run]`, the one that picks the first such by its index.
    pub fn numbered(&self, path: AssetPath<'_>) -> Option<String> {
        let (selector, name) = path
            .selector()
            .filter(|it| it.1.parse::<usize>().is_err())?;
        let index = self.names(selector).position(|it| it == name)?;
        Some(format!("{}:{selector}[{index}]", path.file))
    }

    /// What a selector can pick, to follow a sentence about something that it cannot.
    pub fn offer(&self, selector: &str) -> String {
        const MOST: usize = 40;
        let names = self.names(selector);
        let more = if names.len() > MOST { ", and more" } else { "" };
        let names = names
            .take(MOST)
            .enumerate()
            .map(|(index, name)| match name {
                "" => index.to_string(),
                _ => format!("{index} `{}`", name.escape_debug()),
            });
        match &*Vec::from_iter(names).join(", ") {
            "" => String::new(),
            list => format!("; it has {list}{more}"),
        }
    }

    /// The path of the picture that `:tex[index]` stands for.
    pub fn texture_path(&self, index: usize) -> Option<&str> {
        Some(self.textures.get(index)?.as_str()).filter(|path| !path.is_empty())
    }
}

/// Why a part of a model gives no text.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub enum ConvertError {
    /// The store has reported the cause.
    #[error("`{0}` cannot be loaded")]
    Unreadable(String),
    /// The index is too high.
    #[error("`{path}` has no {noun} {index}; it has {count}")]
    Missing {
        /// The model.
        path: String,
        /// The kind of part.
        noun: &'static str,
        /// The one that was asked for.
        index: usize,
        /// How many there are.
        count: usize,
    },
    /// The text format cannot hold it.
    #[error("{0}")]
    Text(String),
}

impl ConvertError {
    fn check_index(path: &str, noun: &'static str, index: usize, count: usize) -> Result<(), Self> {
        let path = path.to_owned();
        (index < count).then_some(()).ok_or(Self::Missing {
            path,
            noun,
            index,
            count,
        })
    }
}

fn part<T: Asset>(
    assets: &Assets,
    model: &str,
    selector: &str,
    index: usize,
) -> Result<Baked<T>, ConvertError> {
    let path = format!("{}:{selector}[{index}]", AssetPath::split(model).file);
    assets.get_path(&path).ok_or(ConvertError::Unreadable(path))
}
