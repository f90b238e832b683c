//! From a matcher's text to its form.

use super::reshape::wrapped_in;
use super::{Choice, Control, Field, Form, Group, LITERAL, architectures, cuda_versions, seed};
use crate::diagnostic::{OptionPath, Result};
use crate::matchers::{
    FAMILIES, Kind, Lower, Opt, QUESTIONS, Spec, all_specs, constant_names, dtype_label, find_spec,
};
use crate::notation::{Expr, Value};
use crate::search::Matcher;

/// The form of a matcher. Its regexes are left unread, so that one may be half typed.
///
/// # Errors
/// If the text is no call of a known matcher with options that it has.
pub fn describe(matcher: &str) -> Result<Form> {
    Ok(form(
        &Matcher::unchecked(matcher)?.expr,
        &OptionPath::root(),
    ))
}

fn form(expr: &Expr, path: &OptionPath) -> Form {
    let Some((call, spec)) = expr
        .as_call()
        .and_then(|call| Some((call, find_spec(&call.name)?)))
    else {
        return literal_form(expr, path);
    };
    let targets = [&Opt::ARCH, &Opt::VERSION]
        .into_iter()
        .filter(|option| call.arg(option.name).is_some());
    let options = spec
        .options
        .iter()
        .filter(|option| !matches!(option.kind, Kind::Arch | Kind::Version | Kind::Ignored));
    let mut fields: Vec<Field> = options
        .chain(targets)
        .map(|option| field(option, call.arg(option.name), path))
        .collect();
    if spec.name == "instruction_is" || !call.methods.is_empty() {
        fields.push(methods(&call.methods, &path.methods()));
    }
    let (alternatives, wrappers) = match spec.lower {
        Lower::Operand(_) => (operand_choices(), Vec::new()),
        _ if spec.is_matcher() => (matcher_choices(), wrapper_choices()),
        _ => (Vec::new(), Vec::new()),
    };
    let Spec {
        name, title, help, ..
    } = spec;
    Form {
        path: path.clone(),
        name: (*name).to_owned(),
        title: (*title).to_owned(),
        help: (*help).to_owned(),
        alternatives,
        wrappers,
        can_unwrap: wrapped_in(expr).is_some(),
        fields,
    }
}

fn literal_form(expr: &Expr, path: &OptionPath) -> Form {
    let help = "The operand exactly as it is printed.".to_owned();
    let text = Field {
        path: path.clone(),
        label: "text".to_owned(),
        help: help.clone(),
        control: text_box(Some(expr), "", &[]),
    };
    let (name, title) = (LITERAL.to_owned(), "Exact text".to_owned());
    Form {
        path: path.clone(),
        name,
        title,
        help,
        alternatives: operand_choices(),
        wrappers: Vec::new(),
        can_unwrap: false,
        fields: vec![text],
    }
}

fn choice(spec: &Spec) -> Choice {
    Choice::new(spec.name, spec.title)
}

fn matcher_choices() -> Vec<Group> {
    let groups = FAMILIES.iter().map(|family| Group {
        label: family.title.to_owned(),
        choices: family
            .specs()
            .filter(|spec| spec.is_matcher())
            .map(choice)
            .collect(),
    });
    let questions = QUESTIONS
        .iter()
        .map(|question| Choice::new(question.matcher, question.title));
    groups
        .filter(|group| !group.choices.is_empty())
        .chain([Group {
            label: "Questions".to_owned(),
            choices: questions.collect(),
        }])
        .collect()
}

/// By example first, since that is what most steps are.
fn new_matchers() -> Vec<Choice> {
    let mut specs: Vec<&Spec> = all_specs().filter(|spec| spec.is_matcher()).collect();
    specs.sort_by_key(|spec| spec.name != "like");
    specs
        .into_iter()
        .map(|spec| Choice::new(seed(spec), spec.title))
        .collect()
}

fn wrapper_choices() -> Vec<Choice> {
    all_specs()
        .filter(|spec| spec.is_matcher() && spec.wrapped_option().is_some())
        .map(choice)
        .collect()
}

fn operand_choices() -> Vec<Group> {
    let matchers = all_specs()
        .filter(|spec| matches!(spec.lower, Lower::Operand(_)))
        .map(choice);
    vec![Group {
        label: "Operand".to_owned(),
        choices: matchers
            .chain([Choice::new(LITERAL, "Exact text")])
            .collect(),
    }]
}

fn methods(methods: &[Expr], path: &OptionPath) -> Field {
    let rows = methods.iter().enumerate().map(|(index, method)| {
        let path = path.item(index);
        Field {
            label: format!("condition {}", index + 1),
            help: String::new(),
            control: Control::Form(Box::new(form(method, &path))),
            path,
        }
    });
    let additions = all_specs()
        .filter(|spec| spec.is_method())
        .map(|spec| Choice::new(seed(spec), spec.title));
    let control = Control::Rows {
        rows: rows.collect(),
        additions: additions.collect(),
    };
    Field {
        path: path.clone(),
        label: "conditions".to_owned(),
        help: "What else must hold.".to_owned(),
        control,
    }
}

fn field(option: &Opt, value: Option<&Expr>, parent: &OptionPath) -> Field {
    let path = parent.option(option.name);
    Field {
        label: option.name.to_owned(),
        help: option.help.to_owned(),
        control: control(option, option.kind, value, &path),
        path,
    }
}

fn control(option: &Opt, kind: Kind, value: Option<&Expr>, path: &OptionPath) -> Control {
    let current = value.map_or_else(
        || option.default.unwrap_or("None").to_owned(),
        Expr::to_string,
    );
    let any = || (option.default == Some("None")).then(|| Choice::new("None", unset(option)));
    let quoted = |choices: Vec<Choice>| {
        choices
            .into_iter()
            .map(|choice| Choice::new(format!("'{}'", choice.value), choice.label))
    };
    let choices: Vec<Choice> = match kind {
        Kind::Switch => {
            return Control::Toggle {
                value: current == "True",
            };
        }
        Kind::Number([]) | Kind::Literal | Kind::Example | Kind::Ignored => {
            return text_box(value, placeholder(option), &[]);
        }
        Kind::Flag
        | Kind::Number(_)
        | Kind::Word(_)
        | Kind::Enum(_)
        | Kind::EnumOrFlag(_)
        | Kind::Dtype(_) => kind
            .choices()
            .into_iter()
            .map(|choice| Choice::new(choice.notation, choice.words))
            .collect(),
        Kind::Arch => quoted(architectures()).collect(),
        Kind::Version => quoted(cuda_versions()).collect(),
        Kind::Fragment(suggestions) | Kind::FragmentOrFlag(suggestions) => {
            return text_box(value, placeholder(option), suggestions);
        }
        Kind::Operand | Kind::Matcher => match value.filter(|value| value.value != Value::None) {
            Some(value) => return Control::Form(Box::new(form(value, path))),
            None => new_matchers(),
        },
        Kind::IndexedOperand => return indexed_operand(value, path),
        Kind::List(item) | Kind::Rest(item) => {
            return rows(option, *item, value.map_or(&[], Expr::items), path);
        }
    };
    let mut choices: Vec<Choice> = any().into_iter().chain(choices).collect();
    if !choices.iter().any(|choice| choice.value == current) {
        choices.push(Choice::new(&current, dtype_label(&current)));
    }
    Control::Select {
        value: current,
        choices,
    }
}

/// What leaving an option out means. Most narrow the question, but these two add to a path's rules.
fn unset(option: &Opt) -> &'static str {
    match option.name {
        "through" | "avoiding" => "none",
        _ => "any",
    }
}

fn placeholder(option: &Opt) -> &'static str {
    match option.default {
        Some("None") => "any",
        default => default.unwrap_or_default().trim_matches('\''),
    }
}

fn text_box(value: Option<&Expr>, placeholder: &str, suggestions: &[&str]) -> Control {
    let value = match value.map(|expr| (&expr.value, expr)) {
        None | Some((Value::None, _)) => String::new(),
        Some((Value::Text(text), _)) => text.clone(),
        Some((_, expr)) => expr.to_string(),
    };
    let offers_constants = suggestions.contains(&"Register.REGZ");
    let constants = constant_names()
        .filter(|name| offers_constants && name.contains('.') && !suggestions.contains(name));
    let suggestions = suggestions
        .iter()
        .map(|text| Choice::new(*text, *text))
        .chain(constants.map(|name| Choice::new(name, name)));
    Control::Text {
        value,
        placeholder: placeholder.to_owned(),
        suggestions: suggestions.collect(),
    }
}

fn indexed_operand(pair: Option<&Expr>, path: &OptionPath) -> Control {
    let options = [
        Opt::new("index", Kind::Number(&[]), "Its position."),
        Opt::new("operand", Kind::Operand, "The operand."),
    ];
    let fields = options
        .iter()
        .zip(pair.map_or(&[][..], Expr::items))
        .enumerate()
        .map(|(index, (option, value))| {
            let path = path.item(index);
            Field {
                control: control(option, option.kind, Some(value), &path),
                path,
                label: option.name.to_owned(),
                help: option.help.to_owned(),
            }
        });
    let (name, help, alternatives, wrappers) = Default::default();
    Control::Form(Box::new(Form {
        path: path.clone(),
        name,
        title: "Operand".to_owned(),
        help,
        alternatives,
        wrappers,
        can_unwrap: false,
        fields: fields.collect(),
    }))
}

/// Operands and modifiers count from 0, as `index=` and explanations do. Other rows count from 1.
fn row_label(noun: &str, item: Kind, index: usize) -> String {
    match (noun, item) {
        // Its row is not its operand's position, which the row itself holds.
        (_, Kind::IndexedOperand) => format!("pair {}", index + 1),
        ("operand" | "modifier", _) => format!("{noun} {index}"),
        _ => format!("{noun} {}", index + 1),
    }
}

fn rows(option: &Opt, item: Kind, items: &[Expr], path: &OptionPath) -> Control {
    let noun = if matches!(item, Kind::Matcher) {
        "step"
    } else {
        option.name.trim_end_matches('s')
    };
    let rows = items.iter().enumerate().map(|(index, value)| {
        let path = path.item(index);
        let control = control(&option.required(""), item, Some(value), &path);
        Field {
            label: row_label(noun, item, index),
            help: option.help.to_owned(),
            control,
            path,
        }
    });
    let additions = match item {
        Kind::Matcher => new_matchers(),
        Kind::IndexedOperand => vec![Choice::new(
            format!("({}, RegisterMatcher())", items.len()),
            noun,
        )],
        _ if noun == "operand" => vec![Choice::new("Operand.OPERAND", noun)],
        _ => vec![Choice::new("OpCode.MODIFIER", noun)],
    };
    Control::Rows {
        rows: rows.collect(),
        additions,
    }
}
