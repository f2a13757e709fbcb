//! What a clip was heard as.

use plotspeaks_dialogue::{Gist, Understanding};
use plotspeaks_engine::{Source, Utterance};

/// The recogniser's verdict on one utterance.
#[derive(Clone, Debug)]
#[allow(missing_docs)]
pub struct Heard {
    pub text: String,
    pub gist: Gist,
    pub confidence: f32,
    /// The words sound like the start of something longer.
    pub unfinished: bool,
    pub utterance: Utterance,
}

impl Heard {
    /// `understanding`, which is sure if its confidence reaches `needed`.
    pub(crate) fn new(understanding: Understanding, needed: f32) -> Self {
        let utterance = understanding.utterance(needed);
        let Understanding { text, gist, confidence, unfinished, .. } = understanding;
        Heard { text, gist, confidence, unfinished, utterance }
    }

    /// No speech.
    pub fn nothing() -> Self {
        Heard {
            text: String::new(),
            gist: Gist::Nothing,
            confidence: 0.0,
            unfinished: true,
            utterance: Utterance::new(Source::Unclear, []),
        }
    }

    /// The same, to be asked for again.
    pub(super) fn doubted(mut self) -> Self {
        self.utterance.source = Source::Unclear;
        self
    }

    /// False means that the game asks again.
    pub fn is_sure(&self) -> bool {
        self.utterance.source != Source::Unclear
    }

    /// As `plotspeaks hear` reports them.
    pub fn kind_and_value(&self) -> (&'static str, String) {
        match &self.gist {
            Gist::Letter(letter) => ("letter", letter.lower().into()),
            Gist::Words(words) => ("words", words.clone()),
            Gist::Spelling(letters) => ("spelling", letters.clone()),
            Gist::Yes => ("yes", "yes".into()),
            Gist::No => ("no", "no".into()),
            Gist::Command(command) => {
                ("command", serde_json::json!(command).as_str().unwrap_or_default().replace('_', " "))
            }
            Gist::Nothing => ("nothing", String::new()),
            _ => ("other", self.text.to_lowercase().trim_matches(|c: char| !c.is_alphanumeric()).into()),
        }
    }
}
