//! A script that names every macro, method and type of the API, each with the type that it gives.
//! Compiling is most of the test: only the engine can make a context.

#![allow(dead_code, reason = "a script's functions are called by the engine")]

/// Checks that each expression has the type before it.
macro_rules! gives {
    ($($Type:ty: $($call:expr),+;)*) => { $($(let _: $Type = $call;)+)* };
}

/// Stands for any argument.
fn any<T>() -> T {
    unreachable!("these functions are only compiled")
}

/// The modules, and their text for the test of completeness.
macro_rules! parts {
    ($($part:ident)*) => {
        mod every_name {
            $(mod $part;)*
        }

        const SCRIPT: &[&str] = &[$(include_str!(concat!("every_name/", stringify!($part), ".rs"))),*];
    };
}

parts!(animation devices files input meshes model navigation networking nodes older physics tables values world);

use std::collections::BTreeSet;

/// Each word that a `!` follows.
fn macros_in(text: &str) -> impl Iterator<Item = &str> {
    let is_word = |letter: char| letter.is_ascii_alphanumeric() || letter == '_';
    let words = text.match_indices('!').map(move |(end, _)| {
        let start = text[..end].trim_end_matches(is_word).len();
        &text[start..end]
    });
    words.filter(|word| !word.is_empty())
}

/// The macros that a name in the specification stands for.
fn expand(name: &str) -> Vec<String> {
    let with = |part: &str, choices: &[&str]| {
        let names = choices.iter().map(|choice| name.replacen(part, choice, 1));
        names.flat_map(|name| expand(&name)).collect()
    };
    const KINDS: [&str; 6] = [
        "navmesh",
        "mesh",
        "material",
        "texture",
        "animation",
        "animation_tree",
    ];
    match name {
        _ if name.contains("Nd") => with("Nd", &["2d", "3d"]),
        _ if name.contains("_S_") => with("S", &["local", "global"]),
        "K_load" | "K_create_from_bytes" => with("K", &KINDS),
        "K_reserve" => with("K", &KINDS[1..5]),
        "K_get_data" | "K_write" => with("K", &KINDS[1..3]),
        _ if name.starts_with("K_") => with("K", &KINDS[1..]),
        _ => vec![name.into()],
    }
}

#[test]
fn the_script_names_every_macro_of_the_specification() {
    let Some(folder) = perro_corpus::find("spec") else {
        return;
    };
    let read = |file| std::fs::read_to_string(folder.join(file)).unwrap();
    let spec = read("script-api.md") + &read("script-model.md");
    let wanted: BTreeSet<_> = macros_in(&spec).flat_map(expand).collect();
    assert!(wanted.len() > 350, "only {} were found", wanted.len());
    let named: BTreeSet<_> = SCRIPT.iter().flat_map(|text| macros_in(text)).collect();
    let absent = Vec::from_iter(wanted.iter().filter(|name| !named.contains(name.as_str())));
    assert!(absent.is_empty(), "the script lacks {absent:?}");
}
