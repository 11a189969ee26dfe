use std::alloc::{self, GlobalAlloc, System};
use std::borrow::Cow;
use std::cell::Cell;
use std::collections::BTreeMap;

use proptest::prelude::*;
use proptest::test_runner::RngSeed;
use rkyv::rancor::Failure;
use rkyv::util::AlignedVec;
use xxhash_rust::xxh3::xxh3_64;

use crate::format::Header;
use crate::*;

type Files = BTreeMap<String, (Kind, Vec<u8>)>;

/// What [`files`] gave when version 1 was defined. It is never regenerated.
static SAMPLE: &Aligned<[u8]> = &Aligned(*include_bytes!("../samples/version-1.perro"));

fn files() -> Files {
    BTreeMap::from([
        ("res://a/empty".into(), (Kind::File, Vec::new())),
        (
            "res://a/long.txt".into(),
            (Kind::File, b"perro ".repeat(500)),
        ),
        ("res://main.scn".into(), (Kind::Scene, vec![7; 600])),
        ("res://é.txt".into(), (Kind::File, b"short".into())),
    ])
}

fn write(files: &Files) -> Result<AlignedVec, ArchiveError> {
    let pack = |path: &str| Payload::pack(files[path].0, &files[path].1);
    let layout = Layout::new(files.keys().map(|it| (it.clone(), pack(it).0)).collect())?;
    let mut bytes = AlignedVec::new();
    let written = layout.write(&mut bytes, |path, out| {
        out.write_all(pack(path).1.as_ref().unwrap_or(&files[path].1))
    });
    written.unwrap();
    assert_eq!(layout.size(), bytes.len() as u64);
    Ok(bytes)
}

fn aligned<'a>(parts: impl IntoIterator<Item = &'a [u8]>) -> AlignedVec {
    let mut bytes = AlignedVec::new();
    parts
        .into_iter()
        .for_each(|part| bytes.extend_from_slice(part));
    bytes
}

fn unpack(bytes: &[u8]) -> Result<Files, ArchiveError> {
    let read = |entry: Entry| Ok((entry.path().into(), (entry.kind(), entry.bytes()?.into())));
    Archive::open(bytes)?.entries().map(read).collect()
}

fn embed(stamp: Option<u64>, guess: fn(u64) -> u32) -> Embedded {
    let stamp = stamp.unwrap_or(Header::read(&SAMPLE.0).unwrap().stamp);
    // SAFETY: the sample is what the writer gave.
    unsafe { Embedded::new(SAMPLE, stamp, guess) }
}

thread_local!(static ALLOCATIONS: Cell<usize> = const { Cell::new(0) });

struct Counting;

// SAFETY: every call goes on to the system's allocator unchanged.
unsafe impl GlobalAlloc for Counting {
    unsafe fn alloc(&self, layout: alloc::Layout) -> *mut u8 {
        ALLOCATIONS.set(ALLOCATIONS.get() + 1);
        // SAFETY: as for the caller.
        unsafe { System.alloc(layout) }
    }

    unsafe fn dealloc(&self, block: *mut u8, layout: alloc::Layout) {
        // SAFETY: as for the caller.
        unsafe { System.dealloc(block, layout) }
    }
}

#[global_allocator]
static ALLOCATOR: Counting = Counting;

#[test]
fn an_uncompressed_entry_is_found_without_a_copy_or_an_allocation() {
    let pack = embed(None, |_| u32::MAX);
    let before = ALLOCATIONS.get();
    let bytes = pack.get("res://main.scn").unwrap().load().unwrap();
    assert_eq!(ALLOCATIONS.get(), before);
    assert!(SAMPLE.0.as_ptr_range().contains(&bytes.as_ptr()) && *bytes == [7; 600]);

    let text = pack.get("res://a/long.txt").unwrap().load().unwrap();
    assert!(ALLOCATIONS.get() > before && *text == b"perro ".repeat(500));
}

#[test]
fn equal_entries_share_their_bytes() {
    let mut files = files();
    files.insert("res://z.scn".into(), files["res://main.scn"].clone());
    let bytes = write(&files).unwrap();
    let archive = Archive::open(&bytes).unwrap();
    let start = |path| archive.get(path).unwrap().bytes().unwrap().as_ptr();
    assert_eq!(start("res://main.scn"), start("res://z.scn"));
    assert_eq!(unpack(&bytes), Ok(files));
}

#[test]
fn version_1_stays_readable() {
    assert_eq!(unpack(&SAMPLE.0), Ok(files()));
}

/// The sample holds only some of them.
#[test]
fn kinds_and_codecs_keep_their_numbers() {
    use Kind::*;
    let kinds = [
        File,
        Scene,
        Image,
        Sound,
        Model,
        Mesh,
        Material,
        Skeleton,
        Clip,
        BlendTree,
        NavMesh,
        TileSet,
        ParticleProfile,
        Shader,
        Table,
    ];
    for (number, kind) in (0..).zip(kinds) {
        assert_eq!(rkyv::to_bytes::<Failure>(&kind).unwrap()[..], [number]);
    }
    for (number, codec) in (0..).zip([Codec::None, Codec::Zstd, Codec::LeftOut]) {
        assert_eq!(rkyv::to_bytes::<Failure>(&codec).unwrap()[..], [number]);
    }
}

#[test]
fn only_a_file_that_shrinks_is_compressed() {
    let noise: Vec<u8> = (0..500_u64)
        .flat_map(|n| xxh3_64(&n.to_le_bytes()).to_le_bytes())
        .collect();
    let mut files = files();
    files.insert("res://noise".into(), (Kind::File, noise));
    let bytes = write(&files).unwrap();
    for entry in Archive::open(&bytes).unwrap().entries() {
        match entry.bytes().unwrap() {
            Cow::Borrowed(bytes) => assert_eq!(bytes.as_ptr().addr() % 16, 0),
            Cow::Owned(_) => assert!(entry.payload().stored < 100),
        }
        assert_eq!(
            entry.payload().codec == Codec::Zstd,
            entry.path() == "res://a/long.txt"
        );
    }
}

#[test]
fn each_fault_of_the_header_has_its_own_error() {
    let open = |bytes: &[u8]| unpack(bytes).unwrap_err();
    assert_eq!(open(b"PK\x03\x04"), ArchiveError::NotAnArchive);
    let mut newer = aligned([&SAMPLE.0]);
    newer[8] = 2;
    assert_eq!(open(&newer), ArchiveError::Newer(2));
    assert_eq!(
        open(&aligned([&[0][..], &SAMPLE.0])[1..]),
        ArchiveError::Misaligned
    );
    for length in 8..SAMPLE.0.len() {
        assert!(matches!(
            open(&SAMPLE.0[..length]),
            ArchiveError::WrongLength { .. }
        ));
    }
}

#[test]
fn no_flipped_bit_gives_wrong_content() {
    let (mut bytes, files) = (aligned([&SAMPLE.0]), files());
    let mut unnoticed = 0;
    for (index, bit) in (0..bytes.len()).map(|index| (index, 1 << (index % 8))) {
        bytes[index] ^= bit;
        if let Ok(read) = unpack(&bytes) {
            assert_eq!(read, files);
            unnoticed += 1;
        }
        bytes[index] ^= bit;
    }
    assert!(unnoticed < 16 * files.len(), "only padding may change");
}

#[test]
fn a_wrong_index_with_a_right_hash_is_refused() {
    let read = |edit: fn(&mut Record)| {
        let (path, checksum) = ("res://a".to_owned(), xxh3_64(&[0; 16]));
        let (kind, codec) = (Kind::File, Codec::None);
        let mut record = Record {
            offset: 32,
            stored: 16,
            size: 16,
            checksum,
            path,
            kind,
            codec,
        };
        edit(&mut record);
        let index = rkyv::to_bytes::<Failure>(&vec![record]).unwrap();
        let (index_len, stamp) = (index.len() as u32, xxh3_64(&index));
        let header = Header {
            version: 1,
            index_len,
            index_offset: 48,
            stamp,
        };
        unpack(&aligned([&header.to_bytes()[..], &[0; 16], &index]))
    };
    assert!(read(|_| {}).is_ok());
    let escape = read(|record| record.path = "res://../a".into());
    assert_eq!(escape, Err(ArchiveError::InvalidPath("res://../a".into())));
    let edits: [fn(&mut Record); 5] = [
        |record| record.offset = 48,
        |record| record.offset = u64::MAX - 15,
        |record| record.size = 17,
        |record| (record.codec, record.size) = (Codec::Zstd, 99),
        |record| (record.codec, record.size) = (Codec::Zstd, 1 << 60),
    ];
    for edit in edits {
        assert_eq!(
            read(edit),
            Err(ArchiveError::DamagedEntry("res://a".into()))
        );
    }
}

#[test]
fn a_path_that_leaves_the_root_is_not_written() {
    for path in ["res://../x", "res:///x", "res://a\\b", "/etc/x"] {
        let error = write(&[(path.into(), (Kind::File, Vec::new()))].into()).err();
        assert_eq!(error, Some(ArchiveError::InvalidPath(path.into())));
    }
}

#[test]
fn embedded_paths_are_told_apart_even_if_all_hashes_collide() {
    let pack = embed(None, |_| 1);
    assert!(pack.paths_in("res://").eq(files().keys()));
    assert!(pack.paths_in("res://m").eq(["res://main.scn"]));
    for (path, (_, bytes)) in files() {
        assert_eq!(pack.get(&path).unwrap().bytes().unwrap(), bytes);
    }
    assert!(pack.get("res://Main.scn").is_none());
}

#[test]
#[should_panic(expected = "same bake")]
fn tables_of_another_bake_are_refused() {
    embed(Some(0), |_| 0).get("res://main.scn");
}

proptest! {
    #![proptest_config(ProptestConfig {
        cases: 64,
        rng_seed: RngSeed::Fixed(2),
        failure_persistence: None,
        ..ProptestConfig::default()
    })]

    /// The index's hash is made right again, so that the damage reaches the checks behind it.
    #[test]
    fn damage_behind_a_right_hash_never_panics(
        flips in prop::collection::vec(prop::collection::vec((any::<prop::sample::Index>(), 0..8_u8), 1..4), 100),
    ) {
        let index = Header::read(&SAMPLE.0).unwrap().index_offset as usize;
        for flips in flips {
            let mut bytes = aligned([&SAMPLE.0]);
            for (at, bit) in flips {
                bytes[index + at.index(SAMPLE.0.len() - index)] ^= 1 << bit;
            }
            let stamp = xxh3_64(&bytes[index..]).to_le_bytes();
            bytes[24..32].copy_from_slice(&stamp);
            for (_, content) in unpack(&bytes).unwrap_or_default().values() {
                prop_assert!(files().values().any(|(_, known)| known == content));
            }
        }
    }

    #[test]
    fn what_is_written_is_found_again(
        seeds in prop::collection::btree_map("res://[ab]{1,3}(/[aé ]{1,9})?", ("[a-c]{0,9}", 0..200_usize), 0..9),
    ) {
        let grow = |(path, (text, times)): (_, (String, _))| (path, (Kind::File, text.repeat(times).into()));
        let files: Files = seeds.into_iter().map(grow).collect();
        let bytes = write(&files).unwrap();
        let archive = Archive::open(&bytes).unwrap();
        prop_assert!(files.keys().all(|path| archive.get(path).is_some_and(|entry| entry.path() == path)));
        prop_assert!(archive.get("res://c").is_none());
        prop_assert_eq!(unpack(&bytes), Ok(files));
    }
}
