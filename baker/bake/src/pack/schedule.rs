//! Runs imports on all threads: the heaviest first, so that the threads end together, and only as
//! many heavy ones at once as memory bears.

use std::cmp::Reverse;
use std::fs::File;
use std::io::Read;
use std::sync::OnceLock;
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};

use perro_assets::{AssetPath, Kind};
use perro_source::ResFolder;

use super::kind_of;

/// Thread `n`, from 2 on, takes no file that weighs more than this divided by `n`.
const MEMORY: u64 = 400 << 20;

/// The result of `work` for each of `paths`, in their order.
pub(super) fn run<T: Send + Sync>(
    files: &ResFolder,
    paths: &[&String],
    work: impl Fn(&str) -> T + Sync,
) -> Vec<T> {
    let weights = paths.iter().map(|path| weight(files, path).unwrap_or(0));
    let claims = weights
        .enumerate()
        .map(|(index, weight)| (index, weight, AtomicBool::new(false)));
    let mut queue: Vec<_> = claims.collect();
    queue.sort_by_key(|job| Reverse(job.1));
    let results: Vec<_> = paths.iter().map(|_| OnceLock::new()).collect();
    perro_jobs::for_each_index(perro_jobs::threads(), &|thread| {
        let is_too_heavy = |weight| thread >= 2 && weight > MEMORY / thread as u64;
        let first = queue.partition_point(|job| is_too_heavy(job.1));
        for (index, _, is_taken) in &queue[first..] {
            if !is_taken.swap(true, Relaxed) {
                results[*index].get_or_init(|| work(paths[*index]));
            }
        }
    });
    results
        .into_iter()
        .filter_map(OnceLock::into_inner)
        .collect()
}

/// A guess at the bytes that importing a file holds at once, which its time follows too.
fn weight(files: &ResFolder, path: &str) -> Option<u64> {
    let split = AssetPath::split(path);
    let size = |path| Some(files.locate(path).ok()?.metadata().ok()?.len());
    let kind = kind_of(split.file).filter(|_| split.suffix != AssetPath::SOURCE);
    Some(match kind {
        None => size(split.file)? * 2,
        Some(Kind::Image) => match png_pixels(files, split.file) {
            Some(pixels) => pixels.saturating_mul(20),
            None => size(split.file)? * 60,
        },
        Some(Kind::Model) => {
            // A `.gltf` is small beside its buffer, which mostly has its name.
            let buffer = format!("{}.bin", split.file.rsplit_once('.')?.0);
            let buffer = files.contains(&buffer).then(|| size(&buffer)).flatten();
            (size(split.file)? + buffer.unwrap_or(0)) * 30
        }
        Some(_) => size(split.file)? * 10,
    })
}

/// A PNG's size on disk says little about its size in memory.
fn png_pixels(files: &ResFolder, path: &str) -> Option<u64> {
    let mut head = [[0; 4]; 6];
    let mut file = File::open(files.locate(path).ok()?).ok()?;
    file.read_exact(head.as_flattened_mut()).ok()?;
    let [width, height] = [head[4], head[5]].map(|side| u64::from(u32::from_be_bytes(side)));
    (head[0] == *b"\x89PNG").then_some(width * height)
}
