//! `input_map.toml`: a table for each action, with the names of its buttons by device.

use std::collections::BTreeMap;
use std::path::Path;

use perro_baked::settings::{
    Action, GamepadButton, InputBinding, JoyConButton, KeyCode, MouseButton, StickPush,
};
use perro_source::{Diagnostic, Source, nearest};
use toml::de::DeTable;

use crate::document;
use crate::field::{Field, Value};

/// What a list names.
#[derive(Clone, Copy)]
enum Trigger {
    Button(InputBinding),
    Stick(StickPush),
}

/// One of the lists in an action's table.
struct Device {
    key: &'static str,
    /// What an entry of the list names.
    noun: &'static str,
    binding: fn(&str) -> Option<Trigger>,
    names: fn() -> Vec<&'static str>,
}

macro_rules! device {
    ($key:literal, $noun:literal, $Button:ident, $trigger:expr) => {
        Device {
            key: $key,
            noun: $noun,
            binding: |name| $Button::from_name(name).map($trigger),
            names: || $Button::ALL.iter().map(|button| button.as_name()).collect(),
        }
    };
}

const DEVICES: [Device; 5] = {
    use {InputBinding::*, Trigger::*};
    [
        device!("keys", "key", KeyCode, |it| Button(Key(it))),
        device!("mouse", "mouse button", MouseButton, |it| Button(Mouse(it))),
        device!("gamepad", "gamepad button", GamepadButton, |it| Button(
            Gamepad(it)
        )),
        device!("sticks", "push of a stick", StickPush, Stick),
        device!("joycon", "Joy-Con button", JoyConButton, |it| Button(
            JoyCon(it)
        )),
    ]
};

/// The most names that advice spells out.
const LISTED: usize = 20;

/// The actions, sorted by name. A project without the file has none.
pub(crate) fn read(
    project: &Path,
    warnings: &mut Vec<Diagnostic>,
) -> Result<Vec<Action>, Diagnostic> {
    let Some(source) = document::open(project, "input_map.toml")? else {
        return Ok(Vec::new());
    };
    let document = document::parse(&source)?;
    let mut notes = Vec::new();
    let mut actions = BTreeMap::<&str, (Vec<InputBinding>, Vec<StickPush>)>::new();
    for (key, value) in &document {
        let (name, at) = (key.get_ref().trim(), source.at(key.span()));
        let Some(table) = value.get_ref().as_table() else {
            let error = Diagnostic::error(format!("the action `{name}` must be a table"));
            let help =
                format!("write `[{name}]`, and below it a list such as `keys = [\"Space\"]`");
            notes.push(error.at(at).help(help));
            continue;
        };
        if name.is_empty() {
            notes.push(Diagnostic::error("an action needs a name").at(at));
            continue;
        }
        let earlier = notes.len();
        let found = bindings(name, table, &source, &mut notes);
        if found.is_empty() && !notes[earlier..].iter().any(Diagnostic::is_error) {
            let error = Diagnostic::error(format!("the action `{name}` has no binding"));
            notes.push(
                (error.at(at)).help("list one in `keys`, `mouse`, `gamepad`, `sticks` or `joycon`"),
            );
        } else if actions.contains_key(name) {
            let message =
                format!("two tables name the action `{name}`; it gets the bindings of both");
            notes.push(Diagnostic::warning(message).at(at));
        }
        let (buttons, sticks) = actions.entry(name).or_default();
        for trigger in found {
            match trigger {
                Trigger::Button(it) if !buttons.contains(&it) => buttons.push(it),
                Trigger::Stick(it) if !sticks.contains(&it) => sticks.push(it),
                _ => {}
            }
        }
    }
    document::report(notes, warnings)?;
    let actions = actions
        .into_iter()
        .map(|(name, (bindings, sticks))| Action {
            name: name.to_owned().into(),
            bindings: bindings.into(),
            sticks: sticks.into(),
        });
    Ok(actions.collect())
}

fn bindings(
    action: &str,
    table: &DeTable,
    source: &Source,
    notes: &mut Vec<Diagnostic>,
) -> Vec<Trigger> {
    let mut found = Vec::new();
    for (key, value) in table {
        let (name, at) = (key.get_ref().as_ref(), source.at(key.span()));
        let key = &format!("{action}.{name}");
        let Some(device) = DEVICES.iter().find(|device| device.key == name) else {
            let warning = Diagnostic::warning(format!("unknown key `{key}` is ignored"));
            let known = DEVICES.map(|device| device.key);
            notes.push(warning.at(at).help(advice(name, &known)));
            continue;
        };
        let mut field = Field {
            key,
            value,
            source,
            refusal: Diagnostic::error,
            notes,
        };
        match value.get_ref().as_array() {
            Some(list) => found.extend(list.iter().filter_map(|v| device.read(&mut field, v))),
            None => drop(field.wrong_type::<()>("a list of names in square brackets")),
        }
    }
    found
}

impl Device {
    fn read(&self, list: &mut Field, entry: Value) -> Option<Trigger> {
        let mut field = list.part(entry);
        let Some(name) = entry.get_ref().as_str() else {
            return field.refuse("a list of names, each in quotes");
        };
        let binding = (self.binding)(name);
        if binding.is_none() {
            let error = Diagnostic::error(format!("no {} is called `{name}`", self.noun));
            field
                .notes
                .push(error.at(field.at()).help(self.advice(name)));
        }
        binding
    }

    fn advice(&self, name: &str) -> String {
        let names = (self.names)();
        // People write `W`, `1` and `Up` for `KeyW`, `Digit1` and `ArrowUp`.
        let in_full = ["", "Arrow", "Key", "Digit"].into_iter().find_map(|start| {
            let full = format!("{start}{name}");
            names.iter().find(|known| known.eq_ignore_ascii_case(&full))
        });
        advice(in_full.unwrap_or(&name), &names)
    }
}

fn advice(wanted: &str, names: &[&str]) -> String {
    match nearest(wanted, names.iter().copied()) {
        Some(near) => format!("did you mean `{near}`?"),
        None if names.len() <= LISTED => format!("the names here are {}", names.join(", ")),
        None => "keys have names such as KeyA, Digit1, ArrowUp, ShiftLeft and Space".to_owned(),
    }
}
