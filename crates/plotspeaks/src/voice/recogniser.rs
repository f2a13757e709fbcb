//! The thread that recognises.

use super::{Event, floor::Happening};
use crate::{hearing::Hearing, storage::Settings};
use plotspeaks_audio::Clip;
use plotspeaks_engine::Expectation;
use plotspeaks_speech::{Error, Store};
use std::{
    sync::{
        Arc,
        atomic::{AtomicU64, Ordering::Relaxed},
        mpsc::{self, Sender},
    },
    time::Instant,
};

pub struct Recogniser {
    jobs: Sender<(u64, Clip, Expectation)>,
    /// The last clip whose speaker has gone on, so that it is no longer worth finishing.
    outdated: Arc<AtomicU64>,
    latest: u64,
}

impl Recogniser {
    pub fn spawn(store: Store, settings: Settings, tell: impl Fn(Event) + Send + 'static) -> Self {
        let (jobs, queue) = mpsc::channel::<(u64, Clip, Expectation)>();
        let outdated = Arc::new(AtomicU64::new(0));
        let watched = outdated.clone();
        std::thread::spawn(move || {
            let run = || -> Result<(), Error> {
                let mut hearing = Hearing::load(&store, &settings)?;
                tell(Event::Loaded);
                for (clip, sound, expectation) in queue {
                    let started = Instant::now();
                    let heard = hearing.hear(&sound, &expectation, &|| watched.load(Relaxed) == clip)?;
                    tracing::debug!("recognised in {} ms", started.elapsed().as_millis());
                    tell(Event::Floor(Happening::Recognised { clip, heard: Box::new(heard) }));
                }
                Ok(())
            };
            run().unwrap_or_else(|error| tell(Event::Failed(error.into())));
        });
        Recogniser { jobs, outdated, latest: 0 }
    }

    pub fn recognise(&mut self, clip: u64, sound: Clip, expectation: Expectation) {
        self.latest = clip;
        let _ = self.jobs.send((clip, sound, expectation));
    }

    /// The speaker has gone on, so the latest clip is only a fragment.
    pub fn abandon_latest(&self) {
        self.outdated.store(self.latest, Relaxed);
    }
}
