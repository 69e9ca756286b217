//! The agent's end of the link to the running app.

use crate::agent::Call;
use crate::agent::error::{ToolCode, ToolError, ToolResult, refuse};
use crate::agent::link::{
    self, Address, Greeting, Handshake, MOST_GREETING_BYTES, MOST_MESSAGE_BYTES, Place, Response, Side, Welcome,
};
use crate::json;
use std::path::Path;
use std::time::Duration;
use tokio::io::{AsyncBufRead, AsyncBufReadExt, AsyncRead, AsyncReadExt, AsyncWrite, AsyncWriteExt, BufReader};

/// Only for the app's first word. After that it may be waiting for the owner.
const PATIENCE: Duration = Duration::from_secs(5);

pub struct AppLink {
    address_file: String,
}

fn broken(_: std::io::Error) -> ToolError {
    ToolCode::Unreachable.because("The link to Obsidian broke. If this call changes something, check whether it did.")
}

#[cfg(unix)]
async fn connect(socket: &str) -> std::io::Result<impl AsyncRead + AsyncWrite + Unpin> {
    tokio::net::UnixStream::connect(socket).await
}

#[cfg(windows)]
async fn connect(socket: &str) -> std::io::Result<impl AsyncRead + AsyncWrite + Unpin> {
    const PIPE_BUSY: i32 = 231;
    loop {
        match tokio::net::windows::named_pipe::ClientOptions::new().open(socket) {
            Err(error) if error.raw_os_error() == Some(PIPE_BUSY) => {
                tokio::time::sleep(Duration::from_millis(10)).await
            }
            pipe => return pipe,
        }
    }
}

async fn read_line(stream: impl AsyncBufRead + Unpin, most: usize) -> ToolResult<String> {
    let mut line = String::new();
    stream.take(most as u64).read_line(&mut line).await.map_err(broken)?;
    if line.ends_with('\n') { Ok(line) } else { Err(broken(std::io::ErrorKind::UnexpectedEof.into())) }
}

impl AppLink {
    /// The folder is found from the home folder, since MCP clients pass on little else of the environment.
    pub fn for_vault(real_path: &Path) -> Self {
        let home = std::env::home_dir().unwrap_or_default();
        let (folds_case, chosen_folder) = (!cfg!(target_os = "linux"), std::env::var("GATEHOUSE_HOME").ok());
        let place = Place::new(&real_path.to_string_lossy(), folds_case, &home.to_string_lossy(), chosen_folder);
        Self { address_file: place.address_file() }
    }

    /// `None` if the app is not running. Dropping the future closes the connection, which cancels the call.
    pub async fn call(&self, call: &Call) -> ToolResult<Option<Response>> {
        // The app writes the file in one step, so a damaged one is left from a power cut.
        let address = std::fs::read_to_string(&self.address_file).ok().and_then(|text| link::read(&text).ok());
        let Some(Address { version, socket, token }) = address else { return Ok(None) };
        let mut nonce = [0; 32];
        getrandom::fill(&mut nonce).map_err(|error| ToolCode::Internal.because(error.to_string()))?;
        let client_nonce = hex::encode(nonce);

        let greet = async {
            let mut stream = match connect(&socket).await {
                Ok(stream) => BufReader::new(stream),
                // The app died, and left its socket behind.
                Err(error)
                    if matches!(error.kind(), std::io::ErrorKind::NotFound | std::io::ErrorKind::ConnectionRefused) =>
                {
                    return Ok(None);
                }
                Err(error) => refuse!(Unreachable, "Obsidian's socket could not be opened: {}.", error.kind()),
            };
            link::check_version(version)?;
            let greeting = json::write(&Greeting { version: link::VERSION, nonce: client_nonce.clone() });
            stream.write_all(format!("{greeting}\n").as_bytes()).await.map_err(broken)?;
            let welcome: Welcome = link::read(&read_line(&mut stream, MOST_GREETING_BYTES).await?)?;
            Ok(Some((stream, welcome)))
        };
        let Ok(greeted) = tokio::time::timeout(PATIENCE, greet).await else {
            refuse!(Timeout, "Obsidian is running but did not answer within {} s.", PATIENCE.as_secs());
        };
        let Some((mut stream, welcome)) = greeted? else { return Ok(None) };

        link::check_version(welcome.version)?;
        let handshake = Handshake { token, client_nonce, app_nonce: welcome.nonce };
        handshake.check(Side::App, &welcome.proof)?;
        let lines = format!("{}\n{}\n", handshake.proof(Side::Client), json::write(call));
        if lines.len() > MOST_MESSAGE_BYTES {
            refuse!(TooLarge, "A call to Obsidian can hold {MOST_MESSAGE_BYTES} bytes at most.");
        }
        stream.write_all(lines.as_bytes()).await.map_err(broken)?;
        link::read(&read_line(&mut stream, MOST_MESSAGE_BYTES).await?).map(Some)
    }
}
