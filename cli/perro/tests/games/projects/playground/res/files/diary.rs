//! Takes in all that it can from outside: a save, a folder, a slow job that reads the save, and the cost of frames.

use perro_api::jobs::{self, Job};
use perro_api::modules::file;
use perro_api::prelude::*;
use std::collections::HashSet;
use std::time::Duration;

const SAVE: &str = "user://diary.txt";

#[State]
struct Diary {
    pub text: String,
    pub waited: u32,
    pub cost: Duration,
    pub words: HashSet<u32>,
    job: Option<Job<String>>,
}

lifecycle!({
    fn on_init(&self, ctx: &mut ScriptContext<'_, API>) {
        let text = file::load_string(SAVE).unwrap_or_else(|error| format!("{:?}", error.kind())) + " again";
        file::save_string(SAVE, &text).unwrap();
        println!("{text}; {} file", file::read_dir("user://").unwrap().len());
        let job = jobs::spawn(|| {
            std::thread::sleep(Duration::from_millis(120));
            file::load_string(SAVE).unwrap()
        });
        with_state_mut!(ctx.run, Diary, ctx.id, |it| (it.job, it.words) = (Some(job), (0..50).collect()));
    }

    fn on_update(&self, ctx: &mut ScriptContext<'_, API>) {
        let cost = ctx.run.Time().simulation_time();
        with_state_mut!(ctx.run, Diary, ctx.id, |it| {
            it.cost += cost;
            match it.job.as_mut().map(|job| job.try_take().unwrap()) {
                Some(Some(text)) => {
                    println!("after {} frames: {text}", it.waited);
                    (it.text, it.job) = (text, None);
                }
                Some(None) => it.waited += 1,
                None if std::env::var_os("DIARY_READS_MORE").is_some() => drop(file::exists("user://other")),
                None => println!("idle"),
            }
        });
    }

    fn on_removal(&self, ctx: &mut ScriptContext<'_, API>) {
        file::save_string(SAVE, "closed").unwrap();
    }
});
