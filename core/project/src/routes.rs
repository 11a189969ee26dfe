//! `routes.toml`: the pages of a web build.

use std::path::Path;

use perro_baked::settings::Web;
use perro_source::{Diagnostic, Location, Source, route_of};

use crate::field::{Field, Value};
use crate::{document, rules};

const TABLE: &str = "route";
const KEYS: [&str; 6] = ["href", "name", "scene", "title", "description", "keywords"];

/// An address, and the scene that it shows.
#[derive(Clone, Debug)]
pub struct Route {
    /// As [`route_of`] gives it.
    pub href: String,
    /// The page's title, if it has no other.
    pub name: String,
    /// Its `res://` path.
    pub scene: String,
    /// Where that stands.
    pub at: Location,
    /// What the page says of itself.
    pub page: Web,
}

/// The routes, in the file's order. A project without the file has none.
pub fn routes(project: &Path, warnings: &mut Vec<Diagnostic>) -> Result<Vec<Route>, Diagnostic> {
    let Some(source) = document::open(project, "routes.toml")? else {
        return Ok(Vec::new());
    };
    let (mut notes, mut routes, mut taken) =
        (Vec::new(), Vec::new(), std::collections::HashSet::new());
    for (key, value) in &document::parse(&source)? {
        let at = source.at(key.span());
        match (key.get_ref().as_ref(), value.get_ref().as_array()) {
            (TABLE, Some(entries)) => {
                for entry in entries.iter() {
                    let route = read(entry, &source, &mut notes);
                    // Each is a folder, and many disks ignore letter case.
                    if let Some(twin) = route
                        .as_ref()
                        .filter(|it| !taken.insert(it.href.to_lowercase()))
                    {
                        notes.push(
                            Diagnostic::error(format!("there already is a route `{}`", twin.href))
                                .at(source.at(entry.span())),
                        );
                    }
                    routes.extend(route);
                }
            }
            (TABLE, None) => {
                notes.push(Diagnostic::error("each route starts with `[[route]]`").at(at))
            }
            (name, _) => notes.push(ignored(name, at, &[TABLE])),
        }
    }
    document::report(notes, warnings).map(|()| routes)
}

fn ignored(name: &str, at: Location, known: &[&str]) -> Diagnostic {
    let warning = Diagnostic::warning(format!("`{name}` is unknown, and is ignored"));
    warning.at(at).suggest(name, known.iter().copied())
}

fn read(entry: Value<'_>, source: &Source, notes: &mut Vec<Diagnostic>) -> Option<Route> {
    let (mut href, mut name, mut scene, mut page) =
        (None, None, None, perro_baked::Settings::DEFAULT.web);
    let table = entry.get_ref().as_table();
    for (key, value) in table.into_iter().flatten() {
        let (key, at) = (key.get_ref().as_ref(), source.at(key.span()));
        let field = &mut Field {
            key,
            value,
            source,
            refusal: Diagnostic::error,
            notes,
        };
        match key {
            "href" => href = address(field),
            "name" => name = field.text().map(|it| it.trim().to_owned()),
            "scene" => scene = rules::res_path(field).map(|it| (it, field.at())),
            "title" => page.title = rules::note(field).flatten(),
            "description" => page.description = rules::note(field).flatten(),
            "keywords" => page.keywords = rules::words(field).unwrap_or_default(),
            _ => notes.push(ignored(key, at, &KEYS)),
        }
    }
    if let Some(key) = KEYS[..3]
        .iter()
        .find(|key| table.is_none_or(|it| it.get(**key).is_none()))
    {
        notes.push(
            Diagnostic::error(format!("this route has no `{key}`")).at(source.at(entry.span())),
        );
    }
    let (scene, at) = scene?;
    Some(Route {
        href: href?,
        name: name?,
        scene: scene.into_owned(),
        at,
        page,
    })
}

/// It names a folder of the bundle.
fn address(field: &mut Field<'_>) -> Option<String> {
    let href = route_of(field.text()?);
    let is_odd = |name: &str| {
        name.is_empty()
            || name.starts_with('.')
            || name.ends_with(['.', ' '])
            || name.contains(|it: char| it.is_control() || r#"\:*"<>|%"#.contains(it))
    };
    match href != "/" && href[1..].split('/').any(is_odd) {
        true => field.refuse(r#"a path such as "/levels/one", with no `\ : * " < > | %`, and no part that is empty, starts with `.`, or ends with that or a space"#),
        false => Some(href),
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn read(text: &str) -> Result<(Vec<Route>, Vec<Diagnostic>), String> {
        let (folder, mut warnings) = (tempfile::tempdir().unwrap(), Vec::new());
        std::fs::write(folder.path().join("routes.toml"), text).unwrap();
        let routes = routes(folder.path(), &mut warnings).map_err(|it| it.to_string())?;
        Ok((routes, warnings))
    }

    fn route(href: &str) -> String {
        format!("[[route]]\nhref = '{href}'\nname = 'N'\nscene = 'res://a.scn'\n")
    }

    #[test]
    fn an_address_has_one_spelling() {
        for href in ["docs/a", "/docs/a/", " /docs/a/index.html?x=/#y"] {
            assert_eq!(read(&route(href)).unwrap().0[0].href, "/docs/a");
        }
        assert_eq!(["", "index.html", "/#top"].map(route_of), ["/"; 3]);
    }

    #[test]
    fn a_fault_is_named_with_its_line() {
        for (text, fault, line) in [
            (route("/a/../../b"), "must be a path", 2),
            (route("/a%20b"), "must be a path", 2),
            (route("https://example.org"), "must be a path", 2),
            (route("/a") + &route("A/"), "already is a route", 5),
            (route("/a").replace("name", "nane"), "has no `name`", 1),
            ("route = [1]".into(), "has no `href`", 1),
            ("\n[route]".into(), "[[route]]", 2),
        ] {
            let error = read(&text).unwrap_err();
            assert!(
                error.contains(fault) && error.contains(&format!("routes.toml:{line}:")),
                "{error}"
            );
        }
        let (routes, warnings) =
            read(&(route("/") + "keywords = ['a', ' ']\ntitel = 'T'")).unwrap();
        assert!(*routes[0].page.keywords == ["a"] && warnings[0].to_string().contains("`title`"));
    }
}
