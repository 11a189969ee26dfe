//! What a query asks. [`crate::search`] answers it.

use crate::TagList;
use perro_ids::{NodeID, TagID};
use perro_math::{BitMask, Vector2, Vector3};
use perro_nodes::NodeType;

/// A condition on a node.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub enum QueryExpr {
    /// Every one of these holds.
    All(Vec<QueryExpr>),
    /// At least one of these holds.
    Any(Vec<QueryExpr>),
    /// This does not hold.
    Not(Box<QueryExpr>),
    /// Under `Any` or `Not`, the node has one of these tags; elsewhere, all of them.
    Tags(Vec<TagID>),
    /// The node has one of these names.
    Name(Vec<String>),
    /// The node's type is one of these.
    IsType(Vec<NodeType>),
    /// The node's type is, or derives from, one of these.
    BaseType(Vec<NodeType>),
    /// The node is on one of these render layers.
    Layers(BitMask),
    /// The node is on none of these render layers.
    Mask(BitMask),
    /// The node's world position is inside a box.
    Within(QueryBounds),
}

/// An axis-aligned box: its centre and its full size.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum QueryBounds {
    /// Holds 2D nodes.
    Box2D(Vector2, Vector2),
    /// Holds 3D nodes.
    Box3D(Vector3, Vector3),
}

impl From<(Vector2, Vector2)> for QueryBounds {
    fn from((centre, size): (Vector2, Vector2)) -> Self {
        Self::Box2D(centre, size)
    }
}

impl From<(Vector3, Vector3)> for QueryBounds {
    fn from((centre, size): (Vector3, Vector3)) -> Self {
        Self::Box3D(centre, size)
    }
}

impl QueryExpr {
    fn reads_world_transforms(&self) -> bool {
        match self {
            Self::All(terms) | Self::Any(terms) => terms.iter().any(Self::reads_world_transforms),
            Self::Not(term) => term.reads_world_transforms(),
            term => matches!(term, Self::Within(_)),
        }
    }
}

/// A search for the nodes that meet every one of its conditions.
#[derive(Clone, Debug, Default, PartialEq)]
#[must_use]
pub struct NodeQuery {
    pub(crate) terms: Vec<QueryExpr>,
    pub(crate) subtree: Option<NodeID>,
}

impl NodeQuery {
    /// A query that every node meets.
    pub fn new() -> Self {
        Self::default()
    }

    /// Adds any condition.
    pub fn where_expr(mut self, expr: QueryExpr) -> Self {
        match expr {
            QueryExpr::All(terms) if self.terms.is_empty() => self.terms = terms,
            QueryExpr::All(terms) => self.terms.extend(terms),
            term => self.terms.push(term),
        }
        self
    }

    /// Keeps the nodes that have one of these names.
    pub fn name(self, names: impl IntoIterator<Item: Into<String>>) -> Self {
        self.where_expr(QueryExpr::Name(names.into_iter().map(Into::into).collect()))
    }

    /// Keeps the nodes that have all of these tags.
    pub fn tags(self, tags: impl IntoIterator<Item: TagList>) -> Self {
        let mut ids = Vec::new();
        for tag in tags {
            tag.each(&mut |id, _| ids.push(id));
        }
        self.where_expr(QueryExpr::Tags(ids))
    }

    /// Keeps the nodes whose type is one of these.
    pub fn node_type(self, types: impl IntoIterator<Item = NodeType>) -> Self {
        self.where_expr(QueryExpr::IsType(types.into_iter().collect()))
    }

    /// Keeps the nodes whose type is, or derives from, one of these.
    pub fn base_type(self, types: impl IntoIterator<Item = NodeType>) -> Self {
        self.where_expr(QueryExpr::BaseType(types.into_iter().collect()))
    }

    /// Keeps the nodes that are on one of these render layers, numbered from 1.
    pub fn layers(self, layers: impl IntoIterator<Item = u8>) -> Self {
        self.where_expr(QueryExpr::Layers(BitMask::from_layers(layers)))
    }

    /// Keeps the nodes that are on none of these render layers, numbered from 1.
    pub fn mask(self, layers: impl IntoIterator<Item = u8>) -> Self {
        self.where_expr(QueryExpr::Mask(BitMask::from_layers(layers)))
    }

    /// Keeps the nodes whose world position is in a box; both are `Vector2` or both `Vector3`.
    pub fn within<V>(self, centre: V, size: V) -> Self
    where
        (V, V): Into<QueryBounds>,
    {
        self.where_expr(QueryExpr::Within((centre, size).into()))
    }

    /// Searches only `root` and its descendants.
    pub fn in_subtree(mut self, root: NodeID) -> Self {
        self.subtree = Some(root);
        self
    }

    /// The query itself, for the calls that take a view of one.
    pub fn as_view(&self) -> &Self {
        self
    }

    /// Whether [`Nodes::settle`](crate::Nodes::settle) should come before this query.
    #[doc(hidden)]
    pub fn reads_world_transforms(&self) -> bool {
        self.terms.iter().any(QueryExpr::reads_world_transforms)
    }
}
