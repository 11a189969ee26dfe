// TAA: blends the jittered picture into the past ones, where the camera's motion has taken them.

// A Catmull-Rom filter in five taps. A bilinear one would blur the past a little more in each frame.
fn past_at(uv: vec2<f32>) -> vec4<f32> {
    let size = vec2<f32>(textureDimensions(other));
    let centre = floor(uv * size - 0.5) + 0.5;
    let f = uv * size - centre;
    let low = -0.5 * f * (1.0 - f) * (1.0 - f);
    let high = -0.5 * f * f * (1.0 - f);
    let middle = 1.0 - low - high;
    let inner = centre + f * (0.5 + f * (2.0 - 1.5 * f)) / middle;
    var taps = array(
        vec3(inner, middle.x * middle.y),
        vec3(centre.x - 1.0, inner.y, low.x * middle.y),
        vec3(centre.x + 2.0, inner.y, high.x * middle.y),
        vec3(inner.x, centre.y - 1.0, middle.x * low.y),
        vec3(inner.x, centre.y + 2.0, middle.x * high.y),
    );
    var sum = vec4(0.0);
    var weight = 0.0;
    for (var i = 0; i < 5; i++) {
        sum += textureSampleLevel(other, between, taps[i].xy / size, 0.0) * taps[i].z;
        weight += taps[i].z;
    }
    return sum / weight;
}

@fragment
fn taa(in: EngineScreen) -> @location(0) vec4<f32> {
    let pixel = vec2<i32>(in.pixel.xy);
    let color = sane(texel(pixel));
    var least = color;
    var most = color;
    // The nearest depth, so that an outline moves with its object.
    var depth = 1.0;
    for (var i = 0; i < 9; i++) {
        let beside = inside(pixel + vec2(i % 3, i / 3) - 1);
        let neighbour = sane(texel(beside));
        least = min(least, neighbour);
        most = max(most, neighbour);
        depth = min(depth, textureLoad(depths, beside, 0));
    }
    let flip = vec2(2.0, -2.0);
    let was = mat4x4(params[0], params[1], params[2], params[3]) * vec4((in.uv - 0.5) * flip, depth, 1.0);
    let uv = was.xy / was.w / flip + 0.5;
    if !(was.w > 0.0 && all(uv == saturate(uv))) {
        return color;
    }
    let past = clamp(sane(past_at(uv)), least, most);
    // Bright samples count for less, as they will after the tone map.
    let fresh = params[4].x / (1.0 + dot(color.rgb, LUMA));
    return mix(past, color, fresh / (fresh + (1.0 - params[4].x) / (1.0 + dot(past.rgb, LUMA))));
}
