// Blurs an equirectangular image into one level of a cube, as a GGX surface mirrors it head on.
// At a roughness of 1 that is the same as weighing by the cosine, which is the diffuse light.

@group(0) @binding(0) var image: texture_2d<f32>;
@group(0) @binding(1) var between: sampler;
@group(0) @binding(2) var level: texture_storage_2d_array<rgba16float, write>;

const PI = 3.14159265;
const SIDE = 256u;
const LAST_LEVEL = 5.0;

fn way_of(face: u32, at: vec2<f32>) -> vec3<f32> {
    var ways = array(
        vec3(1.0, -at.y, -at.x),
        vec3(-1.0, -at.y, at.x),
        vec3(at.x, 1.0, at.y),
        vec3(at.x, -1.0, -at.y),
        vec3(at.x, -at.y, 1.0),
        vec3(-at.x, -at.y, -1.0),
    );
    return normalize(ways[face]);
}

// The mean light within a solid angle around `way`.
fn light(way: vec3<f32>, angle: f32) -> vec3<f32> {
    let size = vec2<f32>(textureDimensions(image));
    let uv = vec2(0.5 + atan2(way.z, way.x) / (2.0 * PI), acos(clamp(way.y, -1.0, 1.0)) / PI);
    return textureSampleLevel(image, between, uv, 0.5 * log2(angle * size.x * size.y / (4.0 * PI))).rgb;
}

@compute @workgroup_size(8, 8)
fn blur(@builtin(global_invocation_id) texel: vec3<u32>) {
    let side = textureDimensions(level).x;
    let normal = way_of(texel.z, 2.0 * (vec2<f32>(texel.xy) + 0.5) / f32(side) - 1.0);
    let across = normalize(cross(select(vec3(0.0, 1.0, 0.0), vec3(1.0, 0.0, 0.0), abs(normal.y) > 0.9), normal));
    let frame = mat3x3(across, cross(normal, across), normal);
    let roughness = log2(f32(SIDE / side)) / LAST_LEVEL;
    let alpha_squared = pow(max(roughness, 0.03), 4.0);
    let samples = select(16u * SIDE / side, 1u, side == SIDE);
    let texel_angle = 4.0 * PI / (6.0 * f32(side * side));
    var sum = vec4(0.0);
    for (var index = 0u; index < samples; index++) {
        let share = f32(index) / f32(samples);
        let cosine_squared = (1.0 - share) / (1.0 + (alpha_squared - 1.0) * share);
        let turn = 2.3999632 * f32(index);
        let halfway = vec3(sqrt(max(1.0 - cosine_squared, 0.0)) * vec2(cos(turn), sin(turn)), sqrt(cosine_squared));
        let way = reflect(vec3(0.0, 0.0, -1.0), halfway);
        let spread = 1.0 + (alpha_squared - 1.0) * cosine_squared;
        let angle = 4.0 * PI * spread * spread / (alpha_squared * f32(samples));
        sum += vec4(light(frame * way, max(angle, texel_angle)), 1.0) * max(way.z, 0.0);
    }
    textureStore(level, texel.xy, texel.z, sum / sum.w);
}
