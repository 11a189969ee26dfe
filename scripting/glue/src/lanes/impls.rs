//! Lists the members of impls and traits under every key by which a use can reach them.
//!
//! An impl of a trait from outside the project runs unnamed, through an operator, a drop or a
//! generic function. It cannot run unless a value of its type exists, so it counts for every hook
//! that can reach that type.

use syn::visit::{self, Visit};
use syn::{Generics, Ident, ImplItem, ItemImpl, ItemTrait, Path, TraitItem, Type};

use super::index::{Body, Index, Key, ScopeId, TypeName, Unit};
use super::resolve::{Space, Target};
use crate::file::name_of;
use crate::script::Block;

/// A list of members, after its file and its scope.
pub enum Impl<'a> {
    Item(usize, ScopeId, &'a ItemImpl),
    Trait(usize, ScopeId, &'a ItemTrait),
    Script(usize, ScopeId, &'a Block),
}

/// How the members of an impl are reached.
enum Reach {
    Inherent(TypeName),
    Loose,
    Implied(Option<TypeName>),
}

impl<'a> Index<'a> {
    pub fn add_impl(&mut self, item: &Impl<'a>) {
        let (file, scope, generics, owner, reach, members): (_, _, _, _, _, Vec<_>) = match *item {
            Impl::Script(file, scope, block) => {
                let owner = (scope, name_of(&block.name));
                let members = block.items.iter().filter_map(impl_member).collect();
                let reach = Reach::Inherent(owner.clone());
                (file, scope, None, Some(owner), reach, members)
            }
            Impl::Trait(file, scope, item) => {
                let members = item.items.iter().filter_map(trait_member).collect();
                let generics = Some(&item.generics);
                (file, scope, generics, None, Reach::Loose, members)
            }
            Impl::Item(file, scope, item) => {
                let owner = match &*item.self_ty {
                    Type::Path(ty) if ty.qself.is_none() => {
                        self.data_type(scope, &item.generics, &ty.path)
                    }
                    _ => None,
                };
                let reach = self.reach(scope, item, owner.as_ref());
                let members = item.items.iter().filter_map(impl_member).collect();
                (file, scope, Some(&item.generics), owner, reach, members)
            }
        };
        for (name, body) in members {
            let named = name_of(name);
            let mut keys = match (&reach, &body) {
                (Reach::Implied(ty), _) => vec![Key::Implied(ty.clone())],
                (_, Body::Alias(_)) => vec![Key::Implied(owner.clone())],
                (Reach::Inherent(ty), _) => vec![Key::Inherent(ty.clone(), named.clone())],
                (Reach::Loose, _) => vec![Key::Loose(named.clone())],
            };
            if !matches!(keys[0], Key::Implied(_)) {
                if let Body::Function(_, signature, _) = body
                    && signature.receiver().is_some()
                {
                    keys.push(Key::Method(named.clone(), signature.inputs.len()));
                }
                keys.push(Key::Associated(named));
            }
            let unit = self.add(Unit {
                owner: owner.clone(),
                generics,
                ..Unit::new(file, scope, name, body)
            });
            keys.into_iter().for_each(|key| self.list(key, unit));
        }
    }

    fn reach(&self, scope: ScopeId, item: &ItemImpl, owner: Option<&TypeName>) -> Reach {
        let Some((implemented, _)) = &item.trait_ else {
            return owner.cloned().map_or(Reach::Loose, Reach::Inherent);
        };
        let name = implemented.segments.last().map(|last| name_of(&last.ident));
        // A glob may bring in a namesake of one of the standard traits, or not.
        if let Target::Item(..) = self.resolve(scope, implemented, Space::Type)
            && !name.is_some_and(|name| super::is_pure_type(&name))
        {
            return Reach::Loose;
        }
        let mut paths = Paths(Vec::new());
        paths.visit_type(&item.self_ty);
        paths.visit_path(implemented);
        let mut paths = paths.0.into_iter();
        Reach::Implied(paths.find_map(|path| self.data_type(scope, &item.generics, path)))
    }

    /// The one struct or enum of the project that a path certainly names.
    fn data_type(&self, scope: ScopeId, generics: &Generics, path: &Path) -> Option<TypeName> {
        let first = &path.segments.first()?.ident;
        if generics.type_params().any(|p| p.ident == *first) {
            return None;
        }
        match self.resolve(scope, path, Space::Type) {
            Target::Item(Some(scope), name, rest) if rest.is_empty() => {
                Some((scope, name)).filter(|ty| self.is_data(ty))
            }
            _ => None,
        }
    }

    pub fn is_data(&self, (scope, name): &TypeName) -> bool {
        let mut units = self.group(&Key::Type(Some(*scope), name.clone())).iter();
        units.all(|&unit| matches!(self.units[unit].body, Body::Data(_) | Body::Script))
    }
}

fn impl_member(item: &ImplItem) -> Option<(&Ident, Body<'_>)> {
    Some(match item {
        ImplItem::Fn(it) => {
            let body = Body::Function(&it.attrs, &it.sig, Some(&it.block));
            (&it.sig.ident, body)
        }
        ImplItem::Const(it) => (&it.ident, Body::Constant(&it.ty, Some(&it.expr))),
        ImplItem::Type(it) => (&it.ident, Body::Alias(&it.ty)),
        _ => return None,
    })
}

fn trait_member(item: &TraitItem) -> Option<(&Ident, Body<'_>)> {
    Some(match item {
        TraitItem::Fn(it) => {
            let body = Body::Function(&it.attrs, &it.sig, it.default.as_ref());
            (&it.sig.ident, body)
        }
        TraitItem::Const(it) => {
            let value = it.default.as_ref().map(|(_, value)| value);
            (&it.ident, Body::Constant(&it.ty, value))
        }
        _ => return None,
    })
}

struct Paths<'a>(Vec<&'a Path>);

impl<'a> Visit<'a> for Paths<'a> {
    fn visit_path(&mut self, path: &'a Path) {
        self.0.push(path);
        visit::visit_path(self, path);
    }
}
