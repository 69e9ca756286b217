//! A list that is written as it grows, so that a long one needs no long step at its end.

use super::Answer;
use crate::json;
use serde::Serialize;

pub struct Items {
    json: Vec<u8>,
    pub count: usize,
}

impl Items {
    pub fn under(key: &'static str) -> Self {
        Self { json: format!(r#"{{"{key}":["#).into(), count: 0 }
    }

    pub fn push(&mut self, item: &impl Serialize) {
        self.json.extend((self.count > 0).then_some(b','));
        json::write_into(&mut self.json, item);
        self.count += 1;
    }

    pub fn into_answer(mut self) -> Answer {
        self.json.extend(b"]}");
        Answer::raw(String::from_utf8(self.json).expect("JSON is text"))
    }
}
