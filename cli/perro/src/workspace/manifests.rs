//! The generated `Cargo.toml` files, built as TOML values so that every path and name stays text.
//!
//! Nothing that decides how the engine is compiled differs between projects or between goals:
//! that is what lets them all share its compiled crates.

use super::{Effort, Goal, Names, Profiler, Sources};
use crate::machine::Engine;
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
const TRACY: (&str, &str) = ("perro_tracy", "bench/tracy");

/// Each manifest's path under `.perro/`, and its content.
pub fn all(
    names: &Names,
    engine: &Engine,
    sources: &Sources,
    goal: Goal,
) -> [(&'static str, Table); 6] {
    [
        ("Cargo.toml", root(names, goal)),
        ("scripts/Cargo.toml", scripts(names, engine, sources, goal)),
        ("dev_runner/Cargo.toml", runner(names, engine, goal)),
        ("project/Cargo.toml", game(names, engine, goal)),
        ("features/Cargo.toml", features(names, engine)),
        ("editor/Cargo.toml", editor(names, engine, sources)),
    ]
}

fn root(names: &Names, goal: Goal) -> Table {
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
    let dev_scripts = toml! {
        opt-level = opt_level
        debug = debug
        incremental = true
        codegen-units = 256
    };
    let mut dev_packages = table(LIGHTLY_USED.map(|name| (name, toml! { opt-level = 1 })));
    dev_packages.insert(names.scripts.clone(), dev_scripts.into());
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
    release_packages.insert(names.scripts.clone(), release_scripts.into());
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
        strip = true
        panic = "unwind"
        build-override = { opt-level = 0, codegen-units = 256 }
        package = release_packages
    }
}

fn scripts(names: &Names, engine: &Engine, sources: &Sources, goal: Goal) -> Table {
    // One kind at a time: asking for both would link a dynamic library in every shipped build.
    let kind = if matches!(goal, Goal::Game { .. }) {
        "rlib"
    } else {
        "cdylib"
    };
    let mut dependencies = sources.dependencies.clone();
    dependencies.extend(engine_crates(engine, [("perro_api", "scripting/api")]));
    let mut default = Vec::from_iter(sources.steam.then_some("steamworks"));
    default.extend((kind == "cdylib").then_some("perro-reload"));
    if let Some(profiler) = goal.profiler() {
        default.extend(["perro-bench", "perro-spec"]);
        if profiler != Profiler::Tracy {
            dependencies.extend(engine_crates(engine, [RECORD]));
        }
    }
    let mut manifest = package(&names.scripts, dependencies);
    manifest.extend(toml! {
        [lib]
        crate-type = [kind]

        [features]
        default = default
        steamworks = []
        perro-demo = []
        perro-tools = []
        perro-spec = []
        perro-bench = []
        perro-playtest = []
        perro-reload = []
        perro-editor = []
    });
    manifest
}

/// The scripts as an editor sees them. As a workspace of its own, it needs no more of the engine than `perro_api`.
fn editor(names: &Names, engine: &Engine, sources: &Sources) -> Table {
    let mut manifest = scripts(names, engine, sources, Goal::Scripts);
    let default = Vec::from_iter(
        sources
            .steam
            .then_some("steamworks")
            .into_iter()
            .chain(["perro-editor"]),
    );
    manifest["features"]["default"] = default.into();
    manifest["package"]["name"] = "scripts".into();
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

fn runner(names: &Names, engine: &Engine, goal: Goal) -> Table {
    let mut dependencies = engine_crates(engine, [("perro_runner", "cli/runner")]);
    dependencies.extend(profiler(engine, goal));
    let mut manifest = package(&names.runner, dependencies);
    manifest.extend(toml! {
        [features]
        dev = ["perro_runner/dev"]
        window = ["perro_runner/window"]
    });
    manifest
}

fn game(names: &Names, engine: &Engine, goal: Goal) -> Table {
    let crates = [
        ("perro_runner", "cli/runner"),
        ("perro_archive", "core/archive"),
        ("perro_baked", "core/baked"),
    ];
    let mut dependencies = engine_crates(engine, crates);
    dependencies.extend(profiler(engine, goal));
    if let Goal::Game { network: true, .. } = goal {
        dependencies.extend(engine_crates(engine, [TRANSPORT]));
    }
    let scripts = names.scripts.as_str();
    dependencies.extend(toml! { scripts = { package = scripts, path = "../scripts" } });
    let mut manifest = package(&names.game, dependencies);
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
    package(&names.features, dependencies)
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
