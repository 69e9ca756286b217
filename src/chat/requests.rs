//! Approvals and questions: what DSH waits for the owner to answer.

use super::call::Details;
use super::protocol::Lenient;
use crate::text::with_invisibles_shown;
use serde::{Deserialize, Serialize};
use serde_json::{Value, json};

pub struct Request {
    pub session: String,
    pub asked: Asked,
    /// An approval is not offered before this is known.
    pub preview: Option<Preview>,
    /// A chore has taken it up.
    pub is_in_hand: bool,
}

#[derive(Serialize)]
#[serde(tag = "kind", rename_all = "lowercase")]
pub enum Asked {
    Approval {
        tool: String,
        reason: String,
        #[serde(skip)]
        call_id: String,
    },
    Questions {
        questions: Vec<Question>,
    },
}

#[derive(Default, Serialize)]
pub struct Preview {
    /// The file that the call is about.
    pub target: Option<String>,
    #[serde(flatten)]
    pub details: Details,
}

#[derive(Serialize)]
#[serde(rename_all = "camelCase")]
pub struct Question {
    id: String,
    question: String,
    detail: String,
    /// Each as its label and its description.
    options: Vec<[String; 2]>,
    is_multiple: bool,
}

#[derive(Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Answer {
    Allow,
    Reject,
    Answers(Value),
}

impl Request {
    pub fn read(waterfall: &Value) -> Option<Self> {
        let request = &waterfall["request"];
        let text = |value: &Value, key: &str| value[key].text().to_owned();
        let question = |it: &Value| Question {
            id: text(it, "id"),
            question: text(it, "question"),
            detail: text(it, "detail"),
            options: it["options"].list().iter().map(|it| [text(it, "label"), text(it, "description")]).collect(),
            is_multiple: it["multiSelect"] == true,
        };
        let reason = request["displayReason"]["en"].as_str().unwrap_or(request["reason"].text());
        let asked = match waterfall["event"].text() {
            "approval/request" => Asked::Approval {
                tool: text(request, "toolName"),
                reason: with_invisibles_shown(reason),
                call_id: text(request, "callId"),
            },
            "user-questions/request" => {
                Asked::Questions { questions: request["questions"].list().iter().map(question).collect() }
            }
            _ => return None,
        };
        Some(Self { session: text(waterfall, "agentId"), asked, preview: None, is_in_hand: false })
    }

    pub fn is_approval(&self) -> bool {
        matches!(self.asked, Asked::Approval { .. })
    }

    pub fn outcome(&self, answer: Answer) -> Value {
        let result = |value: Value| json!({ "kind": "result", "value": value });
        match (answer, self.is_approval()) {
            (Answer::Allow, true) => result("allowed-once".into()),
            (_, true) => result("rejected".into()),
            (Answer::Answers(answers), false) => result(json!({ "answers": answers })),
            (_, false) => {
                let error =
                    json!({ "name": "UserQuestionError", "message": "The user skipped it.", "code": "ASK_CANCELLED" });
                json!({ "kind": "rejected", "error": error })
            }
        }
    }
}
