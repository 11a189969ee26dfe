//! Frames as numbered PNG files.

use crate::error::{CaptureError, Result};
use std::io::{self, Cursor};
use std::path::Path;

pub(crate) fn name(frame: u64) -> String {
    format!("frame_{frame:06}.png")
}

/// The frame that a file of this name would hold.
pub(crate) fn number(file: &str) -> Option<u64> {
    let digits = file.strip_prefix("frame_")?.strip_suffix(".png")?;
    digits.parse().ok().filter(|&frame| name(frame) == file)
}

/// A PNG file of `rgba`, which must fill `size`.
pub fn encode_png(size: [u32; 2], rgba: &[u8]) -> Vec<u8> {
    let mut file = Vec::new();
    let mut encoder = png::Encoder::new(&mut file, size[0], size[1]);
    encoder.set_color(png::ColorType::Rgba);
    encoder.set_compression(png::Compression::Fast);
    let written = encoder.write_header().and_then(|mut writer| {
        writer.write_image_data(rgba)?;
        writer.finish()
    });
    written.expect("the pixels fill the size, and memory takes any write");
    file
}

/// The pixels of a file that [`encode_png`] made.
pub(crate) fn read(path: &Path) -> Result<Vec<u8>> {
    let decode = |file| -> io::Result<_> {
        let limits = png::Limits { bytes: usize::MAX };
        let mut reader = png::Decoder::new_with_limits(Cursor::new(file), limits).read_info()?;
        let mut rgba = vec![0; reader.output_buffer_size().unwrap_or(0)];
        reader.next_frame(&mut rgba)?;
        Ok(rgba)
    };
    let rgba = std::fs::read(path).and_then(decode);
    rgba.map_err(CaptureError::file("read", path))
}
