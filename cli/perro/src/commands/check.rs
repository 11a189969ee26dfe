//! `perro check`: finds the project's faults. What it compiles, `perro dev` reuses.

use crate::{
    Error, args, cargo, project, report,
    workspace::{Goal, Variant, Workspace},
};
use perro_source::Edition;
use std::collections::BTreeSet;

pub fn check(args: &args::Place) -> Result<(), Error> {
    let root = project::find(&args.path)?;
    let workspace = Workspace::hold(&root)?;
    // As in dev, a missing asset is only a warning.
    let options = project::options(true, Edition::Full);
    let opened = project::open(&root, Variant::default())?;
    super::build::routes(&root, &opened.1)?;
    let (checked, sources) = project::read(&root, &opened, None, |warnings| {
        perro_bake::check(&root, &options, warnings)
    })?;
    cargo::build(&workspace, &sources, Goal::Scripts)?;
    let features: BTreeSet<_> = checked.dormant_keys.iter().map(|key| key.needs).collect();
    for feature in features {
        report::status(
            "Note",
            format!("the settings for {feature} are valid, but have no effect yet"),
        );
    }
    let editor = std::fs::read_to_string(root.join(".vscode/settings.json"));
    if editor.is_ok_and(|it| it.contains(".perro/scripts/Cargo.toml")) {
        report::status(
            "Note",
            "for rust-analyzer to read res/, link `.perro/editor/Cargo.toml` in .vscode/settings.json",
        );
    }
    report::status("Checked", root.display());
    Ok(())
}
