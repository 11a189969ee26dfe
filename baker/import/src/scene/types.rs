//! Gives each node its type, and says which of the types nothing simulates yet.

use perro_nodes::NodeType;
use perro_scn::{Block, Scene};
use perro_source::{Diagnostic, Warnings};

/// The error for each name that is no node type.
pub(super) fn unknown(scene: &Scene) -> impl Iterator<Item = Diagnostic> {
    let names = scene.type_names.iter();
    let unknown = names.filter(|name| NodeType::from_name(&name.text).is_none());
    unknown.map(|name| {
        let error = name.at.error(format!("unknown node type `{name}`"));
        error.suggest(&name.text, NodeType::ALL.iter().map(|kind| kind.name()))
    })
}

/// The type of each node of `scene`. A block of an unknown type is dropped.
pub(super) fn resolve(scene: &mut Scene, warnings: &mut Warnings<'_>) -> Vec<NodeType> {
    let kinds = scene.nodes.iter_mut().map(|node| {
        let kind = node.block.as_ref().and_then(|it| type_of(it, warnings));
        node.block.take_if(|_| kind.is_none());
        kind.unwrap_or(NodeType::Node)
    });
    let kinds: Vec<_> = kinds.collect();
    report_lacks(scene, &kinds, warnings);
    kinds
}

/// Warns, at its first node, of each type that nothing simulates yet.
fn report_lacks(scene: &Scene, kinds: &[NodeType], warnings: &mut Warnings<'_>) {
    let mut seen = [false; NodeType::COUNT];
    for (node, &kind) in scene.nodes.iter().zip(kinds) {
        if let (Some(lacks), Some(block)) = (kind.lacks(), &node.block)
            && !std::mem::replace(&mut seen[kind as usize], true)
        {
            let message = format!("`{}` is not simulated yet: {lacks}", kind.name());
            warnings.warn(&block.type_name.at, message);
        }
    }
}

fn type_of(block: &Block, warnings: &mut Warnings<'_>) -> Option<NodeType> {
    let name = &block.type_name;
    let kind = NodeType::from_name(&name.text)?;
    for nested in &block.nested_types {
        let related = |other| other == NodeType::Node || kind.is_a(other);
        if !NodeType::from_name(&nested.text).is_none_or(related) {
            let message = format!("`{nested}` is not a base type of `{name}`");
            warnings.advise(&nested.at, message, |warning| match kind.base() {
                Some(base) => warning.help(format!("its base is `{}`", base.name())),
                None => warning.help("it has no base; write its fields in the outer block"),
            });
        }
    }
    Some(kind)
}
