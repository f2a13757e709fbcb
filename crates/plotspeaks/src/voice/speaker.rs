//! The thread that synthesises. While it has nothing to say, it prepares likely replies.

use super::{Event, floor::Cursor};
use crate::sitting::Sitting;
use plotspeaks_dialogue::{Part, Speech};
use plotspeaks_engine::{Expects, Letter};
use plotspeaks_speech::{Error, Phrase, Piece, Store, Voice, phrases};
use std::{
    collections::VecDeque,
    sync::mpsc::{self, Receiver, Sender, TryRecvError},
};

/// About four minutes of speech, in 20 MB.
const CACHE_SAMPLES: usize = 5_000_000;
/// The likeliest guesses are prepared first.
const LETTERS_BY_USE: &str = "eaoirtsnlcudhmpgbywfkvjxzq";

pub enum Order {
    Say {
        from: Cursor,
        phrases: Vec<Phrase>,
        speed: f32,
    },
    /// Have these ready, when there is time.
    Prepare {
        phrases: Vec<Phrase>,
        speed: f32,
    },
    Hush,
    /// Leave the processor to the recogniser, or stop doing so.
    Yield(bool),
    Change {
        voice: String,
    },
}

/// One phrase, after the pause that follows the phrase before.
pub struct Synthesised {
    pub cursor: Cursor,
    pub samples: Vec<f32>,
    pub rate: u32,
}

/// What the narrator says, as the voice takes it.
pub fn pieces(speech: &Speech) -> Vec<Piece> {
    let piece = |part: &Part| match part {
        Part::Text(text) => Piece::Words(text.clone()),
        Part::Letter(letter) => Piece::Letter(letter.lower()),
        Part::Spelling(letters) => Piece::Spelling(letters.iter().map(|letter| letter.lower()).collect()),
        _ => Piece::Beat,
    };
    speech.parts().iter().map(piece).collect()
}

/// Scales `samples`, rounding off the peaks that would clip.
pub fn amplify(samples: &mut [f32], gain: f32) {
    const KNEE: f32 = 0.7;
    for sample in samples {
        let size = sample.abs() * gain;
        *sample =
            if size <= KNEE { size } else { KNEE + (1.0 - KNEE) * ((size - KNEE) / (1.0 - KNEE)).tanh() }
                .copysign(*sample);
    }
}

/// The opening phrase of the reply to every plain answer. Preparing them all, right and wrong
/// alike, also keeps a reply's promptness from telling anything.
pub fn likely_openings(sitting: &Sitting) -> Vec<Phrase> {
    let expectation = sitting.expectation();
    let answers = match expectation.expects {
        Expects::Letter => Letter::of(LETTERS_BY_USE).map(|letter| letter.to_string()).collect(),
        Expects::Rung => expectation.rungs.clone(),
        Expects::Menu => vec!["letter by letter".into(), "word ladder".into()],
        Expects::Wake => vec!["plot speaks".into()],
        Expects::YesNo | Expects::Intro | Expects::Choice => vec!["yes".into(), "no".into()],
        _ => Vec::new(),
    };
    let opening = |answer: String| {
        let reply = sitting.after([sitting.listener.heard(&answer, expectation).into()]);
        phrases(&pieces(&reply.said.speech)).into_iter().next()
    };
    answers.into_iter().filter_map(opening).collect()
}

pub fn spawn(store: Store, voice: String, tell: impl Fn(Event) + Send + 'static) -> Sender<Order> {
    let (orders, queue) = mpsc::channel();
    std::thread::spawn(move || {
        let ran = Voice::load(&store, &voice).and_then(|voice| Speaker::new(store, voice).run(&queue, &tell));
        ran.unwrap_or_else(|error| tell(Event::Failed(error.into())));
    });
    orders
}

struct Speaker {
    store: Store,
    voice: Voice,
    /// Least recently used first.
    cache: VecDeque<(Phrase, f32, Vec<f32>)>,
    /// Each phrase with its speed and the pause before it.
    to_say: VecDeque<(Cursor, Phrase, f32, usize)>,
    to_prepare: VecDeque<(Phrase, f32)>,
    yielding: bool,
}

impl Speaker {
    fn new(store: Store, voice: Voice) -> Self {
        Speaker {
            store,
            voice,
            cache: VecDeque::new(),
            to_say: VecDeque::new(),
            to_prepare: VecDeque::new(),
            yielding: false,
        }
    }

    fn run(mut self, orders: &Receiver<Order>, tell: &dyn Fn(Event)) -> Result<(), Error> {
        loop {
            let is_idle = self.to_say.is_empty() && (self.yielding || self.to_prepare.is_empty());
            match if is_idle {
                orders.recv().map_err(|_| TryRecvError::Disconnected)
            } else {
                orders.try_recv()
            } {
                Ok(order) => self.obey(order),
                Err(TryRecvError::Disconnected) => return Ok(()),
                Err(TryRecvError::Empty) => self.work(tell)?,
            }
        }
    }

    fn obey(&mut self, order: Order) {
        match order {
            Order::Say { from, phrases, speed } => {
                let pauses = std::iter::once(0)
                    .chain(phrases.iter().map(|phrase| self.voice.pause_after(phrase, speed)));
                let queued = phrases.iter().zip(pauses).zip(from.phrase..);
                self.to_say = queued
                    .map(|((phrase, pause), at)| {
                        (Cursor { phrase: at, ..from }, phrase.clone(), speed, pause)
                    })
                    .collect();
            }
            Order::Prepare { phrases, speed } => {
                self.to_prepare = phrases.into_iter().map(|phrase| (phrase, speed)).collect()
            }
            Order::Hush => self.to_say.clear(),
            Order::Yield(yielding) => self.yielding = yielding,
            Order::Change { voice } => match Voice::load(&self.store, &voice) {
                Ok(voice) => (self.voice, self.cache) = (voice, VecDeque::new()),
                Err(error) => tracing::warn!("{error}"),
            },
        }
    }

    fn work(&mut self, tell: &dyn Fn(Event)) -> Result<(), Error> {
        if let Some((cursor, phrase, speed, pause)) = self.to_say.pop_front() {
            let samples = [&vec![0.0; pause], self.render(phrase, speed)?].concat();
            tell(Event::Synthesised(Synthesised { cursor, samples, rate: self.voice.sample_rate() }));
        } else if let Some((phrase, speed)) = self.to_prepare.pop_front() {
            self.render(phrase, speed)?;
        }
        Ok(())
    }

    fn render(&mut self, phrase: Phrase, speed: f32) -> Result<&[f32], Error> {
        let cached = self.cache.iter().position(|(known, at, _)| *known == phrase && *at == speed);
        let samples = match cached.and_then(|at| self.cache.remove(at)) {
            Some((.., samples)) => samples,
            None => self.voice.render(&phrase, speed)?,
        };
        let mut held = samples.len() + self.cache.iter().map(|(.., samples)| samples.len()).sum::<usize>();
        while let Some((.., oldest)) = self.cache.pop_front_if(|_| held > CACHE_SAMPLES) {
            held -= oldest.len();
        }
        Ok(&self.cache.push_back_mut((phrase, speed, samples)).2)
    }
}
