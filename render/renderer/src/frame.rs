//! What one frame is to show, and where.

use perro_assets::Assets;
use perro_ids::NodeID;
use perro_particles::Emitters;
use perro_screen::Wishes;
use perro_sight::Moment;
use perro_ui::Ui;
use perro_world::Nodes;

/// The size of a picture.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Size {
    /// In pixels. What passes the GPU's limit is drawn smaller.
    pub pixels: [u32; 2],
    /// That of the window which it stands for. It decides what is seen, and how large.
    pub logical: [f32; 2],
}

impl From<[u32; 2]> for Size {
    fn from(pixels: [u32; 2]) -> Self {
        let logical = pixels.map(|side| side as f32);
        Self { pixels, logical }
    }
}

/// The game as one frame leaves it.
pub struct Frame<'a> {
    /// The nodes. Nothing that scripts can see is changed.
    pub nodes: &'a mut Nodes,
    /// The user interface.
    pub ui: &'a mut Ui,
    /// The emitters of particles.
    pub emitters: &'a Emitters,
    /// The state of each body of water.
    pub stirs: Vec<perro_water::Stir>,
    /// The assets.
    pub assets: &'a Assets,
    /// What scripts want besides their nodes.
    pub wishes: &'a Wishes,
    /// Its time.
    pub time: Moment,
    /// How far through the last fixed step bodies are drawn, from 0 to 1.
    pub blend: f32,
    /// The size of the display. With `None`, or a side of 0, nothing is shown.
    pub window: Option<Size>,
    /// The pictures to read back. Each keeps its history, as for auto exposure, by its place here.
    pub shots: Vec<Shot>,
}

/// A picture to read back.
pub struct Shot {
    /// What it shows.
    pub subject: Subject,
    /// Its size.
    pub size: Size,
    /// Whether the background and the sky are left out.
    pub transparent: bool,
    /// Is given it on the render thread, in order. It is dropped uncalled if there is no picture:
    /// the subject is gone, or the GPU was lost.
    pub deliver: Box<dyn FnOnce(Pixels) + Send>,
}

/// What a shot shows.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Subject {
    /// What the window shows.
    Main,
    /// What a `Camera2D` or `Camera3D` sees, active or not.
    Camera(NodeID),
    /// What it sees in a window of this size, and whatever fits around that.
    Around(NodeID, [u32; 2]),
    /// The picture of a camera stream or sub-view, scaled to the size.
    Picture(NodeID),
}

/// A picture in memory.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Pixels {
    /// Its width and height.
    pub size: [u32; 2],
    /// Rows of sRGB and alpha from the top, with no padding. Alpha is not multiplied in.
    pub rgba: Vec<u8>,
}
