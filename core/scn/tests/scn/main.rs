//! The scene reader, through its public interface.

mod errors;
mod formatting;
mod grammar;
mod instancing;
mod limits;
mod properties;

use perro_scn::{Entry, Kind, Node, Scene, Value};
use perro_source::{Diagnostic, Source, Warnings};

/// Loads the first of `files`, each a path and its text.
fn try_load(files: &[(&str, &str)]) -> Result<(Scene, Vec<Diagnostic>), Diagnostic> {
    let read = |path: &str| match files.iter().find(|(name, _)| *name == path) {
        Some((_, text)) => Ok(Source::new(path, *text)),
        None => Err(Diagnostic::error(format!("`{path}` does not exist"))),
    };
    let mut warnings = Vec::new();
    let scene = perro_scn::load(files[0].0, &read, &mut Warnings::new(&mut warnings))?;
    let absent = scene.absent.values().next().cloned();
    absent.map_or(Ok((scene, warnings)), Err)
}

/// Loads files that must give no warning.
#[track_caller]
fn clean(files: &[(&str, &str)]) -> Scene {
    let (scene, warnings) = try_load(files).unwrap();
    assert!(warnings.is_empty(), "{warnings:?}");
    scene
}

/// `file:line:column message`
fn brief(diagnostic: &Diagnostic) -> String {
    format!(
        "{} {}",
        diagnostic.location().unwrap(),
        diagnostic.message()
    )
}

#[track_caller]
fn error(files: &[(&str, &str)]) -> String {
    brief(&try_load(files).map(drop).unwrap_err())
}

/// A value on one line. A word or ref that names a node shows as `#index`.
fn show(value: &Value) -> String {
    match (&value.kind, value.node) {
        (Kind::Bool(flag), _) => flag.to_string(),
        (Kind::Number(number), _) => number.to_string(),
        (Kind::Text(text), _) => format!("{text:?}"),
        (Kind::Word(_) | Kind::Ref(_), Some(node)) => format!("#{node}"),
        (Kind::Word(word) | Kind::Ref(word), None) => word.to_string(),
        (Kind::Tuple(numbers), _) => format!("T{numbers:?}"),
        (Kind::Mask(bits), _) => format!("{bits:#x}"),
        (Kind::Array(items), _) => {
            format!("[{}]", items.iter().map(show).collect::<Vec<_>>().join(" "))
        }
        (Kind::Object(entries), _) => format!("{{{}}}", show_all(entries)),
    }
}

fn show_all(entries: &[Entry]) -> String {
    let shown = entries
        .iter()
        .map(|entry| format!("{}={}", entry.name, show(&entry.value)));
    shown.collect::<Vec<_>>().join(" ")
}

fn fields(node: &Node) -> String {
    show_all(&node.block.as_ref().unwrap().fields)
}

fn tags(node: &Node) -> String {
    node.tags.join(",")
}
