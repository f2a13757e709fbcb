//! Templates: parsed from text, and matched against tokens.

use super::{
    slots::{Slot, Value},
    tokens::Token,
};
use std::{collections::HashMap, iter::Peekable, str::Chars};

/// Deeper nesting than this can only be a rule that refers to itself.
const DEEPEST: usize = 24;

#[derive(Clone, Debug)]
pub(super) enum Node {
    Word(String),
    Slot(Slot),
    Choice(Vec<Vec<Node>>),
}

pub(super) fn parse(template: &str, rules: &HashMap<String, String>) -> Result<Node, String> {
    choice(&mut template.chars().peekable(), None, rules, 0)
}

fn choice(
    text: &mut Peekable<Chars>,
    closer: Option<char>,
    rules: &HashMap<String, String>,
    depth: usize,
) -> Result<Node, String> {
    if depth > DEEPEST {
        return Err("it nests too deeply, or a rule refers to itself".into());
    }
    let mut options = Vec::new();
    let mut sequence = Vec::new();
    loop {
        match text.next() {
            end if end == closer => break,
            None => return Err("a bracket is not closed".into()),
            Some('|') => options.push(std::mem::take(&mut sequence)),
            Some('(') => sequence.push(choice(text, Some(')'), rules, depth + 1)?),
            Some('[') => sequence
                .push(Node::Choice(vec![vec![choice(text, Some(']'), rules, depth + 1)?], Vec::new()])),
            Some('<') => {
                let name: String = text.take_while(|&c| c != '>').collect();
                let rule = rules.get(&name).ok_or(format!("there is no rule <{name}>"))?;
                sequence.push(choice(&mut rule.chars().peekable(), None, rules, depth + 1)?);
            }
            Some('{') => {
                let name: String = text.take_while(|&c| c != '}').collect();
                sequence.push(Node::Slot(Slot::named(&name).ok_or(format!("there is no slot {{{name}}}"))?));
            }
            Some(c) if c.is_whitespace() => {}
            Some(c) if c.is_ascii_lowercase() => {
                let rest = std::iter::from_fn(|| text.next_if(char::is_ascii_lowercase));
                sequence.push(Node::Word(std::iter::once(c).chain(rest).collect()));
            }
            Some(c) => return Err(format!("{c:?} does not belong there; use lower-case words")),
        }
    }
    options.push(sequence);
    Ok(Node::Choice(options))
}

/// The slot values of the first way in which `node` covers all of `tokens`.
pub(super) fn matches(node: &Node, tokens: &[Token]) -> Option<Vec<Value>> {
    let mut values = Vec::new();
    walk(std::slice::from_ref(node), tokens, &mut values, &mut |rest, _| rest.is_empty()).then_some(values)
}

type Then<'a> = &'a mut dyn FnMut(&[Token], &mut Vec<Value>) -> bool;

/// Matches `nodes` at the start of `tokens` in every way, until `then` accepts what is left.
fn walk(nodes: &[Node], tokens: &[Token], values: &mut Vec<Value>, then: Then) -> bool {
    let Some((node, later)) = nodes.split_first() else {
        return then(tokens, values);
    };
    match node {
        Node::Word(word) => {
            tokens.first().is_some_and(|token| token.word == *word) && walk(later, &tokens[1..], values, then)
        }
        Node::Choice(options) => options
            .iter()
            .any(|option| walk(option, tokens, values, &mut |rest, values| walk(later, rest, values, then))),
        Node::Slot(slot) => slot.read(tokens).into_iter().any(|(length, value)| {
            values.push(value);
            let matched = walk(later, &tokens[length..], values, then);
            if !matched {
                values.pop();
            }
            matched
        }),
    }
}
