//! Any bytes, as an archive and as a baked scene, give content or an error.
#![no_main]

use perro_archive::Archive;
use perro_baked::ArchivedScene;
use rkyv::util::AlignedVec;
use xxhash_rust::xxh3::xxh3_64;

libfuzzer_sys::fuzz_target!(|input: &[u8]| {
    let mut bytes = AlignedVec::<16>::new();
    bytes.extend_from_slice(input);
    let _ = ArchivedScene::read(&bytes);
    read(&bytes);
    // No fuzzer guesses a hash, so the checks behind the index's would stay out of reach.
    if let Some(stamp) = stamp(&bytes) {
        bytes[24..32].copy_from_slice(&stamp.to_le_bytes());
        read(&bytes);
    }
});

fn stamp(archive: &[u8]) -> Option<u64> {
    let index = u64::from_le_bytes(*archive.get(16..32)?.first_chunk()?);
    Some(xxh3_64(archive.get(index as usize..)?))
}

fn read(bytes: &[u8]) {
    let Ok(archive) = Archive::open(bytes) else {
        return;
    };
    for entry in archive.entries() {
        assert!(archive.get(entry.path()).is_some());
        if let Ok(content) = entry.bytes() {
            assert_eq!(content.len() as u64, entry.payload().size);
        }
    }
}
