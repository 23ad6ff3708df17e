//! The boards offered in the gallery of examples.

use super::{Config, link};

pub struct Example {
    pub name: &'static str,
    pub audience: Audience,
    /// What the board answers. It gives nothing away.
    pub question: &'static str,
    /// What to notice.
    pub note: &'static str,
    link: &'static str,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Audience {
    Families,
    Puzzles,
    Classes,
}

impl Example {
    pub fn config(&self) -> Config {
        link::read(self.link).expect("every example is a tested link").config
    }
}

pub const CLASSIC: Example = Example {
    name: "Classic",
    audience: Audience::Families,
    question: "How long does Snakes and Ladders really take?",
    note: "Square 99 is hottest: only a 1 gets you off it.",
    link: link::CLASSIC,
};

pub const ROOK: Example = Example {
    name: "The travelling rook",
    audience: Audience::Puzzles,
    question: "How many random moves to the far corner?",
    note: "Exactly 70 moves, whether it starts in the far corner or diagonally next to the target.",
    link: "game=piece&piece=rook&v=1",
};

pub const ALL: [Example; 8] = [
    CLASSIC,
    Example {
        name: "Road Safety",
        audience: Audience::Families,
        question: "In a short game for three, does going first matter?",
        note: "A ladder and a snake both lead to 22, and in so short a game going first matters.",
        link: "size=8x8&squares=62&jumps=1-3,7-5,11-15,14-18,16-13,20-22,24-27,26-22,31-29,36-40,51-53,57-58&again=39\
               &miss=46&finish=over&players=3&v=1",
    },
    Example {
        name: "Hi Ho! Cherry-O",
        audience: Audience::Families,
        question: "How many spins does it take to pick ten cherries?",
        note: "Four parts of the spinner pick cherries, two put a pair back, and one spills the bucket.",
        link: "size=5x2&dice=1,2,3,4,-2:2,-10&finish=over&v=1",
    },
    ROOK,
    Example {
        name: "The knight's return",
        audience: Audience::Puzzles,
        question: "How long until a wandering knight comes home?",
        note: "The board has 336 knight's moves and a corner has 2, so coming home takes 336 ÷ 2.",
        link: "game=piece&piece=knight&target=a1&v=1",
    },
    Example {
        name: "The drunkard's walk",
        audience: Audience::Classes,
        question: "Stepping left or right, which end comes first?",
        note: "One step from the left end and three from the right: the near end wins 3 times in 4.",
        link: "game=piece&size=5x1&piece=wazir&start=b1&target=a1,e1&v=1",
    },
    Example {
        name: "Three states",
        audience: Audience::Classes,
        question: "Can you work out a whole game on paper?",
        note: "Small enough to follow by hand: open The maths and check the 6 on paper.",
        link: "size=2x1&dice=1,-1&turn=4&v=1",
    },
    Example {
        name: "An empty board",
        audience: Audience::Families,
        question: "What will your own snakes and ladders do?",
        note: "Draw your own snakes and ladders, and watch the answer move.",
        link: "game=track&v=1",
    },
];
