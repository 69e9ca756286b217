//! Every limit, with what it protects. `docs/reference.md` lists them from here.

use crate::error::{Code, Error, Result};

const KB: usize = 1_000;
const MB: usize = 1_000_000;

#[derive(Clone, Copy)]
pub struct Limit {
    pub most: usize,
    pub what: &'static str,
}

impl Limit {
    pub fn check(self, amount: usize) -> Result<()> {
        if amount > self.most { Err(self.exceeded()) } else { Ok(()) }
    }

    pub fn exceeded(self) -> Error {
        Code::LimitExceeded.because(format!("Over the limit of {} {}.", grouped(self.most), self.what))
    }
}

/// The worker and the shim enforce some limits early, in the gate's words.
impl serde::Serialize for Limit {
    fn serialize<S: serde::Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        (self.most, self.exceeded().message).serialize(serializer)
    }
}

pub fn grouped(number: usize) -> String {
    if number < 1000 { number.to_string() } else { format!("{},{:03}", grouped(number / 1000), number % 1000) }
}

macro_rules! limits {
    ($($(#[$why:meta])* $name:ident = $most:expr, $what:literal;)*) => {
        $($(#[$why])* pub const $name: Limit = Limit { most: $most, what: $what };)*
        #[cfg(test)]
        pub const ALL: &[Limit] = &[$($name),*];
    };
}

limits! {
    /// A person has to be able to review it.
    SOURCE = MB, "bytes of source in one script";
    MODULES = 500, "modules in one script";
    MODULE_SOURCE = 10 * MB, "bytes of source in a script's modules";
    /// Scopes are searched on every call.
    DECLARATIONS = 500, "permission lines in one script";
    /// Longer than any file system allows.
    PATH = 4096, "bytes in a path";
    /// Parsers recurse.
    NESTING = 100, "levels of nesting in a value";
    /// Enough to read every note of a very large vault at once.
    CALLS_WAITING = 250_000, "calls waiting for an answer";
    /// Arguments are held in the app's memory until their call ends.
    ARGUMENTS_WAITING = 150 * MB, "bytes of arguments waiting for an answer";
    /// Files are read and written whole.
    FILE = 100 * MB, "bytes in a file that is read or written";
    /// The files of one call cross in one message.
    FILES_AT_ONCE = 500 * MB, "bytes of files in one call";
    /// Past this, a search was too wide to be of use.
    FOUND = 500_000, "search hits or tasks in one answer";
    /// The result is copied into the app.
    RESULT = 16 * MB, "characters in a result";
    /// Each line becomes an element in the note.
    CONSOLE_LINES = 1000, "console lines in one run";
    CONSOLE_LINE = 10 * KB, "characters in a console line";
    /// Notices cover the app.
    NOTICES = 100, "notices in one run";
    NOTICE_LENGTH = 500, "characters in a notice";
    NOTICE_TIME = 30_000, "milliseconds for a notice";
    /// A person has to read it.
    QUESTION = 10 * KB, "bytes in a question or a choice";
    CHOICES = 100_000, "choices in a question";
    /// Each tab is a whole view.
    NEW_TABS = 100, "new tabs in one run";
    /// Text helpers run on the UI thread.
    HELPER_TEXT = 5 * MB, "bytes of text for a helper";
    HTML = 2 * MB, "bytes of HTML for a helper";
    SEARCH_QUERY = KB, "bytes in a search query";
    /// Each is tried on every note, on the UI thread.
    QUERY_TERMS = 1000, "tags and values to compare in one query";
    /// Each is held for every note.
    SORT_KEYS = 10, "sort keys in one query";
    /// Aliases let a few lines stand for gigabytes.
    YAML_EXPANDED = 20 * MB, "bytes that a YAML text expands to";
    /// A response is held three times: as text, JSON and base64.
    RESPONSE = 25 * MB, "bytes in a network response";
    REDIRECTS = 10, "redirects for one request";
    REQUEST_TIME = 120_000, "milliseconds for one network request";
    /// The app and all plugins share about 5 million characters of local storage.
    STORED_VALUE = 200 * KB, "characters in a stored value";
    STORED_TOTAL = 3 * MB, "characters in all stored values";
    STORAGE_KEY = 200, "characters in a storage key";
    /// This setting syncs, so it must not amount to no limit at all.
    TIME_LIMIT = 600_000, "milliseconds for the time limit";
}
