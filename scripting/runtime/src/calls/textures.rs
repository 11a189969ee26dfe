//! Textures.

use perro_ids::TextureID;
use perro_media::Image;

use super::assets::asset_module;

asset_module! {
    /// Textures.
    Textures -> TexturesModule: Image, TextureID
}
