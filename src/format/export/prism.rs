//! The chain as a model in the PRISM language, which the PRISM and Storm model checkers read.

use crate::analysis::Model;
use crate::chain::{To, Transitions};
use crate::error::{Result, refuse};
use crate::format::{Config, link, number};
use crate::game::Game;
use crate::limits;
use crate::meter::WorkMeter;
use num_integer::Integer;
use std::collections::BTreeMap;

/// One command for each state that the start can reach. The ends are numbered after the model's own states.
pub async fn prism(config: &Config, meter: &WorkMeter) -> Result<String> {
    let model = Model::new(Game::new(config.draft.clone())?, meter).await;
    let (first_end, lost) = (model.states(), model.states() + model.exits());
    let mut commands: Vec<Option<String>> = vec![None; first_end];
    let mut waiting = vec![config.draft.start];
    let mut steps = 0;
    while let Some(state) = waiting.pop() {
        if state >= first_end || commands[state].is_some() {
            continue;
        }
        let mut weights: BTreeMap<usize, u128> = BTreeMap::new();
        model.row(state, &mut |to, weight| {
            let next = match to {
                To::State(next) => next,
                To::Exit(end) => first_end + end,
                To::Lost => lost,
            };
            *weights.entry(next).or_default() += weight;
        });
        steps += weights.len();
        if steps > limits::PRISM_STEPS {
            refuse!(
                "The chain is past the limit of {} steps for a PRISM model.",
                number::whole(limits::PRISM_STEPS as u64)
            );
        }
        commands[state] = Some(format!("  [] s={state} -> {}; // {}\n", choices(&weights), meaning(&model, state)));
        waiting.extend(weights.keys());
        meter.spend(200 * weights.len()).await;
    }

    let mut text = heading(config);
    text += &format!("dtmc\n\nmodule boardwalk\n  s : [0..{lost}] init {};\n\n", config.draft.start);
    text.extend(commands.iter().flatten().map(String::as_str));
    text += &format!("  [] s>={first_end} -> true; // the walk is over\nendmodule\n\n");
    text += &format!("label \"finished\" = s>={first_end} & s<{lost};\n");
    for (state, &end) in (first_end..).zip(model.game().ends()) {
        text += &format!("label \"at_{}\" = s={state};\n", model.game().end_name(end));
    }
    let squares = config.draft.squares();
    text += &format!("\nrewards \"turns\"\n  s<{squares} : 1;\n");
    for state in (squares..first_end).filter(|&state| commands[state].is_some() && model.begins_turn(state)) {
        text += &format!("  s={state} : 1;\n");
    }
    Ok(text + "endrewards\n")
}

fn heading(config: &Config) -> String {
    let title = if config.title.is_empty() { "A Boardwalk board" } else { &config.title };
    format!(
        "// {}\n// #{}\n//\n// The chance of finishing:        P=? [F \"finished\"]\n\
         // The mean, if that chance is 1:  R{{\"turns\"}}=? [F \"finished\"]\n\n",
        title.replace(char::is_control, " "),
        link::write(config)
    )
}

fn choices(weights: &BTreeMap<usize, u128>) -> String {
    let total: u128 = weights.values().sum();
    let choice = |(next, weight): (&usize, &u128)| {
        let common = weight.gcd(&total);
        // PRISM's whole numbers have 32 bits.
        let point = if total / common > i32::MAX as u128 { ".0" } else { "" };
        format!("{}{point}/{}{point}:(s'={next})", weight / common, total / common)
    };
    weights.iter().map(choice).collect::<Vec<_>>().join(" + ")
}

fn meaning(model: &Model, state: usize) -> String {
    let state = model.state(state);
    let square = model.game().draft().name(state.square);
    state.phase.describe().map_or_else(|| format!("square {square}"), |phase| format!("square {square}, {phase}"))
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::meter;

    fn model(link: &str) -> Result<String> {
        meter::run(async |meter| prism(&link::read(link)?.config, meter).await)
    }

    #[test]
    fn extra_throws_are_free_and_missed_turns_are_not() {
        let text = model("size=3x1&dice=d2&again=1&miss=2&title=%3D1%2B1%3Cscript%3E%22%26%0Adtmc&v=1").unwrap();
        assert_eq!(text, include_str!("../../../tests/data/three-squares.prism"));
    }

    #[test]
    fn a_huge_chain_is_refused_by_name() {
        assert!(model("game=piece&piece=queen&size=100x100").unwrap_err().to_string().contains("limit of 1,000,000"));
    }
}
