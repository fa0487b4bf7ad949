//! The conversation with the editor.

use std::collections::{BTreeMap, BTreeSet};
use std::error::Error;
use std::process::ExitCode;
use std::sync::Arc;

use kopt::ir::{Registry, catch_panic};
use lsp_server::{Connection, ErrorCode, Message, Notification, Request, Response};
use lsp_types::{self as lsp, Notification as _, Request as _};
use serde_json::{Value, json};

use crate::document::{Cursor, Document};
use crate::{completion, diagnostics, hover, navigation, rename};

/// Why a request gets no result.
type Refusal = (ErrorCode, String);

struct Server {
    registry: Arc<Registry>,
    allows_unregistered: bool,
    /// By their URIs.
    documents: BTreeMap<String, Document>,
    /// Those whose diagnostics the editor does not have yet.
    stale: BTreeSet<String>,
    is_shut_down: bool,
}

/// Answers until the editor says `exit` or goes away. The status is the protocol's: success only after `shutdown`.
pub(crate) fn serve(
    connection: &Connection,
    registry: Registry,
    allows_unregistered: bool,
) -> Result<ExitCode, Box<dyn Error + Send + Sync>> {
    let (id, _) = connection.initialize_start()?;
    let about = json!({ "name": "kopt-lsp", "version": kopt::VERSION });
    connection.initialize_finish(id, json!({ "capabilities": capabilities(), "serverInfo": about }))?;
    let mut server = Server {
        registry: registry.into(),
        allows_unregistered,
        documents: BTreeMap::new(),
        stale: BTreeSet::new(),
        is_shut_down: false,
    };
    // Edits that have piled up are checked together.
    let mut waiting = None;
    while let Some(message) = waiting.take().or_else(|| connection.receiver.recv().ok()) {
        match message {
            Message::Notification(it) if it.method == lsp::ExitNotification::METHOD.as_str() => break,
            Message::Notification(notification) => {
                if let Err(error) = server.note(notification) {
                    eprintln!("warning: a notification is ignored: {error}");
                }
                waiting = connection.receiver.try_recv().ok();
            }
            Message::Request(request) => {
                server.publish(connection)?;
                connection.sender.send(server.respond(request).into())?;
            }
            Message::Response(_) => {}
        }
        if waiting.is_none() {
            server.publish(connection)?;
        }
    }
    Ok(if server.is_shut_down { ExitCode::SUCCESS } else { ExitCode::FAILURE })
}

fn capabilities() -> lsp::ServerCapabilities {
    let sync = lsp::TextDocumentSyncOptions {
        open_close: Some(true),
        change: Some(lsp::TextDocumentSyncKind::Incremental),
        ..Default::default()
    };
    lsp::ServerCapabilities {
        text_document_sync: Some(sync.into()),
        completion_provider: Some(lsp::CompletionOptions {
            trigger_characters: Some("%^@#!.".chars().map(String::from).collect()),
            resolve_provider: Some(true),
            ..Default::default()
        }),
        hover_provider: Some(true.into()),
        definition_provider: Some(true.into()),
        references_provider: Some(true.into()),
        document_highlight_provider: Some(true.into()),
        document_symbol_provider: Some(true.into()),
        rename_provider: Some(
            lsp::RenameOptions { prepare_provider: Some(true), ..Default::default() }.into(),
        ),
        ..Default::default()
    }
}

impl Server {
    fn note(&mut self, Notification { method, params }: Notification) -> serde_json::Result<()> {
        let uri = if method == lsp::DidOpenTextDocumentNotification::METHOD.as_str() {
            let item = serde_json::from_value::<lsp::DidOpenTextDocumentParams>(params)?.text_document;
            let uri = item.uri.0.clone();
            self.documents
                .insert(uri.clone(), Document::new(item, self.registry.clone(), self.allows_unregistered));
            uri
        } else if method == lsp::DidChangeTextDocumentNotification::METHOD.as_str() {
            let change = serde_json::from_value::<lsp::DidChangeTextDocumentParams>(params)?;
            let uri = change.text_document.text_document_identifier.uri.0;
            let Some(document) = self.documents.get_mut(&uri) else { return Ok(()) };
            document.edit(change.text_document.version, change.content_changes);
            uri
        } else if method == lsp::DidCloseTextDocumentNotification::METHOD.as_str() {
            let uri = serde_json::from_value::<lsp::DidCloseTextDocumentParams>(params)?.text_document.uri.0;
            self.documents.remove(&uri);
            uri
        } else {
            return Ok(());
        };
        self.stale.insert(uri);
        Ok(())
    }

    fn publish(&mut self, connection: &Connection) -> Result<(), Box<dyn Error + Send + Sync>> {
        while let Some(uri) = self.stale.pop_first() {
            let document = self.documents.get(&uri);
            let params = lsp::PublishDiagnosticsParams {
                uri: uri.into(),
                version: document.map(|document| document.version),
                diagnostics: document.map(diagnostics::of).unwrap_or_default(),
            };
            let method = lsp::PublishDiagnosticsNotification::METHOD.as_str();
            connection.sender.send(Notification::new(method.to_owned(), params).into())?;
        }
        Ok(())
    }

    fn respond(&mut self, Request { id, method, params }: Request) -> Response {
        let answer = if self.is_shut_down {
            Err((ErrorCode::InvalidRequest, "the server has been shut down".to_owned()))
        } else if method == lsp::ShutdownRequest::METHOD.as_str() {
            self.is_shut_down = true;
            Ok(Value::Null)
        } else {
            catch_panic(|| self.answer(&method, params)).unwrap_or_else(|panic| {
                Err((ErrorCode::InternalError, format!("internal error, a bug in kopt: {panic}")))
            })
        };
        match answer {
            Ok(result) => Response { id, response_result: Ok(result) },
            Err((code, message)) => Response::new_err(id, code as i32, message),
        }
    }

    fn answer(&self, method: &str, params: Value) -> Result<Value, Refusal> {
        use lsp::LspRequestMethod as Method;
        match Method::from(method) {
            Method::TextDocumentDefinition => handle::<lsp::DefinitionRequest>(params, |it| {
                let location = navigation::definition(&self.cursor(it.text_document_position_params)?);
                Ok(location.map(|location| lsp::Definition::from(location).into()))
            }),
            Method::TextDocumentReferences => handle::<lsp::ReferencesRequest>(params, |it| {
                let cursor = self.cursor(it.text_document_position_params)?;
                Ok(navigation::references(&cursor, it.context.include_declaration))
            }),
            Method::TextDocumentDocumentHighlight => handle::<lsp::DocumentHighlightRequest>(params, |it| {
                Ok(navigation::highlights(&self.cursor(it.text_document_position_params)?))
            }),
            Method::TextDocumentDocumentSymbol => handle::<lsp::DocumentSymbolRequest>(params, |it| {
                Ok(Some(navigation::symbols(self.document(&it.text_document.uri)?).into()))
            }),
            Method::TextDocumentHover => handle::<lsp::HoverRequest>(params, |it| {
                Ok(hover::at(&self.cursor(it.text_document_position_params)?))
            }),
            Method::TextDocumentCompletion => handle::<lsp::CompletionRequest>(params, |it| {
                Ok(Some(completion::at(&self.cursor(it.text_document_position_params)?).into()))
            }),
            Method::CompletionItemResolve => handle::<lsp::CompletionResolveRequest>(params, |item| {
                Ok(completion::with_documentation(&self.registry, item))
            }),
            Method::TextDocumentPrepareRename => handle::<lsp::PrepareRenameRequest>(params, |it| {
                Ok(rename::range(&self.cursor(it.text_document_position_params)?).map(Into::into))
            }),
            Method::TextDocumentRename => handle::<lsp::RenameRequest>(params, |it| {
                let edit = rename::to(&self.cursor(it.text_document_position_params)?, &it.new_name);
                edit.map(Some).map_err(|why| (ErrorCode::RequestFailed, why))
            }),
            _ => Err((ErrorCode::MethodNotFound, format!("the server has no method '{method}'"))),
        }
    }

    fn document(&self, uri: &lsp::Uri) -> Result<&Document, Refusal> {
        self.documents.get(&uri.0).ok_or_else(|| (ErrorCode::InvalidParams, format!("{uri} is not open")))
    }

    fn cursor(&self, place: lsp::TextDocumentPositionParams) -> Result<Cursor<'_>, Refusal> {
        Ok(self.document(&place.text_document.uri)?.cursor(place.position))
    }
}

/// Gives the JSON of a request to `answer`, and takes its result, in the types of the protocol.
fn handle<R: lsp::Request>(
    params: Value,
    answer: impl FnOnce(R::Params) -> Result<R::Result, Refusal>,
) -> Result<Value, Refusal> {
    let params =
        serde_json::from_value(params).map_err(|error| (ErrorCode::InvalidParams, error.to_string()))?;
    serde_json::to_value(answer(params)?).map_err(|error| (ErrorCode::InternalError, error.to_string()))
}
