//! What a path means.
//!
//! Declarations and named imports are followed exactly. A glob of the project is not followed: it
//! may bring in any namesake in the crate, which keeps each lookup short.

use syn::Path;

use super::allowed::{is_impure_function, is_listed_type, is_pure_std, is_pure_type};
use super::index::{Body, Index, Key, ScopeId};
use crate::file::name_of;

/// The most lookups that one path may take, which ends a cycle of imports.
const MAX_LOOKUPS: usize = 256;

#[derive(Clone, Copy, PartialEq)]
pub enum Space {
    Type,
    Value,
    Macro,
}

pub enum Target {
    Module(ScopeId),
    /// An item of the project, then the rest of the path. No scope: any item of that name.
    Item(Option<ScopeId>, String, Vec<String>),
    /// A path within the engine, or one that starts with a name from a prelude.
    Engine(Vec<String>),
    /// A path within the standard library.
    Std(Vec<String>),
    Unknown,
}

impl Index<'_> {
    pub fn resolve(&self, scope: ScopeId, path: &Path, space: Space) -> Target {
        let names: Vec<String> = path.segments.iter().map(|s| name_of(&s.ident)).collect();
        if path.leading_colon.is_some() {
            return match outside_crate(&names[0]) {
                Target::Engine(_) => Target::Engine(names[1..].to_vec()),
                Target::Std(_) => Target::Std(names[1..].to_vec()),
                _ => Target::Unknown,
            };
        }
        self.follow(scope, &names, space, &mut { MAX_LOOKUPS })
    }

    pub fn module_of(&self, scope: ScopeId) -> ScopeId {
        match &self.scopes[scope] {
            block if block.outer.is_some() => block.parent.unwrap_or(0),
            _ => scope,
        }
    }

    fn follow(&self, from: ScopeId, names: &[String], space: Space, fuel: &mut usize) -> Target {
        let mut target = Target::Module(from);
        for (at, name) in names.iter().enumerate() {
            let is_last = at + 1 == names.len();
            let space = if is_last { space } else { Space::Type };
            match &mut target {
                Target::Module(scope) => target = self.step(*scope, name, space, is_last, fuel),
                Target::Item(_, _, rest) | Target::Engine(rest) | Target::Std(rest) => {
                    rest.push(name.clone());
                }
                Target::Unknown => break,
            }
        }
        target
    }

    fn step(
        &self,
        at: ScopeId,
        name: &str,
        space: Space,
        is_last: bool,
        fuel: &mut usize,
    ) -> Target {
        match name {
            "crate" => return Target::Module(0),
            "self" => return Target::Module(self.module_of(at)),
            "super" => {
                let parent = self.scopes[self.module_of(at)].parent;
                return parent.map_or(Target::Unknown, Target::Module);
            }
            _ => {}
        }
        let mut scope = Some(at);
        let mut may_be_foreign = false;
        while let Some(at) = scope {
            if let Some(target) = self.look_up(at, name, space, fuel) {
                return target;
            }
            may_be_foreign |= self.globs_outside && self.scopes[at].globs_project;
            scope = self.scopes[at].outer;
        }
        let is_from_prelude = is_pure_type(name) || name == "portable";
        if !is_last && name.starts_with(char::is_lowercase) && !is_from_prelude {
            return outside_crate(name);
        }
        let is_guess = is_pure_type(name) && !is_listed_type(name);
        if self.hidden.contains(name) || (may_be_foreign && is_guess) {
            return Target::Unknown;
        }
        Target::Engine(vec![name.to_owned()])
    }

    fn look_up(&self, at: ScopeId, name: &str, space: Space, fuel: &mut usize) -> Option<Target> {
        let Some(left) = fuel.checked_sub(1) else {
            return Some(Target::Unknown);
        };
        *fuel = left;
        let scope = &self.scopes[at];
        let key = |scope| match space {
            Space::Type => Some(Key::Type(scope, name.to_owned())),
            Space::Value => Some(Key::Value(scope, name.to_owned())),
            Space::Macro => None,
        };
        let group = |scope| key(scope).map_or(&[][..], |key| self.group(&key));
        let declared = group(Some(at));
        if declared.iter().any(|&unit| !self.units[unit].conditional) {
            return Some(self.item(name, declared, Some(at)));
        }
        if let Some(imports) = scope.imports.get(name) {
            return Some(match &imports[..] {
                [path] if declared.is_empty() => self.follow(at, path, space, fuel),
                _ => Target::Unknown,
            });
        }
        // From here on the name may also be the engine's, or come through a glob.
        let (candidates, place) = match group(None) {
            _ if !scope.globs_project => (declared, Some(at)),
            _ if self.irregular.contains(name) => return Some(Target::Unknown),
            all @ [only] if !is_pure_type(name) => (all, Some(self.units[*only].scope)),
            all => (all, None),
        };
        match candidates {
            [] => None,
            _ if is_impure_function(name) => Some(Target::Unknown),
            // An enum's case is listed only among all its namesakes.
            _ => Some(self.item(
                name,
                candidates,
                place.filter(|&p| !group(Some(p)).is_empty()),
            )),
        }
    }

    fn item(&self, name: &str, units: &[usize], scope: Option<ScopeId>) -> Target {
        let item = Target::Item(scope, name.to_owned(), Vec::new());
        match units {
            [only] if let Body::Module(module) = self.units[*only].body => Target::Module(module),
            // A macro that mentions a trait implements it, and only the members are hidden.
            [only] if matches!(self.units[*only].body, Body::Trait) => item,
            _ if self.hidden.contains(name) => Target::Unknown,
            _ => item,
        }
    }

    /// Notes which scopes glob the project, and which names a glob cannot be trusted with.
    pub fn classify_imports(&mut self) {
        for at in 0..self.scopes.len() {
            let scope = &self.scopes[at];
            let is_outside = |root: &String| !matches!(outside_crate(root), Target::Unknown);
            let globs_project =
                (scope.globs.iter()).any(|path| !path.first().is_some_and(is_outside));
            let globs_outside = scope
                .globs
                .iter()
                .filter_map(|path| path.first())
                .any(|root| {
                    root.starts_with(char::is_lowercase)
                        && !is_outside(root)
                        && !self.is_project_root(root)
                });
            let mut irregular = Vec::new();
            for (name, paths) in &scope.imports {
                if !paths.iter().all(|path| self.is_regular(name, path)) {
                    irregular.push(name.clone());
                }
            }
            self.globs_outside |= globs_outside;
            self.irregular.extend(irregular);
            self.scopes[at].globs_project = globs_project;
        }
    }

    /// Whether an import means what its name alone would.
    fn is_regular(&self, name: &str, path: &[String]) -> bool {
        let [root, rest @ ..] = path else {
            return false;
        };
        path.last().is_some_and(|last| last == name)
            && match outside_crate(root) {
                Target::Std(_) => is_pure_std(rest),
                Target::Engine(_) => true,
                _ => self.is_project_root(root),
            }
    }

    fn is_project_root(&self, root: &str) -> bool {
        matches!(root, "crate" | "self" | "super") || self.has(&Key::Type(None, root.to_owned()))
    }
}

fn outside_crate(name: &str) -> Target {
    match name {
        "perro_api" => Target::Engine(Vec::new()),
        "std" | "core" | "alloc" => Target::Std(Vec::new()),
        _ => Target::Unknown,
    }
}
