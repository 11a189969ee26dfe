//! The materials in use. Each keeps its row while scripts rewrite it, so its instances stay as they are.

use crate::images::{Images, Names};
use crate::packing::{self, MaterialRow};
use crate::pipelines::{BUILT_IN, Class, Pipelines, Variant};
use crate::store::{Full, Pool};
use crate::warnings::{FULL, NO_MAPS, NO_SHADER};
use perro_assets::{Assets, Baked};
use perro_gpu::{Gpu, Stage, lanes};
use perro_ids::{MaterialID, NodeID};
use perro_material::{AlphaMode, Material, Named, ParamValue, Shading, Wrap};
use perro_nodes::MaterialParamOverride;
use rustc_hash::FxHashMap;
use std::borrow::Cow;
use std::ops::Range;

/// Where a material comes from.
#[derive(Clone, PartialEq, Eq, Hash)]
pub(crate) enum Origin {
    Default,
    Id(MaterialID),
    Path(String),
    /// A node's picture, and the bits of the share of its width and height that shows.
    Picture(NodeID, [u32; 2]),
}

/// A material with a surface's overrides, whose values are kept as bits.
#[derive(Clone, PartialEq, Eq, Hash)]
pub(crate) struct Key(Origin, Vec<(Cow<'static, str>, [u32; 4])>);

/// All of a material that decides which batch its surfaces are in.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) struct Coat {
    pub(crate) class: Class,
    pub(crate) shader: u32,
    /// Whether it is standard, and has no maps.
    pub(crate) is_plain: bool,
    pub(crate) images: u32,
    /// See [`packing::reach`].
    pub(crate) reach: Option<u32>,
    pub(crate) sways: bool,
}

pub(crate) struct Entry {
    pub(crate) coat: Coat,
    pub(crate) double_sided: bool,
    key: Key,
    baked: Option<Baked<Material>>,
    params: Range<u32>,
    users: usize,
}

pub(crate) struct Materials {
    pub(crate) rows: Pool<MaterialRow>,
    pub(crate) params: Pool<[f32; 4]>,
    pub(crate) images: Images,
    pub(crate) pipelines: Pipelines,
    /// By row.
    pub(crate) entries: FxHashMap<u32, Entry>,
    numbers: FxHashMap<Key, u32>,
    /// The store's count of them at the last refresh.
    reloads: u64,
}

impl Key {
    pub(crate) fn new(origin: Origin, overrides: &[MaterialParamOverride]) -> Self {
        let bits =
            |it: &MaterialParamOverride| (it.name.clone(), lanes(it.value).map(f32::to_bits));
        Self(origin, overrides.iter().map(bits).collect())
    }

    fn find(&self, assets: &Assets) -> Option<Baked<Material>> {
        match &self.0 {
            Origin::Id(id) => assets.get(*id),
            Origin::Path(path) => assets.get_at(path),
            _ => None,
        }
    }

    fn material(&self, baked: Option<&Baked<Material>>, mut warn: impl FnMut(&str)) -> Material {
        let mut material = match self.0 {
            Origin::Picture(_, shown) => screen(shown.map(f32::from_bits)),
            _ => baked.map(|it| it.to_material()).unwrap_or_default(),
        };
        for (name, bits) in &self.1 {
            let value = bits.map(f32::from_bits);
            match (&mut material.shading, &**name) {
                (Shading::Custom(custom), _) => custom.params.push(Named {
                    name: None,
                    value: ParamValue::Vec4(value),
                }),
                (_, "flat_shading" | "flatShading" | "shade_flat" | "shadeFlat") => {
                    material.flat_shading = value[0] != 0.0;
                }
                (_, "shade_smooth" | "shadeSmooth") => material.flat_shading = value[0] == 0.0,
                _ => warn(&format!(
                    "the override `{name}` has no effect; a built-in material takes only \
                     `flat_shading` and `shade_smooth`"
                )),
            }
        }
        material
    }
}

/// What shows the middle of a picture.
fn screen(shown: [f32; 2]) -> Material {
    let mut material = Material::new(Shading::Unlit);
    (material.alpha_mode, material.double_sided) = (AlphaMode::Blend, true);
    let slot = &mut material.base_color_texture;
    (slot.scale, slot.offset) = (shown, shown.map(|share| (1.0 - share) / 2.0));
    slot.sampler.wrap = [Wrap::Clamp; 2];
    material
}

fn class_of(material: &Material) -> Class {
    match material.alpha_mode {
        AlphaMode::Opaque if material.double_sided => Class::Open,
        AlphaMode::Opaque => Class::Solid,
        AlphaMode::Mask => Class::Cut,
        AlphaMode::Blend => Class::Blend,
    }
}

impl Materials {
    pub(crate) fn new(gpu: &Gpu, lights: &wgpu::BindGroupLayout) -> Self {
        let images = Images::new(gpu);
        Self {
            rows: Pool::new(gpu, "materials"),
            params: Pool::new(gpu, "material params"),
            pipelines: Pipelines::new(gpu, lights, &images.layout),
            images,
            entries: FxHashMap::default(),
            numbers: FxHashMap::default(),
            reloads: 0,
        }
    }

    /// Adds a user of a material, and gives its row.
    pub(crate) fn acquire(&mut self, stage: &mut Stage<'_>, key: Key) -> Result<u32, Full> {
        if let Some(&row) = self.numbers.get(&key) {
            self.entries.entry(row).and_modify(|it| it.users += 1);
            return Ok(row);
        }
        let row = self.rows.take(1)?.start;
        self.numbers.insert(key.clone(), row);
        let entry = self.write(stage, row, key, 0..0);
        self.entries.insert(row, entry);
        Ok(row)
    }

    pub(crate) fn release(&mut self, row: u32) {
        let Some(entry) = self.entries.get_mut(&row) else {
            return;
        };
        entry.users -= 1;
        if entry.users == 0 {
            self.numbers.remove(&entry.key);
            self.images.release(entry.coat.images);
            self.params.give_back(entry.params.clone());
            self.rows.give_back(row..row + 1);
            self.entries.remove(&row);
        }
    }

    /// Writes each material that has changed, and tells whether a shadow may look different.
    /// Those whose surfaces belong in other batches are added to `recoated`.
    pub(crate) fn refresh(&mut self, stage: &mut Stage<'_>, recoated: &mut Vec<u32>) -> bool {
        let mut reshapes = self.images.refresh(stage);
        // A shader may have changed under a material that has not.
        let is_reloaded =
            std::mem::replace(&mut self.reloads, stage.assets.reloads()) != self.reloads;
        let is_stale = |(&row, entry): (&u32, &Entry)| {
            let is_same = match (&entry.baked, entry.key.find(stage.assets)) {
                (Some(old), Some(new)) => old.is(&new),
                (old, new) => old.is_none() && new.is_none(),
            };
            (is_reloaded || !is_same).then_some(row)
        };
        let mut stale = Vec::from_iter(self.entries.iter().filter_map(is_stale));
        stale.sort_unstable();
        for row in stale {
            let Some(old) = self.entries.remove(&row) else {
                continue;
            };
            let mut new = self.write(stage, row, old.key, old.params);
            new.users = old.users;
            self.images.release(old.coat.images);
            if (new.coat, new.double_sided) != (old.coat, old.double_sided) {
                recoated.push(row);
            }
            reshapes |= new.coat.class == Class::Cut || new.coat.reach != Some(0);
            self.entries.insert(row, new);
        }
        reshapes
    }

    fn write(&mut self, stage: &mut Stage<'_>, row: u32, key: Key, mut run: Range<u32>) -> Entry {
        let baked = key.find(stage.assets);
        let mut material = key.material(baked.as_ref(), |it| stage.warn_once(it));
        let shader = self.shader_of(stage, &material).unwrap_or_else(|| {
            material = Material::default();
            BUILT_IN
        });
        let picture = match key.0 {
            Origin::Picture(node, _) => Some(node),
            _ => None,
        };
        let images = self.images.acquire(stage, Names::of(&material, picture));
        // An author's images lie where the maps would.
        let has = |slot| (slot == 0 || shader == BUILT_IN) && self.images.has(images, slot);
        let maps = std::array::from_fn(has);
        let (mut packed, params) = packing::pack(&material, maps, picture.is_some());
        match self.params.resize(&mut run, params.len()) {
            Ok(()) => self.params.edit(run.clone()).copy_from_slice(&params),
            Err(Full) => stage.warn_once(FULL),
        }
        packed.first_param = run.start;
        self.rows.set(row, packed);
        let is_hooked = self.pipelines.traits(shader).moves_vertices;
        Entry {
            coat: Coat {
                class: class_of(&material),
                shader,
                is_plain: matches!(material.shading, Shading::Standard) && !maps.contains(&true),
                images,
                reach: packing::reach(&material.vertex_modifiers).filter(|_| !is_hooked),
                sways: is_hooked || packing::sways(&material.vertex_modifiers),
            },
            double_sided: material.double_sided,
            key,
            baked,
            params: run,
            users: 1,
        }
    }

    /// `None` for an author's shader that cannot be drawn with.
    fn shader_of(&mut self, stage: &Stage<'_>, material: &Material) -> Option<u32> {
        let Shading::Custom(custom) = &material.shading else {
            return Some(BUILT_IN);
        };
        if custom.shader_path.is_empty() {
            stage.warn_once(NO_SHADER);
            return None;
        }
        if material.textures()[1..]
            .iter()
            .any(|it| !it.path.is_empty())
        {
            stage.warn_once(NO_MAPS);
        }
        let variant = Variant {
            shader: self.pipelines.shader(stage.gpu, stage.assets, custom)?,
            class: class_of(material),
            is_depth: false,
            is_plain: false,
            is_bare: false,
        };
        (self.pipelines.prepare(stage.gpu, stage.assets, variant)).then_some(variant.shader)
    }
}
