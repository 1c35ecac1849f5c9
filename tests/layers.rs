//! Holds the modules to their layers, as docs/architecture.md draws them.

use std::path::Path;

/// A module may use only those in the rows above its own.
const LAYERS: &[&[&str]] = &[
    &["math"],
    &["content"],
    &["sim", "language"],
    &["replay", "pilot"],
    &["run", "playtest"],
    &["art", "sound", "endless"],
    &["assets"],
    &["translation"],
    &["storage"],
    &["platform"],
    &["ui"],
    &["workshop"],
    &["screens"],
    &["app"],
    &["cli"],
];
/// What the layers above `translation` must not know of.
const OUTSIDE_WORLD: &[&str] =
    &["macroquad", "std::fs", "std::time", "std::env", "std::thread", "thread_local!", "static mut"];

fn sources(path: &Path) -> Vec<(String, String)> {
    if path.is_dir() {
        return path.read_dir().unwrap().flat_map(|entry| sources(&entry.unwrap().path())).collect();
    }
    let text = std::fs::read_to_string(path).unwrap();
    let code = text.lines().filter(|line| !line.trim_start().starts_with("//")).collect::<Vec<_>>().join("\n");
    // Tests may use any layer.
    let is_test = path.iter().any(|part| part == "tests" || part == "tests.rs");
    let code = ["#[cfg(test)]\nmod tests {", "#[cfg(clippy)]"]
        .iter()
        .fold(code.as_str(), |code, end| code.split(end).next().unwrap());
    let code = if is_test { "" } else { code };
    vec![(path.display().to_string(), code.into())]
}

#[test]
fn a_module_uses_only_the_layers_below_it() {
    let is_pure = |row: usize| LAYERS[..=row].iter().all(|layer| !layer.contains(&"translation"));
    for (row, layer) in LAYERS.iter().enumerate() {
        for module in *layer {
            let others = LAYERS[row..].iter().copied().flatten().filter(|other| *other != module);
            let mut banned: Vec<String> =
                others.map(|other| format!("crate::{other}::")).chain(["crate::{".into()]).collect();
            banned.extend(OUTSIDE_WORLD.iter().filter(|_| is_pure(row)).map(|name| name.to_string()));
            for (file, code) in sources(&Path::new("src").join(module)) {
                assert_eq!(banned.iter().find(|name| code.contains(*name)), None, "{file}");
            }
        }
    }
}

/// The modules that a file names, each as the path of its file without `.rs` or `/mod.rs`.
fn modules_named(module: &str, code: &str, modules: &[&str]) -> Vec<String> {
    let parent = module.rsplit_once('/').map_or("", |(parent, _)| parent);
    let paths = code.split(|letter: char| !letter.is_alphanumeric() && !"_:".contains(letter));
    let paths = paths.filter_map(|path| match path.split_once("::")? {
        ("crate", rest) => Some(format!("src/{}", rest.replace("::", "/"))),
        ("super", rest) => Some(format!("{parent}/{}", rest.replace("::", "/"))),
        _ => None,
    });
    let holder =
        |path: String| modules.iter().filter(|module| format!("{path}/").starts_with(&format!("{module}/"))).max();
    paths.filter_map(holder).filter(|&&named| named != module).map(|named| named.to_string()).collect()
}

#[test]
fn the_screens_and_their_kit_import_one_another_in_no_circle() {
    let files = ["src/platform", "src/ui", "src/screens", "src/app"].map(|room| sources(Path::new(room))).concat();
    let module = |file: &str| file.replace('\\', "/").trim_end_matches(".rs").trim_end_matches("/mod").to_owned();
    let files: Vec<_> = files.iter().map(|(file, code)| (module(file), code)).collect();
    let modules: Vec<&str> = files.iter().map(|(module, _)| module.as_str()).collect();
    let mut waiting: Vec<_> =
        files.iter().map(|(module, code)| (module, modules_named(module, code, &modules))).collect();
    // A room's `mod.rs` builds on its files, so they must not name it. Deeper folders share their types that way.
    for (module, named) in &mut waiting {
        named.retain(|other| other.matches('/').count() == 1 || !module.starts_with(&format!("{other}/")));
        let room = module.split('/').take(2).collect::<Vec<_>>().join("/");
        let is_own_room = |other: &String| *other == room;
        assert!(room != "src/screens" || !named.iter().any(is_own_room), "{module} names another screen");
    }
    while let Some(free) =
        waiting.iter().position(|(_, named)| named.iter().all(|n| waiting.iter().all(|(m, _)| *m != n)))
    {
        waiting.swap_remove(free);
    }
    assert_eq!(waiting, []);
}
