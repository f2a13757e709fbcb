//! Rungs said with pauses between them: "cot… dot… dog".
//!
//! Whisper reads such a list as a sentence, and drops, repeats or bends its words. Heard one at a
//! time, each word gets the full search, with the rungs that are legal from the word before it.

use super::{Heard, Hearing};
use plotspeaks_audio::Clip;
use plotspeaks_dialogue::{Gist, Hypothesis};
use plotspeaks_engine::{Expectation, Reading, Source, Step, ladder};
use plotspeaks_speech::Error;

impl Hearing {
    /// `None` unless every stretch of `clip` is one word, and the first a legal rung.
    pub(super) fn hear_chain(
        &mut self,
        clip: &Clip,
        expectation: &Expectation,
        is_outdated: &dyn Fn() -> bool,
    ) -> Result<Option<Heard>, Error> {
        let (mut links, mut expected) = (Vec::new(), expectation.clone());
        for stretch in &clip.stretches {
            let heard = self.hear_whole(stretch, &expected, is_outdated)?;
            let Gist::Words(word) = heard.gist.clone() else { return Ok(None) };
            let is_legal = expected.rungs.contains(&word);
            if heard.text.contains(' ')
                || !is_legal && (links.is_empty() || heard.unfinished && heard.is_sure())
            {
                return Ok(None);
            }
            if is_legal {
                expected.rungs = ladder::neighbours(&word, &self.lexicon);
            }
            links.push((word, heard));
        }
        Ok((!links.is_empty()).then(|| self.joined(&links, expectation)))
    }

    fn joined(&self, links: &[(String, Heard)], expectation: &Expectation) -> Heard {
        let text = links.iter().map(|(word, _)| word.as_str()).collect::<Vec<_>>().join(", ");
        let confidence = links.iter().map(|(_, heard)| heard.confidence).fold(1.0, f32::min);
        let mut chain =
            Heard::new(self.listener.weigh(&[Hypothesis::new(text, confidence)], expectation), 0.0);
        for (doubted, _) in links.iter().filter(|(_, heard)| !heard.is_sure()) {
            chain.utterance.source = Source::Unclear;
            for reading in &mut chain.utterance.readings {
                let Reading::Chain(steps) = reading else { continue };
                for step in
                    steps.iter_mut().filter(|step| matches!(step, Step::Word(word) if word == doubted))
                {
                    *step = Step::Unclear(doubted.clone());
                }
            }
        }
        chain
    }
}
