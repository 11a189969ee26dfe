//! How water looks.

use perro_baked::Value;
use perro_math::Color;

use crate::declare::declare;
use crate::keys::{Expected, Fault, Read, Reader, find_word, readers};

declare! {
    /// The colours of water.
    record WaterOptics: Copy {
        /// The colour where it is deep.
        deep_color | deep_water_color: Color = Color::new(0.02, 0.16, 0.28, 0.94);
        /// The colour where it is shallow.
        shallow_color | shallow_water_color: Color = Color::new(0.08, 0.46, 0.62, 0.74);
        /// The depth at which the deep colour takes over. Below 0, it follows from `depth`.
        shallow_depth | shallow_cutoff | shallowness | shallowness_depth: f32 = -1.0;
        /// The pull towards the sky's colour. For 3D only.
        sky_bias | sky_reflect | sky_reflection: WaterSkyBias;
    }
}

/// Whether water takes on the sky's colour.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub enum WaterSkyBias {
    /// It does not.
    #[default]
    None,
    /// It does in part.
    Active {
        /// The share, from 0 to 1.
        ratio: f32,
    },
}

readers! {
    WaterSkyBias: Expected::Other("a number from 0 to 1, `none`, `active` or `{ ratio = 0.5 }`"), |reader| {
        Value::Number(ratio) if *ratio == 0.0 => Some(Self::None),
        Value::Number(ratio) => Some(Self::Active { ratio: reader.clamp(*ratio, 0.0, 1.0) }),
        word @ (Value::Word(_) | Value::Text(_)) => {
            let case = find_word(&[&["none"], &["active"]], word)?;
            Some([Self::None, Self::Active { ratio: 0.35 }][case])
        },
        Value::Object(entries) => match &entries[..] {
            [(key, ratio @ Value::Number(_))] if key == "ratio" => Some(reader.new_value(ratio)?),
            _ => None,
        },
    };
}

declare! {
    /// The look of a water surface.
    record WaterVisualParams: Copy {
        /// How much shows through.
        transparency: f32 = 0.08;
        /// How much is mirrored.
        reflectivity | reflection_strength: f32 = 0.62;
        /// How blurred the mirror is. For 3D only.
        roughness: f32 = 0.18;
        /// How sharply mirroring rises at a low angle. For 3D only.
        fresnel_power: f32 = 4.2;
        /// The steepness of the fine ripples. For 3D only.
        normal_strength: f32 = 0.95;
        /// The size of the fine ripples.
        ripple_scale: f32 = 1.1;
        /// The colour of foam.
        foam_color: Color = Color::new(0.92, 0.98, 1.0, 1.0);
        /// The amount of foam.
        foam_amount: f32;
        /// The height at which a crest foams.
        crest_foam_threshold: f32 = 1.0;
        /// The brightness of the light patterns below.
        caustic_strength: f32;
        /// How much the view into the water is bent. For 3D only.
        refraction_strength: f32 = 0.1;
        /// How much light glows through waves.
        scattering_strength: f32 = 0.18;
        /// How much distant water fades. For 3D only.
        distance_fog_strength: f32 = 0.3;
    }
}

declare! {
    /// The look of water where it meets static shapes.
    record WaterCoastline: Copy {
        /// The colour of the foam.
        foam_color: Color = Color::new(0.9, 0.97, 1.0, 1.0);
        /// The amount of foam.
        foam_strength: f32 = 1.05;
        /// The width of the foam.
        foam_width: f32 = 2.25;
        /// How gradually the water ends.
        cutoff_softness: f32 = 0.34;
        /// The share of a wave that comes back.
        wave_reflection: f32 = 0.45;
        /// The share of a wave that is lost.
        wave_damping: f32 = 0.42;
        /// How ragged the edge is.
        edge_noise: f32 = 0.24;
    }
}
