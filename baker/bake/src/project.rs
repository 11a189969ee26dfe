//! The steps of a check and of a bake.

use std::fmt::Display;
use std::path::{Path, PathBuf};

use perro_archive::{Kind, Layout};
use perro_assets::ImportOptions;
use perro_baked::Settings;
use perro_import::Cache;
use perro_jobs::Sim;
use perro_project::{DormantKey, Manifest};
use perro_source::{Diagnostic, Location, ResFolder};
use perro_tables::TranslationsFile;

use crate::pack::{self, Pack, Purpose};
use crate::parts::Parts;
use crate::progress::{Meter, Progress};
use crate::references::References;
use crate::report::Report;
use crate::scripts::{Scripts, is_script};
use crate::summary::{Sizes, Work};
use crate::{output, statics};

/// A linker places code and data within 2 GiB of each other, and the engine needs some of that.
const LARGEST_ARCHIVE: u64 = 2_000_000_000;

/// How a check or a bake goes about its work.
#[derive(Clone, Debug, Default)]
pub struct Options {
    /// Makes a missing asset a warning. In a bake it also lets any scene but the start scene lack a
    /// script or a template.
    pub allow_missing: bool,
    /// The folder that imports are kept under, such as [`machine_cache`](crate::machine_cache).
    pub cache: Option<PathBuf>,
    /// What to show meanwhile.
    pub progress: Progress,
    /// Whether the caller has the linker supply the archive: see [`perro_archive::include_archive`].
    pub is_linked: bool,
}

/// A project in which no error was found.
#[derive(Clone, Debug)]
pub struct Checked {
    /// What `project.toml` says.
    pub settings: Settings,
    /// The keys of `project.toml` that nothing acts on.
    pub dormant_keys: Vec<DormantKey>,
    /// Each script that a scene attaches, and where.
    pub scripts: Vec<(String, Location)>,
    /// The number of files under `res/`, without the scripts.
    pub files: usize,
    /// What was imported.
    pub work: Work,
    /// What the archive holds. Empty after a check.
    pub sizes: Sizes,
    /// The big parts of the engine that the game needs.
    pub parts: Parts,
}

/// Starts the threads that imports run on, as many as `PERRO_SIM` allows. A program calls it once.
pub fn start_threads() -> Result<(), Diagnostic> {
    let error = |cause: &dyn Display| Diagnostic::error(cause.to_string());
    let sim = Sim::from_env().map_err(|cause| error(&format!("PERRO_SIM: {cause}")))?;
    perro_jobs::start(sim.cores(perro_jobs::machine_cores())).map_err(|cause| error(&cause))
}

/// Finds every fault that [`bake`] would find, and writes only to the cache.
///
/// Errors and warnings each come sorted by file and line.
pub fn check(
    project: &Path,
    options: &Options,
    warnings: &mut Vec<Diagnostic>,
) -> Result<Checked, Vec<Diagnostic>> {
    run(project, None, options, warnings)
}

/// Checks the project, then replaces `assets.perro` and `assets.rs` in the folder `out`.
///
/// A file that is already right is left alone, and after an error both are as they were.
pub fn bake(
    project: &Path,
    out: &Path,
    options: &Options,
    warnings: &mut Vec<Diagnostic>,
) -> Result<Checked, Vec<Diagnostic>> {
    output::check_folder(project, out).map_err(|error| vec![error])?;
    run(project, Some(out), options, warnings)
}

fn run(
    project: &Path,
    out: Option<&Path>,
    options: &Options,
    warnings: &mut Vec<Diagnostic>,
) -> Result<Checked, Vec<Diagnostic>> {
    let manifest = Manifest::read(project, warnings).map_err(|error| vec![error])?;
    let files = ResFolder::scan(project).map_err(|error| vec![error])?;
    manifest.check_exclusions(&files, warnings);

    let block_compression = manifest.settings.build.block_compression;
    let cache = Cache::new(
        options.cache.as_deref(),
        ImportOptions { block_compression },
    );
    cache.recall(project);
    let (scripts, mut pack) = (Scripts::scan(&files), Pack::new(&files, &cache));
    let (purpose, mut report) = (
        out.map_or(Purpose::Check, |_| Purpose::Bake),
        Report::default(),
    );
    pack.gather(
        &manifest,
        &scripts,
        purpose,
        &Meter::new(options.progress),
        &mut report,
    );
    cache.remember(project);

    References::new(&pack, options, purpose).check_all(&manifest, &scripts, &mut report);
    let mut notes = Vec::new();
    match pack::tables::translations(project, &files, &manifest.settings, &mut notes) {
        Ok(Some(bytes)) => pack.add(TranslationsFile::ENTRY, Kind::Table, bytes),
        Ok(None) => {}
        Err(error) => notes.push(error),
    }
    report.add("", notes);

    let sizes = report.finish(warnings).and_then(|()| match out {
        Some(out) => write(out, &pack, &cache, &manifest.settings, options).map_err(|it| vec![it]),
        None => Ok(Sizes::default()),
    });
    warnings.extend(cache.tidy());
    let attached = pack.imports.values().flat_map(|it| &it.notes.scripts);
    Ok(Checked {
        sizes: sizes?,
        dormant_keys: manifest.dormant_keys(),
        scripts: attached.cloned().collect(),
        files: files.paths().filter(|path| !is_script(path)).count(),
        work: pack.work(),
        parts: Parts::of(project, &pack, &scripts, &manifest.settings),
        settings: manifest.settings,
    })
}

fn write(
    out: &Path,
    pack: &Pack<'_>,
    cache: &Cache,
    settings: &Settings,
    options: &Options,
) -> Result<Sizes, Diagnostic> {
    let layout = Layout::new(pack.payloads()).map_err(|it| Diagnostic::error(it.to_string()))?;
    let sizes = Sizes::of(&layout);
    if layout.size() > LARGEST_ARCHIVE {
        let message = format!("one executable holds at most 2 GB of assets; these are:\n{sizes}");
        return Err(Diagnostic::error(message.trim_end()));
    }
    let rust = statics::generate(settings, &layout, options.is_linked);
    output::replace(out, cache, &layout, &rust, |path, out| pack.copy(path, out))?;
    Ok(sizes)
}
