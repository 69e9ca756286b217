//! One entry of a query's `where`.

use super::Facts;
use super::date::Date;
use super::field::{Field, Found};
use super::order::text_key;
use crate::error::{Result, fail, quoted};
use crate::note::value::same;
use crate::platform::nfc;
use crate::text::caseless;
use serde_json::Value;
use std::cmp::Ordering;

#[derive(Clone, Debug)]
pub struct Condition {
    field: Field,
    tests: Vec<Test>,
}

#[derive(Clone, Debug)]
enum Test {
    Among(Vec<Operand>),
    Differs(Operand),
    Compares(Operand, fn(Ordering) -> bool),
    Contains(Operand),
    Exists(bool),
}

/// A value from the query, in the forms that comparing it needs.
#[derive(Clone, Debug)]
enum Operand {
    Text { composed: String, folded: String, key: Vec<u8>, date: Option<Date> },
    Other(Value),
}

impl Condition {
    pub fn new(name: &str, wanted: &Value) -> Result<Self> {
        let tests = match wanted {
            Value::Object(tests) => tests.iter().map(|(operator, value)| Test::new(name, operator, value)).collect(),
            value => Ok(vec![Test::Among(vec![value.into()])]),
        };
        Ok(Self { field: Field::new(name)?, tests: tests? })
    }

    pub fn terms(&self) -> usize {
        let terms = |test: &Test| if let Test::Among(operands) = test { operands.len().max(1) } else { 1 };
        self.tests.iter().map(terms).sum::<usize>().max(1)
    }

    pub fn holds(&self, note: &Facts) -> bool {
        let found = self.field.of(note);
        self.tests.iter().all(|test| test.passes(found))
    }
}

impl Test {
    fn new(name: &str, operator: &str, value: &Value) -> Result<Self> {
        let needs =
            |what: &str| fail!(InvalidArgument, "In the condition on {}, {operator} needs {what}.", quoted(name));
        Ok(match (operator, value) {
            ("eq", _) => Self::Among(vec![value.into()]),
            ("ne", _) => Self::Differs(value.into()),
            ("in", Value::Array(values)) => Self::Among(values.iter().map(Operand::from).collect()),
            ("in", _) => return needs("an array"),
            ("contains", _) => Self::Contains(value.into()),
            ("exists", Value::Bool(exists)) => Self::Exists(*exists),
            ("exists", _) => return needs("true or false"),
            ("gt" | "gte" | "lt" | "lte", _) if !(value.is_number() || value.is_string()) => {
                return needs("a number, a date or text");
            }
            ("gt", _) => Self::Compares(value.into(), Ordering::is_gt),
            ("gte", _) => Self::Compares(value.into(), Ordering::is_ge),
            ("lt", _) => Self::Compares(value.into(), Ordering::is_lt),
            ("lte", _) => Self::Compares(value.into(), Ordering::is_le),
            _ => fail!(
                InvalidArgument,
                "In the condition on {}, {} is not one of eq, ne, gt, gte, lt, lte, in, contains and exists.",
                quoted(name),
                quoted(operator)
            ),
        })
    }

    fn passes(&self, found: Found) -> bool {
        let itself_or_items = || std::iter::once(found).chain(found.items());
        match self {
            Self::Among(operands) => itself_or_items().any(|it| operands.iter().any(|operand| operand.equals(it))),
            Self::Differs(operand) => !itself_or_items().any(|it| operand.equals(it)),
            Self::Compares(bound, accepts) => itself_or_items().any(|it| bound.order_of(it).is_some_and(accepts)),
            Self::Contains(operand) => match (operand, found) {
                (Operand::Text { folded, .. }, Found::Text(text)) => caseless(text).contains(folded),
                _ => found.items().any(|item| operand.equals(item)),
            },
            Self::Exists(exists) => *exists != matches!(found, Found::Missing),
        }
    }
}

impl From<&Value> for Operand {
    fn from(value: &Value) -> Self {
        let Value::String(text) = value else { return Self::Other(value.clone()) };
        Self::Text { composed: nfc(text), folded: caseless(text), key: text_key(text), date: Date::parse(text) }
    }
}

impl Operand {
    fn equals(&self, found: Found) -> bool {
        match (self, found) {
            (Self::Text { composed, date: None, .. }, Found::Text(text)) => {
                text == composed || (!text.is_ascii() && !composed.is_ascii() && nfc(text) == *composed)
            }
            (Self::Other(wanted), Found::Other(value)) => same(wanted, value),
            (Self::Other(wanted), Found::Missing) => wanted.is_null(),
            _ => self.order_of(found).is_some_and(Ordering::is_eq),
        }
    }

    /// Where `found` lies against this. Values of different kinds have no order.
    fn order_of(&self, found: Found) -> Option<Ordering> {
        match (self, found) {
            (Self::Other(bound), Found::Number(number) | Found::Time(number)) => number.partial_cmp(&bound.as_f64()?),
            (Self::Text { date: Some(bound), .. }, Found::Text(text)) => Some(Date::parse(text)?.against(*bound)),
            (Self::Text { date: Some(bound), .. }, Found::Time(time)) => Some(Date::at(time).against(*bound)),
            (Self::Text { key, .. }, Found::Text(text)) => Some(text_key(text).cmp(key)),
            _ => None,
        }
    }
}
