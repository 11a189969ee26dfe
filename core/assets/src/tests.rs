use crate::{Asset, AssetError, Baked, FileId, Kind};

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
