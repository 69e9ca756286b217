//! The app, the script's own note, and the person in front of it.

use super::arguments::{NonEmpty, arguments};
use crate::gate::answer::Answer;
use crate::host::requests::{AppFacts, Expected, Notify};
use crate::permission::builtin;
use crate::{limits, text::utf16_len};
use serde::Deserialize;
use serde_json::json;

#[derive(Default, Deserialize)]
#[serde(default)]
struct PromptOptions {
    value: String,
    placeholder: String,
}

arguments! { PromptOptions => "{ value?: string; placeholder?: string }", }

methods! {
    app: CoreRead {
        /// The vault's name.
        app.getVaultName() -> "{ value: string }" { Answer::parsed_under("value", app.ask(AppFacts::VaultName).await?) }
        /// The code of the app's language, such as `en`.
        app.getLanguage() -> "{ value: string }" { Answer::parsed_under("value", app.ask(AppFacts::Language).await?) }
        /// Whether the theme is dark.
        app.isDarkMode() -> "{ value: boolean }" { Answer::parsed_under("value", app.ask(AppFacts::IsDarkMode).await?) }
        /// Whether Obsidian is at least this version.
        app.requireApiVersion(version: NonEmpty) -> "{ value: boolean }" {
            Answer::parsed_under("value", app.ask(AppFacts::RequireApiVersion { version: &version.0 }).await?)
        }
        /// The kind of device.
        platform.get() -> "Platform" { Answer::parsed(app.ask(AppFacts::Platform).await?) }
    }

    note: NoteRead {
        /// The note that holds the block, or `null` if no note does.
        note.read() -> "OwnNote | null" { note.read().await? }
        /// Only its path, so that the block does not run again when the text changes.
        note.getPath() -> "{ value: string | null }" { Answer::under("value", &note.path()?) }
    }

    ui: UiNotify {
        /// Shows a notice for `duration` milliseconds. With 0 it stays until dismissed.
        ui.notice(message: NonEmpty, duration: Option<u32>) -> "Ok" {
            limits::NOTICE_LENGTH.check(utf16_len(&message.0))?;
            limits::NOTICE_TIME.check(duration.unwrap_or_default() as usize)?;
            ui.count(limits::NOTICES)?;
            ui.ask(Notify::Notice { message: &message.0, duration }).await?;
            Answer::ok()
        }
    }

    ui: UiPrompt {
        /// Asks for a line of text. The value is `null` if the person cancels.
        ui.prompt(message: NonEmpty, options: Option<PromptOptions>) -> "{ value: string | null }" {
            let PromptOptions { value, placeholder } = &options.unwrap_or_default();
            Answer::under("value", &ui.question::<String>(&message.0, Expected::Text { value, placeholder }).await?)
        }
        /// Asks yes or no. Cancelling is no.
        ui.confirm(message: NonEmpty) -> "{ value: boolean }" {
            Answer::under("value", &(ui.question(&message.0, Expected::Confirmation).await? == Some(true)))
        }
        /// Asks for one of `choices`. Both fields are `null` if the person cancels.
        ui.choose(message: NonEmpty, choices: Vec<String>) -> "{ value: string | null; index: number | null }" {
            let index: Option<usize> = ui.question(&message.0, Expected::Choice { choices: &choices }).await?;
            json!({ "value": index.and_then(|index| choices.get(index)), "index": index })
        }
    }
}
