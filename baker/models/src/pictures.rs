//! Gives each texture slot the path of its picture, and decodes the pictures inside the file.
//! A picture in another file is only named, so that editing it does not import the model again.

use std::borrow::Cow;
use std::collections::{BTreeMap, BTreeSet};

use gltf_json::{Image, Index, Root, Texture};
use perro_assets::{AssetPath, Import, Imported, Kind, has_extension};
use perro_material::{MATERIAL_TEXTURE_NONE, Material};

use crate::buffers::Data;
use crate::error::{Error, Result, invalid, pick};
use crate::{material, uri};

/// Decoding a byte of a picture counts as unpacking this many numbers.
const DECODE_COST: usize = 16;

/// A picture inside the file, in one colour space.
pub(crate) struct Embedded {
    image: usize,
    linear: bool,
    /// The entries that hold it. Materials name the first, so that a game loads it once.
    suffixes: Vec<String>,
}

/// What the textures of a file need.
#[derive(Default)]
pub(crate) struct Pictures {
    pub(crate) embedded: Vec<Embedded>,
    /// By texture: see [`perro_model::Model::textures`].
    pub(crate) paths: Vec<String>,
    /// By image and whether it is linear: a place in `embedded`.
    places: BTreeMap<(usize, bool), usize>,
}

impl Pictures {
    pub(crate) fn plan(
        root: &Root,
        materials: &mut [Material],
        import: &mut Import<'_>,
    ) -> Result<Self> {
        let mut used = BTreeSet::new();
        for (slot, linear) in materials.iter_mut().flat_map(material::slots) {
            used.insert((slot.index as usize, linear));
        }
        let mut pictures = Self::default();
        let mut paths = BTreeMap::new();
        for (index, texture) in root.textures.iter().enumerate() {
            let [as_color, as_data] = [false, true].map(|it| used.contains(&(index, it)));
            let mut path = |selector: &str, linear| {
                let suffix = format!(":{selector}[{index}]");
                let path = pictures.path(root, texture, suffix, linear, import);
                let path = path.map_err(|error| error.within("texture", index))?;
                paths.insert((index, linear), path.clone());
                Ok(path)
            };
            let own = path("tex", as_data && !as_color)?;
            if as_data && as_color {
                path("linear", true)?;
            }
            if own.is_empty() {
                import.warn(format!("texture {index} has no PNG, JPEG or WebP picture"));
            }
            pictures.paths.push(own);
        }
        let mut others = BTreeSet::new();
        for (slot, linear) in materials.iter_mut().flat_map(material::slots) {
            if slot.index != MATERIAL_TEXTURE_NONE {
                slot.path.clone_from(&paths[&(slot.index as usize, linear)]);
                let is_own = AssetPath::split(&slot.path).file == import.path.file;
                if !is_own && !slot.path.is_empty() && others.insert(slot.path.clone()) {
                    import.mention(&slot.path, Kind::Image, None);
                }
            }
        }
        Ok(pictures)
    }

    /// Where a texture's picture will be. `suffix` becomes an entry if it is embedded.
    fn path(
        &mut self,
        root: &Root,
        texture: &Texture,
        suffix: String,
        linear: bool,
        import: &Import<'_>,
    ) -> Result<String> {
        let Some(index) = image_of(texture) else {
            return Ok(String::new());
        };
        let image = pick(&root.images, index, "image")?;
        if let (None, Some(uri)) = (image.buffer_view, &image.uri)
            && !uri.starts_with("data:")
        {
            let file = uri::file(uri, import.path.file, import.files)?;
            // A picture with a name such as `wall.jfif` is no asset itself, so the model takes it in.
            let is_asset = |it| has_extension(&file, it);
            if perro_images::EXTENSIONS.split(' ').any(is_asset) {
                return Ok(file + if linear { AssetPath::LINEAR } else { "" });
            }
        }
        let image = index.value();
        let place = *self.places.entry((image, linear)).or_insert_with(|| {
            let suffixes = Vec::new();
            self.embedded.push(Embedded {
                image,
                linear,
                suffixes,
            });
            self.embedded.len() - 1
        });
        let suffixes = &mut self.embedded[place].suffixes;
        suffixes.push(suffix);
        Ok(format!("{}{}", import.path.file, suffixes[0]))
    }
}

impl Embedded {
    /// The picture as the image importer gives it.
    pub(crate) fn decode(&self, data: &Data<'_>, model: &Import<'_>) -> Result<Imported> {
        let decode = || {
            let image = &data.root.images[self.image];
            let bytes = match (image.buffer_view, &image.uri) {
                (Some(view), _) => Cow::Borrowed(data.view(view)?.0),
                (None, Some(uri)) => Cow::Owned(uri::read(uri, model)?),
                (None, None) => return invalid("it has neither a `uri` nor a `bufferView`"),
            };
            data.budget.spend(bytes.len(), DECODE_COST)?;
            // The image importer goes by the content, and `mimeType` is often wrong.
            let path = if self.linear { "x.png:linear" } else { "x.png" };
            let mut import = Import::new(path, &bytes, model.files);
            import.options = model.options;
            let result = perro_images::import(&mut import);
            result.map_err(|cause| Error::Invalid(cause.message().to_owned()))?;
            Ok(import.out)
        };
        decode().map_err(|error| error.within("image", self.image))
    }

    /// Moves what [`Self::decode`] gave into the model's entries.
    pub(crate) fn emit(&self, decoded: &Imported, import: &mut Import<'_>) {
        for warning in &decoded.warnings {
            import.warn(format!("image {}: {}", self.image, warning.message()));
        }
        for part in decoded.parts.iter().filter(|it| it.kind == Kind::Image) {
            for suffix in &self.suffixes {
                let mut part = part.clone();
                part.suffix.clone_from(suffix);
                import.out.parts.push(part);
            }
        }
    }
}

fn image_of(texture: &Texture) -> Option<Index<Image>> {
    // `gltf_json` reads a missing source as the largest index.
    if texture.source.value() != u32::MAX as usize {
        return Some(texture.source);
    }
    let webp = texture
        .extensions
        .as_ref()?
        .others
        .get("EXT_texture_webp")?;
    Some(Index::new(webp["source"].as_u64()?.try_into().ok()?))
}
