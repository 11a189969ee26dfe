// Shared lane: notes its thread, and sleeps so that every other thread gets a turn.
use perro_api::prelude::*;
use std::sync::Mutex;
use std::thread::{self, ThreadId};
use std::time::Duration;

pub static THREADS: Mutex<Vec<ThreadId>> = Mutex::new(Vec::new());

lifecycle!({
    #[parallel]
    fn on_update(&self, ctx: &mut ScriptContext<'_, API>) {
        thread::sleep(Duration::from_millis(1));
        let (mut threads, this) = (THREADS.lock().unwrap(), thread::current().id());
        if !threads.contains(&this) {
            threads.push(this);
        }
    }
});
