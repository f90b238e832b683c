//! Sorting through one instance of the standard sort. Each instance adds over a kilobyte to the page's first load.

use std::cmp::Ordering;

pub(crate) trait SortBy<T> {
    /// As `sort_by_cached_key`.
    fn order_by<K: Ord>(&mut self, key: impl FnMut(&T) -> K);
}

impl<T> SortBy<T> for [T] {
    fn order_by<K: Ord>(&mut self, key: impl FnMut(&T) -> K) {
        let keys: Vec<K> = self.iter().map(key).collect();
        let swaps = swaps_that_sort(keys.len(), &|left, right| keys[left].cmp(&keys[right]));
        swaps.into_iter().enumerate().for_each(|(at, other)| self.swap(at, other));
    }
}

/// What a `BTreeSet` of the items would hold.
pub(crate) fn sorted_set<T: Ord + Clone>(items: impl Iterator<Item = T>) -> Vec<T> {
    let mut items: Vec<T> = items.collect();
    items.order_by(T::clone);
    items.dedup();
    items
}

/// For each position in turn, the one to swap it with.
#[inline(never)]
fn swaps_that_sort(length: usize, compare: &dyn Fn(usize, usize) -> Ordering) -> Vec<usize> {
    let mut sources: Vec<usize> = (0..length).collect();
    sources.sort_by(|&left, &right| compare(left, right));
    for at in 0..length {
        // An earlier swap may have moved the item on.
        while sources[at] < at {
            sources[at] = sources[sources[at]];
        }
    }
    sources
}

#[test]
fn agrees_with_the_standard_stable_sort() {
    let mut random = fastrand::Rng::with_seed(1);
    for length in 0..80 {
        let mut ours: Vec<(u8, usize)> = (0..length).map(|at| (random.u8(..9), at)).collect();
        let mut standard = ours.clone();
        ours.order_by(|item| item.0);
        standard.sort_by_key(|item| item.0);
        assert_eq!(ours, standard);
    }
}
