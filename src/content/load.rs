//! Gathers a file and its imports, and hands them to the compiler.

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};

use super::diagnostic::{Diagnostic, Diagnostics, Problem, Problems, shorten};
use super::outline::{self, Node, Value};
use super::program::Program;
use super::rules::{Looks, Rules};
use super::source::{self, Sources, Span};
use super::{builtin, compile, limits};

const LIBRARY: &str = "squall:";
const LOOKS: &str = "rules/looks.ron";
const RULES: &str = "rules/game.ron";

/// Gives the bytes of an imported file, or why it cannot.
pub type Reader<'a> = &'a mut dyn FnMut(&str) -> Result<Vec<u8>, String>;

/// Content as text, complete in itself: what a replay carries.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Bundle {
    /// The keys in `files` of the levels, in the order of play.
    pub levels: Vec<String>,
    pub files: BTreeMap<String, String>,
    pub looks: String,
    pub rules: String,
}

impl Bundle {
    pub(super) fn of(program: &Program) -> Self {
        Self {
            levels: program.levels.iter().map(|level| level.file.clone()).collect(),
            files: program.sources.files.iter().map(|file| (file.key.clone(), file.text.clone())).collect(),
            looks: program.looks.text.clone(),
            rules: program.rules.text.clone(),
        }
    }
}

/// One parsed file. A unit comes after all that it imports.
pub(super) struct Unit {
    pub key: String,
    pub root: Node,
    /// Each import's name and unit; `None` where it failed to load, which has been reported.
    pub imports: BTreeMap<String, Option<usize>>,
}

pub(super) fn file(name: &str, bytes: &[u8], read: Reader<'_>) -> Result<Program, Diagnostics> {
    let (folder, key) = name.split_at(name.rfind(['/', '\\']).map_or(0, |separator| separator + 1));
    let mut read = |path: &str| match path.strip_prefix(LIBRARY) {
        _ if path == key => Ok(bytes.to_vec()),
        Some(path) => builtin::read(&format!("library/{path}")),
        None => read(path),
    };
    build(folder, &[key.into()], builtin_tables()?, &mut read)
}

pub(super) fn campaign() -> Result<Program, Diagnostics> {
    let (looks, rules) = builtin_tables()?;
    let mut read = |path: &str| match path.strip_prefix(LIBRARY) {
        Some(path) => builtin::read(&format!("library/{path}")),
        None => builtin::read(&format!("campaign/{path}")),
    };
    build("levels/campaign/", &rules.campaign.clone(), (looks, rules), &mut read)
}

pub(super) fn bundle(bundle: &Bundle) -> Result<Program, Diagnostics> {
    if bundle.levels.is_empty() {
        return Err(Diagnostic::about_file("the stored content", "it names no level".into()).into());
    }
    let tables = (Looks::parse(LOOKS, &bundle.looks)?, Rules::parse(RULES, &bundle.rules)?);
    let stored = |path: &str| bundle.files.get(path).map(|text| text.clone().into_bytes());
    build("", &bundle.levels, tables, &mut |path| stored(path).ok_or_else(|| "it was not stored".into()))
}

fn builtin_tables() -> Result<(Looks, Rules), Diagnostics> {
    let text = |path| builtin::text(path).unwrap_or_default();
    Ok((Looks::parse(LOOKS, text(LOOKS))?, Rules::parse(RULES, text(RULES))?))
}

fn build(folder: &str, levels: &[String], tables: (Looks, Rules), read: Reader<'_>) -> Result<Program, Diagnostics> {
    let sources = Sources { folder: folder.into(), files: Vec::new() };
    let (units, problems) = (Vec::new(), Problems::default());
    let mut loader = Loader { read, sources, units, problems, loaded: BTreeMap::new(), opening: Vec::new() };
    let mut roots = Vec::new();
    for key in levels {
        let unreadable = |cause| Diagnostic::about_file(&format!("{folder}{key}"), cause);
        roots.extend(loader.open(key).map_err(unreadable)?);
    }
    let Loader { sources, units, mut problems, .. } = loader;
    let mut program = Program::new(tables.0, tables.1);
    compile::units(&units, &roots, &mut program, &mut problems);
    problems.finish(&sources)?;
    program.sources = sources;
    Ok(program)
}

struct Loader<'a> {
    read: Reader<'a>,
    sources: Sources,
    units: Vec<Unit>,
    problems: Problems,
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
        if self.sources.files.len() >= limits::FILES {
            return Err(format!("there are more than {} files, which is the limit", limits::FILES));
        }
        let too_much = || format!("the files come to more than {} MB, which is the limit", limits::TOTAL_BYTES >> 20);
        let total = |sources: &Sources| sources.files.iter().map(|file| file.text.len()).sum::<usize>();
        if total(&self.sources) > limits::TOTAL_BYTES {
            return Err(too_much());
        }
        let root = match source::decode(&(self.read)(key)?) {
            Ok(text) => {
                let index = self.sources.add(key, text);
                if total(&self.sources) > limits::TOTAL_BYTES {
                    return Err(too_much());
                }
                outline::read(&self.sources.files[index])
            }
            Err(fault) => {
                let index = self.sources.add(key, fault.before);
                let end = self.sources.files[index].span.end;
                Err(Problem::new(Span { start: end, end }, fault.cause))
            }
        };
        let unit = root.map_err(|problem| self.problems.add(problem)).ok().map(|root| self.add_unit(key, root));
        self.loaded.insert(key.into(), unit);
        Ok(unit)
    }

    fn add_unit(&mut self, key: &str, root: Node) -> usize {
        self.opening.push(key.into());
        let mut imports = BTreeMap::new();
        // The compiler reports an `imports` of the wrong form.
        if let Some(Node { value: Value::Map(entries), .. }) = root.field("imports") {
            for entry in entries {
                if let (Some(name), Value::Text(path), false) =
                    (entry.name(), &entry.value.value, self.problems.is_full())
                {
                    let unit = resolve(key, path).and_then(|key| self.open(&key)).unwrap_or_else(|cause| {
                        let message = format!("cannot import `{}`: {cause}", shorten(path));
                        self.problems.add(Problem::new(entry.value.span, message));
                        None
                    });
                    imports.insert(name.into(), unit);
                }
            }
        }
        self.opening.pop();
        self.units.push(Unit { key: key.into(), root, imports });
        self.units.len() - 1
    }
}

/// The key of the file that `importer` names as `path`.
fn resolve(importer: &str, path: &str) -> Result<String, String> {
    let (prefix, mut parts, path) = match (path.strip_prefix(LIBRARY), importer.strip_prefix(LIBRARY)) {
        (Some(path), _) => (LIBRARY, Vec::new(), path),
        (None, Some(importer)) => (LIBRARY, importer.split('/').collect(), path),
        (None, None) => ("", importer.split('/').collect(), path),
    };
    parts.pop();
    let outside = || "an import cannot leave the folder of the file that was opened".to_owned();
    if path.starts_with(['/', '\\']) || path.contains(':') {
        return Err(outside());
    }
    for part in path.split(['/', '\\']) {
        match part {
            "" | "." => {}
            ".." => drop(parts.pop().ok_or_else(outside)?),
            _ => parts.push(part),
        }
    }
    Ok(format!("{prefix}{}", parts.join("/")))
}
