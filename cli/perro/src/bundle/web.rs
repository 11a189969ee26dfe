//! The files of a web build. Each route is a page of its own, so any static host can serve them, from any folder.

use super::{Identity, escape, replace};
use crate::{Error, disk};
use perro_project::Route;
use serde_json::json;
use std::collections::BTreeMap;
use std::path::Path;

/// Each path in the bundle, and its content.
pub type Site = BTreeMap<String, Vec<u8>>;

/// The files that are no pages. No route may take their names.
pub const FILES: [&str; 6] = [
    "index.html",
    "boot.js",
    "app.js",
    "app_bg.wasm",
    "icon.png",
    "snippets",
];

/// What `perro dev` tells a page.
#[derive(Clone, Copy, Default)]
pub struct Live<'a> {
    /// What the page `/` shows in place of its own scene.
    pub scene: Option<&'a str>,
    /// Stands for this build. The page loads again when its server has another.
    pub build: Option<&'a str>,
}

/// The game's module, and the JavaScript that connects it to a page.
pub fn bind(module: &Path) -> Result<Site, Error> {
    let mut bindgen = wasm_bindgen_cli_support::Bindgen::new();
    bindgen
        .input_path(module)
        .out_name("app")
        .typescript(false)
        .remove_name_section(true)
        .remove_producers_section(true);
    let bound = bindgen.web(true).and_then(|it| it.generate_output());
    let mut bound = bound.map_err(|cause| Error::Bundle("app.js", format!("{cause:#}")))?;
    let mut site = Site::from([
        ("app.js".into(), bound.js().into()),
        ("app_bg.wasm".into(), bound.wasm_mut().emit_wasm()),
    ]);
    // The crates of `deps.toml` may bring JavaScript of their own.
    site.extend(
        bound
            .local_modules()
            .iter()
            .map(|(path, text)| (format!("snippets/{path}"), text.clone().into())),
    );
    for (name, snippets) in bound.snippets() {
        site.extend(snippets.iter().enumerate().map(|(index, text)| {
            (
                format!("snippets/{name}/inline{index}.js"),
                text.clone().into(),
            )
        }));
    }
    Ok(site)
}

/// Adds the pages to what [`bind`] gave.
pub fn add_pages(site: &mut Site, identity: &Identity<'_>, routes: &[Route], live: Live<'_>) {
    site.insert(
        "boot.js".into(),
        include_bytes!("../../templates/boot.js").into(),
    );
    site.extend(identity.icon_as_png(128).map(|it| ("icon.png".into(), it)));
    let mut pages = BTreeMap::from([("/", None)]);
    pages.extend(routes.iter().map(|it| (&*it.href, Some(it))));
    let (settings, hrefs) = (identity.settings, Vec::from_iter(pages.keys()));
    for (&href, route) in &pages {
        let base = "../".repeat(href.split('/').filter(|it| !it.is_empty()).count());
        let both = route.map(|it| &it.page).into_iter().chain([&settings.web]);
        let game = settings.web.title.as_deref().unwrap_or(&settings.name);
        let named = route
            .filter(|it| it.href != "/")
            .map(|it| format!("{} - {game}", it.name));
        let title = route
            .and_then(|it| it.page.title.as_deref())
            .or(named.as_deref())
            .unwrap_or(game);
        let description = both
            .clone()
            .find_map(|it| it.description.as_deref())
            .or(settings.description.as_deref());
        let keywords = both
            .clone()
            .find(|it| !it.keywords.is_empty())
            .map(|it| it.keywords.join(", "));
        let meta = |(name, text): (_, Option<&str>)| {
            Some(format!(
                "<meta name=\"{name}\" content=\"{}\">\n",
                escape(text?)
            ))
        };
        let game = json!({
            "scene": live.scene.filter(|_| href == "/").or(route.map(|it| &*it.scene)),
            "routes": hrefs,
            "bytes": site.get("app_bg.wasm").map(Vec::len),
            "build": live.build,
        });
        let page = format!(
            include_str!("../../templates/index.html"),
            title = escape(title),
            meta = String::from_iter(
                [
                    ("description", description),
                    ("keywords", keywords.as_deref())
                ]
                .into_iter()
                .filter_map(meta)
            ),
            icon = identity
                .icon
                .as_ref()
                .map_or("data:,".into(), |_| format!("{base}icon.png")),
            game = escape(&game.to_string()),
            base = if base.is_empty() { "./" } else { &base },
        );
        site.insert(
            format!("{href}/index.html").trim_start_matches('/').into(),
            page.into(),
        );
    }
}

pub fn publish(site: &Site, folder: &Path) -> Result<(), Error> {
    replace(folder, folder.parent().unwrap_or(folder), |new| {
        site.iter()
            .try_for_each(|(path, bytes)| disk::write(&new.join(path), bytes))
    })
}
