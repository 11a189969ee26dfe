//! Textures.

forward!($ Textures in resource_api:
    texture_load = load,
    texture_reserve = reserve,
    texture_is_loaded = is_loaded,
    texture_drop = drop,
);
