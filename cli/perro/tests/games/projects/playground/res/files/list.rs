// Lists and reads imported files.
use perro_api::prelude::*;

/// A path that the baker cannot see.
fn hidden(name: &str) -> String {
    ["res:/", "files", name].join("/")
}

lifecycle!({
    fn on_init(&self, ctx: &mut ScriptContext<'_, API>) {
        let files = FileMod::read_dir(hidden("")).unwrap();
        let names: Vec<_> = files.iter().flat_map(|it| it.rsplit('/').next()).collect();
        println!("{}", names.join(" "));
        println!("part: {}", FileMod::exists(hidden("named.gltf:mat[0]")));
        for path in ["res://files/named.gltf".into(), hidden("dot.svg"), hidden("unnamed.gltf")] {
            match FileMod::load_string(path) {
                Ok(text) => println!("{}", &text[..4]),
                Err(error) => println!("way out: {}", error.to_string().contains("keep_sources")),
            }
        }
    }
});
