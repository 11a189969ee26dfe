// Paints decals on a surface, before it is lit.

struct EngineDecal {
    // From the world to the box, which reaches from -0.5 to 0.5.
    to_box: mat3x4<f32>,
    tint: vec4<f32>,
    // The layers of the albedo, normal and emission images, or -1.
    layers: vec3<i32>,
    // Bit 0: the albedo has alpha multiplied in. Bit 1: the normals were read as sRGB colours.
    flags: u32,
    albedo_mix: f32,
    emission_energy: f32,
    normal_strength: f32,
    normal_fade: f32,
    // Where the fade by distance starts and ends.
    distance_fade: vec2<f32>,
}

@group(0) @binding(9) var<storage, read> engine_decals: array<EngineDecal>;
@group(0) @binding(10) var engine_decal_images: texture_2d_array<f32>;
@group(0) @binding(11) var engine_decal_sampler: sampler;

struct EnginePaint {
    albedo: vec3<f32>,
    normal: vec3<f32>,
    emission: vec3<f32>,
}

fn engine_srgb(color: vec3<f32>) -> vec3<f32> {
    return select(1.055 * pow(color, vec3(1.0 / 2.4)) - 0.055, 12.92 * color, color < vec3(0.0031308));
}

// `at` is a place, and the steps to the next pixels.
fn engine_decal_texel(layer: i32, at: mat3x2<f32>, blank: vec4<f32>) -> vec4<f32> {
    if layer < 0 {
        return blank;
    }
    return textureSampleGrad(engine_decal_images, engine_decal_sampler, at[0], layer, at[1], at[2]);
}

fn engine_decal(under: EnginePaint, surface: EngineSurface, decal: EngineDecal) -> EnginePaint {
    let place = vec4(surface.position, 1.0) * decal.to_box;
    let facing = engine_ramp(dot(surface.normal, engine_unit(decal.to_box[2].xyz)), min(decal.normal_fade, 0.999), 1.0);
    let far = engine_ramp(distance(surface.position, scene.camera_pos.xyz), decal.distance_fade.x, decal.distance_fade.y);
    let opacity = decal.tint.a * facing * (1.0 - far);
    if any(abs(place) > vec3(0.5)) || opacity <= 0.0 {
        return under;
    }
    let flip = vec2(1.0, -1.0);
    let across = (vec4(surface.across, 0.0) * decal.to_box).xy;
    let down = (vec4(surface.down, 0.0) * decal.to_box).xy;
    let at = mat3x2(0.5 + place.xy * flip, across * flip, down * flip);
    let albedo = engine_decal_texel(decal.layers.x, at, vec4(1.0));
    let normal = engine_decal_texel(decal.layers.y, at, vec4(0.5, 0.5, 1.0, 1.0)).xyz;
    let glow = engine_decal_texel(decal.layers.z, at, vec4(0.0));
    let color = albedo.rgb / select(1.0, max(albedo.a, 1e-3), (decal.flags & 1u) != 0u);
    let cover = opacity * albedo.a;
    let bump = 2.0 * select(normal, engine_srgb(normal), (decal.flags & 2u) != 0u) - 1.0;
    let slope = engine_unit(decal.to_box[0].xyz) * bump.x + engine_unit(decal.to_box[1].xyz) * bump.y;
    let bumped = engine_unit(under.normal * max(bump.z, 0.01) + slope * decal.normal_strength);
    return EnginePaint(
        mix(under.albedo, color * decal.tint.rgb, cover * decal.albedo_mix),
        engine_unit(mix(under.normal, bumped, cover)),
        under.emission + glow.rgb * glow.a * decal.tint.rgb * decal.emission_energy * opacity,
    );
}

// A stage that clears this first is compiled without decals.
var<private> engine_has_decals = true;

fn engine_paint(surface: EngineSurface, albedo: vec3<f32>) -> EnginePaint {
    var paint = EnginePaint(albedo, surface.normal, vec3(0.0));
    if !engine_has_decals || engine_lighting.lamp_blocks == engine_lighting.blocks {
        return paint;
    }
    var walk = engine_walk(surface, engine_lighting.lamp_blocks, engine_lighting.blocks);
    while engine_advance(&walk) {
        let first = walk.first - 1024u * engine_lighting.lamp_blocks;
        for (var bits = walk.bits; bits != 0u; bits &= bits - 1u) {
            paint = engine_decal(paint, surface, engine_decals[first + firstTrailingBit(bits)]);
        }
    }
    return paint;
}
