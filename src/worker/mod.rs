//! The requests that the page makes, the replies, and the loop that serves them.

mod protocol;
mod server;

pub use protocol::{Ask, Body, Job, Lane, Query, Reply, Request, decode, encode};
pub use server::Server;

use server::Start;

/// Every query that a worker answers, by name.
const QUERIES: &[(&str, Start)] = &[];
