//! Folder names made from the game's name.
//! Whatever the name, the result is one ordinary path segment on every system.

use super::Settings;

impl Settings {
    /// The name as it appears in `.output/`: ASCII letters, digits, `-`, `_` and `.`.
    pub fn slug(&self) -> String {
        segment(&self.name, |c| {
            c.is_ascii_alphanumeric() || "-_.".contains(c)
        })
    }

    /// The folder of this game inside the player's data folder.
    pub fn save_folder(&self) -> String {
        segment(self.save_name.as_ref().unwrap_or(&self.name), |c| {
            c != ' ' && is_portable(c)
        })
    }

    /// The folder there that holds the game's `dlc` folder. It keeps its spaces.
    pub fn dlc_folder(&self) -> String {
        segment(&self.name, is_portable)
    }
}

fn is_portable(c: char) -> bool {
    !c.is_control() && !r#"/\:*?"<>|"#.contains(c)
}

fn segment(name: &str, keeps: impl Fn(char) -> bool) -> String {
    // No name and `.` both mean the parent itself, and `..` leaves it.
    if name.chars().all(|c| c == '.') {
        return "_".repeat(name.len().max(1));
    }
    let replace = |c| if keeps(c) { c } else { '_' };
    name.chars().map(replace).collect()
}
