//! Works out `PERRO_IMPORTERS`, a hash of all code that an import can run, for the cache's keys.
//! It follows from the sources alone, so the baker and the dev runner agree on it.

use std::collections::BTreeSet;
use std::hash::{DefaultHasher, Hash, Hasher};
use std::path::Path;
use std::{env, fs, io};

fn main() -> io::Result<()> {
    let engine = Path::new(&env::var_os("CARGO_MANIFEST_DIR").unwrap_or_default()).join("../..");
    let workspace = fs::read_to_string(engine.join("Cargo.toml"))?;
    let folder_of = |name: &str| {
        let start = format!("{name} = {{ path = \"");
        let mut lines = workspace.lines();
        lines.find_map(|line| line.strip_prefix(&start)?.split('"').next())
    };

    let (mut crates, mut pending) = (BTreeSet::new(), vec!["baker/import"]);
    while let Some(folder) = pending.pop() {
        if crates.insert(folder) {
            let manifest = fs::read_to_string(engine.join(folder).join("Cargo.toml"))?;
            let lines = manifest
                .lines()
                .take_while(|it| *it != "[dev-dependencies]");
            pending.extend(lines.filter_map(|line| folder_of(line.split(['.', ' ']).next()?)));
        }
    }

    let mut inputs = vec![engine.join("Cargo.lock")];
    for folder in crates {
        inputs.extend(["Cargo.toml", "src"].map(|name| engine.join(folder).join(name)));
    }
    let mut hasher = DefaultHasher::new();
    for input in inputs {
        println!("cargo::rerun-if-changed={}", input.display());
        hash(&input, &mut hasher)?;
    }
    println!("cargo::rustc-env=PERRO_IMPORTERS={:016x}", hasher.finish());
    Ok(())
}

fn hash(path: &Path, hasher: &mut DefaultHasher) -> io::Result<()> {
    if !path.is_dir() {
        // An editor's lock may be a link to nowhere.
        fs::read(path).ok().hash(hasher);
        return Ok(());
    }
    let inside = fs::read_dir(path)?.map(|entry| Ok(entry?.path()));
    let inside: BTreeSet<_> = inside.collect::<io::Result<_>>()?;
    inside.iter().try_for_each(|path| hash(path, hasher))
}
