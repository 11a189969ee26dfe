//! `perro clean`: removes what was compiled, and nothing that cannot be made again.

use crate::{Error, args, project, report, session, workspace::Workspace};
use std::{fs, io, io::ErrorKind, path::Path};

/// All that Perro keeps in the machine's cache, which may be a folder that holds other things too.
const CACHED: [&str; 3] = ["build", "engine", "imports"];

fn remove(folder: &Path) -> Result<(), Error> {
    match fs::remove_dir_all(folder) {
        Err(error) if error.kind() == ErrorKind::NotFound => {
            report::status("Absent", folder.display())
        }
        removed => removed
            .map(|()| report::status("Removed", folder.display()))
            .map_err(Error::file("delete", folder))?,
    }
    Ok(())
}

pub fn clean(args: &args::Clean) -> Result<(), Error> {
    if args.cache {
        let cache = perro_bake::machine_cache().ok_or(Error::NoCache)?;
        return CACHED.iter().try_for_each(|name| remove(&cache.join(name)));
    }
    let workspace = Workspace::hold(&project::find(&args.place.path)?)?;
    if session::is_running(&workspace.target) {
        let cause = io::Error::other("`perro dev` is running from it");
        return Err(Error::file("delete", &workspace.target)(cause));
    }
    remove(&workspace.target)
}
