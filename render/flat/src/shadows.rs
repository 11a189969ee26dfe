//! Sorts a light's casters into bins, so that a pixel tests only those on its way to the light.
//!
//! The bins of a point or spot light are sectors, and those of a ray light are strips along it.

use crate::casters::Caster;
use crate::lights::Light;
use glam::Vec2;
use std::f32::consts::{PI, TAU};
use std::ops::Range;

const MOST_BINS: usize = 256;
/// The most entries of all lists, and so of casters, which every GPU has room for.
const MOST_ENTRIES: usize = 4 << 20;
/// The share of all bins by which a caster is widened, for the GPU's rougher arithmetic.
const SLACK: f32 = 1e-3;

/// The casters and lists of one view's lights.
#[derive(Default)]
pub(crate) struct Shadows {
    pub(crate) casters: Vec<Caster>,
    pub(crate) lists: Vec<u32>,
    /// Whether a light has gone without shadows for lack of room.
    pub(crate) overflowed: bool,
    spans: Vec<(Caster, Range<i32>)>,
}

impl Shadows {
    pub(crate) fn clear(&mut self) {
        self.casters.clear();
        self.lists.clear();
    }

    /// Gives `light` its bins. No pixel is more than `depth` from the origin along a ray light.
    pub(crate) fn add(&mut self, light: &mut Light, casters: &[Caster], depth: f32) {
        let bins = (casters.len() * 4).min(MOST_BINS) as i32;
        let span = |caster: &Caster| {
            let (near, shares) = match light.range > 0.0 {
                true => sector(light, caster)?,
                false => strip(light, caster, depth)?,
            };
            let [low, high] = [shares.start - SLACK, shares.end + SLACK];
            let [low, high] = [low, high].map(|share| (share * bins as f32).floor() as i32);
            let mut caster = *caster;
            caster.near = near;
            Some((caster, low..(high + 1).min(low + bins)))
        };
        self.spans.clear();
        let finite = casters.iter().filter(|caster| caster.is_finite());
        self.spans.extend(finite.filter_map(span));
        let entries: usize = self.spans.iter().map(|(_, span)| span.len()).sum();
        if self.lists.len() + MOST_BINS + entries >= MOST_ENTRIES {
            self.overflowed = true;
        } else if entries > 0 {
            (light.first_bin, light.bins) = (self.lists.len() as u32, bins as u32);
            self.fill_bins(bins, entries);
        }
    }

    fn fill_bins(&mut self, bins: i32, entries: usize) {
        (self.spans).sort_unstable_by(|a, b| a.0.near.total_cmp(&b.0.near));
        let bins_of = |span: &Range<i32>| span.clone().map(|bin| bin.rem_euclid(bins) as usize);
        let mut next = [0; MOST_BINS + 1];
        for bin in self.spans.iter().flat_map(|(_, span)| bins_of(span)) {
            next[bin + 1] += 1;
        }
        next[0] = self.lists.len() as u32 + bins as u32 + 1;
        (0..bins as usize).for_each(|bin| next[bin + 1] += next[bin]);
        self.lists.extend(&next[..=bins as usize]);
        self.lists.resize(self.lists.len() + entries, 0);
        for (caster, span) in &self.spans {
            for bin in bins_of(span) {
                self.lists[next[bin] as usize] = self.casters.len() as u32;
                next[bin] += 1;
            }
            self.casters.push(*caster);
        }
    }
}

/// How near to a point light a caster's shadow starts, and the shares of a turn that it spans.
/// A shape is no caster for a light inside it: all its edges face away.
fn sector(light: &Light, caster: &Caster) -> Option<(f32, Range<f32>)> {
    let [start, end] = caster.ends().map(|end| end - Vec2::from(light.position));
    let line = end - start;
    let share = (-start.dot(line) / line.length_squared().max(1e-12)).clamp(0.0, 1.0);
    let distance = (start + line * share).length();
    let faces_light = match caster.radius > 0.0 {
        true => distance > caster.radius,
        false => {
            // A side that only the rim of a wide source sees still shades, unless that lies in it.
            let rim = if distance > light.source {
                light.source
            } else {
                0.0
            };
            end.perp_dot(start) > -rim * line.length()
        }
    };
    let width = caster.radius + light.source;
    let near = distance - width;
    if !(faces_light && near < light.range) {
        return None;
    }
    let margin = if near > 0.0 {
        libm::asinf(width / distance)
    } else {
        PI
    };
    let first = libm::atan2f(start.y, start.x);
    let last = first + libm::atan2f(start.perp_dot(end), start.dot(end));
    let shares = [first.min(last) - margin, first.max(last) + margin].map(|it| it / TAU + 0.5);
    (shares[0] <= shares[1]).then_some((near, shares[0]..shares[1]))
}

/// The same for a ray light, in shares of the view's width across it.
fn strip(light: &Light, caster: &Caster, depth: f32) -> Option<(f32, Range<f32>)> {
    let direction = Vec2::from(light.direction);
    let turned = |end: Vec2| Vec2::new(end.dot(direction.perp()), end.dot(direction));
    let [start, end] = caster.ends().map(turned);
    let line = end - start;
    let faces_light = caster.radius > 0.0 || -line.x > -light.source * line.y.abs();
    let near = start.y.min(end.y) - caster.radius;
    let margin = caster.radius + light.source * (depth - near);
    let sides = [start.x.min(end.x) - margin, start.x.max(end.x) + margin];
    let [low, high] = sides.map(|side| side / light.half_width / 2.0 + 0.5);
    let is_seen = faces_light && near < depth && low < 1.0 && high > 0.0;
    is_seen.then(|| (near, low.max(2.0 * SLACK)..high.min(1.0 - 2.0 * SLACK)))
}
