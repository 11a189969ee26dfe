//! The part of the runner that these modules use.

use crate::{Background, Roots};
use std::sync::OnceLock;

static INSTALLED: OnceLock<&'static Services> = OnceLock::new();

/// What a game has one of.
pub struct Services {
    /// Where paths lead.
    pub roots: Roots,
    /// The threads of [`spawn`](crate::jobs::spawn).
    pub background: Background,
}

/// Makes this copy of the crate use `services`. Only a call before any other has an effect.
pub fn install(services: &'static Services) {
    INSTALLED.get_or_init(|| services);
}

/// What was installed. Outside a game, as in a script's own tests, only absolute paths lead anywhere.
pub fn services() -> &'static Services {
    INSTALLED.get_or_init(|| {
        Box::leak(Box::new(Services {
            roots: Roots::default(),
            background: Background::new(perro_jobs::machine_cores(), false),
        }))
    })
}
