//! The requests that the page makes, the replies, and the loop that serves them.

pub mod best_play;
pub mod design;
pub mod exact;
pub mod files;
pub mod length;
pub mod long_run;
pub mod matrices;
pub mod mobility;
mod protocol;
mod queries;
mod server;
pub mod simulation;
pub mod solve;
pub mod table;
#[cfg(all(target_arch = "wasm32", feature = "worker"))]
pub mod thread;

pub use protocol::{Ask, Body, Job, Lane, Query, Reply, Request, decode, encode};
pub use server::Server;

/// A worker greets the page with this, so that a page never works with the worker of another release.
pub const BUILD: &str = match option_env!("BOARDWALK_BUILD") {
    Some(build) => build,
    None => "development",
};
