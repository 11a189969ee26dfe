//! Reads `emit_signal`, `call_method` and `set_var`.

use perro_source::Diagnostic;

use super::Reader;
use crate::text::{Literal, Value, unknown_key};
use crate::{Action, Argument, Event, Place, Property};

impl Reader<'_, '_> {
    pub(super) fn event(&mut self, frame: u32, key: &str, object: u32) -> Result<(), Diagnostic> {
        let (action, list) = match key {
            "call_method" => (Action::Call(object), "params"),
            "set_var" => (Action::Set(object), "value"),
            _ => (Action::Signal, "params"),
        };
        let whole = self.scanner.value()?;
        let (mut name, mut values) = (None, None);
        for (key, value) in whole.entries()? {
            match key.text() {
                "name" => name = Some(value.text()?.to_owned()),
                "value" if list == "value" => values = Some(std::slice::from_ref(value)),
                "params" if list == "params" => values = Some(value.items()?),
                _ => unknown_key(&mut self.warnings, key, &["name", list]),
            }
        }
        let needs = |what| whole.at.error(format!("`{key}` needs a `{what}`"));
        if values.is_none() && list == "value" {
            return Err(needs(list));
        }
        let arguments = values.into_iter().flatten().map(|it| self.argument(it));
        let event = Event {
            frame,
            action,
            name: name.ok_or_else(|| needs("name"))?,
            arguments: arguments.collect::<Result<_, _>>()?,
        };
        self.events.push((event, whole.at.line() as u32));
        Ok(())
    }

    fn argument(&mut self, value: &Value) -> Result<Argument, Diagnostic> {
        Ok(match &value.literal {
            Literal::Bool(flag) => Argument::Bool(*flag),
            Literal::Number(number) => Argument::Number(*number),
            Literal::Ref(name) => self.reference(name, value),
            Literal::Text(text) => match text.strip_prefix('@') {
                Some(name) => self.reference(name, value),
                None => Argument::Text(text.clone()),
            },
            Literal::Tuple(numbers) => match numbers[..] {
                [x, y] => Argument::Vector2([x, y]),
                [x, y, z] => Argument::Vector3([x, y, z]),
                [_, _, _, _] => Argument::Quaternion(value.rotation(false)?),
                _ => return Err(value.expected("2 to 4 numbers")),
            },
            Literal::Object(_) => self.transform(value)?,
            Literal::Array(_) => return Err(value.at.error("an event cannot pass an array")),
        })
    }

    fn reference(&mut self, name: &str, value: &Value) -> Argument {
        let split = name
            .split_once('.')
            .filter(|_| !self.declared.contains_key(name));
        let (object, field) = split.unwrap_or((name, ""));
        match self.declared.get(object) {
            None => {
                let message = format!(
                    "`{object}` is not in `[Objects]`, so this is null unless a player binds that name"
                );
                let known = self.clip.objects.iter().map(|it| &*it.name);
                (self.warnings).advise(&value.at, message, |it| it.suggest(object, known));
            }
            Some(&(_, kind)) if split.is_some() && Property::named(field, kind).is_none() => {
                let message = format!(
                    "a clip cannot read `{field}` of a `{}`, so this is null",
                    kind.name()
                );
                let known = Property::ALL
                    .iter()
                    .filter(|it| it.fits(kind))
                    .map(|it| it.key());
                (self.warnings).advise(&value.at, message, |it| it.suggest(field, known));
                return Argument::Null;
            }
            Some(_) => {}
        }
        match split {
            Some(_) => Argument::Field(object.into(), field.into()),
            None => Argument::Node(object.into()),
        }
    }

    fn transform(&mut self, value: &Value) -> Result<Argument, Diagnostic> {
        let (mut position, mut rotation, mut scale) = (None, None, None);
        for (key, part) in value.entries()? {
            match key.text() {
                "position" => position = Some(part),
                "rotation" => rotation = Some((part, false)),
                "rotation_deg" => rotation = Some((part, true)),
                "scale" => scale = Some(part),
                _ => unknown_key(&mut self.warnings, key, &["position", "rotation", "scale"]),
            }
        }
        let (Some(position), Some((rotation, degrees)), Some(scale)) = (position, rotation, scale)
        else {
            return Err(value.expected("a transform, with `position`, `rotation` and `scale`"));
        };
        let Ok([x, y]) = position.tuple() else {
            return Ok(Argument::Transform3D(Place {
                position: position.tuple()?,
                rotation: rotation.rotation(degrees)?,
                scale: scale.tuple()?,
            }));
        };
        let (angle, [width, height]) = (rotation.number()?, scale.tuple()?);
        let angle = if degrees { angle.to_radians() } else { angle };
        Ok(Argument::Transform2D(Place {
            position: [x, y, 0.0],
            rotation: [angle, 0.0, 0.0, 1.0],
            scale: [width, height, 1.0],
        }))
    }
}
