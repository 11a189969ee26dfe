// One pass of the chain: a way to read the picture, any number of changes to the colour that was
// read, and the tone map. `steps.rs` and `chain.rs` lay the params out.

const FORMS = 0;
const TONE = 1;
const READ = 2;
const FIRST_CHANGE = 4u;

const TAU = 6.2831853;

fn read_blur(uv: vec2<f32>, apart: vec2<f32>) -> vec4<f32> {
    let near = at(uv - apart) + at(uv + apart);
    return (6.0 * at(uv) + 4.0 * near + at(uv - 2.0 * apart) + at(uv + 2.0 * apart)) / 16.0;
}

fn read_crt(uv: vec2<f32>, how: vec4<f32>, pixels: vec4<f32>) -> vec4<f32> {
    let centred = 2.0 * uv - 1.0;
    let bulged = 0.5 + 0.5 * centred * (1.0 + how.z * dot(centred, centred));
    if any(bulged != saturate(bulged)) {
        return vec4(0.0, 0.0, 0.0, at(bulged).a);
    }
    let split = vec2(pixels.x, 0.0);
    let red = at(bulged + split);
    let green = at(bulged);
    let blue = at(bulged - split);
    let line = saturate(0.5 + 0.75 * sin(uv.y * pixels.y * TAU / 2.0));
    let light = (1.0 - how.y * line) * (1.0 - how.w * smoothstep(0.35, 0.9, distance(uv, vec2(0.5))));
    return vec4(vec3(red.r, green.g, blue.b) * light, max(green.a, max(red.a, blue.a)));
}

// Four taps, since the picture may have more than twice the pixels of the glow.
fn read_bright(uv: vec2<f32>, threshold: f32, quarter: vec2<f32>) -> vec4<f32> {
    let across = vec2(quarter.x, -quarter.y);
    let color = (at(uv - quarter) + at(uv + quarter) + at(uv - across) + at(uv + across)) / 4.0;
    return color * smoothstep(0.75, 1.25, dot(color.rgb, LUMA) / threshold);
}

fn read_picture(in: EngineScreen) -> vec4<f32> {
    let how = params[READ];
    let more = params[READ + 1];
    switch u32(how.x) {
        case 1u: { return read_blur(in.uv, how.yz); }
        case 2u: {
            // The middle of the part of the block that is inside the picture.
            let corner = floor(in.uv * how.yz) / how.yz;
            return at(0.5 * (corner + min(corner + 1.0 / how.yz, vec2(1.0))));
        }
        case 3u: { return at(in.uv + vec2(how.z * sin(in.uv.y * how.y * TAU), 0.0)); }
        case 4u: { return read_crt(in.uv, how, more); }
        case 5u: { return read_bright(in.uv, how.y, how.zw); }
        case 6u: {
            let color = texel(vec2<i32>(in.pixel.xy));
            let glow = textureSampleLevel(other, between, in.uv, 0.0).rgb * how.y;
            // A glow over nothing must cover something, or it is lost when alpha is divided out.
            return vec4(color.rgb + glow, mix(color.a, 1.0, saturate(max(glow.r, max(glow.g, glow.b)))));
        }
        default: { return texel(vec2<i32>(in.pixel.xy)); }
    }
}

// 0 below `start`, and 1 from `width` above it.
fn ramp(start: f32, width: f32, value: f32) -> f32 {
    return smoothstep(0.0, 1.0, (value - start) / max(width, 1e-5));
}

fn bayer(cell: vec2<u32>) -> f32 {
    let mixed = cell.x ^ cell.y;
    let rank = ((mixed & 1u) << 3u) | ((cell.y & 1u) << 2u) | (mixed & 2u) | ((cell.y & 2u) >> 1u);
    return (f32(rank) + 0.5) / 16.0 - 0.5;
}

// A table holds numbers, so the decoding that the GPU gives an sRGB image is undone.
fn table_entry(cell: vec3<f32>, layout_of: vec4<f32>) -> vec3<f32> {
    let value = textureLoad(other, vec2<i32>(cell.xy + cell.z * layout_of.xy), 0).rgb;
    let encoded = select(1.055 * pow(value, vec3(1.0 / 2.4)) - 0.055, 12.92 * value, value <= vec3(0.0031308));
    return select(value, encoded, layout_of.z > 0.0);
}

fn look_up(color: vec3<f32>, side: f32, layout_of: vec4<f32>) -> vec3<f32> {
    let place = saturate(color) * (side - 1.0);
    let low = min(floor(place), vec3(side - 2.0));
    var sum = vec3(0.0);
    for (var i = 0u; i < 8u; i++) {
        let corner = vec3<f32>(vec3(i, i >> 1u, i >> 2u) & vec3(1u));
        let share = 1.0 - abs(place - low - corner);
        sum += table_entry(low + corner, layout_of) * share.x * share.y * share.z;
    }
    return sum;
}

fn change(color: vec4<f32>, uv: vec2<f32>, first: u32) -> vec4<f32> {
    let how = params[first];
    let more = params[first + 1u];
    var rgb = color.rgb;
    let grey = vec3(dot(rgb, LUMA));
    switch u32(how.x) {
        case 0u: { rgb = vec4(rgb, 1.0) * mat3x4(more, params[first + 2u], params[first + 3u]); }
        case 1u: {
            let vividness = max(rgb.r, max(rgb.g, rgb.b)) - min(rgb.r, min(rgb.g, rgb.b));
            rgb = mix(grey, rgb, 1.0 + how.y * (1.0 - saturate(vividness)));
        }
        case 2u: { rgb = select(vec3(0.0), pow(rgb, how.yyy), rgb > vec3(0.0)); }
        case 3u: { rgb *= 1.0 - how.y * ramp(how.z, how.w, distance(uv, vec2(0.5))); }
        case 4u: {
            let apart = distance(rgb / max(length(rgb), 1e-5), more.rgb);
            rgb = mix(rgb, grey, how.y * ramp(how.z, how.z, apart));
        }
        case 5u: { return vec4(rgb, color.a * ramp(how.y, how.z, distance(rgb, more.rgb) / sqrt(3.0))); }
        case 6u: { rgb = round(saturate(rgb + how.z * bayer(vec2<u32>(uv * more.xy))) * how.y) / how.y; }
        default: { rgb = mix(rgb, look_up(rgb, how.z, more), how.y); }
    }
    return vec4(rgb, color.a);
}

fn tone_map(x: vec3<f32>, headroom: f32) -> vec3<f32> {
    let ordinary = saturate(x * (2.51 * x + 0.03) / (x * (2.43 * x + 0.59) + 0.14));
    // The headroom goes to what the curve would flatten, and leaves the middle tones alone.
    let over = max(x - 0.5, vec3(0.0)) / headroom;
    return ordinary + (headroom - 1.0) * over * over / (over * over + 1.0);
}

fn as_straight(found: vec4<f32>) -> vec4<f32> {
    let color = sane(found);
    return vec4(color.rgb / select(cover(color), 1.0, params[FORMS].x > 0.0), color.a);
}

fn as_written(changed: vec4<f32>) -> vec4<f32> {
    let forms = params[FORMS];
    let tone = params[TONE];
    var stops = tone.x;
    if tone.y > 0.0 {
        let adapted = textureLoad(other, vec2(0), 0);
        stops += adapted.x + adapted.y;
    }
    var color = sane(vec4(changed.rgb * exp2(stops), max(changed.a, forms.z)));
    if tone.z > 0.0 {
        color = vec4(tone_map(color.rgb, tone.z), color.a);
    }
    return vec4(color.rgb * select(cover(color), 1.0, forms.y > 0.0), color.a);
}

@compute @workgroup_size(8, 8)
fn effects(@builtin(global_invocation_id) pixel: vec3<u32>) {
    let in = place_of(pixel);
    var color = as_straight(read_picture(in));
    for (var i = 0u; i < u32(params[FORMS].w); i++) {
        color = change(color, in.uv, FIRST_CHANGE + 4u * i);
    }
    put(pixel, as_written(color));
}

// The same with no effects, which most games run.
@compute @workgroup_size(8, 8)
fn plain(@builtin(global_invocation_id) pixel: vec3<u32>) {
    put(pixel, as_written(as_straight(texel(vec2<i32>(pixel.xy)))));
}

@fragment
fn enlarge(in: EngineScreen) -> @location(0) vec4<f32> {
    if params[0].x > 0.0 {
        return nearest(in.uv);
    }
    return at(in.uv);
}
