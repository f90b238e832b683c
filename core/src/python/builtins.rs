//! Python's own functions, and the methods of its strings and collections.

use super::arguments::Arguments;
use super::operators::{arithmetic, look_up};
use super::stop::{Evaluated, Stop};
use super::syntax::Shape;
use super::value::{Value, is_subset};
use crate::diagnostic::limits;

pub(super) const FUNCTIONS: &[&str] = &[
    "bool",
    "enumerate",
    "int",
    "isinstance",
    "iter",
    "len",
    "list",
    "range",
    "reversed",
    "set",
    "sorted",
    "str",
    "sum",
    "tuple",
    "zip",
];

/// Calls one of [`FUNCTIONS`].
pub(super) fn function<'a>(name: &str, arguments: Arguments<'a>) -> Evaluated<Value<'a>> {
    let [value] = match name {
        "range" => return range(arguments),
        "zip" => return zip(arguments),
        "isinstance" => return is_instance(arguments),
        _ => arguments.exactly(["value"])?,
    };
    match name {
        "len" => length(value),
        "bool" => value.is_true().map(Value::Bool),
        "int" => value.number().map(Value::Int),
        "str" => Ok(as_text(&value)?.as_str().into()),
        "tuple" => Value::collection(Shape::Tuple, value.iterate()?),
        "list" => Value::collection(Shape::List, value.iterate()?),
        "set" => Value::collection(Shape::Set, value.members()?),
        "iter" => Value::collection(Shape::Lazy, value.iterate()?),
        "reversed" => reversed(value),
        "enumerate" => enumerated(value),
        "sorted" => sorted(value),
        "sum" => sum(value),
        _ => Err(Stop::outside(name)),
    }
}

fn length(value: Value) -> Evaluated<Value> {
    match &value {
        Value::Text(text) => Ok(text.chars().count().into()),
        Value::Items(items) if items.shape != Shape::Lazy => Ok(items.values.len().into()),
        _ => Err(value.refusal("length of")),
    }
}

/// What `str` and an f-string make of it.
pub(super) fn as_text(value: &Value) -> Evaluated<String> {
    let text = match value {
        Value::Text(text) => Some(text.to_string()),
        Value::None | Value::Bool(_) | Value::Int(_) => Some(value.to_string()),
        Value::Built(built) => built.version().map(str::to_owned),
        _ => None,
    };
    text.ok_or_else(|| value.refusal("text of"))
}

fn pair<'a>(first: Value<'a>, second: Value<'a>) -> Evaluated<Value<'a>> {
    Value::collection(Shape::Tuple, vec![first, second])
}

fn reversed(value: Value) -> Evaluated<Value> {
    Value::collection(Shape::Lazy, value.iterate()?.into_iter().rev().collect())
}

fn enumerated(value: Value) -> Evaluated<Value> {
    let numbered = value.iterate()?.into_iter().enumerate();
    let pairs = numbered.map(|(number, item)| pair(number.into(), item));
    Value::collection(Shape::Lazy, pairs.collect::<Evaluated<_>>()?)
}

fn sorted(value: Value) -> Evaluated<Value> {
    let mut items = value.members()?;
    if items.iter().all(|item| item.as_number().is_some()) {
        items.sort_by_key(Value::as_number);
        return Value::collection(Shape::List, items);
    }
    let mut texts = items
        .iter()
        .map(Value::text)
        .collect::<Evaluated<Vec<_>>>()?;
    texts.sort_unstable();
    Value::texts(Shape::List, texts)
}

fn sum(value: Value) -> Evaluated<Value> {
    let items = value.members()?;
    let mut items = items.iter();
    items.try_fold(Value::Int(0), |total, item| arithmetic(&total, '+', item))
}

fn range(arguments: Arguments) -> Evaluated<Value> {
    let numbers = match arguments.at_least(1, ["start", "stop"])? {
        [stop, Value::None] => 0..stop.number()?,
        [start, stop] => start.number()?..stop.number()?,
    };
    // One more than may be kept, so that a longer range is refused.
    let numbers = numbers.take(limits::TEST_STEPS + 1);
    Value::collection(Shape::Lazy, numbers.map(Value::Int).collect())
}

fn zip(arguments: Arguments) -> Evaluated<Value> {
    let [first, second, strict] = arguments.at_least(2, ["first", "second", "strict"])?;
    let (first, second) = (first.iterate()?, second.iterate()?);
    if strict.is_true()? && first.len() != second.len() {
        return Err(Stop::raised(
            "ValueError",
            "zip's arguments differ in length",
        ));
    }
    let pairs = first.into_iter().zip(second);
    let pairs = pairs.map(|(first, second)| pair(first, second));
    Value::collection(Shape::Lazy, pairs.collect::<Evaluated<_>>()?)
}

/// Only for a result of a match against its class, and for the plainest values.
fn is_instance(arguments: Arguments) -> Evaluated<Value> {
    let [value, class] = arguments.exactly(["value", "class"])?;
    let own = match &value {
        Value::Record(record) => record.class,
        Value::Text(_) | Value::Regex(_) => "str",
        _ if value.in_shape(Shape::List).is_some() => "list",
        _ if value.in_shape(Shape::Tuple).is_some() => "tuple",
        _ => "",
    };
    match (&value, &class) {
        (_, Value::Outside(name)) if name.rsplit('.').next() == Some(own) => Ok(Value::Bool(true)),
        (Value::None, Value::Outside(name)) if name.ends_with("Match") => Ok(Value::Bool(false)),
        _ => Err(Stop::unsupported(format!(
            "the class of {}",
            value.quoted()
        ))),
    }
}

pub(super) fn method<'a>(
    receiver: &Value<'a>,
    name: &str,
    arguments: Arguments<'a>,
) -> Evaluated<Value<'a>> {
    let answer = match receiver {
        Value::Text(text) => text_method(text, name, arguments)?,
        Value::Items(items) => collection_method(items.shape, &items.values, name, arguments)?,
        _ => None,
    };
    answer.ok_or_else(|| Stop::unsupported(format!(".{name}(...) of {}", receiver.quoted())))
}

fn text_method<'a>(
    text: &str,
    name: &str,
    arguments: Arguments<'a>,
) -> Evaluated<Option<Value<'a>>> {
    let given = arguments.at_least(0, ["first", "second"])?;
    Ok(Some(match (name, &given) {
        ("strip", [Value::None, Value::None]) => text.trim().into(),
        ("lstrip", [Value::None, Value::None]) => text.trim_start().into(),
        ("rstrip", [Value::None, Value::None]) => text.trim_end().into(),
        ("splitlines", [Value::None, Value::None]) => Value::texts(Shape::List, text.lines())?,
        ("split", [Value::None, Value::None]) => {
            Value::texts(Shape::List, text.split_whitespace())?
        }
        ("split", [Value::Text(separator), Value::None]) if !separator.is_empty() => {
            Value::texts(Shape::List, text.split(&**separator))?
        }
        ("startswith", [Value::Text(start), Value::None]) => {
            Value::Bool(text.starts_with(&**start))
        }
        ("endswith", [Value::Text(end), Value::None]) => Value::Bool(text.ends_with(&**end)),
        ("replace", [Value::Text(old), Value::Text(new)]) => {
            refuse_growth(text.matches(&**old).count(), new)?;
            text.replace(&**old, new).as_str().into()
        }
        ("join", [parts, Value::None]) => {
            let parts = parts.iterate()?;
            refuse_growth(parts.len(), text)?;
            let parts = parts
                .iter()
                .map(Value::text)
                .collect::<Evaluated<Vec<_>>>()?;
            parts.join(text).as_str().into()
        }
        _ => return Ok(None),
    }))
}

fn refuse_growth(copies: usize, text: &str) -> Evaluated<()> {
    if copies.saturating_mul(text.len()) > limits::TEST_STEPS {
        return Err(Stop::unknown("this value is too large"));
    }
    Ok(())
}

fn collection_method<'a>(
    shape: Shape,
    values: &[Value<'a>],
    name: &str,
    arguments: Arguments<'a>,
) -> Evaluated<Option<Value<'a>>> {
    let [first, second] = arguments.at_least(0, ["first", "second"])?;
    let parts = |index| values.iter().map(|pair| pair.part(index)).collect();
    Ok(Some(match (shape, name) {
        (Shape::Dict, "items") => Value::collection(Shape::Lazy, values.to_vec())?,
        (Shape::Dict, "keys") => Value::collection(Shape::Lazy, parts(0))?,
        (Shape::Dict, "values") => Value::collection(Shape::Lazy, parts(1))?,
        (Shape::Dict, "get") => look_up(values, &first)?.unwrap_or(second),
        (Shape::Set, "issubset") => Value::Bool(is_subset(values, &first.members()?)?),
        (Shape::Set, "issuperset") => Value::Bool(is_subset(&first.members()?, values)?),
        (Shape::Tuple | Shape::List, "count") => {
            let mut count = 0_usize;
            for value in values {
                count += usize::from(value.equals(&first)?);
            }
            count.into()
        }
        _ => return Ok(None),
    }))
}
