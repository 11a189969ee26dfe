//! Imports sounds, and decodes the ones that stay compressed.
//!
//! Every file is decoded once at import, so its length is counted and never taken from a header.

mod container;
mod decoder;
mod error;
mod mp4;
mod recorder;
mod stream;
#[cfg(test)]
mod tests;
mod wav;

use perro_assets::Import;
use perro_source::Diagnostic;

pub use error::SoundError;
pub use stream::Stream;

/// An [`Importer`](perro_assets::Importer).
pub fn import(import: &mut Import<'_>) -> Result<(), Diagnostic> {
    let mut warnings = Vec::new();
    let sound = perro_jobs::catch(|| {
        if wav::is_wav(import.bytes) {
            wav::read(import.bytes, &mut warnings)
        } else {
            container::read(import.bytes, &mut warnings)
        }
    });
    let sound = sound.unwrap_or(Err(SoundError::Damaged("the decoder gave up")));
    let sound = sound.map_err(|error| import.error(error.to_string()))?;
    warnings
        .iter()
        .for_each(|warning| import.warn(warning.to_string()));
    import.emit("", &sound)
}
