//! Which frames of an M4A file are the sound, and which the encoder added.

use std::ops::Range;

/// The range that iTunes's tag gives, or else the edit list.
pub(crate) fn wanted_frames(file: &[u8], rate: u32) -> Option<Range<u64>> {
    let movie = child(file, b"moov")?;
    from_tag(movie).or_else(|| from_edit_list(movie, rate))
}

fn from_tag(movie: &[u8]) -> Option<Range<u64>> {
    let meta = child(child(movie, b"udta")?, b"meta")?;
    let is_it = |item: &&[u8]| child(item, b"name").is_some_and(|name| name.ends_with(b"iTunSMPB"));
    let item = children(child(meta.get(4..)?, b"ilst")?, b"----").find(is_it)?;
    let text = str::from_utf8(child(item, b"data")?.get(8..)?).ok()?;
    let number = |index| u64::from_str_radix(text.split_whitespace().nth(index)?, 16).ok();
    let (delay, frames) = (number(1)?, number(3).filter(|&frames| frames > 0)?);
    Some(delay..delay.checked_add(frames)?)
}

fn from_edit_list(movie: &[u8], rate: u32) -> Option<Range<u64>> {
    let (track, media) = children(movie, b"trak").find_map(|track| {
        let media = child(track, b"mdia")?;
        (child(media, b"hdlr")?.get(8..12)? == b"soun").then_some((track, media))
    })?;
    // Version 1 of a box has times of 8 bytes in place of 4.
    let width_in = |body: &[u8]| if body.first() == Some(&1) { 8 } else { 4 };
    let scale_in = |header: &[u8]| number(header, 4 + 2 * width_in(header), 4);
    let frames = |time: u64, scale: u64| {
        (time.checked_mul(rate.into())?.checked_add(scale / 2)?).checked_div(scale)
    };
    let (media_header, movie_scale) = (child(media, b"mdhd")?, scale_in(child(movie, b"mvhd")?)?);
    let media_scale = scale_in(media_header)?;

    let list = child(child(track, b"edts")?, b"elst")?;
    let width = width_in(list);
    let is_pause = |edit: &&[u8]| edit[width..2 * width].iter().all(|&byte| byte == u8::MAX);
    let edit = list
        .get(8..)?
        .chunks_exact(2 * width + 4)
        .find(|edit| !is_pause(edit))?;
    let start = frames(number(edit, width, width)?, media_scale)?;
    let length = frames(number(edit, 0, width)?, movie_scale)?;
    let end = if length == 0 {
        u64::MAX
    } else {
        start.checked_add(length)?
    };

    // The edit's length is in the movie's coarse ticks. The samples' own times are exact.
    let times = [b"minf", b"stbl", b"stts"]
        .iter()
        .try_fold(media, |body, name| child(body, name))?;
    let run = |run: &[u8]| {
        number(run, 0, 4)
            .zip(number(run, 4, 4))
            .map_or(0, |(count, time)| count * time)
    };
    let exact = frames(
        times
            .get(8..)?
            .chunks_exact(8)
            .map(run)
            .fold(0, u64::saturating_add),
        media_scale,
    )?;
    let is_the_same = exact.abs_diff(end) < u64::from(rate).div_ceil(movie_scale);
    Some(start..if is_the_same { exact } else { end })
}

fn child<'a>(body: &'a [u8], name: &'static [u8; 4]) -> Option<&'a [u8]> {
    children(body, name).next()
}

/// The bodies of the boxes in `body` that have this name.
fn children<'a>(mut body: &'a [u8], name: &'static [u8; 4]) -> impl Iterator<Item = &'a [u8]> {
    let boxes = std::iter::from_fn(move || {
        let (header, size) = match number(body, 0, 4)? {
            0 => (8, body.len()),
            1 => (16, number(body, 8, 8)?.try_into().ok()?),
            size => (8, size as usize),
        };
        let whole = body.split_off(..size)?;
        Some((whole.get(4..8)?, whole.get(header..)?))
    });
    boxes.filter_map(move |(found, body)| (found == name).then_some(body))
}

fn number(bytes: &[u8], at: usize, width: usize) -> Option<u64> {
    let digits = bytes.get(at..at + width)?.iter();
    Some(digits.fold(0, |number, &byte| number << 8 | u64::from(byte)))
}
