//! Paths to a game's files. A value of either type has a known scheme and no `.` or `..` segment.

use std::borrow::{Borrow, Cow};
use std::{fmt, ops::Deref, str::FromStr};

/// The place that a path starts from.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum ResPathKind {
    /// `res://`: the project's assets.
    Res,
    /// `user://`: the player's saved files.
    User,
    /// `dlc://name/`: the assets of one add-on.
    Dlc,
}

/// Why text is not a resource path.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{}", self.message())]
#[non_exhaustive]
pub enum ResPathError {
    /// It does not start with `res://`, `user://` or `dlc://`.
    UnknownScheme,
    /// `dlc://` is not followed by a name and a `/`.
    MissingDlcName,
    /// A `/` follows the scheme.
    LeadingSlash,
    /// It contains a backslash.
    Backslash,
    /// A segment is `.` or `..`.
    DotSegment,
}

impl ResPathError {
    const fn message(self) -> &'static str {
        match self {
            Self::UnknownScheme => "a resource path starts with res://, user:// or dlc://name/",
            Self::MissingDlcName => "a DLC path names its DLC first, as in dlc://name/file",
            Self::LeadingSlash => "a resource path has exactly two slashes after its scheme",
            Self::Backslash => "a resource path separates folders with /, not with a backslash",
            Self::DotSegment => "a resource path cannot have a . or .. segment",
        }
    }
}

const fn split_scheme(path: &str) -> Option<(ResPathKind, &[u8])> {
    match path.as_bytes() {
        [b'r', b'e', b's', b':', b'/', b'/', rest @ ..] => Some((ResPathKind::Res, rest)),
        [b'u', b's', b'e', b'r', b':', b'/', b'/', rest @ ..] => Some((ResPathKind::User, rest)),
        [b'd', b'l', b'c', b':', b'/', b'/', rest @ ..] => Some((ResPathKind::Dlc, rest)),
        _ => None,
    }
}

const fn check(path: &str) -> Result<(), ResPathError> {
    let Some((kind, mut rest)) = split_scheme(path) else {
        return Err(ResPathError::UnknownScheme);
    };
    if matches!(rest, [b'/', ..]) {
        return Err(ResPathError::LeadingSlash);
    }
    let (mut segment_starts, mut has_slash) = (true, false);
    while let [byte, tail @ ..] = rest {
        if *byte == b'\\' {
            return Err(ResPathError::Backslash);
        }
        let dots = matches!(
            rest,
            b"." | b".." | [b'.', b'/', ..] | [b'.', b'.', b'/', ..]
        );
        if segment_starts && dots {
            return Err(ResPathError::DotSegment);
        }
        segment_starts = *byte == b'/';
        has_slash |= segment_starts;
        rest = tail;
    }
    if matches!(kind, ResPathKind::Dlc) && !has_slash {
        return Err(ResPathError::MissingDlcName);
    }
    Ok(())
}

/// A checked, borrowed path such as `res://ship.png`: see [`res_path!`](crate::res_path!).
#[derive(PartialEq, Eq, PartialOrd, Ord, Hash)]
#[repr(transparent)]
pub struct ResPath(str);

impl ResPath {
    /// Checks `path`.
    ///
    /// # Panics
    /// If [`try_new`](Self::try_new) refuses it. In a `const`, that is a compile error.
    #[track_caller]
    pub const fn new(path: &str) -> &Self {
        match Self::try_new(path) {
            Ok(path) => path,
            Err(error) => panic!("{}", error.message()),
        }
    }

    /// Checks `path`, and says what is wrong with it.
    pub const fn try_new(path: &str) -> Result<&Self, ResPathError> {
        match check(path) {
            Ok(()) => Ok(Self::from_checked(path)),
            Err(error) => Err(error),
        }
    }

    const fn from_checked(path: &str) -> &Self {
        // SAFETY: `ResPath` is `repr(transparent)` over `str`, so both pointers have the same
        // layout and metadata, and the result keeps the lifetime of `path`.
        unsafe { &*(std::ptr::from_ref(path) as *const Self) }
    }

    /// The whole path, scheme included.
    #[inline]
    pub const fn as_str(&self) -> &str {
        &self.0
    }

    /// The place that the path starts from.
    pub const fn kind(&self) -> ResPathKind {
        split_scheme(&self.0)
            .expect("the scheme is checked on construction")
            .0
    }
}

/// A checked, owned path. It has every method of [`ResPath`].
#[derive(Clone, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct ResPathBuf(Cow<'static, str>);

impl ResPathBuf {
    /// Checks `path`, and says what is wrong with it.
    pub fn try_new(path: impl Into<String>) -> Result<Self, ResPathError> {
        let path = path.into();
        check(&path)?;
        Ok(Self(Cow::Owned(path)))
    }

    /// Wraps `path` without allocating.
    #[doc(hidden)]
    pub const fn from_static(path: &'static ResPath) -> Self {
        Self(Cow::Borrowed(path.as_str()))
    }
}

impl Deref for ResPathBuf {
    type Target = ResPath;

    #[inline]
    fn deref(&self) -> &ResPath {
        ResPath::from_checked(&self.0)
    }
}

impl Borrow<ResPath> for ResPathBuf {
    fn borrow(&self) -> &ResPath {
        self
    }
}

impl ToOwned for ResPath {
    type Owned = ResPathBuf;

    fn to_owned(&self) -> ResPathBuf {
        ResPathBuf(Cow::Owned(self.into()))
    }
}

impl From<&ResPath> for ResPathBuf {
    fn from(path: &ResPath) -> Self {
        path.to_owned()
    }
}

impl From<ResPathBuf> for String {
    fn from(path: ResPathBuf) -> Self {
        path.0.into_owned()
    }
}

impl FromStr for ResPathBuf {
    type Err = ResPathError;

    fn from_str(path: &str) -> Result<Self, ResPathError> {
        Self::try_new(path)
    }
}

macro_rules! as_text {
    ($($Path:ident),*) => {$(
        impl AsRef<str> for $Path {
            #[inline]
            fn as_ref(&self) -> &str {
                self.as_str()
            }
        }

        impl From<&$Path> for String {
            fn from(path: &$Path) -> Self {
                path.as_str().to_owned()
            }
        }

        impl fmt::Display for $Path {
            fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
                f.pad(self.as_str())
            }
        }

        impl fmt::Debug for $Path {
            fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
                fmt::Debug::fmt(self.as_str(), f)
            }
        }
    )*};
}
as_text!(ResPath, ResPathBuf);

#[cfg(test)]
mod tests {
    use super::*;
    use std::collections::HashSet;

    #[test]
    fn each_scheme_is_recognised() {
        for (path, kind) in [
            ("res://", ResPathKind::Res),
            ("res://.hidden/a..b/..é", ResPathKind::Res),
            ("user://ok.txt", ResPathKind::User),
            ("dlc://maps/a.scn", ResPathKind::Dlc),
        ] {
            assert_eq!(
                ResPath::try_new(path).map(ResPath::kind),
                Ok(kind),
                "{path}"
            );
        }
    }

    #[test]
    fn bad_paths_are_refused_with_their_cause() {
        for (path, error) in [
            ("", ResPathError::UnknownScheme),
            ("b.png", ResPathError::UnknownScheme),
            ("res:///a", ResPathError::LeadingSlash),
            ("res://a\\b", ResPathError::Backslash),
            ("res://a/../b", ResPathError::DotSegment),
            ("res://./a", ResPathError::DotSegment),
            ("user://a/..", ResPathError::DotSegment),
            ("dlc://../a", ResPathError::DotSegment),
            ("dlc://maps", ResPathError::MissingDlcName),
        ] {
            assert_eq!(ResPath::try_new(path), Err(error), "{path}");
            assert_eq!(ResPathBuf::try_new(path), Err(error), "{path}");
        }
    }

    #[test]
    fn a_borrowed_path_finds_an_owned_key() {
        let path = ResPath::new("res://a.png");
        assert!(HashSet::from([path.to_owned()]).contains(path));
    }
}
