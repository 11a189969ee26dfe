//! Textures.

forward!($ Textures in resource_api:
    texture_load = load,
    texture_reserve = reserve,
    texture_is_loaded = is_loaded,
    texture_drop = drop,
    texture_create_from_bytes = create_from_bytes,
    texture_create_from_rgba = create_from_rgba,
    texture_write_rgba = write_rgba,
    texture_write_rgba_region = write_rgba_region,
    texture_save_image = save_image,
);
