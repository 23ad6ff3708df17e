//! The rules that a dice track offers.

use crate::format::number::counted;
use crate::ui::kit::later_view;
use crate::ui::rules::rule::{Basic, Input, Rule};
use leptos::prelude::AnyView;

pub const BASICS: &[Basic] = &[
    Basic {
        key: "dice",
        name: "Dice",
        options: &[
            ("", "One die"),
            ("2d6", "Two dice"),
            ("d2", "A coin: 1 or 2"),
            ("d4", "A four-sided die"),
            ("d8", "An eight-sided die"),
            ("d10", "A ten-sided die"),
            ("d12", "A 12-sided die"),
            ("d20", "A 20-sided die"),
        ],
    },
    Basic {
        key: "finish",
        name: "Finish",
        options: &[("", "Exact roll to finish"), ("over", "Any roll past the end"), ("bounce", "Bounce off the end")],
    },
];

pub const RULES: &[Rule] = &[
    Rule {
        key: "jumps",
        name: "Snakes and ladders",
        about: "Land on one end and go to the other. Draw them, or type them here.",
        chip: |jumps| match jumps.split(',').count() as u64 {
            1 => "1 snake or ladder".into(),
            count => format!("{} and ladders", counted(count, "snake")),
        },
        input: Input::Own(|| later_view!(=> super::jumps::list())),
        ..Rule::PLAIN
    },
    Rule {
        key: "bonus",
        name: "Rolls that earn another throw",
        about: "Roll one of these, move, and throw again in the same turn.",
        chip: |rolls| format!("A roll of {rolls} throws again"),
        input: Input::Text("6"),
        first: "6",
        ..Rule::PLAIN
    },
    Rule {
        key: "triple",
        name: "Three such rolls in a row",
        about: "A penalty for earning another throw three times running.",
        input: Input::Choice(&[("void", "The third in a row is lost"), ("start", "Three in a row: back to 0")]),
        first: "void",
        needs: "bonus",
        ..Rule::PLAIN
    },
    Rule {
        key: "enter",
        name: "A roll to get on the board",
        about: "A token waits off the board until it rolls one of these, then enters on square 1.",
        chip: |rolls| format!("Enter with {rolls}"),
        input: Input::Text("6"),
        first: "6",
        ..Rule::PLAIN
    },
    Rule {
        key: "again",
        name: "Squares that throw again",
        about: "Land on one, and throw again in the same turn.",
        chip: |squares| format!("Throw again on {squares}"),
        input: Input::Text("12, 39"),
        ..Rule::PLAIN
    },
    Rule {
        key: "miss",
        name: "Squares that miss a turn",
        about: "Land on one, and sit out a turn. \"52:2\" makes square 52 cost two.",
        chip: |squares| format!("Miss a turn on {}", squares.replace(':', " ×")),
        input: Input::Text("46, 52:2"),
        ..Rule::PLAIN
    },
    Rule {
        key: "dice",
        name: "Other dice or a spinner",
        about: "A sum such as 3d4, or a list of faces. A face may repeat, or go backwards.",
        chip: |dice| format!("Rolls: {}", dice.replace(':', " ×")),
        covers: |dice| !dice.contains(';'),
        input: Input::Text("1, 2, 2, -3"),
        ..Rule::PLAIN
    },
    super::choices::DICE,
    super::choices::OPTIONAL,
    Rule {
        key: "start",
        name: "Start on a square",
        about: "Begin part of the way round, and not off the board.",
        chip: |square| format!("Start on {square}"),
        input: Input::Text("1"),
        ..Rule::PLAIN
    },
    Rule {
        key: "target",
        name: "Finish on other squares",
        about: "The game ends on reaching any of these, and not the last square.",
        chip: |squares| format!("Finish on {squares}"),
        input: Input::Text("50, 100"),
        ..Rule::PLAIN
    },
    Rule {
        key: "arrive",
        name: "Passing the target counts",
        about: "With one target in mid-track, getting as far as it is enough.",
        chip: |_| "Passing the target counts".into(),
        first: "pass",
        needs: "target",
        ..Rule::PLAIN
    },
    Rule {
        key: "chain",
        name: "One jump at a time",
        about: "The square that a snake or ladder leads to does nothing.",
        chip: |_| "One jump at a time".into(),
        first: "off",
        needs: "jumps",
        ..Rule::PLAIN
    },
    Rule {
        key: "path",
        name: "How the numbers run",
        about: "In rows or a spiral, and not a zigzag. This changes only the picture.",
        input: Input::Choice(&[("rows", "Numbered in rows"), ("spiral", "Numbered in a spiral")]),
        first: "spiral",
        ..Rule::PLAIN
    },
    Rule {
        key: "corner",
        name: "Where square 1 is",
        about: "In another corner than the bottom left. This changes only the picture.",
        input: Input::Choice(&[
            ("br", "1 at the bottom right"),
            ("tl", "1 at the top left"),
            ("tr", "1 at the top right"),
        ]),
        first: "tl",
        ..Rule::PLAIN
    },
];
