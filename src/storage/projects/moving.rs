//! The collection in an export of the saves. Importing only adds, and importing twice adds nothing more.

use std::collections::BTreeMap;
use std::io;

use base64::prelude::{BASE64_STANDARD, Engine};

use super::manifest::MANIFEST;
use super::{PACKAGE, SHELF, is_within, key, project_folders};
use crate::storage::import_report::Kind;
use crate::storage::notice::cause;
use crate::storage::{ImportReport, Store};
use crate::translation::tr;

/// The bytes of each file, by its path.
type Files = BTreeMap<String, Vec<u8>>;

impl Store {
    /// Every file on the shelf, in Base64.
    pub(in crate::storage) fn pack_projects(&self) -> BTreeMap<String, String> {
        let encoded = |path: String| self.read_shelved(&path).ok().map(|bytes| (path, BASE64_STANDARD.encode(bytes)));
        self.shelved().into_iter().filter_map(encoded).collect()
    }

    /// A project whose name is taken gets another, unless it is a lone file, which
    /// others may import by that name.
    pub(in crate::storage) fn unpack_projects(&mut self, packed: &BTreeMap<String, String>, report: &mut ImportReport) {
        let (mut files, mut outcomes) = (Files::new(), Vec::new());
        for (path, encoded) in packed {
            match key(path).and(BASE64_STANDARD.decode(encoded).ok()) {
                Some(bytes) => drop(files.insert(path.clone(), bytes)),
                None => outcomes.push(Err(tr!("its name or its data is damaged").into())),
            }
        }
        let folders = project_folders(files.keys());
        let mut ours = Vec::from_iter(project_folders(self.shelved().iter()).into_iter().map(|id| self.files_of(id)));
        for folder in &folders {
            let within = files.iter().filter_map(|(path, bytes)| {
                Some((path.strip_prefix(folder)?.strip_prefix('/')?.into(), bytes.clone()))
            });
            let theirs = Files::from_iter(within);
            if !ours.iter().any(|ours| work_in(ours).eq(work_in(&theirs))) {
                outcomes.push(self.add_folder(folder, &theirs).map(|()| true).map_err(|error| cause(&error)));
                ours.push(theirs);
            }
        }
        for (path, bytes) in files.iter().filter(|(path, _)| !is_within(&folders, path)) {
            // A picture beside a lone file is no project of its own.
            let is_project = path.ends_with(".ron") || path.ends_with(PACKAGE);
            outcomes.push(self.add_file(path, bytes).map(|is_new| is_new && is_project));
        }
        report.files(Kind::Project, outcomes);
    }

    fn files_of(&self, folder: &str) -> Files {
        let read = |path: String| self.read_shelved(&format!("{folder}/{path}")).ok().map(|bytes| (path, bytes));
        self.medium.list(&format!("{SHELF}/{folder}")).into_iter().filter_map(read).collect()
    }

    /// Half a project would pass for a whole one, so a failure takes back what was written.
    fn add_folder(&mut self, name: &str, files: &Files) -> io::Result<()> {
        let _held = self.medium.lock()?;
        let folder = format!("{SHELF}/{}", self.free_name(name, ""));
        files.iter().try_for_each(|(path, bytes)| self.medium.write(&format!("{folder}/{path}"), bytes)).inspect_err(
            |_| {
                files.keys().for_each(|path| drop(self.medium.remove(&format!("{folder}/{path}"))));
            },
        )
    }

    /// Says whether it was new.
    fn add_file(&mut self, path: &str, bytes: &[u8]) -> Result<bool, String> {
        let (key, before) = (format!("{SHELF}/{path}"), self.shelved().len());
        match self.medium.read(&key) {
            Ok(None) => {
                self.medium.lock().and_then(|_held| self.medium.write(&key, bytes)).map_err(|error| cause(&error))?
            }
            Ok(Some(ours)) if ours == bytes => {}
            _ if path.ends_with(PACKAGE) => drop(self.keep_file(path, bytes)?),
            _ => return Err(tr!("a different one has the same name").into()),
        }
        Ok(self.shelved().len() > before)
    }
}

/// All but the manifest, which changes when a project is only looked at.
fn work_in(files: &Files) -> impl Iterator<Item = (&String, &Vec<u8>)> {
    files.iter().filter(|(path, _)| *path != MANIFEST)
}
