//! Trees so wide or so deep that a quadratic step would not finish, nor a recursive one fit.

use super::on_pool;
use crate::{NodeQuery, Nodes};
use perro_ids::NodeID;
use perro_math::{Transform3D, Vector3, random::shuffle};
use perro_nodes::Node3D;

const COUNT: usize = 100_000;

/// The numbers below `count`: forwards, backwards and shuffled.
fn orders(count: usize) -> [Vec<usize>; 3] {
    let mut shuffled: Vec<usize> = (0..count).collect();
    shuffle(5, &mut shuffled);
    [(0..count).collect(), (0..count).rev().collect(), shuffled]
}

/// Node `n` is at x = `n`.
fn row(nodes: &mut Nodes) -> Vec<NodeID> {
    let mut node = Node3D::default();
    let mut create = |x| {
        node.position.x = x as f32;
        nodes.create(node)
    };
    (0..COUNT).map(&mut create).collect()
}

#[test]
fn a_hundred_thousand_siblings_are_freed_in_any_order() {
    let mut nodes = Nodes::new();
    let parent = nodes.create(Node3D::default());
    for order in orders(COUNT) {
        let ids = row(&mut nodes);
        for (index, &id) in ids.iter().enumerate() {
            nodes.reparent(parent, id);
            assert_eq!(nodes.child_at(parent, index), Some(id));
        }
        assert!(order.into_iter().all(|index| nodes.remove(ids[index])));
        assert_eq!(
            (nodes.count(), nodes.with_children(parent, <[_]>::len)),
            (1, Some(0))
        );
    }
    assert_eq!(nodes.columns.len(), COUNT + 2, "freed slots are reused");
}

fn exercise_chain(links: &[usize]) {
    let mut nodes = Nodes::new();
    let ids = row(&mut nodes);
    assert!(links.iter().all(|&at| nodes.reparent(ids[at], ids[at + 1])));
    let (top, bottom) = (ids[0], ids[COUNT - 1]);
    assert!(!nodes.reparent(bottom, top));
    let lift = |nodes: &mut Nodes, y| {
        nodes.with_mut(top, |node: &mut Node3D| node.position.y = y);
        Some(Vector3::new((COUNT - 1) as f32, y, 0.0))
    };
    let position = |world: Transform3D| world.position;

    let end = lift(&mut nodes, 1.0);
    assert_eq!(nodes.peek_world(bottom).map(position), end);
    assert_eq!(nodes.world(bottom).map(position), end);

    let end = lift(&mut nodes, 2.0).unwrap();
    nodes.settle();
    let at_the_end = NodeQuery::new().within(end, Vector3::ONE).in_subtree(top);
    assert_eq!(nodes.query(&at_the_end), [bottom]);

    assert_eq!(nodes.find(top, "absent"), None);
    assert!(nodes.remove(top));
    assert_eq!(nodes.count(), 0);
}

#[test]
fn a_chain_a_hundred_thousand_deep_is_built_from_the_top() {
    on_pool(|| exercise_chain(&orders(COUNT - 1)[0]));
}

#[test]
fn a_chain_a_hundred_thousand_deep_is_built_from_the_bottom() {
    on_pool(|| exercise_chain(&orders(COUNT - 1)[1]));
}

#[test]
fn a_chain_a_hundred_thousand_deep_is_built_in_any_order() {
    on_pool(|| exercise_chain(&orders(COUNT - 1)[2]));
}

#[test]
fn siblings_are_freed_by_index_from_the_middle() {
    let mut nodes = Nodes::new();
    let parent = nodes.create(Node3D::default());
    let ids: Vec<NodeID> = (0..COUNT)
        .map(|_| nodes.create(Node3D::default()))
        .collect();
    assert!(ids.iter().all(|&id| nodes.reparent(parent, id)));
    for &expected in &ids[COUNT / 2..] {
        assert_eq!(nodes.child_at(parent, COUNT / 2), Some(expected));
        nodes.remove(expected);
    }
    assert!(nodes.children(parent).eq(ids[..COUNT / 2].iter().copied()));
}
