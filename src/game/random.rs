//! Small random games for seeded property tests, drawn so that every rule turns up often.

use super::*;
use rand::{RngExt, SeedableRng};
use rand_xoshiro::Xoshiro256PlusPlus;
use strum::VariantArray;

type Random = Xoshiro256PlusPlus;

/// `count` valid games, tracks and pieces by turns. The same seed gives the same games.
pub fn games(seed: u64, count: usize) -> Vec<Game> {
    let mut random = Random::seed_from_u64(seed);
    let drafts = (0..).map(|index| if index % 2 == 0 { track(&mut random) } else { piece(&mut random) });
    drafts.filter_map(|draft| Game::new(draft).ok()).take(count).collect()
}

fn pick<T: Clone>(random: &mut Random, choices: &[T]) -> T {
    choices[random.random_range(0..choices.len())].clone()
}

fn size(random: &mut Random) -> Size {
    Size::new(random.random_range(1..=6), random.random_range(1..=6))
}

fn place_ends(random: &mut Random, draft: &mut Draft) {
    let last = draft.last();
    if random.random_bool(0.4) {
        draft.start = random.random_range(0..=last);
    }
    if random.random_bool(0.4) {
        draft.targets = (0..random.random_range(1..=3)).map(|_| random.random_range(0..=last)).collect();
    }
}

fn track(random: &mut Random) -> Draft {
    let mut draft = Draft::new_track(size(random));
    place_ends(random, &mut draft);
    let track = draft.track_mut().unwrap();
    for _ in 0..random.random_range(0..=track.last / 2) {
        let jump = Effect::Jump(random.random_range(0..=track.last));
        let effect = pick(random, &[jump, jump, jump, jump, Effect::Again, Effect::Miss(1), Effect::Miss(3)]);
        track.effects.insert(random.random_range(1..=track.last), effect);
    }
    let spinner = Dice::Faces(vec![(-2, 1), (0, 1), (1, 5), (2, 3)]);
    track.dice = pick(random, &[Dice::die(6), Dice::die(6), Dice::die(2), Dice::Sum { count: 2, sides: 3 }, spinner]);
    track.numbering = pick(random, Numbering::VARIANTS);
    track.corner = pick(random, Corner::VARIANTS);
    track.finish = pick(random, Finish::VARIANTS);
    track.arrive = pick(random, &[Arrive::Land, Arrive::Land, Arrive::Pass]);
    track.chain = random.random_bool(0.7);
    track.bonus = pick(random, &[vec![], vec![], vec![2], vec![1, 6]]);
    track.triple = pick(random, Triple::VARIANTS);
    track.enter = pick(random, &[vec![], vec![], vec![], vec![2, 6]]);
    draft
}

fn piece(random: &mut Random) -> Draft {
    let mut draft = Draft::new_piece(size(random), Piece::Rook);
    place_ends(random, &mut draft);
    let last = draft.last();
    let rules = draft.piece_mut().unwrap();
    let odd = [Piece::Ride(0, 2), Piece::Ride(2, 2), Piece::Leap(0, 3)];
    let pieces = [&Piece::CHESS[..], &Piece::CHESS, &Piece::FAIRY, &odd].concat();
    rules.set_pieces((0..pick(random, &[1, 1, 2, 3])).map(|_| pick(random, &pieces)).collect());
    rules.walls = (0..pick(random, &[0, 0, 1, last / 4])).map(|_| random.random_range(0..=last)).collect();
    rules.wrap = pick(random, &[Wrap::None, Wrap::None, Wrap::Cylinder, Wrap::Torus]);
    rules.off = rules.only_leaps() && rules.wrap != Wrap::Torus && random.random_bool(0.3);
    draft
}
