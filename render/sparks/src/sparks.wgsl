// Each particle is one triangle around a disc that faces the screen.

struct Eye {
    view_proj: mat4x4<f32>,
    // The size of the window, and that of the picture that stands for it.
    logical: vec2<f32>,
    pixels: vec2<f32>,
}

struct Spark {
    position: vec3<f32>,
    size: f32,
    color: vec4<f32>,
}

struct Look {
    tint: vec4<f32>,
    emissive: vec3<f32>,
    kind: u32,
}

@group(0) @binding(0) var<uniform> eye: Eye;
@group(0) @binding(1) var<storage, read> sparks: array<Spark>;
@group(0) @binding(2) var<storage, read> looks: array<Look>;

struct Disc {
    @builtin(position) clip: vec4<f32>,
    // From the centre, and the radius: in the picture's pixels.
    @location(0) at: vec3<f32>,
    @location(1) @interpolate(flat) color: vec4<f32>,
}

@vertex
fn spark_vertex(@builtin(vertex_index) vertex: u32, @builtin(instance_index) emitter: u32) -> Disc {
    let spark = sparks[vertex / 3u];
    let look = looks[emitter];
    let clip = eye.view_proj * vec4(spark.position, 1.0);
    let pixel = eye.pixels.y / eye.logical.y;
    let unit = length(transpose(eye.view_proj)[1].xyz) * eye.pixels.y / (2.0 * max(clip.w, 1e-6));
    // A point has the area of one of the window's pixels.
    let radius = vec3(1.128 * pixel, spark.size * pixel, spark.size * unit)[look.kind] / 2.0;
    let corner = array(vec2(0.0, 2.0), vec2(-1.7321, -1.0), vec2(1.7321, -1.0))[vertex % 3u];
    let at = corner * select(0.0, radius + 0.5, spark.size > 0.0);
    let color = vec4(spark.color.rgb + look.emissive, spark.color.a) * look.tint;
    return Disc(
        clip + vec4(at * 2.0 / eye.pixels * clip.w, 0.0, 0.0),
        vec3(at, radius),
        vec4(clamp(color.rgb, vec3(0.0), vec3(6e4)), 1.0) * saturate(color.a),
    );
}

@fragment
fn spark_fragment(in: Disc) -> @location(0) vec4<f32> {
    return in.color * saturate(in.at.z + 0.5 - length(in.at.xy)) * saturate(2.0 * in.at.z);
}
