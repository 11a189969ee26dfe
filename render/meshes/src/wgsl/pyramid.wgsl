// One level of the depth pyramid: each texel is the farthest of four.

@group(0) @binding(0) var finer: texture_2d<f32>;
@group(0) @binding(1) var coarser: texture_storage_2d<r32float, write>;

@compute @workgroup_size(8, 8)
fn reduce(@builtin(global_invocation_id) id: vec3<u32>) {
    if any(id.xy >= textureDimensions(coarser)) {
        return;
    }
    let edge = textureDimensions(finer) - 1u;
    let first = min(2u * id.xy, edge);
    let last = min(2u * id.xy + 1u, edge);
    let farthest = max(
        max(textureLoad(finer, first, 0).x, textureLoad(finer, vec2(last.x, first.y), 0).x),
        max(textureLoad(finer, vec2(first.x, last.y), 0).x, textureLoad(finer, last, 0).x),
    );
    textureStore(coarser, id.xy, vec4(farthest));
}
