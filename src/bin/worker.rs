//! The web worker that answers the page.

fn main() {
    #[cfg(target_arch = "wasm32")]
    boardwalk::start_worker().expect("a worker can open a channel and post a message");
}
