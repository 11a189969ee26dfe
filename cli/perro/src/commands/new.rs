//! `perro new`: writes a project into a folder that did not exist, directly inside the parent.

use crate::{
    Error, args, disk,
    machine::Engine,
    project, report,
    workspace::{Goal, Workspace},
};
use std::{fs, io::ErrorKind, path::Path};

const LAUNCH: &str = ".vscode/launch.json";
/// Each file's path in the project, and its text.
const TEMPLATES: [(&str, &str); 11] = [
    (".gitignore", include_str!("../../templates/gitignore")),
    (
        ".vscode/settings.json",
        include_str!("../../templates/vscode_settings.json"),
    ),
    (LAUNCH, include_str!("../../templates/vscode_launch.json")),
    ("AGENTS.md", include_str!("../../templates/agent_notes.md")),
    ("README.md", include_str!("../../templates/readme.md")),
    ("deps.toml", include_str!("../../templates/deps.toml")),
    (
        "input_map.toml",
        include_str!("../../templates/input_map.toml"),
    ),
    (
        "project.toml",
        include_str!("../../templates/settings.toml"),
    ),
    (
        "res/scripts/player.rs",
        include_str!("../../templates/player.rs"),
    ),
    ("res/main.scn", include_str!("../../templates/main.scn")),
    (
        "res/scripts/script.rs",
        include_str!("../../templates/script.rs"),
    ),
];

pub fn new(args: &args::New) -> Result<(), Error> {
    let name = args.name.trim();
    if name.is_empty() {
        return Err(Error::Setting {
            name: "--name",
            cause: "a project needs a name".into(),
        });
    }
    let engine = Engine::locate()?;
    let root = args.path.join(folder_name(name));
    disk::create_folder(&args.path)?;
    fs::create_dir(&root).map_err(|error| match error.kind() {
        ErrorKind::AlreadyExists => Error::Exists(root.clone()),
        _ => Error::file("create", &root)(error),
    })?;
    fill(&root, name, &engine).inspect_err(|_| {
        // Half a project would only block the next attempt; the first error is the one to show.
        let _ = fs::remove_dir_all(&root);
    })?;
    report::status(
        "Created",
        format!("{}; in that folder, run `perro dev`", root.display()),
    );
    if super::templates::can_open() && report::confirm("Open it in VS Code?") {
        super::templates::open(&root);
    }
    Ok(())
}

fn fill(root: &Path, name: &str, engine: &Engine) -> Result<(), Error> {
    for (path, template) in TEMPLATES {
        let name = match path {
            "project.toml" => toml::Value::from(name).to_string(),
            // A debugger wants the program's whole path.
            LAUNCH => serde_json::json!(
                std::env::current_exe()
                    .unwrap_or("perro".into())
                    .to_string_lossy()
            )
            .to_string(),
            _ => name.replace(char::is_control, " "),
        };
        disk::write(&root.join(path), template.replace("{{name}}", &name))?;
    }
    let root = project::find(root)?;
    let sources = project::plain_sources(&root)?;
    Workspace::hold(&root)?
        .sync(engine, &sources, Goal::Scripts)
        .map(drop)
}

/// `name` as one visible path segment, without the characters that some file system refuses.
fn folder_name(name: &str) -> String {
    let safe = name.replace(disk::is_refused, "_");
    match safe.trim_matches(['.', ' ']) {
        "" => "_".into(),
        trimmed => trimmed.into(),
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use perro_source::ResFolder;

    fn create(parent: &Path, name: &str) -> Result<(), Error> {
        new(&args::New {
            path: parent.into(),
            name: name.into(),
        })
    }

    #[test]
    fn a_new_project_has_no_faults_and_no_warnings() {
        let parent = tempfile::tempdir().unwrap();
        create(parent.path(), "My Game").unwrap();
        let root = parent.path().join("My Game");
        let mut warnings = Vec::new();
        perro_bake::check(&root, &perro_bake::Options::default(), &mut warnings).unwrap();
        let generated =
            perro_glue::generate(&ResFolder::scan(&root).unwrap(), &mut warnings).unwrap();
        assert!(warnings.is_empty(), "{warnings:#?}");
        assert_eq!(generated.scripts.len(), 2);
        assert!(root.join(".perro/scripts/Cargo.toml").is_file());
    }

    #[test]
    fn any_name_stays_text_and_stays_inside_the_parent() {
        for name in [
            "../Up",
            "..",
            "/a/b",
            r"C:\x",
            "a\"\n[x]\ny = '''",
            "{{name}}",
            "Señor 犬",
        ] {
            let outer = tempfile::tempdir().unwrap();
            let parent = outer.path().join("parent");
            create(&parent, name).unwrap();
            assert_eq!(fs::read_dir(outer.path()).unwrap().count(), 1, "{name}");
            let root = fs::read_dir(&parent)
                .unwrap()
                .next()
                .unwrap()
                .unwrap()
                .path();
            let settings: toml::Table = fs::read_to_string(root.join("project.toml"))
                .unwrap()
                .parse()
                .unwrap();
            assert_eq!(settings["project"]["name"].as_str(), Some(name));
        }
    }

    #[test]
    fn an_existing_folder_is_refused_and_left_alone() {
        let parent = tempfile::tempdir().unwrap();
        fs::create_dir(parent.path().join("Game")).unwrap();
        assert!(matches!(
            create(parent.path(), "Game"),
            Err(Error::Exists(_))
        ));
        assert_eq!(fs::read_dir(parent.path().join("Game")).unwrap().count(), 0);
    }
}
