//! The generated `Cargo.toml` files, built as TOML values so that every path and name stays text.
//!
//! Nothing that decides how the engine is compiled differs between projects or between goals:
//! that is what lets them all share its compiled crates.

use super::{Goal, Names, Sources};
use crate::machine::Engine;
use toml::{Table, Value, toml};

/// Each manifest's path under `.perro/`, and its content.
pub fn all(
    names: &Names,
    engine: &Engine,
    sources: &Sources,
    goal: Goal,
) -> [(&'static str, Table); 4] {
    [
        ("Cargo.toml", root(names, goal)),
        ("scripts/Cargo.toml", scripts(names, engine, sources, goal)),
        ("dev_runner/Cargo.toml", runner(names, engine)),
        ("project/Cargo.toml", game(names, engine)),
    ]
}

fn root(names: &Names, goal: Goal) -> Table {
    let opt_level = if goal
        == (Goal::Dev {
            optimise_scripts: true,
        }) {
        3
    } else {
        1
    };
    let dev_scripts = toml! {
        opt-level = opt_level
        debug = "line-tables-only"
        incremental = true
        codegen-units = 256
    };
    let dev_packages = table([(&names.scripts, dev_scripts)]);
    let release_packages = table([(&names.scripts, toml! { codegen-units = 1 })]);
    // The engine takes the profile itself, because `package."*"` would outrank `build-override`
    // and optimise the procedural macros too.
    toml! {
        [workspace]
        resolver = "3"
        members = ["scripts", "dev_runner", "project"]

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
    let mut manifest = package(&names.scripts, dependencies);
    let default = Vec::from_iter(sources.steam.then_some("steamworks"));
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
    });
    manifest
}

fn runner(names: &Names, engine: &Engine) -> Table {
    // Every build selects the whole workspace, so naming here the crates that `dev` brings in gives
    // the crates below the runner the same features with `dev` and without.
    let crates = [
        ("perro_runner", "cli/runner"),
        ("perro_import", "baker/import"),
        ("perro_project", "core/project"),
    ];
    let mut manifest = package(&names.runner, engine_crates(engine, crates));
    manifest.extend(toml! {
        [features]
        dev = ["perro_runner/dev"]
    });
    manifest
}

fn game(names: &Names, engine: &Engine) -> Table {
    let crates = [
        ("perro_runner", "cli/runner"),
        ("perro_archive", "core/archive"),
        ("perro_baked", "core/baked"),
    ];
    let mut dependencies = engine_crates(engine, crates);
    let scripts = names.scripts.as_str();
    dependencies.extend(toml! { scripts = { package = scripts, path = "../scripts" } });
    let mut manifest = package(&names.game, dependencies);
    manifest.extend(toml! {
        [features]
        importers = ["perro_runner/importers"]
    });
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
