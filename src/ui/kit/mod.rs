//! The controls that every part of the page is made of. They are plain functions that give an `AnyView`, and their
//! closures are boxed at once, so that each is compiled once however often it is used.

mod buttons;
mod fields;
mod files;
mod focus;
mod guard;
mod later;
mod popups;
mod table;
mod task;
mod typed;

pub use buttons::{button, icon_button, segmented, tab_list, toggle};
pub use fields::{checkbox, choose, labelled, select, slider, stepper};
pub use files::{copy_button, copy_text, download, download_blob, file_name};
pub use focus::{finish_typing, focus_soon, select_soon};
pub use guard::guard_gestures;
pub(crate) use later::later_view;
pub use later::when_loaded;
pub use popups::{dialog, disclosure, menu, menu_item};
pub use table::{data_table, pickable_table};
pub use task::{problem, task_status};
pub use typed::{number_field, text_field};
