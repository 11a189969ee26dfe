//! Finds what a recording cannot repeat. Types are not known here, so it goes by names.

use std::collections::HashSet;

use perro_source::Location;
use proc_macro2::{Delimiter, Span, TokenStream, TokenTree};

use crate::file::File;

/// Code whose result can differ between two runs with the same input.
#[derive(Clone, Debug)]
pub struct Hazard {
    /// What it is, and why.
    pub message: String,
    /// What to use instead.
    pub remedy: &'static str,
    /// Whether it differs only from one system to another.
    pub is_platforms: bool,
    /// Where it is.
    pub at: Location,
}

/// The ends of paths, why they differ, and the remedy.
const PATHS: [(&str, &str, &str); 3] = [
    (
        "Instant::now SystemTime::now",
        "reads the wall clock, which no recording holds",
        "use `elapsed_time!`, `delta_time!` or a timer",
    ),
    (
        "thread_rng rand::rng rand::random from_entropy from_os_rng OsRng RandomState::new",
        "takes random numbers from the system",
        "use `SeededRng`",
    ),
    (
        "std::fs std::net std::thread fs::read fs::read_to_string fs::read_dir fs::write File::open thread::spawn env::var env::var_os env::args",
        "reaches outside the game, unseen by a recording",
        "use `file`, `jobs` or the engine's sockets",
    ),
];
const ITERATING: &str =
    "iter iter_mut into_iter keys values values_mut into_keys into_values drain";
const PLATFORMS: &str =
    "sin cos tan asin acos atan atan2 sin_cos exp exp2 ln log2 log10 powf cbrt hypot";

pub(super) fn find(file: &File) -> Vec<Hazard> {
    let mut words = Vec::new();
    flatten(file.tokens.clone(), &mut words);
    let texts = Vec::from_iter(words.iter().map(|it| &*it.0));
    let unordered = unordered_names(&texts);
    let is_in = |list: &str, word: &str| list.split(' ').any(|it| it == word);
    let mut found = Vec::<Hazard>::new();
    for (index, (word, span)) in words.iter().enumerate() {
        let (before, after) = (&texts[..index], &texts[index + 1..]);
        let path = match before {
            [.., parent, ":", ":"] => format!("{parent}::{word}"),
            _ => word.clone(),
        };
        let mut add = |message, remedy, is_platforms| {
            found.push(Hazard {
                message,
                remedy,
                is_platforms,
                at: file.locate(*span),
            })
        };
        let is_looped_over = matches!(after, ["{", ..])
            && before
                .iter()
                .rev()
                .take_while(|it| !matches!(**it, "(" | ")" | "{" | "}" | ";"))
                .take(16)
                .any(|it| *it == "in");
        if let Some((_, why, remedy)) = PATHS
            .iter()
            .find(|it| is_in(it.0, &path) || is_in(it.0, word))
        {
            add(format!("`{path}` {why}"), remedy, false);
        } else if unordered.contains(&**word)
            && (is_looped_over
                || matches!(after, [".", method, "(", ..] if is_in(ITERATING, method)))
        {
            add(
                format!("the order of `{word}` changes from run to run"),
                "use a `BTreeMap`, a `BTreeSet` or a `Vec`",
                false,
            );
        } else if is_in(PLATFORMS, word)
            && after.starts_with(&["("])
            && matches!(before, [.., "."] | [.., "f32" | "f64", ":", ":"])
        {
            add(
                format!("`{word}` is the platform's, so a replay can differ on another system"),
                "use the `libm` crate, or the engine's vectors and rotations",
                true,
            );
        }
    }
    found.dedup_by_key(|it| (it.at.line(), it.remedy));
    // Those are many, so the first stands for all.
    let mut is_first = true;
    found.retain(|it| !it.is_platforms || std::mem::take(&mut is_first));
    found
}

/// Every token, with brackets as tokens of their own. An item under `#[cfg(test)]` is left out.
fn flatten(tokens: TokenStream, words: &mut Vec<(String, Span)>) {
    let mut is_test = false;
    for token in tokens {
        match &token {
            TokenTree::Group(group) if is_test => is_test = group.delimiter() != Delimiter::Brace,
            _ if is_test => is_test = token.to_string() != ";",
            TokenTree::Group(group) => {
                let start = words.len();
                let [open, close] = if group.delimiter() == Delimiter::Brace {
                    ["{", "}"]
                } else {
                    ["(", ")"]
                };
                words.push((open.into(), group.span()));
                flatten(group.stream(), words);
                words.push((close.into(), group.span()));
                is_test = words[start..]
                    .iter()
                    .map(|it| &it.0)
                    .eq(["(", "cfg", "(", "test", ")", ")"]);
            }
            _ => words.push((token.to_string(), token.span())),
        }
    }
}

/// The names that are declared as, or given, a `HashMap` or a `HashSet`.
fn unordered_names<'a>(words: &[&'a str]) -> HashSet<&'a str> {
    let mut names = HashSet::new();
    for (index, _) in words
        .iter()
        .enumerate()
        .filter(|it| matches!(*it.1, "HashMap" | "HashSet"))
    {
        let mut before = &words[..index];
        while let [rest @ .., _, ":", ":"] | [rest @ .., "&" | "mut"] = before {
            before = rest;
        }
        if let [.., name, ":" | "="] = before {
            names.insert(*name);
        }
    }
    names
}
