//! Text as a run of plain words.

use super::vocabulary::{Entries, VOCABULARY, ordinal};
use plotspeaks_engine::number_words;

/// Twenty seconds of fast speech is well under this; the rest of a longer text is not read.
pub(super) const MOST_WORDS: usize = 120;

#[derive(Clone, Debug, PartialEq, Eq)]
pub(super) struct Token {
    /// Plain lower case, with contractions and digits written out.
    pub word: String,
    /// The word it came from, as written. Empty on all but the first token of a contraction.
    pub written: String,
    pub joint: Joint,
}

/// What stands between a token and the one before.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Joint {
    Space,
    Hyphen,
    /// A comma, a full stop or the like.
    Break,
}

impl AsRef<str> for Token {
    fn as_ref(&self) -> &str {
        &self.word
    }
}

impl Token {
    /// The written word in plain letters, so "we'll" is "well". Digits stay written out.
    pub fn plain(&self) -> String {
        if self.written.starts_with(|c: char| c.is_ascii_digit()) {
            self.word.clone()
        } else {
            fold(&self.written).replace('\'', "")
        }
    }
}

fn fold(word: &str) -> String {
    let ascii = deunicode::deunicode_with_tofu(word, "").to_ascii_lowercase();
    ascii.chars().filter(|c| c.is_ascii_alphanumeric() || *c == '\'').collect()
}

/// The plain words of `tokens`, as they were written.
pub(super) fn text(tokens: &[Token]) -> String {
    tokens.iter().map(Token::plain).filter(|word| !word.is_empty()).collect::<Vec<_>>().join(" ")
}

/// `tokens` less the words of `unwanted`. A break before a dropped word passes to the next.
pub(super) fn without(tokens: &[Token], unwanted: &Entries) -> Vec<Token> {
    let mut kept = Vec::new();
    let mut after_break = false;
    for token in tokens {
        after_break |= token.joint == Joint::Break;
        if !unwanted.has(&token.word) {
            let joint = if std::mem::take(&mut after_break) { Joint::Break } else { token.joint };
            kept.push(Token { joint, ..token.clone() });
        }
    }
    kept
}

/// `text` without what recognisers write for things that are not speech: "[BLANK_AUDIO]", "(coughs)",
/// and the credits of the videos that they learned from.
pub(super) fn without_phantoms(text: &str) -> String {
    let mut kept = String::new();
    let mut closer = None;
    for c in text.chars() {
        match (closer, c) {
            (None, '[') => closer = Some(']'),
            (None, '(') => closer = Some(')'),
            (None, '*' | '♪' | '♫') => closer = Some(c),
            (None, '<') => closer = Some('>'),
            (None, _) => kept.push(c),
            (Some(end), _) if c == end => closer = None,
            _ => {}
        }
    }
    if VOCABULARY.phantoms.opens(&tokenise(&kept)) { String::new() } else { kept }
}

pub(super) fn tokenise(text: &str) -> Vec<Token> {
    let text = text.replace(['’', '‘', '´', '`'], "'").replace('&', " and ").replace("/5", " out of 5");
    let text = ["O.K.", "o.k.", "O.K", "o.k"].iter().fold(text, |text, dotted| text.replace(dotted, "okay "));
    let is_inside = |c: char| c.is_alphanumeric() || matches!(c, '\'' | '\u{300}'..='\u{36f}');
    let mut tokens = Vec::new();
    let mut gap = String::new();
    for piece in text.split_inclusive(|c| !is_inside(c)) {
        let word = piece.trim_end_matches(|c| !is_inside(c));
        let written = word.trim_matches('\'');
        if !written.is_empty() {
            let joint = match gap.as_str() {
                "-" | "‐" | "‑" => Joint::Hyphen,
                _ if gap.contains([',', '.', ';', ':', '!', '?', '…', '—', '–', '-']) => Joint::Break,
                _ => Joint::Space,
            };
            push(written, joint, &mut tokens);
            gap.clear();
        }
        gap.push_str(&piece[word.len()..]);
        if tokens.len() > MOST_WORDS {
            break;
        }
    }
    tokens
}

fn push(written: &str, joint: Joint, tokens: &mut Vec<Token>) {
    let folded = fold(written);
    let digits = folded.trim_end_matches(|c: char| c.is_ascii_alphabetic());
    let spelled_out = match (digits.parse(), &folded[digits.len()..]) {
        (Ok(number), "") => Some(number_words(number)),
        (Ok(number), "st" | "nd" | "rd" | "th") => Some(ordinal(number)),
        _ => None,
    };
    let is_number = spelled_out.is_some();
    let expanded = spelled_out
        .or_else(|| VOCABULARY.contractions.get(&folded).cloned())
        .unwrap_or_else(|| folded.replace('\'', ""));
    for (index, word) in expanded.split([' ', '-']).filter(|word| !word.is_empty()).enumerate() {
        tokens.push(Token {
            word: word.to_owned(),
            written: if index == 0 || is_number { written.to_owned() } else { String::new() },
            joint: if index == 0 { joint } else { Joint::Space },
        });
    }
}
