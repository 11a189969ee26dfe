//! Assets by ID.

use crate::ResourceWindow;
use crate::lanes::AssetAccess;
use perro_ids::{AssetKind, LoadAsset, MaterialID, MeshID, TextureID};

macro_rules! asset_modules {
    ($($(#[$doc:meta])* $accessor:ident -> $Module:ident: $Kind:ident, $Id:ident;)*) => {$(
        $(#[$doc])*
        pub struct $Module<'a, RS>(&'a RS);

        impl<RS: AssetAccess> ResourceWindow<'_, RS> {
            $(#[$doc])*
            #[allow(non_snake_case)]
            #[inline]
            pub fn $accessor(&self) -> $Module<'_, RS> {
                $Module(self.0)
            }
        }

        impl<RS: AssetAccess> $Module<'_, RS> {
            /// The ID of the asset at `path`: usable at once, and the same for the same path.
            pub fn load(&self, path: impl AsRef<str>) -> $Id {
                $Id(self.0.ids("loading an asset").load(AssetKind::$Kind, path.as_ref()))
            }
        }
    )*};
}

asset_modules! {
    /// Textures.
    Textures -> TexturesModule: Texture, TextureID;
    /// Meshes.
    Meshes -> MeshesModule: Mesh, MeshID;
    /// Materials.
    Materials -> MaterialsModule: Material, MaterialID;
}
