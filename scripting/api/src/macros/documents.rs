//! Scenes as data.

forward!($ SceneDocs in resource_api: scene_load_doc = load, scene_save_doc = save);
