//! Moving pictures: what a camera sees, worlds within the world, video and webcams.

use std::borrow::Cow;

use perro_ids::{NodeID, TextureID};
use perro_math::{Color, Quaternion, UVector2, Vector2, Vector3};

use super::groups::{flips_2d, tint};
use super::ui::Radius;
use super::{CameraProjection, Node2D, Node3D, PostProcessSet, UiImageScaleMode, UiNode};
use crate::declare::{both, declare};

/// The table itself declares `resolution`.
macro_rules! target {
    ($($table:tt)*) => { declare! { $($table)*
        /// The picture's width in pixels.
        key width => resolution.x, range(1.0, 8192.0);
        /// The picture's height in pixels.
        key height => resolution.y, range(1.0, 8192.0);
        /// Width over height. With 0, that of the resolution.
        aspect_ratio | ratio: f32;
        /// How the picture meets a box of another shape.
        aspect_mode | scale_mode | image_scale: UiImageScaleMode = UiImageScaleMode::Fit;
        /// Effects on the finished picture.
        post_processing: PostProcessSet;
        /// Whether the picture is drawn.
        enabled | active: bool = true;
    } };
}

macro_rules! rounded {
    ($($table:tt)*) => { tint! { $($table)*
        /// How round the corners are, from 0 to 1.
        script corner_radius: f32;
        /// How round the corners are.
        key corner_radius | radius => |node, radius: Radius| node.corner_radius = radius.0;
    } };
}

declare! {
    /// The picture of a camera or a webcam.
    record CameraStream {
        /// The `Camera2D`, `Camera3D` or `Webcam`. A camera need not be active.
        camera | camera_id | source_camera | source | webcam: NodeID;
        /// The picture's size in pixels.
        resolution: UVector2 = UVector2::new(512, 512), range(1.0, 8192.0);
        use target;
    }
}

macro_rules! stream {
    ($($table:tt)*) => { declare! { $($table)*
        /// The picture.
        script stream: CameraStream;
        flat "" => stream;
    } };
}

declare! {
    /// Shows what a camera sees, on a quad that is one unit high.
    node CameraStream2D: Node2D {
        use stream;
        use tint;
    }
}

declare! {
    /// Shows what a camera sees, on a quad.
    node CameraStream3D: Node3D {
        /// The quad, in world units.
        size: [f32; 2] = [1.0; 2];
        use stream;
        use tint;
    }
}

declare! {
    /// Shows what a camera sees.
    ui UiCameraStream: UiNode, as base {
        use stream;
        use rounded;
    }
}

macro_rules! view {
    ($($table:tt)*) => { target! { $($table)*
        /// Where the 3D descendants are seen from, unless one is an active camera.
        view_position | camera_position: Vector3 = Vector3::new(0.0, 0.0, 5.0);
        /// How that view is turned.
        view_rotation | camera_rotation: Quaternion = Quaternion::IDENTITY;
        /// The shape of that view.
        script projection: CameraProjection;
        flat "" => projection;
        /// The centre of the view of the 2D descendants.
        view_2d_position: Vector2;
        /// How that view is turned, in radians.
        view_2d_rotation: f32;
        /// The magnification of that view.
        view_2d_zoom: f32 = 1.0;
        /// The colour behind everything, in linear values.
        background | clear_color: Color = Color::TRANSPARENT;
        /// Pauses the descendants' scripts, clips and bodies while the node is hidden or disabled.
        suspend_when_hidden: bool = true;
    } };
}

declare! {
    /// The picture of a world that a node's descendants form.
    record SubView {
        /// The picture's size in pixels.
        resolution: UVector2 = UVector2::new(512, 512), range(1.0, 8192.0);
        use view;
    }
}

both! {
    /// Shows its descendants as a world of their own, on a quad.
    SubView2D, SubView3D {
        /// The quad, in world units.
        size: Vector2 = Vector2::ONE;
        /// The picture.
        script sub_view: SubView;
        flat "" => sub_view;
        use tint;
    }
}

declare! {
    /// Shows its descendants as a world of their own.
    ui UiSubView: UiNode, as base {
        /// The picture's size in pixels. With 0, an axis follows the node's.
        resolution: UVector2 = UVector2::new(0, 0), range(0.0, 8192.0);
        use view;
        use rounded;
    }
}

/// Another name for [`UiSubView`].
pub type UiViewport = UiSubView;

declare! {
    /// A video, and how it plays.
    record VideoPlayer {
        /// The file.
        source | path | video | stream: Cow<'static, str>;
        /// Whether it plays.
        playing | play | autoplay: bool = true;
        /// The opposite of `playing`.
        key paused => |video, paused: bool| video.playing = !paused;
        /// Whether it starts again at its end.
        looping | loop: bool = true;
        /// Multiplies its speed.
        fps_scale | speed | playback_speed: f32 = 1.0;
        /// Multiplies its sound.
        volume: f32 = 1.0;
        /// The frame that is shown.
        script texture: TextureID;
    }
}

both! {
    /// Plays a video on a quad.
    #[lacks = "it plays and shows nothing"]
    VideoPlayer2D, VideoPlayer3D {
        /// The quad, in world units.
        size: Vector2 = Vector2::ONE;
        /// The video.
        script video: VideoPlayer;
        flat "" => video;
        use tint;
        use flips_2d;
    }
}

declare! {
    /// Plays a video.
    #[lacks = "it plays and shows nothing"]
    ui UiVideoPlayer: UiNode, as base {
        /// The video.
        script video: VideoPlayer;
        flat "" => video;
        /// How the picture meets the node's rectangle.
        scale_mode | aspect_mode: UiImageScaleMode = UiImageScaleMode::Fit;
        /// Width over height.
        aspect_ratio | ratio: f32 = 1.0;
        use rounded;
    }
}

declare! {
    /// A camera of the player's, for a stream to show.
    #[lacks = "it opens no device, so a stream of it is blank"]
    node Webcam {
        /// Whether it may capture.
        enabled | active: bool = true;
        /// The device, and what is asked of it.
        script config: WebcamConfig;
        flat "" => config;
    }
}

declare! {
    /// A capture device, and what is asked of it.
    record WebcamConfig {
        /// The device's name. Empty stands for the first.
        device | slot | device_id | name | source | src: Cow<'static, str>;
        /// The width and height in pixels.
        key resolution => |config, size: UVector2| (config.width, config.height) = (size.x, size.y);
        /// The width in pixels.
        width: u32 = 640;
        /// The height in pixels.
        height: u32 = 480;
        /// Frames a second.
        fps | frame_rate | fps_scale: u32 = 30;
        /// Swaps left and right.
        mirror | flip_x: bool;
        /// Lets scripts read the pixels.
        cpu_frames | cpu_frame | readback: bool;
    }
}
