//! The steps of a check and of a bake.

use std::collections::BTreeSet;
use std::fmt::Display;
use std::path::{Path, PathBuf};

use perro_archive::{Kind, Label, Layout};
use perro_assets::ImportOptions;
use perro_baked::Settings;
use perro_import::Cache;
use perro_jobs::Sim;
use perro_project::{DormantKey, Manifest};
use perro_source::{Diagnostic, Edition, Location};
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
    /// The variant of the game.
    pub edition: Edition,
}

/// What a run writes.
#[derive(Clone, Copy)]
enum Goal<'a> {
    Nothing,
    /// Nothing either, and errors go among the warnings.
    Survey,
    /// The game's pair of files, in this folder.
    Game(&'a Path),
    Dlc(&'a Dlc<'a>),
}

/// A DLC to be packed.
pub struct Dlc<'a> {
    /// As its folder is spelt.
    pub name: &'a str,
    /// The library of its scripts, and the fingerprint that this gives.
    pub code: Option<(Vec<u8>, u64)>,
    /// The file to write.
    pub out: &'a Path,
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
    /// Each path that an asset names, and each file that one is made from.
    pub named: BTreeSet<String>,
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
    run(project, Goal::Nothing, options, warnings)
}

/// [`check`], which goes on past errors and puts them among the `notes`. A path in a DLC that the project lacks is one too.
pub fn survey(
    project: &Path,
    options: &Options,
    notes: &mut Vec<Diagnostic>,
) -> Result<Checked, Vec<Diagnostic>> {
    run(project, Goal::Survey, options, notes)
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
    run(project, Goal::Game(out), options, warnings)
}

/// Checks the project, then replaces the file of one DLC.
pub fn bake_dlc(
    project: &Path,
    dlc: &Dlc<'_>,
    options: &Options,
    warnings: &mut Vec<Diagnostic>,
) -> Result<Checked, Vec<Diagnostic>> {
    run(project, Goal::Dlc(dlc), options, warnings)
}

fn run(
    project: &Path,
    goal: Goal<'_>,
    options: &Options,
    warnings: &mut Vec<Diagnostic>,
) -> Result<Checked, Vec<Diagnostic>> {
    let manifest =
        Manifest::read_edition(project, options.edition, warnings).map_err(|error| vec![error])?;
    let mut files = manifest
        .files(project, warnings)
        .map_err(|error| vec![error])?;
    if let Goal::Game(_) = goal {
        files = files.without_dlcs();
    }
    let purpose = if let Goal::Nothing | Goal::Survey = goal {
        Purpose::Check
    } else {
        Purpose::Bake
    };
    let import_options = ImportOptions {
        block_compression: manifest.settings.build.block_compression,
        edition: options.edition,
        is_shipped: purpose == Purpose::Bake,
    };
    let cache = Cache::new(options.cache.as_deref(), import_options);
    cache.recall(project);
    let (scripts, mut pack) = (Scripts::scan(&files, ""), Pack::new(&files, &cache));
    let mut report = Report::default();
    pack.gather(
        &manifest,
        &scripts,
        purpose,
        &Meter::new(options.progress),
        &mut report,
    );
    cache.remember(project);

    let mut references = References::new(&pack, options, purpose);
    references.knows_all_dlcs = matches!(goal, Goal::Survey);
    references.check_all(&manifest, &scripts, &mut report);
    let mut notes = Vec::new();
    match pack::tables::translations(project, &files, &manifest.settings, &mut notes) {
        Ok(Some(bytes)) => pack.add(TranslationsFile::ENTRY, Kind::Table, bytes),
        Ok(None) => {}
        Err(error) => notes.push(error),
    }
    report.add("", notes);

    let (work, named) = (pack.work(), pack.named());
    let parts = match goal {
        Goal::Dlc(dlc) => narrow(&mut pack, dlc),
        _ => Parts::of(project, &pack, &scripts, &manifest.settings),
    };
    let verdict = match (report.finish(warnings), goal) {
        (Err(errors), Goal::Survey) => {
            warnings.extend(errors);
            Ok(())
        }
        (verdict, _) => verdict,
    };
    let sizes = verdict.and_then(|()| {
        write(goal, &pack, &cache, &manifest.settings, options).map_err(|it| vec![it])
    });
    warnings.extend(cache.tidy());
    let attached = pack.imports.values().flat_map(|it| &it.notes.scripts);
    Ok(Checked {
        sizes: sizes?,
        dormant_keys: manifest.dormant_keys(),
        scripts: attached.cloned().collect(),
        files: files.paths().filter(|path| !is_script(path)).count(),
        named,
        work,
        parts,
        settings: manifest.settings,
    })
}

/// Leaves in `pack` what belongs in the DLC's file, and gives the parts that this needs.
fn narrow(pack: &mut Pack<'_>, dlc: &Dlc<'_>) -> Parts {
    let root = format!("dlc://{}/", dlc.name);
    pack.keep_only(&root);
    let parts = Parts::of_dlc(pack, &Scripts::scan(pack.files, &root));
    let label = Label {
        name: dlc.name.to_owned(),
        parts: parts.names().map(str::to_owned).collect(),
        code: dlc.code.as_ref().map(|it| Label::build(it.1)),
    };
    pack.add(Label::ENTRY, Kind::File, label.to_text().into());
    dlc.code
        .iter()
        .for_each(|it| pack.add(Label::CODE, Kind::File, it.0.clone()));
    parts
}

fn write(
    goal: Goal<'_>,
    pack: &Pack<'_>,
    cache: &Cache,
    settings: &Settings,
    options: &Options,
) -> Result<Sizes, Diagnostic> {
    let (Goal::Game(out) | Goal::Dlc(&Dlc { out, .. })) = goal else {
        return Ok(Sizes::default());
    };
    let layout = Layout::new(pack.payloads()).map_err(|it| Diagnostic::error(it.to_string()))?;
    let sizes = Sizes::of(&layout);
    if let Goal::Dlc(_) = goal {
        return output::replace_file(out, |file| {
            layout.write(file, |path, out| pack.copy(path, out))
        })
        .map(|()| sizes);
    }
    if layout.size() > LARGEST_ARCHIVE {
        let message = format!("one executable holds at most 2 GB of assets; these are:\n{sizes}");
        return Err(Diagnostic::error(message.trim_end()));
    }
    let rust = statics::generate(settings, &layout, options.is_linked);
    output::replace(out, cache, &layout, &rust, |path, out| pack.copy(path, out))?;
    Ok(sizes)
}
