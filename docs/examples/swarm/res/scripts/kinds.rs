//! The three kinds of enemy, as a table.
use perro_api::prelude::*;

pub struct Kind {
    pub count: u32,
    /// How many streams it arrives in, and how wide each begins, in turns around the arena.
    pub streams: u32,
    pub width: f32,
    /// How many threads a stream is spun from.
    pub strands: u32,
    pub speed: f32,
    /// How quickly it turns.
    pub agility: f32,
    /// How much it would rather circle the ship than fly at it.
    pub swirl: f32,
    /// The distance that it tries to keep from the ship.
    pub orbit: f32,
    /// The seconds after which it gives up, and returns to the edge.
    pub lifetime: f32,
    /// The tints at the two banks of a stream, in linear light.
    pub colors: [Color; 2],
    pub points: u32,
}

const DRIFTER: Kind = Kind {
    count: 30_000,
    streams: 5,
    width: 0.09,
    strands: 11,
    speed: 190.0,
    agility: 2.6,
    swirl: 2.2,
    orbit: 135.0,
    lifetime: 8.5,
    colors: [color!("#0618ff"), color!("#0ac8ff")],
    points: 1,
};

const WEAVER: Kind = Kind {
    count: 15_000,
    streams: 3,
    width: 0.06,
    strands: 7,
    speed: 250.0,
    agility: 2.6,
    swirl: 1.7,
    orbit: 85.0,
    lifetime: 6.5,
    colors: [color!("#480aff"), color!("#ff0e48")],
    points: 2,
};

const HUNTER: Kind = Kind {
    count: 5_000,
    streams: 2,
    width: 0.025,
    strands: 4,
    speed: 310.0,
    agility: 1.2,
    swirl: 0.3,
    orbit: 0.0,
    lifetime: 5.0,
    colors: [color!("#ff1c05"), color!("#ff8c0c")],
    points: 5,
};

pub const KINDS: [Kind; 3] = [DRIFTER, WEAVER, HUNTER];
