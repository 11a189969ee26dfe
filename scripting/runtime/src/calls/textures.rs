//! Textures.

use std::io;

use perro_assets::{Baked, Kind, has_extension};
use perro_ids::TextureID;
use perro_media::{ColorSpace, Image, PixelError, Rgba8, write_region};
use perro_modules::services;

use super::assets::{asset_module, create, part_of};

asset_module! {
    /// Textures.
    Textures -> TexturesModule: Image, TextureID
}

impl TexturesModule<'_> {
    /// A texture from the content of an image file. After a failure, which is reported, nil.
    pub fn create_from_bytes(&self, bytes: &[u8]) -> TextureID {
        let imported = self.0.import(Kind::Image, "image bytes", bytes);
        create(self.0, imported.and_then(|it| part_of::<Image>(&it, "")))
    }

    /// A texture from rows of sRGB pixels, 4 bytes each. After a failure, which is reported, nil.
    pub fn create_from_rgba(&self, width: u32, height: u32, rgba: &[u8]) -> TextureID {
        let pixels = Rgba8::new([width, height], rgba);
        create(self.0, pixels.and_then(|it| it.bake(ColorSpace::Srgb)))
    }

    /// Replaces a texture's size and pixels for all its users.
    pub fn write_rgba(&self, id: TextureID, width: u32, height: u32, rgba: &[u8]) -> bool {
        self.edit(id, |old| {
            let pixels = Rgba8::new([width, height], rgba)?;
            if !old.has_mips && old.size() == [width, height] {
                self.patch(id, old, [0, 0], &pixels)
            } else {
                pixels.bake(old.space_of_bytes())
            }
        })
    }

    /// Replaces a rectangle, which must lie inside the texture. `x` and `y` count from the top left.
    pub fn write_rgba_region(
        &self,
        id: TextureID,
        x: u32,
        y: u32,
        width: u32,
        height: u32,
        rgba: &[u8],
    ) -> bool {
        self.edit(id, |old| {
            self.patch(id, old, [x, y], &Rgba8::new([width, height], rgba)?)
        })
    }

    /// Saves a texture as a PNG file: to a `user://` or absolute path, or in dev to a `res://` path.
    pub fn save_image(&self, id: TextureID, path: impl AsRef<str>) -> bool {
        let path = path.as_ref();
        let saved = self
            .png(id, path)
            .and_then(|file| services().roots.save_asset(path, &file));
        let report = |cause: &_| {
            self.0
                .warn(&format!("warning: cannot save `{path}`: {cause}"))
        };
        saved.inspect_err(report).is_ok()
    }

    fn png(&self, id: TextureID, path: &str) -> io::Result<Vec<u8>> {
        let image = self.0.loaded::<Image>(id);
        let image = image.ok_or_else(|| io::Error::other("the texture is not loaded"))?;
        if !has_extension(path, "png") {
            self.0.warn(&format!(
                "warning: `{path}` is saved as a PNG, whatever its name says"
            ));
        }
        Rgba8::of(&image).to_png()
    }

    /// Stores what `change` makes of a loaded texture. A failure is reported, and changes nothing.
    fn edit(&self, id: TextureID, change: impl FnOnce(Baked<Image>) -> Written) -> bool {
        match self.0.loaded::<Image>(id).map(change) {
            Some(Ok(image)) => self.0.write(id, image),
            Some(Err(cause)) => {
                self.0
                    .warn(&format!("warning: cannot write to a texture: {cause}"));
                false
            }
            None => false,
        }
    }

    fn patch(&self, id: TextureID, old: Baked<Image>, at: [u32; 2], new: &Rgba8<'_>) -> Written {
        // The store lets go of the pixels, so that they change in place. Nothing sees the stand-in,
        // because no other job uses the store while a script may write to it.
        let stand_in = Rgba8::new([1, 1], &[0; 4])?.bake(ColorSpace::Srgb)?;
        write_region(old, at, new, || {
            self.0.write(id, stand_in);
        })
    }
}

type Written = Result<Baked<Image>, PixelError>;
