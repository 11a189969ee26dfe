//! Scenes and node collections.

forward!($ Scene in runtime_api: scene_load = load);
