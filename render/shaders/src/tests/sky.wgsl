// Uses every name that a sky pass is given.

fn sky_shader(in: SkyFragment) -> vec4<f32> {
    let weights = vec4<f32>(in.day_weight, in.evening_weight, in.night_weight, in.horizon_weight);
    let place = vec4<f32>(in.ray, 1.0) + vec4<f32>(in.uv, in.time_of_day, in.time_seconds);
    return in.color + weights * custom_param(in, 0u) + place * custom_f_param(in, 16u);
}
