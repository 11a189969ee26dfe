//! `look PROJECT SCENE PICTURE.png [FRAMES]` draws a scene without its scripts.
#![allow(dead_code)]

#[path = "../tests/drawn/stage.rs"]
mod stage;

fn main() {
    let args: Vec<String> = std::env::args().collect();
    let mut stage = stage::Stage::in_project(args[1].as_ref(), [960, 540]);
    stage.load(&args[2]);
    let frames = args.get(4).map_or(1, |it| it.parse().unwrap());
    let pixels = (0..frames).map(|_| stage.draw()).last().unwrap();
    std::fs::write(&args[3], pixels.png()).unwrap();
}
