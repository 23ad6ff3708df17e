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
mod server;
pub mod simulation;
pub mod solve;
pub mod table;
#[cfg(all(target_arch = "wasm32", feature = "worker"))]
pub mod thread;

pub use protocol::{Ask, Body, Job, Lane, Query, Reply, Request, decode, encode};
pub use server::Server;

use server::Start;

/// A worker greets the page with this, so that a page never works with the worker of another release.
pub const BUILD: &str = match option_env!("BOARDWALK_BUILD") {
    Some(build) => build,
    None => "development",
};

/// What the first screen asks, by name.
const FIRST_QUERIES: &[(&str, Start)] = &[
    server::entry::<solve::AskSummary>(),
    server::entry::<solve::AskDetails>(),
    server::entry::<solve::AskRemaining>(),
    server::entry::<length::AskOutline>(),
    server::entry::<length::AskWholeGames>(),
];

/// Every other query. A release fetches their code when one is first asked.
const QUERIES: &[(&str, Start)] = &[
    server::entry::<solve::AskEverLands>(),
    server::entry::<mobility::AskCensus>(),
    server::entry::<mobility::AskMobility>(),
    server::entry::<mobility::AskBoards>(),
    server::entry::<simulation::AskSimulation>(),
    server::entry::<crate::analysis::simulation::shares::Wandering>(),
    server::entry::<exact::Fractions>(),
    server::entry::<exact::FindZones>(),
    server::entry::<exact::CompareSizes>(),
    server::entry::<files::AskImport>(),
    server::entry::<files::AskExport>(),
    server::entry::<design::AskPlacings>(),
    server::entry::<design::AskInfluences>(),
    server::entry::<design::AskParadoxes>(),
    server::entry::<design::AskDice>(),
    server::entry::<design::AskProfile>(),
    server::entry::<design::AskPinnedProfile>(),
    server::entry::<design::AskBoard>(),
    server::entry::<long_run::AskLongRun>(),
    server::entry::<long_run::AskMixing>(),
    server::entry::<long_run::AskExactShares>(),
    server::entry::<long_run::AskClasses>(),
    server::entry::<matrices::AskMatrix>(),
    server::entry::<matrices::AskMatrixFractions>(),
    server::entry::<matrices::AskSeries>(),
    server::entry::<length::AskShortest>(),
    server::entry::<length::AskLandmarks>(),
    server::entry::<length::AskAtTurn>(),
    server::entry::<length::AskPercentile>(),
    server::entry::<length::AskWhereabouts>(),
    server::entry::<table::AskTable>(),
    server::entry::<best_play::AskPolicy>(),
    server::entry::<best_play::AskSimplerPlay>(),
    server::entry::<best_play::AskDecisions>(),
    server::entry::<length::AskFairest>(),
];
