//! MCP's transport on standard input and output. On its own, rmcp drops a line that it cannot parse, and a client
//! that sent one, say with half an emoji in it, would wait for ever.

use crate::text::without_bom;
use rmcp::model::{ClientJsonRpcMessage, RequestId, ServerJsonRpcMessage};
use rmcp::transport::{Transport, async_rw::AsyncRwTransport};
use rmcp::{ErrorData, RoleServer};
use serde::Deserialize;
use std::io;
use tokio::io::{AsyncBufReadExt, AsyncReadExt, AsyncWriteExt, BufReader, DuplexStream, Stdout};
use tokio::sync::mpsc;
use tokio::task::JoinSet;

const BUFFER_BYTES: usize = 64 << 10;

pub struct Stdio {
    inner: AsyncRwTransport<RoleServer, DuplexStream, Stdout>,
    refusals: mpsc::Receiver<ServerJsonRpcMessage>,
    sending: JoinSet<io::Result<()>>,
}

#[derive(Deserialize)]
struct Identified {
    id: RequestId,
}

fn refusal_of(line: &[u8]) -> Option<ServerJsonRpcMessage> {
    let cause = match str::from_utf8(line).map(|text| without_bom(text).trim()) {
        Ok("") => return None,
        Ok(text) => serde_json::from_str::<serde_json::Value>(text).err()?.to_string(),
        Err(error) => error.to_string(),
    };
    let id = serde_json::from_str(&String::from_utf8_lossy(line)).ok().map(|Identified { id }| id);
    let message = format!("INVALID_ARGUMENT: The message is not valid JSON: {cause}.");
    Some(ServerJsonRpcMessage::error(ErrorData::parse_error(message, None), id))
}

/// A line that is too long is passed on in pieces, for rmcp to refuse.
async fn screen(mut passed: DuplexStream, refusals: mpsc::Sender<ServerJsonRpcMessage>, most: usize) -> io::Result<()> {
    let (mut input, mut starts_line) = (BufReader::with_capacity(BUFFER_BYTES, tokio::io::stdin()), true);
    loop {
        let mut piece = Vec::new();
        if (&mut input).take(most as u64).read_until(b'\n', &mut piece).await? == 0 {
            return Ok(());
        }
        let ends_line = piece.ends_with(b"\n");
        match (starts_line && ends_line).then(|| refusal_of(&piece)).flatten() {
            Some(refusal) => _ = refusals.send(refusal).await,
            None => passed.write_all(&piece).await?,
        }
        starts_line = ends_line;
    }
}

impl Stdio {
    pub fn new(most_line_bytes: usize) -> Self {
        let ((passed, screened), (sender, refusals)) = (tokio::io::duplex(BUFFER_BYTES), mpsc::channel(1));
        tokio::spawn(screen(passed, sender, most_line_bytes));
        let inner = AsyncRwTransport::new_server(screened, tokio::io::stdout()).with_max_line_length(most_line_bytes);
        Self { inner, refusals, sending: JoinSet::new() }
    }
}

impl Transport<RoleServer> for Stdio {
    type Error = io::Error;

    fn send(&mut self, message: ServerJsonRpcMessage) -> impl Future<Output = io::Result<()>> + Send + 'static {
        self.inner.send(message)
    }

    /// It can be cancelled at any point, so a refusal is sent by a task of its own.
    async fn receive(&mut self) -> Option<ClientJsonRpcMessage> {
        loop {
            tokio::select! {
                biased;
                Some(_) = self.sending.join_next() => {}
                Some(refusal) = self.refusals.recv() => drop(self.sending.spawn(self.inner.send(refusal))),
                message = self.inner.receive() => return message,
            }
        }
    }

    async fn close(&mut self) -> io::Result<()> {
        std::mem::take(&mut self.sending).join_all().await;
        self.inner.close().await
    }
}
