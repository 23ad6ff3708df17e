//! Ways to draw a token's next step. Each plays the game's own rules: from a table of them, or as it goes.

use crate::analysis::Model;
use crate::chain::{StateClass, To, Transitions};
use crate::game::{Engine, Game, Moves, Next, Phase, Throws};
use crate::meter::WorkMeter;
use rand::RngExt;

pub type Random = rand_xoshiro::Xoshiro256PlusPlus;

/// Numbers where a step can lead: the model's states, then its exits, then one place for all that can never finish.
#[derive(Clone, Copy)]
pub struct Places<'a> {
    pub model: &'a Model,
    pub fates: &'a [StateClass],
}

impl Places<'_> {
    #[inline]
    pub fn of_state(self, state: usize) -> u32 {
        if self.fates[state].can_finish() { state as u32 } else { self.of(Next::Gone) }
    }

    #[inline]
    pub fn of(self, next: Next) -> u32 {
        match self.model.to(next) {
            To::State(state) => self.of_state(state),
            To::Exit(exit) => (self.fates.len() + exit) as u32,
            To::Lost => (self.fates.len() + self.model.exits()) as u32,
        }
    }
}

#[derive(Clone, Copy)]
pub struct Token {
    pub place: u32,
    pub turns: u64,
    pub steps: u64,
}

pub trait Walker {
    /// The work in one step.
    fn cost(&self) -> usize;

    /// The next place, and whether the step began a turn.
    fn step(&mut self, state: usize, random: &mut Random) -> (u32, bool);

    /// Takes up to `most` steps, and counts each in `visits`, which is by state.
    fn walk(&mut self, token: &mut Token, most: u32, random: &mut Random, visits: &mut [u64]) {
        // Local copies stay in registers.
        let (mut place, mut turns, mut steps, mut stream) = (token.place, 0, 0, random.clone());
        while let Some(count) = visits.get_mut(place as usize).filter(|_| steps < most) {
            *count += 1;
            let (next, begins_turn) = self.step(place as usize, &mut stream);
            (place, turns, steps) = (next, turns + u32::from(begins_turn), steps + 1);
        }
        *token = Token { place, turns: token.turns + u64::from(turns), steps: token.steps + u64::from(steps) };
        *random = stream;
    }
}

/// The running sums of the faces' weights. Empty where all choices are equally likely.
struct Bias(Vec<u128>);

impl Bias {
    fn new(game: &Game) -> Self {
        let faces = if let Engine::Track(throws) = game.engine() { throws.faces() } else { &[] };
        let mut sum = 0;
        let sums = faces.iter().map(|face| {
            sum += face.weight;
            sum
        });
        Self(if faces.iter().all(|face| face.weight == faces[0].weight) { Vec::new() } else { sums.collect() })
    }

    #[inline(always)]
    fn draw(&self, choices: u32, random: &mut Random) -> usize {
        match self.0.last() {
            Some(&total) if choices > 1 => {
                let drawn = random.random_range(0..total);
                self.0.partition_point(|&sum| sum <= drawn)
            }
            _ => random.random_range(0..choices) as usize,
        }
    }
}

struct Row {
    start: u32,
    choices: u32,
    begins_turn: bool,
}

/// Every step of a small board, listed once.
pub struct Table {
    rows: Vec<Row>,
    places: Vec<u32>,
    bias: Bias,
}

impl Table {
    pub async fn new(places: Places<'_>, meter: &WorkMeter) -> Self {
        let model = places.model;
        let mut table = Self { rows: Vec::new(), places: Vec::new(), bias: Bias::new(model.game()) };
        for index in 0..model.states() {
            let start = table.places.len();
            model.game().steps(model.state(index), |step| {
                // A roll's weight is in the bias. Any other weight counts the leaps off the board.
                let copies = if step.roll.is_some() { 1 } else { step.weight as usize };
                table.places.extend(std::iter::repeat_n(places.of(step.next), copies));
            });
            let choices = table.places.len() - start;
            table.rows.push(Row {
                start: start as u32,
                choices: choices as u32,
                begins_turn: model.begins_turn(index),
            });
            meter.spend(10 * choices).await;
        }
        table
    }
}

impl Walker for Table {
    fn cost(&self) -> usize {
        // A table that outgrows the processor's cache is slower to read.
        (if self.places.len() < 200_000 { 5 } else { 20 }) + if self.bias.0.is_empty() { 0 } else { 15 }
    }

    #[inline(always)]
    fn step(&mut self, state: usize, random: &mut Random) -> (u32, bool) {
        let row = &self.rows[state];
        (self.places[row.start as usize + self.bias.draw(row.choices, random)], row.begins_turn)
    }
}

/// Plays only the roll that was drawn.
pub struct Thrower<'a> {
    places: Places<'a>,
    throws: &'a Throws,
    bias: Bias,
}

impl<'a> Thrower<'a> {
    pub fn new(places: Places<'a>, throws: &'a Throws) -> Self {
        Self { places, throws, bias: Bias::new(places.model.game()) }
    }
}

impl Walker for Thrower<'_> {
    fn cost(&self) -> usize {
        30
    }

    fn step(&mut self, state: usize, random: &mut Random) -> (u32, bool) {
        let (state, faces) = (self.places.model.state(state), self.throws.faces());
        let mut next = Next::Gone;
        if let Phase::Missing { .. } = state.phase {
            // The table draws here too, and the two must keep to one stream.
            self.bias.draw(1, random);
            self.places.model.game().steps(state, |step| next = step.next);
        } else {
            next = self.throws.throw(state, faces[self.bias.draw(faces.len() as u32, random)].roll).1;
        }
        (self.places.of(next), state.begins_turn())
    }
}

/// Lists a piece's moves afresh on each square, which suits one that has few.
pub struct Lister<'a> {
    places: Places<'a>,
    moves: &'a Moves,
    squares: Vec<usize>,
    choices: usize,
}

impl<'a> Lister<'a> {
    /// `choices` is about how many moves a square has.
    pub fn new(places: Places<'a>, moves: &'a Moves, choices: usize) -> Self {
        Self { places, moves, squares: Vec::new(), choices }
    }
}

impl Walker for Lister<'_> {
    fn cost(&self) -> usize {
        20 + 10 * self.choices.max(self.moves.leaps().len() + self.moves.rides().len())
    }

    fn step(&mut self, square: usize, random: &mut Random) -> (u32, bool) {
        // A piece with no move can never finish, so no token stands here.
        let choices = self.moves.list(square, &mut self.squares) + self.squares.len();
        let off = Next::End(self.places.model.exits() - 1);
        let landed = self.squares.get(random.random_range(0..choices as u32) as usize);
        (self.places.of(landed.map_or(off, |&landed| self.moves.arrive(landed))), true)
    }
}
