// The surface of 3D water. It is opaque, and shows a bent copy of what lies behind it.
// The constant `samples` is added to this text.

@group(2) @binding(0) var behind_color: texture_2d<f32>;
@group(2) @binding(1) var behind_depth: texture_2d<f32>;

struct Point {
    @builtin(position) clip: vec4<f32>,
    @location(0) world: vec3<f32>,
    @location(1) at: vec2<f32>,
    @location(2) @interpolate(flat) index: u32,
}

@vertex
fn water_vertex(@builtin(vertex_index) vertex: u32, @builtin(instance_index) index: u32) -> Point {
    let cells = u32(waters[index].cells);
    let share = (vec2<f32>(vec2(vertex / 6u % cells, vertex / 6u / cells)) + corner_of(vertex)) / f32(cells) * 2.0 - 1.0;
    let half = half_of(index);
    let under_camera = clamp(to_local(index, scene.camera_pos.xyz).xz, -half, half);
    // The larger the water is against its waves, the more its cells crowd round the camera.
    let crowding = saturate(max(half.x, half.y) * length(waters[index].waves[0].xy) / 40.0) * 0.95;
    var at = mix(under_camera, sign(share) * half, abs(share) * mix(vec2(1.0), share * share, crowding));
    if has(index, is_round) {
        at *= min(1.0, half.x / max(length(at), 1e-6));
    }
    let height = surface_at(index, to_world(index, vec3(at.x, 0.0, at.y))).level.height;
    let world = to_world(index, vec3(at.x, height, at.y));
    return Point(scene.view_proj * vec4(world, 1.0), world, at, index);
}

// Where the opaque scene is at a pixel; and its depth.
fn behind_at(pixel: vec2<f32>) -> vec4<f32> {
    let depth = textureLoad(behind_depth, vec2<u32>(pixel), 0).x;
    return vec4(engine_unprojected(pixel, min(depth, 0.999999)), depth);
}

// The slope of the fine ripples, less those that are smaller than the pixel.
fn fine_slope(index: u32, at: vec2<f32>, pixel: f32) -> vec2<f32> {
    var place = drifted(index, at);
    var slope = vec2(0.0);
    var steps = 1.3;
    for (var octave = 0.0; octave < 7.0; octave += 1.0) {
        let way = sin_cos(octave * 2.4);
        let turned = sin_cos(dot(way, place) * steps - waters[index].age * sqrt(steps));
        slope += way * turned.y * saturate(1.5 - steps * pixel / max(waters[index].ripple_scale, 1e-3));
        // Each bends the next, so that no pattern repeats.
        place += way.yx * turned.x * (0.9 / steps);
        steps *= 1.42;
    }
    return slope * 0.045 * waters[index].normal_strength;
}

// With a branch here, Mesa's software driver compiles the shader anew in every frame.
fn sky_along(way: vec3<f32>, roughness: f32) -> vec3<f32> {
    let plain = mix(scene.horizon_light.rgb, engine_ambient(), sqrt(saturate(way.y)));
    return select(plain, engine_surroundings(way, roughness), engine_lighting.environment_intensity >= 0.0);
}

// The light of one lamp on the level water, and its glint on ripples with this normal.
fn shine_of(level: EngineSurface, arriving: EngineIncidence, normal: vec3<f32>, roughness: f32) -> mat2x3<f32> {
    var rippled = level;
    rippled.normal = normal;
    let tilt = max(dot(normal, arriving.to_light), 0.0) / max(dot(level.normal, arriving.to_light), 1e-4);
    return mat2x3(arriving.light, tilt * engine_reflected(rippled, arriving, vec3(0.0), roughness, 0.0));
}

@fragment
fn water_fragment(in: Point) -> @location(0) vec4<f32> {
    let it = &waters[in.index];
    let across = dpdx(in.world);
    let down = dpdy(in.world);
    let pixel = max(length(across), length(down));
    let straight = behind_at(in.clip.xy);
    // A GPU may test depth only after a stage that can discard. The copy has but one sample.
    if samples == 1 && straight.w < in.clip.z {
        discard;
    }
    let surface = surface_at(in.index, in.world);
    if !surface.is_shown || surface.level.shore < -it.shore_width / 4.0 {
        discard;
    }
    let to_camera = engine_unit(scene.camera_pos.xyz - in.world);
    let swell = surface.level.slope * saturate(2.0 - pixel * length(it.waves[1].xy));
    let fine = fine_slope(in.index, in.at, pixel);
    let up = it.frame[1].xyz * select(-1.0, 1.0, dot(cross(down, across), it.frame[1].xyz) >= 0.0);
    let tilt = vec3(swell.x, 0.0, swell.y) + turn_of(in.index) * vec3(fine.x, 0.0, fine.y);
    let normal = engine_unit(up - tilt);

    let depth = min(dot(in.world - straight.xyz, up), -it.frame[3].w);
    let shift = (scene.view_proj * vec4(tilt * it.refraction * min(depth, 2.0) * 4.0, 0.0)).xy * in.clip.w * scene.resolution;
    var seen_at = clamp(in.clip.xy + shift, vec2(0.5), scene.resolution - 0.5);
    // What stands in front of the water is not seen through it.
    seen_at = select(in.clip.xy, seen_at, behind_at(seen_at).w > in.clip.z);
    let behind = textureLoad(behind_color, vec2<u32>(seen_at), 0);
    // Seen meshes make a shore too, where they meet the surface.
    let shore = min(surface.level.shore, distance(in.world, straight.xyz) * 3.0);
    if has(in.index, is_debugged) {
        return debug_color(in.index, surface.level, surface.level.shore);
    }

    let ahead = dot(engine_lighting.depth_plane, vec4(in.world, 1.0));
    let lit = EngineSurface(in.world, across, down, up, up, to_camera, in.clip.xy, ahead, true, true);
    let roughness = clamp(it.roughness, 0.04, 1.0);
    var shine = shine_of(lit, engine_sunlight(lit), normal, roughness);
    var walk = engine_walk(lit, 0u, engine_lighting.lit_blocks);
    while engine_advance(&walk) {
        for (var bits = engine_reaching(lit, walk); bits != 0u; bits &= bits - 1u) {
            shine += shine_of(lit, engine_incidence(lit, walk.first + firstTrailingBit(bits)), normal, roughness);
        }
    }
    let light = min(shine[0] + engine_ambient_on(up), vec3(6e4)) / engine_pi + 0.68 * engine_ambient_on(up);
    let glint = min(shine[1], vec3(6e4));
    let body = body_color(in.index, surface, depth);
    let hidden = body.a * saturate(0.35 + 2.0 * depth / max(it.shallow_depth, 1e-4));
    // Water takes from what is seen through it the colours that it lacks itself.
    let hue = surface.shallow_color.rgb / max(max(surface.shallow_color.r, surface.shallow_color.g), max(surface.shallow_color.b, 1e-4));
    var bed = behind.rgb * mix(vec3(1.0), hue, body.a * saturate(0.6 + depth));
    if hidden < 0.9999 {
        bed *= 1.0 + caustics(in.index, to_local(in.index, straight.xyz).xz);
    }
    let glow = surface.shallow_color.rgb * it.scattering * saturate(0.3 + surface.level.height / max(it.crest, 1e-4));
    let mirrored = reflect(-to_camera, normal);
    let sky = sky_along(vec3(mirrored.x, abs(mirrored.y), mirrored.z), roughness);
    let fresnel = 0.03 + pow(clamp(1.0 - dot(normal, to_camera), 1e-6, 1.0), max(it.fresnel_power, 0.0));
    var color = mix(bed, mix((body.rgb + glow) * light, sky, saturate(it.sky_bias)), hidden);
    color = mix(color, sky, saturate(fresnel * it.reflectivity * 1.4)) + glint;
    let froth = foam(in.index, surface.level, in.at, shore, 1.0);
    color = mix(color, froth.rgb * light, froth.a);
    color = mix(color, sky_along(vec3(-to_camera.x, 0.02, -to_camera.z), roughness), 1.0 - exp(-max(it.fog, 0.0) * ahead / 250.0));
    let left = cutoff(in.index, shore + it.shore_width / 4.0 * f32(shore == surface.level.shore));
    return vec4(clamp(color, vec3(0.0), vec3(6e4)), 1.0) * left;
}
