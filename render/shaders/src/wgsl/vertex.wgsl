// What a vertex hook can do to a vertex, in world space.

fn perro_vertex_commit(out: VertexOutput) -> VertexOutput {
    var done = out;
    done.clip_pos = scene.view_proj * vec4(out.world_pos, 1.0);
    done.normal_ws = engine_unit(out.normal_ws);
    return done;
}

fn perro_vertex_axis_mask(p: vec3<f32>, axis: f32, start: f32, end: f32) -> f32 {
    return engine_ramp(p[u32(clamp(axis + 0.5, 0.0, 2.0))], start, end);
}

fn engine_shift(out: VertexOutput, offset: vec3<f32>, mask: f32) -> VertexOutput {
    var moved = out;
    moved.world_pos += offset * clamp(mask, 0.0, 1.0);
    return perro_vertex_commit(moved);
}

// Rodrigues' formula.
fn engine_rotate(v: vec3<f32>, axis: vec3<f32>, angle: f32) -> vec3<f32> {
    return v * cos(angle) + cross(axis, v) * sin(angle) + axis * dot(axis, v) * (1.0 - cos(angle));
}

fn perro_vertex_wind(out: VertexOutput, direction: vec3<f32>, strength: f32, speed: f32, frequency: f32, mask: f32) -> VertexOutput {
    let phase = scene.time * speed + frequency * dot(out.world_pos.xz, vec2(0.73, 0.41));
    return engine_shift(out, engine_unit(direction) * strength * sin(phase), mask);
}

fn perro_vertex_wave(out: VertexOutput, axis: vec3<f32>, direction: vec3<f32>, amplitude: f32, speed: f32, frequency: f32, phase: f32, mask: f32) -> VertexOutput {
    let angle = frequency * dot(out.world_pos, engine_unit(axis)) + scene.time * speed + phase;
    return engine_shift(out, engine_unit(direction) * amplitude * sin(angle), mask);
}

fn perro_vertex_bend(out: VertexOutput, along: vec3<f32>, about: vec3<f32>, angle: f32, start: f32, end: f32) -> VertexOutput {
    let spine = engine_unit(along);
    let hinge = engine_unit(about);
    let turn = angle * engine_ramp(dot(out.world_pos, spine), start, end);
    var bent = out;
    bent.world_pos = spine * start + engine_rotate(out.world_pos - spine * start, hinge, turn);
    bent.normal_ws = engine_rotate(out.normal_ws, hinge, turn);
    bent.engine_tangent = vec4(engine_rotate(out.engine_tangent.xyz, hinge, turn), out.engine_tangent.w);
    return perro_vertex_commit(bent);
}

fn perro_vertex_twist(out: VertexOutput, axis: vec3<f32>, angle: f32, start: f32, end: f32) -> VertexOutput {
    return perro_vertex_bend(out, axis, axis, angle, start, end);
}

fn perro_vertex_inflate(out: VertexOutput, amount: f32, mask: f32) -> VertexOutput {
    return engine_shift(out, engine_unit(out.normal_ws) * amount, mask);
}

fn perro_vertex_jitter(out: VertexOutput, amount: f32, scale: f32, rate: f32, seed: f32, mask: f32) -> VertexOutput {
    let draw = vec3(0, i32(floor(scene.time * rate)) * 7919, bitcast<i32>(seed));
    let noise = engine_hash(vec3<i32>(floor(out.world_pos * scale)) + draw);
    return engine_shift(out, (2.0 * noise - 1.0) * amount, mask);
}

fn perro_vertex_pixel_snap(out: VertexOutput, rows: f32, strength: f32) -> VertexOutput {
    var snapped = perro_vertex_commit(out);
    let clip = snapped.clip_pos;
    if clip.w > 1e-6 {
        // Clip space is two units wide and high.
        let cells = 0.5 * max(rows, 1.0) * vec2(scene.resolution.x * scene.inv_resolution.y, 1.0);
        let on_grid = floor(clip.xy / clip.w * cells + 0.5) / cells * clip.w;
        snapped.clip_pos = vec4(mix(clip.xy, on_grid, clamp(strength, 0.0, 1.0)), clip.zw);
    }
    return snapped;
}
