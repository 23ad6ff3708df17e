//! Sorting for lists that are short or seldom sorted.
//!
//! The standard sorts are compiled afresh for each type and each order, at one to four kilobytes of the download a
//! time. These share one copy. Plain `usize`s, and anything in a hot loop, are better left to `sort_unstable`.

use std::cmp::Ordering;

pub fn sort<T: Ord>(items: &mut [T]) {
    sort_by(items, T::cmp);
}

/// Equal items keep their order.
pub fn sort_by<T>(items: &mut [T], order: impl Fn(&T, &T) -> Ordering) {
    let mut sources = ranking(items.len(), &|a, b| order(&items[a], &items[b]));
    for place in 0..items.len() {
        // An item that an earlier swap displaced is where that swap put it.
        while sources[place] < place {
            sources[place] = sources[sources[place]];
        }
        items.swap(place, sources[place]);
    }
}

/// As `collect` into a B-tree, which would sort the items first.
pub fn collected<T, C: Default + Extend<T>>(items: impl IntoIterator<Item = T>) -> C {
    let mut all = C::default();
    all.extend(items);
    all
}

#[inline(never)]
fn ranking(count: usize, order: &dyn Fn(usize, usize) -> Ordering) -> Vec<usize> {
    let mut ranking: Vec<usize> = (0..count).collect();
    ranking.sort_unstable_by(|&a, &b| order(a, b).then(a.cmp(&b)));
    ranking
}

#[cfg(test)]
mod tests {
    use super::*;
    use proptest::prelude::*;

    proptest! {
        #[test]
        fn the_order_is_that_of_the_standard_stable_sort(mut items: Vec<(u8, u8)>) {
            let mut expected = items.clone();
            expected.sort_by_key(|item| item.0 % 16);
            sort_by(&mut items, |a, b| (a.0 % 16).cmp(&(b.0 % 16)));
            prop_assert_eq!(items, expected);
        }
    }
}
