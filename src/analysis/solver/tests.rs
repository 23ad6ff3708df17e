use super::*;
use crate::game::random;
use crate::pace;

#[test]
fn stepping_turn_by_turn_gives_the_visits_and_the_ends() {
    for game in random::games(5, 300) {
        pace::run(async |pace| {
            let (start, solver) = (game.draft().start, Solver::new(game.draft().clone(), pace).await.unwrap());
            let (summary, details) = (solver.summary(start, pace).await, solver.details(start, pace).await);
            let (mut stepper, mut mass) = (solver.stepper(pace).await.unwrap(), vec![0.0; solver.model.states()]);
            let (mut visits, mut ends) = (vec![0.0; game.draft().squares()], vec![0.0; game.ends().len()]);
            let mut lost = 0.0;
            mass[start] = 1.0;
            for _ in 0..3000 {
                (0..mass.len()).for_each(|state| visits[solver.model.state(state).square] += mass[state]);
                let turn = stepper.turn(&mut mass, pace).await;
                ends.iter_mut().zip(turn.finished).for_each(|(end, finished)| *end += finished);
                lost += turn.lost;
            }
            assert!((lost + mass.iter().chain(&ends).sum::<f64>() - 1.0).abs() < 1e-10, "{game:?}");
            let fates = &solver.fates(pace).await.unwrap().fates;
            if mass.iter().zip(fates).all(|(&mass, fate)| mass < 1e-15 || fate.is_trapped()) {
                let (summary, details) = (summary.unwrap(), details.unwrap());
                let solved = summary.visits.iter().flatten().chain(details.ends);
                for (solved, stepped) in solved.zip(visits.into_iter().chain(ends)) {
                    let close = (solved.to_f64() - stepped).abs() <= 1e-9 * stepped;
                    assert!(close || solved.is_infinite() && stepped > 0.0, "{solved} {stepped} {game:?}");
                }
            }
        });
    }
}
