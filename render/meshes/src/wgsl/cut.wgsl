// The holes of a masked surface, in a pass that draws depth alone.
@fragment
fn fs_cut(in: FragmentInput) {
    engine_skip_back(in);
    var alpha = unpack_rgba8(in.packed_color).a;
    // An author's params are not the rows that `base_color` reads.
    if kind_of(in) == kind_custom {
        alpha *= textureSample(material_base_color_tex, material_sampler, in.uv).a;
    } else {
        alpha = base_color(in).a;
    }
    _ = perro_material_alpha(in, alpha);
}
