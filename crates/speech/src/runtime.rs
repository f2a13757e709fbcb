//! Loads ONNX Runtime, which the voice and the voice detector run on.

use crate::{Error, Kind, Store};
use ort::{ep::CPU, session::Session};
use std::{
    path::{Path, PathBuf},
    sync::Mutex,
};

pub(crate) const NAME: &str = "onnxruntime";
const SYSTEM_FOLDERS: [&str; 4] = ["/usr/local/lib", "/usr/lib", "/usr/lib64", "/usr/lib/x86_64-linux-gnu"];

/// A runtime that is new enough, named by the user or lying beside the program or on the system.
/// Its version is read from its name, because `ort` cannot recover from loading an old one.
pub(crate) fn installed_elsewhere() -> Option<PathBuf> {
    let is_recent = |path: &PathBuf| {
        let minor = path.file_name().and_then(|name| {
            name.to_str()?.strip_prefix("libonnxruntime.so.1.")?.split('.').next()?.parse().ok()
        });
        minor.is_some_and(|minor: u32| minor >= ort::MINOR_VERSION)
    };
    let beside = std::env::current_exe().ok().and_then(|program| Some(program.parent()?.to_owned()));
    let folders = beside.into_iter().chain(SYSTEM_FOLDERS.map(PathBuf::from));
    let mut files =
        folders.filter_map(|folder| folder.read_dir().ok()).flatten().flatten().map(|entry| entry.path());
    let named = std::env::var_os("ORT_DYLIB_PATH").map(PathBuf::from).filter(|path| path.is_file());
    named.or_else(|| files.find(is_recent))
}

fn load(store: &Store) -> Result<(), Error> {
    static LOADED: Mutex<bool> = Mutex::new(false);
    let mut loaded = LOADED.lock().unwrap_or_else(|poisoned| poisoned.into_inner());
    if !*loaded {
        let path = store.resolve(Kind::Support, NAME).or_else(|error| installed_elsewhere().ok_or(error))?;
        let path = std::path::absolute(&path).unwrap_or(path);
        ort::init_from(&path)
            .map_err(|error| Error::Load(path, error.to_string()))?
            .with_telemetry(false)
            .commit();
        *loaded = true;
    }
    Ok(())
}

/// A session that neither spins while idle nor keeps the memory of its longest input.
pub(crate) fn session(store: &Store, model: &Path, threads: usize) -> Result<Session, Error> {
    load(store)?;
    let open = || -> ort::Result<Session> {
        Session::builder()?
            .with_execution_providers([CPU::default().with_arena_allocator(false).build()])?
            .with_memory_pattern(false)?
            .with_intra_threads(threads)?
            .with_intra_op_spinning(false)?
            .commit_from_file(model)
    };
    open().map_err(|error| Error::Load(model.into(), error.to_string()))
}
