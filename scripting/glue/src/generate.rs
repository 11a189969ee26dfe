//! The steps from a project's sources to the files of its crate.

use std::path::PathBuf;
use std::{panic, thread};

use perro_source::{Diagnostic, ResFolder, Source};

use crate::definitions::Definitions;
use crate::emit::Dlcs;
use crate::file::File;
use crate::hidden::Hidden;
use crate::lanes::{self, HookInfo};
use crate::modules::Modules;
use crate::scopes::{self, Detail, ScopeInfo};
use crate::{editor, emit, nesting, paths, plain};

/// The crate that a project's scripts make.
#[derive(Clone, Debug)]
pub struct Generated {
    /// Paths within the crate's folder, with their text: `src/lib.rs`, then each `res/…` copy.
    pub files: Vec<(PathBuf, String)>,
    /// The root of a crate in `.perro/editor/` whose modules are the originals.
    pub editor_root: String,
    /// The files that can be attached to a node, sorted by path.
    pub scripts: Vec<ScriptInfo>,
    /// What a profile can show; nothing unless the crate is profiled.
    pub scopes: Vec<ScopeInfo>,
    /// The name and the crate of each DLC that has scripts. This one links them as `dlc_0` and so on.
    pub dlcs: Vec<(String, Generated)>,
}

/// A script, and where its update hooks run.
#[derive(Clone, Debug)]
pub struct ScriptInfo {
    /// The path that attaches it: `res://…`.
    pub path: String,
    /// Its update hooks that are not empty, in the order written. A hook that is written once per
    /// `#[cfg]` is listed as often.
    pub hooks: Vec<HookInfo>,
}

/// Generates the crate for the scripts in `files`.
///
/// # Errors
///
/// Each file that cannot be read or parsed, each pair of files with one module path, and each call
/// that a `#[parallel]` hook cannot make.
pub fn generate(
    files: &ResFolder,
    warnings: &mut Vec<Diagnostic>,
) -> Result<Generated, Vec<Diagnostic>> {
    generate_profiled(files, None, warnings)
}

/// [`generate`], with the scopes of `perro_record` if there is a `detail`.
pub fn generate_profiled(
    files: &ResFolder,
    detail: Option<Detail>,
    warnings: &mut Vec<Diagnostic>,
) -> Result<Generated, Vec<Diagnostic>> {
    let mut dlcs = Vec::new();
    let mut at =
        |root: &str, dlcs| from_sources(read(files, root)?, Some(files), detail, dlcs, warnings);
    for name in files.dlcs() {
        let root = format!("dlc://{name}/");
        if files.scripts().any(|it| it.starts_with(&root)) {
            dlcs.push((
                name.to_owned(),
                at(
                    &root,
                    Dlcs {
                        linked: 0,
                        are_expected: true,
                    },
                )?,
            ));
        }
    }
    let own = at(
        "res://",
        Dlcs {
            linked: dlcs.len(),
            are_expected: files.expects_dlcs(),
        },
    )?;
    Ok(Generated { dlcs, ..own })
}

/// The scripts whose paths start with `root`.
pub(crate) fn read(
    files: &ResFolder,
    root: &str,
) -> Result<Vec<(String, Source)>, Vec<Diagnostic>> {
    let paths = files.scripts().filter(|it| it.starts_with(root));
    all(paths.map(|path| Ok((path.to_owned(), files.source(path)?))))
}

/// The paths that scripts name are looked up in `folder`.
pub(crate) fn from_sources(
    sources: Vec<(String, Source)>,
    folder: Option<&ResFolder>,
    detail: Option<Detail>,
    dlcs: Dlcs,
    warnings: &mut Vec<Diagnostic>,
) -> Result<Generated, Vec<Diagnostic>> {
    on_deep_stack(|| run(sources, folder, detail, dlcs, warnings))
}

/// Works on a thread of its own, whose stack holds any syntax tree that `nesting` lets through.
pub(crate) fn on_deep_stack<T: Send>(
    work: impl FnOnce() -> Result<T, Vec<Diagnostic>> + Send,
) -> Result<T, Vec<Diagnostic>> {
    thread::scope(|scope| {
        let worker = thread::Builder::new()
            .stack_size(nesting::STACK_BYTES)
            .spawn_scoped(scope, work)
            .map_err(|error| {
                let message = format!("cannot start the thread that reads scripts: {error}");
                vec![Diagnostic::error(message)]
            })?;
        worker.join().unwrap_or_else(|p| panic::resume_unwind(p))
    })
}

fn run(
    sources: Vec<(String, Source)>,
    folder: Option<&ResFolder>,
    detail: Option<Detail>,
    dlcs: Dlcs,
    warnings: &mut Vec<Diagnostic>,
) -> Result<Generated, Vec<Diagnostic>> {
    let parsed = (sources.into_iter()).map(|(path, source)| File::parse(path, source, warnings));
    let files = all(parsed)?;
    if let Some(folder) = folder {
        warnings.extend(paths::check(&files, folder));
    }
    let modules = Modules::build(&files)?;
    let hidden = Hidden::scan(&files);
    let hooks = lanes::choose(&files, &modules, &hidden, warnings)?;
    let plain = plain::impls(&files, &hidden);
    let added = detail.map(|detail| scopes::add(&files, detail));
    let definitions = Definitions::collect(&files, &hidden);
    let texts = emit::files(
        &files,
        &modules,
        &hooks,
        &plain,
        &definitions,
        added.as_ref(),
        (folder, dlcs),
    );
    let editor_root = editor::root(&files, &modules);
    let scripts = (files.into_iter().zip(hooks))
        .filter(|(file, _)| file.script.is_some())
        .map(|(file, hooks)| ScriptInfo {
            path: file.path,
            hooks,
        });
    Ok(Generated {
        files: texts,
        editor_root,
        scripts: scripts.collect(),
        scopes: added.map(|it| it.scopes).unwrap_or_default(),
        dlcs: Vec::new(),
    })
}

/// Every value, or else every error.
pub(crate) fn all<T>(
    results: impl Iterator<Item = Result<T, Diagnostic>>,
) -> Result<Vec<T>, Vec<Diagnostic>> {
    let mut errors = Vec::new();
    let values = results.filter_map(|result| result.map_err(|error| errors.push(error)).ok());
    let values = values.collect();
    if errors.is_empty() {
        Ok(values)
    } else {
        Err(errors)
    }
}
