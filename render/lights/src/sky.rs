//! The skies of every world.

use crate::backdrop::Backdrops;
use crate::daylight::Daylight;
use crate::environment::{Environment, Environments};
use crate::lamps::held;
use crate::oldest::{Entry, Oldest};
use perro_gpu::{Gpu, Stage, Table, lanes};
use perro_nodes::{NodeType, Sky3D, SkyShaderPass};

/// How many params one pass can read.
const PARAMS: usize = 16;

pub(crate) struct Skies {
    pub(crate) all: Oldest<Sky>,
    pub(crate) backdrops: Backdrops,
    pub(crate) environments: Environments,
}

pub(crate) struct Sky {
    pub(crate) daylight: Daylight,
    pub(crate) pipeline: wgpu::RenderPipeline,
    pub(crate) params: Table<[[f32; 4]; PARAMS]>,
    pub(crate) environment: Option<Environment>,
    pub(crate) environment_intensity: f32,
    /// The cosine and sine of its rotation.
    pub(crate) environment_turn: [f32; 2],
    /// The files that the pipeline and the environment were made of.
    pass_paths: Vec<String>,
    environment_path: String,
}

impl Skies {
    pub(crate) fn new(gpu: &Gpu) -> Self {
        Self {
            all: Oldest::default(),
            backdrops: Backdrops::new(gpu),
            environments: Environments::new(gpu),
        }
    }

    pub(crate) fn extract(&mut self, stage: &mut Stage<'_>) {
        for entry in &mut self.all.0 {
            entry.kept.daylight.advance(stage.time.delta);
        }
        if !(stage.assets_changed || stage.sight.is_touched(&[NodeType::Sky3D])) {
            return;
        }
        let Stage { gpu, nodes, .. } = *stage;
        let new = || Sky::new(gpu, &self.backdrops);
        for Entry { seen, kept } in self.all.follow(stage, NodeType::Sky3D, new) {
            nodes.with(seen.id, |node: &Sky3D| {
                seen.visible &= node.active && node.visible;
                seen.layers = node.render_layers;
                kept.daylight.read(node);
                kept.read_passes(stage, &node.shaders, &mut self.backdrops);
                kept.read_environment(stage, node, &self.environments);
            });
        }
    }
}

impl Sky {
    fn new(gpu: &Gpu, backdrops: &Backdrops) -> Self {
        Self {
            daylight: Daylight::default(),
            pipeline: backdrops.gradient.clone(),
            params: Table::new(gpu, "sky params"),
            environment: None,
            environment_intensity: 0.0,
            environment_turn: [1.0, 0.0],
            pass_paths: Vec::new(),
            environment_path: String::new(),
        }
    }

    fn read_passes(&mut self, stage: &Stage<'_>, passes: &[SkyShaderPass], made: &mut Backdrops) {
        let paths = || passes.iter().map(|pass| &*pass.path);
        if stage.assets_changed || !paths().eq(&self.pass_paths) {
            self.pass_paths = paths().map(String::from).collect();
            self.pipeline = made.of(stage.gpu, stage.assets, &self.pass_paths);
        }
        let params = |pass: &SkyShaderPass| {
            std::array::from_fn(|at| pass.params.get(at).map_or([0.0; 4], |it| lanes(it.value)))
        };
        self.params.set(stage.gpu, passes.iter().map(params));
    }

    fn read_environment(&mut self, stage: &mut Stage<'_>, node: &Sky3D, maker: &Environments) {
        let path = node.environment.as_ref().map_or("", |it| &it.source);
        if stage.assets_changed || path != self.environment_path {
            self.environment_path = path.into();
            self.environment = maker.at(stage, path, self.environment.take());
        }
        if let Some(environment) = &node.environment {
            let degrees = Some(environment.rotation_degrees).filter(|it| it.is_finite());
            let (sine, cosine) = libm::sincosf(degrees.unwrap_or(0.0).to_radians());
            self.environment_intensity = held(environment.intensity);
            self.environment_turn = [cosine, sine];
        }
    }
}
