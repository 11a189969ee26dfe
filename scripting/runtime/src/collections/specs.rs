//! Descriptions of nodes that do not exist yet. They hold no IDs, so they can be built many times.

use crate::Member;
use perro_ids::{NodeID, NodeTag, ScriptMemberID};
use perro_nodes::{NodeData, NodeType};
use perro_variant::Variant;
use perro_world::{Nodes, TagList};
use std::borrow::Cow;
use std::sync::Arc;

/// A node struct of any type.
pub(super) trait AnyNode: Send + Sync {
    fn create(&self, nodes: &mut Nodes) -> NodeID;
}

impl<T: NodeData> AnyNode for T {
    fn create(&self, nodes: &mut Nodes) -> NodeID {
        nodes.create(self.clone())
    }
}

/// A change to a node of one type.
pub(super) trait AnyPatch: Send + Sync {
    fn kind(&self) -> NodeType;
    fn apply(&self, nodes: &mut Nodes, id: NodeID);
}

struct Patch<T> {
    values: T,
    copy: fn(&mut T, &T),
}

impl<T: NodeData> AnyPatch for Patch<T> {
    fn kind(&self) -> NodeType {
        T::TYPE
    }

    fn apply(&self, nodes: &mut Nodes, id: NodeID) {
        nodes.with_mut(id, |node| (self.copy)(node, &self.values));
    }
}

#[derive(Clone)]
pub(super) enum Source {
    Node(Arc<dyn AnyNode>),
    Scene(String),
}

/// One node or scene of a batch.
#[derive(Clone)]
pub struct Entry {
    pub(super) source: Source,
    pub(super) patches: Vec<Arc<dyn AnyPatch>>,
    pub(super) name: Option<Cow<'static, str>>,
    pub(super) tags: Vec<NodeTag>,
    pub(super) script: Option<NodeScriptSpec>,
    pub(super) parent: Option<usize>,
}

impl Entry {
    fn new(source: Source) -> Self {
        Self {
            source,
            patches: Vec::new(),
            name: None,
            tags: Vec::new(),
            script: None,
            parent: None,
        }
    }
}

/// A node for `create_nodes!` to make.
#[derive(Clone)]
pub struct NodeSpec(Entry);

impl NodeSpec {
    /// A copy of `node`, named `Node`. Its transform is local to the parent that it gets.
    pub fn new(node: impl NodeData) -> Self {
        Self(Entry::new(Source::Node(Arc::new(node))))
    }
}

/// A scene for `create_nodes!` to load. The entry stands for the scene's root.
#[derive(Clone)]
pub struct NodeSceneSpec(Entry);

impl NodeSceneSpec {
    /// The scene at `path`. Its root keeps its global transform under the parent that it gets.
    pub fn new(path: impl AsRef<str>) -> Self {
        Self(Entry::new(Source::Scene(path.as_ref().into())))
    }

    /// Has `copy` take fields from `values` to the root, once the scene's scripts have run `on_init`.
    /// The batch fails unless the root is exactly a `T`.
    #[must_use]
    #[doc(hidden)]
    pub fn patch<T: NodeData>(mut self, values: T, copy: fn(&mut T, &T)) -> Self {
        self.0.patches.push(Arc::new(Patch { values, copy }));
        self
    }
}

macro_rules! builders {
    ($($Spec:ident)*) => {$(
        impl $Spec {
            /// Names the node.
            #[must_use]
            pub fn name(mut self, name: impl Into<Cow<'static, str>>) -> Self {
                self.0.name = Some(name.into());
                self
            }

            /// Adds one tag or several.
            #[must_use]
            pub fn tags(mut self, tags: impl TagList) -> Self {
                tags.each(&mut |id, name| {
                    let name = name.to_owned().into();
                    self.0.tags.push(NodeTag { id, name });
                });
                self
            }

            /// Attaches a script: a path, or a [`NodeScriptSpec`].
            #[must_use]
            pub fn script(mut self, script: impl Into<NodeScriptSpec>) -> Self {
                self.0.script = Some(script.into());
                self
            }

            /// Puts the node under an earlier entry, or with `None` under the batch's parent.
            #[must_use]
            pub fn parent(mut self, entry: Option<usize>) -> Self {
                self.0.parent = entry;
                self
            }
        }

        impl NodeBatch for [$Spec] {
            fn entries(&self) -> Vec<&Entry> {
                self.iter().map(|spec| &spec.0).collect()
            }
        }
    )*};
}

builders!(NodeSpec NodeSceneSpec);

#[derive(Clone)]
pub(super) enum VarValue {
    Plain(Variant),
    /// The node that this entry becomes.
    Entry(usize),
}

#[derive(Clone)]
pub(super) struct Var {
    pub(super) member: ScriptMemberID,
    name: Option<&'static str>,
    pub(super) value: VarValue,
}

impl Member for Var {
    fn id(&self) -> ScriptMemberID {
        self.member
    }

    fn text(&self) -> Option<&str> {
        self.name
    }
}

/// A script, with values for its `pub` fields that are set before `on_init`.
#[derive(Clone)]
pub struct NodeScriptSpec {
    pub(super) path: String,
    pub(super) vars: Vec<Var>,
}

impl NodeScriptSpec {
    /// The script at `path`, with its default state.
    pub fn new(path: impl AsRef<str>) -> Self {
        Self {
            path: path.as_ref().into(),
            vars: Vec::new(),
        }
    }

    /// Sets fields. As with `set_var!`, each value must be of its field's exact kind.
    #[must_use]
    pub fn vars(mut self, vars: Vec<(ScriptMemberID, Variant)>) -> Self {
        self.vars
            .extend(vars.into_iter().map(|(member, value)| Var {
                member,
                name: None,
                value: VarValue::Plain(value),
            }));
        self
    }

    /// Sets one field.
    #[must_use]
    #[doc(hidden)]
    pub fn var(self, name: &'static str, value: impl Into<Variant>) -> Self {
        self.with(name, VarValue::Plain(value.into()))
    }

    /// Sets one field to the node of an entry: the script's own, or an earlier one.
    #[must_use]
    #[doc(hidden)]
    pub fn node_var(self, name: &'static str, entry: usize) -> Self {
        self.with(name, VarValue::Entry(entry))
    }

    fn with(mut self, name: &'static str, value: VarValue) -> Self {
        self.vars.push(Var {
            member: ScriptMemberID::from_string(name),
            name: Some(name),
            value,
        });
        self
    }
}

impl<P: AsRef<str>> From<P> for NodeScriptSpec {
    fn from(path: P) -> Self {
        Self::new(path)
    }
}

/// A list of nodes and scenes, parents first. `node_collection!` is the short way to write one.
#[derive(Clone, Default)]
pub struct NodeCollection {
    entries: Vec<Entry>,
    root: usize,
}

impl NodeCollection {
    /// An empty collection.
    pub fn new() -> Self {
        Self::default()
    }

    /// How many entries there are, which is also the index of the next one.
    pub fn len(&self) -> usize {
        self.entries.len()
    }

    /// Whether there are no entries.
    pub fn is_empty(&self) -> bool {
        self.entries.is_empty()
    }

    /// Adds a node, and returns its index.
    pub fn push(&mut self, node: NodeSpec) -> usize {
        self.entries.push(node.0);
        self.len() - 1
    }

    /// Adds a scene, and returns its index.
    pub fn push_scene(&mut self, scene: NodeSceneSpec) -> usize {
        self.entries.push(scene.0);
        self.len() - 1
    }

    /// Copies in the entries of `other`, with its top-level ones under the entry `parent`. Returns
    /// the index that its root has here; if it has none, an index that no entry can have.
    pub fn extend(&mut self, other: impl NodeBatch, parent: Option<usize>) -> usize {
        let offset = self.len();
        let copies = other.entries().into_iter().cloned();
        self.entries.extend(copies.map(|mut entry| {
            entry.parent = entry.parent.map(|at| at.saturating_add(offset)).or(parent);
            for var in entry.script.iter_mut().flat_map(|script| &mut script.vars) {
                if let VarValue::Entry(at) = &mut var.value {
                    *at = at.saturating_add(offset);
                }
            }
            entry
        }));
        let root = other.root().saturating_add(offset);
        if root < self.len() { root } else { usize::MAX }
    }

    /// Picks the entry that stands for this collection inside another. At first that is entry 0.
    pub fn set_root(&mut self, entry: usize) {
        self.root = entry;
    }
}

/// What `create_nodes!` builds: a [`NodeCollection`], or a slice, array or `Vec` of specs.
pub trait NodeBatch {
    #[doc(hidden)]
    fn entries(&self) -> Vec<&Entry>;

    #[doc(hidden)]
    fn root(&self) -> usize {
        0
    }
}

impl NodeBatch for NodeCollection {
    fn entries(&self) -> Vec<&Entry> {
        self.entries.iter().collect()
    }

    fn root(&self) -> usize {
        self.root
    }
}

impl<T: NodeBatch + ?Sized> NodeBatch for &T {
    fn entries(&self) -> Vec<&Entry> {
        (**self).entries()
    }

    fn root(&self) -> usize {
        (**self).root()
    }
}

impl<T> NodeBatch for Vec<T>
where
    [T]: NodeBatch,
{
    fn entries(&self) -> Vec<&Entry> {
        self[..].entries()
    }
}

impl<T, const N: usize> NodeBatch for [T; N]
where
    [T]: NodeBatch,
{
    fn entries(&self) -> Vec<&Entry> {
        self[..].entries()
    }
}
