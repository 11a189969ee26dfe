//! Lists the engine's source for `perro` to carry: all that Cargo needs to compile a game.

use std::collections::BTreeSet;
use std::hash::{DefaultHasher, Hash, Hasher};
use std::path::{Path, PathBuf};
use std::{env, fs, io};

/// The members of the workspace that no game is made of.
const TOOLS: [&str; 6] = [
    "baker/bake",
    "bench/physics",
    "bench/ratios",
    "bench/report",
    "cli/perro",
    "scripting/glue",
];

fn main() -> io::Result<()> {
    let folder = |name| PathBuf::from(env::var_os(name).unwrap_or_default());
    let engine = folder("CARGO_MANIFEST_DIR").join("../..");
    let workspace = fs::read_to_string(engine.join("Cargo.toml"))?;
    let members = workspace
        .lines()
        .skip_while(|it| *it != "members = [")
        .skip(1);
    let members = members
        .map_while(|it| it.split('"').nth(1))
        .filter(|it| !TOOLS.contains(it));
    let parts =
        members.flat_map(|it| ["Cargo.toml", "build.rs", "src"].map(|part| format!("{it}/{part}")));

    let mut files = BTreeSet::new();
    for part in parts.chain(["Cargo.toml", "Cargo.lock", "LICENSE"].map(String::from)) {
        if engine.join(&part).exists() {
            println!("cargo::rerun-if-changed={}", engine.join(&part).display());
            list(&engine, part, &mut files)?;
        }
    }
    let (mut hasher, mut entries) = (DefaultHasher::new(), String::new());
    for file in files {
        (&file, fs::read(engine.join(&file))?).hash(&mut hasher);
        entries += &format!("({file:?}, include_bytes!({:?})),\n", engine.join(&file));
    }
    println!(
        "cargo::rustc-env=PERRO_ENGINE_HASH={:016x}",
        hasher.finish()
    );
    println!("cargo::rustc-env=PERRO_HOST={}", folder("TARGET").display());
    fs::write(
        folder("OUT_DIR").join("engine.rs"),
        format!("&[\n{entries}]"),
    )
}

fn list(engine: &Path, path: String, files: &mut BTreeSet<String>) -> io::Result<()> {
    if !engine.join(&path).is_dir() {
        // An editor's lock may be a link to nowhere.
        files.extend(engine.join(&path).is_file().then_some(path));
        return Ok(());
    }
    for entry in fs::read_dir(engine.join(&path))? {
        list(
            engine,
            format!("{path}/{}", entry?.file_name().to_string_lossy()),
            files,
        )?;
    }
    Ok(())
}
