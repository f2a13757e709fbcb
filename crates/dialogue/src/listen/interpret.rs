//! From tokens to readings: the prefix, fillers, corrections, and what is left when no template fits.

use super::{
    chain,
    phrasebook::{Phrasebook, Tier},
    spelling,
    tokens::{self, Joint, Token},
    vocabulary::VOCABULARY,
};
use plotspeaks_engine::{Command, Expectation, Expects, Form, Moves, Reading};

/// The most fillers dropped from either end.
const MOST_FILLERS: usize = 4;

/// The readings of one text, and the templates that gave them.
#[derive(Default)]
pub(super) struct Parse {
    pub readings: Vec<Reading>,
    pub templates: Vec<usize>,
}

impl Parse {
    fn of(readings: impl IntoIterator<Item = Reading>) -> Self {
        Parse { readings: readings.into_iter().collect(), templates: Vec::new() }
    }

    fn any(&self, is: impl Fn(&Reading) -> bool) -> bool {
        self.readings.iter().any(is)
    }

    fn is_command(&self) -> bool {
        self.any(|reading| matches!(reading, Reading::Command(..)))
    }

    fn is_small_talk(&self) -> bool {
        self.readings.iter().all(|r| {
            matches!(r, Reading::Chatter | Reading::Thinking | Reading::Words(_) | Reading::Chain(_))
        }) && self.any(|reading| matches!(reading, Reading::Chatter | Reading::Thinking))
    }

    fn take_chain(&mut self) -> Option<Vec<plotspeaks_engine::Step>> {
        let at = self.readings.iter().position(|reading| matches!(reading, Reading::Chain(_)))?;
        if let Reading::Chain(steps) = self.readings.remove(at) { Some(steps) } else { None }
    }
}

pub(super) struct Interpreter<'a> {
    pub book: &'a Phrasebook,
    pub expectation: &'a Expectation,
}

impl Interpreter<'_> {
    pub fn interpret(&self, all: &[Token]) -> Parse {
        if all.is_empty() || all.len() > tokens::MOST_WORDS {
            return Parse::default();
        }
        // "Uh huh" and "mm hmm" are made of hesitations, so they get their chance first.
        let whole = self
            .by_template(all, Tier::Exact)
            .filter(|parse| parse.any(|r| matches!(r, Reading::Yes | Reading::No)));
        let kept: Vec<_> =
            all.iter().filter(|token| !VOCABULARY.hesitations.has(&token.word)).cloned().collect();
        let mut parse = match whole {
            Some(parse) if kept.len() < all.len() => parse,
            _ if kept.is_empty() => Parse::of([Reading::Thinking]),
            _ => self.addressed(&kept).unwrap_or_else(|| self.plain(&kept)),
        };
        if matches!(self.expectation.moves, Some(Moves::Letters | Moves::Words))
            && !parse.readings.contains(&Reading::Wake)
        {
            // The answer itself may begin or end with what looks like a filler.
            let spans =
                trimmings(&kept).into_iter().chain([all]).map(|span| Reading::Words(tokens::text(span)));
            for reading in spans {
                if !parse.readings.contains(&reading) {
                    parse.readings.push(reading);
                }
            }
        }
        parse
    }

    /// Reads an utterance that has "Plot Speaks" at either end.
    fn addressed(&self, tokens: &[Token]) -> Option<Parse> {
        let (at, length, doubtful) = (0..tokens.len())
            .find_map(|at| wake_at(&tokens[at..]).map(|(length, doubtful)| (at, length, doubtful)))?;
        let (before, after) = (&tokens[..at], &tokens[at + length..]);
        let is_greeting = before.is_empty() || is_filler(before);
        let rest = match (is_greeting, after.is_empty() || is_filler(after)) {
            (true, _) => after,
            (false, true) => before,
            (false, false) if tokens[at].joint == Joint::Break => after,
            (false, false) => return None,
        };
        let mut parse = if rest.is_empty() { Parse::of([Reading::Chatter]) } else { self.plain(rest) };
        if !parse.is_command() && (doubtful || !is_greeting && parse.templates.is_empty()) {
            return None;
        }
        for reading in &mut parse.readings {
            if let Reading::Command(_, form) = reading {
                *form = Form::Prefixed;
            }
        }
        if parse.is_command() {
            parse.readings.retain(|reading| {
                !matches!(reading, Reading::Chain(_) | Reading::Words(_) | Reading::Names(_))
            });
        }
        parse.readings.push(Reading::Wake);
        Some(parse)
    }

    fn plain(&self, tokens: &[Token]) -> Parse {
        let spans = trimmings(tokens);
        self.exact(tokens, &spans)
            .or_else(|| self.spelled(&spans))
            .or_else(|| self.corrected(tokens))
            .or_else(|| self.after_yes(tokens))
            .or_else(|| spans.iter().rev().filter(|span| span.len() > 1).find_map(|span| self.open(span)))
            .or_else(|| self.last_clause(tokens))
            .or_else(|| spans.iter().rev().find_map(|span| self.open(span)))
            .unwrap_or_else(|| {
                let is_chain = self.expectation.moves == Some(Moves::Rungs);
                self.bare(if is_chain {
                    self.chain_span(tokens, &spans)
                } else {
                    spans.last().unwrap_or(&tokens)
                })
            })
    }

    /// Single fillers stay in a chain, as joiners, since they may be legal rungs.
    fn chain_span<'t>(&self, tokens: &'t [Token], spans: &[&'t [Token]]) -> &'t [Token] {
        let length = self.expectation.length.unwrap_or(0);
        let rungs = |span: &[Token]| {
            span.iter().filter(|token| token.word.len() == length && token.written.len() == length).count()
        };
        let is_phrase = |span: &[Token]| {
            tokens.len() - span.len() > 1
                && !tokens.iter().take(1).any(|t| self.expectation.rungs.contains(&t.word))
        };
        spans
            .iter()
            .rev()
            .find(|span| rungs(span) == rungs(tokens) || is_phrase(span) && rungs(span) > 0)
            .copied()
            .unwrap_or(tokens)
    }

    fn by_template(&self, tokens: &[Token], tier: Tier) -> Option<Parse> {
        let mut parse = Parse::default();
        for (template, readings) in self.book.read(tokens, tier, self.expectation) {
            parse.templates.push(template);
            for reading in readings {
                if !parse.readings.contains(&reading) {
                    parse.readings.push(reading);
                }
            }
            if tier == Tier::Open {
                break;
            }
        }
        (!parse.templates.is_empty()).then_some(parse)
    }

    fn open(&self, tokens: &[Token]) -> Option<Parse> {
        self.by_template(tokens, Tier::Open)
    }

    /// The match that drops the fewest fillers; but anything definite beats small talk.
    fn exact(&self, tokens: &[Token], spans: &[&[Token]]) -> Option<Parse> {
        // A filler is not dropped just to find another one: "well, tiger" is not about "well".
        let mut matches = spans.iter().filter_map(|span| Some((*span, self.by_template(span, Tier::Exact)?)));
        let (span, mut parse) = matches.next()?;
        let is_trimmed = span.len() < tokens.len();
        if is_trimmed && self.is_chain_through_filler(tokens, span) {
            return None;
        }
        if is_trimmed {
            parse.readings.retain(|reading| {
                !matches!(reading, Reading::Command(Command::ResumeAlone, _)) || is_polite(tokens, span)
            });
        }
        if !parse.any(|reading| matches!(reading, Reading::Chain(_) | Reading::BackTo(_))) {
            parse.readings.extend(self.bare(span).readings);
        }
        if self.expectation.expects == Expects::Name
            && parse.any(|r| matches!(r, Reading::Command(Command::Skip, Form::Bare)))
        {
            parse.readings.extend(self.open(span).into_iter().flat_map(|names| names.readings));
        }
        Some(parse)
    }

    /// "Pack, back" is no command, and neither is "well, sell" at "tell".
    fn is_chain_through_filler(&self, tokens: &[Token], span: &[Token]) -> bool {
        span.len() == 1
            && self.expectation.rungs.contains(&tokens[0].word)
            && is_one_apart(&tokens[0].word, &tokens[1].word)
    }

    fn spelled(&self, spans: &[&[Token]]) -> Option<Parse> {
        if self.expectation.moves == Some(Moves::Rungs)
            || self.expectation.moves.is_none() && self.expectation.expects != Expects::Spelling
        {
            return None;
        }
        let without_joiners = |span: &[Token]| {
            span.iter()
                .filter(|token| !["and", "or", "then"].contains(&token.word.as_str()))
                .cloned()
                .collect::<Vec<_>>()
        };
        let letters = spans
            .iter()
            .find_map(|span| spelling::spelled(&without_joiners(span)).filter(|letters| letters.len() > 1))?;
        let is_repeat = self.expectation.expects != Expects::Spelling
            && letters.iter().all(|letter| *letter == letters[0]);
        Some(Parse::of([if is_repeat {
            Reading::Letter { letter: letters[0], word: None }
        } else {
            Reading::Spelling(letters)
        }]))
    }

    /// "B, no, D": the last correction wins (H16).
    fn corrected(&self, tokens: &[Token]) -> Option<Parse> {
        let (at, length) = (0..tokens.len()).rev().find_map(|at| {
            let length = VOCABULARY
                .corrections
                .at_start(&tokens[at..])
                .max()
                .filter(|length| at + length < tokens.len())?;
            let word = &tokens[at].word;
            let follows = if at == 0 {
                self.expectation.rungs.contains(word)
            } else {
                is_one_apart(&tokens[at - 1].word, word)
            };
            let is_rung = length == 1 && follows && self.expectation.moves == Some(Moves::Rungs);
            let is_part_of_answer = at > 0
                && tokens[at].joint == Joint::Space
                && tokens[at + length].joint == Joint::Space
                && tokens.len() - at - length > 1
                && at > 2;
            (!is_rung && !is_part_of_answer).then_some((at, length))
        })?;
        let (before, after) = (&tokens[..at], &tokens[at + length..]);
        let mut parse = self.plain(after);
        let is_refusal = ["no", "nope"].contains(&tokens[0].word.as_str());
        let earlier = before
            .iter()
            .rposition(|token| !VOCABULARY.corrections.has(&token.word))
            .map_or(&[][..], |last| &before[..=last]);
        if !earlier.is_empty()
            && !parse.is_command()
            && let Some(steps) = parse.take_chain()
        {
            let earlier = Some(self.plain(earlier))
                .filter(|parse| !parse.is_command())
                .and_then(|mut parse| parse.take_chain());
            parse.readings.push(Reading::Chain(chain::corrected(earlier.unwrap_or_default(), steps)));
        }
        if is_refusal && earlier.is_empty() {
            let is_letter = parse.any(|reading| matches!(reading, Reading::Letter { .. }));
            if is_letter {
                parse.readings.push(Reading::No);
            } else if self.is_aside(&parse, after) {
                parse = Parse::of([Reading::No]);
            }
        }
        Some(parse)
    }

    /// Whether what follows a yes or a no only enlarges on it.
    fn is_aside(&self, parse: &Parse, tokens: &[Token]) -> bool {
        let is_loose =
            parse.readings.iter().all(|reading| matches!(reading, Reading::Words(_) | Reading::Chain(_)));
        let is_asked = matches!(self.expectation.expects, Expects::YesNo | Expects::Intro | Expects::Choice);
        is_asked
            && (parse.is_small_talk() || is_loose && (tokens.len() > 2 || self.expectation.moves.is_none()))
    }

    /// "Yes, let's hear it", "yes, Alex", "yeah, B".
    fn after_yes(&self, tokens: &[Token]) -> Option<Parse> {
        let (first, rest) = tokens.split_first().filter(|(_, rest)| !rest.is_empty())?;
        let yes = self
            .by_template(std::slice::from_ref(first), Tier::Exact)
            .filter(|parse| parse.readings.contains(&Reading::Yes))?;
        if self.expectation.rungs.contains(&first.word) && self.expectation.expects != Expects::YesNo {
            return None;
        }
        let mut parse = self.plain(rest);
        if self.is_aside(&parse, rest) {
            return Some(yes);
        }
        if first.word.starts_with('y')
            && first.word.len() > 1
            && !parse.any(|reading| matches!(reading, Reading::Words(_) | Reading::Chain(_)))
        {
            parse.readings.push(Reading::Yes);
        }
        Some(parse)
    }

    /// "That's a tough one. Is there a B?"
    fn last_clause(&self, tokens: &[Token]) -> Option<Parse> {
        let breaks = (1..tokens.len()).filter(|&at| tokens[at].joint == Joint::Break);
        let is_negated = |at: usize| ["not", "never"].contains(&tokens[at - 1].word.as_str());
        let clause = |span: &[Token], other: &[Token]| {
            let spans = trimmings(span);
            let parse = self.exact(span, &spans).or_else(|| {
                self.expectation.moves.and(spans.iter().rev().find_map(|span| self.open(span)))
            })?;
            let other_is_talk =
                self.exact(other, &trimmings(other)).is_some_and(|parse| parse.is_small_talk())
                    && other.len() > 1;
            let is_repeat =
                tokens::text(other).split(' ').all(|word| span.iter().any(|token| token.word == word));
            // One word at the end of a list is another item in it, not a command.
            let stands_alone =
                span.len() > 1 || other_is_talk || is_repeat || self.expectation.moves.is_none();
            (stands_alone && !parse.is_small_talk()).then_some(parse)
        };
        let at_end =
            breaks.clone().filter(|&at| !is_negated(at)).find_map(|at| clause(&tokens[at..], &tokens[..at]));
        at_end.or_else(|| breaks.rev().find_map(|at| clause(&tokens[..at], &tokens[at..])))
    }

    /// The words as a move, with no sign of what they are for.
    fn bare(&self, tokens: &[Token]) -> Parse {
        match self.expectation.moves {
            Some(Moves::Rungs) => Parse::of([Reading::Chain(chain::steps(tokens, self.expectation))]),
            Some(_) => Parse::of([Reading::Words(tokens::text(tokens))]),
            None => Parse::default(),
        }
    }
}

/// How many tokens "Plot Speaks" takes at the start of `tokens`, and whether that reading is a stretch.
fn wake_at(tokens: &[Token]) -> Option<(usize, bool)> {
    let vocabulary = &*VOCABULARY;
    if let Some(length) = vocabulary.wake_whole.at_start(tokens).max() {
        return Some((length, false));
    }
    let [first, second, ..] = tokens else { return None };
    let doubtful = vocabulary.wake_doubtful.has(&first.word) || vocabulary.wake_doubtful.has(&second.word);
    (vocabulary.wake_first.has(&first.word) && vocabulary.wake_second.has(&second.word))
        .then_some((2, doubtful))
}

fn is_filler(tokens: &[Token]) -> bool {
    let fillers = VOCABULARY.openers.at_start(tokens).chain(VOCABULARY.closers.at_start(tokens));
    tokens.is_empty() || fillers.into_iter().any(|length| is_filler(&tokens[length..]))
}

/// Whether nothing but "please" or "okay" was dropped from `tokens` to leave `span`.
fn is_polite(tokens: &[Token], span: &[Token]) -> bool {
    tokens.iter().filter(|token| !["please", "okay", "ok"].contains(&token.word.as_str())).count()
        == span.len()
}

fn is_one_apart(a: &str, b: &str) -> bool {
    a.len() == b.len() && a.bytes().zip(b.bytes()).filter(|(x, y)| x != y).count() == 1
}

/// `tokens` with fillers dropped from its ends in every way that leaves something, longest first.
fn trimmings(tokens: &[Token]) -> Vec<&[Token]> {
    let reach = |step: &dyn Fn(usize) -> Vec<usize>| {
        let mut cuts = vec![0];
        for _ in 0..MOST_FILLERS {
            let further: Vec<_> =
                cuts.iter().flat_map(|&cut| step(cut).into_iter().map(move |length| cut + length)).collect();
            cuts.extend(further);
            cuts.sort_unstable();
            cuts.dedup();
        }
        cuts
    };
    let heads = reach(&|cut| VOCABULARY.openers.at_start(&tokens[cut..]).collect());
    let tails = reach(&|cut| VOCABULARY.closers.at_end(&tokens[..tokens.len() - cut]).collect());
    let cuts = heads.iter().flat_map(|&head| tails.iter().map(move |&tail| (head, tail)));
    let mut spans: Vec<_> = cuts
        .filter(|(head, tail)| head + tail < tokens.len())
        .map(|(head, tail)| &tokens[head..tokens.len() - tail])
        .collect();
    spans.sort_by_key(|span| std::cmp::Reverse(span.len()));
    spans
}
