//! Edits in the editor that follow one another. The first has kept the note, so the rest can share one step, which is
//! worked out when the journal is next used.

use super::Recorder;
use crate::undo::format::{After, Before, Step};
use crate::vault::editor_text::EditorText;

pub(super) struct Editing {
    note: EditorText,
    /// The run's last step on the note.
    step: usize,
    /// The text that this step left, if there have been edits since.
    left: Option<String>,
}

impl Recorder {
    /// Holds on to the text that `step` has left in the editor.
    pub fn follow_editor(&self, note: EditorText, step: usize) {
        self.add_edits();
        self.editing.replace(Some(Editing { note, step, left: None }));
    }

    /// The version of the held text, if it is this note's, and the run has done nothing else to the note since.
    pub fn editor_version(&self, path: &str) -> Option<u64> {
        let editing = self.editing.borrow();
        let Editing { note, step, .. } = editing.as_ref().filter(|editing| editing.note.path == path)?;
        self.last_write(path).filter(|(last, _)| last == step).map(|_| note.version)
    }

    /// Only after [`Self::editor_version`] has given one. What `edit` does to the text goes into the journal.
    pub fn with_editor_text<T>(&self, edit: impl FnOnce(&mut EditorText) -> T) -> T {
        let mut editing = self.editing.borrow_mut();
        let Editing { note, left, .. } = editing.as_mut().expect("a text with a version is held");
        left.get_or_insert_with(|| note.text().to_owned());
        edit(note)
    }

    pub(super) fn add_edits(&self) {
        if let Some(Editing { note, step, left }) = &mut *self.editing.borrow_mut()
            && let Some(left) = left.take().filter(|left| left != note.text())
        {
            let after = After::of(left.as_bytes(), note.text().as_bytes());
            *step = self.add_line(&Step::File { path: note.path.clone(), before: Before::Step(*step), after });
        }
    }
}
