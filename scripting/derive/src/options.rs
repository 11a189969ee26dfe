//! Reads `#[variant(..)]` and `#[node_ref(..)]`.
//!
//! An option that cannot be understood is an error; one that has no effect where it stands is a
//! warning. Both point at the author's tokens.

use proc_macro2::{Span, TokenStream};
use quote::quote_spanned;
use syn::meta::ParseNestedMeta;
use syn::punctuated::Punctuated;
use syn::spanned::Spanned;
use syn::{Attribute, Data, DeriveInput, Error, Fields, LitStr, Result, Token, Type};

/// How a struct is encoded.
#[derive(Clone, Copy, Default, PartialEq)]
pub(crate) enum Mode {
    #[default]
    Array,
    Object,
}

/// How an enum's case is named in its encoding.
#[derive(Clone, Copy, Default, PartialEq)]
pub(crate) enum Tag {
    #[default]
    Position,
    Name,
}

/// What the attributes of one type ask for.
#[derive(Default)]
pub(crate) struct Options {
    pub mode: Mode,
    pub tag: Tag,
    /// Items that make the compiler print one warning each.
    pub warnings: TokenStream,
}

impl Options {
    pub fn read(input: &DeriveInput) -> Result<Self> {
        let mut options = Self::default();
        options.read_type(input)?;
        options.warn_of(&input.attrs, "node_ref", "`#[node_ref]` belongs on a field");
        match &input.data {
            Data::Struct(data) => options.check_fields(&data.fields),
            Data::Enum(data) => {
                for case in &data.variants {
                    options.warn_of(&case.attrs, "variant", MISPLACED);
                    options.warn_of(&case.attrs, "node_ref", "`#[node_ref]` belongs on a field");
                    options.check_fields(&case.fields);
                }
            }
            Data::Union(_) => {}
        }
        Ok(options)
    }

    fn read_type(&mut self, input: &DeriveInput) -> Result<()> {
        let is_enum = matches!(input.data, Data::Enum(_));
        let (mut mode, mut tag) = (None, None);
        for attribute in named(&input.attrs, "variant") {
            attribute.parse_nested_meta(|option| {
                if option.path.is_ident("mode") {
                    let choices = [("array", Mode::Array), ("object", Mode::Object)];
                    choose(&option, &mut mode, choices)?;
                    if is_enum && mode == Some(Mode::Object) {
                        self.warn(option.path.span(), "`mode` has no effect on an enum");
                    }
                } else if option.path.is_ident("tag") {
                    let choices = [("u16", Tag::Position), ("string", Tag::Name)];
                    choose(&option, &mut tag, choices)?;
                    if !is_enum {
                        self.warn(option.path.span(), "`tag` has no effect on a struct");
                    }
                } else {
                    return Err(option.error("unknown option; expected `mode` or `tag`"));
                }
                Ok(())
            })?;
        }
        self.mode = mode.unwrap_or_default();
        self.tag = tag.unwrap_or_default();
        Ok(())
    }

    fn check_fields(&mut self, fields: &Fields) {
        for field in fields {
            self.warn_of(&field.attrs, "variant", MISPLACED);
            for hint in named(&field.attrs, "node_ref") {
                let types = hint.parse_args_with(Punctuated::<Type, Token![,]>::parse_terminated);
                if types.is_err() {
                    let message = "`#[node_ref]` takes node types, as in `#[node_ref(Node2D)]`";
                    self.warn(hint.path().span(), message);
                }
            }
        }
    }

    fn warn_of(&mut self, attributes: &[Attribute], name: &str, message: &str) {
        for attribute in named(attributes, name) {
            self.warn(attribute.path().span(), message);
        }
    }

    /// Using a deprecated item is the only way that a macro can warn on stable Rust.
    fn warn(&mut self, span: Span, message: &str) {
        self.warnings.extend(quote_spanned! {span=>
            const _: () = {
                #[deprecated(note = #message)]
                struct IgnoredAttribute;
                let _ = IgnoredAttribute;
            };
        });
    }
}

const MISPLACED: &str = "`#[variant]` has no effect here; it belongs on the struct or enum";

/// The attributes called `name`.
pub(crate) fn named<'a>(
    attributes: &'a [Attribute],
    name: &'a str,
) -> impl Iterator<Item = &'a Attribute> {
    attributes.iter().filter(move |a| a.path().is_ident(name))
}

/// Reads `= "word"` into `slot`.
fn choose<T: Copy + PartialEq>(
    option: &ParseNestedMeta<'_>,
    slot: &mut Option<T>,
    choices: [(&str, T); 2],
) -> Result<()> {
    let [(first, _), (second, _)] = choices;
    let expected = format!("expected \"{first}\" or \"{second}\"");
    let word: LitStr = (option.value()?.parse()).map_err(|e| Error::new(e.span(), &expected))?;
    let Some((_, choice)) = choices.into_iter().find(|(name, _)| word.value() == *name) else {
        return Err(Error::new(word.span(), expected));
    };
    if slot.replace(choice).is_some_and(|old| old != choice) {
        return Err(option.error("this option already has another value"));
    }
    Ok(())
}
