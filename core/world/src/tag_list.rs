//! The many ways in which a script may write tags.

use perro_ids::{NodeTag, TagID};
use std::borrow::Cow;

/// One tag or several: a name, a [`TagID`] or a [`NodeTag`], or a slice, array or `Vec` of those.
pub trait TagList {
    /// Calls `visit` with each tag's ID and name. A bare ID has an empty name.
    fn each(&self, visit: &mut impl FnMut(TagID, &str));
}

macro_rules! tag_list {
    ($([$($generics:tt)*] $type:ty => |$this:ident, $visit:ident| $body:expr;)*) => {$(
        impl<$($generics)*> TagList for $type {
            #[inline]
            fn each(&self, $visit: &mut impl FnMut(TagID, &str)) {
                let $this = self;
                $body
            }
        }
    )*};
}

tag_list! {
    [] str => |name, visit| visit(TagID::from_string(name), name);
    [] String => |name, visit| name.as_str().each(visit);
    [] Cow<'_, str> => |name, visit| (**name).each(visit);
    [] TagID => |id, visit| visit(*id, "");
    [] NodeTag => |tag, visit| visit(tag.id, &tag.name);
    [T: TagList + ?Sized] &T => |tags, visit| (**tags).each(visit);
    [T: TagList] [T] => |tags, visit| tags.iter().for_each(|tag| tag.each(visit));
    [T: TagList, const N: usize] [T; N] => |tags, visit| tags.as_slice().each(visit);
    [T: TagList] Vec<T> => |tags, visit| tags.as_slice().each(visit);
    [T: TagList] Option<T> => |tags, visit| tags.as_slice().each(visit);
}
