//! Finding, starting and signing in to `dsh web`.

mod address;
mod computer;
mod output;
mod plan;
mod program;
mod sign_in;

use crate::error::Result;
use crate::gate::{Gate, by_name::by_name};
use address::Address;
use computer::Computer;
use sign_in::Answer;

impl Gate {
    pub(crate) fn launch_query(&self, name: &str, arguments: &str) -> Result<String> {
        let host = &*self.host;
        by_name! { name, arguments;
            "launch.loginShell"(computer: Computer) => computer.login_shell(),
            "launch.typedFolder"(computer: Computer, typed: String) => computer.typed_folder(&typed)?,
            "launch.search"(computer: Computer, setting: String) => program::search(&computer, &setting)?,
            "launch.plan"(computer: Computer, program: String, vault: String) => plan::plan(&computer, &program, &vault),
            "launch.printed"(printed: String) => output::address_in(&printed)?,
            "launch.failedStart"(program: String, what: String, printed: String) =>
                output::failed_start(&program, &what, &printed),
            "launch.pasted"(text: String) => Address::pasted(&text)?,
            "launch.cookie"(address: Address, answer: Option<Answer>) => sign_in::cookie(host, &address, answer),
            "launch.refusal"(address: Address, has_cookie: bool, answer: Answer) =>
                sign_in::refusal(&address, has_cookie, &answer),
        }
    }
}
