//! Group 1: the images of a material. Materials that name the same ones share a group.

use perro_gpu::{Binding, Gpu, Stage, Texture};
use perro_ids::NodeID;
use perro_material::{Filter, MAX_IMAGES, Material, Sampler, Shading, Wrap};
use rustc_hash::FxHashMap;
use std::sync::Arc;
use wgpu::{AddressMode, BindingResource, FilterMode, MipmapFilterMode, ShaderStages};

const TEXTURES: usize = 1 + MAX_IMAGES;
const SAMPLERS: usize = 5;

/// What a group is made of. The group keeps its number while the data behind this changes.
#[derive(Clone, PartialEq, Eq, Hash)]
pub(crate) struct Names {
    paths: [String; TEXTURES],
    samplers: [Sampler; SAMPLERS],
    /// The node whose picture stands in the first slot.
    picture: Option<NodeID>,
}

impl Names {
    pub(crate) fn of(material: &Material, picture: Option<NodeID>) -> Self {
        let slots = material.textures();
        let path = |index: usize| match &material.shading {
            Shading::Custom(custom) if index > 0 => Some(&custom.images.get(index - 1)?.value),
            _ => Some(&slots.get(index)?.path),
        };
        Self {
            paths: std::array::from_fn(|index| path(index).cloned().unwrap_or_default()),
            samplers: std::array::from_fn(|index| slots[index].sampler),
            picture,
        }
    }
}

struct Set {
    names: Names,
    textures: [Option<Arc<Texture>>; TEXTURES],
    group: wgpu::BindGroup,
    users: usize,
}

pub(crate) struct Images {
    pub(crate) layout: wgpu::BindGroupLayout,
    numbers: FxHashMap<Names, u32>,
    sets: FxHashMap<u32, Set>,
    count: u32,
    samplers: FxHashMap<Sampler, wgpu::Sampler>,
    /// What a stream with no camera shows.
    clear: Arc<Texture>,
}

impl Images {
    pub(crate) fn new(gpu: &Gpu) -> Self {
        let bindings = [
            &[Binding::TEXTURE; TEXTURES][..],
            &[Binding::SAMPLER; SAMPLERS],
        ]
        .concat();
        Self {
            layout: gpu.group_layout("material images", ShaderStages::VERTEX_FRAGMENT, &bindings),
            numbers: FxHashMap::default(),
            sets: FxHashMap::default(),
            count: 0,
            samplers: FxHashMap::default(),
            clear: Arc::new(Texture::picture(gpu, [1, 1])),
        }
    }

    pub(crate) fn group(&self, number: u32) -> &wgpu::BindGroup {
        &self.sets[&number].group
    }

    /// Whether a slot of a group has an image.
    pub(crate) fn has(&self, number: u32, slot: usize) -> bool {
        self.sets[&number].textures[slot].is_some()
    }

    /// Adds a user of a group, and gives its number.
    pub(crate) fn acquire(&mut self, stage: &mut Stage<'_>, names: Names) -> u32 {
        if let Some(&number) = self.numbers.get(&names) {
            self.sets.entry(number).and_modify(|set| set.users += 1);
            return number;
        }
        let textures = find(stage, &names, &self.clear);
        let set = Set {
            group: bind(stage, &self.layout, &mut self.samplers, &names, &textures),
            names: names.clone(),
            textures,
            users: 1,
        };
        self.count += 1;
        self.numbers.insert(names, self.count);
        self.sets.insert(self.count, set);
        self.count
    }

    pub(crate) fn release(&mut self, number: u32) {
        let Some(set) = self.sets.get_mut(&number) else {
            return;
        };
        set.users -= 1;
        if set.users == 0 {
            self.numbers.remove(&set.names);
            self.sets.remove(&number);
        }
    }

    /// Binds the images that were rewritten, and tells whether there was one that is not a picture.
    pub(crate) fn refresh(&mut self, stage: &mut Stage<'_>) -> bool {
        let address = |it: &Option<Arc<Texture>>| it.as_ref().map(Arc::as_ptr);
        let mut changed = false;
        for set in self.sets.values_mut() {
            let (names, found) = (&set.names, find(stage, &set.names, &self.clear));
            if found.each_ref().map(address) != set.textures.each_ref().map(address) {
                set.group = bind(stage, &self.layout, &mut self.samplers, names, &found);
                set.textures = found;
                changed |= names.picture.is_none();
            }
        }
        changed
    }
}

fn find(
    stage: &mut Stage<'_>,
    names: &Names,
    clear: &Arc<Texture>,
) -> [Option<Arc<Texture>>; TEXTURES] {
    let mut textures = names.paths.each_ref().map(|path| stage.texture_at(path));
    if let Some(node) = names.picture {
        textures[0] = stage.picture(node).or_else(|| Some(clear.clone()));
    }
    textures
}

fn bind(
    stage: &Stage<'_>,
    layout: &wgpu::BindGroupLayout,
    samplers: &mut FxHashMap<Sampler, wgpu::Sampler>,
    names: &Names,
    textures: &[Option<Arc<Texture>>],
) -> wgpu::BindGroup {
    for wanted in names.samplers {
        (samplers.entry(wanted)).or_insert_with(|| sampler(stage.gpu, wanted));
    }
    let textures = textures.iter();
    let textures = textures.map(|it| &it.as_ref().unwrap_or(&stage.textures.white).view);
    let samplers = names.samplers.iter().map(|it| &samplers[it]);
    let resources = textures.map(BindingResource::TextureView);
    let resources = resources.chain(samplers.map(BindingResource::Sampler));
    stage.gpu.group(layout, resources)
}

fn sampler(gpu: &Gpu, wanted: Sampler) -> wgpu::Sampler {
    let [along_u, along_v] = wanted.wrap.map(|wrap| match wrap {
        Wrap::Repeat => AddressMode::Repeat,
        Wrap::Mirror => AddressMode::MirrorRepeat,
        Wrap::Clamp => AddressMode::ClampToEdge,
    });
    let mode = |filter| match filter {
        Filter::Nearest => FilterMode::Nearest,
        Filter::Linear => FilterMode::Linear,
    };
    let mut sampler = gpu.sampler(along_u);
    sampler.address_mode_v = along_v;
    sampler.mag_filter = wanted.magnify.map_or(sampler.mag_filter, mode);
    if let Some(minify) = wanted.minify {
        sampler.min_filter = mode(minify);
        sampler.lod_max_clamp = wanted.mipmaps.map_or(0.0, |_| 32.0);
        if wanted.mipmaps == Some(Filter::Nearest) {
            sampler.mipmap_filter = MipmapFilterMode::Nearest;
        }
    }
    // Anisotropy needs every filter to be linear.
    if [wanted.magnify, wanted.minify, wanted.mipmaps].contains(&Some(Filter::Nearest)) {
        sampler.anisotropy_clamp = 1;
    }
    gpu.device.create_sampler(&sampler)
}
