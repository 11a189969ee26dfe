//! The generated `Cargo.toml` files, built as TOML values so that every path and name stays text.
//!
//! Nothing that decides how the engine is compiled differs between projects or between goals:
//! that is what lets them all share its compiled crates.

use super::{Effort, Goal, Names, Profiler, Sources, dlc_folder};
use crate::machine::Engine;
use std::path::Path;
use toml::{Table, Value, toml};

/// Large crates that do little in a frame, which has few draw calls. They are optimised less in dev, to compile
/// sooner, and for size in a shipped game.
const LIGHTLY_USED: [&str; 45] = [
    "addr2line",
    "alsa",
    "arboard",
    "ash",
    "asn1-rs",
    "backtrace",
    "cookie_store",
    "cpal",
    "gilrs",
    "gilrs-core",
    "gimli",
    "harfrust",
    "idna",
    "miniz_oxide",
    "naga",
    "object",
    "perro_journal",
    "perro_recording",
    "perro_window",
    "rcgen",
    "read-fonts",
    "rustls",
    "rustls-webpki",
    "skrifa",
    "smithay-client-toolkit",
    "swash",
    "time",
    "ttf-parser",
    "ureq",
    "ureq-proto",
    "url",
    "wayland-backend",
    "wayland-client",
    "wayland-protocols",
    "wayland-protocols-plasma",
    "wayland-protocols-wlr",
    "wgpu",
    "wgpu-core",
    "wgpu-hal",
    "wgpu-types",
    "winit",
    "x11-dl",
    "x11rb",
    "x11rb-protocol",
    "x509-parser",
];

const RECORD: (&str, &str) = ("perro_record", "bench/record");
const TRANSPORT: (&str, &str) = ("perro_transport", "scripting/transport");
const STEAM: (&str, &str) = ("perro_steam", "scripting/steam");
const HARNESS: (&str, &str) = ("perro_test", "cli/test");
const TRACY: (&str, &str) = ("perro_tracy", "bench/tracy");

/// Each manifest's path under `.perro/`, and its content. The first two are the root's and the scripts'.
pub fn all(names: &Names, engine: &Engine, sources: &Sources, goal: Goal) -> Vec<(String, Table)> {
    let own = [
        ("Cargo.toml", root(names, sources, goal)),
        ("scripts/Cargo.toml", scripts(names, engine, sources, goal)),
        (
            "dev_runner/Cargo.toml",
            runner(names, engine, sources, goal),
        ),
        ("project/Cargo.toml", game(names, engine, sources, goal)),
        ("features/Cargo.toml", features(names, engine)),
        ("editor/Cargo.toml", editor(engine, sources)),
    ];
    let dlcs = sources.dlcs.iter().map(|(name, _)| {
        (
            dlc_folder(name) + "/Cargo.toml",
            dlc(names, name, engine, sources, goal),
        )
    });
    own.map(|(path, it)| (path.to_owned(), it))
        .into_iter()
        .chain(dlcs)
        .collect()
}

fn root(names: &Names, sources: &Sources, goal: Goal) -> Table {
    let (opt_level, debug) = match goal {
        Goal::Dev {
            effort: Effort::Debug,
            ..
        } => (0, "full"),
        Goal::Dev {
            effort: Effort::Release,
            ..
        } => (3, "line-tables-only"),
        _ => (1, "line-tables-only"),
    };
    let is_checked = matches!(goal, Goal::Tests { .. });
    let dev_scripts = toml! {
        debug-assertions = is_checked
        overflow-checks = is_checked
        opt-level = opt_level
        debug = debug
        incremental = true
        codegen-units = 256
    };
    let mut dev_packages = table(LIGHTLY_USED.map(|name| (name, toml! { opt-level = 1 })));
    let authors = Vec::from_iter(
        sources
            .dlcs
            .iter()
            .map(|it| names.dlc(&it.0))
            .chain([names.scripts.clone()]),
    );
    dev_packages.extend(
        authors
            .iter()
            .map(|it| (it.clone(), dev_scripts.clone().into())),
    );
    let mut release_packages = table(LIGHTLY_USED.map(|name| (name, toml! { opt-level = "s" })));
    let mut release_scripts = toml! { codegen-units = 1 };
    if goal.profiler() == Some(Profiler::Record { symbols: true }) {
        let symbols = toml! {
            debug = "line-tables-only"
            strip = false
        };
        release_scripts.extend(symbols.clone());
        release_packages.insert(names.game.clone(), symbols.clone().into());
        dev_packages.insert(names.game.clone(), symbols.into());
    }
    release_packages.extend(
        authors
            .into_iter()
            .map(|it| (it, release_scripts.clone().into())),
    );
    // The engine takes the profile itself, because `package."*"` would outrank `build-override`
    // and optimise the procedural macros too.
    toml! {
        [workspace]
        resolver = "3"
        members = ["scripts", "dev_runner", "project", "features"]

        [profile.dev]
        opt-level = 3
        debug = false
        debug-assertions = false
        overflow-checks = false
        incremental = false
        codegen-units = 16
        panic = "unwind"
        build-override = { opt-level = 0, codegen-units = 256 }
        package = dev_packages

        [profile.release]
        opt-level = 3
        lto = "thin"
        codegen-units = 1
        strip = true
        panic = "unwind"
        build-override = { opt-level = 0, codegen-units = 256 }
        package = release_packages
    }
}

fn scripts(names: &Names, engine: &Engine, sources: &Sources, goal: Goal) -> Table {
    let mut dependencies = sources.dependencies.clone();
    for (number, (name, _)) in sources.dlcs.iter().enumerate() {
        let (package, path) = (names.dlc(name), format!("../{}", dlc_folder(name)));
        dependencies.insert(
            format!("dlc_{number}"),
            toml! { package = package path = path }.into(),
        );
    }
    let is_loaded = goal.is_reloadable();
    authors_crate(
        &names.scripts,
        dependencies,
        is_loaded,
        engine,
        sources,
        goal,
    )
}

fn dlc(names: &Names, name: &str, engine: &Engine, sources: &Sources, goal: Goal) -> Table {
    let mut dependencies = sources.dependencies.clone();
    // Those count from the folder of the game's scripts.
    for path in dependencies
        .iter_mut()
        .filter_map(|it| it.1.get_mut("path"))
    {
        *path = Path::new("../../../scripts")
            .join(path.as_str().unwrap_or_default())
            .to_string_lossy()
            .as_ref()
            .into();
    }
    authors_crate(
        &names.dlc(name),
        dependencies,
        matches!(goal, Goal::Dlc { .. }),
        engine,
        sources,
        goal,
    )
}

/// `is_loaded` makes it a dynamic library. It is one kind at a time: asking for both would link one in every shipped build.
fn authors_crate(
    name: &str,
    mut dependencies: Table,
    is_loaded: bool,
    engine: &Engine,
    sources: &Sources,
    goal: Goal,
) -> Table {
    dependencies.extend(engine_crates(engine, [("perro_api", "scripting/api")]));
    if goal.profiler().is_some_and(|it| it != Profiler::Tracy) {
        dependencies.extend(engine_crates(engine, [RECORD]));
    }
    let switches = [
        ("steamworks", sources.steam.is_some()),
        ("perro-demo", sources.variant.is_demo),
        ("perro-playtest", sources.variant.is_playtest),
        ("perro-tools", sources.variant.has_tools),
        ("perro-spec", goal.profiler().is_some()),
        ("perro-bench", goal.profiler().is_some()),
        ("perro-reload", goal.is_reloadable()),
        ("perro-export", is_loaded),
        ("perro-clippy", goal == Goal::Tests { is_linted: true }),
        ("perro-editor", false),
    ];
    let mut features = table(switches.map(|it| (it.0, Vec::<String>::new())));
    features.insert(
        "default".into(),
        Vec::from_iter(switches.iter().filter(|it| it.1).map(|it| it.0)).into(),
    );
    let (kind, mut manifest) = (
        if is_loaded { "cdylib" } else { "rlib" },
        package(name, dependencies),
    );
    if matches!(goal, Goal::Tests { .. }) {
        manifest.extend(harness(engine, sources));
    }
    manifest.extend(toml! {
        features = features

        [lib]
        crate-type = [kind]
        doctest = false
    });
    manifest
}

/// The harness brings in the whole engine, so only scripts that name it get it.
fn harness(engine: &Engine, sources: &Sources) -> Table {
    let mut files = sources
        .files
        .iter()
        .chain(sources.dlcs.iter().flat_map(|it| &it.1));
    match files.any(|it| it.1.contains(HARNESS.0)) {
        true => table([("dev-dependencies", engine_crates(engine, [HARNESS]))]),
        false => Table::new(),
    }
}

/// The scripts as an editor sees them. As a workspace of its own, it needs no more of the engine than `perro_api`.
fn editor(engine: &Engine, sources: &Sources) -> Table {
    let mut manifest = authors_crate(
        "scripts",
        sources.dependencies.clone(),
        false,
        engine,
        sources,
        Goal::Tests { is_linted: false },
    );
    manifest["features"]["default"] = Vec::from_iter(
        sources
            .steam
            .map(|_| "steamworks")
            .into_iter()
            .chain(["perro-editor"]),
    )
    .into();
    manifest.extend(toml! {
        [lib]
        path = "lib.rs"

        [workspace]
    });
    manifest
}

/// The dependency that a `main` calls `profiler`, if the goal has one.
fn profiler(engine: &Engine, goal: Goal) -> Table {
    let (name, path) = match goal.profiler() {
        None => return Table::new(),
        Some(Profiler::Tracy) => (TRACY.0, engine.path(TRACY.1)),
        Some(Profiler::Record { .. }) => (RECORD.0, engine.path(RECORD.1)),
    };
    toml! { profiler = { package = name, path = path } }
}

/// What the `main` of the runner and that of a game both need.
fn called_by_main(engine: &Engine, sources: &Sources, goal: Goal) -> Table {
    let mut dependencies = engine_crates(engine, [("perro_runner", "cli/runner")]);
    dependencies.extend(profiler(engine, goal));
    if sources.steam.is_some() {
        dependencies.extend(engine_crates(engine, [STEAM]));
    }
    dependencies
}

fn runner(names: &Names, engine: &Engine, sources: &Sources, goal: Goal) -> Table {
    let mut manifest = program(&names.runner, called_by_main(engine, sources, goal));
    manifest.extend(toml! {
        [features]
        dev = ["perro_runner/dev"]
        window = ["perro_runner/window"]
    });
    manifest
}

fn game(names: &Names, engine: &Engine, sources: &Sources, goal: Goal) -> Table {
    let mut dependencies = called_by_main(engine, sources, goal);
    let baked = [
        ("perro_archive", "core/archive"),
        ("perro_baked", "core/baked"),
    ];
    dependencies.extend(engine_crates(engine, baked));
    if let Goal::Game { network: true, .. } = goal {
        dependencies.extend(engine_crates(engine, [TRANSPORT]));
    }
    let scripts = names.scripts.as_str();
    dependencies.extend(toml! { scripts = { package = scripts, path = "../scripts" } });
    let mut manifest = program(&names.game, dependencies);
    if goal.is_library() {
        manifest.remove("bin");
        manifest["package"]
            .as_table_mut()
            .map(|it| it.insert("autobins".into(), false.into()));
        manifest.extend(toml! { lib = { path = "src/main.rs", crate-type = ["cdylib"] } });
    }
    manifest.extend(toml! {
        [features]
        importers = ["perro_runner/importers"]
        window = ["perro_runner/window"]
    });
    manifest
}

/// A package that is never compiled. Every build selects the whole workspace, so naming here all
/// that the runner's features and the profilers bring in gives the crates below it the same features in every build.
fn features(names: &Names, engine: &Engine) -> Table {
    let crates = [
        ("perro_gamepads", "render/gamepads"),
        ("perro_import", "baker/import"),
        ("perro_project", "core/project"),
        ("perro_render", "render/renderer"),
        ("perro_sound", "render/sound"),
        ("perro_text", "render/text"),
        ("perro_window", "render/window"),
        TRANSPORT,
        RECORD,
        TRACY,
    ];
    let mut dependencies = engine_crates(engine, crates);
    // The lock file has its version.
    dependencies.extend(toml! { notify = "*" });
    program(&names.features, dependencies)
}

fn program(name: &str, dependencies: Table) -> Table {
    let mut manifest = package(name, dependencies);
    manifest.extend(toml! { bin = [{ name = name, path = "src/main.rs", test = false }] });
    manifest
}

fn package(name: &str, dependencies: Table) -> Table {
    toml! {
        dependencies = dependencies

        [package]
        name = name
        version = "0.0.0"
        edition = "2024"
        publish = false
    }
}

fn engine_crates<const N: usize>(engine: &Engine, crates: [(&str, &str); N]) -> Table {
    table(crates.map(|(name, folder)| (name, table([("path", engine.path(folder))]))))
}

fn table<const N: usize>(entries: [(impl Into<String>, impl Into<Value>); N]) -> Table {
    entries
        .into_iter()
        .map(|(key, value)| (key.into(), value.into()))
        .collect()
}
