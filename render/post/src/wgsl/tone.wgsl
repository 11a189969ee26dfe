@fragment
fn tone(in: EngineScreen) -> @location(0) vec4<f32> {
    let color = sane(at(in.uv));
    let x = straight(color);
    return vec4(saturate(x * (2.51 * x + 0.03) / (x * (2.43 * x + 0.59) + 0.14)) * color.a, color.a);
}

@fragment
fn copy(in: EngineScreen) -> @location(0) vec4<f32> {
    return sane(at(in.uv));
}
