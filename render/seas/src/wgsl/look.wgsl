// What the looks of 2D and 3D water share. `at` is a point of the sheet.

fn corner_of(vertex: u32) -> vec2<f32> {
    return vec2<f32>((vec2(0x1au, 0x34u) >> vec2(vertex % 6u)) & vec2(1u));
}

// In sizes of the fine ripples, moving with the current.
fn drifted(index: u32, at: vec2<f32>) -> vec2<f32> {
    return (at - waters[index].drift) / max(waters[index].ripple_scale, 1e-3);
}

// The water's own colour where it is this deep, and how much of what lies behind that hides.
fn body_color(index: u32, surface: Surface, depth: f32) -> vec4<f32> {
    let color = mix(surface.shallow_color, surface.deep_color, saturate(depth / max(waters[index].shallow_depth, 1e-4)));
    return vec4(color.rgb, color.a * saturate(1.0 - waters[index].transparency)) * waters[index].tint;
}

// Bright threads, from 0 up.
fn caustics(index: u32, at: vec2<f32>) -> f32 {
    if waters[index].caustics <= 0.0 {
        return 0.0;
    }
    let thread = 1.0 - abs(2.0 * engine_noise(vec3(drifted(index, at), 0.5 * waters[index].age)) - 1.0);
    return waters[index].caustics * 2.0 * pow(max(thread, 1e-4), 8.0);
}

// The colour of the foam and its cover. `shore` is the distance to the shore, and `top` is 1 on the surface.
fn foam(index: u32, level: Level, at: vec2<f32>, shore: f32, top: f32) -> vec4<f32> {
    let it = &waters[index];
    let crests = smoothstep(0.0, 1.0, (level.height - it.crest_foam) / max(0.3 * it.crest, 1e-4));
    let open = top * (it.foam_amount + level.foam + 0.8 * crests);
    let near = saturate(1.0 - 2.0 * shore / it.shore_width);
    if open <= 0.0 && near <= 0.0 {
        return vec4(0.0);
    }
    let place = vec3(drifted(index, at), 0.3 * it.age);
    let grain = 0.6 * engine_noise(2.0 * place) + 0.4 * engine_noise(6.0 * place);
    var surf = it.coast_foam * near * near;
    if near > 0.0 {
        surf *= 1.0 + it.edge_noise * (4.0 * engine_noise(0.7 * place) - 2.0);
    }
    let color = mix(it.foam_color, it.coast_color, saturate(surf / max(surf + open, 1e-4))) * it.tint;
    return vec4(color.rgb, color.a * smoothstep(0.0, 0.5, (surf + open) * 1.2 - grain) * saturate(4.0 * (surf + open)));
}

// How much of the water is left, this far from the shore.
fn cutoff(index: u32, shore: f32) -> f32 {
    return saturate(shore / max(waters[index].cutoff_softness, 1e-4));
}

// Red where static shapes are felt, and green on the crests.
fn debug_color(index: u32, level: Level, shore: f32) -> vec4<f32> {
    let height = 0.5 + 0.5 * level.height / max(waters[index].crest, 0.1);
    return vec4(saturate(1.0 - shore / waters[index].shore_width), saturate(height), 0.0, 1.0);
}
