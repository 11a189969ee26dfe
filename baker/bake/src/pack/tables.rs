//! Bakes a project's translations.

use std::path::Path;

use perro_baked::Settings;
use perro_source::{Diagnostic, ResFolder};
use perro_tables::TranslationsFile;

/// The project's translations as an entry of `Kind::Table`, if it has any.
pub(crate) fn translations(
    project: &Path,
    files: &ResFolder,
    settings: &Settings,
    warnings: &mut Vec<Diagnostic>,
) -> Result<Option<Vec<u8>>, Diagnostic> {
    let entry = TranslationsFile::ENTRY;
    if files.contains(entry) {
        let message = format!("the path `{entry}` is the engine's own; move that file");
        return Err(Diagnostic::error(message));
    }
    let Some(file) = TranslationsFile::find(project)? else {
        return Ok(None);
    };
    let grid = file.bake(&settings.localization.default_locale, warnings)?;
    Ok(Some(grid.bytes().to_vec()))
}

#[cfg(test)]
mod tests {
    use crate::{Options, bake};
    use perro_source::write_if_changed;

    /// The archive or the first error, and the warnings, of a project with one more file.
    fn baked_with(file: &str, text: &str) -> (Result<Vec<u8>, String>, String) {
        let (project, mut warnings) = (tempfile::tempdir().unwrap(), Vec::new());
        let manifest = "[project]\nname = 'Game'\nmain_scene = 'res://main.scn'\n";
        let scene = "$root = @A\n[A]\n[Node/]\n[/A]\n";
        for (file, text) in [
            ("project.toml", manifest),
            ("res/main.scn", scene),
            (file, text),
        ] {
            write_if_changed(&project.path().join(file), text.as_bytes()).unwrap();
        }
        let out = project.path().join("out");
        let archive = bake(project.path(), &out, &Options::default(), &mut warnings)
            .map(|_| std::fs::read(out.join("assets.perro")).unwrap())
            .map_err(|errors| errors[0].to_string());
        (archive, warnings.iter().map(ToString::to_string).collect())
    }

    #[test]
    fn translations_ship_and_a_fault_in_them_fails_the_bake() {
        let archive = baked_with("locale.csv", "key,en\ngo,Onward").0.unwrap();
        assert!(archive.windows(6).any(|bytes| bytes == b"Onward"));
        let error = baked_with("locale.csv", "key,en\ngo,On,ward")
            .0
            .unwrap_err();
        assert!(error.contains("locale.csv:2:1"), "{error}");
    }

    #[test]
    fn a_malformed_table_ships_with_a_warning() {
        let (archive, warnings) = baked_with("res/t.CSV", "a,b\n1\n");
        assert!(
            archive.is_ok() && warnings.contains("res/t.CSV:2:1"),
            "{warnings}"
        );
    }
}
