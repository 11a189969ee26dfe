//! The game's side of the render thread.

use crate::Frame;
use crate::cameras::Cameras;
use crate::painter::Painter;
use crate::stopwatch::Stopwatch;
use glam::Vec2;
use perro_gpu::{Count, Counts, Display, Gpu, GpuError, Request};
use perro_jobs::Instant;
use perro_jobs::spans::{self, Site};
use perro_sight::Sight;
use perro_world::Nodes;
use std::sync::mpsc::{Receiver, SyncSender, sync_channel};
use std::time::Duration;

/// Drawing ends when so many GPUs in a row are lost, each within `STEADY_FRAMES` of the one before.
const MOST_LOSSES: u32 = 3;
const STEADY_FRAMES: u64 = 100;
/// The pauses between attempts to open a GPU, whose driver may still be starting again.
const PAUSES: [Duration; 3] = [Duration::from_millis(500); 3];

/// Why a game cannot be drawn.
#[derive(Debug, thiserror::Error)]
pub enum DrawError {
    /// There is no GPU to use.
    #[error(transparent)]
    Gpu(#[from] GpuError),
    /// The system has no thread to spare.
    #[error("cannot start the render thread: {0}")]
    Thread(#[from] std::io::Error),
    /// The device refused a call, as it does when its memory is full.
    #[error("the GPU cannot draw the frame: {0}")]
    Refused(String),
    /// The game itself makes the device fail.
    #[error(
        "the GPU was lost {MOST_LOSSES} times in a row: {0}. \
         Its memory may be full, or a frame may take too long"
    )]
    Lost(String),
    /// The render thread is gone.
    #[error("the renderer panicked, which is a bug in Perro")]
    Panicked,
}

/// What drawing cost, without any wait. Each figure is that of the latest frame that has one.
#[derive(Clone, Copy, Debug, Default)]
pub struct Timings {
    /// Finding and copying what changed, while the game stands still.
    pub extract: Duration,
    /// Waiting for the frame before: for the render thread, the GPU or the display.
    pub wait: Duration,
    /// Recording and submitting commands, beside the game.
    pub record: Duration,
    /// The GPU's passes, after [`Drawing::time_gpu`], if it has timestamps.
    pub gpu: Option<Duration>,
    /// The size at which the window's scene was drawn.
    pub scene: Option<[u32; 2]>,
}

/// Makes what draws text and the user interface: [`overlay`](crate::overlay).
pub type MakeOverlay = fn(&Gpu) -> Box<dyn perro_canvas::Overlay>;

/// What passes between the two threads.
struct Easel {
    painter: Painter,
    display: Box<dyn Display>,
    timings: Timings,
}

impl Easel {
    fn draw(mut self: Box<Self>) -> Box<Self> {
        let _span = spans::enter(&Site::engine("engine.render", "record commands"));
        self.timings = self.painter.draw(&mut *self.display);
        self
    }
}

/// Draws a game.
pub struct Drawing {
    sight: Sight,
    cameras: Cameras,
    request: Request,
    canvas: Vec2,
    overlay: Option<MakeOverlay>,
    /// `None` once one was lost, and no other could be opened.
    gpu: Option<Gpu>,
    /// How many were lost in a row, and the frame in which the last was.
    losses: (u32, u64),
    /// `None` while the render thread has it, and after a failure.
    easel: Option<Box<Easel>>,
    /// Whether the render thread has the easel.
    is_drawing: bool,
    hand_over: SyncSender<Box<Easel>>,
    hand_back: Receiver<Box<Easel>>,
    timings: Timings,
    times_gpu: bool,
    /// The totals after the last frame that was finished, and its share of them.
    counted: Counts,
    last_counts: Counts,
}

impl Drawing {
    /// Opens a GPU for `display` and creates every built-in pipeline. `canvas` is the project's
    /// virtual canvas.
    pub fn start(
        nodes: &mut Nodes,
        mut display: Box<dyn Display>,
        request: Request,
        canvas: [u32; 2],
        overlay: Option<MakeOverlay>,
    ) -> Result<Self, DrawError> {
        let gpu = display.open_gpu(&request)?;
        let canvas = Vec2::from(canvas.map(|side| side as f32));
        let (drawn, hand_back) = sync_channel(1);
        let hand_over = match perro_jobs::IS_WEB {
            true => drawn,
            false => {
                let (hand_over, to_draw) = sync_channel::<Box<Easel>>(1);
                let thread = std::thread::Builder::new().name("perro render".into());
                thread.spawn(move || to_draw.iter().try_for_each(|it| drawn.send(it.draw())))?;
                hand_over
            }
        };
        Ok(Self {
            sight: Sight::new(nodes),
            cameras: Cameras::default(),
            easel: Some(Box::new(Easel {
                painter: Painter::new(gpu.clone(), canvas, overlay),
                display,
                timings: Timings::default(),
            })),
            request,
            canvas,
            overlay,
            gpu: Some(gpu),
            losses: (0, 0),
            is_drawing: false,
            hand_over,
            hand_back,
            timings: Timings::default(),
            times_gpu: false,
            counted: Counts::default(),
            last_counts: Counts::default(),
        })
    }

    /// The GPU in use. After an error of [`Self::frame`] there may be none, and this then panics.
    pub fn gpu(&self) -> &Gpu {
        self.gpu.as_ref().expect("drawing ends at its first error")
    }

    /// The time that a frame's drawing takes on the CPU.
    pub fn draw_time(&self) -> Duration {
        self.timings.extract + self.timings.record
    }

    /// The same in parts.
    pub fn timings(&self) -> Timings {
        self.timings
    }

    /// From now on, times the GPU too.
    pub fn time_gpu(&mut self) {
        self.times_gpu = true;
    }

    /// What the last frame that the render thread finished added to a count.
    pub fn count(&self, count: Count) -> u64 {
        self.last_counts.get(count)
    }

    /// Call this before each fixed step, if bodies are to be drawn between steps.
    pub fn before_step(&mut self, nodes: &Nodes) {
        self.sight.before_step(nodes);
    }

    /// And this after it.
    pub fn after_step(&mut self, nodes: &Nodes) {
        self.sight.after_step(nodes);
    }

    /// Starts to draw a frame. A GPU that was lost is replaced first.
    pub fn frame(&mut self, frame: Frame<'_>) -> Result<(), DrawError> {
        let (start, span) = (
            Instant::now(),
            spans::enter(&Site::job("draw: find changes")),
        );
        self.sight.update(frame.nodes, frame.blend);
        let following = start.elapsed();
        drop(span);
        let waiting = spans::wait();
        self.finish()?;
        drop(waiting);
        self.timings.wait = start.elapsed() - following;
        let (start, _span) = (Instant::now(), spans::enter(&Site::job("draw: extract")));
        let mut easel = self.easel.take().ok_or(DrawError::Panicked)?;
        if let Some(cause) = self.gpu().loss().map(String::from) {
            easel = Box::new(self.replace_gpu(*easel, cause, &frame)?);
            self.sight = Sight::new(frame.nodes);
            self.sight.update(frame.nodes, frame.blend);
        }
        if self.times_gpu && easel.painter.stopwatch.is_none() {
            easel.painter.stopwatch = Stopwatch::new(self.gpu());
        }
        easel.display.prepare();
        let headroom = easel.display.headroom();
        (easel.painter).extract(frame, &self.sight, &mut self.cameras, headroom);
        self.timings.extract = following + start.elapsed();
        // A browser has no render thread, so the easel comes straight back.
        let easel = if perro_jobs::IS_WEB {
            easel.draw()
        } else {
            easel
        };
        self.is_drawing = true;
        self.hand_over.send(easel).map_err(|_| DrawError::Panicked)
    }

    fn replace_gpu(
        &mut self,
        mut easel: Easel,
        cause: String,
        frame: &Frame<'_>,
    ) -> Result<Easel, DrawError> {
        let ((losses, last), now) = (self.losses, frame.time.frame);
        let is_in_a_row = now < last + STEADY_FRAMES;
        self.losses = (if is_in_a_row { losses + 1 } else { 1 }, now);
        if self.losses.0 == MOST_LOSSES {
            return Err(DrawError::Lost(cause));
        }
        frame.assets.warn(&format!(
            "warning: the GPU was lost ({cause}); drawing starts again on a new device"
        ));
        // The new device needs the memory, and Direct3D gives none while anything holds the old one.
        drop((easel.painter, self.gpu.take()));
        let mut opened = easel.display.open_gpu(&self.request);
        for pause in PAUSES {
            if opened.is_err() && !perro_jobs::IS_WEB {
                std::thread::sleep(pause);
                opened = easel.display.open_gpu(&self.request);
            }
        }
        let gpu = self.gpu.insert(opened?).clone();
        easel.painter = Painter::new(gpu, self.canvas, self.overlay);
        Ok(easel)
    }

    /// Waits until the last frame is submitted, and its shots delivered.
    pub fn finish(&mut self) -> Result<(), DrawError> {
        if std::mem::take(&mut self.is_drawing) {
            let easel = self.hand_back.recv().map_err(|_| DrawError::Panicked)?;
            self.timings = Timings {
                extract: self.timings.extract,
                ..easel.timings
            };
            self.last_counts = self.gpu().counts.since(&self.counted);
            self.easel = Some(easel);
        }
        let gpu = self.gpu.as_ref().filter(|it| it.loss().is_none());
        (gpu.and_then(Gpu::fault)).map_or(Ok(()), |fault| Err(DrawError::Refused(fault.into())))
    }
}

impl Drop for Drawing {
    /// A driver must not be at work on another thread while the process ends.
    fn drop(&mut self) {
        let _ = self.finish();
    }
}
