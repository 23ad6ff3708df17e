//! Generating a board to a wish.

use super::influences::name;
use crate::analysis::track::design::{Generated, Goal, Jump, Mix, Wish};
use crate::error::{Result, quoted, refuse};
use crate::format::number;
use crate::game::{self, Draft};
use crate::limits;
use crate::ui::kit::{
    button, checkbox, disclosure, labelled, number_field, select, stepper, task_status, text_field, toggle,
};
use crate::ui::overlay::{Overlay, use_overlay};
use crate::ui::query::use_query;
use crate::ui::state::{App, use_app};
use crate::worker::design::AskBoard;
use leptos::prelude::*;
use std::sync::Arc;

/// Past this many, a jump is locked by choosing it on the board.
const MOST_LISTED: usize = 60;

#[derive(Clone, Copy, PartialEq)]
enum Aim {
    Mean,
    PreciseMean,
    Minutes,
}

#[derive(Clone)]
pub struct Form {
    snakes: u64,
    ladders: u64,
    aim: Aim,
    mean: f64,
    minutes: f64,
    seed: u64,
    /// A lock lapses while its jump is not on the board.
    locked: Vec<Jump>,
}

impl Default for Form {
    fn default() -> Self {
        Self { snakes: 8, ladders: 8, aim: Aim::Mean, mean: 30.0, minutes: 15.0, seed: 1, locked: Vec::new() }
    }
}

fn jumps(draft: &Draft) -> Vec<Jump> {
    draft.track().into_iter().flat_map(|track| track.jumps()).map(|(from, to)| Jump { from, to }).collect()
}

fn seconds_a_round(app: App) -> f64 {
    app.players.get() as f64 * f64::from(app.view.read().seconds_per_turn)
}

impl Form {
    fn locked_on(&self, draft: &Draft) -> Vec<Jump> {
        let stands = |jump: &Jump| draft.track().and_then(|track| track.jump_from(jump.from)) == Some(jump.to);
        self.locked.iter().copied().filter(stands).collect()
    }

    fn wish(&self, app: App) -> Wish {
        let goal = match self.aim {
            Aim::Mean => Goal::Mean(self.mean),
            Aim::PreciseMean => Goal::PreciseMean(self.mean),
            Aim::Minutes => Goal::NineInTen {
                rounds: (self.minutes * 60.0 / seconds_a_round(app)) as u64,
                players: app.players.get(),
            },
        };
        let mix = Mix::Exactly { snakes: self.snakes as usize, ladders: self.ladders as usize };
        let locked = self.locked_on(&app.draft.read()).iter().map(|jump| jump.from).collect();
        Wish { mix, goal, locked, seed: self.seed }
    }
}

fn length(text: &str) -> Result<f64> {
    match text.trim().parse() {
        Ok(length) if (1.0..=limits::TURN as f64).contains(&length) => Ok(length),
        _ => refuse!("{} is not a number from 1 to 10^15, such as 30 or 27.5.", quoted(text)),
    }
}

/// How close a board came, in words.
fn verdict(board: &Generated, goal: Goal, seconds_a_round: f64) -> String {
    let (figure, wished) = (board.figure, goal.value());
    let found = match goal {
        Goal::Mean(_) => {
            let gap = number::fixed(100.0 * (figure / wished - 1.0).abs(), 2);
            format!("The mean is {} turns, {gap}% from your wish.", number::figure(figure))
        }
        Goal::PreciseMean(_) => {
            let gap = number::figure((figure - wished).abs());
            format!("The mean is {} turns, {gap} from your wish.", number::fixed(figure, 8))
        }
        Goal::NineInTen { rounds, .. } => format!(
            "Nine games in ten end within {} minutes: {} rounds, where your wish allows {}.",
            number::figure(figure * seconds_a_round / 60.0),
            number::figure(figure),
            number::whole(rounds),
        ),
    };
    let reach = board.outcome.reach.map(|reach| format!(" Only {} of games finish.", number::percent(reach)));
    let short = if goal.is_met_by(figure) {
        ""
    } else {
        " That is the closest found: try other numbers of snakes and ladders."
    };
    let crossings =
        if board.crossings == 0 { "no crossings".into() } else { number::counted(board.crossings as u64, "crossing") };
    format!("{found}{short}{} The board has {crossings}. Undo brings back the old one.", reach.unwrap_or_default())
}

pub fn panel(form: RwSignal<Form>) -> AnyView {
    let app = use_app();
    let request = RwSignal::new(None::<(Arc<Draft>, Wish)>);
    let granted = RwSignal::new(None::<(Arc<Generated>, String)>);
    // An edit withdraws the wish, so that the new board never overwrites it.
    let asked =
        use_query(move || request.get().filter(|(draft, _)| *draft == app.draft.get()).map(|(_, wish)| AskBoard(wish)));
    Effect::new(move || {
        app.draft.track();
        request.set(None);
    });
    Effect::new(move || {
        let (Some(board), Some((_, wish))) = (asked.answer(), request.get_untracked()) else { return };
        request.set(None);
        untrack(|| {
            granted.set(Some((board.clone(), verdict(&board, wish.goal, seconds_a_round(app)))));
            app.edit(|config| {
                config.draft = board.draft.clone();
                Ok(())
            })
        });
    });
    let generate = move |reseed: u64| {
        form.update(|form| form.seed = form.seed.wrapping_add(reseed) % (1 << 32));
        granted.set(None);
        request.set(Some(untrack(|| (app.draft.get(), form.read().wish(app)))));
        asked.task.retry();
    };
    let said = move || granted.get().filter(|(board, _)| board.draft == **app.draft.read()).map(|(_, words)| words);

    let most = limits::GENERATED_JUMPS as u64;
    let aim = Memo::new(move |_| form.read().aim);
    let aims = [(Aim::Mean, "a mean length"), (Aim::Minutes, "a playing time"), (Aim::PreciseMean, "a precise mean")];
    let controls = vec![
        labelled("Aim for", select("Aim for", &aims, move || aim.get(), move |aim| form.write().aim = aim)),
        (move || amount(form, aim.get())).into_any(),
        labelled(
            "Seed",
            number_field("Seed", 0..=u32::MAX.into(), move || form.read().seed, move |seed| form.write().seed = seed),
        ),
    ];
    view! {
        <p class="note">"Replaces the snakes and ladders. The rules, the special squares and any jumps that you lock stay."</p>
        <div class="row">
            {stepper("snakes", 0..=most, move || form.read().snakes, move |count| form.write().snakes = count)}
            {stepper("ladders", 0..=most, move || form.read().ladders, move |count| form.write().ladders = count)}
        </div>
        <div class="form">{controls}</div>
        {disclosure("Lock jumps to keep", move || locks(form))}
        <div class="row">
            {button("primary", "Generate a board", move || generate(0))}
            {button("", "Try the next seed", move || generate(1))}
            <span class="note">{move || {
                let count = form.read().locked_on(&app.draft.read()).len() as u64;
                (count > 0).then(|| format!("Keeping {}.", number::counted(count, "locked jump")))
            }}</span>
        </div>
        {task_status("Searching", asked.task)}
        <p role="status" class="verdict">{said}</p>
    }
    .into_any()
}

fn amount(form: RwSignal<Form>, aim: Aim) -> AnyView {
    let app = use_app();
    let timed = aim == Aim::Minutes;
    let label = if timed { "Minutes within which 9 games in 10 end" } else { "Mean turns for one player" };
    let shown = move || if timed { form.read().minutes } else { form.read().mean }.to_string();
    let apply = move |text: &str| {
        length(text).map(|length| form.update(|form| *if timed { &mut form.minutes } else { &mut form.mean } = length))
    };
    let mut rows = vec![labelled(label, text_field(label, "", shown, apply))];
    if timed {
        let seconds = move || app.view.read().seconds_per_turn.into();
        let set = move |seconds| app.set_view(|view| view.seconds_per_turn = seconds as u32);
        let players = move || {
            format!("For {}, as set under Board and rules.", number::counted(app.players.get() as u64, "player"))
        };
        rows.push(labelled("Seconds per turn", number_field("Seconds per turn", 1..=3_600, seconds, set)));
        rows.push(view! { <p class="note">{players}</p> }.into_any());
    }
    rows.into_any()
}

fn locks(form: RwSignal<Form>) -> AnyView {
    let app = use_app();
    let locked = Memo::new(move |_| form.read().locked_on(&app.draft.read()));
    use_overlay(move || {
        Some(Overlay { lit: locked.read().iter().map(|jump| jump.from).collect(), ..Overlay::default() })
    });
    let all = Memo::new(move |_| jumps(&app.draft.read()));
    let lock = move |jump: Jump| {
        let flip = move || {
            let mut now = locked.get_untracked();
            match now.iter().position(|&other| other == jump) {
                Some(place) => _ = now.remove(place),
                None => now.push(jump),
            }
            form.write().locked = now;
        };
        toggle(name(jump.from, game::Effect::Jump(jump.to)), move || locked.read().contains(&jump), flip)
    };
    let list = move || {
        let all = all.get();
        let is_long = all.len() > MOST_LISTED;
        let is_chosen = |jump: &Jump| app.selected.get().is_some_and(|square| square == jump.from || square == jump.to);
        let listed: Vec<_> = all.into_iter().filter(|jump| !is_long || is_chosen(jump)).map(lock).collect();
        let hint = is_long.then_some("There are too many to list. Choose the end of one on the board to lock it.");
        view! { <p class="note" hidden=!is_long>{hint}</p><div class="row locks">{listed}</div> }
    };
    let every = checkbox(
        "Lock every jump",
        move || !all.read().is_empty() && locked.read().len() == all.read().len(),
        move |on| form.write().locked = if on { all.get_untracked() } else { Vec::new() },
    );
    view! { {list}{every} }.into_any()
}
