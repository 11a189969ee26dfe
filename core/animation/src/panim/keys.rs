//! Which keys each type of object has, and the values that they take.

use perro_nodes::NodeType;
use perro_source::{Diagnostic, Location};

use super::Reader;
use super::tracks::{Change, Statement};
use crate::text::{Literal, Value, unquoted};
use crate::{Channel, Curve, Property, Target};

fn word(value: &Value) -> Result<String, Diagnostic> {
    Ok(value.text()?.trim().to_lowercase().replace(['-', ' '], "_"))
}

pub(super) fn is_step(value: &Value) -> Result<bool, Diagnostic> {
    match &*word(value)? {
        "step" => Ok(true),
        "interpolate" | "linear" | "lerp" | "slerp" => Ok(false),
        _ => Err(value.expected("`step` or `linear`")),
    }
}

pub(super) fn ease(value: &Value) -> Result<Curve, Diagnostic> {
    match &*word(value)? {
        "linear" => Ok(Curve::Linear),
        "ease_in" | "easein" | "in" => Ok(Curve::EaseIn),
        "ease_out" | "easeout" | "out" => Ok(Curve::EaseOut),
        "ease_in_out" | "easeinout" | "in_out" => Ok(Curve::EaseInOut),
        _ => Err(value.expected("`linear`, `ease_in`, `ease_out` or `ease_in_out`")),
    }
}

/// The bone that a key selects, if it does, and the rest of the key.
fn target<'a>(key: &'a str, at: &Location) -> Result<(Target, &'a str), Diagnostic> {
    let Some(rest) = key.strip_prefix("bone[").or(key.strip_prefix("bones[")) else {
        return Ok((Target::Node, key));
    };
    let parts = rest.rsplit_once("].");
    let (bone, rest) = parts.ok_or_else(|| at.error("expected `bone[Name].key`"))?;
    let name = || Target::BoneName(unquoted(bone.trim()).to_owned());
    let index = bone.trim().parse().map(Target::BoneIndex);
    Ok((index.unwrap_or_else(|_| name()), rest))
}

impl Reader<'_, '_> {
    /// Reads the value of a key, or of a track's `.interp` or `.ease`.
    pub(super) fn statement(
        &mut self,
        frame: u32,
        key: &str,
        object: u32,
        kind: NodeType,
    ) -> Result<(), Diagnostic> {
        let at = self.scanner.at(key);
        let (target, rest) = target(key, &at)?;
        let (name, control) = rest.split_once('.').unwrap_or((rest, ""));
        let on_bone = target != Target::Node;
        if on_bone && !matches!(kind, NodeType::Skeleton2D | NodeType::Skeleton3D) {
            return Err(at.error(format!("a `{}` has no bones", kind.name())));
        }
        let property = Property::named(name, kind).filter(|it| !on_bone || it.is_transform());
        let Some(property) = property.filter(|&it| it != Property::MorphWeights) else {
            let what = if on_bone { "bone" } else { kind.name() };
            let error = at.error(format!("a clip cannot animate `{name}` of a `{what}`"));
            let valid = Property::ALL
                .iter()
                .filter(|it| it.fits(kind) && it.key() != name);
            return Err(error.suggest(name, valid.map(|it| it.key())));
        };
        if !property.fits(kind) {
            let message = format!("`{name}` has no effect on a `{}`", kind.name());
            self.warnings.warn(&at, message);
        }

        let value = self.value()?;
        let change = match control {
            "" => Change::Key(self.numbers(property, name == "rotation_deg", &value)?),
            "interp" | "interpolation" => Change::Step(is_step(&value)?),
            "ease" | "easing" => Change::Ease(ease(&value)?),
            _ => return Err(at.error(format!("expected `.interp` or `.ease`, found `.{control}`"))),
        };
        let channel = Channel {
            object,
            target,
            property,
            relative: true,
        };
        self.statements.push(Statement {
            frame,
            channel,
            change,
            at,
        });
        Ok(())
    }

    fn numbers(
        &mut self,
        property: Property,
        degrees: bool,
        value: &Value,
    ) -> Result<[f32; 4], Diagnostic> {
        let single = match (property, &value.literal, property.asset()) {
            (_, _, Some(kind)) => {
                let (path, paths) = (value.text()?, &mut self.clip.paths);
                *self.paths.entry((kind, path.into())).or_insert_with(|| {
                    paths.push(path.into());
                    paths.len() - 1
                }) as f32
            }
            (_, Literal::Bool(flag), _) if property.is_flag() => f32::from(*flag),
            _ if property.is_flag() => return Err(value.expected("`true` or `false`")),
            (Property::Rotation3D, ..) => return value.rotation(degrees),
            (Property::ZIndex, ..) if value.number()?.fract() != 0.0 => {
                return Err(value.expected("a whole number"));
            }
            _ => match property.width() {
                Some(2) => return value.tuple().map(|[x, y]| [x, y, 0.0, 0.0]),
                Some(3) => return value.tuple().map(|[x, y, z]| [x, y, z, 0.0]),
                _ if degrees => value.number()?.to_radians(),
                _ => value.number()?,
            },
        };
        Ok([single, 0.0, 0.0, 0.0])
    }
}
