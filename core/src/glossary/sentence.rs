//! A whole instruction in one sentence, from its decoded form.

use super::{is_amd, isa_of};
use crate::diagnostic::english::{all_of, capitalised};
use crate::isa::{
    Access, Decoded, Execution, Operand, OperandKind, Purpose, Standalone, Transfer, TransferKind,
};

/// What an instruction does, such as "Load 16 bytes from global memory at R2:R3 into R4 to R7."
///
/// `None` if its opcode is unknown, or if there is no more to say than the opcode's entry does.
pub fn sentence(instruction: &str) -> Option<String> {
    let standalone = Standalone::new(isa_of(instruction), instruction);
    let line = Line(standalone.decoded());
    super::opcode_entry(line.0.opcode())?;
    Some(match (line.0.guard(), line.0.execution()) {
        (_, Execution::Never) => "Do nothing, since its guard is never true.".to_owned(),
        (Some(guard), Execution::Sometimes) => {
            format!(
                "If {} is {}, {}.",
                guard.predicate,
                !guard.is_negated,
                line.action()?
            )
        }
        _ => format!("{}.", capitalised(&line.action()?)),
    })
}

#[derive(Clone, Copy)]
pub(super) struct Line<'a>(pub Decoded<'a>);

impl Line<'_> {
    fn action(self) -> Option<String> {
        let particular = match (self.0.memory(), self.0.transfer()) {
            (Some(memory), _) => self.memory_action(memory),
            (None, Some(transfer)) => Some(self.transfer_action(transfer)),
            (None, None) => self.arithmetic_action().or_else(|| self.meeting_action()),
        };
        particular.or_else(|| self.reads_and_writes())
    }

    /// `R4`, `R2:R3` or `R4 to R7`.
    pub fn name(self, access: Access) -> String {
        let (isa, registers) = (isa_of(self.0.text()), access.registers());
        let first = isa.register_name(access.first);
        let last = isa.register_name(registers.clone().last().unwrap_or(access.first));
        match registers.len() {
            0 | 1 => first,
            2 => format!("{first}:{last}"),
            _ => format!("{first} to {last}"),
        }
    }

    /// The registers with such a purpose, as a list. `None` if there are none.
    fn registers(self, is_wanted: fn(Purpose) -> bool) -> Option<String> {
        listed(&self.names(is_wanted))
    }

    fn names(self, is_wanted: fn(Purpose) -> bool) -> Vec<String> {
        let mut names = Vec::new();
        for &access in self
            .0
            .accesses()
            .iter()
            .filter(|each| is_wanted(each.purpose))
        {
            let name = self.name(access);
            if !names.contains(&name) {
                names.push(name);
            }
        }
        names
    }

    pub fn results(self) -> Option<String> {
        self.registers(|purpose| matches!(purpose, Purpose::Result | Purpose::PartialResult))
    }

    pub fn sources(self) -> Option<String> {
        self.registers(|purpose| purpose == Purpose::Source)
    }

    fn transfer_action(self, transfer: Transfer) -> String {
        let is_place =
            |operand: &Operand<'_>| transfer.is_direct && operand.kind != OperandKind::Register;
        let target = self.0.operands().next_back().filter(is_place);
        let target = target.map_or("a place that a register gives", |operand| operand.text);
        let action = match transfer.kind {
            TransferKind::Branch | TransferKind::Replay => format!("go to {target}"),
            TransferKind::Call => format!("call {target}"),
            TransferKind::Return => "return to the caller".to_owned(),
            TransferKind::Exit if is_amd(self.0.text()) => "end the wave".to_owned(),
            TransferKind::Exit => "end the thread".to_owned(),
        };
        let has_more_than_guard = self.0.guard().is_none() || self.0.operands().count() > 1;
        if transfer.is_conditional && has_more_than_guard {
            format!("{action} if its condition holds")
        } else {
            action
        }
    }

    /// The pair that brings a warp's threads together again after a branch.
    fn meeting_action(self) -> Option<String> {
        let operands: Vec<&str> = self.0.operands().map(|operand| operand.text).collect();
        match (self.0.mnemonic(), &operands[..]) {
            ("BSSY", [barrier, place]) => Some(format!(
                "note in {barrier} which threads are running, so that they go on together from {place}"
            )),
            ("BSYNC", [barrier]) => Some(format!("wait for the threads noted in {barrier}")),
            _ => None,
        }
    }

    /// An operand as it is printed, with all of a wide register and without hints for the hardware.
    pub fn value(self, operand: &Operand<'_>) -> String {
        let text = operand.text.replace(".reuse", "");
        match self.0.accesses_in(operand.span.clone()).next() {
            Some(access) if operand.kind == OperandKind::Register => {
                text.replacen(&self.0.text()[access.span()], &self.name(access), 1)
            }
            _ if matches!(text.trim_start_matches('-'), "RZ" | "URZ" | "SRZ") => "0".to_owned(),
            _ => text,
        }
    }

    fn reads_and_writes(self) -> Option<String> {
        let mut read = self.names(|purpose| {
            matches!(
                purpose,
                Purpose::Source | Purpose::Address | Purpose::Descriptor
            )
        });
        let constants = self
            .0
            .operands()
            .filter(|operand| operand.kind == OperandKind::Constant);
        read.extend(constants.map(|operand| self.value(&operand)));
        match (listed(&read), self.results()) {
            (Some(read), Some(written)) => Some(format!("read {read}; write {written}")),
            (Some(read), None) => Some(format!("read {read}")),
            (None, written) => Some(format!("write {}", written?)),
        }
    }
}

pub(super) fn listed(names: &[String]) -> Option<String> {
    (!names.is_empty()).then(|| all_of(names))
}

/// `P0 is true`, or `P0 is false` for `!P0`.
pub(super) fn truth_of(predicate: &str) -> String {
    let name = predicate.trim_start_matches('!');
    format!("{name} is {}", name == predicate)
}
