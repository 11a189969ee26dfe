//! Which variant of a game is meant, and which files belong to it.

/// A variant of a game, with settings and content of its own.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub enum Edition {
    /// The whole game.
    #[default]
    Full,
    /// That of `--demo`.
    Demo,
    /// That of `--playtest`.
    Playtest,
}

impl Edition {
    /// Those that differ from the whole game.
    pub const OTHERS: [Self; 2] = [Self::Demo, Self::Playtest];

    /// The name of its flag, its table in `project.toml` and its folder in `.output/`.
    pub fn name(self) -> Option<&'static str> {
        [None, Some("demo"), Some("playtest")][self as usize]
    }

    /// The tag of the nodes that it lacks, and the macro around the code that it lacks.
    pub fn exclusion_mark(self) -> Option<&'static str> {
        [None, Some("demo_exclude"), Some("playtest_exclude")][self as usize]
    }

    /// The variable that asks a game in dev for it.
    pub fn variable(self) -> Option<&'static str> {
        [None, Some("PERRO_DEMO"), Some("PERRO_PLAYTEST")][self as usize]
    }

    /// The one whose variable is set.
    pub fn from_env() -> Self {
        let is_set = |name| std::env::var_os(name).is_some_and(|it| !it.is_empty());
        let mut others = Self::OTHERS.into_iter();
        others
            .find(|it| it.variable().is_some_and(is_set))
            .unwrap_or_default()
    }
}

/// What a command takes of a project's files.
#[derive(Clone, Debug, Default)]
pub struct Selection {
    /// The variant.
    pub edition: Edition,
    /// Its `exclude` patterns.
    pub exclusions: Vec<String>,
    /// Whether `*.tool.rs` are among the scripts.
    pub has_tools: bool,
}

/// Whether `pattern` covers `path`: `*` is any run within a segment, `**` any run of segments.
pub fn covers(pattern: &str, path: &str) -> bool {
    wildcard(
        pattern.split('/'),
        path.split('/'),
        "**",
        |pattern, name| wildcard(pattern.chars(), name.chars(), '*', |a, b| a == b),
    )
}

/// Only the latest star is ever retried, so no pattern takes exponential time.
fn wildcard<T: PartialEq + Copy, I: Iterator<Item = T> + Clone>(
    mut pattern: I,
    mut text: I,
    star: T,
    matches: impl Fn(T, T) -> bool,
) -> bool {
    let mut retry = None;
    loop {
        let wanted = pattern.next();
        if wanted == Some(star) {
            retry = Some((pattern.clone(), text.clone()));
            continue;
        }
        match (wanted, text.next()) {
            (None, None) => return true,
            (Some(wanted), Some(found)) if matches(wanted, found) => continue,
            _ => {}
        }
        let Some((after_star, rest)) = &mut retry else {
            return false;
        };
        if rest.next().is_none() {
            return false;
        }
        (pattern, text) = (after_star.clone(), rest.clone());
    }
}
