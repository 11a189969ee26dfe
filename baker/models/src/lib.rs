//! Imports glTF 2.0 files: `.gltf` and `.glb`.
//!
//! Nothing in a file is trusted. Each index is checked where it is followed, and memory is
//! charged to a budget before it is taken.

mod accessor;
mod budget;
mod buffers;
mod clip;
mod compression;
mod contents;
mod document;
mod error;
mod material;
mod mesh;
mod names;
mod parts;
mod pictures;
mod primitive;
mod refine;
mod scene;
mod skeleton;
#[cfg(test)]
mod tests;
mod tree;
mod uri;
mod vertices;

use perro_assets::Import;
use perro_source::Diagnostic;

use crate::budget::Budget;
use crate::buffers::Data;
use crate::error::Result;

/// An [`Importer`](perro_assets::Importer). It gives a [`perro_model::Model`] and the entries that
/// it lists.
pub fn import(import: &mut Import<'_>) -> Result<(), Diagnostic> {
    let (root, chunk) = document::read(import)?;
    if let Some(warning) = document::ignored_extensions(&root) {
        import.warn(warning);
    }
    let data = Data::load(&root, chunk, import);
    let result = parts::emit(&data, import);
    // Which job the budget fails depends on the threads, so that error names none.
    (data.budget.check().and(result)).map_err(|error| import.error(error.to_string()))
}

/// The file's default scene as `.scn` text, for `root_of`. No other file is read.
pub fn scene_text(import: &mut Import<'_>) -> Result<String, Diagnostic> {
    let (root, _) = document::read(import)?;
    let text = scene::text(&root, import.path.file, &Budget::new(import.bytes.len()));
    text.map_err(|error| import.error(error.to_string()))
}

/// The result of `work` for each item and its index, or the error of the first that fails.
fn in_parallel<T: Sync, R: Send>(
    items: &[T],
    work: impl Fn(usize, &T) -> Result<R> + Sync,
) -> Result<Vec<R>> {
    let mut results: Vec<_> = items.iter().map(|_| None).collect();
    perro_jobs::for_each_mut(&mut results, |index, result| {
        *result = Some(work(index, &items[index]));
    });
    results.into_iter().flatten().collect()
}
