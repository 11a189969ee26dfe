//! One file, wherever it is, imported outside any bake.

use std::fs::{self, File};
use std::path::{self, Path, PathBuf};

use perro_archive::is_entry_path;
use perro_assets::{Files, ImportOptions, Imported};
use perro_source::Diagnostic;
use rkyv::util::AlignedVec;

pub(crate) struct Loose {
    /// What it goes by: below its project's `res/`, or else below its own folder.
    pub(crate) path: String,
    pub(crate) bytes: AlignedVec<16>,
    root: PathBuf,
}

impl Loose {
    pub(crate) fn read(file: &Path) -> Result<Self, Diagnostic> {
        let unreadable = |cause| {
            Diagnostic::error(format!("cannot read the file: {cause}"))
                .in_file(file.display().to_string())
        };
        let mut bytes = AlignedVec::new();
        let read = File::open(file).and_then(|mut it| bytes.extend_from_reader(&mut it));
        let absolute = read
            .and_then(|_| path::absolute(file))
            .map_err(unreadable)?;

        let is_res =
            |folder: &&Path| folder.ends_with("res") && folder.join("../project.toml").is_file();
        let root = absolute.ancestors().find(is_res).or(absolute.parent());
        let root = root.unwrap_or(&absolute);
        let inside = absolute.iter().skip(root.iter().count());
        let path = format!(
            "res://{}",
            Vec::from_iter(inside.map(|it| it.to_string_lossy())).join("/")
        );
        Ok(Self {
            path,
            bytes,
            root: root.to_owned(),
        })
    }

    pub(crate) fn import(&self, warnings: &mut Vec<Diagnostic>) -> Result<Imported, Diagnostic> {
        let imported = perro_import::import(
            &self.path,
            &self.bytes,
            &Beside(&self.root),
            ImportOptions::default(),
        );
        let mut imported = imported.map_err(|failed| {
            warnings.extend(failed.notes.warnings);
            failed.error
        })?;
        warnings.append(&mut imported.warnings);
        Ok(imported)
    }
}

/// The files below a folder, which is not listed: it may be a whole home.
struct Beside<'a>(&'a Path);

impl Files for Beside<'_> {
    fn contains(&self, path: &str) -> bool {
        is_entry_path(path) && self.0.join(&path["res://".len()..]).is_file()
    }

    fn read(&self, path: &str) -> Result<Vec<u8>, Diagnostic> {
        if !self.contains(path) {
            return Err(Diagnostic::error(format!("`{path}` does not exist")));
        }
        let bytes = fs::read(self.0.join(&path["res://".len()..]));
        bytes.map_err(|cause| Diagnostic::error(format!("cannot read `{path}`: {cause}")))
    }
}
