//! What can be wrong with a file whose JSON was read.

use gltf_json::Index;

pub(crate) type Result<T, E = Error> = std::result::Result<T, E>;

/// A fault, with the objects that lead to it.
#[derive(Clone, Debug, thiserror::Error)]
pub(crate) enum Error {
    #[error("there is no {noun} {index}; the file has {count}")]
    Missing {
        noun: &'static str,
        index: usize,
        count: usize,
    },
    #[error("{0}")]
    Invalid(String),
    #[error("the file describes far more data than it holds, or more than 2 GiB of it")]
    TooLarge,
    #[error("{0}: {1}")]
    Within(String, Box<Error>),
}

impl Error {
    /// Names the object that holds the fault.
    pub(crate) fn within(self, noun: &str, which: impl std::fmt::Display) -> Self {
        Self::Within(format!("{noun} {which}"), Box::new(self))
    }
}

/// Fails with `cause`.
pub(crate) fn invalid<T>(cause: impl Into<String>) -> Result<T> {
    Err(Error::Invalid(cause.into()))
}

/// Follows one of the file's indices.
pub(crate) fn pick<'a, T>(all: &'a [T], index: Index<T>, noun: &'static str) -> Result<&'a T> {
    let (index, count) = (index.value(), all.len());
    all.get(index).ok_or(Error::Missing { noun, index, count })
}
