//! What is kept between runs of the game, and its form as JSON.
use perro_api::prelude::*;

pub const LANGUAGES: [&str; 2] = ["en", "es"];
pub const FULL_VOLUME: i64 = 10;

// JSON gives whole numbers back as `i64`, so the fields have that type.
#[derive(Clone, Debug, PartialEq, Variant)]
#[variant(mode = "object")]
pub struct Save {
    pub language: String,
    pub music: i64,
    pub effects: i64,
    /// One for each level that was won, in order.
    pub records: Vec<Record>,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Variant)]
#[variant(mode = "object")]
pub struct Record {
    pub millis: i64,
    pub fireflies: i64,
}

impl Default for Save {
    fn default() -> Self {
        Self { language: LANGUAGES[0].into(), music: 6, effects: 8, records: Vec::new() }
    }
}

impl Save {
    /// Gives `None` for anything that the game could not have written.
    pub fn from_json(text: &str) -> Option<Self> {
        let save: Self = JSONMod::parse(text).ok()?.parse().ok()?;
        let is_sound = LANGUAGES.contains(&save.language.as_str())
            && [save.music, save.effects].iter().all(|volume| (0..=FULL_VOLUME).contains(volume))
            && save.records.len() <= crate::game::LEVELS as usize
            && save.records.iter().all(|record| record.millis > 0 && record.fireflies >= 0);
        is_sound.then_some(save)
    }

    pub fn record(&self, level: u32) -> Option<Record> {
        self.records.get(level as usize - 1).copied()
    }

    /// Keeps the least time and the most fireflies, which may come from different runs.
    pub fn add_run(&mut self, level: u32, run: Record) {
        match self.records.get_mut(level as usize - 1) {
            Some(best) => {
                *best = Record { millis: best.millis.min(run.millis), fireflies: best.fireflies.max(run.fireflies) }
            }
            None => self.records.push(run),
        }
    }
}

/// A time as `m:ss.t`.
pub fn clock(millis: i64) -> String {
    format!("{}:{:02}.{}", millis / 60_000, millis / 1000 % 60, millis / 100 % 10)
}
