//! Passes the engine's spans and events to the threads' trees and to the recorder.

use crate::thread::{self, Thread};
use crate::{Site, ledger, recorder};
use perro_jobs::spans::{Errand, Event, Profiler};
use std::fmt::Write;

const LONGEST_LABEL: usize = 1_024;

pub struct Hooks;

impl Profiler for Hooks {
    fn enter(&self, site: &Site, calls: usize) {
        thread::with(|thread| {
            if site.category == "engine.phase" {
                recorder::with(|recorder| recorder.frames.begin());
            }
            thread.enter_span(site, calls);
        });
    }

    fn wait(&self) -> Errand {
        thread::with(Thread::wait).unwrap_or_default()
    }

    fn help(&self, errand: Errand) {
        thread::with(|thread| thread.help(errand));
    }

    fn lend_pool(&self) {
        thread::with(Thread::lend_pool);
    }

    fn leave(&self) {
        thread::with(Thread::leave);
    }

    fn note(&self, event: Event<'_>) {
        if let Event::Marker(kind, label) = event {
            // A script's `Display` may panic, so it runs with nothing of the profiler's held.
            let mut text = thread::unseen(|| String::with_capacity(64));
            let _ = write!(text, "{label}");
            text.truncate(text.floor_char_boundary(LONGEST_LABEL));
            return thread::unseen(|| ledger::mark(kind, text));
        }
        thread::with(|thread| match event {
            Event::Gpu(name) => recorder::with(|recorder| recorder.gpu = Some(name.to_owned())),
            Event::Started => recorder::with(recorder::Recorder::end_start_up),
            Event::Ended => recorder::with(recorder::Recorder::end_play),
            Event::Frame(figures) => recorder::with(|it| it.end_frame(thread.outermost, figures)),
            // `with` has made the thread known.
            Event::Worker(_) | Event::Marker(..) => {}
        });
    }
}
