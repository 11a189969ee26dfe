//! Who began to touch, and who is inside an area. Pairs are of nodes, not of shapes, and are
//! sorted, so the order of signals depends on neither threads nor Rapier's bookkeeping.

use std::collections::VecDeque;
use std::sync::{Mutex, PoisonError};

use perro_ids::NodeID;
use perro_world::PhysicsSignal;

use super::dim::*;
use super::queries::node_of;
use super::roster::Roster;
use super::walkers::Walkers;

type Pair = [NodeID; 2];

#[derive(Default)]
pub struct Touches {
    /// Filled during a step: an entry for each pair of shapes that began to touch.
    shapes_met: Mutex<Vec<Pair>>,
    bodies_met: Vec<Pair>,
    /// An area, and a body inside it.
    inside: Vec<Pair>,
    /// What `inside` held when signals were last sent.
    inside_before: Vec<Pair>,
}

fn pair(a: NodeID, b: NodeID) -> Pair {
    [a.min(b), a.max(b)]
}

impl Touches {
    /// Looks at the world that a step has left.
    pub fn review(&mut self, world: &PhysicsWorld, roster: &Roster) {
        let met = self
            .shapes_met
            .get_mut()
            .unwrap_or_else(PoisonError::into_inner);
        met.sort_unstable();
        for new in met.chunk_by(Pair::eq) {
            if !touched_before(world, roster, new[0], new.len()) {
                self.bodies_met.push(new[0]);
            }
        }
        met.clear();

        let overlaps = world.intersection_pairs().filter(|overlap| overlap.4);
        self.inside.clear();
        self.inside
            .extend(overlaps.map(|(_, a, _, b, _)| match a.is_sensor() {
                true => [a, b].map(node_of),
                false => [b, a].map(node_of),
            }));
        self.inside.sort_unstable();
        self.inside.dedup();
    }

    /// Adds pairs of a water and a body to that review.
    pub fn add_inside(&mut self, pairs: impl ExactSizeIterator<Item = Pair>) {
        if pairs.len() > 0 {
            self.inside.extend(pairs);
            self.inside.sort_unstable();
        }
    }
}

/// Whether two bodies touch with more pairs of shapes than the `new` ones.
fn touched_before(world: &PhysicsWorld, roster: &Roster, bodies: Pair, new: usize) -> bool {
    let shapes = |id| {
        roster
            .bodies
            .get(&id)
            .map_or(&[][..], |&it| world.bodies[it].colliders())
    };
    let [ours, theirs] = bodies.map(shapes);
    if ours.len() * theirs.len() <= new {
        return false;
    }
    // The side with fewer shapes is the cheaper to walk: the other may be a whole level.
    let (few, other) = match ours.len() <= theirs.len() {
        true => (ours, bodies[1]),
        false => (theirs, bodies[0]),
    };
    let contacts = few
        .iter()
        .flat_map(|&shape| world.contact_pairs_with(shape));
    let touching = contacts.filter(|it| {
        let sides = [it.collider1, it.collider2].map(|it| node_of(&world.colliders[it]));
        it.has_any_active_contact() && sides.contains(&other)
    });
    touching.count() > new
}

impl EventHandler for Touches {
    fn handle_collision_event(
        &self,
        _: &RigidBodySet,
        colliders: &ColliderSet,
        event: CollisionEvent,
        _: Option<&ContactPair>,
    ) {
        if let CollisionEvent::Started(a, b, _) = event
            && !event.sensor()
        {
            let mut met = self
                .shapes_met
                .lock()
                .unwrap_or_else(PoisonError::into_inner);
            met.push(pair(node_of(&colliders[a]), node_of(&colliders[b])));
        }
    }

    fn handle_contact_force_event(
        &self,
        _: f32,
        _: &RigidBodySet,
        _: &ColliderSet,
        _: &ContactPair,
        _: f32,
    ) {
    }

    fn handle_soft_body_tear_event(&self, _: &SoftBodySet, _: &SoftBodyTearEvent) {}
}

fn signal([node, other]: Pair, suffix: &'static str) -> PhysicsSignal {
    PhysicsSignal {
        node,
        suffix,
        other,
    }
}

impl Touches {
    /// Whether this step has any signal.
    #[inline]
    pub fn has_signals(&self) -> bool {
        let lists = [&self.bodies_met, &self.inside, &self.inside_before];
        lists.iter().any(|list| !list.is_empty())
    }

    /// Adds this step's `_Collided` signals to `out`.
    pub fn collision_signals(&mut self, walkers: &mut Walkers, out: &mut VecDeque<PhysicsSignal>) {
        let met = &mut self.bodies_met;
        walkers.new_touches(|a, b| met.push(pair(a, b)));
        met.sort_unstable();
        met.dedup();
        for [a, b] in met.drain(..) {
            out.extend([[a, b], [b, a]].map(|pair| signal(pair, "_Collided")));
        }
    }

    /// Adds this step's signals of areas to `out`.
    pub fn area_signals(&mut self, out: &mut VecDeque<PhysicsSignal>) {
        let (now, before) = (&self.inside, &mut self.inside_before);
        let changed = now != before;
        for &pair in now {
            if changed && before.binary_search(&pair).is_err() {
                out.push_back(signal(pair, "_Entered"));
            }
            out.push_back(signal(pair, "_Occupied"));
        }
        if changed {
            let left = before
                .iter()
                .filter(|pair| now.binary_search(pair).is_err());
            out.extend(left.map(|&pair| signal(pair, "_Exited")));
            before.clone_from(now);
        }
    }
}
