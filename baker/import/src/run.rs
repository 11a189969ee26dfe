//! The one way in to every importer. Whatever a file holds, the result is entries or an error.

use std::panic::{AssertUnwindSafe, catch_unwind};

use perro_assets::{Files, Import, ImportOptions, Imported, Importer, Kind};
use perro_source::{Diagnostic, Source, shown};

use crate::format_of;

const LFS_POINTER: &[u8] = b"version https://git-lfs.github.com/spec/";

/// Why a file gave no entries.
#[derive(Clone, Debug)]
pub struct Failed {
    /// The fault.
    pub error: Diagnostic,
    /// The mentions, scripts and warnings that were found, with any further errors; no parts.
    pub notes: Imported,
}

impl Failed {
    /// Whether [`Self::error`] says that a scene's template is missing.
    pub fn lacks_templates(&self) -> bool {
        self.notes.mentions.iter().any(|it| it.kind == Kind::Scene)
    }
}

impl From<Diagnostic> for Box<Failed> {
    fn from(error: Diagnostic) -> Self {
        let notes = Imported::default();
        Self::new(Failed { error, notes })
    }
}

/// Imports the content of the file at `path`. A file of no known format gives no parts.
pub fn import(
    path: &str,
    bytes: &[u8],
    files: &dyn Files,
    options: ImportOptions,
) -> Result<Imported, Box<Failed>> {
    let mut import = Import::new(path, bytes, files);
    import.options = options;
    let format = format_of(import.path.file);
    format.map_or_else(|| Ok(Imported::default()), |format| run(format, import))
}

/// Imports content that a script supplies as an image, a model, a sound or a scene. The importer
/// is chosen by `kind`, and tells that kind's formats apart itself.
pub fn import_as(
    kind: Kind,
    path: &str,
    bytes: &[u8],
    files: &dyn Files,
) -> Result<Imported, Box<Failed>> {
    let importer = crate::kinds::importer_of(kind)
        .ok_or_else(|| Diagnostic::error(format!("{} has no importer", kind.noun())))?;
    run((kind, importer), Import::new(path, bytes, files))
}

fn run((kind, importer): (Kind, Importer), mut job: Import<'_>) -> Result<Imported, Box<Failed>> {
    if let Some(error) = lfs_pointer(job.path.file, job.bytes) {
        return Err(error.into());
    }
    if job.bytes.is_empty() && matches!(kind, Kind::Image | Kind::Sound | Kind::Model) {
        let message = format!("the file is empty, so it is not {}", kind.noun());
        return Err(job.error(message).into());
    }
    let error = match catch_unwind(AssertUnwindSafe(|| importer(&mut job))) {
        Ok(Ok(())) => return Ok(job.out),
        Ok(Err(error)) => error,
        Err(panic) => {
            let text = panic.downcast_ref::<String>().map(String::as_str);
            let text = text.or_else(|| panic.downcast_ref::<&str>().copied());
            job.error(format!("the importer panicked: {}", text.unwrap_or("?")))
                .help("the file may be damaged, but the panic is a bug in Perro")
        }
    };
    let mut notes = job.out;
    notes.parts.clear();
    Err(Box::new(Failed { error, notes }))
}

/// The error for a file that is Git LFS's stand-in for the real one.
pub(crate) fn lfs_pointer(path: &str, bytes: &[u8]) -> Option<Diagnostic> {
    (bytes.len() < 1024 && bytes.starts_with(LFS_POINTER)).then(|| {
        let source = Source::new(shown(path), String::from_utf8_lossy(bytes));
        let at = source.at(0..LFS_POINTER.len());
        at.error(format!(
            "`{path}` is only a Git LFS pointer; fetch its content with `git lfs pull`"
        ))
    })
}

#[cfg(test)]
mod tests {
    use std::collections::BTreeMap;

    use super::*;

    #[test]
    fn a_panic_a_pointer_and_an_empty_file_are_errors_that_name_file_and_cause() {
        let pointer = [LFS_POINTER, b"v1\noid sha256:00\nsize 12\n"].concat();
        let cases: [(&[u8], _); 3] = [(b"x", "boom"), (&pointer, "Git LFS"), (b"", "empty")];
        for (bytes, cause) in cases {
            let none = BTreeMap::new();
            let job = Import::new("res://a.png", bytes, &none);
            let error = run((Kind::Image, |_| panic!("boom")), job)
                .unwrap_err()
                .error;
            assert!(error.message().contains(cause), "{error}");
            assert_eq!(error.file(), Some("res/a.png"));
        }
    }
}
