//! Generates `docs/nodes.md` from the declarations, and checks that the file is current.

use perro_baked::Value;

use crate::{Expected, KeyInfo, NodeType};

const HEADER: &str = "| Key | Field | Takes | Default | Meaning |\n|---|---|---|---|---|\n";

#[test]
fn the_node_reference_is_current() {
    let path = concat!(env!("CARGO_MANIFEST_DIR"), "/../../docs/nodes.md");
    let page = page();
    if std::env::var_os("PERRO_WRITE_DOCS").is_some() {
        std::fs::write(path, &page).unwrap();
    }
    let stored = std::fs::read_to_string(path).unwrap_or_default();
    assert!(
        stored.lines().eq(page.lines()),
        "docs/nodes.md is out of date: run `PERRO_WRITE_DOCS=1 cargo test -p perro_nodes`"
    );
}

fn page() -> String {
    let mut page = include_str!("reference.md").to_owned();
    let mut objects = Objects::default();
    let mut kinds = NodeType::ALL.to_vec();
    kinds.sort_by_key(|kind| (kind.base(), kind.name()));
    page += "## Types\n\n";
    for kind in kinds {
        page += &format!("### {}\n\n{}", kind.name(), kind.doc());
        if let Some(base) = kind.base().map(NodeType::name) {
            page += &format!(" Base: [`{base}`](#{}).", base.to_lowercase());
        }
        for (alias, _) in NodeType::ALIASES
            .iter()
            .filter(|alias| alias.1 == kind.name())
        {
            page += &format!(" Also written `{alias}`.");
        }
        if let Some(lacks) = kind.lacks() {
            page += &format!("\n\n**Not simulated yet:** {lacks}.");
        }
        let inherited = kind.base().map_or(&[][..], NodeType::keys);
        page += &format!("\n\n{}", objects.table(kind.keys(), inherited));
    }
    page += "## Objects\n\n";
    let mut done = 0;
    while let Some(&(name, members)) = objects.0.get(done) {
        done += 1;
        page += &format!("### Object {done}\n\nThe keys of `{name}`, and of others like it.\n\n");
        page += &objects.table(members, NodeType::UiNode.keys());
    }
    page.trim_end().to_owned() + "\n"
}

/// The distinct kinds of object met so far, each with the first key that takes it.
#[derive(Default)]
struct Objects(Vec<(&'static str, &'static [KeyInfo])>);

impl Objects {
    fn table(&mut self, keys: &'static [KeyInfo], inherited: &[KeyInfo]) -> String {
        let mut rows = String::new();
        let styled = keys.iter().any(|key| key.expected == Expected::Style);
        let style = NodeType::UiPanel
            .key("style")
            .map_or(&[][..], |key| &key.members);
        let among =
            |key: &KeyInfo, others: &[KeyInfo]| others.iter().any(|other| other.doc == key.doc);
        let is_inherited = |key: &KeyInfo| {
            inherited
                .iter()
                .any(|base| base.doc == key.doc && base.spellings().any(|name| name == key.name))
        };
        for key in keys
            .iter()
            .filter(|key| !is_inherited(key) && key.prefix != "input_")
        {
            if !(styled && among(key, style)) {
                rows += &self.row(key);
            } else if key.name.ends_with("fill_kind") {
                // One row stands for all the flat keys of a style.
                let prefix = key.name.trim_end_matches("fill_kind");
                let field = key
                    .target
                    .as_deref()
                    .unwrap_or_default()
                    .trim_end_matches(".fill_kind");
                rows += &format!("| `{prefix}…` | `{field}` | | | Each key of a style. |\n");
            }
        }
        if rows.is_empty() {
            rows
        } else {
            format!("{HEADER}{rows}\n")
        }
    }

    fn row(&mut self, key: &'static KeyInfo) -> String {
        let mut names = format!("`{}`", key.name);
        if !key.aliases.is_empty() {
            names += &format!(" (`{}`)", key.aliases.join("`, `"));
        }
        let mut takes = brief(key.expected);
        if let Some((min, max)) = key.range {
            takes += &if max.is_finite() {
                format!(", {min} to {max}")
            } else {
                format!(", {min} or more")
            };
        }
        if !key.members.is_empty() {
            let known = self
                .0
                .iter()
                .position(|(_, members)| *members == key.members);
            let number = 1 + known.unwrap_or_else(|| {
                self.0.push((&key.name, &key.members));
                self.0.len() - 1
            });
            takes += &format!(" ([keys](#object-{number}))");
        }
        let code = |text: Option<String>| text.map_or(String::new(), |text| format!("`{text}`"));
        let (field, default) = (
            code(key.target.clone()),
            code(key.default.as_ref().map(literal)),
        );
        format!(
            "| {names} | {field} | {takes} | {default} | {} |\n",
            key.doc
        )
    }
}

fn brief(expected: Expected) -> String {
    match expected {
        Expected::Color => "a colour".to_owned(),
        Expected::Mask => "layers".to_owned(),
        Expected::Rotation => "a rotation".to_owned(),
        Expected::Inert => "nothing: it has no effect".to_owned(),
        other => other.to_string(),
    }
}

fn literal(value: &Value) -> String {
    let list = |items: Vec<String>| items.join(", ");
    match value {
        Value::Bool(flag) => flag.to_string(),
        Value::Number(number) => number.to_string(),
        Value::Text(text) => format!("\"{text}\""),
        Value::Word(word) => word.clone(),
        Value::Tuple(items) => format!("({})", list(items.iter().map(f32::to_string).collect())),
        Value::Array(items) => format!("[{}]", list(items.iter().map(literal).collect())),
        Value::Mask(0) => "none".to_owned(),
        Value::Mask(u32::MAX) => "all".to_owned(),
        other => format!("{other:?}"),
    }
}
