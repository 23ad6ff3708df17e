//! Undo and redo: two stacks of configurations.

use crate::format::Config;

/// Enough for any sitting, while 20,000 jumps a step stay within memory.
const MOST_STEPS: usize = 500;

#[derive(Default)]
pub struct History {
    past: Vec<Config>,
    future: Vec<Config>,
    gesture: Gesture,
}

#[derive(Default, PartialEq)]
enum Gesture {
    #[default]
    None,
    Begun,
    Recorded,
}

impl History {
    /// Keeps the configuration that an edit replaces.
    pub fn record(&mut self, old: Config) {
        self.future.clear();
        match self.gesture {
            Gesture::Recorded => return,
            Gesture::Begun => self.gesture = Gesture::Recorded,
            Gesture::None => {}
        }
        if self.past.len() == MOST_STEPS {
            self.past.remove(0);
        }
        self.past.push(old);
    }

    pub fn begin_gesture(&mut self) {
        if self.gesture == Gesture::None {
            self.gesture = Gesture::Begun;
        }
    }

    pub fn end_gesture(&mut self) {
        self.gesture = Gesture::None;
    }

    /// The configuration from before the gesture, if it changed anything.
    pub fn abandon_gesture(&mut self) -> Option<Config> {
        (std::mem::take(&mut self.gesture) == Gesture::Recorded).then(|| self.past.pop())?
    }

    pub fn can_undo(&self) -> bool {
        !self.past.is_empty()
    }

    pub fn can_redo(&self) -> bool {
        !self.future.is_empty()
    }

    pub fn undo(&mut self, now: Config) -> Option<Config> {
        self.end_gesture();
        self.past.pop().inspect(|_| self.future.push(now))
    }

    pub fn redo(&mut self, now: Config) -> Option<Config> {
        self.end_gesture();
        self.future.pop().inspect(|_| self.past.push(now))
    }
}
