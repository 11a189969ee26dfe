//! The macros that turn one table into a struct, its stored row and its scene keys.
//!
//! [`declare!`] takes one of these headings, and then rows in braces:
//!
//! | Heading | Declares |
//! |---|---|
//! | `node Name: Base` | A node whose `base` lives in the shared columns. |
//! | `node Name` | A node that lives wholly in its row. |
//! | `base Name` | A node that lives wholly in the shared columns. |
//! | `ui Name: Held, as field` | A UI node. It lives wholly in its row, and derefs to `field`, which is a `UiNode` or holds one. Add `, from function` for another default of that field. |
//! | `part Name: Held, as field` | The same struct, as a part of UI nodes rather than as a node. |
//! | `record Name` | A struct that a scene writes as an object. Add `: Copy` for a `Copy` one. Add `, or key` to give a bare value to that key, and `, needs a b` to require keys. |
//! | `named Name, by field` | A record whose `new` takes the text of one field. |
//! | `fields Name` | A struct with keys, for `flat` rows and for readers written by hand. |
//! | `keys Type` | Only the keys, for a type defined elsewhere. |
//!
//! A heading may start with `#[lacks = "what nothing does yet"]`, for [`NodeType::lacks`].
//!
//! | Row | Declares |
//! |---|---|
//! | `name \| alias: Type = default;` | A field and its key. Without `= default`, the type's own. `= a => script b` gives scripts' nodes another default. |
//! | `script name: Type = default;` | A field with no key of its name. |
//! | `hidden name: Type;` | The same for the engine's own use, which is no promise to games. |
//! | `key name \| alias => a.b;` | A key for a field, at any depth. |
//! | `key name => \|node, value: Type\| code;` | A key that reads a `Type` and then runs code. |
//! | `flat "prefix_" => a.b;` | All keys of a record, directly on the node. |
//! | `inert name;` | A key that is recognised and changes nothing. |
//! | `after \|node\| code;` | Code to run after any key above. A scene applies those keys before the ones below. |
//! | `with \|node, walk\| code;` | Keys that are offered by hand. |
//! | `use group;` | The rows that the macro `group!` holds. They go last. |
//!
//! A row with a key may end in options, which are the methods of `Key`: `, range(0.0, 1.0)`.
//! When two rows claim a spelling the first has it, and the base's keys come after all rows.
//!
//! A table expands to one function with a call per key. Reading values is shared code.
//!
//! [`NodeType::lacks`]: crate::NodeType::lacks

macro_rules! declare {
    // The rows are sorted one at a time into a list of fields and a list of keys.
    (@rows $head:tt $fields:tt $keys:tt use $group:ident; $($rest:tt)*) => {
        $group! { @rows $head $fields $keys $($rest)* }
    };
    (@rows $head:tt $fields:tt $keys:tt after |$node:ident| $code:expr; $($rest:tt)*) => {
        declare! { @rows $head $fields $keys with |$node, walk| if walk.stage() { $code; }; $($rest)* }
    };
    (@rows $head:tt $fields:tt [$($keys:tt)*]
        with |$node:ident, $walk:ident| $code:expr; $($rest:tt)*
    ) => {
        declare! { @rows $head $fields [$($keys)* { with $node $walk $code }] $($rest)* }
    };
    (@rows $head:tt $fields:tt [$($keys:tt)*]
        flat $prefix:literal => $($path:ident).+; $($rest:tt)*
    ) => {
        declare! { @rows $head $fields [$($keys)* { flat $prefix $($path).+ }] $($rest)* }
    };
    (@rows $head:tt $fields:tt [$($keys:tt)*] $(#[doc = $doc:literal])+
        key $($name:ident)|+ => $($path:ident).+ $(, $option:ident $args:tt)*; $($rest:tt)*
    ) => {
        declare! { @rows $head $fields [$($keys)* {
            field ($(#[doc = $doc])+ $($name)|+ $(, $option $args)*) $($path).+
        }] $($rest)* }
    };
    (@rows $head:tt $fields:tt [$($keys:tt)*] $(#[doc = $doc:literal])+
        key $($name:ident)|+ => |$node:ident, $value:ident: $Type:ty| $code:expr
        $(, $option:ident $args:tt)*; $($rest:tt)*
    ) => {
        declare! { @rows $head $fields [$($keys)* {
            code ($(#[doc = $doc])+ $($name)|+ $(, $option $args)*) $node $value $Type, $code
        }] $($rest)* }
    };
    (@rows $head:tt $fields:tt [$($keys:tt)*] $(#[doc = $doc:literal])+
        inert $($name:ident)|+; $($rest:tt)*
    ) => {
        declare! { @rows $head $fields [$($keys)* {
            inert ($(#[doc = $doc])+ $($name)|+)
        }] $($rest)* }
    };
    (@rows $head:tt [$($fields:tt)*] $keys:tt $(#[doc = $doc:literal])+
        script $field:ident: $Type:ty $(= $new:expr $(=> script $script:expr)?)?; $($rest:tt)*
    ) => {
        declare! { @rows $head [$($fields)* {
            [$($doc)+] $field $Type [$($new)?] [$($($script)?)?]
        }] $keys $($rest)* }
    };
    (@rows $head:tt [$($fields:tt)*] $keys:tt $(#[doc = $doc:literal])+
        hidden $field:ident: $Type:ty; $($rest:tt)*
    ) => {
        declare! { @rows $head [$($fields)* { [$($doc)+; hidden] $field $Type [] [] }] $keys $($rest)* }
    };
    (@rows $head:tt [$($fields:tt)*] [$($keys:tt)*] $(#[doc = $doc:literal])+
        $field:ident $(| $alias:ident)*: $Type:ty $(= $new:expr $(=> script $script:expr)?)?
        $(, $option:ident $args:tt)*; $($rest:tt)*
    ) => {
        declare! { @rows $head [$($fields)* {
            [$($doc)+] $field $Type [$($new)?] [$($($script)?)?]
        }] [$($keys)* {
            field ($(#[doc = $doc])+ $field $(| $alias)* $(, $option $args)*) $field
        }] $($rest)* }
    };

    // With no rows left, the heading decides what to write.
    (@rows { $doc:tt node $Name:ident $(: $Base:ident)? } $fields:tt [$($keys:tt)*]) => {
        declare! { @struct $doc [Clone] $Name [$($Base)?] $fields }
        declare! { @keyed $Name [$($keys)* $({ base $Base })?] }
        declare! { @row $doc $Name [$($Base)?] $fields }
        $(declare! { @deref $Name base $Base })?
    };
    (@rows { $doc:tt base $Name:ident } $fields:tt $keys:tt) => {
        declare! { @struct $doc [Clone Copy] $Name [] $fields }
        declare! { @keyed $Name $keys }
        declare! { @node $doc $Name [] {
            type Base = Self;
            type Row = ();

            #[inline(always)]
            fn join(base: Self, (): ()) -> Self {
                base
            }

            #[inline(always)]
            fn split(self) -> (Self, ()) {
                (self, ())
            }

            #[inline(always)]
            unsafe fn split_into(self, _: *mut ()) -> Self {
                self
            }
        } }
    };
    (@rows { $doc:tt ui $Name:ident: $($held:tt)* } $fields:tt $keys:tt) => {
        declare! { @rows { $doc part $Name: $($held)* } $fields $keys }
        declare! { @ui $doc $Name [UiNode] }
    };
    (@rows { $doc:tt part $Name:ident: $Held:ident, as $field:ident $(, from $start:ident)? }
        [$($fields:tt)*] [$($keys:tt)*]
    ) => {
        declare! { @holder $doc $Name [{
            [" What this type builds on. It derefs to this."] $field $Held
            [declare!(@first $({ $start() })? { $Held::new() })]
            [declare!(@first $({ $start() })? { $Held::default() })]
        } $($fields)*] }
        declare! { @keyed $Name [$($keys)* { flat "" $field }] }
        declare! { @deref $Name $field $Held }

        impl $crate::data::HoldsUi for $Name {
            const UI_AT: usize =
                std::mem::offset_of!($Name, $field) + <$Held as $crate::data::HoldsUi>::UI_AT;
        }

        impl $crate::UiNodeBase for $Name {
            #[inline(always)]
            fn ui_base(&self) -> &$crate::UiNode {
                $crate::UiNodeBase::ui_base(&self.$field)
            }

            #[inline(always)]
            fn ui_base_mut(&mut self) -> &mut $crate::UiNode {
                $crate::UiNodeBase::ui_base_mut(&mut self.$field)
            }
        }
    };
    (@rows { $doc:tt ui $Name:ident } $fields:tt $keys:tt) => {
        declare! { @struct $doc [Clone Copy] $Name [] $fields }
        declare! { @keyed $Name $keys }
        declare! { @ui $doc $Name [] }
    };
    (@rows { $doc:tt record $Name:ident: Copy $(, $($form:tt)*)? } $fields:tt $keys:tt) => {
        declare! { @struct $doc [Clone Copy] $Name [] $fields }
        declare! { @keyed $Name $keys }
        declare! { @object $Name new $(, $($form)*)? }
    };
    (@rows { $doc:tt record $Name:ident $(, $($form:tt)*)? } $fields:tt $keys:tt) => {
        declare! { @struct $doc [] $Name [] $fields }
        declare! { @clone $Name $fields }
        declare! { @keyed $Name $keys }
        declare! { @object $Name new $(, $($form)*)? }
    };
    (@rows { $doc:tt fields $Name:ident } $fields:tt $keys:tt) => {
        declare! { @holder $doc $Name $fields }
        declare! { @keyed $Name $keys }
    };
    (@rows { $doc:tt named $Name:ident, by $field:ident $(, $($form:tt)*)? } $fields:tt $keys:tt) => {
        declare! { @plain $doc [] $Name [] $fields }
        declare! { @clone $Name $fields }
        declare! { @keyed $Name $keys }
        declare! { @object $Name default $(, $($form)*)? }

        impl $Name {
            #[doc = concat!("The defaults, with this `", stringify!($field), "`.")]
            pub fn new($field: impl Into<std::borrow::Cow<'static, str>>) -> Self {
                Self { $field: $field.into(), ..Self::default() }
            }
        }
    };
    (@rows { [] keys $Name:ident } [] $keys:tt) => {
        declare! { @keyed $Name $keys }
    };

    (@struct $doc:tt $derives:tt $Name:ident $base:tt $fields:tt) => {
        declare! { @plain $doc $derives $Name $base $fields }
        declare! { @new $Name $base $fields }
    };
    (@new $Name:ident [$($Base:ident)?] [$({ $doc:tt $field:ident $Type:ty [$($new:expr)?] $script:tt })*]) => {
        impl $Name {
            /// The defaults that a scene starts from.
            #[inline]
            pub fn new() -> Self {
                Self {
                    $(base: $Base::new(),)?
                    $($field: declare!(@first $({ $new })? { Default::default() }),)*
                }
            }
        }
    };
    (@plain [$($doc:literal)+] [$($Derive:ident)*] $Name:ident [$($Base:ident)?] [$({
        [$($field_doc:literal)+ $(; $hidden:ident)?] $field:ident $Type:ty [$($new:expr)?] [$($script:expr)?]
    })*]) => {
        $(#[doc = $doc])+
        #[derive($($Derive,)* Debug, PartialEq)]
        pub struct $Name {
            $(
                /// The transform, visibility and tints. The node derefs to this.
                pub base: $Base,
            )?
            $($(#[doc = $field_doc])+ $(#[doc($hidden)])? pub $field: $Type,)*
        }

        declare! { @digest $Name [$($Base)?] $($field)* }

        impl Default for $Name {
            #[inline]
            fn default() -> Self {
                Self {
                    $(base: $Base::default(),)?
                    $($field: declare!(@first $({ $script })? $({ $new })? { Default::default() }),)*
                }
            }
        }
    };
    (@holder $doc:tt $Name:ident $fields:tt) => {
        declare! { @struct $doc [] $Name [] $fields }
        declare! { @clone $Name $fields }
    };
    // A node with a base is hashed by its columns and its row.
    (@digest $Name:ident [$Base:ident] $($field:ident)*) => {};
    (@digest $Name:ident [] $($field:ident)*) => {
        #[doc(hidden)]
        impl perro_digest::Digest for $Name {
            #[inline(never)]
            fn digest(&self) -> u64 {
                perro_digest::sum!($($field = &self.$field;)*)
            }
        }
    };
    (@first { $($first:tt)* } $($others:tt)*) => { $($first)* };

    // A derived `clone_from` builds a whole new value, and so allocates.
    (@clone $Name:ident [$({ $doc:tt $field:ident $($rest:tt)* })*]) => {
        impl Clone for $Name {
            #[inline]
            fn clone(&self) -> Self {
                Self { $($field: Clone::clone(&self.$field),)* }
            }

            #[inline]
            fn clone_from(&mut self, source: &Self) {
                $(Clone::clone_from(&mut self.$field, &source.$field);)*
            }
        }
    };

    (@deref $Name:ident $field:ident $Target:ty) => {
        impl std::ops::Deref for $Name {
            type Target = $Target;

            #[inline(always)]
            fn deref(&self) -> &$Target {
                &self.$field
            }
        }

        impl std::ops::DerefMut for $Name {
            #[inline(always)]
            fn deref_mut(&mut self) -> &mut $Target {
                &mut self.$field
            }
        }
    };

    (@row $doc:tt $Name:ident [$($Base:ident)?] [
        $({ $field_doc:tt $field:ident $Type:ty [$($new:tt)*] $script:tt })*
    ]) => {
        const _: () = {
            pub struct Row {
                $(pub $field: $Type,)*
            }

            declare! { @clone Row [$({ [] $field })*] }
            declare! { @digest Row [] $($field)* }
            declare! { @node $doc $Name [$($Base)?] {
                type Base = declare!(@first $({ $Base })? { () });
                type Row = Row;

                #[inline(always)]
                fn join(_base: Self::Base, row: Row) -> Self {
                    Self { $(base: _base as $Base,)? $($field: row.$field,)* }
                }

                #[inline(always)]
                fn split(self) -> (Self::Base, Row) {
                    let row = Row { $($field: self.$field,)* };
                    (declare!(@first $({ self.base as $Base })? { () }), row)
                }

                #[inline(always)]
                unsafe fn split_into(self, row: *mut Row) -> Self::Base {
                    // SAFETY: the caller vouches for the place, and so for each of its fields.
                    unsafe { $((&raw mut (*row).$field).write(self.$field);)* }
                    $(self.base as $Base)?
                }
            } }
        };
    };

    (@ui $doc:tt $Name:ident $base:tt) => {
        declare! { @node $doc $Name $base {
            type Base = ();
            type Row = Self;

            #[inline(always)]
            fn join((): (), row: Self) -> Self {
                row
            }

            #[inline(always)]
            fn split(self) -> ((), Self) {
                ((), self)
            }

            #[inline(always)]
            unsafe fn split_into(self, row: *mut Self) {
                // SAFETY: the caller vouches for the place.
                unsafe { row.write(self) }
            }
        } set_ui_key }

        impl $Name {
            pub(crate) const UI_OFFSET: Option<usize> = Some(<Self as $crate::data::HoldsUi>::UI_AT);
        }
    };
    (@lacks $Name:ident $($lacks:literal)?) => {
        $(impl $Name {
            pub(crate) const LACKS: Option<&'static str> = Some($lacks);
        })?
    };

    (@node [$($doc:literal)+] $Name:ident [$($Base:ident)?] { $($storage:tt)* } $($set:ident)?) => {
        impl $crate::data::Declared for $Name {
            const BASE: Option<$crate::NodeType> =
                declare!(@first $({ Some($crate::NodeType::$Base) })? { None });
            const DOC: &'static str = concat!($($doc),+);
        }

        #[doc(hidden)]
        impl $crate::NodeData for $Name {
            const TYPE: $crate::NodeType = $crate::NodeType::$Name;

            $($storage)*

            #[inline(never)]
            fn scene_default() -> Self {
                Self::new()
            }

            fn set_key(
                &mut self,
                key: &str,
                value: &perro_baked::Value,
                links: &dyn $crate::Links,
            ) -> Result<(), $crate::KeyError> {
                declare!(@first $({ $crate::keys::$set })? { $crate::keys::set_key })(self, key, value, links)
            }
        }
    };

    (@object $Name:ident $start:ident $(, or $short:ident)? $(, needs $($needed:ident)+)?) => {
        impl $crate::keys::Read for $Name {
            const EXPECTED: $crate::Expected = $crate::Expected::Object {
                short: declare!(@first $({ Some(stringify!($short)) })? { None }),
                needs: &[$($(stringify!($needed)),+)?],
            };

            fn read(
                &mut self,
                value: &perro_baked::Value,
                reader: &mut $crate::keys::Reader<'_>,
            ) -> Result<(), $crate::Fault> {
                reader.object(self, Self::EXPECTED, value)
            }

            fn members() -> Vec<$crate::KeyInfo> {
                $crate::keys::describe(&mut Self::$start())
            }
        }
    };

    (@keyed $Name:ident [$({ $($key:tt)* })*]) => {
        impl $crate::keys::Keyed for $Name {
            fn keys(&mut self, walk: &mut $crate::keys::Walk<'_, '_>) {
                $(declare!(@walk self walk $($key)*);)*
            }
        }
    };
    (@walk $self:ident $walk:ident field $key:tt $first:ident $(.$path:ident)*) => {
        let target = concat!(stringify!($first) $(, ".", stringify!($path))*);
        $walk.field($crate::declare::key! $key, target, &mut $self.$first $(.$path)*)
    };
    (@walk $self:ident $walk:ident code $key:tt $node:ident $value:ident $Type:ty, $code:expr) => {
        if let Some($value) = $walk.value::<$Type>($crate::declare::key! $key) {
            let $node = &mut *$self;
            $code;
        }
    };
    (@walk $self:ident $walk:ident with $node:ident $own_walk:ident $code:expr) => {{
        let ($node, $own_walk) = (&mut *$self, &mut *$walk);
        $code;
    }};
    (@walk $self:ident $walk:ident inert $key:tt) => {
        $walk.inert($crate::declare::key! $key)
    };
    (@walk $self:ident $walk:ident flat $prefix:literal $first:ident $(.$path:ident)*) => {
        let target = concat!(stringify!($first) $(, ".", stringify!($path))*);
        $walk.flat($prefix, target, &mut $self.$first $(.$path)*)
    };
    (@walk $self:ident $walk:ident base $Base:ident) => {
        $walk.base(&mut $self.base)
    };

    ($(#[doc = $doc:literal])* $(#[lacks = $lacks:literal])? $kind:ident $Name:ident $(: $Base:ident)?
        $(, $form:ident $($words:ident)+)* { $($rows:tt)* }
    ) => {
        declare! { @lacks $Name $($lacks)? }
        declare! {
            @rows { [$($doc)*] $kind $Name $(: $Base)? $(, $form $($words)+)* } [] [] $($rows)*
        }
    };
}

/// A 2D node and a 3D node with the same rows.
macro_rules! both {
    ($(#[$($note:tt)*])+ $Flat:ident, $Solid:ident $rows:tt) => {
        declare! { $(#[$($note)*])+ node $Flat: Node2D $rows }
        declare! { $(#[$($note)*])+ node $Solid: Node3D $rows }
    };
}

/// A `&'static Key`, from its doc comment, its spellings and its options.
macro_rules! key {
    ($(#[doc = $doc:literal])+ $($name:ident)|+ $(, $option:ident $args:tt)*) => {
        const {
            &$crate::keys::Key::new(&[$(stringify!($name)),+], concat!($($doc),+))$(.$option $args)*
        }
    };
}

/// An enum that a scene writes as a word. Each case lists its words, and the first is the default.
/// A new case goes last, since recordings hold digests of the cases' numbers.
macro_rules! words {
    ($(#[doc = $doc:literal])+ $vis:vis enum $Name:ident {
        $($(#[doc = $case_doc:literal])* $Case:ident = $($word:ident)|+,)+
    }) => {
        $(#[doc = $doc])+
        #[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
        $vis enum $Name {
            $(
                $(#[doc = $case_doc])*
                #[doc = concat!("In a scene: `", stringify!($($word)|+), "`.")]
                $Case,
            )+
        }

        impl $Name {
            const CASES: &[Self] = &[$(Self::$Case),+];
            const WORDS: &[&[&str]] = &[$(&[$(stringify!($word)),+]),+];
        }

        #[doc(hidden)]
        impl perro_digest::Digest for $Name {
            #[inline]
            fn digest(&self) -> u64 {
                *self as u64
            }
        }

        impl Default for $Name {
            fn default() -> Self {
                Self::CASES[0]
            }
        }

        impl $crate::keys::Read for $Name {
            const EXPECTED: $crate::Expected = $crate::Expected::Word(Self::WORDS);

            fn read(
                &mut self,
                value: &perro_baked::Value,
                _: &mut $crate::keys::Reader<'_>,
            ) -> Result<(), $crate::Fault> {
                *self = Self::CASES[$crate::keys::find_word(Self::WORDS, value)?];
                Ok(())
            }

            fn literal(&self) -> Option<perro_baked::Value> {
                Some(perro_baked::Value::Word(Self::WORDS[*self as usize][0].to_owned()))
            }
        }
    };
}

pub(crate) use {both, declare, key, words};
