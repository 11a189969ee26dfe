//! Turns the names in a tree into an order of evaluation.

use perro_source::Diagnostic;
use rustc_hash::FxHashMap;

use super::Reader;
use crate::BlendTree;
use crate::text::{Literal, Value};

impl Reader<'_, '_> {
    /// Resolves the names, and puts each node after its sources.
    pub(super) fn link(mut self, output: &Value) -> Result<BlendTree, Diagnostic> {
        let slots = self.tree.slots.len();
        let mut indices: FxHashMap<&str, usize> = self.slots.into_iter().collect();
        for (index, draft) in self.drafts.iter().enumerate() {
            if indices.insert(&draft.node.name, slots + index).is_some() {
                let message = format!("a slot or another node is named `{}`", draft.node.name);
                return Err(draft.at.error(message));
            }
        }
        let find = |value: &Value| {
            let Literal::Ref(name) = &value.literal else {
                return Err(value.expected("a slot or a node, as `@Name`"));
            };
            indices.get(&**name).copied().ok_or_else(|| {
                let mut known: Vec<_> = indices.keys().copied().collect();
                known.sort_unstable();
                (value.at.error(format!("no slot or node is named `{name}`"))).suggest(name, known)
            })
        };

        // A source that has been entered, but has no place yet, is on the path to the present one.
        let (output, count) = (find(output)?, slots + self.drafts.len());
        let mut entered: Vec<_> = (0..count).map(|it| it < slots).collect();
        let mut placed: Vec<_> = (0..count)
            .map(|it| (it < slots).then_some(it as u32))
            .collect();
        for root in [output].into_iter().chain(slots..count) {
            let mut path = Vec::from_iter((!entered[root]).then_some((root, 0)));
            while let Some((own, next)) = path.pop() {
                entered[own] = true;
                let draft = &self.drafts[own - slots];
                if let Some((value, _)) = draft.sources.get(next) {
                    let source = find(value)?;
                    path.push((own, next + 1));
                    path.extend((!entered[source]).then_some((source, 0)));
                    continue;
                }
                let mut node = draft.node.clone();
                for (value, weight) in &draft.sources {
                    match (placed[find(value)?], *weight) {
                        (None, _) => self
                            .warnings
                            .warn(&value.at, "this closes a cycle, and is skipped"),
                        (Some(source), Some(weight)) => node.inputs.push((source, weight)),
                        (source, None) => node.base = source,
                    }
                }
                placed[own] = Some((slots + self.tree.nodes.len()) as u32);
                self.tree.nodes.push(node);
            }
        }
        self.tree.output = placed[output].expect("the output is the first root");
        Ok(self.tree)
    }
}
