//! Gives each node its type, and says which of the types nothing simulates yet.

use perro_nodes::NodeType;
use perro_scn::{Block, Name, Scene};
use perro_source::{Diagnostic, Warnings};

/// The type of each node of `scene`.
pub(super) fn resolve(
    scene: &Scene,
    warnings: &mut Warnings<'_>,
) -> Result<Vec<NodeType>, Diagnostic> {
    scene
        .type_names
        .iter()
        .try_for_each(|name| named(name).map(drop))?;
    let blocks = scene.nodes.iter().map(|node| node.block.as_ref());
    let kinds =
        blocks.map(|block| block.map_or(Ok(NodeType::Node), |block| type_of(block, warnings)));
    let kinds: Vec<_> = kinds.collect::<Result<_, _>>()?;
    report_lacks(scene, &kinds, warnings);
    Ok(kinds)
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

fn named(name: &Name) -> Result<NodeType, Diagnostic> {
    NodeType::from_name(&name.text).ok_or_else(|| {
        let error = name.at.error(format!("unknown node type `{name}`"));
        error.suggest(&name.text, NodeType::ALL.iter().map(|kind| kind.name()))
    })
}

fn type_of(block: &Block, warnings: &mut Warnings<'_>) -> Result<NodeType, Diagnostic> {
    let name = &block.type_name;
    let kind = named(name)?;
    for nested in &block.nested_types {
        let related = |other| other == NodeType::Node || kind.is_a(other);
        if !NodeType::from_name(&nested.text).is_some_and(related) {
            let message = format!("`{nested}` is not a base type of `{name}`");
            warnings.advise(&nested.at, message, |warning| match kind.base() {
                Some(base) => warning.help(format!("its base is `{}`", base.name())),
                None => warning.help("it has no base; write its fields in the outer block"),
            });
        }
    }
    Ok(kind)
}
