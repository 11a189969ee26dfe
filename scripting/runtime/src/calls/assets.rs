//! The calls that every kind of asset with an ID has.

use perro_assets::{Asset, AssetId, Assets, Baked, Import, Imported, Importer};
use perro_ids::{ResPath, ResPathBuf};
use std::borrow::Cow;

/// What `reserve` takes: a path, or the ID that one was given.
pub trait AssetKey<Id> {
    #[doc(hidden)]
    fn key(&self) -> Result<Id, &str>;
}

macro_rules! keys {
    (paths: $($Path:ty),*; ids: $($Id:ident),*) => {
        $(impl<Id> AssetKey<Id> for $Path {
            fn key(&self) -> Result<Id, &str> {
                Err(self.as_ref())
            }
        })*
        $(impl AssetKey<Self> for perro_ids::$Id {
            fn key(&self) -> Result<Self, &str> {
                Ok(*self)
            }
        })*
    };
}

keys! {
    paths: str, String, Cow<'_, str>, Box<str>, std::sync::Arc<str>, ResPath, ResPathBuf;
    ids: TextureID, MeshID, MaterialID, AnimationID, AnimationTreeID, NavMeshID
}

impl<Id, T: AssetKey<Id> + ?Sized> AssetKey<Id> for &T {
    fn key(&self) -> Result<Id, &str> {
        (**self).key()
    }
}

/// Declares a module of `ctx.res` with the common calls. Its field is the [`Assets`].
macro_rules! asset_module {
    ($(#[$doc:meta])* $accessor:ident -> $Module:ident: $Asset:ty, $Id:ty) => {
        $crate::calls::resource_modules! {
            $(#[$doc])*
            $accessor -> $Module, "using an asset";
        }

        impl $Module<'_> {
            /// The ID of the asset at `path`: usable at once, and the same for the same path.
            pub fn load(&self, path: impl AsRef<str>) -> $Id {
                self.0.request::<$Asset>(path.as_ref())
            }

            /// [`Self::load`], by the hash of the path. Nil if no file has it.
            pub fn load_hashed(&self, hash: u64) -> $Id {
                self.load($crate::calls::assets::path_with_hash(self.0, hash))
            }

            /// [`Self::load`], for a path or an ID. An asset stays until it is dropped, reserved or not.
            pub fn reserve(&self, key: impl $crate::calls::assets::AssetKey<$Id>) -> $Id {
                match key.key() {
                    Ok(id) => self.0.path::<$Asset>(id).map_or(id, |path| self.load(path)),
                    Err(path) => self.load(path),
                }
            }

            /// [`Self::reserve`], by the hash of the path.
            pub fn reserve_hashed(&self, hash: u64) -> $Id {
                self.load_hashed(hash)
            }

            /// Whether the asset has data. That is read now, if it has not been.
            pub fn is_loaded(&self, id: $Id) -> bool {
                self.0.loaded::<$Asset>(id).is_some()
            }

            /// Frees the asset's data. False if it had been dropped, or the ID names none.
            pub fn drop(&self, id: $Id) -> bool {
                self.0.release::<$Asset>(id)
            }
        }
    };
}

pub(crate) use asset_module;

/// The path with this hash; after a warning, the empty one.
pub(crate) fn path_with_hash(assets: &Assets, hash: u64) -> String {
    assets.path_with_hash(hash).unwrap_or_else(|| {
        assets.warn(&format!(
            "warning: no file's path has the hash {hash:#018x}"
        ));
        String::new()
    })
}

/// Adds an asset that a script made. After a failure, which is reported, the ID is nil.
pub(crate) fn create<T: Asset>(assets: &Assets, asset: Result<Baked<T>, impl ToString>) -> T::Id {
    accepted(assets, asset).map_or(T::Id::from_bits(0), |asset| assets.create(asset))
}

/// Replaces an asset's data. A failure is reported, and changes nothing.
pub(crate) fn write<T: Asset>(
    assets: &Assets,
    id: T::Id,
    asset: Result<Baked<T>, impl ToString>,
) -> bool {
    accepted(assets, asset).is_some_and(|asset| assets.write(id, asset))
}

fn accepted<T: Asset>(assets: &Assets, asset: Result<Baked<T>, impl ToString>) -> Option<Baked<T>> {
    let report = |cause: String| {
        let cause = cause.trim_start_matches("error: ");
        assets.warn(&format!("warning: cannot make {}: {cause}", T::KIND.noun()));
    };
    asset.map_err(|cause| report(cause.to_string())).ok()
}

/// Imports the content of a text file that a script supplies. `name` stands for it in messages.
pub(crate) fn from_text<T: Asset>(
    assets: &Assets,
    importer: Importer,
    name: &str,
    bytes: &[u8],
) -> Result<Baked<T>, String> {
    let imported = Import::alone(importer, name, bytes).map_err(|error| error.to_string())?;
    let warnings = imported.warnings.iter();
    warnings.for_each(|warning| assets.warn(&warning.to_string()));
    part_of(&imported, "")
}

/// One part of what a script had imported.
pub(crate) fn part_of<T: Asset>(imported: &Imported, suffix: &str) -> Result<Baked<T>, String> {
    let absent = || format!("the bytes do not hold {}", T::KIND.noun());
    imported.part(suffix).ok_or_else(absent)
}
