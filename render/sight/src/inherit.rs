//! What a node takes from its ancestors: its world, its visibility, its tint and its body.
//!
//! Ancestors are worked out before their descendants, and no node twice in one update.

use crate::sight::{CHUNK, Row};
use crate::{Seen, Sight};
use perro_ids::NodeID;
use perro_math::Color;
use perro_nodes::Look;
use perro_world::{Nodes, SUB_VIEWS};

fn tinted(tint: [f32; 4], color: Color) -> [f32; 4] {
    let color = color.to_rgba();
    std::array::from_fn(|channel| tint[channel] * color[channel])
}

impl Row {
    /// Takes on `look`, over what it inherits.
    pub(crate) fn wear(&mut self, look: Look, seen: &mut Seen) {
        let tint = tinted(self.inherited, look.modulate.modulate);
        seen.tint = tinted(tint, look.modulate.self_modulate);
        seen.visible = look.visible && self.may_show;
        (seen.layers, seen.z_index) = (look.render_layers, look.z_index);
        self.look = look;
    }

    /// The tint that its children inherit.
    fn handed_down(&self) -> [f32; 4] {
        let tint = tinted(self.inherited, self.look.modulate.modulate);
        tinted(tint, self.look.modulate.children_modulate)
    }

    /// All that its children depend on.
    fn legacy(&self, seen: &Seen) -> (NodeID, NodeID, bool, [f32; 4], u32) {
        (
            seen.id,
            seen.world,
            seen.visible,
            self.handed_down(),
            self.carrier,
        )
    }
}

impl Sight {
    fn row(&self, id: NodeID) -> (&Row, &Seen) {
        let slot = id.index() as usize;
        let chunk = &self.chunks[slot / CHUNK];
        (&chunk.rows[slot % CHUNK], &chunk.seen[slot % CHUNK])
    }

    /// Works out `id` anew, and every descendant that this changes.
    pub(crate) fn restyle(&mut self, nodes: &Nodes, id: NodeID) {
        let mut stack = std::mem::take(&mut self.scratch);
        let line = std::iter::successors(Some(id), |&id| nodes.parent(id));
        stack.extend(line.take_while(|&id| !id.is_nil() && self.row(id).0.stamp != self.stamp));
        while let Some(id) = stack.pop() {
            if self.row(id).0.stamp != self.stamp && self.inherit(nodes, id) {
                stack.extend(nodes.children(id));
            }
        }
        self.scratch = stack;
    }

    /// Works out a node whose parent is up to date, and tells whether its children must follow.
    fn inherit(&mut self, nodes: &Nodes, id: NodeID) -> bool {
        let (Some(kind), Some(look), Some(parent)) =
            (nodes.kind(id), nodes.look(id), nodes.parent(id))
        else {
            return false;
        };
        // Slot 0 holds no node, so a nil parent hands down the defaults.
        let (above, seen_above) = self.row(parent);
        let (world, inherited) = match SUB_VIEWS.contains(&seen_above.kind) {
            true => (parent, [1.0; 4]),
            false => (seen_above.world, above.handed_down()),
        };
        let carrier = match nodes.glides(id) {
            true => id.index(),
            false => nodes.anchor(id).map_or(0, |_| above.carrier),
        };
        let mut seen = Seen {
            id,
            kind,
            world,
            ..Seen::NONE
        };
        let (_, gliding) = self.glides.place(nodes, id, carrier, &mut seen.pose);
        let mut new = Row {
            look,
            parent,
            inherited,
            may_show: seen_above.visible,
            carrier,
            stamp: self.stamp,
        };
        new.wear(look, &mut seen);
        let (slot, at) = (id.index() as usize, id.index() as usize % CHUNK);
        let chunk = &mut self.chunks[slot / CHUNK];
        let old = std::mem::replace(&mut chunk.rows[at], new);
        let was_seen = std::mem::replace(&mut chunk.seen[at], seen);
        if was_seen != seen {
            chunk.touch(at);
            chunk.kinds.add(kind);
        }
        if gliding {
            chunk.keep_looking_at(at);
        }
        old.legacy(&was_seen) != new.legacy(&seen)
    }
}
