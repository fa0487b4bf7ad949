//! An editor with one file open, which talks to the real program.

use std::io::BufReader;
use std::process::{Child, ChildStdout, Command, Stdio};

use lsp_server::{Message, Notification, Request};
use serde_json::{Value, json};

pub(crate) const URI: &str = "file:///test.mlir";

pub(crate) struct Client {
    server: Child,
    output: BufReader<ChildStdout>,
    requests: i32,
    version: i32,
    /// The editor's own copy.
    pub text: String,
    pub diagnostics: Vec<Value>,
}

impl Client {
    pub(crate) fn open(text: &str) -> Self {
        let mut command = Command::new(env!("CARGO_BIN_EXE_kopt-lsp"));
        let mut server = command.stdin(Stdio::piped()).stdout(Stdio::piped()).spawn().unwrap();
        let output = BufReader::new(server.stdout.take().unwrap());
        let mut client =
            Self { server, output, requests: 0, version: 0, text: text.into(), diagnostics: Vec::new() };
        client.request("initialize", json!({ "capabilities": {} })).unwrap();
        client.notify("initialized", json!({}));
        let item = json!({ "uri": URI, "languageId": "mlir", "version": 0, "text": text });
        client.notify("textDocument/didOpen", json!({ "textDocument": item }));
        client.await_diagnostics();
        client
    }

    fn send(&mut self, message: Message) {
        message.write(self.server.stdin.as_mut().unwrap()).unwrap();
    }

    fn receive(&mut self) -> Message {
        Message::read(&mut self.output).unwrap().expect("the server is alive")
    }

    pub(crate) fn notify(&mut self, method: &str, params: Value) {
        self.send(Notification::new(method.into(), params).into());
    }

    /// The result, or the message of the error.
    pub(crate) fn request(&mut self, method: &str, params: Value) -> Result<Value, String> {
        self.requests += 1;
        self.send(Request::new(self.requests.into(), method.into(), params).into());
        let Message::Response(response) = self.receive() else { panic!("no response to {method}") };
        assert_eq!(response.id, self.requests.into());
        response.response_result.map_err(|error| error.message)
    }

    pub(crate) fn await_diagnostics(&mut self) {
        let Message::Notification(published) = self.receive() else { panic!("no diagnostics") };
        assert!(published.params["version"] == self.version || published.params["version"].is_null());
        self.diagnostics = published.params["diagnostics"].as_array().unwrap().clone();
    }

    fn change(&mut self, change: Value) {
        self.version += 1;
        let document = json!({ "uri": URI, "version": self.version });
        self.notify(
            "textDocument/didChange",
            json!({ "textDocument": document, "contentChanges": [change] }),
        );
        self.await_diagnostics();
    }

    pub(crate) fn replace_all(&mut self, text: &str) {
        self.text = text.into();
        self.change(json!({ "text": text }));
    }

    pub(crate) fn replace(&mut self, bytes: std::ops::Range<usize>, new: &str) {
        let range = json!({ "start": self.position(bytes.start), "end": self.position(bytes.end) });
        self.text.replace_range(bytes, new);
        self.change(json!({ "range": range, "text": new }));
    }

    fn position(&self, offset: usize) -> Value {
        let line = self.text[..offset].rsplit('\n').next().unwrap();
        json!({ "line": self.text[..offset].matches('\n').count(), "character": line.encode_utf16().count() })
    }

    /// The bytes of `range`, which must lie in the text.
    pub(crate) fn bytes(&self, range: &Value) -> std::ops::Range<usize> {
        let offset = |position: &Value| {
            let [line, column] = ["line", "character"].map(|key| position[key].as_u64().unwrap() as usize);
            let start: usize = self.text.split('\n').take(line).map(|line| line.len() + 1).sum();
            let line = self.text[start..].split('\n').next().unwrap();
            let units: Vec<_> = line.encode_utf16().collect();
            start + String::from_utf16(&units[..column]).unwrap().len()
        };
        offset(&range["start"])..offset(&range["end"])
    }

    /// `LINE:TEXT` for `range`, with lines from 1.
    pub(crate) fn show(&self, range: &Value) -> String {
        format!("{}:{}", range["start"]["line"].as_u64().unwrap() + 1, &self.text[self.bytes(range)])
    }

    /// A request about the byte at `offset`, with `more` parameters.
    pub(crate) fn ask_at(&mut self, method: &str, offset: usize, mut more: Value) -> Result<Value, String> {
        more["textDocument"] = json!({ "uri": URI });
        more["position"] = self.position(offset);
        self.request(&format!("textDocument/{method}"), more)
    }

    /// The text after a rename at `offset`.
    pub(crate) fn renamed(&mut self, offset: usize, name: &str) -> Result<String, String> {
        let edit = self.ask_at("rename", offset, json!({ "newName": name }))?;
        let mut text = self.text.clone();
        for edit in edit["changes"][URI].as_array().unwrap().iter().rev() {
            text.replace_range(self.bytes(&edit["range"]), edit["newText"].as_str().unwrap());
        }
        Ok(text)
    }

    pub(crate) fn exit(mut self) -> Option<i32> {
        self.notify("exit", Value::Null);
        self.server.wait().unwrap().code()
    }
}

impl Drop for Client {
    fn drop(&mut self) {
        _ = self.server.kill();
        _ = self.server.wait();
    }
}
