//! Ties a parsed call to its description: every argument gets its option's name and one spelling.

use super::values::{self, is_arch};
use super::{Kind, Lower, Opt, Spec};
use crate::diagnostic::{Error, ErrorKind, OptionPath, Result, Span};
use crate::matchers::reprospect_names::{refusal, respelled, with_such_operand};
use crate::matchers::{all_specs, find_spec};
use crate::notation::{Arg, Call, Expr, Style, Value, run_time_value};

/// What a call must be, given where it stands.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Callee {
    Matcher,
    Method,
    OperandMatcher,
    FragmentBuilder,
}

impl Callee {
    fn noun(self) -> &'static str {
        match self {
            Self::Matcher => "matcher",
            Self::Method => "method",
            Self::OperandMatcher => "operand matcher",
            Self::FragmentBuilder => "fragment builder",
        }
    }

    fn admits(self, spec: &Spec) -> bool {
        match self {
            Self::Matcher => spec.is_matcher(),
            Self::Method => spec.is_method(),
            Self::OperandMatcher => matches!(spec.lower, Lower::Operand(_)),
            Self::FragmentBuilder => matches!(spec.lower, Lower::Fragment(_) | Lower::Operand(_)),
        }
    }

    fn unknown(self, name: &str) -> ErrorKind {
        let known = all_specs().filter(|spec| self.admits(spec));
        ErrorKind::unknown(self.noun(), name, known.map(|spec| spec.name))
    }
}

/// Binds a whole matcher.
pub(crate) fn bind(expr: &Expr) -> Result<Expr> {
    let of_instructions = with_such_operand(expr);
    bind_matcher(
        of_instructions.as_ref().unwrap_or(expr),
        &OptionPath::root(),
    )
}

/// Binds a piece of regex, or an operand matcher, that stands alone.
pub(crate) fn bind_fragment(expr: &Expr) -> Result<Expr> {
    let option = Opt::new("pattern", Kind::Fragment(&[]), "").required("");
    let bound = values::bind(&option, option.kind, expr, &OptionPath::root())?;
    Ok(bound.unwrap_or_else(|| expr.clone()))
}

pub(super) fn bind_matcher(expr: &Expr, path: &OptionPath) -> Result<Expr> {
    let refused = |message| Error::at(expr.span.clone(), ErrorKind::BadMatcher(message));
    let bound = match &expr.value {
        Value::Call(call) => match find_spec(&call.name).and_then(why_no_matcher) {
            Some(message) => Err(refused(message)),
            None => bind_call(Callee::Matcher, call, &expr.span, path),
        },
        Value::Name(name) => Err(bare_name_error(name, expr.span.clone())),
        _ => Err(refused(format!(
            "expected a matcher such as LoadGlobalMatcher(), found {expr}"
        ))),
    };
    bound.map_err(|error| error.in_field(path))
}

/// What to write instead, where a call that is known is no matcher.
fn why_no_matcher(spec: &Spec) -> Option<String> {
    let name = spec.name;
    Some(match spec.lower {
        Lower::Test(_) | Lower::Plan(_) | Lower::Either(_) => return None,
        Lower::Operand(_) => format!(
            "{name} matches one operand; use it in instruction_is(AnyMatcher()).with_operand(...)"
        ),
        Lower::Fragment(_) => format!(
            "{name} builds a piece of regex; give it to a matcher such as PatternMatcher(...)"
        ),
        Lower::Refine(_) | Lower::Repeat(_) => {
            format!("{name} is a method; write instruction_is(...).{name}(...)")
        }
    })
}

/// For a name that stands where a matcher should.
fn bare_name_error(name: &str, span: Span) -> Error {
    if let Some(message) = refusal(name) {
        return Error::at(span, ErrorKind::BadMatcher(message));
    }
    match find_spec(name) {
        Some(spec) => {
            let message = format!("a matcher needs parentheses; write {}()", spec.name);
            Error::at(span, ErrorKind::BadMatcher(message))
        }
        None if name.starts_with(|c: char| c.is_ascii_uppercase()) => {
            Error::at(span, Callee::Matcher.unknown(name))
        }
        None => run_time_value(name, span),
    }
}

pub(super) fn bind_call(
    callee: Callee,
    call: &Call,
    span: &Span,
    path: &OptionPath,
) -> Result<Expr> {
    let respelled = respelled(call);
    let call = respelled.as_ref().unwrap_or(call);
    let spec = find_spec(&call.name).filter(|spec| callee.admits(spec));
    let spec = spec.ok_or_else(|| unknown_call(callee, call, span))?;
    let args = bind_arguments(spec, call, span, path).map_err(|error| error.in_field(path))?;
    let mut methods = Vec::new();
    for (index, method) in call.methods.iter().enumerate() {
        methods.push(bind_method(spec, method, &path.methods().item(index))?);
    }
    let name = spec.name.to_owned();
    Ok(Expr {
        value: Value::Call(Call {
            name,
            args,
            methods,
        }),
        span: span.clone(),
    })
}

fn unknown_call(callee: Callee, call: &Call, span: &Span) -> Error {
    let name_span = span.start..span.end.min(span.start + call.name.len());
    // A misspelt builder is better served by the name that was probably meant.
    if let Some(message) = refusal(&call.name).filter(|_| callee == Callee::Matcher) {
        return Error::at(name_span, ErrorKind::BadMatcher(message));
    }
    // What stands before a dot is a matcher's module, but part of a builder's name.
    let name = match call.name.rsplit_once('.') {
        Some((_, last)) if callee == Callee::Matcher => last,
        _ => &call.name,
    };
    Error::at(name_span, callee.unknown(name))
}

fn bind_method(receiver: &Spec, method: &Expr, path: &OptionPath) -> Result<Expr> {
    match method.as_call() {
        Some(call) if receiver.is_matcher() => bind_call(Callee::Method, call, &method.span, path)
            .map_err(|error| error.in_field(path)),
        _ => {
            let kind = ErrorKind::BadMatcher(format!("{} has no methods", receiver.name));
            Err(Error::at(method.span.clone(), kind).in_field(path))
        }
    }
}

fn bind_arguments(spec: &Spec, call: &Call, span: &Span, path: &OptionPath) -> Result<Vec<Arg>> {
    let mut args = Vec::new();
    for Given { option, value } in assign(spec, call)? {
        let bound = values::bind(option, option.kind, &value, &path.option(option.name))?;
        args.extend(bound.map(|bound| argument(option, bound)));
    }
    let is_missing =
        |option: &&Opt| option.default.is_none() && !args.iter().any(|arg| arg.name == option.name);
    if let Some(missing) = spec.options.iter().find(is_missing) {
        let kind = ErrorKind::MissingOption {
            matcher: spec.name,
            option: missing.name,
            example: missing.seed,
        };
        return Err(Error::at(span.clone(), kind));
    }
    args.sort_by_key(|arg| printing_order(spec, arg));
    Ok(args)
}

/// Python wants positional arguments first, and in order. Keywords stay as they were written.
fn printing_order(spec: &Spec, arg: &Arg) -> usize {
    let position = spec
        .options
        .iter()
        .position(|option| option.name == arg.name);
    match position {
        Some(position) if arg.style != Style::Keyword => position,
        _ => usize::MAX,
    }
}

/// An option, and the value given for it.
struct Given {
    option: &'static Opt,
    value: Expr,
}

fn repeated(option: &Opt, arg: &Arg) -> Error {
    let option = option.name;
    if !arg.name.is_empty() {
        return Error::at(arg.name_span.clone(), ErrorKind::RepeatedOption { option });
    }
    let message = format!(
        "a value with no name stands for {option} here, which is given already; write name=value"
    );
    Error::at(arg.value.span.clone(), ErrorKind::BadMatcher(message))
}

/// Pairs each argument with its option, as Python would.
fn assign(spec: &Spec, call: &Call) -> Result<Vec<Given>> {
    let mut given: Vec<Given> = Vec::new();
    let mut unfilled = spec.options;
    for arg in &call.args {
        let is_keyword = !arg.name.is_empty();
        let option = if is_keyword {
            keyword_option(spec, arg)?
        } else {
            next_positional(&mut unfilled, &arg.value).ok_or_else(|| {
                let message = format!("{} takes no further argument", spec.name);
                Error::at(arg.value.span.clone(), ErrorKind::BadMatcher(message))
            })?
        };
        if !is_keyword && matches!(option.kind, Kind::Rest(_)) {
            add_to_rest(&mut given, option, &arg.value);
            continue;
        }
        if given
            .iter()
            .any(|earlier| earlier.option.name == option.name)
        {
            return Err(repeated(option, arg));
        }
        given.push(Given {
            option,
            value: arg.value.clone(),
        });
    }
    Ok(given)
}

fn keyword_option(spec: &Spec, arg: &Arg) -> Result<&'static Opt> {
    spec.accepted_option(&arg.name).ok_or_else(|| {
        let known = spec.options.iter().map(|option| option.name);
        Error::at(
            arg.name_span.clone(),
            ErrorKind::unknown("option", &arg.name, known),
        )
    })
}

/// Takes the option that a positional argument fills. One that takes all the rest is never used up.
fn next_positional(unfilled: &mut &'static [Opt], value: &Expr) -> Option<&'static Opt> {
    let is_arch_left_out = matches!(unfilled.first()?.kind, Kind::Arch) && !is_arch(value);
    if is_arch_left_out {
        *unfilled = &unfilled[1..];
    }
    let (option, later) = unfilled.split_first()?;
    if !matches!(option.kind, Kind::Rest(_)) {
        *unfilled = later;
    }
    Some(option)
}

/// Gathers the remaining positional arguments in one list.
fn add_to_rest(given: &mut Vec<Given>, option: &'static Opt, item: &Expr) {
    let earlier = given
        .iter_mut()
        .find(|earlier| earlier.option.name == option.name);
    if let Some(earlier) = earlier
        && let Value::List(items) = &mut earlier.value.value
    {
        items.push(item.clone());
    } else {
        let value = Expr {
            value: Value::List(vec![item.clone()]),
            span: item.span.clone(),
        };
        given.push(Given { option, value });
    }
}

/// The argument that gives `option` this value, in the style that it is printed in.
pub(super) fn argument(option: &Opt, value: Expr) -> Arg {
    let style = match option.kind {
        Kind::Rest(_) => Style::Spread,
        _ if option.is_positional => Style::Positional,
        _ => Style::Keyword,
    };
    Arg {
        style,
        ..Arg::keyword(option.name, value)
    }
}
