//! Queries.

use super::NodeQueryModule;
use crate::lanes::{Access, Reach};
use perro_ids::NodeID;
use perro_world::{NodeQuery, Nodes};

impl<RT: Access> NodeQueryModule<'_, RT> {
    fn nodes_for(&mut self, query: &NodeQuery) -> &Nodes {
        if query.reads_world_transforms()
            && let Reach::Now(game) = self.0.reach("query!")
        {
            game.nodes.settle();
        }
        self.0.view("query!").nodes
    }

    /// The nodes that meet `query`: by ID index, or for a subtree in the order of `descendants!`.
    pub fn query(&mut self, query: &NodeQuery) -> Vec<NodeID> {
        self.nodes_for(query).query(query)
    }

    /// The same nodes, as an iterator that borrows nothing.
    pub fn query_iter(&mut self, query: &NodeQuery) -> std::vec::IntoIter<NodeID> {
        self.query(query).into_iter()
    }

    /// The first of those nodes.
    pub fn query_first(&mut self, query: &NodeQuery) -> Option<NodeID> {
        self.nodes_for(query).query_first(query)
    }

    /// The same as [`query`](Self::query).
    pub fn query_view(&mut self, query: &NodeQuery) -> Vec<NodeID> {
        self.query(query)
    }

    /// The same as [`query_iter`](Self::query_iter).
    pub fn query_view_iter(&mut self, query: &NodeQuery) -> std::vec::IntoIter<NodeID> {
        self.query_iter(query)
    }

    /// The same as [`query_first`](Self::query_first).
    pub fn query_view_first(&mut self, query: &NodeQuery) -> Option<NodeID> {
        self.query_first(query)
    }
}
