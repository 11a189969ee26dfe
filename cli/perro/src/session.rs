//! The folder of one running game, `target/run/PID/`: its libraries, and how to make the next.
//!
//! Cargo needs as long to find nothing to do as the compiler does for a small edit. So while the
//! scripts' dependencies stay, the compiler is run directly, as Cargo last ran it.

use crate::rustc::Invocation;
use crate::workspace::{self, Goal, Sources, Variant, Workspace};
use crate::{Error, cargo, disk, machine::Engine, project};
use perro_source::{ResFolder, Selection};
use serde::{Deserialize, Serialize};
use std::env::consts::DLL_EXTENSION;
use std::fs::{self, File};
use std::path::{Path, PathBuf};
use std::time::{Duration, SystemTime};
use walkdir::WalkDir;

/// How long a game has to lock its claim, once `perro dev` has made it.
const GRACE: Duration = Duration::from_secs(60);

#[derive(Serialize, Deserialize)]
pub struct Session {
    #[serde(skip)]
    pub folder: PathBuf,
    goal: Goal,
    /// What `project.toml` said when the game started.
    variant: Variant,
    exclusions: Vec<String>,
    steam: Option<u32>,
    /// How many libraries were made, and how often Cargo had to make one.
    libraries: u64,
    crates: u64,
    /// Digests of the latest library's scripts, and of what it depends on.
    scripts: u64,
    dlcs: u64,
    dependencies: u64,
    compiler: Option<Invocation>,
}

fn is_claimed(folder: &Path) -> Option<bool> {
    Some(File::open(folder.join("claim")).ok()?.try_lock().is_err())
}

/// Whether a game that reloads is running from `target`.
pub fn is_running(target: &Path) -> bool {
    let mut folders = fs::read_dir(target.join("run"))
        .into_iter()
        .flatten()
        .flatten();
    folders.any(|it| is_claimed(&it.path()) == Some(true))
}

/// Removes the folders of games that were killed.
fn sweep(run: &Path) {
    for folder in fs::read_dir(run).into_iter().flatten().flatten() {
        let age = folder
            .metadata()
            .and_then(|it| it.modified())
            .ok()
            .and_then(|it| it.elapsed().ok());
        if is_claimed(&folder.path()) == Some(false) && age > Some(GRACE) {
            let _ = fs::remove_dir_all(folder.path());
        }
    }
}

impl Session {
    /// Builds `goal`, and gives the runner too. The scripts were read at `since`.
    pub fn start(
        workspace: &Workspace,
        sources: &Sources,
        goal: Goal,
        since: SystemTime,
    ) -> Result<(Self, PathBuf), Error> {
        let run = workspace.target.join("run");
        sweep(&run);
        let folder = run.join(std::process::id().to_string());
        let mut session = Self {
            folder,
            goal,
            variant: sources.variant,
            exclusions: sources.exclusions.clone(),
            steam: sources.steam,
            dlcs: 0,
            libraries: 0,
            crates: 0,
            scripts: 0,
            dependencies: 0,
            compiler: None,
        };
        let runner = session.build_with_cargo(workspace, sources)?;
        let claim = session.folder.join("claim");
        File::create(&claim)
            .and_then(|it| it.set_modified(since))
            .map_err(Error::file("create", &claim))?;
        session.save(workspace, sources)?;
        Ok((session, runner))
    }

    /// The latest. Each has a name of its own, or the system would hand back the one that is loaded.
    pub fn library(&self) -> PathBuf {
        self.folder
            .join(format!("scripts-{}.{DLL_EXTENSION}", self.libraries))
    }

    /// The next command may start Cargo before the runner has loaded the library, and Cargo's own
    /// file is at times absent or half written. So it is copied.
    fn build_with_cargo(
        &mut self,
        workspace: &Workspace,
        sources: &Sources,
    ) -> Result<PathBuf, Error> {
        let built = cargo::build(workspace, sources, self.goal)?;
        disk::copy(built.library()?, &self.library())?;
        self.compiler = Invocation::latest(&workspace.folder, built.way);
        let runner = built.executable()?;
        // Windows locks a program that runs, and Cargo must be free to write its own.
        if cfg!(windows) && self.libraries == 0 {
            disk::copy_into(&self.folder, built.companions.iter().chain([runner]))?;
            return Ok(self.folder.join(runner.file_name().unwrap_or_default()));
        }
        Ok(runner.clone())
    }

    fn dependencies(&self, workspace: &Workspace, sources: &Sources) -> u64 {
        let files = self.compiler.as_ref().map(Invocation::dependencies);
        let folders = (sources.dependencies.values()).filter_map(|it| it.get("path")?.as_str());
        let local = folders
            .flat_map(|it| {
                ["Cargo.toml", "build.rs", "src"]
                    .map(|name| workspace.folder.join("scripts").join(it).join(name))
            })
            .flat_map(|it| WalkDir::new(it).sort_by_file_name())
            .filter_map(|it| it.ok()?.metadata().ok()?.modified().ok());
        let local = Vec::from_iter(local);
        workspace::digest(&(sources.dependencies.to_string(), files, local))
    }

    fn save(&mut self, workspace: &Workspace, sources: &Sources) -> Result<(), Error> {
        (self.scripts, self.dlcs, self.dependencies) = (
            workspace::digest(&sources.files),
            workspace::digest(&sources.dlcs),
            self.dependencies(workspace, sources),
        );
        let path = self.folder.join("session.json");
        disk::write(
            &path,
            serde_json::to_vec(self).map_err(|it| Error::file("write", &path)(it.into()))?,
        )
    }

    /// Makes the next library of the game in `folder`, if anything has changed. Gives the line for its runner.
    pub fn rebuild(folder: &Path) -> Result<Option<String>, Error> {
        let path = folder.join("session.json");
        let session = fs::read(&path).and_then(|it| Ok(serde_json::from_slice(&it)?));
        let mut session = Self {
            folder: folder.to_owned(),
            ..session.map_err(Error::file("read", &path))?
        };
        let root = project::find(folder)?;
        let workspace = Workspace::hold(&root)?;
        let files = ResFolder::scan(&root)?.select(Selection {
            edition: session.variant.edition(),
            exclusions: session.exclusions.clone(),
            has_tools: session.variant.has_tools,
        });
        let sources =
            project::sources(&root, session.steam, &files, None).map_err(Error::Content)?;
        let has_same_crates = session.dependencies == session.dependencies(&workspace, &sources);
        let has_same_dlcs = session.dlcs == workspace::digest(&sources.dlcs);
        if has_same_crates && has_same_dlcs && session.scripts == workspace::digest(&sources.files)
        {
            return Ok(None);
        }
        session.libraries += 1;
        match session
            .compiler
            .as_ref()
            .filter(|_| has_same_crates && has_same_dlcs)
        {
            Some(compiler) => {
                workspace.sync(&Engine::locate()?, &sources, session.goal)?;
                cargo::compile_again(&workspace, compiler, &session.library())?;
            }
            None => {
                session.build_with_cargo(&workspace, &sources)?;
                session.crates += u64::from(!has_same_crates);
            }
        }
        session.save(&workspace, &sources)?;
        let library = session.library();
        Ok(Some(format!(
            "{} {}",
            library.file_name().unwrap_or_default().display(),
            session.crates
        )))
    }
}
