//! The page.

fn main() {
    #[cfg(target_arch = "wasm32")]
    boardwalk::start_page();
}
