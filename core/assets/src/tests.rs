use crate::{Asset, AssetError, AssetSource, Assets, Baked, Bytes, FileId, Imported, Kind};
use std::sync::Arc;
use std::sync::atomic::{AtomicU8, Ordering::Relaxed};

#[derive(rkyv::Archive, rkyv::Serialize)]
struct Blob {
    bytes: Vec<u8>,
}

impl Asset for Blob {
    const KIND: Kind = Kind::File;
    type Id = FileId;

    fn check(_: &ArchivedBlob) -> Result<(), &'static str> {
        Ok(())
    }
}

#[test]
fn an_asset_past_two_gibibytes_is_too_large() {
    let small = Blob { bytes: vec![7; 3] };
    assert_eq!(Baked::new(&small).unwrap().bytes[..], [7; 3]);
    // These zeros are refused before they are read, so they take no memory.
    let large = Blob {
        bytes: vec![0; 1 << 31],
    };
    assert_eq!(Baked::new(&large).err(), Some(AssetError::TooLarge));
}

/// Each file holds the number of reads before it.
#[derive(Default)]
struct Counter(AtomicU8);

impl AssetSource for Counter {
    fn find(&self, _: &str) -> Result<(), String> {
        Ok(())
    }

    fn read(&self, _: Kind, _: &str) -> Result<Bytes, String> {
        Ok(Bytes::copied(&[self.0.fetch_add(1, Relaxed)]))
    }

    fn import(&self, _: Kind, _: &str, _: &[u8]) -> Result<Imported, String> {
        Err(String::new())
    }

    fn paths(&self) -> Vec<String> {
        Vec::new()
    }

    fn respell(&self, path: &str) -> String {
        path.to_lowercase()
    }

    fn warn(&self, _: &str) {}
}

#[test]
fn a_path_is_read_once_and_reloaded_however_its_dlc_is_spelt() {
    let assets = Assets::new(Arc::new(Counter::default()));
    let spellings = ["dlc://Pack/a", "dlc://pack/a", "dlc://PACK/a"];
    let read = || spellings.map(|path| assets.file(path).unwrap()[0]);
    assert_eq!(read(), [0; 3]);
    assert!(assets.reload(&|path| path == "dlc://pack/a"));
    assert_eq!(read(), [1; 3]);
    assets.request::<Blob>(spellings[0]);
    assert_eq!(read(), [1; 3]);
}
