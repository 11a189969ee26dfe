//! Where a voice's frames come from.

use crate::{RATE, Reader};
use kira::Frame;
use rtrb::{Consumer, Producer, RingBuffer};
use rustysynth::{MidiFileSequencer, Synthesizer};
use std::ops::Range;
use std::sync::{Arc, Mutex, PoisonError, Weak};
use std::time::Duration;

/// The frames that are decoded ahead of a stream, and those of them before it starts.
const AHEAD: usize = 1 << 15;
const AT_FIRST: usize = 1 << 12;
const FEEDING_PAUSE: Duration = Duration::from_millis(10);
/// The most frames for which an instrument rings on after its last key.
const RINGING: usize = 5 * RATE as usize;

pub(crate) enum Supply {
    /// Samples that are read in place.
    Direct(Cursor),
    /// What the [`Feeder`] has decoded.
    Stream(Consumer<Frame>),
    /// A key that is held for some frames more; below 0, that was released so long ago.
    Note(Box<Synthesizer>, f64),
    /// A song, and the frames since it ended, unless it loops.
    Song(Box<MidiFileSequencer>, Option<usize>),
}

/// A place in a part of a sound.
pub(crate) struct Cursor {
    pub(crate) reader: Box<dyn Reader>,
    pub(crate) channels: usize,
    pub(crate) part: Range<u32>,
    pub(crate) position: u32,
    pub(crate) is_looped: bool,
}

impl Cursor {
    fn fill(&mut self, out: &mut [Frame], samples: &mut [f32]) -> usize {
        let mut done = 0;
        while done < out.len() {
            if self.position == self.part.end && self.is_looped {
                self.position = self.part.start;
            }
            let count = (out.len() - done)
                .min(samples.len() / self.channels)
                .min((self.part.end - self.position) as usize);
            if count == 0 {
                break;
            }
            let samples = &mut samples[..count * self.channels];
            self.reader.read(self.position, samples);
            fold(samples, self.channels, &mut out[done..]);
            (self.position, done) = (self.position + count as u32, done + count);
        }
        done
    }
}

/// Brings any channels, in the order of WAV, to two.
fn fold(samples: &[f32], channels: usize, out: &mut [Frame]) {
    let out = out.iter_mut();
    match channels {
        1 => out
            .zip(samples)
            .for_each(|(frame, &it)| *frame = Frame::from_mono(it)),
        2 => out
            .zip(samples.as_chunks().0)
            .for_each(|(frame, &[left, right])| *frame = Frame::new(left, right)),
        _ => out
            .zip(samples.chunks_exact(channels))
            .for_each(|(frame, all)| {
                // Four channels have no centre, and fewer than six no bass.
                let (centre, pairs) = match channels {
                    4 => (0.0, &all[2..]),
                    3 | 5 => (all[2], &all[3..]),
                    _ => (all[2], &all[4..]),
                };
                let side = |first: usize| {
                    all[first] + 0.707 * (centre + pairs.iter().skip(first).step_by(2).sum::<f32>())
                };
                *frame = Frame::new(side(0), side(1));
            }),
    }
}

/// Tells whether it is all but silent. `None` if the synthesiser has failed, as it does on a note so
/// high that one step is longer than the loop of its sample.
fn synthesise(
    out: &mut [Frame],
    samples: &mut [f32],
    mut render: impl FnMut(&mut [f32], &mut [f32]),
) -> Option<bool> {
    let (left, right) = samples.split_at_mut(samples.len() / 2);
    for chunk in out.chunks_mut(left.len()) {
        perro_jobs::catch(|| render(&mut left[..chunk.len()], &mut right[..chunk.len()])).ok()?;
        (chunk.iter_mut().zip(left.iter().zip(&*right)))
            .for_each(|(frame, (&left, &right))| *frame = Frame::new(left, right));
    }
    let is_quiet = |it: &Frame| it.left.abs().max(it.right.abs()) < 1e-5;
    Some(out.len() > 16 && out.iter().all(is_quiet))
}

impl Supply {
    /// Gives how many frames it has filled. They are fewer only at the end.
    pub(super) fn fill(
        &mut self,
        out: &mut [Frame],
        samples: &mut [f32],
        is_released: bool,
    ) -> usize {
        let is_over = match self {
            Self::Direct(cursor) => return cursor.fill(out, samples),
            Self::Stream(ring) => {
                let has_ended = ring.is_abandoned();
                let count = out
                    .iter_mut()
                    .map_while(|frame| ring.pop().ok().map(|it| *frame = it))
                    .count();
                // If the feeder is late, there is a gap.
                out[count..].fill(Frame::ZERO);
                return if has_ended { count } else { out.len() };
            }
            Self::Note(synthesiser, held) => {
                if *held >= 0.0 && (is_released || *held < out.len() as f64) {
                    synthesiser.note_off_all(false);
                    *held = -1.0;
                }
                *held -= out.len() as f64;
                let Some(is_silent) =
                    synthesise(out, samples, |left, right| synthesiser.render(left, right))
                else {
                    return 0;
                };
                *held < -(RINGING as f64) || (is_silent && *held < -1024.0)
            }
            Self::Song(sequencer, after) => {
                let Some(is_silent) =
                    synthesise(out, samples, |left, right| sequencer.render(left, right))
                else {
                    return 0;
                };
                after
                    .as_mut()
                    .filter(|_| sequencer.end_of_sequence())
                    .is_some_and(|after| {
                        *after += out.len();
                        is_silent || *after > RINGING
                    })
            }
        };
        if is_over { 0 } else { out.len() }
    }
}

type Feeds = Mutex<Vec<(Cursor, Producer<Frame>)>>;

/// Decodes compressed sounds ahead of the mixer. Its thread ends with it.
#[derive(Default)]
pub(crate) struct Feeder {
    feeds: Arc<Feeds>,
    has_thread: bool,
}

/// Tells whether there is more to come.
fn feed(cursor: &mut Cursor, ring: &mut Producer<Frame>, most: usize) -> bool {
    let (mut frames, mut samples) = ([Frame::ZERO; 1024], [0.0; 2048]);
    for _ in 0..ring.slots().min(most) / frames.len() {
        let count = cursor.fill(&mut frames, &mut samples);
        frames[..count]
            .iter()
            .for_each(|&frame| _ = ring.push(frame));
        if count < frames.len() {
            return false;
        }
    }
    !ring.is_abandoned()
}

fn feed_all(feeds: &Feeds, most: usize) {
    let mut feeds = feeds.lock().unwrap_or_else(PoisonError::into_inner);
    feeds.retain_mut(|(cursor, ring)| feed(cursor, ring, most));
}

impl Feeder {
    pub(crate) fn stream(&mut self, mut cursor: Cursor) -> Supply {
        let (mut ring, frames) = RingBuffer::new(AHEAD);
        if feed(&mut cursor, &mut ring, AT_FIRST) {
            self.feeds
                .lock()
                .unwrap_or_else(PoisonError::into_inner)
                .push((cursor, ring));
        }
        if !self.has_thread {
            let feeds: Weak<Feeds> = Arc::downgrade(&self.feeds);
            let work = move || {
                while feeds
                    .upgrade()
                    .map(|feeds| feed_all(&feeds, AT_FIRST))
                    .is_some()
                {
                    std::thread::sleep(FEEDING_PAUSE);
                }
            };
            self.has_thread = std::thread::Builder::new()
                .name("perro streams".into())
                .spawn(work)
                .is_ok();
        }
        Supply::Stream(frames)
    }

    /// Does the work of the thread, where none could be started.
    pub(crate) fn stand_in(&self) {
        if !self.has_thread {
            self.catch_up();
        }
    }

    /// Decodes now, for a mixer that does not keep to the clock.
    pub(crate) fn catch_up(&self) {
        feed_all(&self.feeds, AHEAD);
    }
}
