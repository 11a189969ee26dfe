//! Hears of saved files, and has them imported or compiled on threads of their own. The game takes
//! the results in between frames.

use super::folder::{Folder, Refreshed};
use super::rebuild::{Build, Builder, Claim};
use super::reload::Reloader;
use crate::engine::Engine;
use crate::error::RunError;
use crate::run::say;
use notify::event::{AccessKind, AccessMode, CreateKind, ModifyKind};
use notify::{Event, EventKind, RecursiveMode, Watcher};
use perro_baked::Settings;
use perro_scripting::Host;
use std::collections::BTreeSet;
use std::path::Path;
use std::sync::Arc;
use std::sync::mpsc::{Receiver, Sender, channel};
use std::time::{Duration, Instant};

/// A save is over when nothing has happened for this long, or at the latest after the second.
const QUIET: (Duration, Duration) = (Duration::from_millis(10), Duration::from_millis(250));

const FOLDERS: [&str; 2] = ["res", "dlcs"];

/// Files and folders that have changed, counted from the project's folder with `/` between the names.
pub(crate) struct Saved {
    paths: BTreeSet<String>,
    /// When the first did.
    pub(super) since: Instant,
}

impl Saved {
    pub(crate) fn of(paths: impl IntoIterator<Item = String>) -> Self {
        Self {
            paths: paths.into_iter().collect(),
            since: Instant::now(),
        }
    }

    /// Whether the file is one of them, or inside one. `res://` paths work too.
    pub(super) fn has(&self, file: &str) -> bool {
        let file = perro_source::shown(file);
        let folders = file.match_indices('/').map(|(end, _)| &file[..end]);
        folders.chain([&*file]).any(|it| self.paths.contains(it))
    }

    fn has_any_in_res(&self, is_wanted: impl Fn(&str) -> bool) -> bool {
        self.paths
            .iter()
            .any(|it| it.split('/').next().is_some_and(|it| FOLDERS.contains(&it)) && is_wanted(it))
    }

    /// What is no file now may be a folder of scripts that came or went.
    fn may_change_scripts(&self, project: &Path) -> bool {
        self.has("deps.toml")
            || self.has_any_in_res(|it| it.ends_with(".rs") || !project.join(it).is_file())
    }

    pub(crate) fn refresh(&self, folder: &Folder) -> Refreshed {
        if !self.has_any_in_res(|it| !it.ends_with(".rs")) {
            return Refreshed::default();
        }
        let refreshed = folder.refresh(&|file| self.has(file));
        refreshed
            .inspect_err(|error| say(&error.to_string()))
            .unwrap_or_default()
    }
}

pub(super) enum Ready {
    Files(Saved, Refreshed),
    Scripts(Build),
}

/// Where the system tells when a writer closes a file, that is waited for, so that half a file is never read.
fn is_a_save(kind: EventKind) -> bool {
    match kind {
        EventKind::Access(how) => how == AccessKind::Close(AccessMode::Write),
        EventKind::Create(CreateKind::File)
        | EventKind::Modify(ModifyKind::Data(_) | ModifyKind::Metadata(_)) => {
            !cfg!(target_os = "linux")
        }
        _ => true,
    }
}

fn paths_of(event: notify::Result<Event>, project: &Path) -> Vec<String> {
    let event =
        event.inspect_err(|error| say(&format!("warning: a saved file may go unnoticed: {error}")));
    match event {
        Ok(event) if event.need_rescan() => FOLDERS.map(String::from).into(),
        Ok(event) if is_a_save(event.kind) => {
            let inside = event
                .paths
                .iter()
                .filter_map(|it| it.strip_prefix(project).ok()?.to_str());
            inside
                .map(|it| it.replace(std::path::MAIN_SEPARATOR, "/"))
                .collect()
        }
        _ => Vec::new(),
    }
}

fn serve(
    saves: &Receiver<Saved>,
    folder: &Folder,
    rebuild: &Sender<Instant>,
    ready: &Sender<Ready>,
) {
    while let Ok(mut saved) = saves.recv() {
        while saved.since.elapsed() < QUIET.1
            && let Ok(more) = saves.recv_timeout(QUIET.0)
        {
            saved.paths.extend(more.paths);
        }
        // Nobody is left to hear only once the game has ended.
        if saved.may_change_scripts(&folder.project) {
            let _ = rebuild.send(saved.since);
        }
        let refreshed = saved.refresh(folder);
        let _ = ready.send(Ready::Files(saved, refreshed));
    }
}

/// A game that follows its files.
pub(super) struct Live {
    reloader: Reloader,
    ready: Receiver<Ready>,
    _builder: Builder,
    watcher: Option<notify::RecommendedWatcher>,
}

impl Live {
    /// `None` unless `perro dev` has asked for it. If the system cannot watch, the game runs without.
    pub(super) fn start(claim: &Claim, folder: Arc<Folder>, settings: &Settings) -> Option<Self> {
        let ((report, ready), (save, saves)) = (channel(), channel());
        let (builder, rebuild) = Builder::start(claim, report.clone())?;
        let watch = || {
            let (project, files) = (folder.project.clone(), folder.clone());
            let mut watcher = notify::recommended_watcher(move |event| {
                let paths = paths_of(event, &project);
                let _ = (!paths.is_empty()).then(|| save.send(Saved::of(paths)));
            })?;
            watcher.watch(&folder.project, RecursiveMode::NonRecursive)?;
            for inner in FOLDERS
                .map(|it| folder.project.join(it))
                .iter()
                .filter(|it| it.is_dir())
            {
                watcher.watch(inner, RecursiveMode::Recursive)?;
            }
            let _ = claim
                .is_behind(&folder)
                .then(|| rebuild.send(Instant::now()));
            let thread = std::thread::Builder::new()
                .name("perro watch".into())
                .stack_size(8 << 20);
            thread.spawn(move || serve(&saves, &files, &rebuild, &report))?;
            notify::Result::Ok(watcher)
        };
        let watcher = watch().inspect_err(|error| {
            say(&format!(
                "warning: saved files will not be reloaded: {error}"
            ))
        });
        Some(Self {
            reloader: Reloader::new(folder, settings),
            ready,
            _builder: builder,
            watcher: watcher.ok(),
        })
    }

    pub(super) fn take_in(&mut self, engine: &mut Engine, host: &Host) -> Result<(), RunError> {
        self.ready.try_iter().try_for_each(|ready| match ready {
            Ready::Files(saved, refreshed) => {
                // The folder itself was replaced. While it is absent, there is nothing to watch.
                for name in FOLDERS.into_iter().filter(|it| saved.has(it)) {
                    let folder = self.reloader.folder.project.join(name);
                    let _ = self
                        .watcher
                        .as_mut()
                        .map(|it| it.watch(&folder, RecursiveMode::Recursive));
                }
                self.reloader.files(engine, host.tables, &saved, refreshed)
            }
            Ready::Scripts(build) => self.reloader.scripts(engine, host, &build),
        })
    }
}
