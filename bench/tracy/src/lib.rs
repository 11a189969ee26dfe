//! `--profile`: a Tracy zone for each job and batch, and a mark for each frame.
//!
//! The game listens on localhost alone, and keeps nothing until a viewer connects.

use perro_jobs::spans::{self, Errand, Event, Profiler, Site};
use std::cell::RefCell;
use std::process::ExitCode;
use tracy_client::{Client, Span};

thread_local! {
    /// The open spans, with the zone of each that has one.
    static ZONES: RefCell<Vec<Option<Span>>> = const { RefCell::new(Vec::new()) };
}

struct Tracy(Client);

impl Tracy {
    fn open(zone: impl FnOnce() -> Option<Span>) {
        let zone = Client::is_connected().then(zone).flatten();
        ZONES.with_borrow_mut(|zones| zones.push(zone));
    }

    fn zone(&self, site: &Site) -> Span {
        let name = format!("{} {}", site.source.trim_start_matches("res://"), site.name);
        (self.0.clone()).span_alloc(
            Some(name.trim_start()),
            site.name,
            site.source,
            site.line,
            0,
        )
    }
}

impl Profiler for Tracy {
    fn enter(&self, site: &Site, calls: usize) {
        Self::open(|| {
            let zone = self.zone(site);
            if !site.lane.is_empty() {
                zone.emit_text(site.lane);
                zone.emit_value(calls as u64);
            }
            Some(zone)
        });
    }

    fn wait(&self) -> Errand {
        Self::open(|| None);
        Errand::default()
    }

    fn help(&self, _: Errand) {
        Self::open(|| Some(self.zone(&Site::job("shared work"))));
    }

    fn lend_pool(&self) {
        Self::open(|| None);
    }

    fn leave(&self) {
        ZONES.with_borrow_mut(Vec::pop);
    }

    fn note(&self, event: Event<'_>) {
        match event {
            Event::Frame(_) => self.0.frame_mark(),
            Event::Marker(kind, label) => {
                let mut text = format!("{kind}: {label}");
                // Tracy counts a message's bytes in 16 bits.
                text.truncate(text.floor_char_boundary(4096));
                self.0.message(&text, 0);
            }
            Event::Worker(_) | Event::Gpu(_) | Event::Started | Event::Ended => {}
        }
    }
}

/// Runs `game` with Tracy listening.
pub fn around(game: impl FnOnce() -> ExitCode) -> ExitCode {
    spans::install(Box::leak(Box::new(Tracy(Client::start()))));
    eprintln!("[perro][profile] Tracy can connect on localhost");
    game()
}
