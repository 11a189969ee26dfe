//! Where a drawn game's input comes from, and where its frames go.

mod cost;
mod gpu;

pub(crate) use gpu::quiet_mesa;

use crate::clock::{Clock, Tick};
use crate::engine::{Engine, Onlooker};
use crate::error::RunError;
use crate::run::Setup;
use perro_assets::Assets;
use perro_baked::FrameRateCap;
use perro_input::{Input, InputEvent};
use perro_math::Vector2;
use perro_render::{Drawing, Frame, Moment, Offscreen, Shot, Size};
use perro_scripting::{Scripts, SharedPicture, WindowRequest};
use perro_world::Nodes;
use std::sync::Arc;
use std::time::{Duration, Instant};

pub(crate) struct Screen {
    drawing: Drawing,
    /// That of the display; `None` while nothing is to be shown.
    pub(crate) size: Option<Size>,
    /// The input of the next frame.
    pub(crate) events: Vec<InputEvent>,
    /// What is to be read back from the next frame that is drawn.
    pub(crate) shots: Vec<Shot>,
    cap: FrameRateCap,
    assets: Arc<Assets>,
    picture: &'static SharedPicture,
    frames: u64,
    /// The game's time in the first frame, from which shaders count.
    first: Option<Duration>,
}

impl Screen {
    /// Call this before the first scene loads, whose scripts may ask for the viewport's size.
    pub(crate) fn open(setup: &Setup<'_>, engine: &mut Engine) -> Result<Self, RunError> {
        let canvas = setup.settings.graphics.aspect_ratio.canvas();
        let size = setup.environment.offscreen.unwrap_or(canvas);
        let display = Box::new(Offscreen::default());
        let drawing = Drawing::start(engine.part(), display, gpu::request(setup), canvas)?;
        setup.boot.note(&gpu::describe(drawing.gpu()));
        let viewport = Vector2::new(size[0] as f32, size[1] as f32);
        (engine.part::<Input>()).begin_frame(&[InputEvent::Resized(viewport)]);
        engine.part::<Scripts>().window = Some(Default::default());
        setup.picture.lock().is_drawn = true;
        Ok(Self {
            drawing,
            size: Some(size.into()),
            events: Vec::new(),
            shots: Vec::new(),
            cap: setup.settings.runtime.frame_rate_cap,
            assets: engine.part::<Arc<Assets>>().clone(),
            picture: setup.picture,
            frames: 0,
            first: None,
        })
    }

    /// Does what scripts have asked of the window, and hears what the player has done.
    pub(crate) fn serve(&mut self, engine: &mut Engine, clock: &mut Clock) {
        let link = engine.part::<Scripts>().window.get_or_insert_default();
        for request in link.requests.drain(..) {
            if let WindowRequest::Cap(cap) = request {
                self.cap = cap;
            }
        }
        clock.set_cap(self.cap);
    }

    pub(crate) fn is_closed(&self) -> bool {
        false
    }

    pub(crate) fn run_frame(&mut self, engine: &mut Engine, tick: Tick) -> Result<(), RunError> {
        self.simulate(engine, tick);
        self.draw(engine, tick)
    }

    pub(crate) fn simulate(&mut self, engine: &mut Engine, tick: Tick) {
        match tick.blend {
            Some(_) => engine.run_frame(tick, &self.events, &mut self.drawing),
            None => engine.run_frame(tick, &self.events, &mut ()),
        }
        self.events.clear();
    }

    /// Starts to draw the frame that was just simulated.
    pub(crate) fn draw(&mut self, engine: &mut Engine, tick: Tick) -> Result<(), RunError> {
        let (start, mut picture) = (Instant::now(), self.picture.lock());
        let first = *self.first.get_or_insert(tick.elapsed);
        self.drawing.frame(Frame {
            nodes: engine.part(),
            assets: &self.assets,
            wishes: &picture.wishes,
            time: Moment {
                elapsed: (tick.elapsed - first).as_secs_f64(),
                delta: tick.delta,
                frame: self.frames,
            },
            blend: tick.blend.unwrap_or(1.0),
            window: self.size,
            shots: std::mem::take(&mut self.shots),
        })?;
        picture.wishes.shapes.clear();
        self.frames += 1;
        cost::record(engine.part(), &self.drawing, start.elapsed());
        Ok(())
    }

    /// Waits until the last frame is drawn.
    pub(crate) fn finish(&mut self) -> Result<(), RunError> {
        Ok(self.drawing.finish()?)
    }
}

impl Onlooker for Drawing {
    fn before_step(&mut self, nodes: &Nodes) {
        Drawing::before_step(self, nodes);
    }

    fn after_step(&mut self, nodes: &Nodes) {
        Drawing::after_step(self, nodes);
    }
}
