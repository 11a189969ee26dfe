//! Batches of nodes that a script describes.

use super::NodesModule;
use crate::NodeBatch;
use crate::lanes::Access;
use perro_ids::NodeID;

impl<RT: Access> NodesModule<'_, RT> {
    /// Builds a batch under `parent`, or parentless if that is nil. Returns a node for each entry,
    /// in order. A batch that fails returns none, and leaves none behind.
    pub fn create_nodes(&mut self, batch: impl NodeBatch, parent: NodeID) -> Vec<NodeID> {
        let mut game = self.0.game("create_nodes!");
        game.create_nodes(&batch.entries(), parent)
    }
}
