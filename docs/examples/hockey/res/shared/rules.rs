// The table's measures, and the state of a match. Side 0 plays on the left, and side 1 on the right.
use perro_api::prelude::*;

pub const TICKS_PER_SECOND: u32 = 60;
pub const WINNING_SCORE: u8 = 5;
/// From the centre spot to a corner, as in `table.scn`.
pub const HALF_TABLE: Vector2 = Vector2::new(800.0, 400.0);
pub const PUCK_RADIUS: f32 = 34.0;
pub const MALLET_RADIUS: f32 = 56.0;

#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub enum Phase {
    #[default]
    Countdown,
    Play,
    Goal,
    /// One side has kept the puck for too long.
    Foul,
    Won,
    /// A player has left, so the other wins.
    Forfeit,
}

impl Phase {
    /// How many ticks it lasts. Play starts afresh whenever the puck crosses the centre line.
    pub fn ticks(self) -> u32 {
        TICKS_PER_SECOND
            * match self {
                Self::Goal | Self::Foul => 1,
                Self::Countdown => 3,
                Self::Won | Self::Forfeit => 5,
                Self::Play => 7,
            }
    }

    pub fn is_over(self) -> bool {
        matches!(self, Self::Won | Self::Forfeit)
    }
}

/// All that a client needs to show one tick.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Snapshot {
    /// The side of the player who is shown this; `None` for an onlooker.
    pub you: Option<usize>,
    pub tick: u32,
    pub phase: Phase,
    pub ticks_left: u32,
    /// Who has scored, won or been fouled.
    pub favoured: usize,
    pub score: [u8; 2],
    /// The puck's touches of mallets and of rails. As counts, they survive a skipped snapshot.
    pub hits: u8,
    pub bounces: u8,
    pub puck: Vector2,
    pub mallets: [Vector2; 2],
}

impl Snapshot {
    pub fn enter(&mut self, phase: Phase, favoured: usize) {
        (self.phase, self.ticks_left, self.favoured) = (phase, phase.ticks(), favoured);
    }

    /// Whether the match is over, and its result has been shown.
    pub fn has_ended(&self) -> bool {
        self.phase.is_over() && self.ticks_left == 0
    }

    pub fn seconds_left(&self) -> u32 {
        self.ticks_left.div_ceil(TICKS_PER_SECOND)
    }
}

/// Turns a point of the left half into its twin on `side`, and back.
pub fn mirror(point: Vector2, side: usize) -> Vector2 {
    point * Vector2::new([1.0, -1.0][side], 1.0)
}

pub fn side_of(point: Vector2) -> usize {
    usize::from(point.x > 0.0)
}

pub fn home(side: usize) -> Vector2 {
    mirror(Vector2::new(-650.0, 0.0), side)
}

/// The nearest place to `point` where that side's mallet may be.
pub fn within_half(point: Vector2, side: usize) -> Vector2 {
    let rim = Vector2::splat(MALLET_RADIUS);
    let (low, high) = (rim - HALF_TABLE, Vector2::new(0.0, HALF_TABLE.y) - rim);
    mirror(mirror(point, side).clamp(low, high), side)
}
