//! A project on disk: finding it, and reading it into what the compiler needs.

use crate::{
    Error, report,
    workspace::{Sources, Variant},
};
use perro_bake::{Checked, Options, Progress};
use perro_baked::Settings;
use perro_glue::Detail;
use perro_project::Manifest;
use perro_source::{Diagnostic, Edition, Location, ResFolder};
use std::path::{Path, PathBuf};

/// The canonical path of the project that is, or contains, `start`.
pub fn find(start: &Path) -> Result<PathBuf, Error> {
    let start = dunce::canonicalize(start).map_err(Error::file("open", start))?;
    let root = start
        .ancestors()
        .find(|folder| folder.join("project.toml").is_file());
    root.map(Path::to_owned).ok_or(Error::NoProject(start))
}

/// The baker's options for a command.
pub fn options(allow_missing: bool, edition: Edition) -> Options {
    Options {
        edition,
        allow_missing,
        cache: perro_bake::machine_cache(),
        progress: match report::fancy() {
            true => Progress::Bar,
            false => Progress::Lines(|line| report::status("Importing", line)),
        },
        is_linked: true,
    }
}

/// The settings and the files of a variant. Whoever imports or runs it shows their warnings.
pub fn open(root: &Path, variant: Variant) -> Result<(Manifest, ResFolder), Diagnostic> {
    let mut manifest = Manifest::read_edition(root, variant.edition(), &mut Vec::new())?;
    manifest.selection.has_tools = variant.has_tools;
    let files = manifest.files(root, &mut Vec::new())?;
    Ok((manifest, files))
}

/// The ID of the game on Steam, if it uses Steamworks.
pub fn steam_id(settings: &Settings) -> Option<u32> {
    settings.steam.app_id.filter(|_| settings.steam.enabled)
}

/// Reads the scripts and `deps.toml`. With a `detail`, the scripts get a profiler's scopes.
pub fn sources(
    root: &Path,
    steam: Option<u32>,
    files: &ResFolder,
    detail: Option<Detail>,
) -> Result<Sources, Vec<Diagnostic>> {
    let (generated, dependencies) = report::with_warnings(|warnings| {
        let generated = perro_glue::generate_profiled(files, detail, warnings);
        both(
            generated,
            perro_project::dependencies(root, warnings).map_err(|error| vec![error]),
        )
    })?;
    let scripts = generated
        .scripts
        .iter()
        .chain(generated.dlcs.iter().flat_map(|it| &it.1.scripts));
    Ok(Sources {
        scripts: scripts.map(|script| script.path.clone()).collect(),
        files: generated.files,
        editor_root: generated.editor_root,
        hooks: generated.scripts,
        scopes: generated.scopes,
        dlcs: generated
            .dlcs
            .into_iter()
            .map(|(name, it)| (name, it.files))
            .collect(),
        dependencies,
        exclusions: files.selection().exclusions.clone(),
        steam,
        variant: Variant::of(files.selection().edition, files.selection().has_tools),
    })
}

/// Those of the whole game, with no tools and no profiler.
pub fn plain_sources(root: &Path) -> Result<Sources, Error> {
    let (manifest, files) = open(root, Variant::default())?;
    sources(root, steam_id(&manifest.settings), &files, None).map_err(Error::Content)
}

/// Reads the whole project, the settings and scenes by way of `import`, and gives all its errors.
pub fn read(
    root: &Path,
    (manifest, files): &(Manifest, ResFolder),
    detail: Option<Detail>,
    import: impl FnOnce(&mut Vec<Diagnostic>) -> Result<Checked, Vec<Diagnostic>>,
) -> Result<(Checked, Sources), Error> {
    let (checked, sources) = both(
        report::with_warnings(import),
        sources(root, steam_id(&manifest.settings), files, detail),
    )
    .map_err(Error::Content)?;
    report::status("Imported", &checked.work);
    let faults = unattachable(&checked, files, |path| sources.scripts.contains(path));
    let (errors, warnings): (Vec<_>, _) = faults.into_iter().partition(Diagnostic::is_error);
    report::with_warnings(|shown| *shown = warnings);
    if errors.is_empty() {
        Ok((checked, sources))
    } else {
        Err(Error::Content(errors))
    }
}

/// The files that scenes attach, and that are no scripts. One that does not exist at all is the importer's to report.
pub fn unattachable(
    checked: &Checked,
    files: &ResFolder,
    is_script: impl Fn(&str) -> bool,
) -> Vec<Diagnostic> {
    let attached = checked
        .scripts
        .iter()
        .filter(|(path, _)| files.contains(path) && !is_script(&files.respell(path)));
    attached.map(|(path, at)| not_a_script(path, at)).collect()
}

fn not_a_script(path: &str, at: &Location) -> Diagnostic {
    let diagnostic = if path.ends_with(".tool.rs") {
        Diagnostic::warning(format!(
            "`{path}` is a tool and is left out of the game, so this scene loads only under `perro dev --tools`"
        ))
    } else if path.ends_with(".rs") {
        Diagnostic::error(format!("`{path}` is a plain module, not a script"))
            .help("a script has `lifecycle!`, `methods!` or a `#[State]` struct")
    } else {
        Diagnostic::error(format!("`{path}` is not a script")).help("a script is a `.rs` file")
    };
    diagnostic.at(at.clone())
}

/// Both values, or the errors of both.
fn both<A, B>(
    a: Result<A, Vec<Diagnostic>>,
    b: Result<B, Vec<Diagnostic>>,
) -> Result<(A, B), Vec<Diagnostic>> {
    match (a, b) {
        (Ok(a), Ok(b)) => Ok((a, b)),
        (a, b) => Err(a.err().into_iter().chain(b.err()).flatten().collect()),
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn project(files: &[(&str, &str)]) -> tempfile::TempDir {
        let root = tempfile::tempdir().unwrap();
        let settings = (
            "project.toml",
            "[project]\nname = 'Game'\nmain_scene = 'res://main.scn'\n",
        );
        for (path, text) in files.iter().chain([&settings]) {
            perro_source::write_if_changed(&root.path().join(path), text.as_bytes()).unwrap();
        }
        root
    }

    fn errors(files: &[(&str, &str)]) -> Vec<String> {
        let root = project(files);
        let options = perro_bake::Options::default();
        match read(
            root.path(),
            &open(root.path(), Variant::default()).unwrap(),
            None,
            |warnings| perro_bake::check(root.path(), &options, warnings),
        ) {
            Err(Error::Content(errors)) => errors.iter().map(ToString::to_string).collect(),
            _ => Vec::new(),
        }
    }

    #[test]
    fn a_folder_inside_a_project_finds_it() {
        let root = project(&[("res/scripts/a.rs", "")]);
        let found = find(&root.path().join("res/scripts")).unwrap();
        assert_eq!(found, root.path().canonicalize().unwrap());
        assert!(find(&root.path().join("misspelt")).is_err());
    }

    #[test]
    fn a_scene_cannot_attach_a_plain_module() {
        let scene = (
            "res/main.scn",
            "$root = @A\n[A]\nscript = \"res://a.rs\"\n[Node3D/]\n[/A]\n",
        );
        let found = errors(&[scene, ("res/a.rs", "pub const A: u8 = 1;")]);
        assert!(
            found[0].contains("plain module") && found[0].contains("res/main.scn:3:"),
            "{found:?}"
        );
        assert_eq!(errors(&[scene, ("res/a.rs", "lifecycle!({});")]), [""; 0]);
    }

    #[test]
    fn faults_in_scenes_scripts_and_dependencies_are_reported_together() {
        let found = errors(&[
            ("res/main.scn", "[A]"),
            ("res/a.rs", "lifecycle!({ fn });"),
            ("deps.toml", "["),
        ])
        .join("\n");
        for file in ["res/main.scn", "res/a.rs", "deps.toml"] {
            assert!(found.contains(file), "{file} is not in: {found}");
        }
    }
}
