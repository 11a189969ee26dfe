//! A capture at work. Frames go to the workers in turn and are collected in the same turn, so they
//! stay in order. Only so many are let in at a time, which bounds every queue.

use crate::error::{CaptureError, Result};
use crate::metadata::Record;
use crate::resample::resample;
use crate::writer::{Brake, Writer};
use crate::{Action, Picture, Plan, check_output, encode_png, video};
use perro_screen::capture::{CaptureProgress, FinalizedCapture, OutputSpec};
use std::collections::VecDeque;
use std::sync::mpsc::{Receiver, RecvTimeoutError, Sender, channel};
use std::thread::{Builder, JoinHandle};
use std::time::Duration;

/// The bytes of the frames that are let in together, unless [`FEWEST_PLACES`] take more.
const BUDGET: u64 = 256 << 20;
const FEWEST_PLACES: u64 = 2;
/// More would wait for the GPU or the disk.
const MOST_WORKERS: usize = 8;
/// How soon a wait notices that it should end.
const NAP: Duration = Duration::from_millis(20);

/// The place of one frame. Dropping it unused fails the capture.
pub struct Ticket(Sender<Picture>);

impl Ticket {
    /// Hands in the frame, at any size. It never waits.
    pub fn deliver(self, picture: Picture) {
        let _ = self.0.send(picture);
    }
}

enum Task {
    /// Write the next worker's frame.
    Write,
    /// Write the last frame again, until there are this many.
    RepeatUntil(u64),
    /// Add these pairs of samples, with this many a second, to the sound track.
    Sound(Vec<f32>, u32),
    Finish(OutputSpec, Record),
}

/// A capture at work. Dropping it before it has ended removes all that it wrote.
pub struct Session {
    plan: Plan,
    places: usize,
    /// The next to get a frame is first.
    workers: VecDeque<Sender<Receiver<Picture>>>,
    tasks: Option<Sender<Task>>,
    /// After each frame that was let in, how many are written.
    receipts: Receiver<u64>,
    in_flight: usize,
    progress: CaptureProgress,
    duplicates: u64,
    brake: Brake,
    writer: Option<JoinHandle<Result<FinalizedCapture>>>,
}

fn spawn<T: Send + 'static>(work: impl FnOnce() -> T + Send + 'static) -> Result<JoinHandle<T>> {
    let thread = Builder::new().name("perro capture".into());
    thread.spawn(work).map_err(CaptureError::Thread)
}

impl Session {
    /// Starts a capture that may use `cores`.
    pub fn start(plan: Plan, cores: usize) -> Result<Self> {
        plan.config.output.iter().try_for_each(check_output)?;
        let brake = Brake::default();
        let writer = Writer::new(plan.clone(), brake.clone())?;
        let (layout, transparent) = (plan.layout, plan.config.transparent);
        let bytes = |[width, height]: [u32; 2]| u64::from(width) * u64::from(height) * 4;
        let cores = cores.clamp(1, MOST_WORKERS);
        let affordable = BUDGET / (bytes(layout.drawn) + bytes(layout.output));
        let places = affordable.clamp(FEWEST_PLACES, cores as u64 + 3) as usize;
        let is_streaming = writer.is_streaming();
        let prepare = move |picture| {
            let rgba = resample(picture, layout.content, layout.output, transparent);
            match is_streaming {
                true => rgba,
                false => encode_png(layout.output, &rgba),
            }
        };
        let (mut workers, mut prepared) = (VecDeque::new(), Vec::new());
        for _ in 0..cores.min(places) {
            let ((give, tickets), (done, collect)) = (channel::<Receiver<Picture>>(), channel());
            let work = move |ticket: Receiver<_>| done.send(ticket.recv().ok().map(prepare));
            spawn(move || tickets.iter().try_for_each(work))?;
            workers.push_back(give);
            prepared.push(collect);
        }
        let ((tasks, to_do), (receipt, receipts)) = (channel(), channel());
        Ok(Self {
            writer: Some(spawn(move || write(writer, &to_do, &prepared, &receipt))?),
            progress: CaptureProgress {
                total: plan.frames,
                ..CaptureProgress::default()
            },
            plan,
            places,
            workers,
            tasks: Some(tasks),
            receipts,
            in_flight: 0,
            duplicates: 0,
            brake,
        })
    }

    /// What it carries out.
    pub fn plan(&self) -> &Plan {
        &self.plan
    }

    /// How far it had come at the last wait.
    pub fn progress(&self) -> CaptureProgress {
        self.progress
    }

    /// Whether it takes frames.
    pub fn is_recording(&self) -> bool {
        self.tasks.is_some()
    }

    /// Waits until a frame can be let in, or `enough` says so, and tells whether one can.
    pub fn wait_for_room(&mut self, enough: &dyn Fn() -> bool) -> bool {
        self.wait(self.places, enough)
    }

    /// Waits until every frame so far is written.
    pub fn drain(&mut self) {
        self.wait(1, &|| false);
    }

    /// Whether fewer than `frames` are in flight, or the writer has ended.
    fn wait(&mut self, frames: usize, enough: &dyn Fn() -> bool) -> bool {
        loop {
            let is_full = self.in_flight >= frames;
            let is_waiting = is_full && !enough();
            match (self.receipts).recv_timeout(if is_waiting { NAP } else { Duration::ZERO }) {
                Ok(written) => {
                    (self.progress.completed, self.in_flight) = (written, self.in_flight - 1)
                }
                Err(RecvTimeoutError::Disconnected) => return true,
                Err(RecvTimeoutError::Timeout) if !is_waiting => return !is_full,
                Err(RecvTimeoutError::Timeout) => {}
            }
        }
    }

    fn send(&self, task: Task) {
        // A writer that is gone has left its reason for `outcome`.
        let _ = self.tasks.as_ref().map(|tasks| tasks.send(task));
    }

    /// Lets the next frame in. The queues are bounded only if [`Self::wait_for_room`] came first.
    pub fn next_frame(&mut self) -> Ticket {
        let (deliver, picture) = channel();
        let _ = self.workers[0].send(picture);
        self.workers.rotate_left(1);
        self.send(Task::Write);
        self.in_flight += 1;
        self.progress.submitted += 1;
        Ticket(deliver)
    }

    /// Adds pairs of samples to the sound track, which a video gets unless it is silent.
    pub fn hear(&mut self, samples: Vec<f32>, rate: u32) {
        self.send(Task::Sound(samples, rate));
    }

    /// Repeats the last frame, if there is one, until there are `frames`.
    pub fn repeat_until(&mut self, frames: u64) {
        if (1..frames).contains(&self.progress.submitted) {
            self.duplicates += frames - std::mem::replace(&mut self.progress.submitted, frames);
            self.send(Task::RepeatUntil(frames));
        }
    }

    /// Whether it can end in `output`, which need not be the one that it started with.
    pub fn check_ending(&self, output: &OutputSpec) -> Result<()> {
        let mut config = self.plan.config.clone();
        let first = config.output.replace(output.clone()).map(|it| it.format);
        if first.is_some_and(|first| first != output.format && video::codec(first).is_some()) {
            let conflict = "a capture that began as a video cannot end in another format";
            return Err(CaptureError::Conflict(conflict.into()));
        }
        crate::plan::check_combinations(&config)?;
        check_output(output)
    }

    /// Takes no more frames, and starts to put `output` in place. `node` is the ID of the source.
    pub fn finish(&mut self, output: OutputSpec, node: Option<u64>, actions: Vec<Action>) {
        let record = Record {
            frames: self.progress.submitted,
            duplicates: self.duplicates,
            node,
            actions,
        };
        self.send(Task::Finish(output, record));
        self.tasks = None;
    }

    /// How it ended, once. After [`Self::finish`] it waits for that until `enough` says so.
    pub fn outcome(&mut self, enough: &dyn Fn() -> bool) -> Option<Result<FinalizedCapture>> {
        let is_recording = self.is_recording();
        let has_ended = self.wait(0, &|| is_recording || enough());
        let writer = self.writer.take_if(|_| has_ended)?;
        Some(writer.join().unwrap_or(Err(CaptureError::Panicked)))
    }
}

impl Drop for Session {
    fn drop(&mut self) {
        self.brake.pull();
        self.tasks = None;
        let _ = self.writer.take().map(JoinHandle::join);
    }
}

fn write(
    mut writer: Writer,
    tasks: &Receiver<Task>,
    workers: &[Receiver<Option<Vec<u8>>>],
    receipt: &Sender<u64>,
) -> Result<FinalizedCapture> {
    let (mut workers, mut frame) = (workers.iter().cycle(), Vec::new());
    for task in tasks {
        match task {
            Task::Write => {
                let prepared = workers.next().and_then(|worker| worker.recv().ok());
                let prepared = prepared.ok_or(CaptureError::Panicked)?;
                frame = prepared.ok_or(CaptureError::NoPicture(writer.written()))?;
                writer.write(&frame)?;
                let _ = receipt.send(writer.written());
            }
            Task::RepeatUntil(frames) => {
                (writer.written()..frames).try_for_each(|_| writer.write(&frame))?;
            }
            Task::Sound(samples, rate) => writer.hear(&samples, rate)?,
            Task::Finish(_, record) if record.frames == 0 => return Err(CaptureError::Empty),
            Task::Finish(output, record) => return writer.finish(&output, &record),
        }
    }
    Err(CaptureError::Abandoned)
}
