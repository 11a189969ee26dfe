//! Loads scripts from a dynamic library: a project's in dev, or a DLC's.

use crate::error::RunError;
use perro_scripting::Library;
use std::path::Path;

pub(crate) fn load_library(path: &Path) -> Result<&'static Library, RunError> {
    // SAFETY: loading runs the library's initialisers, which are the project's own code. It is
    // never unloaded, so what it holds lives as long as the process.
    let file = Box::leak(Box::new(unsafe { libloading::Library::new(path) }?));
    // SAFETY: `perro_api` defines this symbol with this signature, in every version.
    let fingerprint = unsafe { file.get::<extern "C" fn() -> u64>("perro_fingerprint") }?;
    if fingerprint() != perro_scripting::fingerprint() {
        return Err(RunError::Fingerprint);
    }
    // SAFETY: the symbol is a `static` `&Library`, and by the fingerprint one of our layout.
    Ok(unsafe { **file.get::<*const &'static Library>("PERRO_SCRIPTS")? })
}
