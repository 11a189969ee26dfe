//! Mounts the DLCs that a player has installed. No code of one is loaded until all of it has passed.

use crate::Parts;
use crate::run::say;
use perro_archive::{Archive, ArchiveError, Label};
use perro_assets::has_extension;
use perro_baked::Settings;
use perro_scripting::Library;
use std::collections::BTreeSet;
use std::env::consts::DLL_EXTENSION;
use std::fs::{self, File};
use std::path::Path;

pub(crate) struct Dlc {
    pub(crate) name: String,
    pub(crate) archive: Archive<'static>,
    pub(crate) library: Option<&'static Library>,
}

/// Why a file is skipped.
#[derive(Debug, thiserror::Error)]
enum Fault {
    #[error(transparent)]
    Io(#[from] std::io::Error),
    #[error(transparent)]
    Archive(#[from] ArchiveError),
    #[error("the DLC `{0}` is mounted already")]
    Twice(String),
    #[error("it needs the part `{0}`, which this game was built without")]
    Part(String),
    #[error(
        "its scripts were built for another engine ({0}) than this game's ({1}), so it must be built again"
    )]
    Engine(String, String),
    #[error("a game that is profiled cannot run its scripts")]
    Profiled,
    #[error("{0}")]
    Load(String),
}

/// Those in the player's data folder, and then those beside the game.
pub(crate) fn mount_all(settings: &Settings, parts: &Parts) -> Vec<Dlc> {
    let own = perro_modules::data_folder()
        .join(settings.dlc_folder())
        .join("dlc");
    let beside = std::env::current_exe().map(|it| it.with_file_name("dlc"));
    let mut dlcs = Vec::new();
    for folder in [&own].into_iter().chain(&beside) {
        let files = fs::read_dir(folder)
            .into_iter()
            .flatten()
            .flatten()
            .map(|it| it.path());
        for file in
            BTreeSet::from_iter(files.filter(|it| has_extension(&it.to_string_lossy(), "dlc")))
        {
            match mount(&file, &own.join(".code"), parts, &dlcs) {
                Ok(dlc) => dlcs.push(dlc),
                Err(fault) => say(&format!("warning: {} is skipped: {fault}", file.display())),
            }
        }
    }
    dlcs
}

/// The system loads code only from a file, so that is copied into the folder `unpacked`.
fn mount(file: &Path, unpacked: &Path, parts: &Parts, mounted: &[Dlc]) -> Result<Dlc, Fault> {
    // SAFETY: like the game's own executable, an installed file is replaced by a rename, and never written to.
    let bytes = Box::leak(Box::new(unsafe { memmap2::Mmap::map(&File::open(file)?) }?));
    let archive = Archive::open(bytes)?;
    let Label {
        name,
        parts: needed,
        code,
    } = Label::of(&archive)?;
    let engine = Label::build(perro_scripting::fingerprint());
    if mounted
        .iter()
        .any(|it| perro_source::is_same_dlc(&it.name, &name))
    {
        return Err(Fault::Twice(name));
    }
    if let Some(part) = needed.into_iter().find(|it| !parts.has(it)) {
        return Err(Fault::Part(part));
    }
    let library = match code {
        None => None,
        Some(other) if other != engine => return Err(Fault::Engine(other, engine)),
        Some(_) if !parts.dlc_scripts => return Err(Fault::Profiled),
        Some(_) => {
            let copy = unpacked.join(format!(
                "{:016x}.{DLL_EXTENSION}",
                perro_ids::string_to_u64(&name)
            ));
            perro_source::write_if_changed(
                &copy,
                &archive
                    .get(Label::CODE)
                    .ok_or(ArchiveError::NotADlc)?
                    .bytes()?,
            )?;
            Some(
                crate::system::load_library(&copy)
                    .map_err(|it| Fault::Load(it.to_string().replacen("error: ", "", 1)))?,
            )
        }
    };
    Ok(Dlc {
        name,
        archive,
        library,
    })
}
