//! The assets of a running game.
//!
//! A path gets its ID at the request, and its data is read when it is first needed. So what a
//! script sees never depends on timing, and a game pays nothing for an asset that it only names.

use std::any::Any;
use std::sync::atomic::{AtomicBool, AtomicU64, Ordering::Relaxed};
use std::sync::{Arc, Mutex, OnceLock, PoisonError, RwLock, RwLockReadGuard, RwLockWriteGuard};

use perro_ids::{AssetKind, LoadAsset, string_to_u64};
use rustc_hash::FxHashMap;

use crate::{Asset, AssetId, AssetPath, Baked, Bytes, Imported, Kind};

/// Where assets come from: a game's archive, or its project's files. An error is a message for people.
pub trait AssetSource: Send + Sync {
    /// Whether the file is there. It is not read.
    fn find(&self, file: &str) -> Result<(), String>;
    /// The entry at `path`, which must be of `kind`.
    fn read(&self, kind: Kind, path: &str) -> Result<Bytes, String>;
    /// Imports the content of an image, sound, model or scene file that a script supplies.
    /// `path` stands for it in messages, and the files that it names are relative to that.
    fn import(&self, kind: Kind, path: &str, bytes: &[u8]) -> Result<Imported, String>;
    /// The path of every file.
    fn paths(&self) -> Vec<String>;
    /// `path`, in the one spelling of its DLC's name.
    fn respell(&self, path: &str) -> String {
        path.to_owned()
    }
    /// Tells the user.
    fn warn(&self, message: &str);
}

type Shared = Arc<dyn Any + Send + Sync>;

/// One state of one asset. A write or a drop puts a new slot in its place.
#[derive(Default)]
struct Slot {
    /// `None` for an asset that a script made.
    path: Option<Arc<str>>,
    /// A `Baked<T>`, or `None` after a failure.
    data: OnceLock<Option<Shared>>,
    derived: Mutex<Vec<Shared>>,
    dropped: AtomicBool,
}

#[derive(Default)]
struct Table {
    ids: FxHashMap<Arc<str>, u64>,
    slots: FxHashMap<u64, Arc<Slot>>,
    /// What was read by its path, and has no ID yet.
    unnumbered: FxHashMap<Arc<str>, Arc<Slot>>,
    /// How many IDs were given out. None is used twice.
    count: u64,
}

impl Table {
    fn find(&self, path: &str) -> Option<Arc<Slot>> {
        let numbered = self.ids.get(path).map(|id| &self.slots[id]);
        numbered.or_else(|| self.unnumbered.get(path)).cloned()
    }
}

/// Every asset that was asked for or made. The IDs of each kind count from 1, in request order.
///
/// Reads are safe from any thread. Calls that give out an ID must come in a fixed order.
#[derive(Default)]
pub struct Assets {
    /// Without one, only built-in and made assets have data.
    source: Option<Arc<dyn AssetSource>>,
    tables: RwLock<[Table; Kind::ALL.len()]>,
    /// The paths that were requested since the last [`Self::report_missing`].
    requests: Mutex<Vec<(Kind, u64)>>,
    /// Entries of what was imported while the game ran.
    added: Mutex<FxHashMap<String, (Kind, Bytes)>>,
    edits: AtomicU64,
    reloads: AtomicU64,
}

fn unpoisoned<T>(guard: Result<T, PoisonError<T>>) -> T {
    guard.unwrap_or_else(PoisonError::into_inner)
}

impl Assets {
    /// An empty store over `source`.
    pub fn new(source: Arc<dyn AssetSource>) -> Self {
        Self {
            source: Some(source),
            ..Self::default()
        }
    }

    /// The ID of the asset at `path`: usable at once, and the same for the same path.
    pub fn request<T: Asset>(&self, path: &str) -> T::Id {
        T::Id::from_bits(self.request_bits(T::KIND, path))
    }

    /// The file whose path has this hash.
    pub fn path_with_hash(&self, hash: u64) -> Option<String> {
        let has_it = |path: &str| string_to_u64(path) == hash;
        let tables = self.tables();
        let mut known = tables.iter().flat_map(|table| table.ids.keys());
        let known = known.find(|path| has_it(path)).map(|path| path.to_string());
        let mut built_in = perro_ids::BUILT_IN_MESHES.into_iter().map(String::from);
        known
            .or_else(|| built_in.find(|path| has_it(path)))
            .or_else(|| {
                self.source
                    .as_ref()?
                    .paths()
                    .into_iter()
                    .find(|path| has_it(path))
            })
    }

    /// The path that an ID was given for.
    pub fn path<T: Asset>(&self, id: T::Id) -> Option<Arc<str>> {
        self.slot(T::KIND, id.bits())?.path.clone()
    }

    /// The asset's data, which is read now if need be. A failure is reported once.
    pub fn get<T: Asset>(&self, id: T::Id) -> Option<Baked<T>> {
        let slot = self.slot(T::KIND, id.bits())?;
        self.data(&slot)
    }

    /// [`Self::request`] and [`Self::get`] in one.
    pub fn get_path<T: Asset>(&self, path: &str) -> Option<Baked<T>> {
        self.get(self.request::<T>(path))
    }

    /// [`Self::get_path`] that gives out no ID, so that drawing changes nothing that scripts see.
    pub fn get_at<T: Asset>(&self, path: &str) -> Option<Baked<T>> {
        self.data(&self.slot_at(T::KIND, path))
    }

    /// [`Self::get`] as scripts see it: nothing after a drop, until the path is requested again.
    pub fn loaded<T: Asset>(&self, id: T::Id) -> Option<Baked<T>> {
        let slot = self.slot(T::KIND, id.bits())?;
        self.data(Some(&slot).filter(|slot| !slot.dropped.load(Relaxed))?)
    }

    /// Something worked out from an asset, such as a search tree. It is kept until the asset changes.
    pub fn derived<T: Asset, D: Any + Send + Sync>(
        &self,
        id: T::Id,
        derive: impl FnOnce(Baked<T>) -> D,
    ) -> Option<Arc<D>> {
        self.derive(&*self.slot(T::KIND, id.bits())?, derive)
    }

    /// [`Self::derived`] for a path. It gives out no ID, so threads may call it in any order.
    pub fn derived_at<T: Asset, D: Any + Send + Sync>(
        &self,
        path: &str,
        derive: impl FnOnce(Baked<T>) -> D,
    ) -> Option<Arc<D>> {
        self.derive(&self.slot_at(T::KIND, path), derive)
    }

    fn slot_at(&self, kind: Kind, path: &str) -> Arc<Slot> {
        if let Some(slot) = self.tables()[kind as usize].find(path) {
            return slot;
        }
        let entry = self.entry(kind, path);
        let table = &mut self.tables_mut()[kind as usize];
        (table.find(&entry))
            .unwrap_or_else(|| (table.unnumbered.entry(entry).or_insert_with_key(unread)).clone())
    }

    /// The one spelling of what `path` means.
    fn entry(&self, kind: Kind, path: &str) -> Arc<str> {
        let respelt = self.source.as_ref().map(|it| it.respell(path));
        let path = AssetPath::split(respelt.as_deref().unwrap_or(path));
        path.entry(kind).into()
    }

    fn derive<T: Asset, D: Any + Send + Sync>(
        &self,
        slot: &Slot,
        derive: impl FnOnce(Baked<T>) -> D,
    ) -> Option<Arc<D>> {
        let kept = |all: &[Shared]| all.iter().find_map(|it| it.clone().downcast().ok());
        if let Some(derived) = kept(&unpoisoned(slot.derived.lock())) {
            return Some(derived);
        }
        let derived = Arc::new(derive(self.data(slot)?));
        let mut all = unpoisoned(slot.derived.lock());
        kept(&all).or_else(|| {
            all.push(derived.clone());
            Some(derived)
        })
    }

    /// Adds an asset that has no file.
    pub fn create<T: Asset>(&self, asset: Baked<T>) -> T::Id {
        let table = &mut self.tables_mut()[T::KIND as usize];
        table.count += 1;
        table.slots.insert(table.count, filled(None, asset));
        T::Id::from_bits(table.count)
    }

    /// Replaces an asset's data for all its users. False if the ID names none.
    pub fn write<T: Asset>(&self, id: T::Id, asset: Baked<T>) -> bool {
        let table = &mut self.tables_mut()[T::KIND as usize];
        let slot = table.slots.get_mut(&id.bits());
        let Some(slot) = slot.filter(|slot| !slot.dropped.load(Relaxed)) else {
            return false;
        };
        *slot = filled(slot.path.clone(), asset);
        self.edits.fetch_add(1, Relaxed);
        true
    }

    /// Frees an asset's data. One with a file keeps its ID, and is read again if a node needs it.
    pub fn release<T: Asset>(&self, id: T::Id) -> bool {
        let slots = &mut self.tables_mut()[T::KIND as usize].slots;
        let Some(old) = slots.remove(&id.bits()) else {
            return false;
        };
        if old.path.is_some() {
            let (path, dropped) = (old.path.clone(), true.into());
            let slot = Slot {
                path,
                dropped,
                ..Slot::default()
            };
            slots.insert(id.bits(), Arc::new(slot));
        }
        self.edits.fetch_add(1, Relaxed);
        !old.dropped.load(Relaxed)
    }

    /// Has each asset whose entry `is_stale` read again when it is next needed, under the same ID.
    /// Returns whether there was one.
    pub fn reload(&self, is_stale: &dyn Fn(&str) -> bool) -> bool {
        let mut any = false;
        for table in self.tables_mut().iter_mut() {
            for slot in table
                .slots
                .values_mut()
                .chain(table.unnumbered.values_mut())
            {
                if let Some(path) = slot.path.as_ref().filter(|it| is_stale(it)) {
                    let (new, dropped) = (unread(path), slot.dropped.load(Relaxed));
                    new.dropped.store(dropped, Relaxed);
                    (*slot, any) = (new, true);
                }
            }
        }
        self.edits.fetch_add(any.into(), Relaxed);
        self.reloads.fetch_add(any.into(), Relaxed);
        any
    }

    /// A count of reloads, which are rare: whoever follows it may simply look at all its assets.
    #[inline]
    pub fn reloads(&self) -> u64 {
        self.reloads.load(Relaxed)
    }

    /// A count of writes, drops and reloads. While it stays, so does the data of every ID.
    pub fn edits(&self) -> u64 {
        self.edits.load(Relaxed)
    }

    /// Imports a file's content through [`AssetSource::import`], and passes on its warnings.
    pub fn import(&self, kind: Kind, path: &str, bytes: &[u8]) -> Result<Imported, String> {
        let imported = self.source()?.import(kind, path, bytes)?;
        let warnings = imported.warnings.iter();
        warnings.for_each(|warning| self.warn(&warning.to_string()));
        Ok(imported)
    }

    /// Makes the parts of an import loadable, as if `path` were a file of the game.
    pub fn add(&self, path: &str, imported: &Imported) {
        let parts = imported.parts.iter();
        let parts = parts.map(|it| (format!("{path}{}", it.suffix), (it.kind, it.bytes.clone())));
        unpoisoned(self.added.lock()).extend(parts);
    }

    /// Frees what was imported as `path` while the game ran.
    pub fn forget(&self, path: &str) {
        unpoisoned(self.added.lock()).remove(path);
    }

    /// Makes some bytes readable, as if `path` were a plain file of the game.
    pub fn add_file(&self, path: &str, bytes: &[u8]) {
        unpoisoned(self.added.lock()).insert(path.into(), (Kind::File, Bytes::copied(bytes)));
    }

    /// The bytes of a file that is not imported, such as a font. They are kept until it is reloaded.
    pub fn file(&self, path: &str) -> Result<Bytes, String> {
        let slot = self.slot_at(Kind::File, path);
        let kept = unpoisoned(slot.derived.lock())
            .first()
            .and_then(|it| it.downcast_ref().cloned());
        let added = || {
            unpoisoned(self.added.lock())
                .get(path)
                .map(|it| it.1.clone())
        };
        if let Some(bytes) = kept.or_else(added) {
            return Ok(bytes);
        }
        let bytes = self.source()?.read(Kind::File, path)?;
        unpoisoned(slot.derived.lock()).push(Arc::new(bytes.clone()));
        Ok(bytes)
    }

    /// The path of such a file that has an ID, as a sound font has.
    pub fn file_path(&self, id: impl AssetId) -> Option<Arc<str>> {
        self.slot(Kind::File, id.bits())?.path.clone()
    }

    /// Tells the user. `message` is whole, with its `warning:`.
    pub fn warn(&self, message: &str) {
        if let Some(source) = &self.source {
            source.warn(message);
        }
    }

    /// Warns of each newly requested file that is not there, in request order. None is read.
    pub fn report_missing(&self) {
        for (kind, id) in std::mem::take(&mut *unpoisoned(self.requests.lock())) {
            if let Some((source, slot)) = self.source.as_ref().zip(self.slot(kind, id))
                && let Some(path) = slot
                    .path
                    .as_deref()
                    .filter(|it| perro_source::split_root(it).is_some())
                && let Err(cause) = source.find(AssetPath::split(path).file)
                && slot.data.set(None).is_ok()
            {
                self.report(kind, &cause);
            }
        }
    }

    fn request_bits(&self, kind: Kind, path: &str) -> u64 {
        if path.is_empty() {
            return 0;
        }
        let table = &mut self.tables_mut()[kind as usize];
        let id = table.ids.get(path).copied().unwrap_or_else(|| {
            let entry = self.entry(kind, path);
            let id = *table.ids.entry(entry.clone()).or_insert_with(|| {
                table.count += 1;
                let slot = table.unnumbered.remove(&entry);
                let slot = slot.unwrap_or_else(|| unread(&entry));
                table.slots.insert(table.count, slot);
                unpoisoned(self.requests.lock()).push((kind, table.count));
                table.count
            });
            table.ids.insert(path.into(), id);
            id
        });
        table.slots[&id].dropped.store(false, Relaxed);
        id
    }

    /// No lock is held while the data is read: an importer may wait for the pool's other jobs.
    fn data<T: Asset>(&self, slot: &Slot) -> Option<Baked<T>> {
        if slot.data.get().is_none() {
            let read = self.read::<T>(slot.path.as_deref()?);
            let data = read.clone().ok().map(|asset| Arc::new(asset) as Shared);
            if let (Ok(()), Err(cause)) = (slot.data.set(data), read) {
                self.report(T::KIND, &cause);
            }
        }
        slot.data.get()?.as_ref()?.downcast_ref().cloned()
    }

    fn read<T: Asset>(&self, path: &str) -> Result<Baked<T>, String> {
        let added = unpoisoned(self.added.lock()).get(path).cloned();
        let baked = match (T::built_in(path), added) {
            (Some(asset), _) => Baked::new(&asset),
            (None, Some((kind, bytes))) if kind == T::KIND => Baked::read(bytes),
            (None, _) => Baked::read(self.source()?.read(T::KIND, path)?),
        };
        baked.map_err(|error| format!("`{path}`: {error}"))
    }

    fn report(&self, kind: Kind, cause: &str) {
        self.warn(&format!("warning: cannot load {}: {cause}", kind.noun()));
    }

    fn source(&self) -> Result<&dyn AssetSource, String> {
        self.source
            .as_deref()
            .ok_or_else(|| "the game has no files".into())
    }

    fn slot(&self, kind: Kind, id: u64) -> Option<Arc<Slot>> {
        self.tables()[kind as usize].slots.get(&id).cloned()
    }

    fn tables(&self) -> RwLockReadGuard<'_, [Table; Kind::ALL.len()]> {
        unpoisoned(self.tables.read())
    }

    fn tables_mut(&self) -> RwLockWriteGuard<'_, [Table; Kind::ALL.len()]> {
        unpoisoned(self.tables.write())
    }
}

fn unread(path: &Arc<str>) -> Arc<Slot> {
    Arc::new(Slot {
        path: Some(path.clone()),
        ..Slot::default()
    })
}

fn filled<T: Asset>(path: Option<Arc<str>>, asset: Baked<T>) -> Arc<Slot> {
    let data = Some(Arc::new(asset) as Shared).into();
    Arc::new(Slot {
        path,
        data,
        ..Slot::default()
    })
}

impl LoadAsset for Assets {
    fn load(&self, kind: AssetKind, path: &str) -> u64 {
        self.request_bits(kind.into(), path)
    }
}
