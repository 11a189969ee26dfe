//! A tag together with its name, so that tags compare by hash and can still be listed.

use crate::TagID;
use std::borrow::Cow;

/// A label on a node. [`tags!`](crate::tags) builds a list of them.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct NodeTag {
    /// The hash of the name.
    pub id: TagID,
    /// The name; empty if the tag was made from an ID alone.
    pub name: Cow<'static, str>,
}

impl NodeTag {
    /// The tag called `name`.
    pub fn new(name: impl Into<Cow<'static, str>>) -> Self {
        let name = name.into();
        Self {
            id: TagID::from_string(&name),
            name,
        }
    }

    /// The tag called `name`, without allocating.
    #[inline]
    #[doc(hidden)]
    pub const fn borrowed(name: &'static str) -> Self {
        Self {
            id: TagID::from_string(name),
            name: Cow::Borrowed(name),
        }
    }
}

impl From<&str> for NodeTag {
    fn from(name: &str) -> Self {
        Self::new(name.to_owned())
    }
}

impl From<&String> for NodeTag {
    fn from(name: &String) -> Self {
        Self::new(name.clone())
    }
}

impl From<String> for NodeTag {
    fn from(name: String) -> Self {
        Self::new(name)
    }
}

impl From<Cow<'static, str>> for NodeTag {
    fn from(name: Cow<'static, str>) -> Self {
        Self::new(name)
    }
}

impl From<TagID> for NodeTag {
    fn from(id: TagID) -> Self {
        Self {
            id,
            name: Cow::Borrowed(""),
        }
    }
}
