//! Parses the tokens of one Python expression: calls, method chains, lists and literals.

use foldhash::HashMap;

use super::lexer::{self, Kind, Token};
use super::{Arg, Call, Expr, Style, Value};
use crate::diagnostic::{Error, ErrorKind, Limit, Result, Span, limits};

/// The methods that run a matcher in Python. A call of one is a "tail": the matcher ends before it.
pub(super) const TAILS: &[&str] = &["match", "assert_matches"];

/// What to write instead of Python's `not`.
pub(crate) const NEGATION: &str = "a matcher cannot be negated with not; if something must be \
    absent, give it a count of 0, as in instruction_count_is(like('STL'), count=0)";

/// What each name assigned earlier in a paste stands for. An error counts only if its name is used.
pub(super) type Names = HashMap<String, Result<Expr>>;

pub(super) struct Parser<'a> {
    tokens: &'a [Token],
    /// The next token to read.
    at: usize,
    /// How many expressions are open.
    depth: usize,
    /// How many values have been read, to hold against their limit.
    values: usize,
    names: &'a Names,
    /// The strings given to a `.match(...)` tail, once one is met.
    pub tail: Option<Vec<String>>,
}

/// A lone value, such as a form's choice.
pub(crate) fn parse_value(source: &str) -> Result<Expr> {
    Parser::new(&lexer::tokens(source)?, &HashMap::default()).statement()
}

impl<'a> Parser<'a> {
    pub fn new(tokens: &'a [Token], names: &'a Names) -> Self {
        Self {
            tokens,
            at: 0,
            depth: 0,
            values: 0,
            names,
            tail: None,
        }
    }

    /// Reads all the tokens as one expression. What follows a tail, such as `is not None`, is
    /// dropped.
    pub fn statement(&mut self) -> Result<Expr> {
        let expr = self.expression()?;
        if self.tail.is_none() && self.peek(0).is_some() {
            return Err(self.expected("the end of the matcher"));
        }
        if expr.depth() > limits::MATCHER_DEPTH {
            return Err(Error::at(expr.span, Limit::MatcherDepth));
        }
        Ok(expr)
    }

    fn peek(&self, ahead: usize) -> Option<&'a Kind> {
        self.tokens.get(self.at + ahead).map(|token| &token.kind)
    }

    /// Whether the token so many ahead is this mark.
    fn sees(&self, ahead: usize, mark: char) -> bool {
        self.peek(ahead) == Some(&Kind::Mark(mark))
    }

    /// Passes over the next token if it is this mark.
    fn eat(&mut self, mark: char) -> bool {
        let is_there = self.sees(0, mark);
        if is_there {
            self.at += 1;
        }
        is_there
    }

    /// The span of the next token, or of the last one when none is left.
    fn here(&self) -> Span {
        self.tokens
            .get(self.at)
            .or(self.tokens.last())
            .map_or(0..0, |token| token.span.clone())
    }

    /// From byte `start` to the end of the last token read.
    fn span_since(&self, start: usize) -> Span {
        start..self.tokens[self.at - 1].span.end
    }

    fn expected(&self, what: &str) -> Error {
        let found = match self.peek(0) {
            Some(Kind::Word(text) | Kind::Number(text)) => format!("found {text}"),
            Some(Kind::Mark(mark)) => format!("found \"{mark}\""),
            Some(Kind::Text(_) | Kind::Template { .. }) => "found a string".to_owned(),
            Some(Kind::End) | None => "but the text ends".to_owned(),
        };
        let place = match self.peek(0) {
            Some(_) => self.here(),
            None => self.here().end..self.here().end,
        };
        Error::at(
            place,
            ErrorKind::Syntax(format!("expected {what}, {found}")),
        )
    }

    fn expression(&mut self) -> Result<Expr> {
        self.depth += 1;
        if self.depth > limits::MATCHER_DEPTH {
            return Err(Error::at(self.here(), Limit::MatcherDepth));
        }
        let start = self.here().start;
        self.count_values(1)?;
        let mut value = self.primary()?;
        while self.eat('.') {
            self.method(&mut value)?;
        }
        self.operators(&mut value)?;
        self.depth -= 1;
        Ok(Expr {
            value,
            span: self.span_since(start),
        })
    }

    /// Reads `* 2` and `+ ...` after a value, where they repeat a tuple or join two literals.
    fn operators(&mut self, value: &mut Value) -> Result<()> {
        if let Value::List(items) = value
            && self.eat('*')
        {
            let Value::Int(times) = self.primary()? else {
                return Err(self.expected("a number before this"));
            };
            let times = times.clamp(0, limits::MATCHER_VALUES as i64) as usize;
            self.count_values(items.iter().map(Expr::size).sum::<usize>() * times)?;
            *items = vec![items.clone(); times].concat();
        }
        let plus = self.here();
        if !self.eat('+') {
            return Ok(());
        }
        match (value, self.expression()?.value) {
            (Value::Text(text), Value::Text(more)) => text.push_str(&more),
            (Value::List(items), Value::List(more)) => items.extend(more),
            _ => {
                let message = "in a matcher, + joins two strings or two tuples; \
                               write the regex out as one string";
                return Err(Error::at(plus, ErrorKind::Syntax(message.into())));
            }
        }
        Ok(())
    }

    fn count_values(&mut self, values: usize) -> Result<()> {
        self.values += values;
        if self.values > limits::MATCHER_VALUES {
            return Err(Error::at(self.here(), Limit::MatcherValues));
        }
        Ok(())
    }

    /// A value, without the methods chained after it.
    fn primary(&mut self) -> Result<Value> {
        match self.peek(0) {
            // In `name := value`, only the value matters.
            Some(Kind::Word(_)) if self.sees(1, ':') && self.sees(2, '=') => {
                self.at += 3;
                Ok(self.expression()?.value)
            }
            Some(Kind::Word(word)) if word == "not" => {
                Err(Error::at(self.here(), ErrorKind::Syntax(NEGATION.into())))
            }
            Some(Kind::Word(word)) => self.named(word),
            Some(Kind::Number(_) | Kind::Mark('-')) => self.number(),
            Some(Kind::Text(_) | Kind::Template { .. }) => self.string(),
            Some(Kind::Mark('(')) => self.list(')'),
            Some(Kind::Mark('[')) => self.list(']'),
            _ => Err(self.expected("a value")),
        }
    }

    fn number(&mut self) -> Result<Value> {
        let sign = if self.eat('-') { -1 } else { 1 };
        let Some(Kind::Number(digits)) = self.peek(0) else {
            return Err(self.expected("a number"));
        };
        let number = lexer::whole_number(digits)
            .ok_or_else(|| self.expected("a whole number, or text in quotes"))?;
        self.at += 1;
        Ok(Value::Int(sign * number))
    }

    /// Adjacent strings are joined, as in Python.
    fn string(&mut self) -> Result<Value> {
        let mut joined = String::new();
        loop {
            match self.peek(0) {
                Some(Kind::Text(text)) => joined.push_str(text),
                Some(Kind::Template { field, span, .. }) => {
                    return Err(run_time_value(field, span.clone()));
                }
                _ => return Ok(Value::Text(joined)),
            }
            self.at += 1;
        }
    }

    fn list(&mut self, closing: char) -> Result<Value> {
        let mut items = self.separated(closing, Self::expression)?;
        // As in Python, `(x)` is just `x`, and `(x,)` is a list of one.
        let has_trailing_comma = self.tokens[self.at - 2].kind == Kind::Mark(',');
        let is_group = closing == ')' && items.len() == 1 && !has_trailing_comma;
        Ok(if is_group {
            items.remove(0).value
        } else {
            Value::List(items)
        })
    }

    /// Reads items with commas between them, from an opening bracket to its closing one.
    fn separated<T>(&mut self, closing: char, item: fn(&mut Self) -> Result<T>) -> Result<Vec<T>> {
        let mut items = Vec::new();
        self.at += 1;
        while !self.eat(closing) {
            if self.peek(0).is_none() {
                return Err(self.expected(&format!("\"{closing}\"")));
            }
            items.push(item(self)?);
            if !self.eat(',') && !self.sees(0, closing) {
                return Err(self.expected(&format!("\",\" or \"{closing}\"")));
            }
        }
        Ok(items)
    }

    /// What starts with a dotted name: an assigned value, a constant, a call, or just the name.
    fn named(&mut self, first: &str) -> Result<Value> {
        let mut name = first.to_owned();
        self.at += 1;
        loop {
            if let Some(assigned) = self.names.get(&name) {
                let expr = assigned.as_ref().map_err(Error::clone)?;
                self.count_values(expr.size())?;
                return Ok(expr.value.clone());
            }
            match self.peek(1) {
                Some(Kind::Word(word)) if self.sees(0, '.') && !TAILS.contains(&word.as_str()) => {
                    name = format!("{name}.{word}")
                }
                _ => break,
            }
            self.at += 2;
        }
        Ok(match name.as_str() {
            "None" => Value::None,
            "True" => Value::Bool(true),
            "False" => Value::Bool(false),
            _ if self.sees(0, '(') => self.call(name)?,
            _ if self.sees(0, '[') => {
                // An index reads a run-time value, which is an error only if an option needs it.
                self.skip_subscript();
                Value::Name(name)
            }
            _ => Value::Name(name),
        })
    }

    /// Passes over `[0].operands[1]` and the like.
    fn skip_subscript(&mut self) {
        self.skip_brackets();
        while self.sees(0, '.') && matches!(self.peek(1), Some(Kind::Word(_))) {
            self.at += 2;
            self.skip_brackets();
        }
    }

    fn call(&mut self, name: String) -> Result<Value> {
        Ok(Value::Call(Call {
            name,
            args: self.separated(')', Self::arguments)?.concat(),
            methods: Vec::new(),
        }))
    }

    /// One argument, or the items of a tuple after a `*`.
    fn arguments(&mut self) -> Result<Vec<Arg>> {
        if !self.eat('*') {
            return Ok(vec![self.argument()?]);
        }
        let Expr { value, span } = self.expression()?;
        match value {
            Value::List(items) => Ok(items.into_iter().map(Arg::positional).collect()),
            Value::Name(name) => Err(run_time_value(&name, span)),
            _ => Err(Error::at(
                span,
                ErrorKind::Syntax("expected a tuple after *".into()),
            )),
        }
    }

    fn argument(&mut self) -> Result<Arg> {
        match self.peek(0) {
            Some(Kind::Word(name)) if self.sees(1, '=') => {
                let name_span = self.here();
                self.at += 2;
                Ok(Arg {
                    name: name.clone(),
                    name_span,
                    style: Style::Keyword,
                    value: self.expression()?,
                })
            }
            _ => self.expression().map(Arg::positional),
        }
    }

    /// Reads the call after a dot, and chains it to `receiver`.
    fn method(&mut self, receiver: &mut Value) -> Result<()> {
        let start = self.here().start;
        let Some(Kind::Word(name)) = self.peek(0).filter(|_| self.sees(1, '(')) else {
            return Err(self.expected("a method call such as with_operand(...)"));
        };
        self.at += 1;
        if TAILS.contains(&name.as_str()) {
            self.tail = Some(self.skip_brackets());
            // Whatever follows the outermost tail is about the match, not the matcher.
            if self.depth == 1 {
                self.at = self.tokens.len();
            }
            return Ok(());
        }
        self.count_values(1)?;
        let method = Expr {
            value: self.call(name.clone())?,
            span: self.span_since(start),
        };
        match receiver {
            Value::Call(call) => call.methods.push(method),
            _ => {
                return Err(Error::at(
                    method.span,
                    ErrorKind::Syntax(format!("only a matcher has the method {name}")),
                ));
            }
        }
        Ok(())
    }

    /// Passes over bracketed Python of any kind, and returns the strings in it.
    fn skip_brackets(&mut self) -> Vec<String> {
        let mut strings = Vec::new();
        let mut depth = 0_usize;
        while let Some(kind) = self.peek(0) {
            match kind {
                Kind::Mark('(' | '[' | '{') => depth += 1,
                _ if depth == 0 => break,
                Kind::Mark(')' | ']' | '}') => depth -= 1,
                Kind::Text(text) => strings.push(text.clone()),
                _ => {}
            }
            self.at += 1;
        }
        strings
    }
}

/// The error for a Python name whose value the matcher needs.
pub(crate) fn run_time_value(name: &str, span: Span) -> Error {
    Error::at(
        span,
        ErrorKind::RunTimeValue {
            name: name.to_owned(),
        },
    )
}
