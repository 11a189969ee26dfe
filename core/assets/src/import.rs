//! The import of one source file. An importer sees nothing but its [`Import`], so its result
//! follows from the file, the options and the other files that it asked for: a cache keys on those.

use std::collections::BTreeMap;

use perro_source::{Diagnostic, Edition, Location, ResFolder, Source, shown, text_of};

use crate::{Asset, AssetPath, Baked, Bytes, Kind};

/// Turns one file into entries. The same input must always give the same bytes.
pub type Importer = fn(&mut Import<'_>) -> Result<(), Diagnostic>;

/// The other files of a project, by `res://` path.
pub trait Files: Sync {
    /// Whether a file has exactly this path.
    fn contains(&self, path: &str) -> bool;
    /// Its bytes. The error has no location.
    fn read(&self, path: &str) -> Result<Vec<u8>, Diagnostic>;
}

impl Files for ResFolder {
    fn contains(&self, path: &str) -> bool {
        self.contains(path)
    }

    fn read(&self, path: &str) -> Result<Vec<u8>, Diagnostic> {
        Ok(self.read(path)?)
    }
}

/// Files in memory.
impl Files for BTreeMap<String, Vec<u8>> {
    fn contains(&self, path: &str) -> bool {
        self.contains_key(path)
    }

    fn read(&self, path: &str) -> Result<Vec<u8>, Diagnostic> {
        let missing = || Diagnostic::error(format!("`{path}` does not exist"));
        self.get(path).cloned().ok_or_else(missing)
    }
}

/// The project's settings that change what an import gives.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct ImportOptions {
    /// Stores images in a GPU's block format, which loses detail.
    pub block_compression: bool,
    /// Decides which nodes a scene has.
    pub edition: Edition,
    /// Leaves the numbers of lines out of a scene, so that its layout changes no byte of a shipped game.
    pub is_shipped: bool,
}

/// One entry that a file gives.
#[derive(Clone, Debug)]
pub struct Part {
    /// What follows the imported path in the entry's path: nothing, or such as `:mesh[0]`.
    pub suffix: String,
    /// What the bytes are.
    pub kind: Kind,
    /// The rkyv root.
    pub bytes: Bytes,
}

/// A place where a file names another.
#[derive(Clone, Debug)]
pub struct Mention {
    /// The path as written.
    pub path: String,
    /// What it has to be; [`Kind::File`] for anything.
    pub kind: Kind,
    /// What a shader has to be for.
    pub role: Option<crate::ShaderKind>,
    /// Where it is written, unless the file is not text.
    pub at: Option<Location>,
}

/// All that an import gave.
#[derive(Clone, Debug, Default)]
pub struct Imported {
    /// The entries.
    pub parts: Vec<Part>,
    /// The assets that those need. Whether they exist is for the caller to check.
    pub mentions: Vec<Mention>,
    /// The scripts that a scene attaches, and where.
    pub scripts: Vec<(String, Location)>,
    /// Likely mistakes.
    pub warnings: Vec<Diagnostic>,
}

impl Imported {
    /// The part with this suffix, if it is a `T`.
    pub fn part<T: Asset>(&self, suffix: &str) -> Option<Baked<T>> {
        let is_it = |part: &&Part| part.suffix == suffix && part.kind == T::KIND;
        Baked::read(self.parts.iter().find(is_it)?.bytes.clone()).ok()
    }
}

/// One file on its way to becoming entries.
pub struct Import<'a> {
    /// The file, with [`AssetPath::LINEAR`] if that form of an image is wanted.
    pub path: AssetPath<'a>,
    /// Its content.
    pub bytes: &'a [u8],
    /// The files beside it.
    pub files: &'a dyn Files,
    /// The project's settings.
    pub options: ImportOptions,
    /// The result so far.
    pub out: Imported,
}

impl<'a> Import<'a> {
    /// An import with the default options.
    pub fn new(path: &'a str, bytes: &'a [u8], files: &'a dyn Files) -> Self {
        Self {
            path: AssetPath::split(path),
            bytes,
            files,
            options: ImportOptions::default(),
            out: Imported::default(),
        }
    }

    /// Runs `importer` on a file that has no others beside it.
    pub fn alone(importer: Importer, path: &str, bytes: &[u8]) -> Result<Imported, Diagnostic> {
        let none = BTreeMap::new();
        let mut import = Import::new(path, bytes, &none);
        importer(&mut import).map(|()| import.out)
    }

    /// The file's text.
    pub fn source(&self) -> Result<Source, Diagnostic> {
        text_of(self.path.file, self.bytes)
    }

    /// The text of another file.
    pub fn source_of(&self, path: &str) -> Result<Source, Diagnostic> {
        text_of(path, &self.files.read(path)?)
    }

    /// An error about the file as a whole.
    pub fn error(&self, message: impl Into<String>) -> Diagnostic {
        Diagnostic::error(message).in_file(shown(self.path.file))
    }

    /// Warns about the file as a whole.
    pub fn warn(&mut self, message: impl Into<String>) {
        let warning = Diagnostic::warning(message).in_file(shown(self.path.file));
        self.out.warnings.push(warning);
    }

    /// Notes that the file needs the asset at `path`.
    pub fn mention(&mut self, path: &str, kind: Kind, at: Option<&Location>) {
        let (path, at) = (path.to_owned(), at.cloned());
        self.out.mentions.push(Mention {
            path,
            kind,
            role: None,
            at,
        });
    }

    /// Adds an entry. `suffix` is empty for the file's own.
    pub fn emit<T: Asset>(&mut self, suffix: &str, asset: &T) -> Result<(), Diagnostic> {
        let baked = Baked::new(asset).map_err(|error| self.error(error.to_string()))?;
        self.out.parts.push(Part {
            suffix: suffix.to_owned(),
            kind: T::KIND,
            bytes: baked.bytes().clone(),
        });
        Ok(())
    }
}
