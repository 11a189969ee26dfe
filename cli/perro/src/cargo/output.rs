//! Retells Cargo's output in the author's terms: files under `res/`, and no generated names.

use super::Built;
use crate::workspace::Names;
use serde_json::Value;
use std::{
    collections::BTreeSet,
    io::{self, BufRead},
    path::{Path, PathBuf},
};

/// What Cargo prints to clear its progress bar before a message.
const ERASE_LINE: &str = "\x1b[K";

pub struct Output<'a> {
    workspace: &'a Path,
    names: &'a Names,
    /// The message and the place of each error that was shown.
    errors: BTreeSet<String>,
    pub built: Built,
    pub compile_error: bool,
    /// Whether all has been compiled. What follows is the output of tests.
    pub is_finished: bool,
}

impl<'a> Output<'a> {
    pub fn new(workspace: &'a Path, names: &'a Names) -> Self {
        Self {
            workspace,
            names,
            errors: BTreeSet::new(),
            built: Built::default(),
            compile_error: false,
            is_finished: false,
        }
    }

    /// Reads Cargo's two streams, merged, to their end, and shows each piece as it comes.
    pub fn read(&mut self, input: impl BufRead, mut show: impl FnMut(&str)) -> io::Result<()> {
        let mut piece = Vec::new();
        for byte in input.bytes().chain([Ok(b'\r')]) {
            piece.push(byte?);
            // The progress bar ends in a carriage return alone.
            if let [_, .., b'\r'] | [.., b'\n'] = piece[..] {
                let text = String::from_utf8_lossy(&piece);
                match self.is_finished && !is_cargos(&text) {
                    true => crate::report::print(with_originals(text.trim_end_matches('\r'))),
                    false => show(&self.retell(&text)),
                }
                piece.clear();
            }
        }
        Ok(())
    }

    fn retell(&mut self, piece: &str) -> String {
        let (erase, rest) = piece
            .strip_prefix(ERASE_LINE)
            .map_or(("", piece), |rest| (ERASE_LINE, rest));
        let text = match serde_json::from_str::<Value>(rest) {
            Ok(message) if message["reason"].is_string() => {
                self.message(&message).unwrap_or_default()
            }
            // The compiler's own, when it is run directly.
            Ok(message) if message["$message_type"].is_string() => {
                self.diagnostic(&message).unwrap_or_default()
            }
            // Perro ends with a summary of its own.
            _ if self.compile_error && rest.contains("could not compile `") => String::new(),
            _ => self.without_generated_folders(rest),
        };
        format!("{erase}{}", text.replace(&self.names.suffix, ""))
    }

    /// Takes note of one JSON message, and gives what the author should see of it.
    fn message(&mut self, message: &Value) -> Option<String> {
        self.is_finished |= message["reason"] == "build-finished" && message["success"] == true;
        if message["package_id"]
            .as_str()
            .is_some_and(|it| it.contains("#steamworks-sys@"))
            && message["reason"] == "build-script-executed"
        {
            let files = std::fs::read_dir(message["out_dir"].as_str()?)
                .ok()?
                .flatten()
                .map(|it| it.path());
            self.built
                .companions
                .extend(files.filter(|it| is_library(it)));
        }
        let generated = Path::new(message["manifest_path"].as_str()?).starts_with(self.workspace);
        match message["reason"].as_str()? {
            "compiler-artifact" if generated => {
                let files = message["filenames"]
                    .as_array()?
                    .iter()
                    .filter_map(Value::as_str);
                let mut libraries = files.map(PathBuf::from).filter(|it| is_library(it));
                self.built.library = libraries.next().or(self.built.library.take());
                self.built.executable = message["executable"]
                    .as_str()
                    .map(PathBuf::from)
                    .or(self.built.executable.take());
                None
            }
            "compiler-message" => {
                let diagnostic = &message["message"];
                // The engine's warnings are not the author's to mend.
                (generated || diagnostic["level"] != "warning")
                    .then(|| self.diagnostic(diagnostic))?
            }
            _ => None,
        }
    }

    fn diagnostic(&mut self, diagnostic: &Value) -> Option<String> {
        let is_error = diagnostic["level"].as_str()?.starts_with("error");
        self.compile_error |= is_error;
        let text = diagnostic["message"].as_str().unwrap_or_default();
        let is_summary = text.starts_with("aborting due to") || text.ends_with(" emitted");
        // Generated code may use one field in several calls, and each of them fails on it.
        let mut spans = diagnostic["spans"].as_array().into_iter().flatten();
        let place = spans.find(|span| is_error && span["is_primary"] == true);
        let is_repeat = place.is_some_and(|place| !self.errors.insert(format!("{text}{place}")));
        (!is_summary && !is_repeat).then(|| with_author_paths(diagnostic))?
    }

    fn without_generated_folders(&self, line: &str) -> String {
        ["scripts", "dev_runner", "project"]
            .iter()
            .fold(line.to_owned(), |line, member| {
                line.replace(
                    &format!(" v0.0.0 ({})", self.workspace.join(member).display()),
                    "",
                )
            })
    }
}

/// Whether it is a dynamic library, of any system.
fn is_library(file: &Path) -> bool {
    file.extension()
        .is_some_and(|it| it == "so" || it == "dll" || it == "dylib")
}

/// A line of a test's output, with each copy of a script named as its original.
fn with_originals(line: &str) -> String {
    let Some((before, after)) = line.split_once("scripts/src/../") else {
        return line.to_owned();
    };
    let start = before.rfind("dlc/").filter(|_| after.starts_with("dlcs/"));
    format!("{}{after}", &before[..start.unwrap_or(before.len())])
}

/// Whether a line after the build is still Cargo's own.
fn is_cargos(line: &str) -> bool {
    ["Finished", "Running", "Executable"]
        .iter()
        .any(|it| line.contains(it))
        && line.contains("    ")
        && (line.contains("target") || line.contains("unittests"))
}

/// The text of a rustc diagnostic, with each copy of a script named as its original.
fn with_author_paths(diagnostic: &Value) -> Option<String> {
    let mut files = BTreeSet::new();
    collect_files(diagnostic, &mut files);
    let mut text = diagnostic["rendered"].as_str()?.to_owned();
    for file in files {
        if let Some(original) = author_path(file) {
            text = text.replace(file, &original);
        }
    }
    Some(text)
}

/// Spans sit in the diagnostic, in its notes, and in the macro expansions of either.
fn collect_files<'a>(value: &'a Value, files: &mut BTreeSet<&'a str>) {
    match value {
        Value::Array(items) => items.iter().for_each(|item| collect_files(item, files)),
        Value::Object(fields) => {
            files.extend(value["file_name"].as_str());
            fields
                .values()
                .for_each(|field| collect_files(field, files));
        }
        _ => {}
    }
}

/// `scripts/src/../res/a.rs`, counted from the workspace, is the author's `res/a.rs`.
fn author_path(file: &str) -> Option<String> {
    let mut parts = Vec::new();
    for part in file.split(std::path::is_separator) {
        match part {
            "." => {}
            ".." => drop(parts.pop()?),
            _ => parts.push(part),
        }
    }
    match parts[..] {
        ["scripts", "res", ..] => Some(parts[1..].join("/")),
        ["dlc", _, "scripts", "dlcs", ..] => Some(parts[3..].join("/")),
        _ => None,
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use serde_json::json;
    use std::env::consts::DLL_EXTENSION;

    const WORKSPACE: &str = "/my game/.perro";
    const SCRIPTS: &str = "/my game/.perro/scripts/Cargo.toml";

    fn retold(input: &str) -> (String, Built, bool) {
        let names = Names::of(Path::new("/my game"));
        let mut output = Output::new(Path::new(WORKSPACE), &names);
        let mut shown = String::new();
        let input = input.replace("_HASH", &names.suffix);
        output
            .read(input.as_bytes(), |text| shown.push_str(text))
            .unwrap();
        (shown, output.built, output.compile_error)
    }

    fn diagnostic(manifest: &str, level: &str, file: &str) -> String {
        let message = json!({
            "level": level,
            "rendered": format!("{level} --> {file}:12:5\n"),
            "spans": [{ "file_name": "/engine/macros.rs", "expansion": { "span": { "file_name": file } } }],
        });
        format!(
            "{}\n",
            json!({ "reason": "compiler-message", "manifest_path": manifest, "message": message })
        )
    }

    #[test]
    fn an_error_points_at_the_authors_file() {
        for (copy, original) in [
            ("scripts/src/../res/scripts/x.rs", "res/scripts/x.rs"),
            ("scripts/res/scripts/res/my x.rs", "res/scripts/res/my x.rs"),
        ] {
            let (shown, _, failed) = retold(&diagnostic(SCRIPTS, "error", copy));
            assert_eq!(
                (shown, failed),
                (format!("error --> {original}:12:5\n"), true)
            );
        }
    }

    #[test]
    fn the_engines_errors_are_shown_but_not_its_warnings() {
        let shown = |manifest, level| retold(&diagnostic(manifest, level, "/engine/a.rs")).0;
        assert_eq!(shown("/engine/Cargo.toml", "warning"), "");
        assert_eq!(
            shown("/engine/Cargo.toml", "error"),
            "error --> /engine/a.rs:12:5\n"
        );
        assert_ne!(shown(SCRIPTS, "warning"), "");
    }

    #[test]
    fn cargos_summary_is_shown_only_where_no_error_explains_the_failure() {
        let summary = "error: could not compile `scripts` (lib) due to 1 previous error\n";
        let error = diagnostic(SCRIPTS, "error", "a.rs");
        assert_eq!(retold(&(error + summary)).0, "error --> a.rs:12:5\n");
        assert_eq!(retold(summary).0, summary);
    }

    #[test]
    fn an_error_is_shown_once_for_each_place() {
        let error = |(line, rendered): (u32, &str)| {
            let message = json!({
                "$message_type": "diagnostic",
                "level": "error",
                "message": "no `Variant` form",
                "rendered": rendered,
                "spans": [{ "file_name": "a.rs", "line_start": line, "is_primary": true }],
            });
            format!("{message}\n")
        };
        let errors = [(5, "get\n"), (6, "other\n"), (5, "set\n")].map(error);
        assert_eq!(retold(&errors.concat()).0, "get\nother\n");
    }

    #[test]
    fn progress_passes_through_without_generated_names() {
        let compiling = format!(
            "Compiling scripts_HASH v0.0.0 ({})\n",
            Path::new(WORKSPACE).join("scripts").display()
        );
        let input = format!(
            "{compiling}Building 1/2: scripts_HASH\r\x1b[K{{\"reason\":\"build-finished\"}}\n"
        );
        assert_eq!(
            retold(&input).0,
            "Compiling scripts\nBuilding 1/2: scripts\r\x1b[K"
        );
    }

    #[test]
    fn only_the_projects_own_files_count_as_built() {
        let artifact = |manifest, name: &str| {
            let files = [format!("{name}.{DLL_EXTENSION}")];
            format!(
                "{}\n",
                json!({ "reason": "compiler-artifact", "manifest_path": manifest, "filenames": files })
            )
        };
        let (_, built, _) =
            retold(&(artifact(SCRIPTS, "scripts") + &artifact("/engine/Cargo.toml", "macros")));
        assert_eq!(built.library().unwrap().file_stem().unwrap(), "scripts");
        assert!(built.executable().is_err());
    }
}
