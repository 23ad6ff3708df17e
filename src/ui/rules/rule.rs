//! A rule as the page offers it. It is set through its key in the link, so an entry in a table is all that it takes.

use crate::format::link::keys::{self, Keys};
use crate::format::link::values;
use crate::game::Square;
use crate::ui::kit::{choose, text_field};
use crate::ui::state::{App, use_app};
use leptos::prelude::*;

/// Values as the link spells them, each with its words. The empty value is the key's default.
pub type Options = &'static [(&'static str, &'static str)];

/// What one kind of game offers.
pub struct Offer {
    /// The controls for the board itself, such as its size.
    pub board: fn(App, Memo<Keys>) -> AnyView,
    /// The controls for what one square does.
    pub effect: fn(Square) -> AnyView,
    /// Always on show.
    pub basics: &'static [Basic],
    /// A chip while on, and under "Add a rule" while off.
    pub rules: &'static [Rule],
}

pub struct Basic {
    pub key: &'static str,
    pub name: &'static str,
    pub options: Options,
}

pub struct Rule {
    pub key: &'static str,
    pub name: &'static str,
    /// One line of explanation.
    pub about: &'static str,
    /// Given the value, or the words of the option chosen.
    pub chip: fn(&str) -> String,
    /// Where two rules share a key, whether the value is this one's.
    pub covers: fn(&str) -> bool,
    pub input: Input,
    /// The value that the rule is added with. With none, it waits for the person's.
    pub first: &'static str,
    /// A key without which the rule would mean nothing, and is not offered.
    pub needs: &'static str,
}

pub enum Input {
    /// Nothing to choose: the rule is that the key's list holds the item `first`.
    Item,
    /// With an example.
    Text(&'static str),
    Choice(Options),
    Own(fn() -> AnyView),
}

impl Rule {
    /// The rest of an entry.
    pub const PLAIN: Self = Self {
        key: "",
        name: "",
        about: "",
        chip: str::to_string,
        covers: |_| true,
        input: Input::Item,
        first: "",
        needs: "",
    };

    /// The chip's words, while the rule is on.
    pub fn state(&self, keys: &Keys, basics: &[Basic]) -> Option<String> {
        let value = keys.get(self.key).filter(|value| (self.covers)(value))?;
        let words = match self.input {
            Input::Item => values::items(value).find(|&item| item == self.first)?.into(),
            _ if basics.iter().any(|basic| basic.key == self.key && place(basic.options, value).is_some()) => None?,
            Input::Choice(options) => place(options, value).map_or(value, |place| options[place].1).into(),
            Input::Text(_) | Input::Own(_) => spaced(value),
        };
        Some((self.chip)(&words))
    }

    /// Says whether that was allowed.
    pub fn switch(&self, app: App, on: bool) -> bool {
        app.edit(|config| {
            let now = Keys::of(config);
            let others = now.get(self.key).filter(|_| matches!(self.input, Input::Item)).unwrap_or_default();
            let items = values::items(others).filter(|&item| item != self.first).chain(on.then_some(self.first));
            keys::set(config, self.key, &values::list(items))
        })
    }

    pub fn control(&self, keys: Memo<Keys>) -> AnyView {
        match self.input {
            Input::Item => ().into_any(),
            Input::Text(example) => key_field(self.key, self.name, example, keys),
            Input::Choice(options) => key_select(self.key, self.name, options, keys),
            Input::Own(editor) => editor(),
        }
    }
}

fn place(options: Options, value: &str) -> Option<usize> {
    options.iter().position(|&(option, _)| option == value)
}

fn spaced(list: &str) -> String {
    list.replace(',', ", ")
}

pub fn key_field(key: &'static str, name: &'static str, example: &'static str, keys: Memo<Keys>) -> AnyView {
    let app = use_app();
    let text = move || spaced(keys.read().get(key).unwrap_or_default());
    text_field(name, example, text, move |text| app.try_edit(|config| keys::set(config, key, text)))
}

/// A value that is none of the options is one more.
pub fn key_select(key: &'static str, name: &'static str, options: Options, keys: Memo<Keys>) -> AnyView {
    let app = use_app();
    let chosen = Memo::new(move |_| place(options, keys.read().get(key).unwrap_or_default()).unwrap_or(options.len()));
    let labels = Memo::new(move |_| {
        let other = (chosen.get() == options.len()).then_some("Your own");
        options.iter().map(|&(_, words)| words).chain(other).map(String::from).collect()
    });
    let pick = move |place: usize| {
        if let Some((value, _)) = options.get(place) {
            app.edit(|config| keys::set(config, key, value));
        }
    };
    choose(name, labels.into(), chosen.into(), Callback::new(pick))
}
