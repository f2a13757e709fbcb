//! The ways to decode a clip that the models have listened to: freely first, and then more
//! narrowly where that leaves doubt.

use super::{
    Heard, Model,
    letters::{Scores, probabilities},
    weighing::{LEGAL_RUNG, Scales},
};
use plotspeaks_audio::{Clip, RATE};
use plotspeaks_dialogue::Gist;
use plotspeaks_engine::{Expects, Moves, Reading};
use plotspeaks_speech::{Decoder, Error, Shape};

/// The larger model's weight when the two decode together.
const LARGER_WEIGHT: f32 = 0.65;
/// The two models' letter scores are partly independent, so together they count for more than one.
const JOINT_SHARPNESS: f32 = 1.1;
/// Speech this short is one sentence, and may be one word.
const BRIEF: usize = RATE as usize * 9 / 10;

/// And speech this short is too short for two rungs.
const ONE_WORD: usize = RATE as usize * 6 / 10;
/// No letter takes longer than this to say, not counting the pause after it.
const SLOWEST_LETTER: usize = RATE as usize * 6 / 10;
/// The most words in a request for a letter.
const LONGEST_GUESS: usize = 7;

// Prompts show Whisper how to write what is coming. The first pass has none: a prompt costs time,
// and makes a letter out of a cough.
const SPELLING_PROMPT: &str = " Spell it: Q, J, X, W.";
const CONTROL_PROMPT: &str = " Plot Speaks, pause the story. Plot Speaks, resume. Plot Speaks, wrap it up.";
const AS_IN_PROMPT: &str = " Q as in quick. Z as in zoo. W as in wing.";
const REQUEST_PROMPT: &str = " Is there a Q? Can I have an X, please? I'll try a W.";

pub(super) fn decode(models: &mut [Model], clip: &Clip, scales: &Scales) -> Result<Heard, Error> {
    let expectation = scales.expectation;
    let most_tokens = 8 + 8 * clip.samples.len() / RATE as usize;
    let is_brief = clip.spoken < BRIEF && clip.samples.len() < 2 * BRIEF;
    let sentences =
        together(models, "").sentence(most_tokens, if is_brief { Shape::Brief } else { Shape::Free })?;
    let words = sentences.first().map_or(0, |best| words_of(&best.text).count());
    let heard = if words <= 1 { as_one_word(models, scales)? } else { scales.weigh(sentences, None) };

    let lower = heard.text.to_lowercase();
    let is_addressed = |heard: &Heard| {
        heard.is_sure()
            && heard.utterance.has(&Reading::Wake)
            && !matches!(heard.gist, Gist::Words(_) | Gist::Other)
    };
    if models.len() > 1 && lower.contains("plot") && lower.contains("peak") && !is_addressed(&heard) {
        let prompted =
            scales.weigh(together(models, CONTROL_PROMPT).sentence(most_tokens, Shape::Brief)?, None);
        if is_addressed(&prompted) {
            return Ok(prompted);
        }
    }
    let is_no_move = matches!(heard.gist, Gist::Command(_) | Gist::Yes | Gist::No | Gist::Other);
    if heard.is_sure() && is_no_move || heard.gist == Gist::Nothing {
        return Ok(heard);
    }
    if expectation.expects == Expects::Spelling && is_mostly_letters(&heard, is_brief) {
        let shape = Shape::Letters { at_least: clip.spoken / SLOWEST_LETTER };
        return Ok(scales.weigh(together(models, SPELLING_PROMPT).sentence(most_tokens, shape)?, None));
    }
    if models.len() > 1
        && expectation.moves == Some(Moves::Letters)
        && (2..=LONGEST_GUESS).contains(&words)
        && let Some(letter) = as_letter_in_words(models, scales, &heard, most_tokens)?
    {
        return Ok(letter);
    }
    // Whisper often writes one word twice, or splits it in two: "dog dog", "box trot".
    let is_chain = matches!(&heard.gist, Gist::Words(chain) if chain.contains(' '))
        && expectation.expects == Expects::Rung;
    if words == 2 && is_chain && clip.spoken < ONE_WORD {
        return as_one_word(models, scales);
    }
    if words == 2 && clip.spoken < 2 * BRIEF && !heard.is_sure() && !is_no_move {
        let single = as_one_word(models, scales)?;
        let is_whole = match single.gist {
            Gist::Letter(_) => single.text.len() > 3,
            _ => {
                is_brief
                    && expectation.moves == Some(Moves::Rungs)
                    && heard.text.to_lowercase().starts_with(&single.text.to_lowercase())
            }
        };
        if single.is_sure() && is_whole {
            return Ok(single);
        }
    }
    Ok(heard)
}

/// Whisper runs a letter into the words around it: "is there any" for "is there an E".
fn as_letter_in_words(
    models: &mut [Model],
    scales: &Scales,
    first: &Heard,
    most_tokens: usize,
) -> Result<Option<Heard>, Error> {
    let is_move = match &first.gist {
        Gist::Letter(_) => true,
        Gist::Words(words) => {
            scales.expectation.length == Some(words.replace(' ', "").len())
                || first.utterance.readings.iter().any(|reading| matches!(reading, Reading::Answer(_)))
        }
        _ => false,
    };
    // "I'll try a." is more often a request that lost its letter.
    if is_move && first.is_sure() && !(first.unfinished && matches!(first.gist, Gist::Letter(_))) {
        return Ok(None);
    }
    let mut best: Option<Heard> = None;
    for prompt in [AS_IN_PROMPT, REQUEST_PROMPT] {
        let heard = scales.weigh(together(models, prompt).sentence(most_tokens, Shape::Brief)?, None);
        let is_whole = heard.text.contains(" as in ") == (prompt == AS_IN_PROMPT) && heard.text.contains(' ');
        if matches!(heard.gist, Gist::Letter(_)) && is_whole {
            if heard.is_sure() {
                return Ok(Some(heard));
            }
            best = best.or(Some(heard));
        }
    }
    Ok(best.filter(|_| !is_move))
}

fn words_of(text: &str) -> impl Iterator<Item = &str> {
    text.split(|c: char| !c.is_alphanumeric() && c != '\'').filter(|word| !word.is_empty())
}

fn together<'a>(models: &'a mut [Model], prompt: &str) -> Decoder<'a> {
    let weights = if models.len() == 1 { [1.0, 0.0] } else { [1.0 - LARGER_WEIGHT, LARGER_WEIGHT] };
    Decoder::new(models.iter_mut().map(|model| &mut model.whisper).zip(weights).collect(), prompt)
}

fn as_one_word(models: &mut [Model], scales: &Scales) -> Result<Heard, Error> {
    let words = together(models, "").word(&scales.favoured(), LEGAL_RUNG)?;
    let may_be_letter =
        scales.expectation.moves == Some(Moves::Letters) && scales.expectation.expects != Expects::Spelling;
    Ok(scales.weigh(words, may_be_letter.then(|| letter_probabilities(models)).transpose()?))
}

/// Whisper often runs spelled letters together into a word, but a word said whole is over sooner,
/// and "bravo" or "B as in boat" is better left as it was written.
fn is_mostly_letters(heard: &Heard, is_brief: bool) -> bool {
    let has_words = words_of(&heard.text).filter(|word| word.len() > 3).count() > 1;
    let is_initials = heard.text.len() > 2 && !heard.text.contains(char::is_lowercase);
    !has_words && (!is_brief || is_initials || matches!(heard.gist, Gist::Spelling(_)))
}

fn letter_probabilities(models: &mut [Model]) -> Result<Scores, Error> {
    let weight = if models.len() == 1 { 1.0 } else { JOINT_SHARPNESS / models.len() as f32 };
    let mut joint = [0.0; 26];
    for Model { whisper, names, correction, .. } in models {
        let opening = whisper.opening()?;
        let scores = correction.apply(&names.scores(&opening), &correction.features(&opening));
        joint.iter_mut().zip(scores).for_each(|(joint, score)| *joint += weight * score);
    }
    Ok(probabilities(&joint))
}
