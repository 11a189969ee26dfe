//! Gives each asset path its ID at the moment of the request, whenever its data may arrive.

use perro_ids::{AssetKind, LoadAsset};
use rustc_hash::FxHashMap;
use std::sync::{Mutex, PoisonError};

/// The first request for an asset.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct AssetRequest {
    /// What it is to be loaded as.
    pub kind: AssetKind,
    /// Its path as written, or the name of a built-in asset.
    pub path: String,
    /// The bits of the ID that it was given.
    pub id: u64,
}

/// The IDs of all assets that were asked for. Each kind counts from 1, in request order.
#[derive(Default)]
pub struct AssetIds(Mutex<Table>);

#[derive(Default)]
struct Table {
    ids: FxHashMap<AssetKind, FxHashMap<String, u64>>,
    requests: Vec<AssetRequest>,
}

impl AssetIds {
    /// Takes the requests made since the last call, in order.
    pub fn take_requests(&mut self) -> impl Iterator<Item = AssetRequest> {
        let table = self.0.get_mut().unwrap_or_else(PoisonError::into_inner);
        table.requests.drain(..)
    }
}

impl LoadAsset for AssetIds {
    fn load(&self, kind: AssetKind, path: &str) -> u64 {
        let Table { ids, requests } = &mut *self.0.lock().unwrap_or_else(PoisonError::into_inner);
        let ids = ids.entry(kind).or_default();
        if let Some(&id) = ids.get(path) {
            return id;
        }
        let (id, path) = (ids.len() as u64 + 1, path.to_owned());
        ids.insert(path.clone(), id);
        requests.push(AssetRequest { kind, path, id });
        id
    }
}
