//! Gathers a file and its imports, and hands them to the compiler.

use std::collections::BTreeMap;

use super::analysis::Analysis;
use super::diagnostic::{Diagnostic, Diagnostics, Problem, Problems, shorten};
use super::program::Program;
use super::rules::{Looks, Rules};
use super::source::{self, Sources, Span};
use super::stored::StoredContent;
use super::syntax::{self, Node, Value};
use super::tree::{BUILT_IN, Bytes, Tree, resolve};
use super::{builtin, bulletml, compile, limits};

const LOOKS: &str = "rules/looks.ron";
const RULES: &str = "rules/game.ron";
const BUILT_IN_GAME: &str = "squall:/levels/campaign/game.ron";

/// Gives the bytes of an imported file, or why it cannot.
pub type Reader<'a> = &'a mut dyn FnMut(&str) -> Result<Vec<u8>, String>;

/// One parsed file. A unit comes after all that it imports.
pub(super) struct Unit {
    pub key: String,
    pub root: Node,
    /// Each import's name and unit; `None` where it failed to load, which has been reported.
    pub imports: BTreeMap<String, Option<usize>>,
    /// If it is a `Game`: the unit of each stage, by the place that names it.
    pub stages: BTreeMap<Span, usize>,
    /// If it is a `Game`: the one that has whatever it leaves out.
    pub built_in_game: Option<Node>,
}

type Read<'a> = &'a mut dyn FnMut(&str) -> Result<Bytes, String>;

/// Each of `keys` is a level, but for a `Game`: that gives its rules to the others, or alone the stages of its `mode`.
pub(super) fn files(tree: &Tree, keys: &[String], mode: usize) -> Result<Program, Diagnostics> {
    build(tree, keys, mode, builtin_tables()?, &mut |key| tree.read(key))
}

/// A game's stages that are not `is_wanted` are passed over.
pub(super) fn analyse(tree: &Tree, key: &str, is_wanted: &dyn Fn(&str) -> bool) -> Result<Analysis, Diagnostics> {
    compile_anyway(tree, &[key.into()], 0, builtin_tables()?, &mut |key| tree.read(key), is_wanted)
}

/// Grows a tree from what a caller's reader gives.
pub(super) fn asking(name: &str, bytes: &[u8], ask: Reader<'_>) -> Result<Program, Diagnostics> {
    let (folder, main) = name.split_at(name.rfind(['/', '\\']).map_or(0, |separator| separator + 1));
    let mut tree = Tree::default().labelled(folder);
    let program = build(&tree.clone(), &[main.into()], 0, builtin_tables()?, &mut |key| {
        let bytes = match key {
            _ if key == main => Bytes::copy_from_slice(bytes),
            _ if key.starts_with(BUILT_IN) => tree.read(key)?,
            _ => ask(key)?.into(),
        };
        tree.insert(key, bytes.clone());
        Ok(bytes)
    })?;
    Ok(Program { tree, ..program })
}

pub(super) fn stored(stored: &StoredContent) -> Result<Program, Diagnostics> {
    if stored.levels.is_empty() {
        return Err(Diagnostic::about_file("the stored content", "it names no level".into()).into());
    }
    let (tables, tree) = ((Looks::parse(LOOKS, &stored.looks)?, Rules::parse(RULES, &stored.rules)?), stored.tree());
    let mut read =
        |key: &str| if stored.files.contains_key(key) { tree.read(key) } else { Err("it was not stored".into()) };
    build(&tree, &stored.levels, stored.mode, tables, &mut read)
}

fn builtin_tables() -> Result<(Looks, Rules), Diagnostics> {
    let text = |path| builtin::text(path).unwrap_or_default();
    Ok((Looks::parse(LOOKS, text(LOOKS))?, Rules::parse(RULES, text(RULES))?))
}

fn build(
    tree: &Tree,
    levels: &[String],
    mode: usize,
    tables: (Looks, Rules),
    read: Read<'_>,
) -> Result<Program, Diagnostics> {
    let Analysis { program, faults, .. } = compile_anyway(tree, levels, mode, tables, read, &|_| true)?;
    if !faults.is_empty() {
        return Err(Diagnostics(faults));
    }
    if program.levels.is_empty() {
        return Err(Diagnostic::about_file(&tree.shown_name(&levels[0]), "it has nothing to play".into()).into());
    }
    Ok(program)
}

/// Fails only if there is no text to compile.
fn compile_anyway(
    tree: &Tree,
    levels: &[String],
    mode: usize,
    tables: (Looks, Rules),
    read: Read<'_>,
    is_wanted: &dyn Fn(&str) -> bool,
) -> Result<Analysis, Diagnostics> {
    let sources = Sources { folder: tree.label().into(), files: Vec::new() };
    let (units, problems) = (Vec::new(), Problems::default());
    let mut loader = Loader {
        read,
        is_wanted,
        sources,
        units,
        problems,
        unconverted: Vec::new(),
        converted_bytes: 0,
        loaded: BTreeMap::new(),
        opening: Vec::new(),
    };
    let mut roots = Vec::new();
    for key in levels {
        let unreadable = |cause| Diagnostic::about_file(&tree.shown_name(key), format!("cannot read this: {cause}"));
        roots.extend(loader.open(key).map_err(unreadable)?);
    }
    let Loader { sources, units, mut problems, unconverted, .. } = loader;
    if !unconverted.is_empty() {
        return Err(Diagnostics(unconverted));
    }
    let mut program = Program::new(tables.0, tables.1);
    compile::units(&units, &roots, mode, &mut program, &mut problems);
    let (choices, faults) = (std::mem::take(&mut problems.choices), problems.into_diagnostics(&sources).0);
    (program.sources, program.tree) = (sources, tree.clone());
    Ok(Analysis { program, faults, choices })
}

struct Loader<'a> {
    read: Read<'a>,
    /// Of the key of a game's stage.
    is_wanted: &'a dyn Fn(&str) -> bool,
    sources: Sources,
    units: Vec<Unit>,
    problems: Problems,
    /// The faults of a BulletML file, whose text is not among the sources.
    unconverted: Vec<Diagnostic>,
    /// Of BulletML, which may be far longer than the RON that it becomes.
    converted_bytes: usize,
    loaded: BTreeMap<String, Option<usize>>,
    /// The chain of imports that is being followed.
    opening: Vec<String>,
}

impl Loader<'_> {
    /// Gives the file's unit, `None` if its text is at fault, or why it could not be read.
    fn open(&mut self, key: &str) -> Result<Option<usize>, String> {
        if let Some(first) = self.opening.iter().position(|open| open == key) {
            return Err(format!("the imports are circular: {} -> {key}", self.opening[first..].join(" -> ")));
        }
        if let Some(&unit) = self.loaded.get(key) {
            return Ok(unit);
        }
        let root = self.parse(key)?;
        if root.as_ref().is_some_and(|root| root.is_word("Game")) && !self.opening.is_empty() {
            self.loaded.insert(key.into(), None);
            return Err("it is a `Game`, which no other file can use".into());
        }
        let unit = root.map(|root| self.add_unit(key, root));
        self.loaded.insert(key.into(), unit);
        Ok(unit)
    }

    /// Adds a file to the sources, and gives its shape, unless its text is at fault.
    fn parse(&mut self, key: &str) -> Result<Option<Node>, String> {
        if self.sources.files.len() > limits::IMPORTS {
            return Err(format!("more than {} files are imported, which is the limit", limits::IMPORTS));
        }
        let too_much = || format!("the files come to more than {} MB, which is the limit", limits::TOTAL_BYTES >> 20);
        let total = |sources: &Sources| sources.files.iter().map(|file| file.text.len()).sum::<usize>();
        if total(&self.sources).max(self.converted_bytes) > limits::TOTAL_BYTES {
            return Err(too_much());
        }
        let mut bytes = (self.read)(key)?;
        if bulletml::recognises(&bytes) {
            self.converted_bytes += bytes.len();
            let Some(ron) = self.convert(key, &bytes) else { return Ok(None) };
            bytes = ron.into();
        }
        let root = match source::decode(&bytes) {
            Ok(text) => {
                let index = self.sources.add(key, text);
                if total(&self.sources) > limits::TOTAL_BYTES {
                    return Err(too_much());
                }
                Some(syntax::read(&self.sources.files[index], &mut self.problems))
            }
            Err(fault) => {
                let index = self.sources.add(key, fault.before);
                let end = self.sources.files[index].span.end;
                self.problems.add(Problem::new(Span { start: end, end }, fault.cause));
                None
            }
        };
        Ok(root.filter(|root| !matches!(root.value, Value::Faulty)))
    }

    /// BulletML as RON. Once one file has failed, no time is spent on others.
    fn convert(&mut self, key: &str, bytes: &[u8]) -> Option<String> {
        if !self.unconverted.is_empty() {
            return None;
        }
        let name = format!("{}{key}", self.sources.folder);
        let ron = bulletml::decode(&name, bytes)
            .and_then(|xml| Ok(bulletml::convert(&name, &xml, bulletml::Guards::All)?.ron));
        ron.map_err(|faults| self.unconverted = faults.0).ok()
    }

    /// Opens the file that the file `from` names at `node`. `verb` says what for, should that fail.
    fn follow(&mut self, from: &str, node: &Node, verb: &str) -> Option<usize> {
        let path = node.text().filter(|_| !self.problems.is_full())?;
        let cause = match resolve(from, path).and_then(|key| self.open(&key)) {
            Ok(unit) => return unit,
            Err(cause) => cause,
        };
        let written = self.sources.text(node.span).trim_matches('"');
        self.problems.add(if path.contains(char::is_control) && written.contains('\\') {
            let message =
                format!("cannot {verb} `{}`: a `\\` in quotes stands for another character", shorten(written));
            Problem::new(node.span, message).help(syntax::with_slashes(written))
        } else {
            Problem::new(node.span, format!("cannot {verb} `{}`: {cause}", shorten(path)))
        });
        None
    }

    /// The compiler reports any field here that has the wrong form.
    fn add_unit(&mut self, key: &str, root: Node) -> usize {
        self.opening.push(key.into());
        let mut imports = BTreeMap::new();
        if let Some(Node { value: Value::Map(entries), .. }) = root.field("imports") {
            for entry in entries {
                if let (Some(name), Some(_)) = (entry.name(), entry.value.text()) {
                    imports.insert(name.into(), self.follow(key, &entry.value, "import"));
                }
            }
        }
        let mut unit = Unit { key: key.into(), root, imports, stages: BTreeMap::new(), built_in_game: None };
        if unit.root.is_word("Game") {
            self.add_stages(&mut unit);
        }
        self.opening.pop();
        self.units.push(unit);
        self.units.len() - 1
    }

    fn add_stages(&mut self, game: &mut Unit) {
        let unreadable = |cause| Problem::new(game.root.head(), format!("cannot read the built-in game: {cause}"));
        game.built_in_game =
            self.parse(BUILT_IN_GAME).map_err(|cause| self.problems.add(unreadable(cause))).ok().flatten();
        let own = game.root.field("stages").filter(|list| !list.is_word("None")).map(|list| (&*game.key, list));
        let built_in = game.built_in_game.as_ref().and_then(|root| Some((BUILT_IN_GAME, root.field("stages")?)));
        let modes = game.root.field("modes").map(Node::items).unwrap_or_default().iter().take(limits::MODES);
        let of_modes = modes.filter_map(|mode| Some((&*game.key, mode.field("stages")?)));
        for (from, list) in own.or(built_in).into_iter().chain(of_modes) {
            for node in list.items().iter().take(limits::STAGES) {
                if node.text().and_then(|path| resolve(from, path).ok()).is_none_or(|key| (self.is_wanted)(&key)) {
                    game.stages.extend(self.follow(from, node, "open").map(|unit| (node.span, unit)));
                }
            }
        }
    }
}
