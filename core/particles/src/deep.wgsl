// Works out the particles of one 3D emitter, as `deep.rs` does. The profile adds `fn offset(it: Particle) -> vec3<f32>`.

struct Recipe {
    color_start: vec4<f32>,
    color_end: vec4<f32>,
    force: vec3<f32>,
    spin: f32,
    lifetime: vec2<f32>,
    speed: vec2<f32>,
    size: vec2<f32>,
    preset_params: vec2<f32>,
    spread: f32,
    preset: u32,
    seed: u32,
    count: u32,
    first: u32,
    first_id: f32,
    first_slot: u32,
    slots: u32,
    youngest: f32,
    gap: f32,
    time: f32,
    place_count: u32,
    param_count: u32,
    first_row: u32,
    first_input: u32,
}

struct Spark {
    position: vec3<f32>,
    size: f32,
    color: vec4<f32>,
}

@group(0) @binding(0) var<uniform> recipe: Recipe;
@group(0) @binding(1) var<storage, read> inputs: array<vec4<f32>>;
@group(0) @binding(2) var<storage, read_write> sparks: array<Spark>;

struct Particle {
    life: f32,
    lifetime: f32,
    speed: f32,
    way: vec3<f32>,
    id: f32,
    rand: vec3<f32>,
    ring: f32,
    slot: f32,
    origin: vec3<f32>,
}

const tau = 6.2831855;

// A GPU's sine is good for one turn only.
fn turned(angle: f32) -> f32 {
    return angle - tau * round(angle / tau);
}

fn param(index: f32) -> f32 {
    if !(index >= 0.0 && index < f32(recipe.param_count)) {
        return 0.0;
    }
    return inputs[recipe.first_input + 2u * recipe.place_count + u32(index) / 4u][u32(index) % 4u];
}

// `pow` is undefined for a base that is not above 0.
fn power(base: f32, exponent: f32) -> f32 {
    let size = select(pow(abs(base), exponent), f32(exponent == 0.0), base == 0.0);
    return select(size, -size, base < 0.0 && fract(exponent / 2.0) != 0.0);
}

fn around(radius: f32, angle: f32) -> vec3<f32> {
    return vec3(cos(turned(angle)), 0.0, sin(turned(angle))) * radius;
}

fn moved(it: Particle, life: f32) -> vec3<f32> {
    let a = recipe.preset_params.x;
    let b = abs(recipe.preset_params.y);
    var preset = vec3(0.0);
    switch recipe.preset {
        case 1u: { preset = it.way * it.speed * life; }
        case 2u: { preset = around(b, a * life + tau * it.rand.x); }
        case 3u: { preset = around(b, a * life + tau * it.rand.y); }
        case 4u: {
            let n = sin(turned(b * life + 37.0 * it.rand.z));
            let m = cos(turned(1.37 * b * life + 17.0 * it.rand.y));
            preset = vec3(n, m, n * m) * abs(a);
        }
        case 5u: { preset = around(abs(a) * life / it.lifetime * sqrt(it.slot), tau * it.ring); }
        default: {}
    }
    return preset + recipe.force * (life * life / 2.0);
}

fn before(it: Particle) -> vec3<f32> {
    return it.origin + moved(it, max(it.life - 1.0 / 60.0, 0.0));
}

// The emitter's position and rotation, this long ago.
fn place(ago: f32) -> mat2x4<f32> {
    var span = vec2(0u, recipe.place_count - 1u);
    while span.x < span.y {
        let middle = (span.x + span.y) / 2u;
        span = select(vec2(span.x, middle), vec2(middle + 1u, span.y), inputs[recipe.first_input + 2u * middle].w > ago);
    }
    let rows = recipe.first_input + 2u * vec2(max(span.x, 1u) - 1u, span.x);
    let share = saturate((inputs[rows.x].w - ago) / max(inputs[rows.x].w - inputs[rows.y].w, 1e-9));
    let side = select(1.0, -1.0, dot(inputs[rows.x + 1u], inputs[rows.y + 1u]) < 0.0);
    return mat2x4(mix(inputs[rows.x], inputs[rows.y], share), normalize(mix(inputs[rows.x + 1u], inputs[rows.y + 1u] * side, share)));
}

@compute @workgroup_size(128)
fn work_out(@builtin(global_invocation_id) thread: vec3<u32>) {
    let index = thread.x;
    if index >= recipe.count {
        return;
    }
    let number = recipe.first + index;
    var bits = ((number * 4u + vec3(1u, 2u, 3u)) * 0x9e3779b9u) ^ vec3(recipe.seed * 0x27d4eb2fu);
    bits = (bits ^ (bits >> vec3(16u))) * 0x85ebca6bu;
    bits = (bits ^ (bits >> vec3(13u))) * 0xc2b2ae35u;
    var it: Particle;
    it.rand = vec3<f32>((bits ^ (bits >> vec3(16u))) >> vec3(8u)) / 16777216.0;
    it.life = recipe.youngest + f32(recipe.count - 1u - index) * recipe.gap;
    it.lifetime = mix(recipe.lifetime.x, recipe.lifetime.y, it.rand.x);
    if it.life >= it.lifetime {
        sparks[recipe.first_row + index] = Spark();
        return;
    }
    it.id = recipe.first_id + f32(index);
    it.ring = f32((number * 0x9e3779b9u) >> 8u) / 16777216.0;
    it.slot = f32((recipe.first_slot + index) % recipe.slots) / f32(max(recipe.slots - 1u, 1u));
    let w = around(1.0, tau * it.rand.x);
    let k = around(1.0, recipe.spread * (2.0 * it.rand.z - 1.0));
    it.way = normalize(vec3(w.z, k.x - w.x * k.z, k.z + w.x * k.x));
    it.speed = mix(recipe.speed.x, recipe.speed.y, it.rand.y);
    let emitter = place(it.life);
    it.origin = emitter[0].xyz;
    let own = moved(it, it.life) + offset(it);
    let spin = around(1.0, recipe.spin * it.life);
    let spun = vec3(own.x * spin.x - own.z * spin.z, own.y, own.x * spin.z + own.z * spin.x);
    sparks[recipe.first_row + index] = Spark(
        it.origin + spun + 2.0 * cross(emitter[1].xyz, cross(emitter[1].xyz, spun) + emitter[1].w * spun),
        mix(recipe.size.x, recipe.size.y, it.rand.z),
        mix(recipe.color_start, recipe.color_end, it.life / it.lifetime),
    );
}
