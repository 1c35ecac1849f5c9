//! Checks the pictures, sounds and catalogues that content names. It needs no window and no sound device.

use crate::art::ArtChecker;
use crate::content::catalogue::Catalogue;
use crate::content::{Content, Diagnostic, Severity, limits};
use crate::sound::SoundChecker;

/// Reads every picture and sound that some content names, and says what is wrong at the lines that name them.
///
/// Content with such faults still plays, with stand-ins.
pub fn check(content: &Content) -> Vec<Diagnostic> {
    AssetChecker::default().check(content)
}

/// As [`check`], for content that is compiled again and again: only the files that changed are looked at again.
#[derive(Default)]
pub struct AssetChecker {
    art: ArtChecker,
    sounds: SoundChecker,
}

impl AssetChecker {
    pub fn check(&mut self, content: &Content) -> Vec<Diagnostic> {
        let mut found = [self.art.check(content), self.sounds.check(content), check_catalogues(content)].concat();
        // Errors come first, so that none is lost among warnings.
        found.sort_by_key(|found| (found.severity != Severity::Error, found.file.clone(), found.line, found.column));
        found.truncate(limits::DIAGNOSTICS);
        found
    }
}

fn check_catalogues(content: &Content) -> Vec<Diagnostic> {
    let languages = content.game().into_iter().flat_map(|game| &game.languages);
    let faults = languages.filter_map(|language| match content.tree().read(&language.file) {
        Ok(_) => Catalogue::read(content.tree(), &language.file).err().map(|faults| faults.0),
        Err(cause) => Some(vec![content.diagnose_file(Severity::Error, language.span, &language.file, &cause)]),
    });
    faults.flatten().collect()
}
