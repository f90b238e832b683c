//! Short names for kernels: the function's name, and the words that tell it from its siblings.

use std::collections::BTreeMap;
use std::ops::Range;

use serde::{Deserialize, Serialize};

/// A title this short is left whole. A longer one keeps about as much, if it has nothing more to tell.
const SHORT_ENOUGH: usize = 44;
/// A longer word is a list of its own, such as `sm80_xmma_gemm_f32f32_nn_tilesize128x128x8`.
const LONGEST_WORD: usize = 40;
const ANONYMOUS: &str = "(anonymous namespace)::";

/// It has two parts so that a narrow column can give each a line.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct ShortName {
    pub stem: String,
    pub rest: String,
    /// Whether the stem names a template.
    pub is_template: bool,
}

impl ShortName {
    pub fn whole(title: String) -> Self {
        Self {
            rest: title,
            ..Self::default()
        }
    }

    pub fn text(&self) -> String {
        format!("{}{}", self.stem, self.rest)
    }
}

/// A title cut into words.
struct Title {
    text: String,
    words: Vec<Range<usize>>,
    /// Which word is the function's name, or the start of it.
    stem: usize,
    is_kept: Vec<bool>,
}

impl Title {
    fn new(title: &str) -> Self {
        let text = title.replace(ANONYMOUS, "");
        let text = text.strip_prefix("void ").unwrap_or(&text).to_owned();
        let mut words = Vec::new();
        for word in runs(&text, 0..text.len(), |letter| "<>(),: ".contains(letter)) {
            let names_template = text[word.end..].starts_with('<');
            if word.len() > LONGEST_WORD && !names_template {
                words.extend(runs(&text, word, |letter| letter == '_'));
            } else {
                words.push(word);
            }
        }
        let qualified = &text[..text.find(['<', '(']).unwrap_or(text.len())];
        let name_start = qualified.rfind([':', ' ']).map_or(0, |at| at + 1);
        Self {
            stem: words.partition_point(|word| word.start < name_start),
            is_kept: vec![false; words.len()],
            words,
            text,
        }
    }

    fn word(&self, index: usize) -> &str {
        self.words
            .get(index)
            .map_or("", |word| &self.text[word.clone()])
    }

    fn keep(&mut self, index: usize) {
        if let Some(is_kept) = self.is_kept.get_mut(index) {
            *is_kept = true;
        }
    }

    fn is_template(&self) -> bool {
        self.words
            .get(self.stem)
            .is_some_and(|stem| self.text[stem.end..].starts_with('<'))
    }

    /// The words that are kept, with `…` for each run of those that are not.
    fn abridged(&self, words: Range<usize>) -> String {
        let mut text = String::new();
        for index in words {
            if self.is_kept[index] {
                // What lies between two words stays if both do, and so does the bracket after the name.
                let next = self
                    .words
                    .get(index + 1)
                    .map_or(self.text.len(), |word| word.start);
                let is_joined = index == self.stem || self.is_kept.get(index + 1) != Some(&false);
                text += &self.text[self.words[index].start..if is_joined {
                    next
                } else {
                    self.words[index].end
                }];
            } else if !text.ends_with('…') {
                text.push('…');
            }
        }
        text
    }

    fn shortened(mut self, whole: &str) -> ShortName {
        let Some(stem) = self.words.get(self.stem).cloned() else {
            return ShortName::whole(whole.to_owned());
        };
        let is_template = self.is_template();
        if whole.len() <= SHORT_ENOUGH && !is_template {
            return ShortName::whole(whole.to_owned());
        }
        self.keep(self.stem);
        let all = self.stem..self.words.len();
        for index in all.clone() {
            let was_kept = std::mem::replace(&mut self.is_kept[index], true);
            if !was_kept && self.abridged(all.clone()).chars().count() > SHORT_ENOUGH {
                self.is_kept[index] = false;
                break;
            }
        }
        // A namespace shows only where it makes the difference.
        let namespaces = (0..self.stem).filter(|&index| self.is_kept[index]);
        let namespaces: String = namespaces
            .flat_map(|index| [self.word(index), "::"])
            .collect();
        ShortName {
            stem: namespaces + self.word(self.stem),
            rest: self.abridged(all).split_off(stem.len()),
            is_template,
        }
    }
}

/// The parts of a range of the text that lie between separators.
fn runs(text: &str, within: Range<usize>, is_separator: fn(char) -> bool) -> Vec<Range<usize>> {
    let mut start = within.start;
    let parts = text[within].split(is_separator).map(|part| {
        let span = start..start + part.len();
        start = span.end + 1;
        span
    });
    parts.filter(|span| !span.is_empty()).collect()
}

/// One for each title.
pub(super) fn short_names(whole: &[String]) -> Vec<ShortName> {
    let mut titles: Vec<Title> = whole.iter().map(|title| Title::new(title)).collect();
    // Siblings agree on every word so far. Where they part, each keeps its own word.
    let families = gathered(0..titles.len(), |each| titles[each].word(titles[each].stem));
    let mut pending: Vec<(Vec<usize>, usize)> =
        families.into_iter().map(|family| (family, 0)).collect();
    while let Some((siblings, position)) = pending.pop() {
        if siblings.len() < 2
            || siblings
                .iter()
                .all(|&each| position >= titles[each].words.len())
        {
            continue;
        }
        let branches = gathered(siblings.iter().copied(), |each| titles[each].word(position));
        if branches.len() > 1 {
            siblings
                .iter()
                .for_each(|&each| titles[each].keep(position));
        }
        pending.extend(branches.into_iter().map(|branch| (branch, position + 1)));
    }
    titles
        .into_iter()
        .zip(whole)
        .map(|(title, whole)| title.shortened(whole))
        .collect()
}

fn gathered<'a>(
    members: impl Iterator<Item = usize>,
    key: impl Fn(usize) -> &'a str,
) -> Vec<Vec<usize>> {
    let mut groups: BTreeMap<&str, Vec<usize>> = BTreeMap::new();
    for member in members {
        groups.entry(key(member)).or_default().push(member);
    }
    groups.into_values().collect()
}

#[cfg(test)]
mod tests {
    use super::*;

    fn shortened(titles: &[&str]) -> Vec<String> {
        let titles: Vec<String> = titles.iter().map(|&title| title.to_owned()).collect();
        short_names(&titles).iter().map(ShortName::text).collect()
    }

    #[test]
    fn a_name_keeps_what_tells_it_from_its_siblings() {
        let names = shortened(&[
            "void lib::gemv<lib::Parameters<lib::StridedTensor<float const>, int>, 128, true>(int)",
            "void lib::gemv<lib::Parameters<lib::StridedTensor<float const>, int>, 64, true>(int)",
            "scale(float*, int)",
            "void copy<4>(int*)",
        ]);
        assert_eq!(
            names,
            [
                "gemv<lib::Parameters<lib::StridedTensor…128…",
                "gemv<lib::Parameters<lib::StridedTensor…64…",
                "scale(float*, int)",
                "copy<4>(int*)"
            ]
        );
    }

    #[test]
    fn a_templates_name_stays_whole() {
        let name = "transpose_read_write_alignment_wide_address_kernel";
        let names = shortened(&[
            &format!("void {name}<1>(int)"),
            &format!("void {name}<2>(int)"),
        ]);
        assert_eq!(names, [format!("{name}<1…"), format!("{name}<2…")]);
    }

    #[test]
    fn a_few_words_of_any_titles_stay_apart() {
        let words = [
            "float",
            "é",
            "a::b",
            "Tensor<int>",
            "a_very_long_word_with_parts_that_goes_on_and_on",
            "128",
        ];
        let mut random = fastrand::Rng::with_seed(1);
        let mut title = || {
            let arguments: Vec<&str> = (0..8).map(|_| words[random.usize(..words.len())]).collect();
            format!("void k<{}>(int)", arguments.join(", "))
        };
        let titles: std::collections::BTreeSet<String> = (0..200).map(|_| title()).collect();
        let names = short_names(&Vec::from_iter(titles.clone()));
        let distinct: std::collections::BTreeSet<String> =
            names.iter().map(ShortName::text).collect();
        assert_eq!(distinct.len(), titles.len());
        assert_eq!(shortened(&["", "<>", "(", "é<"]).len(), 4);
    }
}
