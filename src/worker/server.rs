//! Runs jobs in slices, so that a new request or a cancellation is never kept waiting.

use super::{Body, Job, Lane, QUERIES, Query, Reply, Request, decode, encode};
use crate::analysis::Solver;
use crate::error::{Error, Result};
use crate::game::Draft;
use async_lock::OnceCell;
use std::collections::VecDeque;
use std::pin::Pin;
use std::rc::Rc;
use std::task::{Context, Poll, Waker};

type Work = Pin<Box<dyn Future<Output = Result<Vec<u8>>>>>;
pub(super) type Start = fn(Rc<Job>, Vec<u8>) -> Work;

/// A query's entry in `QUERIES`.
pub(super) const fn entry<Q: Query>() -> (&'static str, Start) {
    (Q::NAME, |job, query| Box::pin(async move { Ok(encode(&decode::<Q>(&query)?.answer(&job).await?)) }))
}

struct Running {
    id: u32,
    urgent: bool,
    job: Rc<Job>,
    work: Work,
    reported: f64,
}

#[derive(Default)]
pub struct Server {
    running: VecDeque<Running>,
    /// The latest board and what is known about it.
    board: Option<(Draft, Rc<OnceCell<Solver>>)>,
}

impl Server {
    pub fn receive(&mut self, request: Request) {
        let ask = match request {
            Request::Cancel { id } => return self.running.retain(|running| running.id != id),
            Request::Ask(ask) => *ask,
        };
        self.board.take_if(|(draft, _)| !draft.same_board(&ask.draft));
        let solver = self.board.get_or_insert_with(|| (ask.draft.clone(), Rc::default())).1.clone();
        let job = Rc::new(Job { draft: ask.draft, pace: Default::default(), solver, partial: Default::default() });
        let work: Work = match QUERIES.iter().find(|(name, _)| *name == ask.name) {
            Some((_, start)) => start(job.clone(), ask.query.to_vec()),
            None => Box::pin(std::future::ready(Err(Error::new(format!("No query is named {}.", ask.name))))),
        };
        self.running.push_back(Running { id: ask.id, urgent: ask.lane == Lane::Urgent, job, work, reported: -1.0 });
    }

    pub fn is_idle(&self) -> bool {
        self.running.is_empty()
    }

    /// Works while `has_time`, handing each reply and its answer to `send`.
    pub fn advance(&mut self, has_time: impl Fn() -> bool, mut send: impl FnMut(Reply, Vec<u8>)) {
        while !self.is_idle() && has_time() {
            let urgent = self.running.iter().position(|running| running.urgent);
            // An urgent job that did no work is waiting for factors that another job is building.
            if !urgent.is_some_and(|index| self.slice(index, &mut send)) {
                self.running.rotate_left(1);
                self.slice(0, &mut send);
            }
        }
        for running in &mut self.running {
            if let Some(answer) = running.job.partial.take() {
                send(Reply { id: running.id, body: Body::Partial }, answer);
            }
            if let Some(done) = running.job.pace.progress().filter(|done| (done - running.reported).abs() >= 0.01) {
                running.reported = done;
                send(Reply { id: running.id, body: Body::Progress(done) }, Vec::new());
            }
        }
    }

    /// Runs one slice of a job and says whether it got anywhere.
    fn slice(&mut self, index: usize, send: &mut impl FnMut(Reply, Vec<u8>)) -> bool {
        let running = &mut self.running[index];
        let (id, before) = (running.id, running.job.pace.spent());
        match running.work.as_mut().poll(&mut Context::from_waker(Waker::noop())) {
            Poll::Pending => return running.job.pace.spent() > before,
            Poll::Ready(Ok(answer)) => send(Reply { id, body: Body::Done }, answer),
            Poll::Ready(Err(error)) => send(Reply { id, body: Body::Failed(error) }, Vec::new()),
        }
        self.running.remove(index);
        true
    }
}
