//! Macros for what vectors and quaternions have in common: named components, and operators that
//! work on each component alone.

/// Defines the struct, its conversions and its `Display`.
macro_rules! components {
    ($(#[$meta:meta])* $Type:ident, $T:ident, $N:literal, $($c:ident)+) => {
        $(#[$meta])*
        #[derive(Clone, Copy, Debug, PartialEq, bytemuck::Pod, bytemuck::Zeroable)]
        #[repr(C)]
        pub struct $Type {$(
            #[doc = concat!("The ", stringify!($c), " component.")]
            pub $c: $T,
        )+}

        impl $Type {
            /// The value with these components.
            #[inline]
            pub const fn new($($c: $T),+) -> Self {
                Self { $($c),+ }
            }

            /// The components in order.
            #[inline]
            pub const fn to_array(self) -> [$T; $N] {
                [$(self.$c),+]
            }

            /// The components in order.
            #[inline]
            pub const fn to_tuple(self) -> ($(components!(@each $c $T)),+) {
                ($(self.$c),+)
            }
        }

        convert!([$T; $N] => $Type, |[$($c),+]| Self { $($c),+ });
        convert!(($(components!(@each $c $T)),+) => $Type, |($($c),+)| Self { $($c),+ });
        convert!($Type => [$T; $N], |value| value.to_array());
        convert!($Type => ($(components!(@each $c $T)),+), |value| value.to_tuple());

        impl std::fmt::Display for $Type {
            fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
                f.write_str(stringify!($Type))?;
                for (index, component) in self.to_array().iter().enumerate() {
                    f.write_str(if index == 0 { "(" } else { ", " })?;
                    std::fmt::Display::fmt(component, f)?;
                }
                f.write_str(")")
            }
        }
    };
    (@each $c:ident $T:ident) => { $T };
}

/// Implements `From`.
macro_rules! convert {
    ($From:ty => $To:ty, |$value:pat_param| $body:expr) => {
        impl From<$From> for $To {
            #[inline]
            fn from($value: $From) -> Self {
                $body
            }
        }
    };
}

/// Implements a binary operator and its assigning form.
macro_rules! operator {
    ($Type:ident + $($rest:tt)*) => { operator!(@ Add add AddAssign add_assign $Type $($rest)*); };
    ($Type:ident - $($rest:tt)*) => { operator!(@ Sub sub SubAssign sub_assign $Type $($rest)*); };
    ($Type:ident * $($rest:tt)*) => { operator!(@ Mul mul MulAssign mul_assign $Type $($rest)*); };
    ($Type:ident / $($rest:tt)*) => { operator!(@ Div div DivAssign div_assign $Type $($rest)*); };
    (@ $Op:ident $op:ident $Assign:ident $assign:ident $Type:ident $Rhs:ty,
     |$a:ident, $b:ident| $body:expr) => {
        impl std::ops::$Op<$Rhs> for $Type {
            type Output = Self;

            #[inline]
            fn $op(self, $b: $Rhs) -> Self {
                let $a = self;
                $body
            }
        }

        impl std::ops::$Assign<$Rhs> for $Type {
            #[inline]
            fn $assign(&mut self, rhs: $Rhs) {
                *self = std::ops::$Op::$op(*self, rhs);
            }
        }
    };
}

/// Implements `+`, `-` and `/` by component, and `*` and `/` by a scalar.
macro_rules! arithmetic {
    ($Type:ident, $T:ident, $($c:ident)+) => {
        operator!($Type + Self, |a, b| Self { $($c: a.$c + b.$c),+ });
        operator!($Type - Self, |a, b| Self { $($c: a.$c - b.$c),+ });
        operator!($Type / Self, |a, b| Self { $($c: a.$c / b.$c),+ });
        operator!($Type * $T, |a, b| Self { $($c: a.$c * b),+ });
        operator!($Type / $T, |a, b| Self { $($c: a.$c / b),+ });
    };
}

/// Implements unary `-`, `negated` and `negate`.
macro_rules! negation {
    ($Type:ident, $($c:ident)+) => {
        impl std::ops::Neg for $Type {
            type Output = Self;

            #[inline]
            fn neg(self) -> Self {
                self.negated()
            }
        }

        impl $Type {
            /// The value with the sign of each component flipped.
            #[inline]
            #[must_use]
            pub const fn negated(self) -> Self {
                Self { $($c: -self.$c),+ }
            }

            in_place!(negate = negated());
        }
    };
}

/// Defines the mutating twin of a method that returns a new value.
macro_rules! in_place {
    ($name:ident = $by_value:ident($($arg:ident: $Arg:ty),*)) => {
        #[doc = concat!("Applies [`Self::", stringify!($by_value), "`] in place.")]
        #[inline]
        pub fn $name(&mut self, $($arg: $Arg),*) -> &mut Self {
            *self = self.$by_value($($arg),*);
            self
        }
    };
}

/// Adds terms from the left. Starting from zero instead would cost a float addition.
macro_rules! sum {
    ($first:expr $(, $rest:expr)*) => { $first $(+ $rest)* };
}

pub(crate) use {arithmetic, components, convert, in_place, negation, operator, sum};
