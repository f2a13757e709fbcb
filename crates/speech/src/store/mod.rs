//! The models folder: finding what is in it, and filling it.

mod convert;
mod fetch;
mod install;
mod manifest;

pub use install::Progress;
pub use manifest::{Kind, Model, catalogue};

use crate::Error;
use std::path::{Path, PathBuf};

/// Where models are kept: a folder that `setup` fills, and whatever a package brought along.
#[derive(Clone, Debug)]
pub struct Store {
    folder: PathBuf,
    packaged: Vec<PathBuf>,
}

impl Store {
    /// The store in `folder`, backed by what is installed beside the program.
    pub fn new(folder: PathBuf) -> Self {
        let program = std::env::current_exe().ok();
        let beside = program.as_deref().and_then(Path::parent);
        let packaged =
            beside.into_iter().flat_map(|dir| [dir.join("../lib/plotspeaks"), dir.to_owned()]).collect();
        Store { folder, packaged }
    }

    /// The folder that `setup` fills.
    pub fn folder(&self) -> &Path {
        &self.folder
    }

    /// The folder that holds a whole and undamaged copy of `model`.
    pub fn locate(&self, model: &Model) -> Result<&Path, Error> {
        let holds =
            |folder: &Path| model.files.iter().try_for_each(|file| file.verify(&folder.join(&file.path)));
        match holds(&self.folder) {
            Ok(()) => Ok(&self.folder),
            Err(error) => {
                self.packaged.iter().map(PathBuf::as_path).find(|folder| holds(folder).is_ok()).ok_or(error)
            }
        }
    }

    /// Whether `model` needs no download.
    pub fn has(&self, model: &Model) -> bool {
        self.locate(model).is_ok()
            || model.name == crate::runtime::NAME && crate::runtime::installed_elsewhere().is_some()
    }

    /// Like [`has`](Self::has), but by sizes alone, which is instant. Loading still checks every byte.
    pub fn seems_to_have(&self, model: &Model) -> bool {
        let fits = |folder: &PathBuf| {
            model
                .files
                .iter()
                .all(|file| folder.join(&file.path).metadata().is_ok_and(|about| about.len() == file.size))
        };
        fits(&self.folder) || self.packaged.iter().any(fits) || self.has(model)
    }

    /// The main file of the model called `name`, or `name` itself if it is the path of a file.
    pub fn resolve(&self, kind: Kind, name: &str) -> Result<PathBuf, Error> {
        match Model::named(kind, name) {
            Ok(model) => Ok(self.locate(model)?.join(&model.files[0].path)),
            Err(_) if Path::new(name).is_file() => Ok(name.into()),
            Err(unknown) => Err(unknown),
        }
    }
}
