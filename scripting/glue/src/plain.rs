//! `Plain` impls for a project's own structs and enums.
//!
//! Each impl holds only if every field is plain, which rustc decides: a bound under `for<'x>` that
//! fails is no error. A type that could still trip rustc gets no impl, which at worst costs a lane.

use proc_macro2::TokenStream;
use quote::{ToTokens, quote};
use rustc_hash::{FxHashMap, FxHashSet};
use syn::{Attribute, GenericArgument, GenericParam, Generics, Ident, Item, PathArguments, Type};

use crate::condition::{Condition, rewriting};
use crate::file::{File, name_of};
use crate::hidden::{Hidden, words};
use crate::lanes::is_pure_type;

/// Containers that ask nothing of what they hold, so that `()` fits wherever another type does.
const CONTAINERS: [&str; 7] = [
    "Arc", "BTreeMap", "Box", "HashMap", "Option", "Vec", "VecDeque",
];

/// One line of Rust, and where in its file it goes.
pub struct Impl {
    /// The offset of the brace that closes its inline module; `None` at the top level.
    pub before: Option<usize>,
    pub text: String,
}

/// The impls of each file.
pub fn impls(files: &[File], hidden: &Hidden) -> Vec<Vec<Impl>> {
    let mut survey = Survey::default();
    for (number, file) in files.iter().enumerate() {
        survey.module(number, file, &file.syntax.items, None, hidden);
    }
    let by_hand = implemented_by_hand(files);
    let sound = survey.sound(hidden, &by_hand);
    let mut impls: Vec<_> = files.iter().map(|_| Vec::new()).collect();
    for (file, before, key, data) in &survey.candidates {
        let by_macro = by_hand.contains("$") && hidden.contains(&key.1);
        if sound.contains(key) && !by_macro && !by_hand.contains(&key.1) {
            let before = *before;
            impls[*file].extend(data.plain_impl().map(|text| Impl { before, text }));
        }
    }
    impls
}

/// The types after a `Plain for` in the sources; `$` stands for those that a macro is given.
fn implemented_by_hand(files: &[File]) -> FxHashSet<String> {
    let mut names = FxHashSet::default();
    for words in files.iter().map(|file| words(file.tokens.clone())) {
        for at in (2..words.len()).filter(|&at| words[at - 2] == "Plain" && words[at - 1] == "for")
        {
            let is_qualifier = |at: usize| words.get(at + 1).is_some_and(|next| next == ":");
            let last = (at..words.len()).find(|&at| words[at] != ":" && !is_qualifier(at));
            names.extend(last.map(|at| words[at].clone()));
        }
    }
    names
}

/// A struct or an enum.
struct Data<'a> {
    attributes: &'a [Attribute],
    name: &'a Ident,
    generics: &'a Generics,
    /// The type that must be plain for each field.
    fields: Vec<(Condition, TokenStream)>,
}

impl<'a> Data<'a> {
    fn of(item: &'a Item, hidden: &Hidden) -> Option<Self> {
        let (attributes, name, generics, cases) = match item {
            Item::Struct(it) => (
                &it.attrs,
                &it.ident,
                &it.generics,
                vec![(&[][..], &it.fields)],
            ),
            Item::Enum(it) => {
                let cases = it
                    .variants
                    .iter()
                    .map(|case| (&case.attrs[..], &case.fields));
                (&it.attrs, &it.ident, &it.generics, cases.collect())
            }
            _ => return None,
        };
        let bounded = |ty: &Type| {
            let finite = generics
                .params
                .is_empty()
                .then(|| without_itself(ty, name, hidden));
            finite.flatten().unwrap_or_else(|| ty.to_token_stream())
        };
        let fields = cases.into_iter().flat_map(|(case, fields)| {
            (fields.iter())
                .map(move |field| (Condition::of(case).and(&field.attrs), bounded(&field.ty)))
        });
        Some(Self {
            attributes,
            name,
            generics,
            fields: fields.collect(),
        })
    }

    fn plain_impl(&self) -> Option<String> {
        let simple = |parameter: &GenericParam| match parameter {
            GenericParam::Type(parameter) => parameter.attrs.is_empty(),
            GenericParam::Const(parameter) => parameter.attrs.is_empty(),
            // Bounds that differ only in a lifetime are ambiguous.
            GenericParam::Lifetime(_) => false,
        };
        if rewriting(self.attributes).is_some() || !self.generics.params.iter().all(simple) {
            return None;
        }
        let mut aliases = String::new();
        let mut bounds = String::new();
        for predicate in (self.generics.where_clause.iter()).flat_map(|clause| &clause.predicates) {
            bounds += &format!("{}, ", predicate.to_token_stream());
        }
        let mut seen = FxHashSet::default();
        for (number, (condition, ty)) in self.fields.iter().enumerate() {
            let mut ty = ty.to_string();
            // A bound cannot carry a `cfg`, but an alias can.
            if let Some(otherwise) = Condition::default().unless([condition]) {
                if !self.generics.params.is_empty() {
                    return None;
                }
                let (present, absent) = (condition.attribute(), otherwise.attribute());
                let alias = format!("__PerroField{number}");
                aliases += &format!("{present}type {alias} = {ty}; {absent}type {alias} = (); ");
                ty = alias;
            }
            if seen.insert(ty.clone()) {
                // With the tuple's impl innermost, rustc's error about a field that is not plain
                // quotes no generated line.
                bounds += &format!("for<'__perro> ({ty},): ::perro_api::glue::Plain, ");
            }
        }
        let (parameters, arguments, _) = self.generics.split_for_impl();
        let text = format!(
            "{}#[allow(warnings, deprecated, unused_parens)] const _: () = {{ {aliases}impl{} ::perro_api::glue::Plain for {}{} \
             where {bounds}for<'__perro> Self: ::core::marker::Send + ::core::marker::Sync {{}} }};",
            Condition::of(self.attributes).attribute(),
            parameters.to_token_stream(),
            self.name,
            arguments.to_token_stream(),
        );
        (!text.contains('\n')).then_some(text)
    }
}

/// `ty` with `()` for the type `name` that it is a field of: a type that holds itself is plain if
/// all else that it holds is. Only standard containers are looked into.
fn without_itself(ty: &Type, name: &Ident, hidden: &Hidden) -> Option<TokenStream> {
    let inner = |ty| without_itself(ty, name, hidden);
    Some(match ty {
        Type::Path(it)
            if it.qself.is_none() && (it.path.is_ident(name) || it.path.is_ident("Self")) =>
        {
            quote!(())
        }
        Type::Path(it)
            if it.qself.is_none()
                && let Some(last) = it.path.segments.last()
                && let PathArguments::AngleBracketed(list) = &last.arguments
                && CONTAINERS
                    .iter()
                    .any(|known| last.ident == known && !hidden.is_declared(known)) =>
        {
            let held = list.args.iter().map(|argument| match argument {
                GenericArgument::Type(ty) => inner(ty),
                _ => None,
            });
            let held = held.collect::<Option<Vec<_>>>()?;
            let (root, path) = (
                it.path.leading_colon,
                it.path.segments.iter().map(|s| &s.ident),
            );
            quote!(#root #(#path)::* <#(#held),*>)
        }
        Type::Tuple(it) => {
            let held = it.elems.iter().map(inner).collect::<Option<Vec<_>>>()?;
            quote!((#(#held,)*))
        }
        Type::Array(it) => {
            let (held, length) = (inner(&it.elem)?, &it.len);
            quote!([#held; #length])
        }
        Type::Slice(it) => {
            let held = inner(&it.elem)?;
            quote!([#held])
        }
        // Whatever mention is left in here, the survey sees as a cycle.
        _ => ty.to_token_stream(),
    })
}

/// A type name in one module, or in whichever module declares it.
type Key = (Option<usize>, String);

/// Which types hold which.
#[derive(Default)]
struct Survey<'a> {
    /// Each type that may get an impl, after its file and `Impl::before`.
    candidates: Vec<(usize, Option<usize>, Key, Data<'a>)>,
    /// The names in each type's definition, with the module to try first for each.
    mentions: FxHashMap<Key, Vec<Key>>,
    /// The types that exist under any `cfg`, and so hide their namesakes.
    certain: FxHashSet<Key>,
    /// The types with a part that cannot be followed by name.
    doubtful: FxHashSet<Key>,
    modules: usize,
}

impl<'a> Survey<'a> {
    fn module(
        &mut self,
        number: usize,
        file: &File,
        items: &'a [Item],
        before: Option<usize>,
        hidden: &Hidden,
    ) {
        let module = self.modules;
        self.modules += 1;
        // Text in front of the brace must move nothing else.
        let rest_of_line = before.and_then(|brace| file.source.text()[brace + 1..].lines().next());
        let has_room = rest_of_line.is_none_or(|rest| rest.trim().is_empty());
        for item in items {
            if let Some(data) = Data::of(item, hidden) {
                let types = data.fields.iter().map(|(_, ty)| ty);
                let types = words(quote!(#(#types),*));
                let key = self.declare(module, name_of(data.name), data.generics, &types);
                if Condition::of(data.attributes).always() {
                    self.certain.insert(key.clone());
                }
                if has_room {
                    self.candidates.push((number, before, key, data));
                }
            }
            match item {
                Item::Mod(inner) if let Some((braces, items)) = &inner.content => {
                    let brace = braces.span.close().byte_range().start;
                    self.module(number, file, items, Some(brace), hidden);
                }
                Item::Type(alias) => {
                    let ty = words(alias.ty.to_token_stream());
                    self.declare(module, name_of(&alias.ident), &alias.generics, &ty);
                }
                Item::Use(import) => {
                    for step in words(import.tree.to_token_stream()).windows(3) {
                        if step[1] == "as" && step[0] != step[2] {
                            let original = [":".to_owned(), step[0].clone()];
                            self.declare(module, step[2].clone(), &Generics::default(), &original);
                        }
                    }
                }
                _ => {}
            }
        }
    }

    fn declare(
        &mut self,
        module: usize,
        name: String,
        generics: &Generics,
        words: &[String],
    ) -> Key {
        let key = (Some(module), name.clone());
        self.mentions
            .entry((None, name))
            .or_default()
            .push(key.clone());
        let mentions = self.mentions.entry(key.clone()).or_default();
        for (at, word) in words.iter().enumerate() {
            let is_parameter = generics.type_params().any(|p| p.ident == word);
            let is_qualified = at > 0 && words[at - 1] == ":";
            let qualifies = words.get(at + 1).is_some_and(|next| next == ":");
            // A macro, `Self` or a projection may stand for any type.
            if matches!(&**word, "!" | "Self") || qualifies && (is_parameter || word == ">") {
                self.doubtful.insert(key.clone());
            } else if is_qualified || !is_parameter {
                mentions.push(((!is_qualified).then_some(module), word.clone()));
            }
        }
        key
    }

    /// The types that reach no doubt and no cycle, on which rustc's proof would overflow.
    fn sound(&self, hidden: &Hidden, by_hand: &FxHashSet<String>) -> FxHashSet<&Key> {
        let mut users: FxHashMap<&Key, Vec<&Key>> = FxHashMap::default();
        let mut waiting: FxHashMap<&Key, usize> = FxHashMap::default();
        for (key, mentions) in &self.mentions {
            let mut count = usize::from(self.doubtful.contains(key));
            for mention in mentions.iter().filter(|(_, name)| !by_hand.contains(name)) {
                let name = &mention.1;
                let namesakes = (None, name.clone());
                let is_exact = key.0.is_none() || self.certain.contains(mention);
                match (self.mentions).get_key_value(if is_exact { mention } else { &namesakes }) {
                    Some((used, _)) => users.entry(used).or_default().push(key),
                    None if hidden.contains(name)
                        && name.starts_with(char::is_uppercase)
                        && !is_pure_type(name) => {}
                    None => continue,
                }
                count += 1;
            }
            waiting.insert(key, count);
        }
        let ready = waiting.iter().filter(|&(_, &count)| count == 0);
        let mut ready: Vec<&Key> = ready.map(|(&key, _)| key).collect();
        let mut sound = FxHashSet::default();
        while let Some(key) = ready.pop() {
            sound.insert(key);
            for &user in users.get(key).into_iter().flatten() {
                let count = waiting.entry(user).or_default();
                *count -= 1;
                if *count == 0 {
                    ready.push(user);
                }
            }
        }
        sound
    }
}
