//! A simulation as text, for the command line.

use super::link;
use crate::analysis::{GameSolver, simulation};
use crate::error::Error;
use crate::meter;

/// Plays up to `games` games on the board of a link, with the link's `seed`, and gives their counts and mean length as
/// a JSON object. They are the games that the page plays for the same link.
///
/// # Errors
/// If the link is bad, or the board or the number of games is past a limit.
pub fn simulate(link: &str, games: u64) -> Result<String, Error> {
    let config = link::read(link)?.config;
    let (start, seed) = (config.draft.start, config.view.seed);
    let run = meter::run(async |meter| {
        simulation::simulate(&GameSolver::new(config.draft, meter).await?, start, games, seed, meter, &|_| {}).await
    })?;
    let counts = [
        ("seed", seed),
        ("games", run.games()),
        ("finished", run.finished),
        ("endless", run.endless),
        ("cut_off", run.cut_off),
        ("turns", run.turns),
    ];
    let counts: String = counts.iter().map(|(key, count)| format!("\"{key}\": {count}, ")).collect();
    Ok(format!("{{{counts}\"mean\": {}}}", run.mean().map_or("null".into(), |mean| mean.to_string())))
}
