//! What an instruction does to memory, in words.

use super::sentence::{Line, truth_of};
use crate::diagnostic::english::counted;
use crate::isa::{Direction, MemoryAccess, OperandKind, Space};

impl Line<'_> {
    /// `None` where the plain words would mislead, as for a texture.
    pub(super) fn memory_action(self, memory: MemoryAccess) -> Option<String> {
        let space = match memory.space {
            Space::Generic => "generic memory",
            Space::Global | Space::Scalar => "global memory",
            Space::Shared => "shared memory",
            Space::Local => "local memory",
            Space::Constant => "constant memory",
            Space::Surface | Space::Tensor => return None,
        };
        let bytes = counted(Some(memory.bytes()).filter(|&bytes| bytes > 0)?, "byte");
        let Some(address) = self.address() else {
            return self.action_at_unknown_address(memory.direction, &bytes, space);
        };
        let place = format!("{space} at {address}");
        let rows = || format!("with one row in {place}");
        Some(match memory.direction {
            _ if self.0.opcode() == "LDSM" => {
                format!(
                    "load this thread's part of the warp's matrices, {}, into {}",
                    rows(),
                    self.results()?
                )
            }
            _ if self.0.opcode() == "STSM" => {
                format!(
                    "store {} as this thread's part of the warp's matrices, {}",
                    self.sources()?,
                    rows()
                )
            }
            Direction::Load => format!("load {bytes} from {place} into {}", self.results()?),
            Direction::Store => match self.sources() {
                Some(sources) => format!("store {bytes} from {sources} to {place}"),
                None if self.0.text().ends_with("RZ") => {
                    format!("store {bytes} of zeros to {place}")
                }
                None => return None,
            },
            Direction::Update => self.update(&format!("{bytes} of {place}")),
            Direction::CopyToShared => {
                let copy = format!("start to copy {bytes} from {place} to shared memory");
                match &self.after_address()[..] {
                    [condition] => format!("{copy} if {}, and else zeros", truth_of(condition)),
                    _ => copy,
                }
            }
        })
    }

    fn update(self, place: &str) -> String {
        let has = |wanted: &str| self.0.mnemonic().split('.').any(|each| each == wanted);
        let bitwise = ["AND", "OR", "XOR"].into_iter().find(|name| has(name));
        let known = match &self.after_address()[..] {
            [value] if has("ADD") => Some(format!("add {value} to {place}")),
            [value] if has("MIN") => Some(format!("replace {place} by {value} if that is less")),
            [value] if has("MAX") => Some(format!("replace {place} by {value} if that is greater")),
            [value] if has("EXCH") => Some(format!("replace {place} by {value}")),
            [value] => bitwise.map(|name| format!("combine {place} with {value} by {name}")),
            [old, new] if has("CAS") => {
                Some(format!("replace {place} by {new} if they equal {old}"))
            }
            _ => None,
        };
        // The others may return something else: `CAST.SPIN` says whether it succeeded.
        let is_old_value = known.is_some() || has("INC") || has("DEC");
        let returned = if is_old_value {
            "the old value"
        } else {
            "the outcome"
        };
        let action = known.unwrap_or_else(|| match self.sources() {
            Some(sources) => format!("update {place} with {sources}"),
            None => format!("update {place}"),
        });
        // A predicate may stand before the register that takes the value.
        match self.0.writes().last().map(|access| self.name(access)) {
            Some(result) => format!("atomically {action}, and put {returned} in {result}"),
            None => format!("atomically {action}"),
        }
    }

    fn after_address(self) -> Vec<String> {
        let last_first = self.0.operands().rev();
        let after = last_first.take_while(|operand| operand.kind != OperandKind::Address);
        let mut values: Vec<String> = after.map(|operand| self.value(&operand)).collect();
        values.reverse();
        values
    }

    /// The last address, as a sum.
    fn address(self) -> Option<String> {
        let is_place = |kind| matches!(kind, OperandKind::Address | OperandKind::Constant);
        let operand = self.0.operands().rfind(|operand| is_place(operand.kind))?;
        if operand.kind == OperandKind::Constant {
            return Some(operand.text.to_owned());
        }
        let opening = operand.text.rfind('[')? + 1;
        let mut start = operand.span.start + opening;
        let mut terms = Vec::new();
        for term in operand.text[opening..].trim_end_matches(']').split('+') {
            let register = self.0.accesses_in(start..start + term.len()).next();
            let name = register.map_or(term.to_owned(), |access| self.name(access));
            terms.push(match term.split_once(".X") {
                Some((_, scale)) => format!("{name} × {scale}"),
                None => name,
            });
            start += term.len() + 1;
        }
        Some(terms.join(" + ").replace("+ -", "− "))
    }

    /// AMD's addresses have no brackets, and the model does not tell their registers from a value's.
    fn action_at_unknown_address(
        self,
        direction: Direction,
        bytes: &str,
        space: &str,
    ) -> Option<String> {
        let action = match direction {
            Direction::Load => format!("load {bytes} from {space} into {}", self.results()?),
            Direction::Store => format!("store {bytes} to {space}"),
            Direction::Update => match self.results() {
                Some(results) => format!(
                    "atomically update {bytes} of {space} and put the old value in {results}"
                ),
                None => format!("atomically update {bytes} of {space}"),
            },
            Direction::CopyToShared => format!("copy {bytes} from {space} to shared memory"),
        };
        let using = self.sources().map(|sources| format!(", using {sources}"));
        Some(action + &using.unwrap_or_default())
    }
}
