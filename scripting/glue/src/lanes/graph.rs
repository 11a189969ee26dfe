//! The graph of all that the update hooks can reach, and what follows from it for each hook.
//!
//! Findings spread backwards from where they are made, once for all hooks, so the cost does not
//! depend on how many hooks share a helper.

use std::collections::VecDeque;

use proc_macro2::Span;
use rustc_hash::FxHashMap;

use super::index::{Body, Index, Key, ScopeId, TypeName, UnitId};
use super::roles::Role;
use super::walk::Walker;

/// A use of some code.
#[derive(Clone, PartialEq, Eq, Hash)]
pub struct Use {
    pub key: Key,
    /// What each argument is, the receiver included; empty if all are plain values.
    pub roles: Vec<Role>,
    /// For a macro, the scope in which it is expanded.
    pub site: Option<ScopeId>,
}

/// A use, and whether its code is known to be what runs rather than one of several that might.
pub type Edge = (Use, bool);

pub struct Note {
    pub file: usize,
    pub span: Span,
    pub message: String,
}

/// What one unit does itself.
#[derive(Default)]
pub struct Findings {
    /// The first thing that the own lane does not offer.
    pub not_own: Option<Note>,
    /// What the shared lane cannot do: in any script, or in one that has the state named.
    pub not_shared: Vec<(Note, Option<TypeName>)>,
    pub reads_world: bool,
}

/// Which uses a search follows.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub enum Route {
    Certain,
    /// Also those of the project's macros, with all their rules.
    Macros,
}

impl Route {
    fn follows(self, from: &Node, to: &Node, certain: bool) -> bool {
        certain || (self == Self::Macros && (from.is_macro || to.is_macro))
    }
}

#[derive(Default)]
struct Node {
    /// Whether it stands for the macros of one name.
    is_macro: bool,
    /// For a method that is handed the context: how many of those it uses have a body, and so
    /// might be the one that runs.
    candidates: usize,
    unit: Option<UnitId>,
    findings: Findings,
    /// The nodes that it uses, and whether each is certain.
    uses: Vec<(usize, bool)>,
}

/// The first nodes are the hooks, in the order of the index.
pub struct Graph {
    nodes: Vec<Node>,
    /// For each node, the nearest that has a finding of the kind.
    not_own: Vec<Option<usize>>,
    not_shared: Vec<Option<usize>>,
    reads_world: Vec<Option<usize>>,
}

impl Graph {
    pub fn explore(index: &Index<'_>) -> Self {
        let hooks = index.hooks.iter().map(|hook| Use {
            key: Key::Unit(hook.unit),
            roles: vec![Role::Value, Role::Context],
            site: None,
        });
        let mut uses: Vec<Use> = hooks.collect();
        let mut numbers: FxHashMap<Use, usize> = uses.iter().cloned().zip(0..).collect();
        let mut nodes = Vec::new();
        while let Some(next) = uses.get(nodes.len()) {
            let (mut node, mut edges) = visit(index, next);
            if nodes.len() < index.hooks.len() {
                edges.push((Use::of(Key::Implied(None)), false));
            }
            for (to, certain) in edges {
                let number = numbers.entry(to).or_insert_with_key(|to| {
                    uses.push(to.clone());
                    uses.len() - 1
                });
                node.uses.push((*number, certain));
            }
            nodes.push(node);
        }
        settle_candidates(&mut nodes);
        Self {
            not_own: spread(&nodes, None, |found| found.not_own.is_some()),
            not_shared: spread(&nodes, Some(Route::Macros), |found| {
                !found.not_shared.is_empty()
            }),
            reads_world: spread(&nodes, None, |found| found.reads_world),
            nodes,
        }
    }

    pub fn not_own(&self, hook: usize) -> Option<&Note> {
        self.nodes[self.not_own[hook]?].findings.not_own.as_ref()
    }

    pub fn reads_world(&self, hook: usize) -> bool {
        self.reads_world[hook].is_some()
    }

    /// What the shared lane cannot do for a script with `states`, each with the functions that
    /// lead there from the hook.
    pub fn unqueueable(
        &self,
        hook: usize,
        states: &[TypeName],
        route: Route,
    ) -> Vec<(&Note, Vec<UnitId>)> {
        let mut found = Vec::new();
        let mut callers = FxHashMap::from_iter([(hook, None)]);
        let mut queue = VecDeque::from([hook]);
        while let Some(at) = queue.pop_front() {
            let node = &self.nodes[at];
            for (note, state) in &node.findings.not_shared {
                if state.as_ref().is_none_or(|state| states.contains(state)) {
                    let path = std::iter::successors(Some(at), |at| callers[at]);
                    let mut chain: Vec<_> = path.filter_map(|at| self.nodes[at].unit).collect();
                    chain.reverse();
                    found.push((note, chain));
                }
            }
            for &(next, certain) in &node.uses {
                if route.follows(node, &self.nodes[next], certain)
                    && self.not_shared[next].is_some()
                {
                    callers.entry(next).or_insert_with(|| {
                        queue.push_back(next);
                        Some(at)
                    });
                }
            }
        }
        found
    }
}

impl Use {
    pub fn of(key: Key) -> Self {
        Self {
            key,
            roles: Vec::new(),
            site: None,
        }
    }
}

fn visit(index: &Index<'_>, used: &Use) -> (Node, Vec<Edge>) {
    let Key::Unit(unit) = used.key else {
        let members = index.group(&used.key);
        let edges = members.iter().map(|&unit| {
            let mut member = used.clone();
            member.key = Key::Unit(unit);
            (member, members.len() == 1)
        });
        let is_member = matches!(
            used.key,
            Key::Method(..) | Key::Associated(_) | Key::Loose(_) | Key::Inherent(..)
        );
        let is_candidate = |&&unit: &&UnitId| {
            is_member
                && !used.roles.is_empty()
                && !matches!(index.units[unit].body, Body::Function(_, _, None))
        };
        let node = Node {
            is_macro: matches!(used.key, Key::Macro(_)),
            candidates: members.iter().filter(is_candidate).count(),
            ..Node::default()
        };
        return (node, edges.collect());
    };
    let (findings, edges) = Walker::walk(index, &index.units[unit], used);
    let node = Node {
        unit: Some(unit),
        findings,
        ..Node::default()
    };
    (node, edges)
}

/// Where every candidate for a call does what the shared lane cannot, it does not matter which one
/// runs, so each counts as certain.
fn settle_candidates(nodes: &mut [Node]) {
    let mut users = vec![Vec::new(); nodes.len()];
    let mut waiting: Vec<usize> = nodes.iter().map(|node| node.candidates.max(1)).collect();
    let mut forbidden = Vec::new();
    for (at, node) in nodes.iter().enumerate() {
        for &(used, _) in (node.uses.iter()).filter(|&&(_, certain)| certain || node.candidates > 0)
        {
            users[used].push(at);
        }
        if node
            .findings
            .not_shared
            .iter()
            .any(|(_, state)| state.is_none())
        {
            waiting[at] = 0;
            forbidden.push(at);
        }
    }
    while let Some(at) = forbidden.pop() {
        if nodes[at].candidates > 0 {
            nodes[at].uses.iter_mut().for_each(|used| used.1 = true);
        }
        for &user in &users[at] {
            if waiting[user] == 1 {
                forbidden.push(user);
            }
            waiting[user] = waiting[user].saturating_sub(1);
        }
    }
}

/// For each node, the nearest one that it reaches whose findings match. Without a route, every use
/// is followed.
fn spread(
    nodes: &[Node],
    route: Option<Route>,
    matches: impl Fn(&Findings) -> bool,
) -> Vec<Option<usize>> {
    let mut users = vec![Vec::new(); nodes.len()];
    let mut nearest = vec![None; nodes.len()];
    let mut queue = VecDeque::new();
    for (at, node) in nodes.iter().enumerate() {
        for &(used, certain) in &node.uses {
            if route.is_none_or(|route| route.follows(node, &nodes[used], certain)) {
                users[used].push(at);
            }
        }
        if matches(&node.findings) {
            nearest[at] = Some(at);
            queue.push_back(at);
        }
    }
    while let Some(at) = queue.pop_front() {
        for &user in &users[at] {
            if nearest[user].is_none() {
                nearest[user] = nearest[at];
                queue.push_back(user);
            }
        }
    }
    nearest
}
