//! The macros that turn names into IDs and paths. A literal costs nothing at run time.

/// The raw hash of a name: at compile time for a literal, else of any `&str` or `String`.
#[macro_export]
macro_rules! hash_str {
    ($name:literal $(,)?) => {
        const { $crate::string_to_u64($name) }
    };
    ($name:expr $(,)?) => {
        $crate::string_to_u64(&$name)
    };
}

/// Names a script variable. Takes what [`hash_str!`] takes.
#[macro_export]
macro_rules! var {
    ($name:expr $(,)?) => {
        $crate::ScriptMemberID($crate::hash_str!($name))
    };
}

/// Names a script method. Takes what [`hash_str!`] takes.
#[macro_export]
macro_rules! func {
    ($name:expr $(,)?) => {
        $crate::ScriptMemberID($crate::hash_str!($name))
    };
}

/// Names a script method, as [`func!`] does. Takes what [`hash_str!`] takes.
#[macro_export]
macro_rules! method {
    ($name:expr $(,)?) => {
        $crate::ScriptMemberID($crate::hash_str!($name))
    };
}

/// Names any script member. Takes what [`hash_str!`] takes.
#[macro_export]
macro_rules! smid {
    ($name:expr $(,)?) => {
        $crate::ScriptMemberID($crate::hash_str!($name))
    };
}

/// Names any script member, as [`smid!`] does. Takes what [`hash_str!`] takes.
#[macro_export]
macro_rules! sid {
    ($name:expr $(,)?) => {
        $crate::ScriptMemberID($crate::hash_str!($name))
    };
}

/// Names a signal. Takes what [`hash_str!`] takes.
#[macro_export]
macro_rules! signal {
    ($name:expr $(,)?) => {
        $crate::SignalID($crate::hash_str!($name))
    };
}

/// Names a timer. Takes what [`hash_str!`] takes.
#[macro_export]
macro_rules! timer {
    ($name:expr $(,)?) => {
        $crate::TimerID($crate::hash_str!($name))
    };
}

/// Names a tag. Takes what [`hash_str!`] takes.
#[macro_export]
macro_rules! tag {
    ($name:expr $(,)?) => {
        $crate::TagID($crate::hash_str!($name))
    };
}

/// Names an audio bus. Takes what [`hash_str!`] takes.
#[macro_export]
macro_rules! audio_bus {
    ($name:expr $(,)?) => {
        $crate::AudioBusID($crate::hash_str!($name))
    };
}

/// A `&[NodeTag]`. It is `'static` and built at compile time if every name is a literal.
#[macro_export]
macro_rules! tags {
    ($($name:literal),* $(,)?) => {{
        const TAGS: &[$crate::NodeTag] = &[$($crate::NodeTag::borrowed($name)),*];
        TAGS
    }};
    ($($name:expr),+ $(,)?) => {
        &[$($crate::NodeTag::from($name)),+] as &[$crate::NodeTag]
    };
}

/// A `&'static ResPath`, checked at compile time.
///
/// ```compile_fail,E0080
/// const OUTSIDE: &perro_ids::ResPath = perro_ids::res_path!("res://../secret.txt");
/// ```
#[macro_export]
macro_rules! res_path {
    ($path:expr $(,)?) => {{
        // An item, unlike an inline `const` block, is evaluated by `cargo check` too.
        const CHECKED_RES_PATH: &$crate::ResPath = $crate::ResPath::new($path);
        CHECKED_RES_PATH
    }};
}

/// A `ResPathBuf`, checked at compile time.
#[macro_export]
macro_rules! res_path_buf {
    ($path:expr $(,)?) => {
        $crate::ResPathBuf::from_static($crate::res_path!($path))
    };
}

#[cfg(test)]
mod tests {
    use crate::*;

    #[test]
    fn literals_constants_and_run_time_names_agree() {
        const NAME: &str = "hit";
        const IDS: [ScriptMemberID; 5] = [
            var!("hit"),
            func!(NAME),
            method!("hit"),
            smid!("hit"),
            sid!("hit"),
        ];
        let (owned, hash) = (String::from(NAME), string_to_u64(NAME));
        assert_eq!(IDS, [ScriptMemberID(hash); 5]);
        let others = [signal!(owned).0, timer!(&owned).0, tag!(owned.as_str()).0];
        assert_eq!(others, [hash; 3]);
        assert_eq!(audio_bus!("HIT".to_lowercase()), AudioBusID(hash));
        assert_ne!(hash_str!("Hit"), hash);
    }

    #[test]
    fn tag_lists_carry_ids_and_names() {
        let fixed: &'static [NodeTag] = tags!["a", "b"];
        let name = String::from("b");
        let built = tags!["a", &name];
        assert_eq!(fixed, built);
        assert_eq!((fixed[1].id, &*fixed[1].name), (tag!("b"), "b"));
        assert!(tags![].is_empty());
    }

    #[test]
    fn path_macros_work_in_constants() {
        const BORROWED: &ResPath = res_path!("res://a.png");
        const OWNED: ResPathBuf = res_path_buf!("res://a.png");
        assert_eq!(BORROWED.to_owned(), OWNED);
    }
}
