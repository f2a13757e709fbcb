//! Text as people save and write it, reduced to what the rules compare.

use encoding_rs::{Encoding, UTF_8, UTF_16BE, UTF_16LE, WINDOWS_1252};

/// Reads a text file as editors save one: UTF-8, UTF-16 or Windows-1252, with or without a byte
/// order mark. Every kind of line ending comes back as `\n`.
///
/// ```
/// assert_eq!(plotspeaks_engine::decode_text(b"caf\xe9\r\n"), "café\n");
/// ```
pub fn decode_text(bytes: &[u8]) -> String {
    let (text, _, _) = guess_encoding(bytes).decode(bytes);
    text.replace("\r\n", "\n")
        .replace(['\r', '\u{b}', '\u{c}', '\u{85}', '\u{2028}', '\u{2029}'], "\n")
        .replace(['\u{feff}', '\u{1a}'], "")
}

fn guess_encoding(bytes: &[u8]) -> &'static Encoding {
    let zeros_from = |start| bytes.iter().skip(start).step_by(2).filter(|&&b| b == 0).count();
    if zeros_from(1) > bytes.len() / 4 {
        UTF_16LE
    } else if zeros_from(0) > bytes.len() / 4 {
        UTF_16BE
    } else if str::from_utf8(bytes).is_ok() {
        UTF_8
    } else {
        WINDOWS_1252
    }
}

/// A number in English words: `number_words(42)` is "forty-two".
pub fn number_words(number: usize) -> String {
    const SMALL: &str = "zero one two three four five six seven eight nine ten eleven twelve \
        thirteen fourteen fifteen sixteen seventeen eighteen nineteen";
    const TENS: &str = "twenty thirty forty fifty sixty seventy eighty ninety";
    let nth = |list: &str, n| list.split(' ').nth(n).unwrap_or_default().to_owned();
    let (head, joint, rest) = match number {
        0..20 => return nth(SMALL, number),
        20..100 => (nth(TENS, number / 10 - 2), "-", number % 10),
        100..1000 => (number_words(number / 100) + " hundred", " and ", number % 100),
        1000..1_000_000 => (number_words(number / 1000) + " thousand", " ", number % 1000),
        _ => return number.to_string(),
    };
    if rest == 0 { head } else { head + joint + &number_words(rest) }
}

/// The words of `text` in plain lower-case letters. Accents fold, an apostrophe is silent, a hyphen
/// separates, and digits and "&" are written out.
pub(crate) fn plain_words(text: &str) -> Vec<String> {
    let folded = deunicode::deunicode_with_tofu(&text.replace('´', "'"), " ")
        .to_ascii_lowercase()
        .replace(['\'', '`'], "")
        .replace('&', " and ");
    let mut words = Vec::new();
    for token in folded.split(|c: char| !c.is_ascii_alphanumeric()).filter(|t| !t.is_empty()) {
        match token.parse() {
            Ok(number) => words.extend(number_words(number).split([' ', '-']).map(String::from)),
            Err(_) => words.push(token.to_owned()),
        }
    }
    words
}

/// `text` made fit to stand inside a sentence: on one line, with no control characters and nothing
/// that would end the sentence or ask a question.
pub(crate) fn phrase(text: &str) -> String {
    let kept = text.chars().filter_map(|c| match c {
        '’' | '‘' | '´' | '`' => Some('\''),
        '‐' | '‑' | '–' | '—' => Some('-'),
        '\'' | '-' | ',' | '&' | '/' | '\u{300}'..='\u{36f}' => Some(c),
        '.' | '\u{ad}' | '\u{200b}'..='\u{200f}' | '\u{2060}' => None,
        _ if c.is_alphanumeric() => Some(c),
        _ => Some(' '),
    });
    let spaced = kept.collect::<String>().split_whitespace().collect::<Vec<_>>().join(" ");
    spaced.trim_matches([',', '-', '\'', '/', ' ']).to_owned()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn utf16_reads_with_or_without_its_mark() {
        let text = "food: crème brûlée\r\n";
        let little: Vec<u8> = text.encode_utf16().flat_map(u16::to_le_bytes).collect();
        let big: Vec<u8> = text.encode_utf16().flat_map(u16::to_be_bytes).collect();
        let marked = [&[0xff, 0xfe], little.as_slice()].concat();
        for bytes in [little, big, marked] {
            assert_eq!(decode_text(&bytes), "food: crème brûlée\n");
        }
    }

    #[test]
    fn words_lose_accents_apostrophes_and_digits() {
        assert_eq!(
            plain_words("Jack-o’-lantern & 21 Cafés!").join(" "),
            "jack o lantern and twenty one cafes"
        );
    }

    #[test]
    fn a_phrase_cannot_end_a_sentence_or_move_a_cursor() {
        assert_eq!(phrase(" “Who? Dr. Who!”\u{1b}\n"), "Who Dr Who");
    }
}
