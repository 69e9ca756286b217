//! One journal for all that an agent does in a turn of a chat.

use super::Recorder;
use crate::error::Result;
use crate::host::Host;
use crate::undo::format::{Header, Step, Turn};
use crate::undo::history;
use std::rc::Rc;

impl Recorder {
    /// Carries on the turn's journal, or begins it. A turn spans many calls, and either side may restart between two.
    /// `last` made the change before this one, and spares reading the journal back if nothing else has touched that.
    pub async fn for_turn(host: Rc<dyn Host>, title: String, turn: Turn, last: Option<Self>) -> Result<Self> {
        if let Some(last) = last.filter(|last| last.turn.as_ref() == Some(&turn))
            && last.matches_its_journal().await
        {
            return Ok(last);
        }
        let recorder = Self { turn: Some(turn.clone()), ..Self::new(host.clone(), title) };
        for name in history::marked_for(&*host, &turn.session).await? {
            let journal = host.journal_read(&name.journal()).await.unwrap_or_default();
            let Some(written) = Header::of(&journal).and_then(|header| header.turn) else { continue };
            if written.session != turn.session || written.number > turn.number {
                continue;
            }
            if let Some(steps) = (written == turn).then(|| open_steps(&journal)).flatten() {
                steps.iter().for_each(|step| _ = recorder.count(step));
                recorder.steps_written.set(steps.len());
                recorder.bytes_written.set(journal.len());
                // Counting on could meet a copy that a crash left without its step.
                recorder.copies.set(host.random() / 2);
                _ = recorder.name.set(name);
            }
            break;
        }
        Ok(recorder)
    }

    /// A journal only ever grows, so its size tells whether it has been undone or removed.
    async fn matches_its_journal(&self) -> bool {
        let Some(name) = self.name_if_used().filter(|_| self.steps_written == self.steps) else { return false };
        self.host.journal_size(&name.journal()).await == Ok(self.bytes_written.get())
    }
}

/// `None` unless more may follow: not after an undoing, a torn write or half a line.
fn open_steps(journal: &[u8]) -> Option<Vec<Step>> {
    let lines = journal.strip_suffix(b"\n")?.split(|byte| *byte == b'\n').skip(1);
    let is_open = |step: &Step| !matches!(step, Step::Undone | Step::Settled { .. });
    let steps: Vec<Step> =
        lines.map(|line| serde_json::from_slice(line).ok().filter(is_open)).collect::<Option<_>>()?;
    (!steps.is_empty()).then_some(steps)
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::json;

    const HEADER: &str = "{\"version\":1,\"title\":\"Chat\",\"turn\":{\"session\":\"s\",\"number\":2}}\n";
    const STEP: &str = "{\"makeFolder\":{\"path\":\"A\"}}\n";

    #[test]
    fn only_a_whole_journal_that_stands_is_carried_on() {
        let count = |rest: &[&str]| open_steps([HEADER, &rest.concat()].concat().as_bytes()).map(|steps| steps.len());
        assert_eq!(count(&[STEP, STEP, "{\"void\":{\"step\":1}}\n"]), Some(3));
        for rest in [&[][..], &[STEP, "\"undone\"\n"], &[STEP, STEP.trim_end()], &[STEP, "{\"make\n", STEP]] {
            assert_eq!(count(rest), None, "{rest:?}");
        }
    }

    #[test]
    fn a_header_needs_no_turn() {
        let plain = r#"{"version":1,"title":"A script"}"#;
        assert_eq!(json::write(&Header::of(plain.as_bytes()).unwrap()), plain);
        assert_eq!(Header::of([HEADER, STEP].concat().as_bytes()).unwrap().turn.unwrap().number, 2);
    }
}
