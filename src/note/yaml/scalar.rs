//! What an unquoted scalar means in the core schema.

use serde_json::Value;

/// The null, boolean or number that `plain` spells. `None` means that it is text.
pub fn typed(plain: &str) -> Option<Value> {
    match plain {
        "" | "~" | "null" | "Null" | "NULL" | ".nan" | ".NaN" | ".NAN" => Some(Value::Null),
        "true" | "True" | "TRUE" => Some(Value::Bool(true)),
        "false" | "False" | "FALSE" => Some(Value::Bool(false)),
        _ => number(plain),
    }
}

/// A number that JSON cannot hold is null, as it is for `JSON.stringify`.
fn number(plain: &str) -> Option<Value> {
    for (prefix, radix) in [("0x", 16), ("0o", 8)] {
        if let Some(digits) = plain.strip_prefix(prefix).filter(|digits| !digits.is_empty()) {
            let add_digit = |sum: f64, digit: char| Some(sum * f64::from(radix) + f64::from(digit.to_digit(radix)?));
            let nearest = digits.chars().try_fold(0.0, add_digit)?;
            return Some(u64::from_str_radix(digits, radix).map_or(Value::from(nearest), Value::from));
        }
    }
    let unsigned = plain.strip_prefix(['-', '+']).unwrap_or(plain);
    if matches!(unsigned, ".inf" | ".Inf" | ".INF") {
        return Some(Value::Null);
    }
    // Rust reads the same spellings as the schema, and also `inf` and `nan`.
    if !unsigned.starts_with(|first: char| first.is_ascii_digit() || first == '.') {
        return None;
    }
    let whole = plain.parse::<i64>().map(Value::from).or_else(|_| plain.parse::<u64>().map(Value::from));
    whole.or_else(|_| plain.parse::<f64>().map(Value::from)).ok()
}
