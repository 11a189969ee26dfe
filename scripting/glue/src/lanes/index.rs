//! Every scope of the crate, and every piece of code that a name can lead to.

use proc_macro2::{Span, TokenStream};
use rustc_hash::{FxHashMap, FxHashSet};
use syn::visit::{self, Visit};
use syn::{Attribute, Block, Expr, Generics, Ident, Item, Signature, Type, UseTree};

use super::impls::Impl;
use crate::condition::Condition;
use crate::file::{File, name_of};
use crate::hidden::Hidden;
use crate::modules::Modules;

pub type ScopeId = usize;
pub type UnitId = usize;
/// A type of the project: where it is declared, and its name.
pub type TypeName = (ScopeId, String);

/// A module, or a block that holds items.
#[derive(Default)]
pub struct Scope {
    /// The module around it; `None` for the root.
    pub parent: Option<ScopeId>,
    /// For a block, the scope whose names it also sees.
    pub outer: Option<ScopeId>,
    pub imports: FxHashMap<String, Vec<Vec<String>>>,
    /// The paths before each `::*`.
    pub globs: Vec<Vec<String>>,
    pub globs_project: bool,
}

/// A set of units that a use may mean. Without a scope, a name means all its namesakes.
#[derive(Clone, PartialEq, Eq, Hash)]
pub enum Key {
    Unit(UnitId),
    Value(Option<ScopeId>, String),
    Type(Option<ScopeId>, String),
    Macro(String),
    /// The members of one type's own impls.
    Inherent(TypeName, String),
    /// The members that may belong to any type: those of the project's traits, mostly.
    Loose(String),
    /// All of the above two kinds.
    Associated(String),
    /// Those among them that take `self`, by their number of parameters.
    Method(String, usize),
    /// What runs without being named once a type is in use: operators, `Drop`, `Display` and so
    /// on. Without a type: those for which it is unclear, which count for every hook.
    Implied(Option<TypeName>),
}

pub enum Body<'a> {
    Function(&'a [Attribute], &'a Signature, Option<&'a Block>),
    Constant(&'a Type, Option<&'a Expr>),
    /// A struct or an enum.
    Data(&'a Item),
    Alias(&'a Type),
    Trait,
    /// The unit struct of `lifecycle!` and `methods!`.
    Script,
    Module(ScopeId),
    Rules(&'a TokenStream),
    /// Something that the own lane never offers, with the reason.
    Refused(&'static str),
}

pub struct Unit<'a> {
    pub file: usize,
    pub scope: ScopeId,
    pub name: String,
    pub span: Span,
    pub body: Body<'a>,
    pub conditional: bool,
    /// What `Self` is, where that is known.
    pub owner: Option<TypeName>,
    /// The parameters of its impl, its trait or itself; a function's own are in its signature.
    pub generics: Option<&'a Generics>,
}

pub struct Hook {
    pub unit: UnitId,
    pub parallel: bool,
}

pub struct Index<'a> {
    pub files: &'a [File],
    pub hidden: &'a Hidden,
    pub scopes: Vec<Scope>,
    pub units: Vec<Unit<'a>>,
    /// The update hooks that are not empty.
    pub hooks: Vec<Hook>,
    /// Names that some import gives to another item, or takes from outside the allow-list.
    pub irregular: FxHashSet<String>,
    /// Whether some glob takes the names of a crate other than the engine and the standard library.
    pub globs_outside: bool,
    groups: FxHashMap<Key, Vec<UnitId>>,
    blocks: FxHashMap<*const Block, ScopeId>,
}

impl<'a> Index<'a> {
    pub fn build(files: &'a [File], modules: &Modules, hidden: &'a Hidden) -> Self {
        let mut index = Self {
            files,
            hidden,
            scopes: modules.0.iter().map(|_| Scope::default()).collect(),
            units: Vec::new(),
            hooks: Vec::new(),
            irregular: FxHashSet::default(),
            globs_outside: false,
            groups: FxHashMap::default(),
            blocks: FxHashMap::default(),
        };
        let mut impls = Vec::new();
        for (scope, module) in modules.0.iter().enumerate() {
            let mut builder = Builder {
                index: &mut index,
                impls: &mut impls,
                file: module.file.unwrap_or(0),
                scope,
            };
            for (name, &child) in &module.children {
                builder.index.scopes[child].parent = Some(scope);
                let name = Ident::new(name, Span::call_site());
                builder.declare(Key::Type, &name, &[], Body::Module(child));
            }
            if let Some(file) = module.file {
                builder.file(&files[file]);
            }
        }
        index.classify_imports();
        for item in impls {
            index.add_impl(&item);
        }
        index
    }

    pub fn group(&self, key: &Key) -> &[UnitId] {
        self.groups.get(key).map_or(&[], Vec::as_slice)
    }

    pub fn has(&self, key: &Key) -> bool {
        self.groups.contains_key(key)
    }

    /// The scope of a block that holds items, unless it lies among a macro's arguments.
    pub fn scope_of(&self, block: &Block) -> Option<ScopeId> {
        self.blocks.get(&std::ptr::from_ref(block)).copied()
    }

    pub fn add(&mut self, unit: Unit<'a>) -> UnitId {
        self.units.push(unit);
        self.units.len() - 1
    }

    pub fn list(&mut self, key: Key, unit: UnitId) {
        self.groups.entry(key).or_default().push(unit);
    }
}

impl<'a> Unit<'a> {
    pub fn new(file: usize, scope: ScopeId, name: &Ident, body: Body<'a>) -> Self {
        Self {
            file,
            scope,
            name: name_of(name),
            span: name.span(),
            body,
            conditional: false,
            owner: None,
            generics: None,
        }
    }
}

pub type Namespace = fn(Option<ScopeId>, String) -> Key;

struct Builder<'a, 'b> {
    index: &'b mut Index<'a>,
    /// Impls wait until every name that their headers may use is known.
    impls: &'b mut Vec<Impl<'a>>,
    file: usize,
    scope: ScopeId,
}

impl<'a> Builder<'a, '_> {
    fn file(&mut self, file: &'a File) {
        self.visit_file(&file.syntax);
        let Some(script) = &file.script else { return };
        for block in script.lifecycles.iter().chain(&script.methods) {
            let name = name_of(&block.name);
            if !self.index.has(&Key::Type(Some(self.scope), name.clone())) {
                let unit = self.declare(Key::Type, &block.name, &[], Body::Script);
                self.list(Key::Value, &name, unit);
            }
            self.impls.push(Impl::Script(self.file, self.scope, block));
            for item in &block.items {
                self.visit_impl_item(item);
            }
        }
        for hook in script.update_hooks() {
            let syntax = hook.syntax;
            let body = Body::Function(&syntax.attrs, &syntax.sig, Some(&syntax.block));
            let unit = self.index.add(Unit {
                owner: Some((self.scope, name_of(hook.owner))),
                ..Unit::new(self.file, self.scope, &syntax.sig.ident, body)
            });
            let parallel = syntax.attrs.iter().any(|a| a.path().is_ident("parallel"));
            self.index.hooks.push(Hook { unit, parallel });
        }
    }

    fn declare(
        &mut self,
        namespace: Namespace,
        name: &Ident,
        attributes: &[Attribute],
        body: Body<'a>,
    ) -> UnitId {
        let unit = self.index.add(Unit {
            conditional: !Condition::of(attributes).always(),
            ..Unit::new(self.file, self.scope, name, body)
        });
        self.list(namespace, &name_of(name), unit);
        unit
    }

    fn declare_type(
        &mut self,
        name: &Ident,
        attributes: &[Attribute],
        generics: &'a Generics,
        body: Body<'a>,
    ) -> UnitId {
        let unit = self.declare(Key::Type, name, attributes, body);
        self.index.units[unit].generics = Some(generics);
        unit
    }

    fn list(&mut self, namespace: Namespace, name: &str, unit: UnitId) {
        for scope in [Some(self.scope), None] {
            self.index.list(namespace(scope, name.to_owned()), unit);
        }
    }

    fn import(&mut self, tree: &UseTree, mut path: Vec<String>) {
        let (original, name) = match tree {
            UseTree::Path(step) => {
                path.push(name_of(&step.ident));
                return self.import(&step.tree, path);
            }
            UseTree::Group(group) => {
                return (group.items.iter()).for_each(|tree| self.import(tree, path.clone()));
            }
            UseTree::Glob(_) => return self.index.scopes[self.scope].globs.push(path),
            // `use name;` only re-exports a macro or a crate.
            UseTree::Name(_) if path.is_empty() => return,
            UseTree::Name(leaf) => (&leaf.ident, None),
            UseTree::Rename(leaf) => (&leaf.ident, Some(name_of(&leaf.rename))),
        };
        if original != "self" {
            path.push(name_of(original));
        }
        if let Some(name) = name.or_else(|| path.last().cloned()) {
            let imports = &mut self.index.scopes[self.scope].imports;
            imports.entry(name).or_default().push(path);
        }
    }

    fn open(&mut self, outer: Option<ScopeId>) -> ScopeId {
        let parent = Some(self.index.module_of(self.scope));
        self.index.scopes.push(Scope {
            parent,
            outer,
            ..Scope::default()
        });
        self.index.scopes.len() - 1
    }

    fn within(&mut self, scope: ScopeId, visit: impl FnOnce(&mut Self)) {
        let around = std::mem::replace(&mut self.scope, scope);
        visit(self);
        self.scope = around;
    }

    fn refuse(&mut self, namespace: Namespace, name: &Ident, reason: &'static str) {
        self.declare(namespace, name, &[], Body::Refused(reason));
    }
}

impl<'a> Visit<'a> for Builder<'a, '_> {
    fn visit_item(&mut self, item: &'a Item) {
        match item {
            Item::Fn(it) => {
                let body = Body::Function(&it.attrs, &it.sig, Some(&it.block));
                self.declare(Key::Value, &it.sig.ident, &it.attrs, body);
            }
            Item::Const(it) => {
                let body = Body::Constant(&it.ty, Some(&it.expr));
                self.declare(Key::Value, &it.ident, &it.attrs, body);
            }
            Item::Struct(it) => {
                let unit = self.declare_type(&it.ident, &it.attrs, &it.generics, Body::Data(item));
                self.list(Key::Value, &name_of(&it.ident), unit);
            }
            Item::Enum(it) => {
                let unit = self.declare_type(&it.ident, &it.attrs, &it.generics, Body::Data(item));
                for case in &it.variants {
                    self.index
                        .list(Key::Value(None, name_of(&case.ident)), unit);
                }
            }
            Item::Type(it) => {
                self.declare_type(&it.ident, &it.attrs, &it.generics, Body::Alias(&it.ty));
            }
            Item::Trait(it) => {
                self.declare(Key::Type, &it.ident, &it.attrs, Body::Trait);
                self.impls.push(Impl::Trait(self.file, self.scope, it));
            }
            Item::Impl(it) => self.impls.push(Impl::Item(self.file, self.scope, it)),
            Item::Mod(it) if it.content.is_some() => {
                let scope = self.open(None);
                self.declare(Key::Type, &it.ident, &it.attrs, Body::Module(scope));
                return self.within(scope, |builder| visit::visit_item(builder, item));
            }
            Item::Mod(it)
                if !self
                    .index
                    .has(&Key::Type(Some(self.scope), name_of(&it.ident))) =>
            {
                self.refuse(Key::Type, &it.ident, "uses a module declared by hand");
            }
            Item::Macro(it) => {
                if let Some(name) = &it.ident {
                    let body = Body::Rules(&it.mac.tokens);
                    let unit = self.index.add(Unit::new(self.file, self.scope, name, body));
                    self.index.list(Key::Macro(name_of(name)), unit);
                }
            }
            Item::Use(it) => self.import(&it.tree, Vec::new()),
            Item::Static(it) => self.refuse(Key::Value, &it.ident, "uses a `static`"),
            Item::Union(it) => self.refuse(Key::Type, &it.ident, "uses a `union`"),
            Item::ExternCrate(it) => {
                let name = it.rename.as_ref().map_or(&it.ident, |(_, name)| name);
                self.refuse(Key::Type, name, "uses an outside crate");
            }
            _ => {}
        }
        visit::visit_item(self, item);
    }

    fn visit_foreign_item_fn(&mut self, item: &'a syn::ForeignItemFn) {
        self.refuse(Key::Value, &item.sig.ident, "calls a foreign function");
    }

    fn visit_foreign_item_static(&mut self, item: &'a syn::ForeignItemStatic) {
        self.refuse(Key::Value, &item.ident, "uses a `static`");
    }

    fn visit_block(&mut self, block: &'a Block) {
        if !(block.stmts.iter()).any(|statement| matches!(statement, syn::Stmt::Item(_))) {
            return visit::visit_block(self, block);
        }
        let scope = self.open(Some(self.scope));
        self.index.blocks.insert(block, scope);
        self.within(scope, |builder| visit::visit_block(builder, block));
    }
}
