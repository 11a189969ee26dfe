//! A profile's expressions as WGSL.

use crate::ArchivedProfile;
use crate::program::{ArchivedOp, Input};
use std::fmt::Write;

/// Longer expressions take a driver too long to compile.
const MOST_OPS: usize = 2048;

fn name(input: Input) -> &'static str {
    match input {
        Input::Age01 => "it.life / it.lifetime",
        Input::Life => "it.life",
        Input::Lifetime => "it.lifetime",
        Input::AgeLeft => "it.lifetime - it.life",
        Input::SpawnTime => "recipe.time - it.life",
        Input::EmitterTime => "recipe.time",
        Input::Speed => "it.speed",
        Input::DirX => "it.way.x",
        Input::DirY => "it.way.y",
        Input::DirZ => "it.way.z",
        Input::VelX => "it.way.x * it.speed",
        Input::VelY => "it.way.y * it.speed",
        Input::VelZ => "it.way.z * it.speed",
        Input::Id => "it.id",
        Input::Rand => "it.rand.x",
        Input::Rand2 => "it.rand.y",
        Input::Rand3 => "it.rand.z",
        Input::RingU => "it.ring",
        Input::Index01 => "it.slot",
        Input::EmitterX => "it.origin.x",
        Input::EmitterY => "it.origin.y",
        Input::EmitterZ => "it.origin.z",
        Input::PrevX => "before(it).x",
        Input::PrevY => "before(it).y",
        Input::PrevZ => "before(it).z",
    }
}

impl ArchivedProfile {
    /// A module whose kernel `work_out` fills in the sparks of a [`Recipe`](crate::Recipe), 128 to a group.
    /// Profiles with the same expressions have the same one. `None` if they are too long.
    pub fn kernel(&self) -> Option<String> {
        use ArchivedOp::*;
        let (mut text, mut count) = (
            format!(
                "{}fn offset(it: Particle) -> vec3<f32> {{\n",
                include_str!("deep.wgsl")
            ),
            0,
        );
        let mut stack: Vec<String> = Vec::new();
        for axis in &self.offset {
            stack.extend((!axis.is_given()).then(|| "0.0".to_owned()));
            for op in axis.0.iter() {
                let operands = stack.split_off(stack.len() - op.operands());
                let [a, b, c] = [0, 1, 2].map(|at| operands.get(at).map_or("", String::as_str));
                let value = match op {
                    Number(number) => format!("bitcast<f32>({}u)", number.to_native().to_bits()),
                    Read(input) => name(input.into()).to_owned(),
                    Param => format!("param({a})"),
                    Negate => format!("-{a}"),
                    Sin => format!("sin(turned({a}))"),
                    Cos => format!("cos(turned({a}))"),
                    Tan => format!("tan(turned({a}))"),
                    Abs => format!("abs({a})"),
                    Sqrt => format!("sqrt(max({a}, 0.0))"),
                    Hash => format!("fract(43758.547 * sin(turned(12.9898 * {a} + 78.233)))"),
                    Add => format!("{a} + {b}"),
                    Subtract => format!("{a} - {b}"),
                    Multiply => format!("{a} * {b}"),
                    Divide => format!("{a} / {b}"),
                    Power => format!("power({a}, {b})"),
                    Min => format!("min({a}, {b})"),
                    Max => format!("max({a}, {b})"),
                    Clamp => format!("clamp({a}, min({b}, {c}), max({b}, {c}))"),
                };
                count += 1;
                writeln!(text, "    let v{count} = {value};")
                    .ok()
                    .filter(|()| count <= MOST_OPS)?;
                stack.push(format!("v{count}"));
            }
        }
        Some(text + &format!("    return vec3({});\n}}\n", stack.join(", ")))
    }
}
