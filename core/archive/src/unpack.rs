//! Reads a frame of zstd.

/// Whether `frame` has filled all of `out`.
#[cfg(not(target_family = "wasm"))]
pub(crate) fn fill(frame: &[u8], out: &mut [u8]) -> bool {
    zstd::bulk::decompress_to_buffer(frame, out).is_ok_and(|filled| filled == out.len())
}

/// The size that `frame` claims for its content.
#[cfg(not(target_family = "wasm"))]
pub(crate) fn size(frame: &[u8]) -> Option<u64> {
    zstd::zstd_safe::get_frame_content_size(frame).ok()?
}

#[cfg(target_family = "wasm")]
pub(crate) fn fill(frame: &[u8], out: &mut [u8]) -> bool {
    let filled = ruzstd::decoding::FrameDecoder::new().decode_all(frame, out);
    filled.is_ok_and(|filled| filled == out.len())
}

#[cfg(target_family = "wasm")]
pub(crate) fn size(frame: &[u8]) -> Option<u64> {
    let mut decoder = ruzstd::decoding::FrameDecoder::new();
    decoder.init(frame).ok().map(|()| decoder.content_size())
}
