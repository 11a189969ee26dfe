//! Chooses the lane of each update hook.
//!
//! A hook takes the own lane only if all that it can reach is on an allow-list; whatever cannot be
//! seen through keeps it in the world lane. A `#[parallel]` hook takes the shared lane, and only
//! what it certainly reaches can be an error; a macro of its may take another rule, so what that
//! reaches is a warning. Each function is read once per way in which it is
//! handed the context, however many hooks reach it.

mod allowed;
mod calls;
mod engine;
mod graph;
mod impls;
mod index;
mod macros;
mod resolve;
mod roles;
#[cfg(test)]
mod tests;
mod walk;

use perro_source::{Diagnostic, Location};
use rustc_hash::FxHashSet;

pub(crate) use allowed::{Names, is_listed_type, is_pure_type, names};
pub(crate) use engine::{Access, access, macro_of};

use crate::file::{File, name_of};
use crate::hidden::Hidden;
use crate::modules::Modules;
use graph::{Graph, Route};
use index::Index;

/// Where an update hook runs.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Lane {
    /// On the main thread, free to do anything.
    World,
    /// On all cores, each instance touching only its own node and state. The engine falls back to
    /// the world lane if the state is not plain data, which only the compiler can tell.
    Own,
    /// On all cores over a frozen world, as `#[parallel]` asks.
    Shared {
        /// Whether world transforms may be read, and so must settle first.
        reads_world_transforms: bool,
    },
}

/// One update hook of a script.
#[derive(Clone, Debug)]
pub struct HookInfo {
    /// `on_update` or `on_fixed_update`.
    pub name: String,
    /// Where it runs.
    pub lane: Lane,
    /// What keeps it in the world lane; `None` in the others.
    pub reason: Option<Reason>,
}

/// A piece of code that the own lane does not offer.
#[derive(Clone, Debug)]
pub struct Reason {
    /// Where it is, which may be in a function that the hook calls.
    pub at: Location,
    /// What it does.
    pub message: String,
}

/// The update hooks of each file, in the order of `Script::update_hooks`.
pub(crate) fn choose(
    files: &[File],
    modules: &Modules,
    hidden: &Hidden,
    warnings: &mut Vec<Diagnostic>,
) -> Result<Vec<Vec<HookInfo>>, Vec<Diagnostic>> {
    let index = Index::build(files, modules, hidden);
    let graph = Graph::explore(&index);
    let mut hooks = vec![Vec::new(); files.len()];
    let mut errors = Vec::new();
    let mut reported = FxHashSet::default();
    for (root, hook) in index.hooks.iter().enumerate() {
        let unit = &index.units[hook.unit];
        let mut reason = None;
        let lane = if hook.parallel {
            let states = files[unit.file].script.iter().flat_map(|s| &s.states);
            let states: Vec<_> = states.map(|s| (unit.scope, name_of(&s.name))).collect();
            for (route, list) in [
                (Route::Certain, &mut errors),
                (Route::Macros, &mut *warnings),
            ] {
                for (note, chain) in graph.unqueueable(root, &states, route) {
                    let at = files[note.file].locate(note.span);
                    let is_error = reported.contains(&(note.file, at.bytes(), Route::Certain));
                    if !is_error && reported.insert((note.file, at.bytes(), route)) {
                        list.push(shared_fault(&index, route, &note.message, &chain).at(at));
                    }
                }
            }
            Lane::Shared {
                reads_world_transforms: graph.reads_world(root) || hidden.include.is_some(),
            }
        } else {
            let note = graph.not_own(root).map(|n| (n.file, n.span, &*n.message));
            let include = (hidden.include).map(|(f, span)| (f, span, "brings in code unseen"));
            reason = note.or(include).map(|(file, span, message)| Reason {
                at: files[file].locate(span),
                message: message.to_owned(),
            });
            reason.as_ref().map_or(Lane::Own, |_| Lane::World)
        };
        let name = unit.name.clone();
        hooks[unit.file].push(HookInfo { name, lane, reason });
    }
    if errors.is_empty() {
        Ok(hooks)
    } else {
        Err(errors)
    }
}

fn shared_fault(
    index: &Index<'_>,
    route: Route,
    message: &str,
    chain: &[index::UnitId],
) -> Diagnostic {
    let steps = chain.iter().map(|&unit| {
        let unit = &index.units[unit];
        let at = index.files[unit.file].locate(unit.span);
        format!("`{}` ({at})", unit.name)
    });
    let chain = steps.collect::<Vec<_>>().join(" -> ");
    let severity = match route {
        Route::Certain => Diagnostic::error,
        Route::Macros => Diagnostic::warning,
    };
    severity(format!("a `#[parallel]` hook {message}")).help(format!(
        "reached through {chain}; emit a signal and do this in its handler, or remove `#[parallel]`"
    ))
}
