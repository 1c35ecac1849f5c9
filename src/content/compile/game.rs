//! Compiles a `Game`. What it leaves out is read from the built-in one's text, as if it stood here.

use std::collections::BTreeSet;

use super::Compiler;
use super::form::Form;
use crate::content::diagnostic::shorten;
use crate::content::game::{Game, Mode};
use crate::content::index::Subject;
use crate::content::limits;
use crate::content::load::Unit;
use crate::content::program::{Level, MarkKind};
use crate::content::source::Span;
use crate::content::syntax::{Node, Value};
use crate::content::vocabulary::{MODE, Word};

/// Whether this is a game whose `mode` is a boss rush. Its stages are compiled before it, and need to know.
pub(super) fn is_bosses_only(unit: &Unit, mode: usize) -> bool {
    let mode = unit.root.field("modes").and_then(|list| list.items().get(mode));
    mode.and_then(|mode| mode.field("bosses_only")).is_some_and(|node| matches!(node.value, Value::Bool(true)))
}

impl Compiler<'_> {
    /// Gives the units of the stages of the mode that is asked for. `levels` has each earlier unit's.
    pub(super) fn game(&mut self, unit: &Unit, levels: &[Option<Level>], mode: usize) -> Option<Vec<usize>> {
        let form = &self.begin_file(unit)?;
        let built_in = |field| unit.built_in_game.as_ref()?.field(field);
        let either = |field| form.get(field).or(built_in(field));

        let name = self.need(form, "name");
        let (name, id) = self.name_and_id(name, form.get("id"));
        let subtitle = self.text(form.get("subtitle")).unwrap_or_default().into();
        let mut edition = 1;
        self.set_whole(form, "edition", 1..=limits::EDITIONS, &mut edition);
        let title = self.title(form.get("title"), built_in("title"));
        self.ships(either("ships"));
        let ending = self.ending(form.get("ending"), built_in("ending"), &title.backdrop);
        let (tracks, credits) = (self.tracks(form.get("tracks"), &title.backdrop), self.credits(either("credits")));
        let languages = self.languages(form.get("languages"), &unit.key);
        self.scoring(form.get("scoring"));
        self.program.rules.survival = self.survival(form.get("survival"));

        let stages = self.stages(unit, levels, either("stages"));
        let (mut modes, mut ids, mut played) = (Vec::new(), BTreeSet::new(), None);
        // Of the built-in modes only the first one's name is taken: all else is about the built-in stages.
        if form.get("modes").is_none() {
            let first = built_in("modes").and_then(|list| list.items().first()?.field("name"));
            let (name, id) = self.name_and_id(first, None);
            modes.push(Mode { id, name, ..Mode::default() });
            played = (mode == 0).then(|| (stages.clone(), self.program.rules.survival.clone(), None));
        }
        for (index, node) in self.some(form.get("modes"), "modes", limits::MODES).iter().enumerate() {
            let Some(entry) = &self.form(node, &MODE) else { continue };
            let written = self.mode(entry, &modes);
            self.claim_id(&mut ids, &written.id, entry.span, "mode");
            let stages =
                entry.get("stages").map_or_else(|| stages.clone(), |node| self.stages(unit, levels, Some(node)));
            if let Some(node) = entry.get("bosses_only").filter(|_| written.is_bosses_only) {
                self.expect_bosses(node, &stages, levels);
            }
            let survival = self.survival(entry.get("survival"));
            let own_ending = entry.get("ending").map(|node| self.mode_ending(node, &ending, &title.backdrop));
            if index == mode {
                played = Some((stages, survival, own_ending));
            }
            modes.push(written);
        }
        if mode >= modes.len() && mode > 0 {
            self.fault(form.span, format!("this game has no mode number {mode}"), "");
        }
        let (stages, survival, own_ending) = played?;
        self.program.rules.survival = survival;
        let (file, ending) = (unit.key.clone(), own_ending.unwrap_or(ending));
        self.program.game =
            Some(Game { id, name, subtitle, edition, file, title, modes, mode, ending, tracks, credits, languages });
        Some(stages)
    }

    fn mode(&mut self, form: &Form<'_>, earlier: &[Mode]) -> Mode {
        let name = self.need(form, "name");
        let (name, id) = self.name_and_id(name, form.get("id"));
        let about = self.text(form.get("about")).unwrap_or_default().into();
        let [is_in_extras, is_bosses_only] =
            ["in_extras", "bosses_only"].map(|field| self.truth(form.get(field)) == Some(true));
        let opened_by = form.get("opened_by").and_then(|node| {
            let id = self.text(Some(node))?;
            let found = earlier.iter().position(|mode| mode.id == id);
            if found.is_none() {
                self.unknown(node.span, "earlier mode", id, earlier.iter().map(|mode| mode.id.as_str()));
            }
            found
        });
        Mode { id, name, about, is_in_extras, opened_by, is_bosses_only }
    }

    fn expect_bosses(&mut self, node: &Node, stages: &[usize], levels: &[Option<Level>]) {
        let has_boss = |level: &&Level| level.marks.iter().any(|mark| mark.kind == MarkKind::Attack);
        if let Some(level) = stages.iter().flat_map(|&unit| &levels[unit]).find(|level| !has_boss(level)) {
            let message = format!("the stage `{}` has no boss", shorten(&level.name));
            self.fault(node.span, message, "give this mode its own `stages`, without that one");
        }
    }

    fn stages(&mut self, game: &Unit, levels: &[Option<Level>], list: Option<&Node>) -> Vec<usize> {
        let mut stages = Vec::new();
        for node in self.some(list, "stages", limits::STAGES) {
            let Some(path) = self.text(Some(node)) else { continue };
            self.index().note(node.span.unquoted(path), Subject::ScriptFile);
            // A file that could not be read or compiled has been reported.
            let Some(&unit) = game.stages.get(&node.span) else { continue };
            let Some(level) = &levels[unit] else { continue };
            if !level.is_stage {
                let help = "import it in a `Stage`, and `Call` it or make it a phase of a `Boss`";
                self.fault(node.span, format!("`{}` is a `Pattern`, and not a `Stage`", shorten(path)), help);
            }
            stages.push(unit);
        }
        stages
    }

    pub(super) fn part<'n>(&mut self, node: Option<&'n Node>, word: &'static Word) -> Option<Form<'n>> {
        self.form(node?, word)
    }

    pub(super) fn name_and_id(&mut self, name: Option<&Node>, id: Option<&Node>) -> (String, String) {
        let [name, id] = [name, id].map(|node| {
            let text = self.text(node)?;
            if !(1..=limits::NAME_CHARACTERS).contains(&text.trim().chars().count()) || text.contains(char::is_control)
            {
                let help = format!("it must be one line, of 1 to {} characters", limits::NAME_CHARACTERS);
                self.fault(node?.span, "this cannot serve as a name", help);
            }
            Some(text)
        });
        (name.unwrap_or_default().into(), id.or(name).unwrap_or_default().into())
    }

    pub(super) fn claim_id(&mut self, taken: &mut BTreeSet<String>, id: &str, span: Span, what: &str) {
        if !id.is_empty() && !taken.insert(id.into()) {
            let message = format!("another {what} has the id `{}` too", shorten(id));
            self.fault(span, message, "scores go by it, so give this one another `name` or `id`");
        }
    }

    /// The items of a list that may not be empty.
    pub(super) fn some<'n>(&mut self, node: Option<&'n Node>, what: &str, most: usize) -> &'n [Node] {
        if let Some(node) = node.filter(|node| matches!(&node.value, Value::List(items) if items.is_empty())) {
            self.fault(node.span, format!("there are no {what}"), "add one, or leave the field out");
        }
        self.at_most(node, what, most)
    }

    pub(super) fn at_most<'n>(&mut self, node: Option<&'n Node>, what: &str, most: usize) -> &'n [Node] {
        let items = self.list(node);
        if let Some(extra) = items.get(most) {
            self.fault(extra.head(), format!("there are more than {most} {what}, which is the limit"), "");
        }
        &items[..items.len().min(most)]
    }
}
