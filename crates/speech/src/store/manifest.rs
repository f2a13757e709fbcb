//! `models/manifest.toml`, and checking files against it.

use crate::Error;
use serde::Deserialize;
use sha2::{Digest, Sha256};
use std::{fs::File, io::Read, path::Path, sync::LazyLock};

/// What a model is for.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Kind {
    /// Speech recognition.
    Whisper,
    /// The narrator's voice.
    Voice,
    /// Needed whatever the settings are.
    Support,
}

/// One entry of the manifest.
#[derive(Debug, Deserialize)]
pub struct Model {
    /// Its name in settings.
    pub name: String,
    /// What it is for.
    pub kind: Kind,
    /// Who made it.
    pub credit: String,
    /// Its licence, as an SPDX expression.
    pub licence: String,
    pub(super) url: Option<String>,
    pub(super) wheel: Option<String>,
    #[serde(default)]
    pub(super) sources: Vec<Pinned>,
    pub(super) files: Vec<Pinned>,
}

#[derive(Debug, Deserialize)]
pub(super) struct Pinned {
    pub path: String,
    pub member: Option<String>,
    pub size: u64,
    pub sha256: String,
}

/// Every model that can be installed.
pub fn catalogue() -> &'static [Model] {
    #[derive(Deserialize)]
    struct Manifest {
        model: Vec<Model>,
    }
    static MANIFEST: LazyLock<Manifest> = LazyLock::new(|| {
        toml::from_str(include_str!("../../../../models/manifest.toml")).expect("the manifest is valid")
    });
    &MANIFEST.model
}

impl Model {
    /// The model of `kind` called `name`.
    pub fn named(kind: Kind, name: &str) -> Result<&'static Model, Error> {
        let of_kind = || catalogue().iter().filter(move |model| model.kind == kind);
        of_kind().find(|model| model.name == name).ok_or_else(|| Error::Unknown {
            name: name.into(),
            known: of_kind().map(|model| model.name.as_str()).collect::<Vec<_>>().join(", "),
        })
    }

    /// Its files, relative to the models folder.
    pub fn paths(&self) -> impl Iterator<Item = &str> {
        self.files.iter().map(|file| file.path.as_str())
    }
}

impl Pinned {
    pub fn verify(&self, path: &Path) -> Result<(), Error> {
        let mut file = File::open(path).map_err(|_| Error::Missing(path.into()))?;
        let damaged = || Error::Damaged(path.into());
        if !file.metadata().is_ok_and(|about| about.len() == self.size) {
            return Err(damaged());
        }
        let (mut hash, mut buffer) = (Sha256::new(), vec![0; 1 << 16]);
        while let count @ 1.. = file.read(&mut buffer).map_err(|_| damaged())? {
            hash.update(&buffer[..count]);
        }
        let found: String = hash.finalize().iter().map(|byte| format!("{byte:02x}")).collect();
        if found == self.sha256 { Ok(()) } else { Err(damaged()) }
    }
}
