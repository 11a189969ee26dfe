//! Named actions, and the binding of one to the next button pressed.

use perro_baked::settings::Action;
use perro_ids::string_to_u64;

use crate::InputBinding;

/// How a rebinding ended.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct RebindResult {
    /// The action's name.
    pub action: String,
    /// The hash of that name.
    pub action_hash: u64,
    /// The button that is now its only one.
    pub binding: InputBinding,
}

#[derive(Default)]
pub(crate) struct Actions {
    /// Each action after the hash of its name, sorted by that.
    all: Vec<(u64, Action)>,
    /// The place of the action that waits for a button.
    pub(crate) rebinding: Option<usize>,
    pub(crate) result: Option<RebindResult>,
}

impl Actions {
    pub(crate) fn new(actions: &[Action]) -> Self {
        let hashed = actions.iter().map(|a| (string_to_u64(&a.name), a.clone()));
        let mut all: Vec<_> = hashed.collect();
        all.sort_by_key(|&(hash, _)| hash);
        Self {
            all,
            ..Self::default()
        }
    }

    fn find(&self, hash: u64) -> Option<usize> {
        self.all.binary_search_by_key(&hash, |entry| entry.0).ok()
    }

    pub(crate) fn get(&self, hash: u64) -> Option<&Action> {
        Some(&self.all[self.find(hash)?].1)
    }

    pub(crate) fn start_rebind(&mut self, hash: u64) {
        if let Some(place) = self.find(hash) {
            (self.rebinding, self.result) = (Some(place), None);
        }
    }

    /// Hands a new press to the action that waits for one, if any does.
    pub(crate) fn offer(&mut self, binding: InputBinding) {
        if let Some(place) = self.rebinding.take() {
            let (hash, action) = &mut self.all[place];
            action.bindings = vec![binding].into();
            self.result = Some(RebindResult {
                action: action.name.to_string(),
                action_hash: *hash,
                binding,
            });
        }
    }

    /// Says that no action is called `name`, and which is nearest.
    pub(crate) fn explain_miss(&self, name: &str) -> String {
        let wanted = name.to_lowercase();
        let names = self.all.iter().map(|(_, action)| &*action.name);
        let distances =
            names.map(|name| (strsim::osa_distance(&wanted, &name.to_lowercase()), name));
        let advice = match distances.min() {
            Some((_, near)) => format!("the nearest is `{near}`"),
            None => "the project has none".to_owned(),
        };
        format!("`input_map.toml` has no action `{name}`; {advice}")
    }
}
