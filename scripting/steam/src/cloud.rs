//! Whole files in the cloud, through the bindings. The crate's writer never tells whether Steam has
//! kept the file, and its reader waits for ever on a read that Steam has refused to start.

use crate::{done, plain, refusal};
use perro_net::steam::{SteamError, SteamResult};
use std::ffi::CString;
use steamworks::{Client, sys};

/// The interface, which lives as long as the client, and `name` as a C string.
fn open(_: &Client, name: &str) -> SteamResult<(*mut sys::ISteamRemoteStorage, CString)> {
    // SAFETY: Steam runs while there is a client.
    let storage = unsafe { sys::SteamAPI_SteamRemoteStorage_v016() };
    if storage.is_null() {
        return Err(SteamError::Unavailable);
    }
    Ok((storage, CString::new(plain(name)?).map_err(refusal)?))
}

pub(crate) fn write(client: &Client, name: &str, bytes: &[u8]) -> SteamResult<()> {
    let (storage, file) = open(client, name)?;
    // SAFETY: see `open`; `bytes` has `size` bytes.
    let write = |size| unsafe {
        sys::SteamAPI_ISteamRemoteStorage_FileWrite(
            storage,
            file.as_ptr(),
            bytes.as_ptr().cast(),
            size,
        )
    };
    if i32::try_from(bytes.len()).is_ok_and(write) {
        return Ok(());
    }
    Err(refusal(format!(
        "Steam has not taken `{name}`; it may be over 100 MiB, or the cloud full or off"
    )))
}

pub(crate) fn read(client: &Client, name: &str) -> SteamResult<Vec<u8>> {
    let (storage, file) = open(client, name)?;
    done(client.remote_storage().file(name).exists(), name)?;
    // SAFETY: see `open`.
    let size = unsafe { sys::SteamAPI_ISteamRemoteStorage_GetFileSize(storage, file.as_ptr()) };
    let mut bytes = vec![0_u8; usize::try_from(size).map_err(refusal)?];
    let out = bytes.as_mut_ptr().cast();
    // SAFETY: see `open`; `out` has room for `size` bytes.
    let read =
        unsafe { sys::SteamAPI_ISteamRemoteStorage_FileRead(storage, file.as_ptr(), out, size) };
    done(read == size, name).map(|()| bytes)
}
