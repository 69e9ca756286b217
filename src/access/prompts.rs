//! `ui:prompt`. Questions come one at a time, each under the name of the script that asks.

use super::Granted;
use crate::error::{Result, fail};
use crate::host::requests::{Expected, Question};
use crate::limits;
use crate::permission::builtin::UiPrompt;
use serde::de::DeserializeOwned;

impl Granted<'_, UiPrompt> {
    /// `None` if the person cancels.
    pub async fn question<T: DeserializeOwned>(&self, message: &str, expected: Expected<'_>) -> Result<Option<T>> {
        limits::QUESTION.check(message.len())?;
        if let Expected::Choice { choices } = expected {
            limits::CHOICES.check(choices.len())?;
            choices.iter().try_for_each(|choice| limits::QUESTION.check(choice.len()))?;
            if choices.is_empty() {
                fail!(InvalidArgument, "choices: there is nothing to choose from.");
            }
        }
        self.host().hold_clock(self.run.id, true);
        let answer = async {
            let _turn = self.gate.prompt_lock.everything().await;
            self.run.check_not_revoked()?;
            self.ask_for(Question::Ask { run: self.run.id, asker: &self.run.recorder.title, message, expected }).await
        };
        let answer = answer.await;
        self.host().hold_clock(self.run.id, false);
        answer
    }
}
