//! A turn on standard output, as JSON or as a caption.

use crate::{sitting::Said, terminal};
use plotspeaks_engine::{Expects, GameId, Lexicon};
use serde::Serialize;

/// The JSON interface; docs/embedding.md describes each field.
#[derive(Serialize)]
pub struct Report<'a> {
    say: String,
    expects: Expects,
    game: Option<&'a GameId>,
    puzzle: Option<usize>,
    total: u32,
    player: Option<&'a str>,
    lamps: Option<u8>,
    board: Option<&'a str>,
    ladder: Option<&'a [String]>,
    target: Option<&'a str>,
    category: Option<&'a str>,
    #[serde(skip_serializing_if = "std::ops::Not::not")]
    pub replaces: bool,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub error: Option<String>,
}

impl<'a> Report<'a> {
    pub fn new(said: &'a Said) -> Self {
        let scene = &said.turn.scene;
        Report {
            say: said.speech.to_string(),
            expects: said.turn.expectation.expects,
            game: scene.game.as_ref(),
            puzzle: scene.number,
            total: scene.total,
            player: scene.player.as_ref().and_then(|player| player.name.as_deref()),
            lamps: scene.puzzle.lamps,
            board: scene.puzzle.board.as_deref(),
            ladder: scene.puzzle.ladder.as_deref(),
            target: scene.puzzle.target.as_deref(),
            category: scene.puzzle.category.as_deref(),
            replaces: false,
            error: None,
        }
    }

    pub fn print(&self, json: bool) -> std::io::Result<()> {
        match &self.error {
            _ if json => terminal::print(&serde_json::to_string(self)?),
            Some(error) => terminal::print(&format!("({error})")),
            None => terminal::print(&self.say),
        }
    }
}

/// A player's words as a caption, with the rude ones starred out.
pub fn masked(text: &str) -> String {
    let lexicon = Lexicon::english();
    let stars =
        |word: &str| word.chars().map(|c| if c.is_alphabetic() { '*' } else { c }).collect::<String>();
    // Spelled out, a rude word is still rude.
    let letters: Vec<_> = text.split(|c: char| !c.is_alphabetic()).filter(|word| word.len() == 1).collect();
    let is_spelled = (0..letters.len()).any(|from| {
        (from + 3..=letters.len().min(from + 12)).any(|to| lexicon.is_rude(&letters[from..to].concat()))
    });
    let mask = |piece: &str| {
        let length = piece.chars().filter(|c| c.is_alphabetic()).count();
        if lexicon.is_rude(piece) || is_spelled && length == 1 { stars(piece) } else { piece.to_owned() }
    };
    text.split_inclusive(|c: char| !c.is_alphabetic()).map(mask).collect()
}

#[cfg(test)]
mod tests {
    #[test]
    fn rude_words_are_masked_said_or_spelled() {
        assert_eq!(super::masked("Oh, Shit! Is it a class?"), "Oh, ****! Is it a class?");
        assert_eq!(super::masked("Try S-H-I-T."), "Try *-*-*-*.");
    }
}
