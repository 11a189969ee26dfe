//! Queries.

/// `(term)`: a [`QueryExpr`](crate::runtime_api::QueryExpr).
///
/// A term is `all(..)`, `any(..)` or `not(..)` of terms, or one of `tags[..]`, `name[..]`,
/// `node_type[..]`, `base_type[..]`, `layers[..]`, `mask[..]` and `within[centre, size]`.
#[macro_export]
macro_rules! query_expr {
    (all($($term:ident $args:tt),* $(,)?)) => {
        $crate::runtime_api::QueryExpr::All(::std::vec![$($crate::query_expr!($term $args)),*])
    };
    (any($($term:ident $args:tt),* $(,)?)) => {
        $crate::runtime_api::QueryExpr::Any(::std::vec![$($crate::query_expr!($term $args)),*])
    };
    (not($term:ident $args:tt $(,)?)) => {
        $crate::runtime_api::QueryExpr::Not(::std::boxed::Box::new($crate::query_expr!($term $args)))
    };
    (tags[$($tag:expr),* $(,)?]) => {{
        let mut ids = ::std::vec::Vec::new();
        $($crate::glue::tag_ids(&mut ids, &$tag);)*
        $crate::runtime_api::QueryExpr::Tags(ids)
    }};
    (name[$($name:expr),* $(,)?]) => {
        $crate::runtime_api::QueryExpr::Name(::std::vec![$(::std::string::ToString::to_string(&$name)),*])
    };
    (node_type[$($types:tt)*]) => {
        $crate::runtime_api::QueryExpr::IsType($crate::query_expr!(@types $($types)*))
    };
    (base_type[$($types:tt)*]) => {
        $crate::runtime_api::QueryExpr::BaseType($crate::query_expr!(@types $($types)*))
    };
    (is $types:tt) => { $crate::query_expr!(node_type $types) };
    (is_type $types:tt) => { $crate::query_expr!(node_type $types) };
    (base $types:tt) => { $crate::query_expr!(base_type $types) };
    (layers[$($layer:expr),* $(,)?]) => {
        $crate::runtime_api::QueryExpr::Layers($crate::structs::BitMask::from_layers([$($layer),*]))
    };
    (mask[$($layer:expr),* $(,)?]) => {
        $crate::runtime_api::QueryExpr::Mask($crate::structs::BitMask::from_layers([$($layer),*]))
    };
    (within[$centre:expr, $size:expr $(,)?]) => {
        $crate::runtime_api::QueryExpr::Within(::std::convert::Into::into(($centre, $size)))
    };
    (@types $($first:ident $(:: $rest:ident)*),* $(,)?) => {
        ::std::vec![$($crate::query_expr!(@type $first $($rest)*)),*]
    };
    (@type $name:ident) => { $crate::nodes::NodeType::$name };
    (@type $($segment:ident)+) => { $($segment)::+ };
}
pub use query_expr;

/// `(term or query, [in_subtree(root)])`: a [`NodeQuery`](crate::runtime_api::NodeQuery).
#[macro_export]
macro_rules! query_builder {
    ($($query:tt)+) => {
        $crate::__perro_query!([$crate::__perro_query][@owned] $($query)+)
    };
}
pub use query_builder;

/// Reads a query and its subtree, and hands `$then!` the given tokens, a `&NodeQuery` and the rest.
#[doc(hidden)]
#[macro_export]
macro_rules! __perro_query {
    (@owned $query:expr $(,)?) => { ::std::clone::Clone::clone($query) };
    (@call $handle:expr, $method:ident, $query:expr $(,)?) => {
        match $query {
            query => $handle.NodeQuery().$method(query),
        }
    };
    (@each $handle:expr, $query:expr, $closure:expr $(,)?) => {
        ::std::iter::Iterator::for_each($crate::__perro_query!(@call $handle, query_iter, $query), $closure)
    };
    (@map $handle:expr, $query:expr, $closure:expr $(,)?) => {
        ::std::iter::Iterator::collect::<::std::vec::Vec<_>>(::std::iter::Iterator::map(
            $crate::__perro_query!(@call $handle, query_iter, $query),
            $closure,
        ))
    };
    (@subtree [$($then:tt)*] [$($given:tt)*] $query:expr, in_subtree($root:expr) $($rest:tt)*) => {
        $($then)*!($($given)* &$crate::runtime_api::NodeQuery::clone($query).in_subtree($root) $($rest)*)
    };
    (@subtree [$($then:tt)*] [$($given:tt)*] $query:expr $(, $($rest:tt)*)?) => {
        $($then)*!($($given)* $query $(, $($rest)*)?)
    };
    (@term $then:tt $given:tt $term:ident $args:tt $($rest:tt)*) => {
        $crate::__perro_query!(
            @subtree $then $given
            &$crate::runtime_api::NodeQuery::new().where_expr($crate::query_expr!($term $args)) $($rest)*
        )
    };
    ($then:tt $given:tt all($($args:tt)*) $($rest:tt)*) => {
        $crate::__perro_query!(@term $then $given all($($args)*) $($rest)*)
    };
    ($then:tt $given:tt any($($args:tt)*) $($rest:tt)*) => {
        $crate::__perro_query!(@term $then $given any($($args)*) $($rest)*)
    };
    ($then:tt $given:tt not($($args:tt)*) $($rest:tt)*) => {
        $crate::__perro_query!(@term $then $given not($($args)*) $($rest)*)
    };
    ($then:tt $given:tt $term:ident [$($args:tt)*] $(, $($rest:tt)*)?) => {
        $crate::__perro_query!(@term $then $given $term [$($args)*] $(, $($rest)*)?)
    };
    ($then:tt $given:tt $query:expr $(, $($rest:tt)*)?) => {
        $crate::__perro_query!(@subtree $then $given $query.as_view() $(, $($rest)*)?)
    };
}

macro_rules! query_macros {
    ($d:tt $($(#[$doc:meta])* $name:ident = $form:ident $($method:ident)?;)*) => {$(
        $(#[$doc])*
        #[macro_export]
        macro_rules! $name {
            ($d handle:expr, $d($d query:tt)+) => {
                $crate::__perro_query!([$crate::__perro_query] [@$form $d handle, $($method,)?] $d($d query)+)
            };
        }
        pub use $name;
    )*};
}

query_macros! { $
    /// `(ctx.run, term or query, [in_subtree(root)])`: the nodes that match, as a `Vec`.
    /// [`query_expr!`] lists the terms.
    ///
    /// ```
    /// # use perro_api::prelude::*; fn hook<API: ScriptAPI + ?Sized>(ctx: &mut ScriptContext<'_, API>) {
    /// for enemy in query!(ctx.run, all(tags["enemy"], not(tags["boss"]))) {
    ///     remove_node!(ctx.run, enemy);
    /// }
    /// let lamps = query!(ctx.run, all(node_type[PointLight3D, SpotLight3D]), in_subtree(ctx.id));
    /// let near = query!(ctx.run, all(within[Vector2::ZERO, Vector2::new(64.0, 64.0)]));
    /// # }
    /// ```
    query = call query;
    /// Like [`query!`], but gives an iterator.
    query_iter = call query_iter;
    /// Like [`query!`], but gives only the first match.
    query_first = call query_first;
    /// Like [`query!`] with a closure last, which is called with each match and may use the handle.
    ///
    /// ```
    /// # use perro_api::prelude::*; fn hook<API: ScriptAPI + ?Sized>(ctx: &mut ScriptContext<'_, API>) {
    /// query_each!(ctx.run, all(tags["door"]), |door| {
    ///     call_method!(ctx.run, door, func!("open"), params![]);
    /// });
    /// # }
    /// ```
    query_each = each;
    /// Like [`query_each!`], and collects what the closure returns.
    query_map = map;
}
