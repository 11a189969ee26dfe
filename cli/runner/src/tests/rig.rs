//! A game without scripts, and its pictures.

use crate::clock::Clock;
use crate::content::Content;
use crate::dev::{Folder, Reloader, Saved};
use crate::engine::{Engine, Wiring};
use image::RgbaImage;
use perro_assets::Assets;
use perro_baked::Settings;
use perro_ids::NodeID;
use perro_input::InputEvent;
use perro_nodes::NodeData;
use perro_render::{Count, Drawing, Frame, Moment, Offscreen, Request, Shot, Size, Subject};
use perro_screen::Wishes;
use perro_scripting::{Library, Options, Scripts};
use perro_ui::Ui;
use perro_world::{Nodes, Time};
use std::ops::{Deref, DerefMut};
use std::path::Path;
use std::sync::{Arc, mpsc};

static NO_SCRIPTS: Library = Library::new(&[], &[]);

/// A game that is not drawn.
pub struct Game {
    pub engine: Engine,
    pub wiring: Wiring,
    /// The input of the next frame.
    pub events: Vec<InputEvent>,
    settings: Settings,
    clock: Clock,
    folder: Option<tempfile::TempDir>,
    reloader: Reloader,
}

impl Game {
    /// A project of `files` under `res/`, which starts in `main.scn`. `graphics` is its `[graphics]`
    /// table, where anti-aliasing and ambient occlusion are off unless it says otherwise.
    pub fn new(graphics: &str, files: &[(&str, &[u8])]) -> Self {
        let folder = tempfile::tempdir().unwrap();
        let mut manifest = format!(
            "[project]\nname = \"Rig\"\nmain_scene = \"res://main.scn\"\n[graphics]\n{graphics}\n"
        );
        for key in ["anti_alias", "ssao"] {
            if !graphics.contains(key) {
                manifest += &format!("{key} = \"off\"\n");
            }
        }
        std::fs::write(folder.path().join("project.toml"), manifest).unwrap();
        std::fs::create_dir(folder.path().join("res")).unwrap();
        for (name, bytes) in files {
            std::fs::write(folder.path().join("res").join(name), bytes).unwrap();
        }
        let mut game = Self::open(folder.path(), "res://main.scn");
        game.folder = Some(folder);
        game
    }

    fn open(project: &Path, scene: &str) -> Self {
        let manifest = perro_project::Manifest::read(project, &mut Vec::new()).unwrap();
        let (files, settings) = (
            Folder::open(project, &manifest, None).unwrap(),
            manifest.settings,
        );
        let content = Content(files.clone());
        let options = Options {
            own_lane: true,
            report_misses: true,
            tracks_scenes: true,
            report: Box::new(|message| eprintln!("{message}")),
        };
        let scripts = Scripts::new(&NO_SCRIPTS, Box::new(content.clone()), options);
        let wiring = Wiring {
            parts: crate::Parts::ALL,
            picture: Box::leak(Box::default()),
            desk: Box::leak(Box::default()),
            is_audible: false,
        };
        let mut engine =
            Engine::new(&settings, scripts, content, &wiring, Time::default()).unwrap();
        engine.part::<Ui>().typesetter = Some(perro_text::typesetter(&settings));
        let scene = scene.to_owned();
        let loaded = engine.with_game(move |game| game.load_scene(&scene));
        loaded.unwrap().unwrap();
        Self {
            engine,
            wiring,
            events: Vec::new(),
            clock: Clock::new(&settings.runtime),
            folder: None,
            reloader: Reloader::new(files, &settings),
            settings,
        }
    }

    /// Writes a file under `res/`, and takes it in as a running game does.
    pub fn save(&mut self, name: &str, bytes: impl AsRef<[u8]>) {
        let project = self.folder.as_ref().expect("a project of its own").path();
        std::fs::write(project.join("res").join(name), bytes).unwrap();
        let saved = Saved::of([format!("res/{name}")]);
        let refreshed = saved.refresh(&self.reloader.folder);
        let tables = perro_tables::Tables::new(|_| None, "en", |_| {});
        self.reloader
            .files(&mut self.engine, &tables, &saved, refreshed)
            .unwrap();
    }

    pub fn nodes(&mut self) -> &mut Nodes {
        self.engine.part()
    }

    pub fn assets(&mut self) -> Arc<Assets> {
        self.engine.part::<Arc<Assets>>().clone()
    }

    pub fn find(&mut self, name: &str) -> NodeID {
        self.nodes().find(NodeID::nil(), name).expect(name)
    }

    pub fn edit<T: NodeData>(&mut self, name: &str, edit: impl FnOnce(&mut T)) {
        let id = self.find(name);
        self.nodes().with_mut(id, edit).expect("the node's type");
    }

    /// One frame of the fixed clock.
    pub fn simulate(&mut self) {
        let events = std::mem::take(&mut self.events);
        self.engine
            .run_frame(self.clock.tick_fixed(), &events, &mut ());
    }
}

/// A game that is drawn.
pub struct Rig {
    pub drawing: Drawing,
    pub game: Game,
    pub wishes: Wishes,
    /// That of the pictures.
    pub size: Size,
    time: Moment,
}

impl Deref for Rig {
    type Target = Game;

    fn deref(&self) -> &Game {
        &self.game
    }
}

impl DerefMut for Rig {
    fn deref_mut(&mut self) -> &mut Game {
        &mut self.game
    }
}

impl Rig {
    /// See [`Game::new`].
    pub fn new(graphics: &str, files: &[(&str, &[u8])]) -> Self {
        Self::without(wgpu::Features::empty(), graphics, files)
    }

    /// The same on a GPU that lacks some features.
    pub fn without(lacking: wgpu::Features, graphics: &str, files: &[(&str, &[u8])]) -> Self {
        Self::of(Game::new(graphics, files), lacking)
    }

    pub fn open(project: &Path, scene: &str, lacking: wgpu::Features) -> Self {
        Self::of(Game::open(project, scene), lacking)
    }

    fn of(mut game: Game, lacking: wgpu::Features) -> Self {
        let graphics = &game.settings.graphics;
        let request = Request {
            without: lacking,
            ..Request::of(graphics)
        };
        let (canvas, display) = (
            graphics.aspect_ratio.canvas(),
            Box::new(Offscreen::default()),
        );
        let overlay = Some(perro_render::overlay as _);
        Self {
            drawing: Drawing::start(game.nodes(), display, request, canvas, overlay).unwrap(),
            game,
            wishes: Wishes::default(),
            size: [320, 180].into(),
            time: Moment::default(),
        }
    }

    pub fn count(&self, count: Count) -> u64 {
        self.drawing.gpu().counts.get(count)
    }

    /// Simulates and draws one frame of the fixed clock.
    pub fn frame(&mut self, window: Option<Size>, shots: Vec<Shot>) {
        let game = &mut self.game;
        game.events
            .insert(0, InputEvent::Resized(self.size.logical.into()));
        game.simulate();
        let (assets, emitters) = (game.assets(), game.engine.emitters.clone());
        let stirs = game.engine.part::<perro_physics::PhysicsWorlds>().stirs();
        self.time.delta = game.engine.part::<Time>().delta;
        self.wishes.lit = game.engine.part::<Ui>().lit();
        let drawn = game.engine.with_ui(|ui, nodes| {
            self.drawing.frame(Frame {
                nodes,
                ui,
                emitters: &emitters.borrow(),
                stirs,
                assets: &assets,
                wishes: &self.wishes,
                time: self.time,
                blend: 1.0,
                window,
                shots,
            })
        });
        let drawn = drawn.and_then(|()| self.drawing.finish());
        drawn.unwrap_or_else(|error| panic!("{error}"));
        self.time.elapsed += f64::from(self.time.delta);
        self.time.frame += 1;
    }

    /// How much a total grows in the next frame.
    pub fn cost(&mut self, count: Count) -> u64 {
        let before = self.count(count);
        self.picture();
        self.count(count) - before
    }

    /// The next frame.
    pub fn picture(&mut self) -> RgbaImage {
        self.shoot(Subject::Main, false).expect("a picture")
    }

    pub fn shoot(&mut self, subject: Subject, transparent: bool) -> Option<RgbaImage> {
        let (send, receive) = mpsc::channel();
        let shot = Shot {
            subject,
            size: self.size,
            transparent,
            deliver: Box::new(move |pixels| send.send(pixels).unwrap()),
        };
        self.frame(None, vec![shot]);
        let pixels = receive.recv().ok()?;
        RgbaImage::from_raw(pixels.size[0], pixels.size[1], pixels.rgba)
    }
}

/// A scene of `nodes` under one root, each a name, a type and its keys.
/// `Ship/Flame` is a child of `Ship`.
pub fn scene(nodes: &[(&str, &str, &str)]) -> Vec<u8> {
    let mut text = String::from("$root = @Root\n[Root]\n[Node/]\n[/Root]\n");
    for (path, kind, keys) in nodes {
        let (parent, name) = path.rsplit_once('/').unwrap_or(("Root", path));
        text += &format!("[{name}]\nparent = @{parent}\n[{kind}]\n{keys}\n[/{kind}]\n[/{name}]\n");
    }
    text.into_bytes()
}

pub fn png(picture: &RgbaImage) -> Vec<u8> {
    let mut file = std::io::Cursor::new(Vec::new());
    picture
        .write_to(&mut file, image::ImageFormat::Png)
        .unwrap();
    file.into_inner()
}
