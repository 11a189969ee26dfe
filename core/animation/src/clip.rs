//! The baked form of a clip. The keys of all tracks lie in flat arrays.

use perro_assets::{Asset, Kind};
use perro_ids::AnimationID;
use rkyv::{Archive, Serialize};

use crate::Property;

/// A `.panim` file, or a glTF animation.
#[derive(Clone, Debug, Default, PartialEq, Archive, Serialize)]
pub struct Clip {
    /// Its own name.
    pub name: String,
    /// Frames a second. Above 0.
    pub fps: f32,
    /// The highest frame. With [`Self::smooth`] it need not be whole.
    pub last_frame: f32,
    /// Whether `times` are seconds, sampled at the very playhead, and a loop wraps at
    /// `last_frame`. If not they are frames, sampled whole, and a loop wraps one frame later.
    pub smooth: bool,
    /// What a player's bindings name.
    pub objects: Vec<Object>,
    /// Added by [`Self::add_track`].
    pub tracks: Vec<Track>,
    /// When each key is. Within a track they never fall.
    pub times: Vec<f32>,
    /// How each key leads to the next.
    pub curves: Vec<Curve>,
    /// The numbers of each key.
    pub values: Vec<f32>,
    /// The asset paths that keys name: their value is an index here.
    pub paths: Vec<String>,
    /// In frame order, and then in text order.
    pub events: Vec<Event>,
    /// Where its parts are written.
    pub origin: Origin,
}

/// The places that messages about a playing clip point to. A clip that is not text has none.
#[derive(Clone, Debug, Default, PartialEq, Archive, Serialize)]
pub struct Origin {
    /// The file.
    pub file: String,
    /// The line of each object.
    pub objects: Vec<u32>,
    /// The line of each track's first key.
    pub tracks: Vec<u32>,
    /// The line of each event.
    pub events: Vec<u32>,
}

/// Something that a clip moves.
#[derive(Clone, Debug, PartialEq, Archive, Serialize)]
pub struct Object {
    /// Its name in bindings.
    pub name: String,
    /// The node type that it was written for, such as `Skeleton3D`.
    pub node_type: String,
}

/// The part of an object that a track moves.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Archive, Serialize)]
pub enum Target {
    /// The node itself.
    Node,
    /// A bone of a skeleton node.
    BoneIndex(u32),
    /// The first bone of this name.
    BoneName(String),
}

/// What a track moves.
#[derive(Clone, Debug, PartialEq, Archive, Serialize)]
pub struct Channel {
    /// An index in [`Clip::objects`].
    pub object: u32,
    /// A bone has only the transform properties.
    pub target: Target,
    /// The value.
    pub property: Property,
    /// Whether a node's transform is an offset from where it is, and a bone's rotation from its
    /// rest pose, as in `.panim`. If not they are absolute, as in glTF. All else is absolute.
    pub relative: bool,
}

/// The keys of one [`Channel`].
#[derive(Clone, Debug, PartialEq, Archive, Serialize)]
pub struct Track {
    /// What it moves.
    pub channel: Channel,
    /// Where it starts in [`Clip::times`] and [`Clip::curves`].
    pub first_key: u32,
    /// At least 1.
    pub key_count: u32,
    /// Where it starts in [`Clip::values`].
    pub first_value: u32,
    /// The numbers in one value: [`Property::width`], or the count of morph targets.
    pub width: u32,
    /// Whether each key is three values, as in glTF: in-tangent, value, out-tangent.
    pub tangents: bool,
}

/// The way from a key to the next.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Archive, Serialize)]
#[rkyv(derive(Clone, Copy, Debug, PartialEq, Eq))]
pub enum Curve {
    /// Holds the key.
    Step,
    /// At an even pace; rotations along the shortest arc.
    Linear,
    /// Starts slowly.
    EaseIn,
    /// Ends slowly.
    EaseOut,
    /// Starts and ends slowly.
    EaseInOut,
    /// glTF's cubic spline. Only in a track with [`Track::tangents`].
    Cubic,
}

/// Something that happens when the playhead reaches a frame.
#[derive(Clone, Debug, PartialEq, Archive, Serialize)]
pub struct Event {
    /// The frame.
    pub frame: u32,
    /// What happens.
    pub action: Action,
    /// The signal, method or variable.
    pub name: String,
    /// The parameters, or the one value.
    pub arguments: Vec<Argument>,
}

/// What an [`Event`] does. The numbers are indices in [`Clip::objects`].
#[derive(Clone, Copy, Debug, PartialEq, Archive, Serialize)]
pub enum Action {
    /// Emits a global signal.
    Signal,
    /// Calls a method of an object's script.
    Call(u32),
    /// Sets a variable of an object's script.
    Set(u32),
}

/// A value that an [`Event`] passes.
#[derive(Clone, Debug, PartialEq, Archive, Serialize)]
#[allow(missing_docs)]
pub enum Argument {
    /// A reference to nothing.
    Null,
    Bool(bool),
    Number(f32),
    Text(String),
    Vector2([f32; 2]),
    Vector3([f32; 3]),
    Quaternion([f32; 4]),
    Transform2D(crate::Place),
    Transform3D(crate::Place),
    /// The node that is bound to an object.
    Node(String),
    /// A field of that node, as it is when the event fires.
    Field(String, String),
}

impl Clip {
    /// An empty clip whose keys are at times in seconds. Its frames, which only seeks count in,
    /// are 60 to a second.
    pub fn in_seconds(name: &str) -> Self {
        Self {
            name: name.to_owned(),
            fps: 60.0,
            smooth: true,
            ..Self::default()
        }
    }

    /// Adds a track, and lengthens the clip to hold it. `keys` are each key's time and curve, and
    /// `values` the same count of numbers for each. If the first curve is [`Curve::Cubic`], they
    /// hold tangents. Nothing is added without keys.
    pub fn add_track(
        &mut self,
        channel: Channel,
        keys: impl IntoIterator<Item = (f32, Curve)>,
        values: &[f32],
    ) {
        let first_key = self.times.len();
        for (time, curve) in keys {
            self.times.push(time);
            self.curves.push(curve);
        }
        let Some(&end) = self.times[first_key..].last() else {
            return;
        };
        let key_count = self.times.len() - first_key;
        let tangents = self.curves[first_key] == Curve::Cubic;
        self.tracks.push(Track {
            channel,
            first_key: first_key as u32,
            key_count: key_count as u32,
            first_value: self.values.len() as u32,
            width: (values.len() / key_count / if tangents { 3 } else { 1 }) as u32,
            tangents,
        });
        self.values.extend_from_slice(values);
        let frames = if self.smooth { end * self.fps } else { end };
        self.last_frame = self.last_frame.max(frames);
    }
}

impl ArchivedTrack {
    /// Its place in [`Clip::times`] and [`Clip::curves`].
    pub fn keys(&self) -> std::ops::Range<usize> {
        let first = self.first_key.to_native() as usize;
        first..first + self.key_count.to_native() as usize
    }

    /// The numbers from one key to the next in [`Clip::values`].
    pub fn stride(&self) -> usize {
        self.width.to_native() as usize * if self.tangents { 3 } else { 1 }
    }

    fn check(&self, clip: &ArchivedClip) -> Result<(), &'static str> {
        let property = Property::from(&self.channel.property);
        let (times, curves) = (clip.times.get(self.keys()), clip.curves.get(self.keys()));
        let (Some(times @ [_, ..]), Some(curves)) = (times, curves) else {
            return Err("a track's keys are missing");
        };
        let values = (clip.values.get(self.first_value.to_native() as usize..))
            .and_then(|rest| rest.get(..self.stride().checked_mul(times.len())?))
            .ok_or("a track's values are missing")?;
        let width = self.width.to_native() as usize;
        let is_path = |index: f32| index >= 0.0 && (index as usize) < clip.paths.len();
        let on_node = matches!(self.channel.target, ArchivedTarget::Node);

        if self.channel.object.to_native() as usize >= clip.objects.len() {
            Err("a track's object does not exist")
        } else if width == 0 || property.width().is_some_and(|wanted| wanted != width) {
            Err("a track's values have the wrong length")
        } else if !on_node && !property.is_transform() {
            Err("a bone's track is not of its transform")
        } else if !times.iter().all(|time| time.to_native().is_finite()) || !times.is_sorted() {
            Err("a track's keys are out of order")
        } else if !self.tangents && curves.contains(&ArchivedCurve::Cubic) {
            Err("a spline has no tangents")
        } else if property.asset().is_some() && !values.iter().all(|it| is_path(it.to_native())) {
            Err("a key's path does not exist")
        } else {
            Ok(())
        }
    }
}

impl Asset for Clip {
    const KIND: Kind = Kind::Clip;
    type Id = AnimationID;

    fn check(clip: &ArchivedClip) -> Result<(), &'static str> {
        let (fps, last) = (clip.fps.to_native(), clip.last_frame.to_native());
        if !(fps > 0.0 && fps.is_finite() && last >= 0.0 && last.is_finite()) {
            return Err("its rate or length is not a positive number");
        }
        let fits = |event: &ArchivedEvent| match event.action {
            ArchivedAction::Signal => true,
            ArchivedAction::Call(object) | ArchivedAction::Set(object) => {
                (object.to_native() as usize) < clip.objects.len()
            }
        };
        if !clip.events.iter().all(fits) || !clip.events.is_sorted_by_key(|it| it.frame) {
            return Err("its events are out of order, or name no object");
        }
        if clip.smooth && !clip.events.is_empty() {
            return Err("it has events, but no whole frames");
        }
        clip.tracks.iter().try_for_each(|track| track.check(clip))
    }
}
