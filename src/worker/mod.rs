//! The requests that the page makes, the replies, and the loop that serves them.

pub mod length;
mod protocol;
mod server;

pub use protocol::{Ask, Body, Job, Lane, Query, Reply, Request, decode, encode};
pub use server::Server;

use server::Start;

/// Every query that a worker answers, by name.
const QUERIES: &[(&str, Start)] = &[
    server::entry::<length::AskShortest>(),
    server::entry::<length::AskLandmarks>(),
    server::entry::<length::AskOutline>(),
    server::entry::<length::AskPercentile>(),
    server::entry::<length::AskAtTurn>(),
    server::entry::<length::AskWhereabouts>(),
    server::entry::<length::AskWholeGames>(),
    server::entry::<length::AskOdds>(),
    server::entry::<length::AskFairest>(),
];
