//! Sorts one node's fields into the shared columns and the type's own keys.
//!
//! Only a field that takes effect is kept, and each one that does not gives a warning.

use perro_baked::Value as Baked;
use perro_nodes::{Fault, KeyError, KeyInfo, NodeType, Outcome, Problem, UI_BASE_PREFIX};
use perro_scn::{Block, Entry, Kind, Name, Node, Value};
use perro_source::{Diagnostic, Warnings};

use super::mentions::{Mentions, need_by_key};
use super::resources::Resources;
use super::scratch::{Columns, Loads, Scratch};
use super::values;

/// Fields that refer to a node, with the types that the node may have.
const REF_TARGETS: [(&str, &[&str]); 1] = [("skeleton", &["Skeleton2D", "Skeleton3D"])];

/// Whose key a field is.
#[derive(Clone, Copy, PartialEq)]
enum Side {
    Base,
    Own,
}

pub(super) struct FieldReader<'a, 'w> {
    kind: NodeType,
    /// Takes the fields that go to the columns.
    base: Scratch,
    /// Takes the rest, which the game applies again from `entries`.
    own: Scratch,
    /// Each with its [`KeyInfo::order`].
    entries: Vec<(i8, String, Baked)>,
    /// The distinct names of the keys in `entries`.
    applied: Vec<&'static str>,
    nodes: &'a [Node],
    assets: &'a mut Mentions,
    warnings: &'a mut Warnings<'w>,
}

impl<'a, 'w> FieldReader<'a, 'w> {
    pub(super) fn new(
        kind: NodeType,
        nodes: &'a [Node],
        assets: &'a mut Mentions,
        warnings: &'a mut Warnings<'w>,
    ) -> Self {
        let (base, own) = (
            Scratch::new(kind.base().unwrap_or(kind)),
            Scratch::new(kind),
        );
        Self {
            kind,
            base,
            own,
            entries: Vec::new(),
            applied: Vec::new(),
            nodes,
            assets,
            warnings,
        }
    }

    pub(super) fn finish(mut self) -> (Columns, Vec<(String, Baked)>) {
        self.entries.sort_by_key(|&(order, ..)| order);
        let entries = self.entries.into_iter().map(|(_, key, value)| (key, value));
        (self.base.columns(), entries.collect())
    }

    pub(super) fn read(
        &mut self,
        block: &Block,
        resources: &mut Resources<'_, '_>,
    ) -> Result<(), Diagnostic> {
        for field in &block.fields {
            let name = &field.name;
            // In a nested block, the base's key is meant even if the type has one of that name.
            let base_key = self.kind.base().and_then(|base| base.key(&name.text));
            if let Some(key) = base_key.filter(|_| field.nested) {
                self.apply(field, Some(key), Side::Base)?;
                continue;
            }
            let key = self.kind.key(&name.text);
            let field = &*resources.resolve(field, key, self.warnings);
            let own_key = key.filter(|key| !key.in_columns);
            let winners = own_key.map_or(&[][..], |key| key.overridden_by);
            if own_key.is_some() && field.nested && !block.merged && self.kind != NodeType::UiNode {
                let message = format!("`{name}` is ignored in a nested block");
                let help = format!("move it to the `[{}]` block", block.type_name);
                self.warnings
                    .advise(&name.at, message, |warning| warning.help(help));
            } else if let Some(winner) = winners.iter().find(|name| self.applied.contains(name)) {
                self.warnings.warn(
                    &name.at,
                    format!("`{name}` is ignored because `{winner}` is set"),
                );
            } else {
                let side = if key.is_some() && own_key.is_none() {
                    Side::Base
                } else {
                    Side::Own
                };
                let applied = self.apply(field, key, side)?;
                if applied && base_key.is_some() && own_key.is_some_and(|key| key.also_base) {
                    self.apply(field, base_key, Side::Base)?;
                }
            }
        }
        Ok(())
    }

    /// True if the field took effect.
    fn apply(
        &mut self,
        field: &Entry,
        key: Option<&'static KeyInfo>,
        side: Side,
    ) -> Result<bool, Diagnostic> {
        let (value, loads) = (values::field(&field.value, key), Loads::default());
        let in_columns = key.is_some_and(|key| key.in_columns);
        let mut name = &*field.name.text;
        let node = match side {
            Side::Base => &mut self.base,
            Side::Own => &mut self.own,
        };
        // A type may have a further name for a field of its base, which the base does not know.
        if let Some(target) = key.and_then(|key| key.target.as_deref()?.strip_prefix("base."))
            && in_columns
        {
            name = target.rsplit('.').next().unwrap_or(target);
        }
        if let Err(error) = node.set(name, &value, &loads) {
            self.report(field, &error)?;
            if !error.applied() {
                return Ok(false);
            }
        }
        if let Some(key) = key.filter(|_| !in_columns) {
            self.check_target(field, &value);
            let need_of = |inner: &str, text: &str| {
                let loaded = loads.kind_of(text).map(|kind| (kind, None));
                loaded.or_else(|| need_by_key(&key.name, inner, text))
            };
            self.assets.add_strings("", &field.value, &need_of);
            if !self.applied.contains(&key.name.as_str()) {
                self.applied.push(&key.name);
            }
            self.entries.push(match side {
                Side::Base => (i8::MIN, format!("{UI_BASE_PREFIX}{name}"), value),
                Side::Own => (key.order, name.to_owned(), value),
            });
        }
        Ok(true)
    }

    fn check_target(&mut self, Entry { name, value, .. }: &Entry, baked: &Baked) {
        if let (Baked::Node(_), Some(index)) = (baked, value.node)
            && let Some((_, wanted)) = REF_TARGETS.iter().find(|(field, _)| **field == *name.text)
            && let found = self.nodes[index as usize].type_name()
            && !wanted.contains(&found)
        {
            let wanted = wanted.join("` or `");
            self.warnings.warn(
                &value.at,
                format!("`{name}` expects a `{wanted}`, not a `{found}`"),
            );
        }
    }

    fn report(&mut self, field: &Entry, error: &KeyError) -> Result<(), Diagnostic> {
        for problem in error.problems.iter().take(Warnings::LIMIT + 1) {
            let (name, value) = locate(field, problem);
            let at = match problem.fault {
                Fault::QuotedNode(_) if error.outcome == Outcome::Fatal => {
                    return Err(value.at.error(problem.to_string()));
                }
                // Reading the file has already warned about an unknown `@Key`.
                Fault::UnknownNode(_) if matches!(value.kind, Kind::Ref(_)) => continue,
                Fault::UnknownKey { .. }
                | Fault::OnlyAfter(_)
                | Fault::Resets(_)
                | Fault::OnlyIn3D(_)
                | Fault::Inert => &name.at,
                _ => &value.at,
            };
            let message = format!("{}: {problem}", self.kind.name());
            self.warnings
                .advise(at, message, |warning| match problem.choices() {
                    Some((written, valid)) => warning.suggest(written, valid),
                    None => warning,
                });
        }
        Ok(())
    }
}

/// Follows a path such as `surfaces[1].modulate` into `field`, as far as the text goes.
fn locate<'a>(field: &'a Entry, problem: &Problem) -> (&'a Name, &'a Value) {
    let (mut name, mut value) = (&field.name, &field.value);
    let mut path = problem.path.strip_prefix(&*name.text).unwrap_or_default();
    loop {
        let step = match &value.kind {
            // A style file stands as one object in an array.
            Kind::Array(file) if path.starts_with('.') => {
                file.first().map(|file| (name, file, path))
            }
            Kind::Array(items) => path.strip_prefix('[').and_then(|path| {
                let (index, rest) = path.split_once(']')?;
                Some((name, items.get(index.parse::<usize>().ok()?)?, rest))
            }),
            Kind::Object(entries) => entries.iter().find_map(|entry| {
                let rest = path.strip_prefix('.')?.strip_prefix(&*entry.name.text)?;
                let whole = rest.is_empty() || rest.starts_with(['.', '[']);
                whole.then_some((&entry.name, &entry.value, rest))
            }),
            _ => None,
        };
        match step {
            Some(step) => (name, value, path) = step,
            None => return (name, value),
        }
    }
}
