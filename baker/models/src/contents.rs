//! What a glTF node holds, as the type blocks of a scene: a mesh, a camera or a light.

use std::f32::consts::FRAC_PI_2;
use std::fmt::Display;

use gltf_json::extensions::scene::khr_lights_punctual::Type;
use gltf_json::validation::Checked::{Invalid, Valid};
use gltf_json::{Node, Root, camera};
use perro_math::srgb;
use perro_model::quoted;

use crate::error::{Result, invalid, pick};
use crate::material;

/// A light with no range reaches as far as it is brighter than this.
const DARK: f32 = 1.0 / 256.0;

/// A node type with its fields, as lines of text.
pub(crate) struct Block {
    pub(crate) node_type: &'static str,
    pub(crate) fields: String,
}

impl Block {
    pub(crate) fn new(node_type: &'static str) -> Self {
        let fields = String::new();
        Self { node_type, fields }
    }

    pub(crate) fn with(mut self, key: &str, value: impl Display) -> Self {
        self.fields += &format!("        {key} = {value}\n");
        self
    }
}

pub(crate) fn tuple<const N: usize>(numbers: [f32; N]) -> String {
    format!("({})", numbers.map(number).join(", "))
}

/// JSON has no NaN, but its numbers can overflow a float.
fn number(number: f32) -> String {
    format!("{:?}", number.clamp(f32::MIN, f32::MAX))
}

pub(crate) fn mesh(root: &Root, node: &Node, path: &str) -> Result<Option<Block>> {
    let Some(index) = node.mesh else {
        return Ok(None);
    };
    let mesh = pick(&root.meshes, index, "mesh")?;
    let surface = |primitive| {
        material::index_of(root, primitive).map(|index| quoted(&format!("{path}:mat[{index}]")))
    };
    let surfaces: Vec<_> = mesh.primitives.iter().map(surface).collect::<Result<_>>()?;
    let mut block = Block::new("MeshInstance3D")
        .with("mesh", quoted(&format!("{path}:mesh[{index}]")))
        .with("surfaces", format!("[{}]", surfaces.join(", ")));
    if let Some(weights) = node.weights.as_ref().or(mesh.weights.as_ref()) {
        let weights: Vec<_> = weights.iter().copied().map(number).collect();
        block = block.with("blend_shape_weights", format!("[{}]", weights.join(", ")));
    }
    Ok(Some(block))
}

pub(crate) fn camera(root: &Root, node: &Node) -> Result<Option<Block>> {
    let Some(index) = node.camera else {
        return Ok(None);
    };
    let camera = pick(&root.cameras, index, "camera")?;
    let (projection, (key, view), near, far) =
        match (camera.type_, &camera.perspective, &camera.orthographic) {
            (Valid(camera::Type::Perspective), Some(it), _) => {
                let degrees = it.yfov.to_degrees().clamp(10.0, 120.0);
                ("perspective", ("fov_y_degrees", degrees), it.znear, it.zfar)
            }
            (Valid(camera::Type::Orthographic), _, Some(it)) => {
                let height = it.ymag.abs() * 2.0;
                ("orthographic", ("size", height), it.znear, Some(it.zfar))
            }
            _ => return Ok(Some(Block::new("Camera3D"))),
        };
    let mut block = Block::new("Camera3D")
        .with("projection", quoted(projection))
        .with(&format!("{projection}_{key}"), number(view))
        .with(&format!("{projection}_near"), number(near.max(0.001)));
    if let Some(far) = far {
        block = block.with(&format!("{projection}_far"), number(far));
    }
    Ok(Some(block))
}

pub(crate) fn light(root: &Root, node: &Node) -> Result<Option<Block>> {
    let used = node.extensions.as_ref();
    let Some(used) = used.and_then(|it| it.khr_lights_punctual.as_ref()) else {
        return Ok(None);
    };
    let lights = root.extensions.as_ref();
    let lights = lights.and_then(|it| it.khr_lights_punctual.as_ref());
    let light = pick(lights.map_or(&[], |it| &it.lights), used.light, "light")?;
    let intensity = light.intensity.max(0.0);
    let range = light.range.filter(|&range| range > 0.0);
    let range = number(range.unwrap_or((intensity / DARK).sqrt()));
    let block = match light.type_ {
        Valid(Type::Directional) => Block::new("RayLight3D"),
        Valid(Type::Point) => Block::new("PointLight3D").with("range", range),
        Valid(Type::Spot) => {
            let cone = light.spot.as_ref();
            let outer = cone.map_or(FRAC_PI_2 / 2.0, |it| it.outer_cone_angle);
            let outer = outer.clamp(0.01, FRAC_PI_2);
            let inner = cone.map_or(0.0, |it| it.inner_cone_angle.clamp(0.0, outer));
            Block::new("SpotLight3D")
                .with("range", range)
                .with("inner_angle_radians", number(inner))
                .with("outer_angle_radians", number(outer))
        }
        Invalid => return invalid("its light is not directional, point or spot"),
    };
    let color = tuple(
        light
            .color
            .map(|it| srgb::from_linear_precisely(it.min(1.0))),
    );
    Ok(Some(
        block
            .with("color", color)
            .with("intensity", number(intensity)),
    ))
}
