//! Reads `.panimtree` files.

mod link;

use perro_assets::Import;
use perro_source::{Diagnostic, Location, Warnings};
use rustc_hash::FxHashMap;

use crate::text::{Literal, Scanner, Value, unknown_key, unquoted};
use crate::{BlendNode, BlendTree, Mask, Named, Operation, Property};

/// The most slots and nodes in one tree, together.
const MAX_SOURCES: usize = 4096;

/// The [`Importer`](perro_assets::Importer) of `.panimtree` files.
pub fn import_tree(import: &mut Import<'_>) -> Result<(), Diagnostic> {
    let source = import.source()?;
    let no_output = import.error("the tree has no `[Output] input = @Name [/Output]`");
    let mut reader = Reader {
        scanner: Scanner::new(&source),
        warnings: Warnings::new(&mut import.out.warnings),
        tree: BlendTree {
            name: "AnimationTree".into(),
            file: source.name().into(),
            ..BlendTree::default()
        },
        slots: FxHashMap::default(),
        drafts: Vec::new(),
        output: None,
    };
    reader.file()?;
    let output = reader.output.take().ok_or(no_output)?;
    let tree = reader.link(&output)?;
    import.emit("", &tree)
}

/// A node whose sources are still names.
struct Draft {
    node: BlendNode,
    at: Location,
    /// Each with its weight; the base has none.
    sources: Vec<(Value, Option<f32>)>,
}

struct Reader<'a, 'w> {
    scanner: Scanner<'a>,
    warnings: Warnings<'w>,
    tree: BlendTree,
    slots: FxHashMap<&'a str, usize>,
    drafts: Vec<Draft>,
    output: Option<Value>,
}

impl<'a> Reader<'a, '_> {
    fn file(&mut self) -> Result<(), Diagnostic> {
        while !self.scanner.rest.is_empty() {
            match self.scanner.tag()? {
                None => {
                    let stray = self.scanner.until("[");
                    (self.warnings).warn(
                        &self.scanner.at(stray),
                        "this is in no block, and has no effect",
                    );
                }
                Some(tag @ "AnimationTree") => {
                    if let [Some(name)] = self.keys(tag, ["name"])? {
                        self.tree.name = name.text()?.to_owned();
                    }
                }
                Some(tag @ "AnimationSlots") => self.slots(tag)?,
                Some(tag @ "Output") => [self.output] = self.keys(tag, ["input"])?,
                Some(tag) if tag.starts_with('/') => {
                    (self.warnings).warn(&self.scanner.at(tag), "this closes no block");
                }
                Some(key) => self.node(key)?,
            }
            if self.tree.slots.len() + self.drafts.len() > MAX_SOURCES {
                let message = format!("a tree has at most {MAX_SOURCES} slots and nodes");
                return Err(self.scanner.at(&self.scanner.rest[..0]).error(message));
            }
        }
        Ok(())
    }

    /// Takes the closing tag of `open`, if a tag is next.
    fn closes(&mut self, open: &str) -> Result<bool, Diagnostic> {
        let Some(tag) = self.scanner.tag()? else {
            return Ok(false);
        };
        match tag.strip_prefix('/').map(str::trim) == Some(open) {
            true => Ok(true),
            false => Err((self.scanner.at(tag)).error(format!("expected `[/{open}]`"))),
        }
    }

    /// The values that a block gives to `valid`.
    fn keys<const N: usize>(
        &mut self,
        open: &str,
        valid: [&str; N],
    ) -> Result<[Option<Value>; N], Diagnostic> {
        let mut values = [const { None }; N];
        while !self.closes(open)? {
            let key = self.scanner.name(&format!("a key or `[/{open}]`"))?;
            self.scanner.expect('=')?;
            let value = self.scanner.value()?;
            self.scanner.eat(',');
            match valid.iter().position(|known| *known == key) {
                Some(index) => values[index] = Some(value),
                None => unknown_key(&mut self.warnings, &self.scanner.at(key), &valid),
            }
        }
        Ok(values)
    }

    fn slots(&mut self, open: &str) -> Result<(), Diagnostic> {
        while !self.closes(open)? {
            if self.scanner.eat(',') {
                continue;
            }
            let name = self.scanner.name("a slot's name or `[/AnimationSlots]`")?;
            let (at, index) = (self.scanner.at(name), self.tree.slots.len());
            if *self.slots.entry(name).or_insert(index) != index {
                let message =
                    format!("an earlier slot is named `{name}`, so no name finds this one");
                self.warnings.warn(&at, message);
            }
            self.tree.slots.push(named(name, &at));
        }
        Ok(())
    }

    fn node(&mut self, key: &'a str) -> Result<(), Diagnostic> {
        const KINDS: &str = "`[Blend]`, `[Add]` or `[Invert]`";
        let kind = (self.scanner.tag()?).ok_or_else(|| self.scanner.unexpected(KINDS))?;
        let at = self.scanner.at(kind);
        let needed = |value: Option<Value>, key| {
            let missing = || at.error(format!("`[{kind}]` needs `{key}`"));
            value.ok_or_else(missing).map(Some)
        };
        let (operation, base, inputs, weights, mask) = match kind {
            "Blend" | "BlendN" => {
                let [inputs, weights, mask] = self.keys(kind, ["inputs", "weights", "mask"])?;
                (Operation::Blend, None, inputs, weights, mask)
            }
            "Add" | "AddN" => {
                let [base, inputs, weights, mask] =
                    self.keys(kind, ["base", "inputs", "weights", "mask"])?;
                (Operation::Add, needed(base, "base")?, inputs, weights, mask)
            }
            "Invert" => {
                let [input, mask] = self.keys(kind, ["input", "mask"])?;
                (Operation::Invert, needed(input, "input")?, None, None, mask)
            }
            _ => {
                return Err(at
                    .error(format!("expected {KINDS}"))
                    .suggest(kind, ["Blend", "Add", "Invert"]));
            }
        };
        if !self.closes(key)? {
            return Err(self.scanner.unexpected(&format!("`[/{key}]`")));
        }

        let inputs = inputs.as_ref().map_or(Ok(&[][..]), Value::items)?;
        let numbers = weights.as_ref().map_or(Ok(&[][..]), Value::items)?;
        if let Some(weights) = weights.as_ref().filter(|_| numbers.len() != inputs.len()) {
            let (given, wanted) = (numbers.len(), inputs.len());
            let message = format!("{given} weights for {wanted} inputs; a missing weight is 1");
            self.warnings.warn(&weights.at, message);
        }
        let mut sources = Vec::from_iter(base.map(|base| (base, None)));
        for (index, input) in inputs.iter().enumerate() {
            let weight = numbers.get(index).map_or(Ok(1.0), Value::number)?;
            sources.push((input.clone(), Some(weight)));
        }
        let node = BlendNode {
            name: unquoted(key).to_owned(),
            operation,
            base: None,
            inputs: Vec::new(),
            mask: mask.map_or(Ok(Mask::default()), |mask| self.mask(&mask))?,
        };
        let at = self.scanner.at(key);
        self.drafts.push(Draft { node, at, sources });
        Ok(())
    }

    fn mask(&mut self, value: &Value) -> Result<Mask, Diagnostic> {
        let mut mask = Mask::default();
        for (key, names) in value.entries()? {
            let list = match key.text() {
                "objects" => &mut mask.objects,
                "fields" => &mut mask.fields,
                "bones" => &mut mask.bones,
                _ => {
                    unknown_key(&mut self.warnings, key, &["objects", "fields", "bones"]);
                    continue;
                }
            };
            for item in names.items()? {
                let name = match &item.literal {
                    Literal::Number(index) => &index.to_string(),
                    Literal::Ref(name) => name,
                    _ => item.text()?,
                };
                let name = if key.text() == "fields" {
                    Property::spelling(name)
                } else {
                    name
                };
                let known = Property::ALL.iter().map(|it| it.key());
                if key.text() == "fields" && !known.clone().any(|it| it == name) {
                    let message = format!("no track has the key `{name}`");
                    self.warnings
                        .advise(&item.at, message, |it| it.suggest(name, known));
                }
                list.push(named(name, &item.at));
            }
            let has = |key| list.iter().any(|field| field.name == key);
            if key.text() == "fields" && has("position") && !has("rotation") && !has("scale") {
                let message =
                    "on a 3D node, `position` alone admits the rotation and the scale too";
                self.warnings.warn(&names.at, message);
            }
        }
        Ok(mask)
    }
}

fn named(name: &str, at: &Location) -> Named {
    let (name, line) = (name.to_owned(), at.line() as u32);
    Named { name, line }
}
