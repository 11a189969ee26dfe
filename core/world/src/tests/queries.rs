//! Random queries, answered by the store and by testing each node of the model.

use super::model::Model;
use super::on_pool;
use super::random::{NAMES, Pair, TAGS};
use crate::bitset::BLOCK_SLOTS;
use crate::tags::Members;
use crate::{NodeQuery, Nodes, QueryBounds, QueryExpr};
use perro_ids::{NodeID, TagID};
use perro_math::{BitMask, Transform2D, Transform3D, Vector2, Vector3};
use perro_nodes::{Node2D, Node3D, NodeType};

/// `one_tag` says that one tag of a list is enough.
fn meets(model: &Model, id: NodeID, term: &QueryExpr, one_tag: bool) -> bool {
    let twin = &model.twins[&id];
    let has = |&tag: &TagID| twin.tags.iter().any(|own| TagID::from_string(own) == tag);
    let inside = |offset: &[f32], size: &[f32]| {
        offset
            .iter()
            .zip(size)
            .all(|(offset, size)| offset.abs() * 2.0 <= size.abs())
    };
    match term {
        QueryExpr::All(terms) => terms.iter().all(|term| meets(model, id, term, false)),
        QueryExpr::Any(terms) => terms.iter().any(|term| meets(model, id, term, true)),
        QueryExpr::Not(term) => !meets(model, id, term, true),
        QueryExpr::Tags(tags) if one_tag => tags.iter().any(has),
        QueryExpr::Tags(tags) => tags.iter().all(has),
        QueryExpr::Name(names) => names.iter().any(|name| name == twin.name),
        QueryExpr::IsType(types) => types.contains(&twin.kind),
        QueryExpr::BaseType(bases) => bases.iter().any(|&base| twin.kind.is_a(base)),
        QueryExpr::Layers(layers) => twin.layers.bits() & layers.bits() != 0,
        QueryExpr::Mask(layers) => twin.layers.bits() & layers.bits() == 0,
        QueryExpr::Within(QueryBounds::Box2D(centre, size)) => model
            .world::<Transform2D>(id)
            .is_some_and(|world| inside(&(world.position - *centre).to_array(), &size.to_array())),
        QueryExpr::Within(QueryBounds::Box3D(centre, size)) => model
            .world::<Transform3D>(id)
            .is_some_and(|world| inside(&(world.position - *centre).to_array(), &size.to_array())),
    }
}

impl Pair {
    fn up_to_two<T>(&mut self, mut make: impl FnMut(&mut Self) -> T) -> Vec<T> {
        (0..self.one_of(&[0, 1, 1, 1, 2, 2, 2]))
            .map(|_| make(self))
            .collect()
    }

    fn term(&mut self, depth: usize) -> QueryExpr {
        let layers = BitMask::from_bits(self.below(8) as u32);
        let (centre, size) = (self.vector(0.0, 3.0), self.vector(8.0, 12.0));
        let flat = |vector: Vector3| Vector2::new(vector.x, vector.y);
        let kind = |pair: &mut Self| pair.one_of(&NodeType::ALL[..7]);
        match self.below(if depth == 0 { 11 } else { 17 }) {
            0..4 => QueryExpr::Tags(self.up_to_two(|pair| TagID::from_string(pair.one_of(&TAGS)))),
            4 => QueryExpr::Name(self.up_to_two(|pair| pair.one_of(&NAMES).into())),
            5 => QueryExpr::IsType(self.up_to_two(kind)),
            6 => QueryExpr::BaseType(self.up_to_two(kind)),
            7 => QueryExpr::Layers(layers),
            8 => QueryExpr::Mask(layers),
            9 => QueryExpr::Within((flat(centre), flat(size)).into()),
            10 => QueryExpr::Within((centre, size).into()),
            11 | 12 => QueryExpr::All(self.up_to_two(|pair| pair.term(depth - 1))),
            13 | 14 => QueryExpr::Any(self.up_to_two(|pair| pair.term(depth - 1))),
            _ => QueryExpr::Not(Box::new(self.term(depth - 1))),
        }
    }

    /// Compares the answers to one query, and returns how many nodes it finds.
    fn ask(&mut self) -> usize {
        let terms = self.up_to_two(|pair| pair.term(2));
        let mut query = terms
            .iter()
            .cloned()
            .fold(NodeQuery::new(), NodeQuery::where_expr);
        let mut expected: Vec<NodeID> = self.model.twins.keys().copied().collect();
        expected.sort_by_key(|id| id.index());
        if self.below(4) == 0 {
            let root = self.pick();
            (query, expected) = (query.in_subtree(root), self.model.descendants(root));
        }
        expected.retain(|&id| terms.iter().all(|term| meets(&self.model, id, term, false)));
        assert_eq!(self.nodes.query(&query), expected, "{query:?}");
        assert_eq!(
            self.nodes.query_first(&query),
            expected.first().copied(),
            "{query:?}"
        );
        expected.len()
    }

    fn is_rare(&self, tag: &str) -> bool {
        matches!(
            self.nodes.tags.members(TagID::from_string(tag)),
            Some(Members::Rare(_))
        )
    }
}

#[test]
fn every_query_term_agrees_with_the_model() {
    on_pool(|| {
        let mut found = 0;
        for seed in 100..110 {
            let mut pair = Pair::new(seed);
            for _ in 0..300 {
                pair.step();
                found += pair.ask();
            }
        }
        assert!(found > 10_000, "the queries found only {found} nodes");
    });
}

#[test]
fn queries_hold_across_blocks_and_as_a_rare_tag_turns_common() {
    on_pool(|| {
        let mut pair = Pair::new(7);
        for index in 0..BLOCK_SLOTS + 900 {
            let id = pair.create();
            pair.edit(id);
            for (tag, every) in TAGS.into_iter().zip([2, 3, 256, 256]) {
                if (index + 1) % every == 0 {
                    pair.tag(id, tag);
                }
            }
        }
        for rare in [true, false] {
            assert_eq!(
                TAGS.map(|tag| pair.is_rare(tag)),
                [false, false, rare, true]
            );
            for _ in 0..30 {
                let id = pair.pick();
                pair.tag(id, "blue");
                pair.step();
                pair.ask();
            }
        }
        pair.model.assert_matches(&pair.nodes);
    });
}

#[test]
fn the_builder_joins_its_conditions() {
    let mut nodes = Nodes::new();
    let flat = Node2D {
        render_layers: BitMask::with([2]),
        ..Node2D::default()
    };
    let (flat, solid) = (nodes.create(flat), nodes.create(Node3D::default()));
    nodes.add_tags(flat, ["red", "gold"]);
    nodes.add_tags(solid, "red");
    nodes.set_name(solid, "gate".into());
    let red = || NodeQuery::new().tags(["red"]);
    for (query, expected) in [
        (red().tags(["gold"]), flat),
        (red().name(["gate"]), solid),
        (red().node_type([NodeType::Node2D]), flat),
        (red().base_type([NodeType::Node3D]), solid),
        (red().layers([1]), solid),
        (red().mask([1]), flat),
        (red().within(Vector2::ONE, Vector2::new(2.0, 2.0)), flat),
        (red().in_subtree(solid), solid),
    ] {
        assert_eq!(nodes.query(&query), [expected], "{query:?}");
    }
    assert!(!red().reads_world_transforms());
    let near = QueryExpr::Within((Vector3::ZERO, Vector3::ONE).into());
    assert!(
        red()
            .where_expr(QueryExpr::Not(near.into()))
            .reads_world_transforms()
    );
}

#[test]
fn a_tag_given_by_id_learns_its_name_later() {
    let mut nodes = Nodes::new();
    let [first, second] = [(); 2].map(|()| nodes.create(Node3D::default()));
    let red = TagID::from_string("red");
    nodes.add_tags(first, red);
    assert!(!nodes.knows_tag(red));
    nodes.add_tags(second, "red");
    assert!(nodes.knows_tag(red));
    assert_eq!(nodes.tags(first).unwrap(), ["red"]);
}

#[test]
fn layers_find_a_sky_although_it_has_no_base() {
    let mut nodes = Nodes::new();
    let sky = nodes.create(perro_nodes::Sky3D::new());
    nodes.create(perro_nodes::UiNode::new());
    let query = NodeQuery::new().where_expr(QueryExpr::Layers(BitMask::ALL));
    assert_eq!(nodes.query(&query), [sky]);
}
