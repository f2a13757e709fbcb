//! Groups of everyday words that cannot be told apart by ear.

use std::collections::{BTreeMap, BTreeSet};

use super::WordSet;
use super::curated::Curated;
use super::sources::{Commonness, Pronunciation, Scowl};

/// A word outside SCOWL's familiar sizes still counts as everyday if it is this common.
const EVERYDAY_MIN_COMMONNESS: u8 = 4;

/// British letters and their American counterparts. CMUdict lacks most British spellings.
const RESPELLINGS: [(&str, &str); 12] = [
    ("our", "or"),
    ("is", "iz"),
    ("ys", "yz"),
    ("re", "er"),
    ("red", "ered"),
    ("ll", "l"),
    ("l", "ll"),
    ("ence", "ense"),
    ("ae", "e"),
    ("oe", "e"),
    ("oul", "ol"),
    ("grey", "gray"),
];

type Group<'a> = BTreeSet<&'a str>;

/// The text of `sound-alikes.txt`: one group a line, commonest word first.
pub fn build(
    accepted: &WordSet,
    pronunciations: &[Pronunciation],
    scowl: &Scowl,
    commonness: &Commonness,
    curated: &Curated,
) -> String {
    let ignored = &curated.sound_alikes_ignore;
    let is_everyday = |word: &str| {
        accepted.contains(word)
            && !ignored.contains(word)
            && (scowl.is_familiar(word) || commonness.of(word) >= EVERYDAY_MIN_COMMONNESS)
    };

    let mut by_phones: BTreeMap<&str, Group> = BTreeMap::new();
    for entry in pronunciations {
        if is_everyday(&entry.word) && !ignored.contains(&entry.label) {
            let group = by_phones.entry(&entry.phones).or_default();
            group.insert(&entry.word);
        }
    }
    let spelling_pairs: Vec<_> = spelling_pairs(scowl)
        .filter(|pair| pair.iter().all(|word| accepted.contains(word)))
        .filter(|pair| pair.iter().any(|word| is_everyday(word)))
        .collect();
    let listed = spelling_pairs.iter().chain(&curated.sound_alikes_add);
    let groups: BTreeSet<Group> = listed
        .map(|words| words.iter().map(String::as_str).collect())
        .chain(by_phones.into_values())
        .filter(|group| group.len() > 1)
        .collect();

    let lines: BTreeSet<String> = groups
        .iter()
        .filter(|group| !is_inside_another(group, &groups))
        .map(|group| format_line(group, commonness))
        .collect();
    lines.into_iter().collect()
}

/// The British and American spellings of each word for which one respelling links them.
fn spelling_pairs(scowl: &Scowl) -> impl Iterator<Item = WordSet> {
    scowl.british_spellings().iter().flat_map(move |british| {
        respellings(british)
            .filter(|candidate| scowl.is_american_spelling(candidate))
            .map(|american| WordSet::from([british.clone(), american]))
    })
}

fn respellings(british: &str) -> impl Iterator<Item = String> {
    RESPELLINGS.into_iter().flat_map(move |(from, to)| {
        british
            .match_indices(from)
            .map(move |(at, _)| [&british[..at], to, &british[at + from.len()..]].concat())
    })
}

fn is_inside_another(group: &Group, groups: &BTreeSet<Group>) -> bool {
    groups.iter().any(|other| other.len() > group.len() && other.is_superset(group))
}

fn format_line(group: &Group, commonness: &Commonness) -> String {
    let mut words: Vec<&str> = group.iter().copied().collect();
    // The sort is stable, so ties stay in alphabetical order.
    words.sort_by(|left, right| {
        let probability = |word| commonness.log10_probability(word);
        probability(right).total_cmp(&probability(left))
    });
    words.join(" ") + "\n"
}

#[cfg(test)]
mod tests {
    use super::super::sources::parse_pronunciations;
    use super::super::tests::set;
    use super::*;

    #[test]
    fn groups_are_corrected_and_put_commonest_first() {
        let mut scowl = Scowl::default();
        scowl.add_list("english", 10, "are or ore saw soar sore we");
        scowl.add_list("english", 50, "whee");
        scowl.add_list("american", 10, "center");
        scowl.add_list("british", 10, "centre");
        let pronunciations = parse_pronunciations(
            "are AA R\nare(2) ER\nor AO R\nor(2) ER\nore AO R\n\
             soar S AO R\nsore S AO R\nwe W IY\nwhee W IY\n",
        );
        let commonness = Commonness::from_probabilities([("saw", -4.0), ("sore", -5.0)]);
        let curated = Curated {
            sound_alikes_add: vec![set("saw soar sore")],
            sound_alikes_ignore: set("are(2)"),
            ..Curated::default()
        };
        let accepted = scowl.words().cloned().collect();
        assert_eq!(
            build(&accepted, &pronunciations, &scowl, &commonness, &curated),
            "center centre\nor ore\nsaw sore soar\n"
        );
    }
}
