//! An expression as a flat program for a stack machine.

use rkyv::{Archive, Serialize};

macro_rules! inputs {
    ($($(#[$doc:meta])* $Input:ident $($name:literal)+,)*) => {
        /// A value that an expression can read by name.
        #[derive(Archive, Serialize, Clone, Copy, Debug, PartialEq, Eq)]
        #[repr(u8)]
        pub(crate) enum Input {
            $(#[doc = concat!("Written" $(, " `", $name, "`")+, ".")] $(#[$doc])* $Input,)*
        }

        impl Input {
            pub(crate) const NAMES: &[(&str, Self)] = &[$($(($name, Self::$Input),)+)*];
        }

        impl From<&ArchivedInput> for Input {
            fn from(input: &ArchivedInput) -> Self {
                match input {
                    $(ArchivedInput::$Input => Self::$Input,)*
                }
            }
        }
    };
}

inputs! {
    /// The share of its lifetime that the particle has lived.
    Age01 "t" "age01",
    /// The seconds that it has lived.
    Life "life",
    Lifetime "lifetime",
    AgeLeft "age_left",
    SpawnTime "spawn_time",
    EmitterTime "emitter_time",
    Speed "speed",
    DirX "dir_x",
    DirY "dir_y",
    DirZ "dir_z",
    VelX "vel_x",
    VelY "vel_y",
    VelZ "vel_z",
    /// The particle's spawn number.
    Id "id" "seed",
    Rand "rand",
    Rand2 "rand2",
    Rand3 "rand3",
    RingU "ring_u",
    Index01 "index01",
    EmitterX "emitter_x",
    EmitterY "emitter_y",
    EmitterZ "emitter_z",
    PrevX "prev_x",
    PrevY "prev_y",
    PrevZ "prev_z",
}

/// One instruction. It pops its operands and pushes one value.
#[derive(Archive, Serialize, Clone, Copy, Debug, PartialEq)]
pub(crate) enum Op {
    Number(f32),
    Read(Input),
    Param,
    Negate,
    Sin,
    Cos,
    Tan,
    Abs,
    Sqrt,
    Hash,
    Add,
    Subtract,
    Multiply,
    Divide,
    Power,
    Min,
    Max,
    Clamp,
}

impl ArchivedOp {
    pub(crate) fn operands(&self) -> usize {
        use ArchivedOp::*;
        match self {
            Number(_) | Read(_) => 0,
            Param | Negate | Sin | Cos | Tan | Abs | Sqrt | Hash => 1,
            Add | Subtract | Multiply | Divide | Power | Min | Max => 2,
            Clamp => 3,
        }
    }
}

/// A compiled expression. The default is an absent one.
#[derive(Archive, Serialize, Clone, Debug, Default, PartialEq)]
pub struct Program(pub(crate) Vec<Op>);

impl ArchivedProgram {
    /// Whether the profile has this expression.
    pub(crate) fn is_given(&self) -> bool {
        !self.0.is_empty()
    }

    /// Its value, or 0 if it is absent. `stack` is scratch space, to be kept between calls.
    pub(crate) fn evaluate(
        &self,
        read: impl Fn(Input) -> f32,
        params: &[f32],
        stack: &mut Vec<f32>,
    ) -> f32 {
        use ArchivedOp::*;
        stack.clear();
        for op in self.0.iter() {
            let base = stack.len() - op.operands();
            let operand = |index: usize| stack[base + index];
            let value = match op {
                Number(number) => number.to_native(),
                Read(input) => read(input.into()),
                Param if operand(0) >= 0.0 => {
                    params.get(operand(0) as usize).copied().unwrap_or(0.0)
                }
                Param => 0.0,
                Negate => -operand(0),
                Sin => libm::sinf(operand(0)),
                Cos => libm::cosf(operand(0)),
                Tan => libm::tanf(operand(0)),
                Abs => operand(0).abs(),
                Sqrt => operand(0).max(0.0).sqrt(),
                Hash => {
                    let noise = 43_758.547 * libm::sinf(12.9898 * operand(0) + 78.233);
                    noise - noise.floor()
                }
                Add => operand(0) + operand(1),
                Subtract => operand(0) - operand(1),
                Multiply => operand(0) * operand(1),
                Divide => operand(0) / operand(1),
                Power => power(operand(0), operand(1)),
                Min => operand(0).min(operand(1)),
                Max => operand(0).max(operand(1)),
                Clamp => operand(0)
                    .max(operand(1).min(operand(2)))
                    .min(operand(1).max(operand(2))),
            };
            stack.truncate(base);
            stack.push(value);
        }
        stack.pop().unwrap_or(0.0)
    }

    /// Whether every instruction finds its operands, and one value is left at the end.
    pub(crate) fn is_balanced(&self) -> bool {
        let step = |depth: usize, op: &ArchivedOp| Some(depth.checked_sub(op.operands())? + 1);
        self.0.iter().try_fold(0, step) == Some(usize::from(self.is_given()))
    }
}

/// As in `deep.wgsl`: a number for any base.
fn power(base: f32, exponent: f32) -> f32 {
    let size = match base == 0.0 {
        true => f32::from(exponent == 0.0),
        false => libm::powf(base.abs(), exponent),
    };
    match base < 0.0 && libm::fmodf(exponent, 2.0) != 0.0 {
        true => -size,
        false => size,
    }
}
