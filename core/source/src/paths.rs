//! The paths of a project's own files: `res://inside` and `dlc://name/inside`.

use std::borrow::Cow;

use crate::{Diagnostic, Source};

/// The root that `path` starts from, with its last `/`, and the rest. `None` for any other scheme.
pub fn split_root(path: &str) -> Option<(&str, &str)> {
    let end = match dlc_of(path) {
        Some(name) => ("dlc://".len() + name.len() + 1).min(path.len()),
        None => path.len() - path.strip_prefix("res://")?.len(),
    };
    Some(path.split_at(end))
}

/// The name of the DLC that `path` lies in, as it is spelt there.
pub fn dlc_of(path: &str) -> Option<&str> {
    path.strip_prefix("dlc://")?.split('/').next()
}

/// Whether these name one DLC. Letter case does not count.
pub fn is_same_dlc(a: &str, b: &str) -> bool {
    a.chars()
        .flat_map(char::to_lowercase)
        .eq(b.chars().flat_map(char::to_lowercase))
}

/// `path`, with its DLC spelt as among `names`.
pub fn respell<'a, 'n>(path: &'a str, mut names: impl Iterator<Item = &'n str>) -> Cow<'a, str> {
    let written = dlc_of(path);
    match written
        .and_then(|written| names.find(|it| is_same_dlc(it, written)))
        .zip(written)
    {
        Some((name, written)) if name != written => {
            format!("dlc://{name}{}", &path["dlc://".len() + written.len()..]).into()
        }
        _ => path.into(),
    }
}

/// What is wrong with `name` as that of a DLC.
pub fn dlc_name_fault(name: &str) -> Option<&'static str> {
    if is_same_dlc(name, "self") {
        Some("`self` is reserved for `dlc://self/`")
    } else if name.starts_with('.') || name.trim().is_empty() {
        Some("it may not be blank, or start with a dot")
    } else {
        let is_refused = |it: char| it.is_control() || r#"/\:"{}"#.contains(it);
        name.contains(is_refused)
            .then_some("it may not hold `/`, `\\`, `:`, `\"`, braces or control characters")
    }
}

/// A path as messages show it: relative to the project.
pub fn shown(path: &str) -> String {
    match path.strip_prefix("dlc://") {
        Some(inside) => format!("dlcs/{inside}"),
        None => path.replacen("res://", "res/", 1),
    }
}

/// The text of the file at `path`. In a DLC, `dlc://self/` is given its name.
pub fn text_of(path: &str, bytes: &[u8]) -> Result<Source, Diagnostic> {
    let source = Source::decode(shown(path), bytes)?;
    Ok(match dlc_of(path) {
        Some(name) => Source::new(
            shown(path),
            source
                .text()
                .replace("dlc://self/", &format!("dlc://{name}/")),
        ),
        None => source,
    })
}

/// The route of a web build that `href` names: it has one leading `/`, and no query, fragment, trailing `/` or `/index.html`.
pub fn route_of(href: &str) -> String {
    let path = format!(
        "/{}",
        href.trim().split(['?', '#']).next().unwrap_or_default()
    );
    format!(
        "/{}",
        path.strip_suffix("/index.html")
            .unwrap_or(&path)
            .trim_matches('/')
    )
}
