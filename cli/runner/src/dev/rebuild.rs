//! Has `perro` compile the scripts again, and loads the result.
//!
//! `PERRO_RELOAD_WITH` names the program, and `PERRO_RELOAD_IN` a folder that is this game's alone. It is
//! run as `perro rebuild FOLDER`, and prints nothing if no script has changed, or else the name of
//! the new library there and a number that changes with the crates that it was built against.

use super::folder::{Folder, lock};
use super::watch::Ready;
use crate::run::say;
use perro_modules::ResFiles;
use perro_scripting::Library;
use std::fs::{self, File};
use std::io::{self, Read};
use std::path::{Path, PathBuf};
use std::process::{Child, Command, Stdio};
use std::sync::mpsc::{Sender, channel};
use std::sync::{Arc, Mutex};
use std::time::Instant;

pub(super) struct Build {
    pub(super) library: &'static Library,
    /// 0 for those of the first library.
    pub(super) crates: u64,
    /// When the first of its files was saved.
    pub(super) since: Instant,
}

/// The game's folder, which is removed when this is dropped.
pub(super) struct Claim {
    folder: PathBuf,
    /// Its lock tells a later `perro dev` that the folder is in use, and its time when the scripts were read.
    file: File,
}

impl Claim {
    pub(super) fn take() -> Option<Self> {
        let folder = PathBuf::from(std::env::var_os("PERRO_RELOAD_IN")?);
        let file = File::open(folder.join("claim")).ok()?;
        // Only a sweep can have it, and for a moment.
        let _ = file.lock();
        Some(Self { folder, file })
    }

    /// Whether a script was saved while the first library was compiled.
    pub(super) fn is_behind(&self, files: &Folder) -> bool {
        let read = self.file.metadata().and_then(|it| it.modified()).ok();
        let scripts = files
            .files_in("")
            .into_iter()
            .filter(|it| it.ends_with(".rs"));
        let mut paths = scripts
            .map(|it| perro_source::shown(&it))
            .chain(["deps.toml".to_owned()]);
        paths.any(|it| {
            files
                .project
                .join(it)
                .metadata()
                .and_then(|it| it.modified())
                .ok()
                > read
        })
    }
}

impl Drop for Claim {
    fn drop(&mut self) {
        // What is left, a later `perro dev` removes.
        let _ = fs::remove_dir_all(&self.folder);
    }
}

/// Ends the compiler when it is dropped.
pub(super) struct Builder(Arc<Mutex<Option<Child>>>);

/// What `perro` printed, unless it failed.
fn compile(
    perro: &Path,
    folder: &Path,
    running: &Mutex<Option<Child>>,
) -> io::Result<Option<String>> {
    let mut command = Command::new(perro);
    let mut child = command
        .arg("rebuild")
        .arg(folder)
        .stdin(Stdio::null())
        .stdout(Stdio::piped())
        .spawn()?;
    let (output, mut text) = (child.stdout.take(), String::new());
    *lock(running) = Some(child);
    output
        .map(|mut it| it.read_to_string(&mut text))
        .transpose()?;
    let child = lock(running).take();
    Ok(child
        .map(|mut it| it.wait())
        .transpose()?
        .is_some_and(|it| it.success())
        .then_some(text))
}

impl Builder {
    /// Also gives the way to ask for a build, by the time of the save.
    pub(super) fn start(claim: &Claim, ready: Sender<Ready>) -> Option<(Self, Sender<Instant>)> {
        let (perro, folder) = (
            PathBuf::from(std::env::var_os("PERRO_RELOAD_WITH")?),
            claim.folder.clone(),
        );
        let builder = Self(Arc::default());
        let ((ask, asked), running) = (channel(), builder.0.clone());
        let serve = move || {
            let mut previous = None::<PathBuf>;
            while let Ok(since) = asked.recv() {
                asked.try_iter().for_each(drop);
                let compiled = compile(&perro, &folder, &running);
                let text = compiled.inspect_err(|error| {
                    say(&format!("error: cannot start {}: {error}", perro.display()))
                });
                // `perro` has said why it failed.
                let Ok(Some(text)) = text else { continue };
                let built = text
                    .trim()
                    .split_once(' ')
                    .and_then(|(name, it)| Some((name, it.parse().ok()?)));
                let Some((name, crates)) = built else {
                    continue;
                };
                match crate::system::load_library(&folder.join(name)) {
                    Ok(library) => drop(ready.send(Ready::Scripts(Build {
                        library,
                        crates,
                        since,
                    }))),
                    Err(error) => say(&error.to_string()),
                }
                // A loaded library needs its file only for the lines of a trace. Windows keeps it.
                let _ = previous.replace(folder.join(name)).map(fs::remove_file);
            }
        };
        std::thread::Builder::new()
            .name("perro build".into())
            .spawn(serve)
            .ok()?;
        Some((builder, ask))
    }
}

impl Drop for Builder {
    fn drop(&mut self) {
        let _ = lock(&self.0).as_mut().map(Child::kill);
    }
}
