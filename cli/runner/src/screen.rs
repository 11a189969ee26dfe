//! Where a drawn game's input comes from, and where its frames go.

mod capture;
mod cost;
mod devices;
mod gpu;
mod window;

pub(crate) use capture::Fault as CaptureFault;
pub use devices::{GAMEPADS, GamepadsPart, SOUND, SoundPart};
pub(crate) use devices::{SHOWN_UI, ShownUi};
pub(crate) use gpu::quiet_mesa;

use crate::clock::{Clock, Tick};
use crate::engine::{Engine, Onlooker};
use crate::error::RunError;
use crate::meters::Drawn;
use crate::run::Setup;
use crate::system::Quit;
use capture::{Capture, Stills};
use perro_assets::Assets;
use perro_baked::FrameRateCap;
use perro_input::{Input, InputEvent};
use perro_jobs::Instant;
use perro_jobs::spans::{self, Event};
use perro_math::Vector2;
use perro_render::{Display, DrawError, Drawing, Frame, Moment, Offscreen, Size};
use perro_scripting::{Scripts, SharedPicture, WindowRequest};
use perro_ui::Ui;
use perro_window::Window;
use perro_world::Nodes;
use std::sync::Arc;
use std::time::Duration;

pub(crate) struct Screen {
    /// Holds the window's surface, and so is dropped first.
    drawing: Drawing,
    window: Option<Window>,
    desktop: window::Desktop,
    gamepads: Option<devices::Poll>,
    /// That of the display; `None` while nothing is to be shown.
    pub(crate) size: Option<Size>,
    /// The input of the next frame.
    pub(crate) events: Vec<InputEvent>,
    capture: Capture,
    cap: FrameRateCap,
    assets: Arc<Assets>,
    picture: &'static SharedPicture,
    frames: u64,
    /// The game's time in the first frame, from which shaders count.
    first: Option<Duration>,
}

impl Screen {
    /// Call this before the first scene loads, whose scripts may ask for the viewport's size.
    pub(crate) async fn open(
        setup: &Setup<'_>,
        engine: &mut Engine,
        quit: &Quit,
    ) -> Result<Self, RunError> {
        let canvas = setup.settings.graphics.aspect_ratio.canvas();
        let assets = engine.part::<Arc<Assets>>().clone();
        let (mut events, size) = (Vec::new(), setup.environment.offscreen);
        let (window, display): (_, Box<dyn Display>) = match size {
            Some([width, height]) => {
                events.push(InputEvent::Resized(Vector2::new(
                    width as f32,
                    height as f32,
                )));
                (None, Box::new(Offscreen::default()))
            }
            None => {
                let (mut window, mut surface) = window::open(setup, &assets)?;
                surface
                    .connect(&gpu::request(setup))
                    .await
                    .map_err(DrawError::Gpu)?;
                // A canvas learns its size from the page's next layout.
                while perro_jobs::IS_WEB && window.visible_size().is_none() {
                    crate::system::give_way().await;
                    window.listen(Default::default(), &mut events);
                }
                (Some(window), Box::new(surface))
            }
        };
        let ui = setup.wiring.parts.ui.map(|it| it.shown);
        engine.part::<Ui>().typesetter = ui.map(|it| (it.typesetter)(setup.settings));
        let mut drawing = Drawing::start(
            engine.part(),
            display,
            gpu::request(setup),
            canvas,
            ui.map(|it| it.overlay),
        )?;
        let logs = [
            &setup.environment.timing_csv,
            &setup.environment.profile_csv,
        ];
        if logs.iter().any(|it| it.is_some()) || spans::profiler().is_some() {
            drawing.time_gpu();
        }
        spans::note(Event::Gpu(&drawing.gpu().adapter.get_info().name));
        setup.boot.note(&gpu::describe(drawing.gpu()));
        setup.wiring.picture.lock().is_drawn = true;
        let capture = Capture::new(setup, engine, drawing.gpu(), quit.clone())?;
        let mut screen = Self {
            drawing,
            desktop: window::Desktop::new(ui.map(|it| (it.clipboard)())),
            gamepads: (setup.wiring.parts.gamepads.filter(|_| window.is_some()))
                .and_then(|it| it.0()),
            window,
            size: capture.follow(size.map(Size::from)),
            events,
            capture,
            cap: setup.settings.runtime.frame_rate_cap,
            assets,
            picture: setup.wiring.picture,
            frames: 0,
            first: None,
        };
        screen.exchange(engine);
        // The rest is kept for the first frame, which would forget a press that came before it.
        let is_size = |event: &mut InputEvent| matches!(event, InputEvent::Resized(_));
        let sizes = Vec::from_iter(screen.events.extract_if(.., is_size));
        engine.part::<Input>().begin_frame(&sizes);
        Ok(screen)
    }

    /// Call this before each frame, and now and then during a long wait.
    pub(crate) fn serve(&mut self, engine: &mut Engine, clock: &mut Clock) {
        self.exchange(engine);
        let refresh_rate = self.window.as_ref().and_then(Window::refresh_rate);
        let is_hidden = self.window.is_some() && self.size.is_none();
        clock.set_cap(match self.capture.is_offline() {
            true => FrameRateCap::Unlimited,
            false => pace(self.cap, refresh_rate, is_hidden),
        });
    }

    /// Does what scripts have asked of the window, and hears what the player has done.
    fn exchange(&mut self, engine: &mut Engine) {
        let mut mouse_mode = engine.part::<Input>().mouse().mode();
        // Whoever watches a replay keeps their cursor and their clipboard.
        if perro_journal::is_replaying() {
            (mouse_mode, engine.part::<Ui>().wants().copied) =
                (perro_input::MouseMode::Visible, None);
        }
        let link = engine.part::<Scripts>().window.get_or_insert_default();
        for request in link.requests.drain(..) {
            match (request, &mut self.window) {
                (WindowRequest::Cap(cap), _) => self.cap = cap,
                (request, Some(window)) => self.desktop.grant(window, request),
                (_, None) => {}
            }
        }
        if let Some(window) = &mut self.window {
            window.listen(mouse_mode, &mut self.events);
            self.size = self.capture.follow(window.visible_size().map(Size::from));
            link.refresh_rate = window.refresh_rate();
            let mut picture = self.picture.lock();
            picture.hdr_status = window.follow_hdr(picture.hdr);
            self.desktop.serve(window, engine.part::<Ui>().wants());
        }
        self.gamepads
            .iter_mut()
            .for_each(|poll| poll(None, &mut self.events));
    }

    pub(crate) fn is_closed(&self) -> bool {
        self.window.as_ref().is_some_and(Window::is_closed) || self.capture.is_done()
    }

    /// Whether the system has put the game to sleep. Its sound then stands still too.
    pub(crate) fn is_suspended(&self, engine: &mut Engine) -> bool {
        let is_suspended = self.window.as_ref().is_some_and(Window::is_suspended);
        if is_suspended {
            engine.speaker().inspect(|it| it.hush());
        }
        is_suspended
    }

    /// Whether it has a window.
    pub(crate) fn is_shown(&self) -> bool {
        self.window.is_some()
    }

    /// Completes the frame's input, and gives the tick to simulate.
    pub(crate) fn begin_frame(
        &mut self,
        engine: &mut Engine,
        tick: Tick,
    ) -> Result<Tick, RunError> {
        let tick = self.capture.begin_frame(engine, tick, &mut self.events)?;
        self.desktop
            .fill_pastes(engine.part::<Ui>().wants(), &mut self.events);
        Ok(tick)
    }

    pub(crate) fn end_frame(&mut self, engine: &mut Engine, tick: Tick) -> Result<(), RunError> {
        self.gamepads
            .iter_mut()
            .for_each(|poll| poll(Some(engine.part()), &mut self.events));
        self.capture.hear(engine);
        self.draw(engine, tick)?;
        Ok(self.capture.end_frame()?)
    }

    pub(crate) fn simulate(&mut self, engine: &mut Engine, tick: Tick) {
        match tick.blend {
            Some(_) => engine.run_frame(tick, &self.events, &mut self.drawing),
            None => engine.run_frame(tick, &self.events, &mut ()),
        }
        self.events.clear();
    }

    /// Starts to draw the frame that was just simulated.
    fn draw(&mut self, engine: &mut Engine, tick: Tick) -> Result<(), RunError> {
        let mut shots = Vec::from_iter(self.capture.shot(tick));
        let (start, mut picture) = (Instant::now(), self.picture.lock());
        let wanted = std::mem::take(&mut picture.stills);
        let stills = Stills::ask(wanted, engine.part(), self.capture.window(), &mut shots);
        let first = *self.first.get_or_insert(tick.elapsed);
        let (emitters, stirs) = (
            engine.emitters.clone(),
            engine.part::<perro_physics::PhysicsWorlds>().stirs(),
        );
        picture.wishes.lit = engine.part::<Ui>().lit();
        engine.with_ui(|ui, nodes| {
            self.drawing.frame(Frame {
                nodes,
                ui,
                emitters: &emitters.borrow(),
                stirs,
                assets: &self.assets,
                wishes: &picture.wishes,
                time: Moment {
                    elapsed: tick.elapsed.saturating_sub(first).as_secs_f64(),
                    delta: tick.delta,
                    frame: self.frames,
                },
                blend: tick.blend.unwrap_or(1.0),
                window: self.size,
                shots,
            })
        })?;
        picture.wishes.shapes.clear();
        stills.save();
        self.frames += 1;
        cost::record(engine.part(), &self.drawing, start.elapsed());
        Ok(())
    }

    pub(crate) fn drawn(&self) -> Option<Drawn> {
        Some(cost::drawn(&self.drawing))
    }

    /// Waits until the last frame is drawn, and a capture written.
    pub(crate) fn finish(&mut self) -> Result<(), RunError> {
        self.drawing.finish()?;
        Ok(self.capture.finish()?)
    }
}

/// The cap in force. A hidden window has nothing to wait for, and is held to its monitor's rate.
fn pace(cap: FrameRateCap, refresh_rate: Option<f32>, is_hidden: bool) -> FrameRateCap {
    let refresh_rate = refresh_rate.map(f64::from);
    let monitor = refresh_rate.map_or(FrameRateCap::RefreshRate, FrameRateCap::Fps);
    match cap {
        // A browser keeps that pace itself.
        FrameRateCap::RefreshRate if perro_jobs::IS_WEB => FrameRateCap::Unlimited,
        FrameRateCap::RefreshRate => monitor,
        FrameRateCap::Fps(fps) if fps <= refresh_rate.unwrap_or(60.0) => cap,
        _ if is_hidden => monitor,
        _ => cap,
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

#[cfg(test)]
mod tests {
    use super::{FrameRateCap::*, pace};

    #[test]
    fn a_hidden_window_runs_no_faster_than_its_monitor() {
        let caps = [Unlimited, RefreshRate, Fps(30.0), Fps(500.0)];
        let paces = |rate, is_hidden| caps.map(|cap| pace(cap, rate, is_hidden));
        let monitor = Fps(144.0);
        assert_eq!(
            paces(Some(144.0), false),
            [Unlimited, monitor, Fps(30.0), Fps(500.0)]
        );
        assert_eq!(
            paces(Some(144.0), true),
            [monitor, monitor, Fps(30.0), monitor]
        );
        assert_eq!(
            paces(None, true),
            [RefreshRate, RefreshRate, Fps(30.0), RefreshRate]
        );
    }
}
