//! Copies a wasm module from standard input to standard output, and names its functions so that, in order of name,
//! each follows those that it is most like. gzip looks back only 32 KB, so this order makes the download smaller.

use std::collections::{BTreeMap, BTreeSet, VecDeque};
use std::io::{self, Read, Write};

/// Functions are alike as far as they share runs of this many bytes.
const RUN: usize = 6;
/// A run that more functions than this have is never far away, whatever the order.
const COMMON: usize = 100;
/// How many bytes of the latest functions the next one is compared with.
const WINDOW: usize = 8_000;

fn main() -> io::Result<()> {
    let mut module = Vec::new();
    io::stdin().read_to_end(&mut module)?;
    let (mut rest, mut imported, mut bodies) = (&module[8..], 0, Vec::new());
    while !rest.is_empty() {
        match (number(&mut rest), sized(&mut rest)) {
            (2, section) => imported = imported_functions(section),
            (10, mut section) => bodies = (0..number(&mut section)).map(|_| sized(&mut section)).collect(),
            _ => {}
        }
    }
    let mut names = leb128(bodies.len());
    for (function, rank) in ranks(&bodies).into_iter().enumerate() {
        names.extend([leb128(imported + function), with_size(format!("f{rank:06}").as_bytes())].concat());
    }
    let section = [with_size(b"name"), vec![1], with_size(&names)].concat();
    io::stdout().write_all(&[&module[..], &[0], &with_size(&section)].concat())
}

/// Greedily: the next function is the one with the largest share of its runs in the window.
fn ranks(bodies: &[&[u8]]) -> Vec<usize> {
    let runs: Vec<BTreeSet<&[u8]>> = bodies.iter().map(|body| body.windows(RUN).collect()).collect();
    let mut holders = BTreeMap::<&[u8], Vec<usize>>::new();
    for (function, runs) in runs.iter().enumerate() {
        runs.iter().for_each(|run| holders.entry(run).or_default().push(function));
    }
    holders.retain(|_, functions| (2..COMMON).contains(&functions.len()));

    let (mut ranks, mut left) = (vec![0; bodies.len()], Vec::from_iter(0..bodies.len()));
    let (mut window, mut in_window, mut shared) = (VecDeque::new(), BTreeMap::new(), vec![0; bodies.len()]);
    for rank in 0..bodies.len() {
        // A tiny function is no prize, however well it matches.
        let likeness = |function: usize| 100_000 * shared[function] / (runs[function].len() as i64 + 30);
        let next = left.remove((0..left.len()).max_by_key(|&place| likeness(left[place])).expect("one is left"));
        ranks[next] = rank;
        let mut count = |function: usize, change: i64| {
            for (run, holders) in runs[function].iter().filter_map(|run| holders.get_key_value(run)) {
                let copies = in_window.entry(run).or_insert(0);
                if *copies == 0 || *copies + change == 0 {
                    holders.iter().for_each(|&holder| shared[holder] += change);
                }
                *copies += change;
            }
        };
        count(next, 1);
        window.push_back(next);
        while window.iter().skip(1).map(|&function| bodies[function].len()).sum::<usize>() > WINDOW {
            count(window.pop_front().expect("the window is not empty"), -1);
        }
    }
    ranks
}

fn imported_functions(mut section: &[u8]) -> usize {
    let (bytes, mut functions) = (&mut section, 0);
    for _ in 0..number(bytes) {
        let (_module, _name, kind, first) = (sized(bytes), sized(bytes), number(bytes), number(bytes));
        let numbers_left = match kind {
            0 => 0,                       // a function: its type
            1 => 1 + (number(bytes) & 1), // a table: its type, whether it has a maximum, its limits
            2 => 1 + (first & 1),         // a memory: whether it has a maximum, its limits
            _ => 1,                       // a global: its type, whether it is mutable
        };
        (0..numbers_left).for_each(|_| _ = number(bytes));
        functions += usize::from(kind == 0);
    }
    functions
}

/// Takes an unsigned LEB128 number off the front.
fn number(bytes: &mut &[u8]) -> usize {
    let digits;
    (digits, *bytes) = bytes.split_at(1 + bytes.iter().take_while(|&&byte| byte >= 128).count());
    digits.iter().rfold(0, |sum, &digit| sum << 7 | usize::from(digit & 127))
}

/// Takes a length off the front, and then that many bytes.
fn sized<'a>(bytes: &mut &'a [u8]) -> &'a [u8] {
    let length = number(bytes);
    bytes.split_off(..length).expect("the module is whole")
}

fn leb128(value: usize) -> Vec<u8> {
    if value < 128 { vec![value as u8] } else { [vec![value as u8 | 128], leb128(value >> 7)].concat() }
}

fn with_size(bytes: &[u8]) -> Vec<u8> {
    [&leb128(bytes.len()), bytes].concat()
}
