//! What the common instructions compute, in words. One with a modifier or an operand that is not
//! foreseen here may do more than it seems to, and gets none.

use super::sentence::{Line, listed, truth_of};
use crate::isa::OperandKind;

/// The uniform datapath's opcodes that compute what those without the `U` do.
const UNIFORM: [&str; 8] = [
    "UMOV", "UIADD3", "UIMAD", "ULEA", "ULOP3", "USEL", "USHF", "UISETP",
];

/// An instruction's operands, with the predicates before and after its values set apart.
struct Operands {
    result: String,
    /// Those that it writes besides its result, such as a carry. `PT` is left out.
    written: Vec<String>,
    values: Vec<String>,
    /// Those that it reads.
    predicates: Vec<String>,
}

impl Operands {
    fn of(line: Line<'_>) -> Option<Self> {
        let mut rest = line.0.operands();
        let mut operands = Self {
            result: line.value(&rest.next()?),
            written: Vec::new(),
            values: Vec::new(),
            predicates: Vec::new(),
        };
        for operand in rest {
            let list = match operand.kind {
                OperandKind::Predicate if operands.values.is_empty() => &mut operands.written,
                OperandKind::Predicate => &mut operands.predicates,
                _ => &mut operands.values,
            };
            list.push(line.value(&operand));
        }
        operands.written.retain(|name| !is_always_true(name));
        // A result in `RZ` is thrown away.
        (operands.result != "0").then_some(operands)
    }

    /// What it adds up, with the carries that come in and go out.
    fn total(&self, terms: &[&str]) -> String {
        let carry = |name: &String| match name {
            _ if is_always_true(name) => "1".to_owned(),
            _ if is_always_false(name) => "0".to_owned(),
            _ => format!("the carry in {name}"),
        };
        let carries: Vec<String> = self.predicates.iter().map(carry).collect();
        let total = sum(terms
            .iter()
            .copied()
            .chain(carries.iter().map(String::as_str)));
        match listed(&self.written) {
            Some(names) => format!("{total}, and {names} to the carry"),
            None => total,
        }
    }
}

impl Line<'_> {
    pub(super) fn arithmetic_action(self) -> Option<String> {
        let is_uniform = UNIFORM.contains(&self.0.opcode());
        let mnemonic = &self.0.mnemonic()[usize::from(is_uniform)..];
        let operands = Operands::of(self)?;
        let value = integer_sum(mnemonic, &operands).or_else(|| {
            let only = operands.written.is_empty().then_some(&operands)?;
            comparison(mnemonic, only).or_else(|| other_value(mnemonic, only))
        })?;
        Some(format!("set {} to {value}", operands.result))
    }
}

fn integer_sum(mnemonic: &str, operands: &Operands) -> Option<String> {
    Some(match (mnemonic, &operands.values[..]) {
        ("IADD3" | "IADD3.X", [a, b, c]) => operands.total(&[a, b, c]),
        (
            "IMAD" | "IMAD.U32" | "IMAD.WIDE" | "IMAD.WIDE.U32" | "IMAD.MOV" | "IMAD.MOV.U32"
            | "IMAD.IADD" | "IMAD.SHL" | "IMAD.SHL.U32" | "IMAD.X",
            [a, b, c],
        ) => operands.total(&[&integer_product(a, b), c]),
        ("LEA", [a, b, shift]) => operands.total(&[&format!("({a} << {shift})"), b]),
        _ => return None,
    })
}

/// The compiler moves and adds with `IMAD`, by multiplying with 0 or 1.
fn integer_product(a: &str, b: &str) -> String {
    match (a, b) {
        ("0", _) | (_, "0") => "0".to_owned(),
        (_, "0x1") => a.to_owned(),
        _ => format!("{a} × {b}"),
    }
}

fn sum<'a>(terms: impl IntoIterator<Item = &'a str>) -> String {
    let terms: Vec<&str> = terms.into_iter().filter(|&term| term != "0").collect();
    match terms[..] {
        [] => "0".to_owned(),
        _ => terms.join(" + ").replace("+ -", "− "),
    }
}

fn other_value(mnemonic: &str, operands: &Operands) -> Option<String> {
    let values: Vec<&str> = operands.values.iter().map(String::as_str).collect();
    match (mnemonic, &values[..], &operands.predicates[..]) {
        ("SEL" | "FSEL", [a, b], [choice]) => {
            Some(format!("{a} if {}, and else to {b}", truth_of(choice)))
        }
        ("LOP3.LUT", [a, b, c, table], [extra]) if is_always_false(extra) => {
            bitwise(a, b, c, table)
        }
        (_, _, []) => unconditional(mnemonic, &values),
        _ => None,
    }
}

fn unconditional(mnemonic: &str, values: &[&str]) -> Option<String> {
    let opcode = mnemonic.split('.').next()?;
    let is_whole_matrix = !mnemonic.contains(".STEP") && !mnemonic.contains(".SP");
    let multiplies_matrices = matches!(opcode, "HMMA" | "IMMA" | "DMMA") && is_whole_matrix;
    Some(match (mnemonic, values) {
        ("MOV" | "S2R" | "S2UR" | "CS2R" | "v_mov_b32_e32" | "s_mov_b32" | "s_mov_b64", &[a]) => {
            a.to_owned()
        }
        ("FADD" | "FADD.FTZ" | "DADD" | "VIADD" | "v_add_f32_e32", &[a, b]) => sum([a, b]),
        ("FMUL" | "FMUL.FTZ" | "DMUL" | "v_mul_f32_e32", [a, b]) => format!("{a} × {b}"),
        ("FFMA" | "FFMA.FTZ" | "DFMA" | "v_fma_f32" | "v_fma_f64", &[a, b, c]) => {
            sum([&*format!("{a} × {b}"), c])
        }
        ("SHF.L.U32", [a, shift, "0"]) => format!("{a} << {shift}"),
        ("SHF.R.U32.HI", ["0", shift, a]) => format!("{a} >> {shift}"),
        ("SHF.R.S32.HI", ["0", shift, a]) => format!("{a} >> {shift}, keeping its sign"),
        ("MUFU.RCP", [a]) => format!("about 1 / {a}"),
        ("MUFU.SQRT", [a]) => format!("about the square root of {a}"),
        ("MUFU.RSQ", [a]) => format!("about 1 over the square root of {a}"),
        ("MUFU.EX2", [a]) => format!("about 2 to the power of {a}"),
        ("MUFU.LG2", [a]) => format!("about the logarithm of {a} to base 2"),
        (_, [a]) if matches!(opcode, "I2F" | "I2FP") => {
            format!("the integer {a} in floating point")
        }
        (_, [a]) if opcode == "F2I" => format!("the floating-point {a} as an integer"),
        (_, [a]) if opcode == "F2F" => format!("{a} in another precision"),
        (_, [a, b, "0"]) if multiplies_matrices => {
            format!(
                "this thread's part of A × B, where the warp holds the matrix A in {a} and B in {b}"
            )
        }
        (_, [a, b, c]) if multiplies_matrices => {
            format!(
                "this thread's part of A × B + C, where the warp holds the matrix A in {a}, B in {b} and C in {c}"
            )
        }
        _ => return None,
    })
}

/// The truth tables that a compiler uses most.
fn bitwise(a: &str, b: &str, c: &str, table: &str) -> Option<String> {
    Some(match table {
        "0xc0" => format!("{a} & {b}"),
        "0xfc" => format!("{a} | {b}"),
        "0x3c" => format!("{a} ^ {b}"),
        "0x33" => format!("~{b}"),
        "0x80" => format!("{a} & {b} & {c}"),
        "0xfe" => format!("{a} | {b} | {c}"),
        "0x96" => format!("{a} ^ {b} ^ {c}"),
        _ => return None,
    })
}

/// Such as `ISETP.GE.U32.AND`, whose last modifier joins the test to a predicate.
fn comparison(mnemonic: &str, operands: &Operands) -> Option<String> {
    let words: Vec<&str> = mnemonic.split('.').filter(|&word| word != "FTZ").collect();
    let (test, remark, joint) = match words[..] {
        ["ISETP", test, joint] => (test, None, joint),
        ["ISETP", test, "U32", joint] => (test, Some("unsigned"), joint),
        ["FSETP" | "DSETP", "NE", joint] => ("NE", Some("and neither is NaN"), joint),
        ["FSETP" | "DSETP", test, joint] => match test.strip_suffix('U') {
            Some(ordered) => (ordered, Some("or either is NaN"), joint),
            None => (test, None, joint),
        },
        _ => return None,
    };
    let sign = match test {
        "EQ" => '=',
        "NE" => '≠',
        "LT" => '<',
        "LE" => '≤',
        "GT" => '>',
        "GE" => '≥',
        _ => return None,
    };
    let ([a, b], [other]) = (&operands.values[..], &operands.predicates[..]) else {
        return None;
    };
    let remark = remark
        .map(|words| format!(" ({words})"))
        .unwrap_or_default();
    let whether = format!("whether {a} {sign} {b}{remark}");
    match joint {
        "AND" if is_always_true(other) => Some(whether),
        "AND" => Some(format!("{whether} and {}", truth_of(other))),
        "OR" => Some(format!("{whether} or {}", truth_of(other))),
        _ => None,
    }
}

fn is_always_true(predicate: &str) -> bool {
    matches!(predicate, "PT" | "UPT")
}

fn is_always_false(predicate: &str) -> bool {
    predicate.strip_prefix('!').is_some_and(is_always_true)
}
