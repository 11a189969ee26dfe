use super::*;
use std::time::SystemTime;

const ENGINE: &str = r#"/an "odd" \ folder"#;

fn sources(paths: &[&str], dependencies: &str) -> Sources {
    Sources {
        files: paths
            .iter()
            .map(|path| (path.into(), format!("// {path}")))
            .collect(),
        dependencies: dependencies.parse().unwrap(),
        ..Sources::default()
    }
}

fn workspace() -> (tempfile::TempDir, Workspace) {
    let project = tempfile::tempdir().unwrap();
    let workspace = Workspace::hold(project.path()).unwrap();
    (project, workspace)
}

fn sync(workspace: &Workspace, sources: &Sources, goal: Goal) {
    workspace
        .sync(&Engine::fake(ENGINE, "first"), sources, goal)
        .unwrap();
}

fn manifest(workspace: &Workspace, path: &str) -> toml::Table {
    fs::read_to_string(workspace.folder.join(path))
        .unwrap()
        .parse()
        .unwrap()
}

#[test]
fn dev_after_check_rewrites_nothing() {
    let (_project, workspace) = workspace();
    let sources = sources(&["src/lib.rs", "res/a.rs"], "");
    sync(&workspace, &sources, Goal::Scripts);
    let files = [
        "Cargo.toml",
        "Cargo.lock",
        "scripts/Cargo.toml",
        "scripts/src/lib.rs",
        "scripts/res/a.rs",
    ];
    let files = files.map(|path| workspace.folder.join(path));
    for file in &files {
        File::options()
            .write(true)
            .open(file)
            .unwrap()
            .set_modified(SystemTime::UNIX_EPOCH)
            .unwrap();
    }
    sync(
        &workspace,
        &sources,
        Goal::Dev {
            effort: Effort::Quick,
            window: true,
            profiler: None,
        },
    );
    for file in &files {
        assert_eq!(
            file.metadata().unwrap().modified().unwrap(),
            SystemTime::UNIX_EPOCH,
            "{file:?}"
        );
    }
}

#[test]
fn copies_of_deleted_scripts_go() {
    let (_project, workspace) = workspace();
    sync(
        &workspace,
        &sources(&["res/a.rs", "res/old/b.rs"], ""),
        Goal::Scripts,
    );
    sync(&workspace, &sources(&["res/a.rs/c.rs"], ""), Goal::Scripts);
    assert!(workspace.folder.join("scripts/res/a.rs/c.rs").is_file());
    assert!(!workspace.folder.join("scripts/res/old").exists());
}

#[test]
fn dependencies_follow_deps_toml_and_paths_stay_text() {
    let (_project, workspace) = workspace();
    sync(&workspace, &sources(&[], "old = '1'"), Goal::Scripts);
    sync(
        &workspace,
        &sources(&[], "kit = { path = '../../kit' }\nperro_api = '9'"),
        Goal::Scripts,
    );
    let dependencies = &manifest(&workspace, "scripts/Cargo.toml")["dependencies"];
    assert_eq!(dependencies["kit"]["path"].as_str(), Some("../../kit"));
    assert_eq!(
        dependencies["perro_api"]["path"].as_str(),
        Some(&*format!("{ENGINE}/scripting/api"))
    );
    assert!(dependencies.get("old").is_none());
}

#[test]
fn the_goal_changes_only_how_the_scripts_are_compiled() {
    let (_project, workspace) = workspace();
    let build = |goal| {
        sync(&workspace, &sources(&[], ""), goal);
        let mut root = manifest(&workspace, "Cargo.toml");
        let packages = root["profile"]["dev"]
            .as_table_mut()
            .unwrap()
            .remove("package")
            .unwrap();
        let opt_level = packages[&workspace.names.scripts]["opt-level"].clone();
        let kind = &manifest(&workspace, "scripts/Cargo.toml")["lib"]["crate-type"][0];
        (root, format!("{} {opt_level}", kind.as_str().unwrap()))
    };
    let (root, scripts) = build(Goal::Scripts);
    assert_eq!(scripts, "cdylib 1");
    assert_eq!(
        build(Goal::Dev {
            effort: Effort::Release,
            window: true,
            profiler: None,
        }),
        (root.clone(), "cdylib 3".into())
    );
    assert_eq!(
        build(Goal::Game {
            is_library: false,
            dev_profile: true,
            importers: false,
            network: false,
            window: false,
            profiler: None,
        }),
        (root, "rlib 1".into())
    );
}

#[test]
fn the_lock_file_follows_the_engine_and_is_otherwise_left_to_cargo() {
    let (_project, workspace) = workspace();
    let lock = workspace.folder.join("Cargo.lock");
    let lock_after = |engine_lock| {
        workspace
            .sync(
                &Engine::fake(ENGINE, engine_lock),
                &sources(&[], ""),
                Goal::Scripts,
            )
            .unwrap();
        fs::read_to_string(&lock).unwrap()
    };
    assert_eq!(lock_after("first"), "first");
    fs::write(&lock, "first, and the project's own").unwrap();
    assert_eq!(lock_after("first"), "first, and the project's own");
    assert_eq!(lock_after("second"), "second");
    fs::remove_file(&lock).unwrap();
    assert_eq!(lock_after("second"), "second");
}

#[test]
fn two_projects_share_no_package_name() {
    let [a, b] = ["/games/a", "/games/b"].map(|path| Names::of(Path::new(path)));
    assert!(a.scripts != b.scripts && a.runner != b.runner && a.game != b.game);
}

#[test]
fn a_held_workspace_keeps_other_commands_out() {
    let (_project, workspace) = workspace();
    let other = File::open(workspace.folder.join("perro.lock")).unwrap();
    assert!(matches!(other.try_lock(), Err(TryLockError::WouldBlock)));
    drop(workspace);
    other.lock().unwrap();
}
