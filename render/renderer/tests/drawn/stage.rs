//! A renderer over scenes without scripts, and the pictures that it draws.

use std::collections::BTreeMap;
use std::path::Path;
use std::sync::{Arc, Mutex};

use perro_assets::{AssetPath, AssetSource, Assets, Bytes, Files, Import, Imported, Kind};
use perro_baked::{ArchivedScene, Settings};
use perro_gpu::{Clock, Gpu};
use perro_ids::NodeID;
use perro_renderer::{Renderer, Request};
use perro_screen::Picture;
use perro_world::{Nodes, Template};

pub struct Stage {
    pub nodes: Nodes,
    pub assets: Assets,
    pub picture: Picture,
    pub gpu: Gpu,
    pub renderer: Renderer,
    pub request: Request,
    pub clock: Clock,
    source: Arc<Source>,
}

struct Source {
    files: Box<dyn Files + Send>,
    warnings: Mutex<Vec<String>>,
}

impl AssetSource for Source {
    fn find(&self, file: &str) -> Result<(), String> {
        self.files.read(file).map(drop).map_err(|it| it.to_string())
    }

    fn read(&self, kind: Kind, path: &str) -> Result<Bytes, String> {
        let AssetPath { file, suffix } = AssetPath::split(path);
        let (job, suffix) = if suffix == AssetPath::LINEAR {
            (path, "")
        } else {
            (file, suffix)
        };
        let bytes = self.files.read(file).map_err(|it| it.to_string())?;
        let mut parts = self.import(kind, job, &bytes)?.parts.into_iter();
        let part = parts.find(|part| part.suffix == suffix && part.kind == kind);
        Ok(part
            .ok_or(format!("`{path}` is not {}", kind.noun()))?
            .bytes)
    }

    fn import(&self, _: Kind, path: &str, bytes: &[u8]) -> Result<Imported, String> {
        let mut import = Import::new(path, bytes, &*self.files);
        let (_, importer) = perro_import::format_of(import.path.file).ok_or("no importer")?;
        importer(&mut import).map_err(|it| it.to_string())?;
        Ok(import.out)
    }

    fn paths(&self) -> Vec<String> {
        Vec::new()
    }

    fn warn(&self, message: &str) {
        eprintln!("{message}");
        self.warnings.lock().unwrap().push(message.to_owned());
    }
}

impl Stage {
    /// A stage for files in memory, named from below `res/`. It starts in `main.scn`.
    pub fn of(files: &[(&str, impl AsRef<[u8]>)], settings: &Settings, size: [u32; 2]) -> Self {
        let files = files
            .iter()
            .map(|(name, it)| (format!("res://{name}"), it.as_ref().to_vec()));
        let mut stage = Self::new(files.collect::<BTreeMap<_, _>>(), settings, size);
        stage.load("res://main.scn");
        stage
    }

    /// An empty stage for the project in a folder.
    pub fn in_project(folder: &Path, size: [u32; 2]) -> Self {
        let settings = perro_project::load(folder, &mut Vec::new()).unwrap();
        Self::new(
            perro_source::ResFolder::scan(folder).unwrap(),
            &settings,
            size,
        )
    }

    fn new(files: impl Files + Send + 'static, settings: &Settings, size: [u32; 2]) -> Self {
        let gpu = Gpu::new(&Gpu::instance(), None, settings.graphics.power_preference).unwrap();
        let (mut nodes, files) = (Nodes::new(), Box::new(files));
        let source = Arc::new(Source {
            files,
            warnings: Mutex::default(),
        });
        Self {
            renderer: Renderer::new(&gpu, settings, &mut nodes),
            assets: Assets::new(source.clone()),
            picture: Picture::default(),
            request: Request {
                size,
                logical: size.map(|it| it as f32),
                source: NodeID::nil(),
                transparent: false,
            },
            clock: Clock::default(),
            nodes,
            gpu,
            source,
        }
    }

    /// Adds a scene's nodes.
    pub fn load(&mut self, path: &str) {
        let bytes = Box::leak(Box::new(self.source.read(Kind::Scene, path).unwrap()));
        let template = Template::new(ArchivedScene::read(bytes).unwrap(), &self.assets).unwrap();
        self.nodes
            .instantiate(&template, &self.assets, &mut Vec::new());
    }

    pub fn node(&self, name: &str) -> NodeID {
        self.nodes.find(NodeID::nil(), name).unwrap()
    }

    pub fn warnings(&self) -> Vec<String> {
        self.source.warnings.lock().unwrap().clone()
    }

    /// Draws the next frame.
    pub fn draw(&mut self) -> Pixels {
        let Self {
            nodes,
            assets,
            picture,
            gpu,
            renderer,
            clock,
            ..
        } = self;
        renderer.extract(nodes, assets, picture, *clock, self.request);
        let texture = renderer.draw().texture().clone();
        *clock = Clock {
            elapsed: clock.elapsed + 1.0 / 60.0,
            delta: 1.0 / 60.0,
            frame: clock.frame + 1,
        };

        let (width, height) = (texture.width(), texture.height());
        let stride = (width * 4).next_multiple_of(wgpu::COPY_BYTES_PER_ROW_ALIGNMENT);
        let buffer = &gpu.buffer(
            "picture",
            (stride * height).into(),
            wgpu::BufferUsages::MAP_READ,
        );
        let layout = wgpu::TexelCopyBufferLayout {
            bytes_per_row: Some(stride),
            ..Default::default()
        };
        let mut encoder = gpu.device.create_command_encoder(&Default::default());
        encoder.copy_texture_to_buffer(
            texture.as_image_copy(),
            wgpu::TexelCopyBufferInfo { buffer, layout },
            texture.size(),
        );
        gpu.queue.submit([encoder.finish()]);
        buffer.map_async(wgpu::MapMode::Read, .., Result::unwrap);
        gpu.device
            .poll(wgpu::PollType::wait_indefinitely())
            .unwrap();
        let bytes = buffer.get_mapped_range(..).unwrap();
        let rows = bytes
            .chunks(stride as usize)
            .map(|row| &row[..width as usize * 4]);
        Pixels {
            width,
            height,
            bytes: rows.flatten().copied().collect(),
        }
    }
}

/// A picture in sRGB bytes.
#[derive(PartialEq)]
pub struct Pixels {
    pub width: u32,
    pub height: u32,
    pub bytes: Vec<u8>,
}

impl Pixels {
    /// The pixel at `x` from the left and `y` from the top.
    pub fn at(&self, x: u32, y: u32) -> [u8; 4] {
        self.bytes.as_chunks().0[(y * self.width + x) as usize]
    }

    pub fn png(&self) -> Vec<u8> {
        let mut file = Vec::new();
        let mut encoder = png::Encoder::new(&mut file, self.width, self.height);
        encoder.set_color(png::ColorType::Rgba);
        encoder
            .write_header()
            .unwrap()
            .write_image_data(&self.bytes)
            .unwrap();
        file
    }
}
