//! Materials, and how they read their textures.

use gltf_json::extensions::material::PbrSpecularGlossiness;
use gltf_json::mesh::Primitive;
use gltf_json::texture::{Info, MagFilter, MinFilter, WrappingMode};
use gltf_json::validation::Checked::{self, Valid};
use gltf_json::{Index, Root, Texture, material};
use perro_material::{AlphaMode, Filter, Material, Sampler, Shading, TextureSlot, UvSet, Wrap};
use serde_json::{Map, Value};

use crate::error::{Result, invalid, pick};

/// `N` of a primitive's `:mat[N]`.
pub(crate) fn index_of(root: &Root, primitive: &Primitive) -> Result<usize> {
    match primitive.material {
        Some(index) => pick(&root.materials, index, "material").map(|_| index.value()),
        None => Ok(root.materials.len()),
    }
}

/// The file's materials, then glTF's default if it is needed. Slots have an index but no path yet.
pub(crate) fn all(root: &Root, warnings: &mut Vec<String>) -> Result<Vec<Material>> {
    let mut primitives = root.meshes.iter().flat_map(|mesh| &mesh.primitives);
    let needs_default = root.materials.is_empty() || primitives.any(|it| it.material.is_none());
    let default = needs_default.then(material::Material::default);
    let materials = root.materials.iter().chain(&default).enumerate();
    let build = |(index, material)| {
        let mut slots = Slots {
            root,
            lacks_uv_set: false,
        };
        let built = build(material, &mut slots);
        if slots.lacks_uv_set {
            warnings.push(format!(
                "material {index} reads a third or later UV set; it gets the first"
            ));
        }
        built.map_err(|error| error.within("material", index))
    };
    materials.map(build).collect()
}

/// Each slot, and whether it holds numbers and not sRGB colours.
pub(crate) fn slots(material: &mut Material) -> [(&mut TextureSlot, bool); 5] {
    [
        (&mut material.base_color_texture, false),
        (&mut material.emissive_texture, false),
        (&mut material.metallic_roughness_texture, true),
        (&mut material.normal_texture, true),
        (&mut material.occlusion_texture, true),
    ]
}

fn build(source: &material::Material, slots: &mut Slots<'_>) -> Result<Material> {
    let extensions = source.extensions.clone().unwrap_or_default();
    let pbr = &source.pbr_metallic_roughness;
    let strength = extensions.emissive_strength;
    let strength = strength.map_or(1.0, |it| it.emissive_strength.0);
    let mut material = Material {
        base_color_factor: pbr.base_color_factor.0,
        base_color_texture: slots.info(&pbr.base_color_texture)?,
        linear_factors: true,
        alpha_mode: match source.alpha_mode {
            Valid(material::AlphaMode::Mask) => AlphaMode::Mask,
            Valid(material::AlphaMode::Blend) => AlphaMode::Blend,
            _ => AlphaMode::Opaque,
        },
        alpha_cutoff: source.alpha_cutoff.map_or(0.5, |it| it.0),
        double_sided: source.double_sided,
        ..Material::new(Shading::Unlit)
    };
    if extensions.unlit.is_none() {
        material.shading = Shading::Standard;
        material.emissive_factor = source.emissive_factor.0.map(|it| it * strength);
        material.emissive_texture = slots.info(&source.emissive_texture)?;
        material.metallic_factor = pbr.metallic_factor.0;
        material.roughness_factor = pbr.roughness_factor.0;
        material.metallic_roughness_texture = slots.info(&pbr.metallic_roughness_texture)?;
        if let Some(map) = &source.normal_texture {
            let others = map.extensions.as_ref().map(|it| &it.others);
            material.normal_texture = slots.slot(map.index, map.tex_coord, others)?;
            material.normal_scale = map.scale;
        }
        if let Some(map) = &source.occlusion_texture {
            let others = map.extensions.as_ref().map(|it| &it.others);
            material.occlusion_texture = slots.slot(map.index, map.tex_coord, others)?;
            material.occlusion_strength = map.strength.0;
        }
        // Where the author gave metal and roughness maps as well, those are exact.
        if let Some(glossy) = &extensions.pbr_specular_glossiness
            && pbr.metallic_roughness_texture.is_none()
        {
            material.base_color_texture = slots.info(&glossy.diffuse_texture)?;
            approximate(glossy, &mut material);
        }
    }
    let it = &material;
    let scalars = [it.alpha_cutoff, it.metallic_factor, it.roughness_factor];
    let strengths = [it.normal_scale, it.occlusion_strength];
    let numbers = [
        &it.base_color_factor[..],
        &it.emissive_factor,
        &scalars,
        &strengths,
    ];
    if !numbers.concat().iter().all(|number| number.is_finite()) {
        return invalid("a factor is too large for a 32-bit float");
    }
    Ok(material)
}

/// A material is as metallic as its specular colour outshines its diffuse one.
fn approximate(glossy: &PbrSpecularGlossiness, material: &mut Material) {
    const DIELECTRIC: f32 = 0.04;
    let (diffuse, specular) = (glossy.diffuse_factor.0, glossy.specular_factor.0);
    let peak = |color: &[f32]| color[..3].iter().copied().fold(0.0, f32::max);
    let shine = (peak(&specular) - DIELECTRIC).max(0.0);
    let (metallic, gloss) = match glossy.specular_glossiness_texture {
        // The factors only scale that map, whose channels no slot reads: assume a middling paint.
        Some(_) => (0.0, 0.5),
        None if glossy.diffuse_texture.is_some() => (0.0, 1.0),
        None => (shine / (shine + peak(&diffuse)).max(DIELECTRIC), 1.0),
    };
    material.metallic_factor = metallic;
    material.roughness_factor = 1.0 - glossy.glossiness_factor.0 * gloss;
    material.base_color_factor = diffuse;
    for (base, specular) in material.base_color_factor.iter_mut().zip(specular) {
        *base += (specular - *base) * metallic * metallic;
    }
}

struct Slots<'a> {
    root: &'a Root,
    lacks_uv_set: bool,
}

impl Slots<'_> {
    fn info(&mut self, info: &Option<Info>) -> Result<TextureSlot> {
        info.as_ref().map_or(Ok(TextureSlot::NONE), |info| {
            let others = info.extensions.as_ref().map(|it| &it.others);
            self.slot(info.index, info.tex_coord, others)
        })
    }

    fn slot(
        &mut self,
        index: Index<Texture>,
        uv_set: u32,
        extensions: Option<&Map<String, Value>>,
    ) -> Result<TextureSlot> {
        let texture = pick(&self.root.textures, index, "texture")?;
        let samplers = &self.root.samplers;
        let sampler = texture.sampler.map(|it| pick(samplers, it, "sampler"));
        let transform = extensions.and_then(|it| it.get("KHR_texture_transform"));
        let transform = transform.unwrap_or(&Value::Null);
        let number = |value: &Value, default| {
            let number = value.as_f64().map(|it| it as f32);
            number.map_or(default, |it| it.clamp(f32::MIN, f32::MAX))
        };
        let uv_set = number(&transform["texCoord"], uv_set as f32);
        self.lacks_uv_set |= uv_set > 1.0;
        Ok(TextureSlot {
            path: String::new(),
            index: index.value() as u32,
            uv_set: if uv_set == 1.0 {
                UvSet::Second
            } else {
                UvSet::First
            },
            offset: [0, 1].map(|axis| number(&transform["offset"][axis], 0.0)),
            rotation: number(&transform["rotation"], 0.0),
            scale: [0, 1].map(|axis| number(&transform["scale"][axis], 1.0)),
            sampler: sampler.transpose()?.map_or(Sampler::DEFAULT, convert),
        })
    }
}

fn convert(sampler: &gltf_json::texture::Sampler) -> Sampler {
    use Filter::{Linear, Nearest};
    let wrap = |mode: Checked<WrappingMode>| match mode {
        Valid(WrappingMode::ClampToEdge) => Wrap::Clamp,
        Valid(WrappingMode::MirroredRepeat) => Wrap::Mirror,
        _ => Wrap::Repeat,
    };
    let (minify, mipmaps) = match sampler.min_filter {
        Some(Valid(MinFilter::Nearest)) => (Some(Nearest), None),
        Some(Valid(MinFilter::Linear)) => (Some(Linear), None),
        Some(Valid(MinFilter::NearestMipmapNearest)) => (Some(Nearest), Some(Nearest)),
        Some(Valid(MinFilter::LinearMipmapNearest)) => (Some(Linear), Some(Nearest)),
        Some(Valid(MinFilter::NearestMipmapLinear)) => (Some(Nearest), Some(Linear)),
        Some(Valid(MinFilter::LinearMipmapLinear)) => (Some(Linear), Some(Linear)),
        _ => (Sampler::DEFAULT.minify, Sampler::DEFAULT.mipmaps),
    };
    Sampler {
        wrap: [sampler.wrap_s, sampler.wrap_t].map(wrap),
        magnify: match sampler.mag_filter {
            Some(Valid(MagFilter::Nearest)) => Some(Nearest),
            Some(Valid(MagFilter::Linear)) => Some(Linear),
            _ => None,
        },
        minify,
        mipmaps,
    }
}
