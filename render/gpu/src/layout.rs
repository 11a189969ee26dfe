//! Bind groups whose bindings count from 0, in few words.

use crate::Gpu;
use wgpu::{BindingType, BufferBindingType, TextureSampleType, TextureViewDimension};

/// The type of one binding.
pub struct Binding;

impl Binding {
    /// `var<uniform>`.
    pub const UNIFORM: BindingType = buffer(BufferBindingType::Uniform, false);
    /// `var<uniform>` at an offset that each draw gives.
    pub const UNIFORM_AT: BindingType = buffer(BufferBindingType::Uniform, true);
    /// `var<storage, read>`.
    pub const STORAGE: BindingType = buffer(BufferBindingType::Storage { read_only: true }, false);
    /// `var<storage, read_write>`.
    pub const WRITTEN: BindingType = buffer(BufferBindingType::Storage { read_only: false }, false);
    /// A `texture_2d<f32>` that may be filtered.
    pub const TEXTURE: BindingType = Self::texture(Self::FILTERED, TextureViewDimension::D2);
    /// One that is only loaded from, which may hold depth.
    pub const UNFILTERED: BindingType = Self::texture(
        TextureSampleType::Float { filterable: false },
        TextureViewDimension::D2,
    );
    /// `texture_depth_2d`.
    pub const DEPTH: BindingType =
        Self::texture(TextureSampleType::Depth, TextureViewDimension::D2);
    /// `sampler`.
    pub const SAMPLER: BindingType = BindingType::Sampler(wgpu::SamplerBindingType::Filtering);
    /// The texels of a colour texture.
    pub const FILTERED: TextureSampleType = TextureSampleType::Float { filterable: true };

    /// A 2D texture that a kernel writes.
    pub const fn written_texture(format: wgpu::TextureFormat) -> wgpu::BindingType {
        wgpu::BindingType::StorageTexture {
            access: wgpu::StorageTextureAccess::WriteOnly,
            format,
            view_dimension: wgpu::TextureViewDimension::D2,
        }
    }

    /// Any texture with one sample.
    pub const fn texture(texels: TextureSampleType, shape: TextureViewDimension) -> BindingType {
        BindingType::Texture {
            sample_type: texels,
            view_dimension: shape,
            multisampled: false,
        }
    }
}

const fn buffer(ty: BufferBindingType, has_dynamic_offset: bool) -> BindingType {
    BindingType::Buffer {
        ty,
        has_dynamic_offset,
        min_binding_size: None,
    }
}

impl Gpu {
    /// The layout of a group whose bindings are all for the same stages.
    pub fn group_layout(
        &self,
        label: &str,
        stages: wgpu::ShaderStages,
        bindings: &[BindingType],
    ) -> wgpu::BindGroupLayout {
        self.mixed_layout(label, bindings.iter().map(|&it| (stages, it)))
    }

    /// That of any group: each binding's stages and type.
    pub fn mixed_layout(
        &self,
        label: &str,
        bindings: impl IntoIterator<Item = (wgpu::ShaderStages, BindingType)>,
    ) -> wgpu::BindGroupLayout {
        let entry = |(binding, (visibility, ty))| wgpu::BindGroupLayoutEntry {
            binding,
            visibility,
            ty,
            count: None,
        };
        (self.device).create_bind_group_layout(&wgpu::BindGroupLayoutDescriptor {
            label: Some(label),
            entries: &Vec::from_iter((0..).zip(bindings).map(entry)),
        })
    }

    /// A group of that layout.
    pub fn group<'a>(
        &self,
        layout: &wgpu::BindGroupLayout,
        resources: impl IntoIterator<Item = wgpu::BindingResource<'a>>,
    ) -> wgpu::BindGroup {
        let entry = |(binding, resource)| wgpu::BindGroupEntry { binding, resource };
        self.device.create_bind_group(&wgpu::BindGroupDescriptor {
            label: None,
            layout,
            entries: &Vec::from_iter((0..).zip(resources).map(entry)),
        })
    }

    /// The layout of a pipeline with these groups.
    pub fn pipeline_layout(&self, groups: &[&wgpu::BindGroupLayout]) -> wgpu::PipelineLayout {
        (self.device).create_pipeline_layout(&wgpu::PipelineLayoutDescriptor {
            label: None,
            bind_group_layouts: &Vec::from_iter(groups.iter().copied().map(Some)),
            immediate_size: 0,
        })
    }
}
