//! `perro dlc`: packs one folder of `dlcs/`, with its scripts as a dynamic library.

use super::build::wants_dev_profile;
use crate::workspace::{Goal, Variant, Workspace};
use crate::{Error, args::Place, cargo, project, report};
use clap::Args;
use perro_source::{Diagnostic, Edition, ResFolder};
use std::{fs, io, path::Path};

#[derive(Debug, Args)]
pub struct Dlc {
    /// The name of its folder in dlcs/
    #[arg(long)]
    name: String,
    #[command(flatten)]
    place: Place,
    /// Pack it even if a named asset is missing
    #[arg(long)]
    allow_missing: bool,
}

/// `name`, as the project spells it.
pub(super) fn find<'a>(files: &'a ResFolder, name: &str) -> Result<&'a str, Diagnostic> {
    files
        .dlcs()
        .find(|it| perro_source::is_same_dlc(it, name))
        .ok_or_else(|| match perro_source::dlc_name_fault(name) {
            Some(fault) => Diagnostic::error(format!("`{name}` cannot name a DLC: {fault}")),
            None => Diagnostic::error(format!("there is no folder `dlcs/{name}`"))
                .suggest(name, files.dlcs())
                .help("`perro new_dlc` makes one"),
        })
}

pub fn dlc(args: &Dlc) -> Result<(), Error> {
    let (root, dev_profile) = (project::find(&args.place.path)?, wants_dev_profile()?);
    let workspace = Workspace::hold(&root)?;
    let opened = project::open(&root, Variant::default())?;
    let (name, options) = (
        find(&opened.1, &args.name)?,
        project::options(args.allow_missing, Edition::Full),
    );
    let (_, mut sources) = project::read(&root, &opened, None, |warnings| {
        perro_bake::check(&root, &options, warnings)
    })?;
    sources.dlcs.retain(|it| it.0 == name);
    let mut code = None;
    if !sources.dlcs.is_empty() {
        let built = cargo::build(&workspace, &sources, Goal::Dlc { dev_profile })?;
        let library = built.library()?;
        code = Some(read_library(library).map_err(Error::file("load", library))?);
    }
    let out = root.join(".output").join("dlc").join(format!("{name}.dlc"));
    let dlc = perro_bake::Dlc {
        name,
        code,
        out: &out,
    };
    let packed =
        perro_bake::bake_dlc(&root, &dlc, &options, &mut Vec::new()).map_err(Error::Content)?;
    report::status("Parts", packed.parts);
    report::raw(&packed.sizes.to_string());
    report::status("Packed", out.display());
    Ok(())
}

/// Its bytes and its fingerprint, which a game must know before it loads any of it.
fn read_library(path: &Path) -> io::Result<(Vec<u8>, u64)> {
    // SAFETY: loading runs the library's initialisers, which are the project's own code. It is never unloaded.
    let library = Box::leak(Box::new(
        unsafe { libloading::Library::new(path) }.map_err(io::Error::other)?,
    ));
    // SAFETY: `perro_api` defines this symbol with this signature, in every version.
    let fingerprint = unsafe { library.get::<extern "C" fn() -> u64>("perro_fingerprint") }
        .map_err(io::Error::other)?;
    Ok((fs::read(path)?, fingerprint()))
}
