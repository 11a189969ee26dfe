//! The pipelines that draw skies: the plain gradient, and one for each list of passes.

use perro_assets::Assets;
use perro_gpu::{Binding, COLOR, Gpu, depth_state};
use perro_shaders::{FRAGMENT_STAGE, Program, Shader, compose};
use perro_source::Source;
use rustc_hash::FxHashMap;
use wgpu::{RenderPipeline, ShaderStages};

pub(crate) struct Backdrops {
    pub(crate) layout: wgpu::BindGroupLayout,
    pub(crate) gradient: RenderPipeline,
    /// By the texts of the passes. A list that has a fault gets the gradient.
    custom: FxHashMap<Vec<String>, RenderPipeline>,
}

impl Backdrops {
    pub(crate) fn new(gpu: &Gpu) -> Self {
        let bindings = [Binding::UNIFORM, Binding::STORAGE];
        let layout = gpu.group_layout("sky", ShaderStages::FRAGMENT, &bindings);
        let plain = compose(Program::Sky(&[])).expect("only an author's file can be at fault");
        Self {
            gradient: pipeline(gpu, &layout, plain.wgsl()),
            layout,
            custom: FxHashMap::default(),
        }
    }

    /// The pipeline of a sky with the passes at `paths`. A fault in them is reported once.
    pub(crate) fn of(&mut self, gpu: &Gpu, assets: &Assets, paths: &[String]) -> RenderPipeline {
        let read = |path: &String| Some(assets.get_at::<Shader>(path)?.source.to_string());
        let texts: Option<Vec<_>> = paths.iter().map(read).collect();
        let Some(texts) = texts.filter(|it| !it.is_empty()) else {
            return self.gradient.clone();
        };
        let make = |texts: &Vec<String>| {
            let passes = paths
                .iter()
                .zip(texts)
                .map(|(path, text)| Source::new(path, text));
            let composed = compose(Program::Sky(&Vec::from_iter(passes)));
            let checked = composed.and_then(|it| it.check().map(|()| it));
            let create = |wgsl: &str| gpu.guarded(|| pipeline(gpu, &self.layout, wgsl));
            match checked
                .map_err(|it| it.to_string())
                .and_then(|it| create(it.wgsl()))
            {
                Ok(pipeline) => pipeline,
                Err(fault) => {
                    assets.warn(&format!(
                        "warning: a sky is drawn without its shaders\n{fault}"
                    ));
                    self.gradient.clone()
                }
            }
        };
        self.custom.entry(texts).or_insert_with_key(make).clone()
    }
}

fn pipeline(gpu: &Gpu, layout: &wgpu::BindGroupLayout, wgsl: &str) -> RenderPipeline {
    let module = &gpu.shader("sky", wgsl);
    gpu.screen_pipeline_for(
        &gpu.pipeline_layout(&[layout]),
        module,
        FRAGMENT_STAGE,
        &[Some(COLOR.into())],
        Some(depth_state(false)),
        gpu.quality.samples(),
    )
}
