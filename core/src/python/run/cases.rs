//! Finds the tests among a paste's functions, and runs each once for every case, as pytest does.

use std::rc::Rc;

use foldhash::HashMap;

use super::statements::Flow;
use super::{Caller, Case, Runner};
use crate::diagnostic::{grouped, limits, shortened};
use crate::python::stop::{Doubt, Evaluated, Stop};
use crate::python::syntax::{Action, Definition, Node, Parameter, Statement};
use crate::python::value::{Scope, Value};

/// The field of a `pytest.param(...)` that holds its values.
pub(super) const PARAM_VALUES: &str = "values";
/// The steps of the budget that one line of the report counts as.
const STEPS_PER_ANSWER: usize = 100;
/// The methods that pytest calls before a test of their class.
const SET_UP: [&str; 4] = ["setup_class", "setUpClass", "setup_method", "setUp"];
/// Decorators that change no answer.
const HARMLESS: [&str; 6] = [
    "staticmethod",
    "classmethod",
    "override",
    "fixture",
    "cache",
    "lru_cache",
];
/// Marks and options of a fixture that change whether a test runs, or what it must do.
const WEIGHTY: [&str; 7] = [
    "skip",
    "skipif",
    "xfail",
    "usefixtures",
    "autouse",
    "params",
    "indirect",
];

/// The values of a test's parameters in one case.
type Row<'a> = Vec<(String, Value<'a>)>;

/// What the paste's `def` and `class` statements have declared.
pub(super) struct Definitions<'a> {
    /// How often each word occurs in the paste.
    mentions: HashMap<&'a str, usize>,
    /// The cases of each function and class that has a `parametrize`.
    rows: HashMap<*const Definition, Vec<Row<'a>>>,
    tests: Vec<Test<'a>>,
    /// How many class bodies are open.
    open_classes: usize,
}

struct Test<'a> {
    function: &'a Definition,
    class: Option<&'a Definition>,
    /// What `self` has. A method that was pasted without its class has the paste's own names.
    members: Option<Rc<Scope<'a>>>,
}

impl<'a> Definitions<'a> {
    pub fn of(module: &'a [Statement]) -> Self {
        let mut mentions = HashMap::default();
        let statements = module.iter().flat_map(Statement::with_descendants);
        for word in statements.flat_map(|statement| &statement.words) {
            *mentions.entry(word.as_str()).or_default() += 1;
        }
        Self {
            mentions,
            rows: HashMap::default(),
            tests: Vec::new(),
            open_classes: 0,
        }
    }

    fn is_unused(&self, definition: &Definition) -> bool {
        self.mentions.get(definition.name.as_str()) == Some(&1)
    }

    /// Besides what pytest collects, that is whatever has an assert and is not used in the paste.
    fn is_test(&self, function: &Definition) -> bool {
        let mut statements = function.body.iter().flat_map(Statement::with_descendants);
        function.name.starts_with("test")
            || self.is_unused(function) && statements.any(|own| own.is_check)
    }

    fn rows_of(&self, definition: Option<&Definition>) -> Vec<Row<'a>> {
        let rows = definition.and_then(|own| self.rows.get(&std::ptr::from_ref(own)));
        rows.cloned().unwrap_or_else(|| vec![Row::new()])
    }
}

impl<'a> Runner<'a> {
    pub(super) fn define_function(&mut self, function: &'a Definition) -> Evaluated<()> {
        self.decorate(function)?;
        self.names.set(&function.name, Value::Function(function));
        if self.definitions.open_classes == 0 && self.definitions.is_test(function) {
            self.definitions.tests.push(Test {
                function,
                class: None,
                members: None,
            });
        }
        Ok(())
    }

    pub(super) fn define_class(&mut self, class: &'a Definition) -> Evaluated<()> {
        self.decorate(class)?;
        let mut members = Scope::default();
        for base in class.parameters.iter().rev() {
            if let Some(Value::Class(inherited)) = self.names.get(&base.name) {
                self.budget.spend(inherited.len())?;
                members.extend(Scope::clone(inherited));
            }
        }
        self.names.locals.push(members);
        self.definitions.open_classes += 1;
        let flow = self.block(&class.body);
        self.definitions.open_classes -= 1;
        let members = Rc::new(self.names.locals.pop().unwrap_or_default());
        flow?;
        if class.name.starts_with("Test") || self.definitions.is_unused(class) {
            self.collect_methods(class, &members);
        }
        self.names.set(&class.name, Value::Class(members));
        Ok(())
    }

    fn collect_methods(&mut self, class: &'a Definition, members: &Rc<Scope<'a>>) {
        let mut methods = Vec::new();
        for member in members.values() {
            if let Value::Function(function) = member
                && self.definitions.is_test(function)
                && !SET_UP.contains(&function.name.as_str())
            {
                methods.push(*function);
            }
        }
        methods.sort_by_key(|method| method.body.first().map(|first| first.span.start));
        let tests = methods.into_iter().map(|function| Test {
            function,
            class: Some(class),
            members: Some(Rc::clone(members)),
        });
        self.definitions.tests.extend(tests);
    }

    fn decorate(&mut self, definition: &'a Definition) -> Evaluated<()> {
        if self.names.locals.len() > self.definitions.open_classes {
            return Err(Stop::unsupported("a definition inside a function"));
        }
        self.budget.spend(STEPS_PER_ANSWER)?;
        for decorator in &definition.decorators {
            self.noted(decorator, |runner| {
                runner.apply(decorator, definition).map(|()| Flow::Next)
            })?;
        }
        Ok(())
    }

    fn apply(&mut self, decorator: &'a Statement, definition: &'a Definition) -> Evaluated<()> {
        let (callee, given) = match &decorator.action {
            Action::Evaluate(Node::Call(callee, given)) => (&**callee, &given[..]),
            Action::Evaluate(name) => (name, &[][..]),
            Action::Unknown { reason, .. } => return Err(Stop::unknown(reason)),
            _ => return Err(Stop::unsupported("this decorator")),
        };
        if let Some(word) = WEIGHTY.iter().find(|word| decorator.mentions(word)) {
            return Err(Stop::unsupported(format!("\"{word}\"")));
        }
        let name = callee.dotted_name().unwrap_or_default();
        match (name.rsplit('.').next().unwrap_or_default(), given) {
            ("parametrize", [names, values, ..]) => {
                let rows = self.rows(&names.value, &values.value)?;
                let rows = product(&self.definitions.rows_of(Some(definition)), &rows)?;
                self.definitions.rows.insert(definition, rows);
                Ok(())
            }
            (last, _) if HARMLESS.contains(&last) || name.starts_with("pytest.mark.") => Ok(()),
            _ => Err(Stop::unsupported("this decorator")),
        }
    }

    /// The cases of one `parametrize`.
    fn rows(&mut self, names: &'a Node, values: &'a Node) -> Evaluated<Vec<Row<'a>>> {
        let listed = self.evaluate(names)?;
        let names: Vec<String> = match listed.as_sequence() {
            Some(names) => {
                let names = names.iter().map(|name| name.text().map(str::to_owned));
                names.collect::<Evaluated<_>>()?
            }
            None => listed
                .text()?
                .split(',')
                .map(|name| name.trim().to_owned())
                .collect(),
        };
        let takes_bare_values = names.len() == 1 && listed.as_sequence().is_none();
        let mut rows = Vec::new();
        for case in self.argument(values)?.iterate()? {
            let values = match case.field(PARAM_VALUES) {
                Some(values) => values.iterate()?,
                None if takes_bare_values => vec![case],
                None => case.iterate()?,
            };
            if values.len() != names.len() {
                return Err(Stop::unsupported(
                    "a case with another number of values than names",
                ));
            }
            rows.push(names.iter().cloned().zip(values).collect());
        }
        Ok(rows)
    }

    pub(super) fn run_tests(&mut self) {
        let globals = Rc::new(self.names.globals.clone());
        for test in std::mem::take(&mut self.definitions.tests) {
            let members = test.members.as_ref().unwrap_or(&globals);
            let of_function = self.definitions.rows_of(Some(test.function));
            let rows = product(&self.definitions.rows_of(test.class), &of_function);
            for row in self.affordable(test.function, rows) {
                self.case = Case {
                    number: self.case.number + 1,
                    name: Some(case_name(&test, &row)),
                };
                self.run_case(test.function, members, &row);
            }
        }
    }

    /// The cases, unless there are too many; then the function's first statement says so.
    fn affordable(&mut self, function: &Definition, rows: Evaluated<Vec<Row<'a>>>) -> Vec<Row<'a>> {
        let rows = rows.and_then(|rows| {
            let steps = rows.len() * function.body.len() * STEPS_PER_ANSWER;
            self.budget.spend(steps).map(|()| rows)
        });
        rows.unwrap_or_else(|stop| {
            self.case.number += 1;
            self.case.name = Some(function.name.clone());
            if let Some(first) = function.body.first() {
                self.note(first, Some(&stop));
            }
            Vec::new()
        })
    }

    fn run_case(&mut self, test: &'a Definition, members: &Rc<Scope<'a>>, row: &Row<'a>) {
        self.names.attributes.clear();
        self.library.start_test();
        let set_up = SET_UP.iter().filter_map(|name| match members.get(*name) {
            Some(Value::Function(function)) => Some(*function),
            _ => None,
        });
        for function in set_up.chain([test]) {
            let locals = self.parameters(function, members, row);
            // At this level every stop has been noted where it arose.
            _ = self.enter(function, locals);
        }
    }

    fn parameters(
        &mut self,
        function: &'a Definition,
        members: &Rc<Scope<'a>>,
        row: &Row<'a>,
    ) -> Scope<'a> {
        let mut locals = Scope::default();
        for parameter in &function.parameters {
            let value = self.nested(|runner| runner.supply(parameter, members, row));
            let value = value.unwrap_or_else(|_| {
                Value::Spoiled(Rc::new(Doubt {
                    reason: format!("the value of {} was not evaluated", parameter.name),
                    is_about_outside: false,
                }))
            });
            locals.insert(parameter.name.clone(), value);
        }
        locals
    }

    /// What pytest gives a parameter: the case's value, or a fixture's.
    fn supply(
        &mut self,
        Parameter { name, default }: &'a Parameter,
        members: &Rc<Scope<'a>>,
        row: &Row<'a>,
    ) -> Evaluated<Value<'a>> {
        if let Some((_, value)) = row.iter().find(|(own, _)| own == name) {
            return Ok(value.clone());
        }
        if let Some(default) = default {
            return self.default_value(default);
        }
        match members.get(name).or(self.names.globals.get(name)) {
            _ if name == "self" || name == "cls" => Ok(Value::Class(Rc::clone(members))),
            Some(&Value::Function(fixture)) => {
                let locals = self.parameters(fixture, members, row);
                self.called_by(Caller::Statement, |runner| runner.enter(fixture, locals))
            }
            _ => Ok(Value::Outside(name.as_str().into())),
        }
    }
}

fn product<'a>(outer: &[Row<'a>], inner: &[Row<'a>]) -> Evaluated<Vec<Row<'a>>> {
    if outer.len().saturating_mul(inner.len()) > limits::TEST_CASES {
        let most = grouped(limits::TEST_CASES);
        return Err(Stop::unknown(format!(
            "a test has more than {most} cases, which is the limit"
        )));
    }
    let with_each = |first: &Row<'a>| {
        let joined = inner.iter().map(|second| [&first[..], second].concat());
        joined.collect::<Vec<_>>()
    };
    Ok(outer.iter().flat_map(with_each).collect())
}

/// `TestLoads::test_size[64, 'R4']`
fn case_name(test: &Test, row: &Row) -> String {
    let mut name = match test.class {
        Some(class) => format!("{}::{}", class.name, test.function.name),
        None => test.function.name.clone(),
    };
    if !row.is_empty() {
        let values = row
            .iter()
            .map(|(_, value)| shortened(&value.to_string(), 40));
        name += &format!("[{}]", values.collect::<Vec<_>>().join(", "));
    }
    name
}
