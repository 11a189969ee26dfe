//! What stands in for the screen in a game that is built without one.

use crate::clock::{Clock, Tick};
use crate::engine::Engine;
use crate::error::RunError;
use crate::meters::Drawn;
use crate::run::{Setup, say};
use crate::system::Quit;

pub(crate) struct Screen {
    /// The input of the next frame, which only a replay gives.
    pub(crate) events: Vec<perro_input::InputEvent>,
}

impl Screen {
    pub(crate) async fn open(
        setup: &Setup<'_>,
        _: &mut Engine,
        _: &Quit,
    ) -> Result<Self, RunError> {
        if setup.sim.affects_gpu() {
            say("note: a headless game draws nothing, so of PERRO_SIM only the core count acts");
        }
        if setup.environment.offscreen.is_some() {
            say("note: a headless game draws nothing, so PERRO_OFFSCREEN does not act");
        }
        Ok(Self { events: Vec::new() })
    }

    pub(crate) fn serve(&mut self, _: &mut Engine, _: &mut Clock) {}

    pub(crate) fn is_closed(&self) -> bool {
        false
    }

    pub(crate) fn is_suspended(&self, _: &mut Engine) -> bool {
        false
    }

    pub(crate) fn is_shown(&self) -> bool {
        false
    }

    pub(crate) fn begin_frame(&mut self, _: &mut Engine, tick: Tick) -> Result<Tick, RunError> {
        Ok(tick)
    }

    pub(crate) fn simulate(&mut self, engine: &mut Engine, tick: Tick) {
        engine.run_frame(tick, &self.events, &mut ());
    }

    pub(crate) fn end_frame(&mut self, _: &mut Engine, _: Tick) -> Result<(), RunError> {
        Ok(())
    }

    pub(crate) fn drawn(&self) -> Option<Drawn> {
        None
    }

    pub(crate) fn finish(&mut self) -> Result<(), RunError> {
        Ok(())
    }
}
