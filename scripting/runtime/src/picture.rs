//! What scripts ask of the picture. `ctx.res` has no way to the game, so this is shared as a static.

use perro_ids::NodeID;
use perro_screen::{HdrMode, HdrStatus, Wishes};
use std::sync::{Mutex, MutexGuard, OnceLock, PoisonError};

static INSTALLED: OnceLock<&'static SharedPicture> = OnceLock::new();

/// What scripts and the renderer tell each other.
#[derive(Debug, Default)]
pub struct Picture {
    /// What is to be drawn. Whoever draws clears its shapes.
    pub wishes: Wishes,
    /// The mode that the project or a script asked for.
    pub hdr: HdrMode,
    /// What came of that, if there is a window.
    pub hdr_status: Option<HdrStatus>,
    /// False in a headless game.
    pub is_drawn: bool,
    /// The pictures to save of this frame. Whoever draws takes them.
    pub stills: Vec<Still>,
}

/// A picture to save.
#[derive(Debug)]
pub struct Still {
    /// What it shows.
    pub of: StillOf,
    /// Where it goes.
    pub path: String,
}

/// What a saved picture shows.
#[derive(Clone, Copy, Debug)]
pub enum StillOf {
    /// What a camera sees, at this size or else the window's.
    Camera(NodeID, Option<[u32; 2]>),
    /// The picture of a camera stream.
    Stream(NodeID),
}

/// The one [`Picture`] of a game.
#[derive(Debug, Default)]
pub struct SharedPicture(Mutex<Picture>);

impl SharedPicture {
    /// No script may run while this is held.
    pub fn lock(&self) -> MutexGuard<'_, Picture> {
        self.0.lock().unwrap_or_else(PoisonError::into_inner)
    }
}

pub(crate) fn install(picture: &'static SharedPicture) {
    INSTALLED.get_or_init(|| picture);
}

pub(crate) fn picture() -> MutexGuard<'static, Picture> {
    INSTALLED.get_or_init(|| Box::leak(Box::default())).lock()
}
